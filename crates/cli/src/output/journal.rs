//! What `--resume` knows of the results in a directory.
//!
//! After a line with the version, there is one for each finished result, with tabs between:
//!
//! ```text
//! result's path   fingerprint   exit status   counts   line   cause
//! a/b.txt         5f0c…         1             unique=3,unsolvable=1   4   unsolvable
//! ```
//!
//! A line is removed before its result is touched, and added once that is in place. So a kill
//! can lose a line, which costs only work, but never leaves one that is untrue.

use std::collections::HashMap;
use std::fmt::Write as _;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

use anyhow::{Context, Result, bail};
use grid_report::{Status, inert};

use super::outlet::{Outlet, cannot_write};
use crate::escape;
use crate::exit::Exit;
use crate::files::Stamp;
use crate::tally::{Failure, Tally};

const VERSION_LINE: &str = "grid journal 1\n";

/// Sums up a call and the input that it was given. It is FNV-1a, which no release changes.
pub(super) fn fingerprint(call: &str, name: &str, stamp: Stamp) -> u64 {
    let bytes = call
        .bytes()
        .chain([0])
        .chain(name.bytes())
        .chain(stamp.0.into_iter().flat_map(u64::to_le_bytes));
    bytes.fold(0xCBF2_9CE4_8422_2325, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3)
    })
}

/// The text of the journal at `path`, or `None` if there is none.
pub(super) fn read(path: &Path) -> Result<Option<String>> {
    let name = || escape::path(path);
    match fs::read(path).map(|bytes| String::from_utf8_lossy(&bytes).into_owned()) {
        Ok(text) if text.starts_with(VERSION_LINE) => Ok(Some(text)),
        // A crash of the machine can leave it empty or damaged, and it then vouches for nothing.
        Ok(text) if !text.starts_with("grid journal ") => Ok(Some(VERSION_LINE.into())),
        Ok(_) => bail!("{} was written by a later release; remove it to start over", name()),
        Err(error)
            if matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) =>
        {
            Ok(None)
        }
        Err(error) => Err(error).with_context(|| format!("cannot read {}", name())),
    }
}

/// The whole lines of a journal's `text`, by the paths of their results.
pub(super) fn lines(text: &str) -> HashMap<&str, &str> {
    let whole = text.split_inclusive('\n').skip(1).filter(|line| line.ends_with('\n'));
    let mut lines = HashMap::with_capacity(text.len() / 32);
    lines.extend(whole.filter_map(|line| Some((line.split_once('\t')?.0, line))));
    lines
}

pub(super) fn line(key: &str, fingerprint: u64, tally: &Tally) -> String {
    let mut line = format!("{key}\t{fingerprint:x}\t{}\t", tally.exit as u8);
    for (nth, (status, count)) in tally.counts().enumerate() {
        let _ = write!(line, "{}{status}={count}", if nth > 0 { "," } else { "" });
    }
    if let Some(Failure { line: number, cause }) = &tally.failure {
        let _ = write!(line, "\t{}\t{}", number.unwrap_or(0), inert(cause));
    }
    line + "\n"
}

/// The tally in `line`, if that has this `fingerprint`.
pub(super) fn tally(line: &str, fingerprint: u64) -> Option<Tally> {
    let mut fields = line.trim_end_matches('\n').split('\t').skip(1);
    u64::from_str_radix(fields.next()?, 16).ok().filter(|&found| found == fingerprint)?;
    let mut tally = Tally::default();
    tally.exit = if fields.next()? == "0" { Exit::Positive } else { Exit::Negative };
    for count in fields.next()?.split_terminator(',') {
        let (name, count) = count.split_once('=')?;
        tally.count(*Status::ALL.iter().find(|status| status.name() == name)?, count.parse().ok()?);
    }
    if let Some(line) = fields.next() {
        tally.failure =
            Some(Failure { line: Some(line.parse().ok()?), cause: fields.next()?.into() });
    }
    Some(tally)
}

/// A journal that is open for more lines.
pub(super) struct Journal {
    file: BufWriter<File>,
    path: Box<Path>,
}

impl Journal {
    /// Opens the journal at `path`. Given `lines`, it first makes them its whole content.
    pub(super) fn open(path: &Path, lines: Option<&str>) -> Result<Self> {
        if let Some(lines) = lines {
            let mut outlet = Outlet::file(path, path.metadata().ok().as_ref())?;
            outlet.write(VERSION_LINE.as_bytes())?;
            outlet.write(lines.as_bytes())?;
            outlet.finish()?;
        }
        let file = File::options().append(true).open(path).with_context(|| cannot_write(path))?;
        Ok(Self { file: BufWriter::new(file), path: path.into() })
    }

    pub(super) fn add(&mut self, line: &str) -> Result<()> {
        self.file.write_all(line.as_bytes()).with_context(|| cannot_write(&self.path))
    }

    pub(super) fn flush(&mut self) -> Result<()> {
        self.file.flush().with_context(|| cannot_write(&self.path))
    }
}

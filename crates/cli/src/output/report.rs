//! `--report`: a row for each input file.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use anyhow::Result;
use grid_report::{Encoding, Status};

use super::outlet::{Inputs, Outlet};
use crate::input::Skip;
use crate::tally::Tally;

const VERSION: u64 = 1;

pub(crate) struct Report {
    outlet: Outlet,
    encoding: Encoding,
    /// Each file's name and row.
    rows: Vec<(String, Vec<u8>)>,
}

enum Cell<'a> {
    Number(Option<u64>),
    Text(Option<&'a str>),
    Flag(bool),
}

impl Report {
    /// Whether `path` holds a report, which a run may write again without loss.
    pub(crate) fn is_at(path: &Path) -> bool {
        let mut start = Vec::new();
        let has_start = path.is_file()
            && File::open(path).and_then(|it| it.take(32).read_to_end(&mut start)).is_ok();
        has_start
            && (start.starts_with(b"{\"version\":1,\"file\":")
                || start.starts_with(b"version,file,outcome,"))
    }

    pub(crate) fn open(path: &Path, inputs: Inputs<'_>) -> Result<Self> {
        let is_json = path.extension().is_some_and(|it| {
            ["jsonl", "ndjson", "json"].iter().any(|json| it.eq_ignore_ascii_case(json))
        });
        let encoding = if is_json { Encoding::Json } else { Encoding::Csv };
        Ok(Self { outlet: Outlet::open(Some(path), inputs)?, encoding, rows: Vec::new() })
    }

    pub(super) fn add_read(&mut self, file: &str, tally: &Tally, was_resumed: bool) {
        let outcome = match tally.failure {
            Some(_) => "failed",
            None if tally.records() == 0 => "unknown",
            None => "passed",
        };
        let cause = tally.failure.as_ref().map(|failure| &*failure.cause);
        self.add(file, cells(file, outcome, was_resumed, tally, cause));
    }

    pub(super) fn add_skipped(&mut self, file: &str, skip: Skip) {
        self.add(file, cells(file, "skipped", false, &Tally::default(), Some(skip.reason())));
    }

    fn add<'a>(&mut self, file: &str, cells: impl Iterator<Item = (&'static str, Cell<'a>)>) {
        let mut row = Vec::new();
        let _ = write_row(self.encoding, cells, &mut row);
        self.rows.push((file.to_owned(), row));
    }

    pub(super) fn finish(mut self) -> Result<()> {
        if self.encoding == Encoding::Csv {
            let names: Vec<_> =
                cells("", "", false, &Tally::default(), None).map(|(name, _)| name).collect();
            self.outlet.write((names.join(",") + "\n").as_bytes())?;
        }
        self.rows.sort_by(|a, b| Path::new(&a.0).cmp(Path::new(&b.0)));
        self.rows.iter().try_for_each(|(_, row)| self.outlet.write(row))?;
        self.outlet.finish()
    }
}

fn cells<'a>(
    file: &'a str,
    outcome: &'a str,
    was_resumed: bool,
    tally: &'a Tally,
    message: Option<&'a str>,
) -> impl Iterator<Item = (&'static str, Cell<'a>)> {
    let leading = [
        ("version", Cell::Number(Some(VERSION))),
        ("file", Cell::Text(Some(file))),
        ("outcome", Cell::Text(Some(outcome))),
        ("line", Cell::Number(tally.failure.as_ref().and_then(|failure| failure.line))),
        ("message", Cell::Text(message)),
        ("resumed", Cell::Flag(was_resumed)),
        ("records", Cell::Number(Some(tally.records()))),
    ];
    leading.into_iter().chain(
        Status::ALL.iter().map(|&status| (status.name(), Cell::Number(Some(tally.of(status))))),
    )
}

fn write_row<'a>(
    encoding: Encoding,
    cells: impl Iterator<Item = (&'static str, Cell<'a>)>,
    row: &mut Vec<u8>,
) -> io::Result<()> {
    let is_json = encoding == Encoding::Json;
    for (nth, (name, cell)) in cells.enumerate() {
        match (is_json, nth) {
            (true, _) => write!(row, "{}\"{name}\":", if nth == 0 { '{' } else { ',' })?,
            (false, 1..) => row.push(b','),
            (false, 0) => {}
        }
        match cell {
            Cell::Number(Some(number)) => write!(row, "{number}")?,
            Cell::Text(Some(text)) => encoding.write_text(row, text)?,
            Cell::Flag(flag) => write!(row, "{flag}")?,
            Cell::Number(None) | Cell::Text(None) => {
                row.extend(if is_json { &b"null"[..] } else { b"" })
            }
        }
    }
    row.write_all(if is_json { b"}\n" } else { b"\n" })
}

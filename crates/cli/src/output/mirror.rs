//! `--out-dir`: a result for each input, and which of them an earlier run has finished.

use std::collections::{HashMap, HashSet};
use std::fs::{self, Metadata};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use grid_report::inert;
use rayon::prelude::*;

use super::journal::{self, Journal};
use super::outlet::{Outlet, cannot_write, refuse_input};
use crate::escape;
use crate::files::{self, AtomicFile, FileId, Stamp};
use crate::input::{JOURNAL, Source};
use crate::tally::Tally;

/// How results are named.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Naming {
    Text,
    Csv,
    Json,
    /// A result is of the kind of its input, though not compressed.
    AsInput,
}

pub(crate) struct Mirror {
    directory: PathBuf,
    /// One for each source that is still to do.
    targets: Vec<Target>,
    call: String,
    /// Results name their input, so those of another name are not the same.
    names_inputs: bool,
    journal: Option<Journal>,
}

struct Target {
    /// Below the directory.
    path: PathBuf,
    /// The file that was there when the run was planned.
    earlier: Option<FileId>,
}

/// What the file system says of a source and its target.
struct Look {
    input: Option<FileId>,
    stamp: Option<Stamp>,
    result: Option<FileId>,
    /// The result is a file, and no older than the input.
    is_newer: bool,
    is_file: bool,
    /// Files are not synced, so a power cut can leave a finished result empty.
    has_content: bool,
}

impl Mirror {
    /// Plans a result below `directory` for each of `sources`, which the `arguments` stand for.
    /// `call` sums up whatever else shapes the results.
    pub(crate) fn new(
        directory: &Path,
        arguments: &[PathBuf],
        sources: &[Source],
        naming: Naming,
        call: String,
    ) -> Result<Self> {
        let targets = names(arguments, sources, naming)?
            .into_iter()
            .map(|path| Target { path, earlier: None });
        let mirror = Self {
            directory: directory.into(),
            targets: targets.collect(),
            call,
            names_inputs: matches!(naming, Naming::Csv | Naming::Json),
            journal: None,
        };
        let mut taken = HashMap::with_capacity(sources.len());
        for (source, target) in sources.iter().zip(&mirror.targets) {
            let path = || escape::path(&directory.join(&target.path)).into_owned();
            ensure!(target.path.as_os_str() != JOURNAL, "{} is needed for --resume", path());
            if let Some(earlier) = taken.insert(target.path.as_os_str(), source) {
                bail!(
                    "{} and {} would both be written to {}",
                    earlier.name(),
                    source.name(),
                    path()
                );
            }
        }
        Ok(mirror)
    }

    /// Whether `file` is to be one of the results.
    pub(crate) fn will_write(&self, file: &Path) -> Result<bool> {
        let here = std::env::current_dir()?;
        let (file, directory) =
            (files::absolute(&here, file), files::absolute(&here, &self.directory));
        Ok(file
            .strip_prefix(directory)
            .is_ok_and(|it| it == JOURNAL || self.targets.iter().any(|target| target.path == it)))
    }

    /// Makes the directory, unless a result would replace one of `sources` or of the `others`.
    /// With `resume`, it takes the sources that are done out of the list, and returns them.
    pub(crate) fn start(
        &mut self,
        sources: &mut Vec<Source>,
        others: &[FileId],
        resume: bool,
    ) -> Result<Vec<(Source, Tally)>> {
        let looks = self.look(sources, others)?;
        let journal_path = self.directory.join(JOURNAL);
        let text = journal::read(&journal_path)?;
        let mut lines = text.as_deref().map(journal::lines);
        let (mut done, mut adopted) = (Vec::new(), String::new());
        let mut is_stale = text.as_ref().is_none_or(|text| {
            !text.ends_with('\n') || lines.as_ref().is_some_and(HashMap::is_empty)
        });

        let planned = std::mem::take(sources).into_iter().zip(std::mem::take(&mut self.targets));
        for ((source, target), look) in planned.zip(looks) {
            let key = key(&target.path);
            let fingerprint = look
                .stamp
                .filter(|_| resume && look.has_content)
                .map(|it| self.fingerprint(&source, it));
            let tally = fingerprint.and_then(|fingerprint| match &lines {
                Some(lines) => journal::tally(lines.get(&*key)?, fingerprint),
                // The first release kept no journal, and went by the times alone.
                None => look.is_newer.then(|| {
                    adopted += &journal::line(&key, fingerprint, &Tally::default());
                    Tally::default()
                }),
            });
            if let Some(tally) = tally {
                done.push((source, tally));
            } else {
                is_stale |= lines.as_mut().is_some_and(|lines| lines.remove(&*key).is_some());
                sources.push(source);
                self.targets.push(Target { earlier: look.result, ..target });
            }
        }
        fs::create_dir_all(&self.directory).with_context(|| cannot_write(&self.directory))?;
        if resume {
            let folders: HashSet<_> =
                self.targets.iter().filter_map(|it| it.path.parent()).collect();
            folders
                .into_iter()
                .for_each(|folder| AtomicFile::remove_leftovers(&self.directory.join(folder)));
        }
        let kept = is_stale
            .then(|| lines.iter().flat_map(HashMap::values).fold(adopted, |all, line| all + line));
        self.journal = Some(Journal::open(&journal_path, kept.as_deref())?);
        Ok(done)
    }

    fn look(&self, sources: &[Source], others: &[FileId]) -> Result<Vec<Look>> {
        let is_new = !self.directory.exists();
        let look = |(source, target): (&Source, &Target)| {
            let path = self.directory.join(&target.path);
            let metadata = |path: &Path| if is_new { None } else { path.metadata().ok() };
            let (input, result) = (source.path().and_then(metadata), metadata(&path));
            let modified = |it: &Option<Metadata>| it.as_ref()?.modified().ok();
            Look {
                input: source
                    .path()
                    .map_or_else(|| source.id(), |path| FileId::new(path, input.as_ref()?)),
                stamp: input.as_ref().and_then(Stamp::new),
                result: result.as_ref().and_then(|result| FileId::new(&path, result)),
                is_newer: modified(&input)
                    .zip(modified(&result))
                    .is_some_and(|(input, result)| input <= result),
                is_file: result.as_ref().is_some_and(Metadata::is_file),
                has_content: result.is_some_and(|result| result.is_file() && result.len() > 0),
            }
        };
        let looks: Vec<_> = sources.par_iter().zip(&self.targets).map(look).collect();
        let inputs: HashSet<_> =
            looks.iter().filter_map(|look| look.input).chain(others.iter().copied()).collect();
        let is_input =
            |look: &Look| look.is_file && look.result.is_some_and(|id| inputs.contains(&id));
        match looks.iter().position(is_input) {
            Some(nth) => refuse_input(&self.directory.join(&self.targets[nth].path)),
            None => Ok(looks),
        }
    }

    fn fingerprint(&self, source: &Source, stamp: Stamp) -> u64 {
        journal::fingerprint(
            &self.call,
            &if self.names_inputs { source.name() } else { "".into() },
            stamp,
        )
    }

    /// Starts the result of the `nth` source.
    pub(super) fn open(&self, nth: usize) -> Result<Outlet> {
        let path = self.directory.join(&self.targets[nth].path);
        fs::create_dir_all(path.parent().unwrap_or(&path)).with_context(|| cannot_write(&path))?;
        // Through links, a path can come to lead to an input or to another result.
        let earlier = path.metadata().ok();
        let id = earlier.as_ref().and_then(|earlier| FileId::new(&path, earlier));
        ensure!(
            id.is_none() || id == self.targets[nth].earlier,
            "{}: it has become another file during this run",
            cannot_write(&path)
        );
        Outlet::file(&path, earlier.as_ref())
    }

    /// Notes that the result of `source`, the `nth`, is in place.
    pub(super) fn note_done(
        &mut self,
        nth: usize,
        source: &Source,
        stamp: Stamp,
        tally: &Tally,
    ) -> Result<()> {
        let line =
            journal::line(&key(&self.targets[nth].path), self.fingerprint(source, stamp), tally);
        self.journal.as_mut().map_or(Ok(()), |journal| journal.add(&line))
    }

    pub(super) fn flush(&mut self) -> Result<()> {
        self.journal.as_mut().map_or(Ok(()), Journal::flush)
    }
}

fn key(target: &Path) -> String {
    inert(&escape::path(target)).into_owned()
}

/// Paths are mirrored from the deepest directory that holds all the `arguments`.
fn names(arguments: &[PathBuf], sources: &[Source], naming: Naming) -> Result<Vec<PathBuf>> {
    let here = std::env::current_dir()?;
    let folder = |argument: &PathBuf| {
        let path = files::absolute(&here, argument);
        if argument.is_dir() { path } else { path.parent().map(Path::to_owned).unwrap_or(path) }
    };
    let common = |a: PathBuf, b: PathBuf| {
        a.iter().zip(&b).take_while(|(a, b)| a == b).map(|(part, _)| part).collect()
    };
    let existing = arguments.iter().filter(|argument| argument.is_dir() || argument.is_file());
    let root = existing.map(folder).reduce(common).unwrap_or_default();

    let name = |source: &Source| match (source, source.path()) {
        (_, Some(path)) => {
            let path = files::absolute(&here, path);
            let inside = path.strip_prefix(&root).ok().filter(|inside| inside.is_relative());
            inside.or(path.file_name().map(Path::new)).unwrap_or(Path::new("input")).to_owned()
        }
        (Source::Argument(_, place), _) => format!("argument-{place}.txt").into(),
        _ => "stdin.txt".into(),
    };
    Ok(sources.par_iter().map(|source| naming.apply(name(source))).collect())
}

impl Naming {
    /// The extension is added, not swapped, so that `a.csv` and `a.txt` stay apart.
    fn apply(self, mut name: PathBuf) -> PathBuf {
        let extension = match self {
            Self::Csv => "csv",
            Self::Json => "jsonl",
            Self::Text => "txt",
            Self::AsInput if name.extension().is_some_and(|it| it == "gz") => {
                return name.with_extension("");
            }
            Self::AsInput => return name,
        };
        if name.extension().map_or(self != Self::Text, |own| own != extension) {
            name.add_extension(extension);
        }
        name
    }
}

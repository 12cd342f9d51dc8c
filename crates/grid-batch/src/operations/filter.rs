//! Copying the records that meet some conditions.

use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, ensure};
use grid_sudoku::base::Error;
use grid_sudoku::canon::Canonical;
use grid_sudoku::report::{Choice, Filter, Reference, Shown};
use grid_sudoku::{Canonize, Grid, Limits, Naming, Read, Record, Request, Status};
use rayon::prelude::*;

use crate::files::FileId;
use crate::input::{Batch, Cursor, Listing, Reading, Rows, Source, Work, as_plain_text};
use crate::messages::describe;
use crate::output::{Entry, Style, Wanted};
use crate::pipeline::{Session, Task};
use crate::{Format, Summary};

/// Which records of a job are copied. They must meet every condition.
#[derive(Clone, Debug, Default)]
pub struct FilterFiles {
    /// The conditions on each puzzle by itself.
    pub filter: Filter,
    /// Only the first of each set of isomorphs, among those that meet the other conditions.
    pub distinct: bool,
    /// Only puzzles that have an isomorph in these files or folders.
    pub among: Vec<PathBuf>,
    /// Only puzzles that have none in these.
    pub not_among: Vec<PathBuf>,
    /// Copy the other records instead.
    pub invert: bool,
    /// When to give up on a puzzle. These replace the filter's own.
    pub limits: Limits,
}

pub(super) fn run(files: &FilterFiles, session: &Session<'_>) -> Result<Summary> {
    let (job, mut others) = (session.job, Vec::new());
    ensure!(
        job.format == Format::Auto,
        "filter keeps the format of its input; pipe it to `grid show` to change that"
    );
    let compares = files.distinct || !files.among.is_empty() || !files.not_among.is_empty();
    ensure!(!compares || !job.resume, "a filter that compares puzzles cannot be resumed");
    // A bad setting must not be blamed on the files of `--in`.
    job.read.to_options()?;
    let mut filter = files.filter.clone().with_limits(files.limits.clone());
    if !files.among.is_empty() {
        let reference = files.reference(&files.among, &job.read, &mut others);
        filter = filter.among(reference.context("--in")?);
    }
    if !files.not_among.is_empty() {
        let reference = files.reference(&files.not_among, &job.read, &mut others);
        filter = filter.not_among(reference.context("--not-in")?);
    }
    let copies_errors = (filter.takes_unreadable() && !files.distinct) != files.invert;
    let work = if filter.needs_ratings() { Work::Reasoning } else { Work::Solving };
    let task = Task::new::<Shown>(Style::Excerpts, work);
    let task = Task { other_inputs: &others, copies_unreadable: copies_errors, ..task };
    let choose = |puzzles: Vec<&Grid>| filter.choose(puzzles);
    task.run_in_batches(session, choose, |record, &choice, entry| {
        let wanted = files.judge(record.grid(), choice, entry).unwrap_or_else(|cause| {
            entry.refuse(&cause);
            // Uncertain rules give the status `error`, so they are copied like unreadable records.
            Wanted::Is(if choice == Choice::UncertainRules { copies_errors } else { files.invert })
        });
        entry.excerpt(wanted);
        Ok(())
    })
}

impl FilterFiles {
    /// Counts `grid` and says whether it is copied, or else gives the reason why it cannot be judged.
    fn judge(&self, grid: &Grid, choice: Choice, entry: &mut Entry) -> Result<Wanted, String> {
        let wanted = match choice {
            Choice::UncertainRules => return Err(describe(&grid.shape().uncertainty())),
            Choice::NoForm(cause) => return Err(cause.to_string()),
            Choice::OtherRules => {
                return Err(format!(
                    "this was read as a {:#}, but puzzles of its size to compare it with were not: give both their rules with --rules or --box",
                    grid.shape()
                ));
            }
            Choice::Meets if self.distinct => {
                Wanted::IfNew { class: self.canonical(grid)?.class(), is_inverted: self.invert }
            }
            _ => Wanted::Is((choice == Choice::Meets) != self.invert),
        };
        let is_stopped = choice == Choice::Stopped;
        entry.count(if is_stopped { Status::Timeout } else { Status::Ok }, !is_stopped);
        Ok(wanted)
    }

    fn canonical(&self, grid: &Grid) -> Result<Canonical, String> {
        Canonize { limits: self.limits.clone() }
            .run(grid)
            .map_err(|it| it.with_advice(Naming::Flag))
    }

    /// The puzzles at `paths`, whose files are added to `files`. A record that has no canonical form
    /// is an error, since a match with it would go unnoticed.
    fn reference(
        &self,
        paths: &[PathBuf],
        read: &Read,
        files: &mut Vec<FileId>,
    ) -> Result<Reference> {
        let sources = Listing::new(paths, &[], None, None)?.sources;
        files.extend(sources.iter().filter_map(Source::id));
        let (mut reference, mut batch) = (Reference::new(), Batch::default());
        // `--column` is for the files that have columns.
        let readings = [read.to_options()?, as_plain_text(read).to_options()?];
        let [by_column, as_text] = readings.map(|options| Reading::new(options, false));
        for source in &sources {
            let form = |record: &Result<Record, Error>, rows: &Rows| {
                let fail = |line, cause| anyhow!("{}:{line}: {cause}", source.name());
                let record = record
                    .as_ref()
                    .map_err(|error| fail(rows.of_error(error).unwrap_or(1), describe(error)))?;
                self.canonical(record.grid())
                    .map_err(|cause| fail(rows.of_line(record.line()), cause))
            };
            let mut cursor = Cursor::open(&by_column, source, 0);
            if read.column.is_some() && cursor.has_no_columns() {
                cursor = Cursor::open(&as_text, source, 0);
            }
            let mut has_more = true;
            while has_more {
                batch.clear();
                has_more = cursor.fill(&mut batch, Batch::FULL, Work::Copying(1));
                let rows = &batch.parts[0].rows;
                for form in batch.records.par_iter().map(|it| form(it, rows)).collect::<Vec<_>>() {
                    reference.insert(&form?);
                }
            }
        }
        Ok(reference)
    }
}

//! Rating, explaining, hinting and auditing.

use std::collections::BTreeMap;
use std::io;
use std::path::Path;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use anyhow::Result;
use grid_sudoku::explain::{ExplainError, PencilMarks, Stop};
use grid_sudoku::report::{Audited, Encoding, Explained, Hinted, Place, Rated, Table};
use grid_sudoku::{Audit, Explain, Finding, Hint, Limits, Rate, Request, Status};

use crate::input::{Original, Work};
use crate::output::Style;
use crate::pipeline::{Session, Task};
use crate::{Format, Summary, lock};

/// Above this order, the pencil marks of every step take a noticeable time to write.
const MAX_QUICK_ORDER: usize = 9;

pub(super) fn rate(request: &Rate, session: &Session<'_>) -> Result<Summary> {
    let ratings = Mutex::new(BTreeMap::new());
    let task = Task::new::<Rated>(Style::Ratings, Work::Reasoning);
    let summary = task.run(session, |record, entry| {
        let rated = request.run(record.grid())?;
        entry.count(rated.status(), rated.difficulty().is_ok());
        if let Ok(difficulty) = rated.difficulty() {
            *lock(&ratings).entry(difficulty.rating()).or_default() += 1;
        }
        if let Some(layout) = entry.layout_showing(record.grid(), &rated) {
            entry.start(layout, Some(record.grid()));
            writeln!(entry, "{}{rated}", if layout.is_one_line() { " " } else { "\n# " });
        }
        Ok(())
    })?;
    Ok(Summary { ratings: lock(&ratings).clone().into_iter().collect(), ..summary })
}

pub(super) fn audit(request: &Audit, session: &Session<'_>) -> Result<Summary> {
    Task::new::<Audited>(Style::Essays, Work::Reasoning).run(session, |record, entry| {
        let audited = request.run(record.grid())?;
        entry.warn_of_doubts(record.grid());
        entry.count(audited.status(), audited.status() == Status::Unique);
        match entry.layout_for(&audited) {
            Some(layout) if layout.is_one_line() => {
                entry.essay(layout, record.grid(), audited.paragraphs())
            }
            Some(layout) => {
                entry.prose(layout, [audited.drawing()].into_iter().chain(audited.paragraphs()))
            }
            None => {}
        }
        Ok(())
    })
}

pub(super) fn hint(request: &Hint, path: Option<&Path>, session: &Session<'_>) -> Result<Summary> {
    let mut original = Original::read(path, &session.job.read, &request.reasoning.limits)?;
    original.puzzle = original.puzzle.or_else(|| request.against.clone());
    let request = Hint { against: original.puzzle.clone(), ..request.clone() };
    let task = Task::new::<Hinted>(Style::Essays, Work::Reasoning).against(&original);
    task.run(session, |record, entry| {
        let hinted = request.run(record.grid())?;
        let status = hinted.status();
        entry.count(status, matches!(status, Status::Hint | Status::AtLeast | Status::Solved));
        let marked = request.candidates.then(|| PencilMarks::new(record.grid()).to_grid());
        let grid = marked.as_ref().unwrap_or(record.grid());
        let Some(layout) = entry.layout_showing(grid, &hinted) else { return Ok(()) };
        let mut paragraphs = hinted.paragraphs();
        if status == Status::Unsolvable && request.against.is_none() {
            paragraphs[0] += " from here; give the original with --against to find wrong entries";
        }
        entry.essay(layout, grid, paragraphs);
        Ok(())
    })
}

pub(super) fn explain(request: &Explain, session: &Session<'_>) -> Result<Summary> {
    // A step in CSV has no place for candidates.
    let candidates = request.candidates && !matches!(session.format(), Format::Csv | Format::Tsv);
    let request = Explain { candidates, ..request.clone() };
    let has_steps = |it: &Explained<'_>| matches!(it.status(), Status::Rated | Status::AtLeast);
    Task::new::<Explained>(Style::Essays, Work::Reasoning).run(session, |record, entry| {
        let (puzzle, start) = (record.grid(), Instant::now());
        let mut explained = request.run(puzzle)?;
        if let Some(timeout) = request.reasoning.limits.time_for_each()
            && candidates
            && puzzle.order() > MAX_QUICK_ORDER
            && has_steps(&explained)
            && !fits_in_time(&explained, entry.is_text(), start, timeout)
        {
            explained = Explained::new(puzzle, Err(ExplainError::Stopped(Stop::Timeout)));
        }
        entry.count(explained.status(), has_steps(&explained));
        if let Some(layout) = entry.layout_showing(puzzle, &explained) {
            entry.essay(layout, puzzle, explained.paragraphs());
        }
        Ok(())
    })
}

/// Whether `explained` can be written out within the `timeout` that began at `start`. Output cannot
/// be taken back, so this formats it once and discards it, allowing half of the time that is left.
fn fits_in_time(
    explained: &Explained<'_>,
    is_text: bool,
    start: Instant,
    timeout: Duration,
) -> bool {
    let limits = Limits::new().timeout(timeout.saturating_sub(start.elapsed()) / 2).started();
    if is_text {
        return explained.paragraphs().all(|_| limits.check().is_ok());
    }
    let mut trial = io::BufWriter::new(Trial(limits));
    Table::new::<Explained>(Encoding::Json).write(&mut trial, Place::new("", 1), explained).is_ok()
}

/// Discards what is written, and fails once time runs out.
struct Trial(Limits);

impl io::Write for Trial {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.check().map(|()| bytes.len()).map_err(|_| io::ErrorKind::TimedOut.into())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

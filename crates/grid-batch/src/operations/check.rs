//! Checking grids, and marking answers.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Mutex;

use anyhow::{Result, ensure};
use grid_sudoku::base::{Error, Field, Origin};
use grid_sudoku::report::{Checked, Table};
use grid_sudoku::solver::Solver;
use grid_sudoku::{Check, Finding, Grid, Layout, Limits, Request, Status};

use crate::input::{Original, Work};
use crate::output::{Entry, Style};
use crate::pipeline::{Session, Task};
use crate::{Summary, Tally, lock};

/// How the records of a job are checked.
#[derive(Clone, Debug, Default)]
pub struct CheckFiles {
    /// Count a grid as positive if it has blanks but breaks no rule.
    pub allow_blanks: bool,
    /// Mark each grid as an answer to the puzzle in this file, or with this text.
    pub against: Option<PathBuf>,
    /// Mark this column or key as the answer to each record's puzzle.
    pub answer_column: Option<String>,
    /// Break the summary down by the values of this column or key.
    pub group_by: Option<String>,
    /// When to give up on solving a puzzle, to score its answer.
    pub limits: Limits,
}

pub(super) fn run(files: &CheckFiles, session: &Session<'_>) -> Result<Summary> {
    let has_one_source = files.against.is_none() || files.answer_column.is_none();
    ensure!(has_one_source, "give --against or --answer-column, not both");
    ensure!(files.group_by.is_none() || !session.job.resume, "--group-by cannot be resumed");
    let original = Original::read(files.against.as_deref(), &session.job.read, &files.limits)?;
    let request = Check { against: original.puzzle.clone(), limits: files.limits.clone() };
    let groups = Mutex::new(BTreeMap::<String, Tally>::new());
    let count_in_group = |origin: &Origin, status| {
        if let Some(name) = &files.group_by {
            let value = origin.field(name).map_or("", Field::value);
            lock(&groups).entry(value.to_owned()).or_default().count(status, 1);
        }
    };
    let on_unreadable = |error: &Error| count_in_group(error.origin(), Status::Error);
    let mut task = Task {
        answer_column: files.answer_column.as_deref(),
        group_by: files.group_by.as_deref(),
        on_unreadable: &on_unreadable,
        ..Task::new::<Checked>(Style::Reports, Work::Copying(1)).against(&original)
    };
    let has_answers = files.answer_column.is_some();
    if has_answers || original.puzzle.is_some() {
        task.table = |encoding| Table::new::<Checked>(encoding).with_scores();
    }

    // Scoring an answer needs the solution. Only CSV and JSON have a place for the score.
    let has_table = session.format().encoding().is_some();
    let (is_scored, solver) =
        (has_answers && has_table, Solver::new().with_limits(files.limits.clone()));
    let solved = original.puzzle.as_ref().filter(|_| has_table).map(|it| (it, solver.solve(it)));
    let solve = |puzzles: Vec<&Grid>| match is_scored {
        true => solver.solve_batch(puzzles).into_iter().map(|it| Some(Box::new(it))).collect(),
        false => vec![None; puzzles.len()],
    };
    let summary = task.run_in_batches(session, solve, |record, outcome, entry| {
        let checked = match record.answer() {
            Some(Ok(answer)) => request.mark(record.grid(), answer),
            Some(Err(unreadable)) => Err(unreadable.clone().into()),
            None => request.run(record.grid()),
        };
        count_in_group(record.origin(), checked.as_ref().map_or(Status::Error, Finding::status));
        let checked = outcome.as_deref().into_iter().fold(checked?, Checked::scored);
        let checked =
            solved.iter().fold(checked, |it, (puzzle, outcome)| it.scored_against(puzzle, outcome));
        write(&checked, files.allow_blanks, entry);
        Ok(())
    })?;

    let describe = if has_answers || original.puzzle.is_some() { shares } else { Tally::breakdown };
    let group =
        |(value, tally): (&String, &Tally)| (value.clone(), tally.records(), describe(tally));
    let mut groups: Vec<_> = lock(&groups).iter().map(group).collect();
    // Numbers are sorted by their value, and come before words.
    let size = |value: &str| value.parse().unwrap_or(f64::INFINITY);
    groups.sort_by(|a, b| size(&a.0).total_cmp(&size(&b.0)));
    Ok(Summary { groups, breakdown: describe(&summary.tally), ..summary })
}

#[inline]
fn write(checked: &Checked<'_>, allows_blanks: bool, entry: &mut Entry<'_, '_>) {
    let (status, report) = (checked.status(), checked.report());
    let is_positive = status == Status::Valid || (status == Status::Incomplete && allows_blanks);
    entry.count_with_cause(status, is_positive, || format!("{status}: {}", report.reasons()[0]));
    entry.note_if_only_blocks_fail(report);

    let Some(layout) = entry.layout_for(checked) else { return };
    entry.start_highlighted(layout, checked.examined(), report);
    match (layout, status) {
        (Layout::Line, Status::Valid) => entry.text(" valid\n"),
        (Layout::Line, _) => writeln!(entry, " {status} ({})", report.reasons().join("; ")),
        _ => writeln!(entry, "\n{report}"),
    }
}

/// How many answers got each mark.
fn shares(tally: &Tally) -> String {
    let marks = [
        (Status::Valid, "right"),
        (Status::Incomplete, "incomplete"),
        (Status::Invalid, "invalid"),
        (Status::Error, "unreadable"),
    ];
    let share = |(status, word)| {
        let count = tally.of(status);
        format!("{count} {word} ({:.1}%)", 100.0 * count as f64 / tally.records().max(1) as f64)
    };
    marks.map(share).join(", ")
}

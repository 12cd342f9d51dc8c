//! Solving: one solution, all of them, their number, or the values that they have.

use std::ops::ControlFlow;

use anyhow::{Result, ensure};
use grid_sudoku::report::{Counted, Solved, TrueCandidates};
use grid_sudoku::solver::{self, Outcome};
use grid_sudoku::{Count, FindTrueCandidates, Finding, Grid, Layout, Request, Solve, Status};

use crate::Summary;
use crate::input::Work;
use crate::output::{Entry, Style};
use crate::pipeline::{Session, Task};

/// A batch this small may be all the input, so its counts are shared with threads that are idle.
const FEW_PUZZLES: usize = 1024;

pub(super) fn one(request: &Solve, demands_unique: bool, session: &Session<'_>) -> Result<Summary> {
    ensure!(!(request.first && demands_unique), "give --first or --unique, not both");
    let task = Task::new::<Solved>(Style::Solutions, Work::Solving);
    let solve = |puzzles: Vec<&Grid>| request.outcomes(puzzles);
    task.run_in_batches(session, solve, |record, outcome, entry| {
        Solve::require_certain(record.grid(), outcome)?;
        let solved = &Solved::borrowing(record.grid(), outcome);
        let status = solved.status();
        if status == Status::Solved && !request.first {
            entry.note_stopped("time ran out before the solution was proved unique");
        }
        let is_unique = status == Status::Unique;
        entry.count(status, is_unique || (solved.solution().is_some() && !demands_unique));
        remark_on_conflicts(solved, entry);
        let is_as_asked = is_unique || (status == Status::Solved && request.first);
        write_solution(solved, !is_as_asked, entry);
        Ok(())
    })
}

pub(super) fn all(request: &Count, demands_unique: bool, session: &Session<'_>) -> Result<Summary> {
    let task = Task::new::<Solved>(Style::Solutions, Work::ListingSolutions);
    let solve = |puzzles: Vec<&Grid>| request.solver().solve_batch(puzzles);
    task.run_in_batches(session, solve, |record, outcome, entry| {
        let (puzzle, status) = (record.grid(), Status::from(outcome));
        Solve::require_certain(puzzle, outcome)?;
        if status != Status::Multiple {
            let solved = &Solved::borrowing(puzzle, outcome);
            entry.count(status, status == Status::Unique);
            remark_on_conflicts(solved, entry);
            write_solution(solved, status != Status::Unique, entry);
            return Ok(());
        }
        // Counting fails if the number of solutions depends on rules that are only assumed.
        if !puzzle.shape().is_certain() {
            request.run(puzzle)?;
        }
        let mut printed = 0;
        // The visit goes one past the limit, to know whether any solution was left out.
        let count = request.solver().visit(puzzle, |solution| {
            if printed == request.most() {
                return ControlFlow::Break(());
            }
            printed += 1;
            write_solution(&Solved::new(puzzle, Outcome::Multiple(solution.clone())), false, entry);
            ControlFlow::Continue(())
        });
        if let solver::Count::Stopped(_, stop) = count {
            entry.count(Status::Timeout, false);
            write_solution(&Solved::new(puzzle, Outcome::Stopped(stop)), true, entry);
            return Ok(());
        }
        if let solver::Count::AtLeast(_) = count {
            let advice = "--limit 0 prints all";
            entry.remark(|| format!("there are more solutions than these {printed}; {advice}"));
        }
        entry.count(status, !demands_unique);
        Ok(())
    })
}

pub(super) fn count(request: &Count, session: &Session<'_>) -> Result<Summary> {
    let task = Task::new::<Counted>(Style::Lines, Work::Solving);
    let number = |counted: Result<Counted<'_>, _>| counted.map(|it| it.count());
    let count = |puzzles: Vec<&Grid>| match puzzles.len() {
        ..=FEW_PUZZLES => {
            let puzzles: Vec<_> = puzzles.into_iter().cloned().collect();
            request.par_run(&puzzles).map(number).collect()
        }
        _ => request.run_many(puzzles).map(number).collect(),
    };
    task.run_in_batches(session, count, |record, count: &Result<_, grid_sudoku::Error>, entry| {
        let counted = Counted::new(record.grid(), count.clone()?);
        entry.count(counted.status(), counted.status() != Status::Timeout);
        if let Some(layout) = entry.layout_for(&counted) {
            entry.start(layout, None);
            let _ = counted.write_text(entry);
            entry.text("\n");
        }
        Ok(())
    })
}

pub(super) fn true_candidates(
    request: &FindTrueCandidates,
    demands_unique: bool,
    session: &Session<'_>,
) -> Result<Summary> {
    Task::new::<TrueCandidates>(Style::Grids, Work::Reasoning).run(session, |record, entry| {
        let found = request.run(record.grid())?;
        let status = found.status();
        entry.warn_of_doubts(record.grid());
        let is_allowed = status == Status::Multiple && !demands_unique;
        entry.count(status, status == Status::Unique || is_allowed);
        if entry.layout_for(&found).is_some() {
            entry.start(Layout::Marks, found.marked());
            entry.text(&found.marked().map_or(format!("# {status}\n"), |_| "\n".into()));
        }
        Ok(())
    })
}

#[inline]
fn remark_on_conflicts(solved: &Solved<'_>, entry: &mut Entry<'_, '_>) {
    if let Some(report) = solved.conflicts() {
        let reasons = || report.violations().iter().map(ToString::to_string).collect::<Vec<_>>();
        entry.remark(|| format!("the givens conflict: {}", reasons().join("; ")));
        entry.note_if_only_blocks_fail(&report);
    }
}

/// In text, the status follows the solution only if it `shows_status`.
#[inline]
fn write_solution(solved: &Solved<'_>, shows_status: bool, entry: &mut Entry<'_, '_>) {
    let Some(layout) = entry.layout_for(solved) else { return };
    entry.start(layout, solved.solution());
    if shows_status && entry.is_export() && solved.solution().is_some() {
        entry.remark(|| format!("the status is {}", solved.status()));
    } else if shows_status {
        entry.text(match (layout, solved.solution()) {
            (Layout::Line, Some(_)) => " ",
            (Layout::Line, None) => "",
            (_, Some(_)) => "\n# ",
            (_, None) => "# ",
        });
        entry.text(solved.status().name());
    }
    entry.text("\n");
}

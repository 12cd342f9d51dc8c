//! Questions about one puzzle.

use std::ops::ControlFlow;

use grid_sudoku::base::{Cell, Grid, Shape};
use grid_sudoku::explain::{ExplainError, Explainer, Hint};
use grid_sudoku::print::Backdrop;
use grid_sudoku::report::{Audited, Detail, Hinted};
use grid_sudoku::solver::Solver;
use grid_sudoku::{Audit, Check, Explain, Finding, Rate, Request, Solve, Status};
use serde::Serialize;
use serde_json::json;
use serde_json::value::RawValue;

use crate::answer::{Answer, Result, answer, as_record, record};
use crate::position::{Position, index};

/// Above this order, the lists of peers would run to megabytes.
const MOST_FOR_PEERS: usize = 36;

/// All that the page needs to draw a grid of `shape`.
pub(crate) fn describe(shape: &Shape) -> Answer {
    let (order, backdrop) = (shape.order(), Backdrop::new(shape.clone()));
    let index = |cell: Cell| index(cell, order);
    let units = shape.units().chain(shape.hidden_windows().iter().copied()).map(|unit| {
        let cells: Vec<_> = shape.unit_cells(unit).into_iter().flatten().map(index).collect();
        json!({ "unit": unit.kind_name(), "index": unit.index() + 1, "cells": cells })
    });
    let constraints = shape.constraints().iter().map(|constraint| {
        let cells: Vec<_> = constraint.cells().iter().copied().map(index).collect();
        json!({ "text": constraint.to_string(), "cells": cells })
    });
    let peers = shape.cells().filter(|_| order <= MOST_FOR_PEERS);
    answer(&json!({
        "order": order,
        "name": shape.rules_name(),
        "svg": backdrop.to_svg(),
        "margin": backdrop.margin(),
        "legend": backdrop.legend(),
        "units": units.collect::<Vec<_>>(),
        "constraints": constraints.collect::<Vec<_>>(),
        "peers": peers.map(|cell| shape.peers(cell).map(index).collect()).collect::<Vec<Vec<_>>>(),
        "crowded": backdrop.is_crowded(),
    }))
}

/// The status, with the only solution, or two of several, or the conflicts.
pub(crate) fn judge(puzzle: &Grid) -> Answer {
    let solved = Solve::default().run(puzzle)?;
    let mut solutions: Vec<_> = solved.solution().into_iter().cloned().collect();
    if solved.status() == Status::Multiple {
        Solver::new().visit(puzzle, |solution| {
            if solutions.contains(solution) {
                return ControlFlow::Continue(());
            }
            solutions.push(solution.clone());
            ControlFlow::Break(())
        });
    }
    answer(&json!({
        "status": solved.status().name(),
        "solutions": solutions.iter().map(|it| it.values().collect()).collect::<Vec<Vec<_>>>(),
    }))
}

#[derive(Serialize)]
struct Mending {
    record: Box<RawValue>,
    paragraphs: Vec<String>,
    changes: Vec<Change>,
}

#[derive(Serialize)]
struct Change {
    text: String,
    puzzle: Position,
}

pub(crate) fn audit(draft: &Grid) -> Answer {
    let values = draft.clone().without_marks();
    let audited = match draft.has_marks().then(|| mending(&values)).flatten() {
        // The values alone are then a puzzle, so the marks are a player's notes.
        Some(audited) => audited,
        None => Audit::default().run(draft)?,
    };
    let changes = audited.changes().map(|(text, puzzle)| Change { text, puzzle: Position(puzzle) });
    answer(&Mending {
        record: record(&audited)?,
        paragraphs: audited.paragraphs(),
        changes: changes.collect(),
    })
}

/// The audit of a `draft` that has no solution, if one change leaves it just one.
fn mending(draft: &Grid) -> Option<Audited<'_>> {
    let count = |grid: &Grid| Solver::new().count(grid, 2).found();
    if count(draft) > 0 {
        return None;
    }
    let audited = Audit::default().run(draft).ok()?;
    let is_mended = audited.changes().any(|(_, puzzle)| count(&puzzle) == 1);
    is_mended.then_some(audited)
}

pub(crate) fn rate(puzzle: &Grid, quick: bool) -> Answer {
    as_record(&Rate { quick, ..Rate::default() }.run(puzzle)?)
}

/// The steps from a player's `position`, or else from the givens.
pub(crate) fn explain(puzzle: Grid, position: Option<Grid>) -> Answer {
    let start = match position {
        Some(position) => match hint_for(Some(&puzzle), &position)? {
            Hint::Mistakes(_) | Hint::Struck(_) => {
                return Err("there is a mistake on the board, which a hint will show".into());
            }
            _ if puzzle.has_marks() => filled(&puzzle, position)?,
            _ => position,
        },
        None => puzzle,
    };
    as_record(&Explain { candidates: true, ..Explain::default() }.run(&start)?)
}

pub(crate) fn check(against: Option<Grid>, position: &Grid) -> Answer {
    as_record(&Check { against, ..Check::default() }.run(position)?)
}

pub(crate) fn fill(puzzle: &Grid, position: Grid) -> Answer {
    answer(&Position(filled(puzzle, position)?))
}

/// `position` with each blank marked that the player has not.
fn filled(puzzle: &Grid, position: Grid) -> Result<Grid> {
    let mut filled = position.clone();
    let is_bare = |&cell: &Cell| position.get(cell) == Some(0) && !position.is_marked(cell);
    for cell in puzzle.shape().cells().filter(is_bare) {
        let is_allowed = |value: &i64| puzzle.candidates(cell).any(|it| it == *value);
        filled.set_candidates(cell, position.candidates(cell).filter(is_allowed))?;
    }
    Ok(filled)
}

#[derive(Serialize)]
struct Advice {
    /// The paragraphs of each degree.
    degrees: [Vec<String>; 3],
    record: Box<RawValue>,
}

/// In games saved with a player's marks as part of the puzzle, those may be wrong, unless it needs them.
fn hint_for(puzzle: Option<&Grid>, position: &Grid) -> std::result::Result<Hint, ExplainError> {
    match Explainer::new().hint(position, puzzle.map(|it| it.clone().without_marks()).as_ref()) {
        Err(ExplainError::Multiple) if puzzle.is_some_and(Grid::has_marks) => {
            Explainer::new().hint(position, puzzle)
        }
        hint => hint,
    }
}

pub(crate) fn hint(puzzle: Option<Grid>, position: &Grid) -> Answer {
    let hint = hint_for(puzzle.as_ref(), position);
    let hinted = |detail| Hinted::new(position, hint.clone(), detail);
    let paragraphs = |detail| match &hint {
        Ok(_) => hinted(detail).paragraphs(),
        Err(refusal) => vec![format!("There is no hint: {refusal}.")],
    };
    answer(&Advice {
        degrees: [Detail::Where, Detail::Technique, Detail::Move].map(paragraphs),
        record: record(&hinted(Detail::Move).with_candidates(true))?,
    })
}

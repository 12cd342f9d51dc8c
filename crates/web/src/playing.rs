//! Questions about one puzzle.

use std::ops::ControlFlow;

use grid_sudoku::base::{Cell, Grid, Shape};
use grid_sudoku::explain::{ExplainError, Explainer};
use grid_sudoku::print::Backdrop;
use grid_sudoku::report::{Detail, Explained, Hinted};
use grid_sudoku::solver::Solver;
use grid_sudoku::{Check, Finding, Rate, Request, Solve, Status};
use serde::Serialize;
use serde_json::json;
use serde_json::value::RawValue;

use crate::answer::{Answer, answer, record};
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

pub(crate) fn rate(puzzle: &Grid) -> Answer {
    answer(&record(&Rate { quick: true, ..Rate::default() }.run(puzzle)?)?)
}

pub(crate) fn explain(puzzle: &Grid) -> Answer {
    let explanation = Explainer::new().explain(puzzle)?;
    answer(&record(&Explained::new(puzzle, Ok(explanation)).with_candidates(true))?)
}

/// The player's own marks are no rule, so they are not checked.
pub(crate) fn check(puzzle: &Grid, position: Grid) -> Answer {
    let request = Check { against: Some(puzzle.clone()), ..Check::default() };
    answer(&record(&request.run(&position.without_marks())?)?)
}

/// Marks each blank that the player has not.
pub(crate) fn fill(puzzle: &Grid, position: Grid) -> Answer {
    let mut filled = position.clone();
    let is_bare = |&cell: &Cell| position.get(cell) == Some(0) && !position.is_marked(cell);
    for cell in puzzle.shape().cells().filter(is_bare) {
        let is_allowed = |value: &i64| puzzle.candidates(cell).any(|it| it == *value);
        filled.set_candidates(cell, position.candidates(cell).filter(is_allowed))?;
    }
    answer(&Position(filled))
}

#[derive(Serialize)]
struct Advice {
    /// The paragraphs of each degree.
    degrees: [Vec<String>; 3],
    record: Box<RawValue>,
}

pub(crate) fn hint(puzzle: &Grid, position: &Grid) -> Answer {
    // Marks that came with the puzzle are a player's, and may be wrong, unless it needs them.
    let hint = match Explainer::new().hint(position, Some(&puzzle.clone().without_marks())) {
        Err(ExplainError::Multiple) if puzzle.has_marks() => {
            Explainer::new().hint(position, Some(puzzle))
        }
        hint => hint,
    }?;
    let hinted = |detail| Hinted::new(position, Ok(hint.clone()), detail);
    answer(&Advice {
        degrees: [Detail::Where, Detail::Technique, Detail::Move].map(|it| hinted(it).paragraphs()),
        record: record(&hinted(Detail::Move).with_candidates(true))?,
    })
}

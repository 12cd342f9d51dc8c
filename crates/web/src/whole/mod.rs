//! What only the whole module does: reading, printing, and the calls that only the package makes.

mod printing;
mod reading;
mod survey;

use grid_sudoku::print::Puzzle;
use grid_sudoku::{Count, Grid, Request, Solve};

pub(crate) use self::printing::{Design, booklet, sheet};
pub(crate) use self::reading::{Source, parse, read};
pub(crate) use self::survey::survey;
use crate::answer::{Answer, answer, as_record};

/// Solves `puzzle`, or else the one in `text`.
pub(crate) fn solve(puzzle: Option<Grid>, text: &[u8]) -> Answer {
    let puzzle = match puzzle {
        Some(puzzle) => puzzle,
        None => str::from_utf8(text)?.parse()?,
    };
    as_record(&Solve::default().run(&puzzle)?)
}

pub(crate) fn count(puzzle: &Grid, limit: u64) -> Answer {
    as_record(&Count { limit, ..Count::default() }.run(puzzle)?)
}

pub(crate) fn svg(puzzle: Grid) -> Answer {
    answer(&Puzzle::new(puzzle).to_svg())
}

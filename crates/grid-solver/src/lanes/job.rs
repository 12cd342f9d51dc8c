//! What the lanes are asked to do.

use std::borrow::Cow;

use grid_core::{Cell, Error, Grid, PlainShape, Shape};

use crate::Limits;

pub(crate) struct Job<'a, 'k> {
    pub(crate) puzzles: Puzzles<'a>,
    /// A shape that the lanes [support](super::takes).
    pub(crate) shape: PlainShape,
    /// The indexes of the puzzles to search, which all have that shape.
    pub(crate) members: &'a [u16],
    /// A puzzle is dropped once it has shown this many solutions.
    pub(crate) limit: u64,
    pub(crate) limits: &'a Limits,
    pub(crate) reach: Reach,
    pub(crate) keep: Option<Keep<'k>>,
}

#[derive(Clone, Copy)]
pub(crate) enum Puzzles<'a> {
    /// With the candidate that each loses before its search. That list may be empty.
    Grids(&'a [&'a Grid], &'a [Option<Candidate>]),
    /// Classic Sudokus.
    Cells(&'a [[u8; 81]]),
}

impl<'a> Puzzles<'a> {
    pub(super) fn len(self) -> usize {
        match self {
            Self::Grids(grids, _) => grids.len(),
            Self::Cells(cells) => cells.len(),
        }
    }

    /// It may be `None` for a puzzle with an illegal value.
    pub(crate) fn grid(self, index: usize) -> Option<Cow<'a, Grid>> {
        match self {
            Self::Grids(grids, _) => Some(Cow::Borrowed(grids[index])),
            Self::Cells(cells) => Grid::classic(&cells[index]).map(Cow::Owned),
        }
    }

    /// Copies a puzzle to the start of `cells`, and returns whether it suits the lanes.
    #[inline(always)]
    pub(super) fn copy(self, index: usize, cells: &mut [u8; 96]) -> bool {
        let (count, blanks) = match self {
            Self::Grids(grids, _) => {
                let (puzzle, count) = (grids[index], grids[index].order().pow(2));
                // A copy of a fixed length is far quicker.
                let is_legal = match count {
                    81 => puzzle.copy_cells_to(&mut cells[..81]),
                    _ => puzzle.copy_cells_to(&mut cells[..count]),
                };
                if !is_legal || puzzle.has_marks() {
                    return false;
                }
                (count, puzzle.blanks())
            }
            Self::Cells(puzzles) => {
                let puzzle = &puzzles[index];
                if puzzle.iter().fold(0, |largest, &value| largest.max(value)) > 9 {
                    return false;
                }
                cells[..81].copy_from_slice(puzzle);
                (81, puzzle.iter().map(|&value| u8::from(value == 0)).sum::<u8>().into())
            }
        };
        // With at most a fifth of the cells given, there are too many solutions for the lanes.
        count - blanks > count / 5
    }
}

/// A digit in a cell, both counted from 0.
#[derive(Clone, Copy)]
pub(crate) struct Candidate {
    pub(super) cell: u8,
    pub(super) digit: u8,
}

impl Candidate {
    /// `value` in `cell`, if that is a blank of `puzzle`. It is of use only up to order 9.
    #[inline]
    pub(crate) fn of(puzzle: &Grid, cell: Cell, value: i64) -> Option<Self> {
        let order = puzzle.order();
        let is_candidate = puzzle.get(cell) == Some(0) && (1..=order as i64).contains(&value);
        is_candidate.then(|| Self {
            cell: (cell.row() * order + cell.column()) as u8,
            digit: (value - 1) as u8,
        })
    }
}

/// How much of each puzzle is searched.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Reach {
    Whole,
    /// Only as far as a [dive](super::dive) goes, which finds just some of the solutions.
    Dive,
}

/// Receives the first solution that the lanes find for each puzzle. If they later find the one that
/// the one-puzzle engine would report, it receives that too.
pub(crate) type Keep<'k> = &'k mut dyn FnMut(&[Solution]);

/// A solution's raw values. They are turned into grids in bulk, since a CPU stalls on a wide read
/// of bytes that it has just written in small pieces.
#[derive(Clone)]
pub(crate) struct Solution {
    pub(crate) cells: [u8; 96],
    pub(crate) puzzle: usize,
    /// Whether it is the solution that the one-puzzle engine would report.
    pub(crate) is_first: bool,
}

impl Solution {
    pub(super) const BLANK: Self = Self { cells: [0; 96], puzzle: 0, is_first: false };

    #[inline(always)]
    pub(crate) fn to_grid(&self, shape: &Shape) -> Result<Grid, Error> {
        Grid::from_cells(shape.clone(), &self.cells[..shape.order().pow(2)])
    }

    #[inline(always)]
    pub(crate) fn to_classic(&self) -> Option<Grid> {
        Grid::classic(self.cells.first_chunk()?)
    }
}

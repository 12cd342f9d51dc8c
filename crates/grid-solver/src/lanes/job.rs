//! What the lanes are asked to do.

use grid_core::{Cell, Error, Grid, PlainShape, Shape};

use crate::Limits;

pub(crate) struct Job<'a, 'k> {
    pub(crate) puzzles: &'a [&'a Grid],
    /// What each puzzle loses before its search. It may be empty.
    pub(crate) eliminated: &'a [Option<Candidate>],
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
    pub(super) cells: [u8; 96],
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

//! The general engine: any plain shape, with bitmasks of candidates and places.

mod beliefs;
mod board;
mod cover;
mod filling;
mod learning;
mod mask;
mod matching;
mod portfolio;
mod swaps;
#[cfg(all(test, feature = "_testkit"))]
mod tests;
mod tree;

use grid_core::{Grid, PlainShape};

use self::board::Board;
use self::mask::Mask;
use crate::tally::{Halt, Tally};
use crate::{Backend, Limits};

pub(crate) fn search(
    backend: Backend,
    shape: PlainShape,
    puzzle: &Grid,
    limits: &Limits,
    tally: &mut Tally<'_>,
) -> Result<(), Halt> {
    match puzzle.order() {
        ..=64 => search_with::<u64>(backend, shape, puzzle, limits, tally),
        _ => search_with::<u128>(backend, shape, puzzle, limits, tally),
    }
}

fn search_with<M: Mask>(
    backend: Backend,
    shape: PlainShape,
    puzzle: &Grid,
    limits: &Limits,
    tally: &mut Tally<'_>,
) -> Result<(), Halt> {
    // Up to 16×16 backtracking wins even on the hardest puzzles, and at 25×25 on about half.
    let patience = match puzzle.order() {
        ..=16 => 20_000_000,
        17..=25 => 1_500_000,
        _ => 200_000,
    };
    match Board::<M>::new(shape, puzzle) {
        Some(board) => tree::enumerate(backend, board, patience, limits, tally),
        None => Ok(()),
    }
}

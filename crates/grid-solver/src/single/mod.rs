//! The single engine: one 9×9 Sudoku, or one [`small`] grid, spread across a few vectors.
//!
//! It is a depth-first search over [`Board`]s. Every backend takes the same
//! steps, so the first solution is the same everywhere.
//!
//! A board is *mirrored* if it is stuck and each open cell has two candidates. Each open digit then
//! has two places in each unit, so taking the other digit in every open cell turns a solution into
//! another. So only one outcome of a guess is searched, and it counts double.
//!
//! Where solutions lie close together, a count goes by [`templates`] instead of finding each one.

mod board;
mod guess;
mod hall;
pub(crate) mod small;
mod sudoku;
mod templates;

use fearless_simd::Simd;
use grid_core::Grid;

use self::board::{Board, Status, Stored};
use self::guess::{Guess, narrowest};
use crate::backend::with_simd;
use crate::tally::{Halt, Tally};
use crate::{Backend, Limits};

/// Guesses between checks of the limits.
const CHECK_INTERVAL: u64 = 1 << 10;

/// With no more open cells than this, any pair is about as good a guess as the best.
const FEW_CELLS: u32 = 36;

/// Forks reserved at the first guess, since growing the list costs a tenth of an easy search.
const USUAL_DEPTH: usize = 16;

/// If a failed branch took this many guesses, the [`hall`] check runs before its sibling is tried.
const THRASHING: u64 = 48;

/// Templates are faster only if at least this many solutions are still to be counted.
pub(crate) const MANY_SOLUTIONS: u64 = 64;

/// Solutions are dense if it has taken at most this many guesses to find each.
const GUESSES_FOR_DENSE: u64 = 8;

/// With fewer open cells, guessing ends sooner than listing templates.
const MIN_CELLS_FOR_TEMPLATES: u32 = 24;

/// How close together a puzzle's solutions are known to lie.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Density {
    #[default]
    Unknown,
    Dense,
}

pub(crate) fn search(
    backend: Backend,
    puzzle: &Grid,
    density: Density,
    limits: &Limits,
    tally: &mut Tally<'_>,
) -> Result<(), Halt> {
    let mut cells = [0; 96];
    if !puzzle.copy_cells_to(&mut cells[..81]) {
        return Ok(());
    }
    let marks = puzzle.has_marks().then(|| Stored::of_marks(puzzle, 3));
    with_simd!(backend, simd => {
        let mut board = Board::from_cells(simd, &cells, marks.as_ref());
        board.place_givens();
        search_with(board, marks.is_none().then_some(density), limits, tally)
    })
}

/// A guess whose other outcome is yet to be tried.
struct Fork {
    before: Stored,
    guess: Guess,
    /// The digits that a guess has taken from a cell, with no other digit put there.
    denied: u32,
    /// The guesses made and the solutions found up to here.
    guesses: u64,
    found: u64,
}

/// A puzzle with pencil marks has no `density`, and is not counted by templates.
#[inline(always)]
fn search_with<S: Simd>(
    mut board: Board<S>,
    density: Option<Density>,
    limits: &Limits,
    tally: &mut Tally<'_>,
) -> Result<(), Halt> {
    let (simd, root) = (board.simd(), board.store());
    let has_marks = density.is_none();
    let counts_many = tally.only_counts() && tally.wanted() >= MANY_SOLUTIONS;
    let mut density = density.filter(|_| counts_many && !limits.counts_guesses());
    let mut forks: Vec<Fork> = Vec::new();
    let (mut guesses, mut weight, mut denied) = (0, 1, 0);
    loop {
        match board.propagate() {
            Status::Open { open, pairs } => {
                guesses += 1;
                limits.check_guess(guesses)?;
                if guesses % CHECK_INTERVAL == 0 {
                    limits.check()?;
                }
                let before = board.store();
                if density == Some(Density::Dense)
                    && open.count_ones() >= MIN_CELLS_FOR_TEMPLATES
                    && let Some(count) =
                        templates::count(simd, &before, open, denied, tally.wanted())
                {
                    tally.add_count(count.saturating_mul(weight))?;
                    limits.check()?;
                } else {
                    let is_late =
                        pairs != 0 && open.count_ones() <= FEW_CELLS && !tally.minds_order();
                    let guess = match is_late {
                        true => Guess::first_pair(&before, pairs),
                        false => {
                            // Pencil marks leave isolated candidates even in wide cells, which are poor guesses.
                            let among =
                                if has_marks { narrowest(&before, open, pairs) } else { open };
                            Guess::best(&board, &before, open, pairs, among)
                        }
                    };
                    if pairs == open && !tally.wants_all() {
                        weight *= 2;
                    } else {
                        forks.reserve(USUAL_DEPTH.saturating_sub(forks.len()));
                        forks.push(Fork { before, guess, denied, guesses, found: tally.found() });
                    }
                    guess.assume(&mut board);
                    continue;
                }
            }
            Status::Solved => {
                match tally.minds_order() {
                    true => {
                        let values = board.store().values(simd);
                        tally.add(weight, || &values[..81])?;
                    }
                    false => tally.add_count(weight)?,
                }
                let is_dense = tally.found() > 1 && guesses / GUESSES_FOR_DENSE <= tally.found();
                if density == Some(Density::Unknown) && is_dense && forks.len() > 1 {
                    // Templates do best on the largest part that they can take, so start again.
                    tally.forget();
                    forks.clear();
                    (board, density) = (Board::load(simd, &root), Some(Density::Dense));
                    (weight, denied) = (1, 0);
                    continue;
                }
            }
            Status::Dead => {}
        }
        weight = 1;
        loop {
            let Some(fork) = forks.pop() else { return Ok(()) };
            let thrashed = guesses - fork.guesses >= THRASHING && tally.found() == fork.found;
            if !(thrashed && hall::is_violated(&fork.before)) {
                board = Board::load(simd, &fork.before);
                fork.guess.deny(&mut board);
                denied = fork.denied | fork.guess.loose_digit();
                break;
            }
        }
    }
}

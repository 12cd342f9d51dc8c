//! Solve Sudoku and Mudoku grids and their variants, one at a time or by the million.
//!
//! ```
//! use grid_solver::{Count, Grid, Outcome, Solver};
//!
//! let puzzle: Grid =
//!     "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..".parse()?;
//! let solver = Solver::new();
//! let Outcome::Unique(solution) = solver.solve(&puzzle) else { panic!("not a proper puzzle") };
//! assert!(solution.is_solved());
//!
//! let empty = Grid::from_rows([[0; 4]; 4])?;
//! assert_eq!(solver.count(&empty, u64::MAX), Count::Exact(576));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Give a [`Solver`] many puzzles in one call where you can: its batch methods
//! work on hundreds at once, and are several times faster than a loop. Every
//! method gives the same answer for a puzzle on every CPU, alone or in a batch.
//!
//! The size of a 4×4 or 6×6 does not say whether it has blocks. If no rules are stated, a single
//! puzzle's own givens decide. For a file of such puzzles, a [`Vote`] is more reliable.
//!
//! The default `parallel` feature adds the `par_` methods, which run in the
//! current rayon pool. The `serde` feature covers [`Outcome`], [`Count`] and [`Stop`], by their
//! variants in snake case: `{"unique": GRID}`, `"unsolvable"`, `{"at_least": 2}`.

mod backend;
mod ballot;
mod batch;
mod candidates;
mod cells;
mod clock;
mod eliminating;
mod general;
mod lanes;
mod limits;
mod outcome;
#[cfg(feature = "parallel")]
mod parallel;
#[cfg(feature = "parallel")]
mod shared_count;
mod single;
mod solver;
mod stream;
mod tally;
mod uncertain;
mod variant;
mod vote;

pub use backend::Backend;
#[doc(no_inline)]
pub use grid_core::{Grid, Shape};
pub use limits::{Cancellation, Limits};
pub use outcome::{Count, Outcome, Stop};
pub use solver::Solver;
pub use vote::Vote;

//! The solver, and its methods for one puzzle.

use std::ops::ControlFlow;

use grid_core::{Grid, PlainShape};

use crate::single::Density;
use crate::tally::{Halt, Tally, Use};
use crate::uncertain::for_listing;
use crate::{Backend, Count, Limits, Outcome, general, single, variant};

/// Solves grids of every shape. It is cheap to build, and can be shared among threads.
#[derive(Clone, Debug, Default)]
pub struct Solver {
    pub(crate) backend: Backend,
    pub(crate) limits: Limits,
    /// What a batch's sample has shown of its puzzles. It affects only speed.
    pub(crate) density: Density,
}

impl Solver {
    /// A solver with no limits, on the fastest backend of this CPU.
    pub fn new() -> Self {
        Self::default()
    }

    /// The same solver under `limits`.
    #[must_use]
    pub fn with_limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// The same solver on `backend`.
    #[must_use]
    pub fn with_backend(self, backend: Backend) -> Self {
        Self { backend, ..self }
    }

    /// Solves `puzzle`, and proves whether the solution is unique.
    pub fn solve(&self, puzzle: &Grid) -> Outcome {
        match puzzle.shape().is_certain() {
            true => self.solve_as_is(puzzle),
            false => self.solve_uncertain(puzzle, true),
        }
    }

    pub(crate) fn solve_as_is(&self, puzzle: &Grid) -> Outcome {
        let mut first = None;
        match (self.search(puzzle, 2, Use::KeepFirst(&mut first)), first) {
            (Count::Exact(_), Some(solution)) => Outcome::Unique(solution),
            (Count::AtLeast(_), Some(solution)) => Outcome::Multiple(solution),
            (count, first) => unproved(count, first),
        }
    }

    /// Finds a solution, the one that [`solve`](Self::solve) would, as [`Outcome::Solved`].
    pub fn first(&self, puzzle: &Grid) -> Outcome {
        match puzzle.shape().is_certain() {
            true => self.first_as_is(puzzle),
            false => self.solve_uncertain(puzzle, false),
        }
    }

    pub(crate) fn first_as_is(&self, puzzle: &Grid) -> Outcome {
        let mut first = None;
        unproved(self.search(puzzle, 1, Use::KeepFirst(&mut first)), first)
    }

    /// Counts solutions, and stops at `limit`. Pass `u64::MAX` for no limit.
    pub fn count(&self, puzzle: &Grid, limit: u64) -> Count {
        match puzzle.shape().is_certain() {
            true => self.count_as_is(puzzle, limit),
            false => self.count_uncertain(puzzle, limit),
        }
    }

    pub(crate) fn count_as_is(&self, puzzle: &Grid, limit: u64) -> Count {
        self.search(puzzle, limit, Use::Nothing)
    }

    /// Calls `visitor` with each solution, until it returns `Break`. It uses the puzzle's rules
    /// even if they are not [certain](grid_core::Shape::is_certain).
    ///
    /// ```
    /// use std::ops::ControlFlow;
    ///
    /// use grid_solver::{Count, Grid, Solver};
    ///
    /// let mut squares = Vec::new();
    /// let count = Solver::new().visit(&Grid::from_rows([[0; 3]; 3])?, |square| {
    ///     squares.push(square.clone());
    ///     ControlFlow::Continue(())
    /// });
    /// assert_eq!((count, squares.len()), (Count::Exact(12), 12));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn visit(&self, puzzle: &Grid, mut visitor: impl FnMut(&Grid) -> ControlFlow<()>) -> Count {
        self.search(&for_listing(puzzle), u64::MAX, Use::Visit(&mut visitor))
    }

    pub(crate) fn search<'a>(&self, puzzle: &'a Grid, limit: u64, purpose: Use<'a>) -> Count {
        let mut tally = Tally::new(puzzle.shape(), limit, purpose);
        let ending =
            if limit == 0 { Err(Halt::Enough) } else { self.run_engine(puzzle, &mut tally) };
        tally.into_count(ending)
    }

    fn run_engine(&self, puzzle: &Grid, tally: &mut Tally<'_>) -> Result<(), Halt> {
        self.limits.check()?;
        let limits = self.limits.started();
        match puzzle.shape().plain() {
            Some(PlainShape::CLASSIC) => {
                single::search(self.backend, puzzle, self.density, &limits, tally)
            }
            Some(shape) if single::small::settle(self.backend, shape, puzzle, &limits, tally)? => {
                Ok(())
            }
            Some(shape) => general::search(self.backend, shape, puzzle, &limits, tally),
            None => variant::search(self.backend, puzzle, &limits, tally),
        }
    }
}

fn unproved(count: Count, first: Option<Grid>) -> Outcome {
    match (count, first) {
        (_, Some(solution)) => Outcome::Solved(solution),
        (Count::Stopped(_, stop), None) => Outcome::Stopped(stop),
        (_, None) => Outcome::Unsolvable,
    }
}

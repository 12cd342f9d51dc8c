//! Counting in a batch of puzzles that each lose one candidate.

use grid_core::{Cell, Grid};

use crate::batch::RUN;
use crate::lanes::Candidate;
use crate::uncertain::is_assumed;
use crate::{Count, Solver};

impl Solver {
    /// [`count`](Self::count) for each puzzle, once a value is [eliminated](Grid::eliminate) from
    /// one of its cells. A batch of grids with pencil marks would be searched one at a time.
    /// A cell or a value that is not in the grid eliminates nothing.
    ///
    /// A given is needless if the puzzle has no solution with another value in its place:
    ///
    /// ```
    /// use grid_core::Cell;
    /// use grid_solver::{Count, Grid, Solver};
    ///
    /// let without_r1c1 = Grid::from_rows([[0, 2, 0], [0, 0, 1], [0, 0, 0]])?;
    /// let counts = Solver::new().count_batch_eliminating([(&without_r1c1, Cell::new(0, 0), 1)], 1);
    /// assert_eq!(counts, [Count::Exact(0)]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn count_batch_eliminating<'a>(
        &self,
        trials: impl IntoIterator<Item = (&'a Grid, Cell, i64)>,
        limit: u64,
    ) -> Vec<Count> {
        let trials: Vec<_> = trials.into_iter().collect();
        let mut counts = Vec::with_capacity(trials.len());
        for run in trials.chunks(RUN) {
            let with_candidate =
                |&(puzzle, cell, value)| (puzzle, Candidate::of(puzzle, cell, value));
            let (puzzles, eliminated): (Vec<_>, Vec<_>) = run.iter().map(with_candidate).unzip();
            let found = self.count_in_lanes(&puzzles, &eliminated, limit, None);
            counts.extend(run.iter().zip(found).map(
                |(&(puzzle, cell, value), found)| match found {
                    Some(found) if found >= limit => Count::AtLeast(limit),
                    Some(found) if !is_assumed(puzzle) => Count::Exact(found),
                    _ => self.count_eliminating(puzzle, cell, value, limit),
                },
            ));
        }
        counts
    }

    /// Tries each other candidate in turn, which is quicker than a search with pencil marks.
    fn count_eliminating(&self, puzzle: &Grid, cell: Cell, value: i64, limit: u64) -> Count {
        let mut trial = puzzle.clone();
        if limit == 0 || puzzle.get(cell) != Some(0) || !puzzle.shape().is_certain() {
            let _ = trial.eliminate(cell, value);
            return self.count(&trial, limit);
        }
        let (solver, mut found) = (self.started(), 0);
        for other in puzzle.candidates(cell).filter(|&other| other != value) {
            let _ = trial.set(cell, other);
            match solver.count(&trial, limit - found) {
                Count::Exact(more) => found += more,
                Count::AtLeast(_) => return Count::AtLeast(limit),
                Count::Stopped(more, stop) => return Count::Stopped(found + more, stop),
            }
        }
        Count::Exact(found)
    }
}

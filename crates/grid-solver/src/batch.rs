//! Many puzzles in one call: lanes where they pay, and one at a time for the rest.

use grid_core::{Grid, Shape};

use crate::lanes::{self, Job};
use crate::{Count, Outcome, Solver, Stop};

/// Puzzles that share the lanes in one run. More would only fall out of the cache.
pub(crate) const RUN: usize = 12_288;

/// With fewer puzzles than this, most lanes would idle.
const MIN_RUN: usize = 48;

impl Solver {
    /// [`solve`](Self::solve) for each puzzle, in order, on this thread.
    pub fn solve_batch<'a>(&self, puzzles: impl IntoIterator<Item = &'a Grid>) -> Vec<Outcome> {
        // Lanes meet solutions in no fixed order, so one of several is found anew.
        self.solutions(puzzles, Outcome::Unique, |puzzle, has_several| {
            match if has_several { self.first(puzzle) } else { self.solve(puzzle) } {
                Outcome::Solved(solution) if has_several => Outcome::Multiple(solution),
                outcome => outcome,
            }
        })
    }

    /// [`first`](Self::first) for each puzzle, in order, on this thread.
    pub fn first_batch<'a>(&self, puzzles: impl IntoIterator<Item = &'a Grid>) -> Vec<Outcome> {
        self.solutions(puzzles, Outcome::Solved, |puzzle, _| self.first(puzzle))
    }

    /// [`count`](Self::count) for each puzzle, in order, on this thread.
    pub fn count_batch<'a>(
        &self,
        puzzles: impl IntoIterator<Item = &'a Grid>,
        limit: u64,
    ) -> Vec<Count> {
        let puzzles: Vec<_> = puzzles.into_iter().collect();
        let mut counts = Vec::with_capacity(puzzles.len());
        for run in puzzles.chunks(RUN) {
            let found = self.count_in_lanes(run, limit, None);
            counts.extend(run.iter().zip(found).map(|(puzzle, found)| match found {
                Some(found) if found >= limit => Count::AtLeast(limit),
                Some(found) => Count::Exact(found),
                None => self.count(puzzle, limit),
            }));
        }
        counts
    }

    /// [`solve`](Self::solve) for each puzzle of a stream, in order and in bounded
    /// memory. It draws thousands of puzzles at a time, and with the `parallel`
    /// feature solves them in the current rayon pool.
    pub fn solve_stream(
        &self,
        puzzles: impl IntoIterator<Item = Grid>,
    ) -> impl Iterator<Item = Outcome> {
        #[cfg(feature = "parallel")]
        let (threads, solve) = (rayon::current_num_threads(), |run: &[Grid]| self.par_solve(run));
        #[cfg(not(feature = "parallel"))]
        let (threads, solve) = (1, |run: &[Grid]| self.solve_batch(run));

        let mut puzzles = puzzles.into_iter().fuse();
        let runs = std::iter::from_fn(move || {
            let mut room = 2 * threads * RUN * 81;
            let mut run = Vec::new();
            while room > 0
                && let Some(puzzle) = puzzles.next()
            {
                room = room.saturating_sub(puzzle.order().pow(2).max(81));
                run.push(puzzle);
            }
            (!run.is_empty()).then(|| solve(&run))
        });
        runs.flatten()
    }

    /// `alone` takes the puzzles that the lanes leave, and hears whether they saw several solutions.
    fn solutions<'a>(
        &self,
        puzzles: impl IntoIterator<Item = &'a Grid>,
        only: impl Fn(Grid) -> Outcome,
        alone: impl Fn(&Grid, bool) -> Outcome,
    ) -> Vec<Outcome> {
        let puzzles: Vec<_> = puzzles.into_iter().collect();
        let mut outcomes = Vec::with_capacity(puzzles.len());
        for run in puzzles.chunks(RUN) {
            let start = outcomes.len();
            // A place starts out claiming nothing: only a count from the lanes makes a verdict.
            outcomes.resize_with(start + run.len(), || Outcome::Stopped(Stop::Cancelled));
            let outcomes = &mut outcomes[start..];
            let mut keep = |index: usize, solution| outcomes[index] = only(solution);
            let found = self.count_in_lanes(run, 2, Some(&mut keep));
            for ((outcome, puzzle), found) in outcomes.iter_mut().zip(run).zip(found) {
                match found {
                    Some(0) => *outcome = Outcome::Unsolvable,
                    Some(1) if outcome.solution().is_some() => {}
                    _ => *outcome = alone(puzzle, found.is_some_and(|found| found > 1)),
                }
            }
        }
        outcomes
    }

    /// For each puzzle, its solutions up to about `limit`, or `None` if the lanes left it.
    fn count_in_lanes(
        &self,
        puzzles: &[&Grid],
        limit: u64,
        mut keep: Option<&mut dyn FnMut(usize, Grid)>,
    ) -> Vec<Option<u64>> {
        let mut found = vec![None; puzzles.len()];
        let mut by_shape: Vec<(&Shape, Vec<u16>)> = Vec::new();
        for (index, shape) in (0..).zip(puzzles.iter().map(|puzzle| puzzle.shape())) {
            match by_shape.iter_mut().find(|(known, _)| *known == shape) {
                Some((_, members)) => members.push(index),
                None if lanes::takes(shape) => by_shape.push((shape, vec![index])),
                None => {}
            }
        }
        by_shape.retain(|(_, members)| {
            members.len() >= MIN_RUN && limit > 0 && !self.limits.counts_guesses()
        });
        for (shape, members) in &by_shape {
            let keep = keep.as_mut().map(|keep| keep as _);
            lanes::run(
                self.backend,
                Job { puzzles, shape, members, limit, limits: &self.limits, keep },
                &mut found,
            );
        }
        found
    }
}

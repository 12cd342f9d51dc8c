//! Batches spread over the current rayon pool.

use grid_core::Grid;
use rayon::prelude::*;

use crate::batch::RUN;
use crate::{Count, Outcome, Solver};

impl Solver {
    /// [`solve_batch`](Self::solve_batch) on every thread of the current rayon pool.
    pub fn par_solve_batch(&self, puzzles: &[Grid]) -> Vec<Outcome> {
        in_parallel(puzzles, |share| self.solve_batch(share))
    }

    /// [`first_batch`](Self::first_batch) on every thread of the current rayon pool.
    pub fn par_first_batch(&self, puzzles: &[Grid]) -> Vec<Outcome> {
        in_parallel(puzzles, |share| self.first_batch(share))
    }

    /// [`count_batch`](Self::count_batch) on every thread of the current rayon pool. The threads
    /// also share a single large count.
    pub fn par_count_batch(&self, puzzles: &[Grid], limit: u64) -> Vec<Count> {
        let busy = puzzles.len() >= rayon::current_num_threads();
        let alone =
            |solver: &Self, puzzle: &Grid, limit| solver.count_together(puzzle, limit, busy);
        in_parallel(puzzles, |share| self.counts(share, limit, alone))
    }
}

fn in_parallel<T: Send>(
    puzzles: &[Grid],
    work: impl Fn(&[Grid]) -> Vec<T> + Send + Sync,
) -> Vec<T> {
    let threads = rayon::current_num_threads();
    if threads == 1 {
        return work(puzzles);
    }
    // Small grids go in long runs, to fill the lanes; a large one or a variant is a task of its own.
    let run = puzzles.len().div_ceil(2 * threads).clamp(256, RUN);
    let is_small = |grid: &Grid| grid.shape().plain().is_some_and(|shape| shape.order() <= 9);
    let small_together = puzzles.chunk_by(|a, b| is_small(a) && is_small(b));
    let shares: Vec<_> = small_together.flat_map(|group| group.chunks(run)).collect();
    let results: Vec<_> = shares.into_par_iter().with_max_len(1).map(work).collect();
    let mut all = Vec::with_capacity(puzzles.len());
    results.into_iter().for_each(|share| all.extend(share));
    all
}

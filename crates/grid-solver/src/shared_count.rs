//! One large count on every thread. The puzzle is split into parts that share no solution, by
//! trying each value in a few of its cells.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use grid_core::Grid;
use rayon::prelude::*;

use crate::tally::Use;
use crate::{Cancellation, Count, Limits, Solver};

/// Parts differ widely in size, so it takes this many for each thread to end at about the same time.
const PARTS_A_THREAD: usize = 32;

/// In a larger grid, the first solution of a part can take longer than the whole count.
const MAX_ORDER: usize = 16;

/// A count is split once it has run for several times as long as splitting takes. A small plain part
/// starts in microseconds, and any other in about a millisecond.
const LONG_IF_SMALL: Duration = Duration::from_millis(2);
const LONG: Duration = Duration::from_millis(250);

/// A part is dropped if this many guesses show that it has no solution.
const TRIAL_GUESSES: u64 = 8;

impl Solver {
    /// [`count`](Self::count), shared with the current rayon pool if it goes on finding many
    /// solutions. That is not worth a slow split if other puzzles keep the threads `busy`.
    pub(crate) fn count_together(&self, puzzle: &Grid, limit: u64, busy: bool) -> Count {
        let threads = rayon::current_num_threads();
        let is_small = puzzle.shape().plain().is_some_and(|shape| shape.order() <= 9);
        let can_split = puzzle.order() <= MAX_ORDER
            && puzzle.shape().is_certain()
            && !self.limits.counts_guesses();
        if threads == 1 || !can_split || (busy && !is_small) {
            return self.count(puzzle, limit);
        }
        let (solver, is_long) = (self.started(), Cancellation::new());
        let patience = Limits::new().timeout(if is_small { LONG_IF_SMALL } else { LONG }).started();
        let report = |_| patience.check().unwrap_or_else(|_| is_long.cancel());
        let first = solver.clone().with_limits(solver.limits.clone().ending_at(is_long.clone()));
        match first.search(puzzle, limit, Use::Report(&report)) {
            Count::Stopped(early, _) if is_long.is_cancelled() => {
                match solver.count_parts(&solver.split(puzzle, PARTS_A_THREAD * threads), limit) {
                    Count::Stopped(found, stop) => Count::Stopped(found.max(early), stop),
                    count => count,
                }
            }
            count => count,
        }
    }

    /// About `wanted` puzzles that between them have each solution of `puzzle` once.
    fn split(&self, puzzle: &Grid, wanted: usize) -> Vec<Grid> {
        let hasty = self.clone().with_limits(self.limits.clone().guesses(TRIAL_GUESSES));
        let mut parts = VecDeque::from([puzzle.clone()]);
        while parts.len() < wanted
            && self.limits.check().is_ok()
            && let Some(part) = parts.front().cloned()
            && let blanks = part.shape().cells().filter(|&cell| part.get(cell) == Some(0))
            && let Some(cell) = blanks.min_by_key(|&cell| part.candidates(cell).count())
        {
            parts.pop_front();
            for value in part.candidates(cell) {
                let mut filled = part.clone();
                if filled.set(cell, value).is_ok() && hasty.count(&filled, 1) != Count::Exact(0) {
                    parts.push_back(filled);
                }
            }
        }
        parts.into()
    }

    fn count_parts(&self, parts: &[Grid], limit: u64) -> Count {
        let (reported, has_enough) = (AtomicU64::new(0), Cancellation::new());
        let report = |more: u64| {
            if reported.fetch_add(more, Ordering::Relaxed).saturating_add(more) >= limit {
                has_enough.cancel();
            }
        };
        let solver = self.clone().with_limits(self.limits.clone().ending_at(has_enough.clone()));
        let count = |part| solver.search(part, limit, Use::Report(&report));
        let counts: Vec<_> = parts.par_iter().with_max_len(1).map(count).collect();
        let found = counts.iter().fold(0u64, |sum, count| sum.saturating_add(count.found()));
        match counts.into_iter().find(|count| matches!(count, Count::Stopped(..))) {
            _ if found >= limit || has_enough.is_cancelled() => Count::AtLeast(limit),
            Some(Count::Stopped(_, stop)) => Count::Stopped(found, stop),
            _ => Count::Exact(found),
        }
    }
}

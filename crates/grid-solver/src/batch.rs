//! Many puzzles in one call: in the lane engine where that is faster, otherwise one at a time.

use grid_core::{Grid, PlainShape, Shape};

use crate::lanes::{self, Candidate, Job, Keep, Puzzles, Reach, Solution};
use crate::single::{Density, MANY_SOLUTIONS};
use crate::uncertain::{is_assumed, is_settled};
use crate::{Count, Limits, Outcome, Solver, Stop};

/// The most puzzles in one run of the lane engine. More would not fit in the cache.
pub(crate) const RUN: usize = 12_288;

/// With fewer puzzles than this, most lanes would idle.
const MIN_RUN: usize = 48;

/// A [dive](Reach::Dive) is tried first if this many sampled puzzles each reach the limit in
/// [`SAMPLE_GUESSES`]. It is no quicker at proving that there are no more solutions.
const SAMPLE: usize = 6;
const SAMPLE_GUESSES: u64 = 32;

/// A dive seldom finds more solutions than this.
const MOST_FOR_DIVES: u64 = 2;

/// With more blanks, a 9×9 takes many guesses before its templates are few enough to list.
const MAX_BLANKS_FOR_TEMPLATES: usize = 50;

/// Past this many solutions, a 9×9 Sudoku is worth starting again by itself, with templates.
const LARGE_COUNT: u64 = 1 << 16;

impl Solver {
    /// [`solve`](Self::solve) for each puzzle, in order, on this thread.
    pub fn solve_batch<'a>(&self, puzzles: impl IntoIterator<Item = &'a Grid>) -> Vec<Outcome> {
        self.solutions(puzzles, Outcome::Unique, Outcome::Multiple, Self::solve)
    }

    /// [`first`](Self::first) for each puzzle, in order, on this thread.
    pub fn first_batch<'a>(&self, puzzles: impl IntoIterator<Item = &'a Grid>) -> Vec<Outcome> {
        self.solutions(puzzles, Outcome::Solved, Outcome::Solved, Self::first)
    }

    /// [`count`](Self::count) for each puzzle, in order, on this thread.
    pub fn count_batch<'a>(
        &self,
        puzzles: impl IntoIterator<Item = &'a Grid>,
        limit: u64,
    ) -> Vec<Count> {
        self.counts(puzzles, limit, Self::count)
    }

    /// `alone` counts what the lanes could not, or would be slower at.
    pub(crate) fn counts<'a>(
        &self,
        puzzles: impl IntoIterator<Item = &'a Grid>,
        limit: u64,
        alone: impl Fn(&Self, &Grid, u64) -> Count,
    ) -> Vec<Count> {
        let puzzles: Vec<_> = puzzles.into_iter().collect();
        let mut counts = Vec::with_capacity(puzzles.len());
        let dense = Self { density: Density::Dense, ..self.clone() };
        for run in puzzles.chunks(RUN) {
            if limit >= MANY_SOLUTIONS && self.suit_templates(run) {
                counts.extend(run.iter().map(|puzzle| alone(&dense, puzzle, limit)));
                continue;
            }
            let are_classic =
                || run.iter().all(|it| it.shape().plain() == Some(PlainShape::CLASSIC));
            let most = if limit / 4 > LARGE_COUNT && are_classic() { LARGE_COUNT } else { limit };
            let found = self.count_in_lanes(run, &[], most, None);
            counts.extend(run.iter().zip(found).map(|(puzzle, found)| match found {
                Some(found) if found >= limit => Count::AtLeast(limit),
                Some(found) if found < most && !is_assumed(puzzle) => Count::Exact(found),
                _ => alone(self, puzzle, limit),
            }));
        }
        counts
    }

    /// `only` and `several` wrap the first solution. `alone` solves what the lanes could not.
    fn solutions<'a>(
        &self,
        puzzles: impl IntoIterator<Item = &'a Grid>,
        only: impl Fn(Grid) -> Outcome,
        several: impl Fn(Grid) -> Outcome,
        alone: impl Fn(&Self, &Grid) -> Outcome,
    ) -> Vec<Outcome> {
        let puzzles: Vec<_> = puzzles.into_iter().collect();
        let mut outcomes = Vec::with_capacity(puzzles.len());
        for run in puzzles.chunks(RUN) {
            let start = outcomes.len();
            // The placeholder claims nothing, so that a missing count cannot become a verdict.
            outcomes.resize_with(start + run.len(), || Outcome::Stopped(Stop::Cancelled));
            let outcomes = &mut outcomes[start..];
            let mut has_first = vec![false; run.len()];
            let mut keep = |solutions: &[Solution]| {
                for solution in solutions {
                    let (shape, outcome) =
                        (run[solution.puzzle].shape(), &mut outcomes[solution.puzzle]);
                    if matches!(outcome, Outcome::Stopped(_))
                        && shape.plain() == Some(PlainShape::CLASSIC)
                        && let Some(grid) = solution.to_classic()
                    {
                        *outcome = only(grid);
                    } else if let Ok(grid) = solution.to_grid(shape) {
                        *outcome = only(grid);
                    }
                    has_first[solution.puzzle] = solution.is_first;
                }
            };
            let found = self.count_in_lanes(run, &[], 2, Some(&mut keep));
            for (index, (outcome, found)) in outcomes.iter_mut().zip(found).enumerate() {
                match (found, outcome.solution()) {
                    (Some(0), _) if !is_assumed(run[index]) => *outcome = Outcome::Unsolvable,
                    (Some(1), Some(_)) => {}
                    (Some(2..), Some(first)) if has_first[index] => {
                        *outcome = several(first.clone())
                    }
                    // Lanes find solutions in no fixed order, so search again for the first.
                    (Some(2..), _) => {
                        *outcome = match self.first(run[index]) {
                            Outcome::Solved(first) => several(first),
                            stopped => stopped,
                        }
                    }
                    _ => *outcome = alone(self, run[index]),
                }
            }
        }
        outcomes
    }

    /// Each puzzle's number of solutions, up to about `limit`, or `None` if the lanes gave up.
    pub(crate) fn count_in_lanes(
        &self,
        puzzles: &[&Grid],
        eliminated: &[Option<Candidate>],
        limit: u64,
        mut keep: Option<Keep<'_>>,
    ) -> Vec<Option<u64>> {
        let mut found = vec![None; puzzles.len()];
        let mut by_shape: Vec<(PlainShape, Vec<u16>)> = Vec::new();
        for (index, puzzle) in (0..).zip(puzzles) {
            let Some(shape) = puzzle.shape().plain().filter(|_| is_settled(puzzle)) else {
                continue;
            };
            match by_shape.iter_mut().find(|(known, _)| *known == shape) {
                Some((_, members)) => members.push(index),
                None if lanes::takes(shape) => by_shape.push((shape, vec![index])),
                None => {}
            }
        }
        for (shape, members) in by_shape {
            let keep = keep.as_mut().map(|it| it as _);
            self.run_lanes(
                Puzzles::Grids(puzzles, eliminated),
                shape,
                members,
                limit,
                keep,
                &mut found,
            );
        }
        found
    }

    /// Sets `found` for those of the `members` that the lanes settle. They all have `shape`.
    pub(crate) fn run_lanes(
        &self,
        puzzles: Puzzles<'_>,
        shape: PlainShape,
        mut members: Vec<u16>,
        limit: u64,
        mut keep: Option<Keep<'_>>,
        found: &mut [Option<u64>],
    ) {
        if members.len() < MIN_RUN || limit == 0 || self.limits.counts_guesses() {
            return;
        }
        let mut run = |members: &[u16], reach, found: &mut [Option<u64>]| {
            let (keep, limits) = (keep.as_mut().map(|it| it as _), &self.limits);
            lanes::run(
                self.backend,
                Job { puzzles, shape, members, limit, limits, reach, keep },
                found,
            );
        };
        if self.suit_dives(puzzles, &members, limit) {
            run(&members, Reach::Dive, found);
            members.retain(|&member| found[usize::from(member)].is_none());
        }
        if members.len() >= MIN_RUN {
            run(&members, Reach::Whole, found);
        }
    }

    /// Whether `puzzles` look like 9×9 Sudokus that are quicker to count by templates than in lanes.
    fn suit_templates(&self, puzzles: &[&Grid]) -> bool {
        let hasty = self.clone().with_limits(Limits::new().guesses(MANY_SOLUTIONS));
        let solutions = |puzzle: &&Grid| {
            let suits =
                *puzzle.shape() == Shape::CLASSIC && puzzle.blanks() <= MAX_BLANKS_FOR_TEMPLATES;
            suits.then(|| hasty.count_as_is(puzzle, MANY_SOLUTIONS).found())
        };
        let sample = || puzzles.iter().step_by(puzzles.len().div_ceil(SAMPLE)).map(solutions);
        puzzles.len() >= MIN_RUN
            && sample().sum::<Option<u64>>() >= Some(SAMPLE as u64 * MANY_SOLUTIONS / 3)
    }

    fn suit_dives(&self, puzzles: Puzzles<'_>, members: &[u16], limit: u64) -> bool {
        let hasty = self.clone().with_limits(Limits::new().guesses(SAMPLE_GUESSES));
        let has_enough = |&member: &u16| {
            puzzles
                .grid(member.into())
                .is_some_and(|it| hasty.count_as_is(&it, limit) == Count::AtLeast(limit))
        };
        limit <= MOST_FOR_DIVES
            && members.iter().step_by(members.len().div_ceil(SAMPLE)).all(has_enough)
    }
}

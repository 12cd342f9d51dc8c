//! Choosing puzzles by their status, clues, rating or isomorphs.

use std::ops::RangeInclusive;

use grid_canon::Canonical;
use grid_core::Grid;
use grid_explain::{Rating, Technique};
use grid_generate::Recipe;
use grid_solver::{Count, Limits, Solver, Stop};

use crate::reference::Reference;
use crate::status::Status;

/// Conditions that a puzzle must all meet. With none, every puzzle does.
///
/// ```
/// use grid_core::Grid;
/// use grid_report::{Choice, Filter, Status};
///
/// let puzzles = [Grid::from_rows([[1, 0], [0, 0]])?, Grid::from_rows([[1, 2], [0, 0]])?];
/// let filter = Filter::new().statuses([Status::Unique]).minimal();
/// assert_eq!(filter.choose(&puzzles), [Choice::Meets, Choice::Fails]);
/// # Ok::<(), grid_core::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Filter {
    statuses: Option<Vec<Status>>,
    clues: Option<RangeInclusive<usize>>,
    ratings: Vec<RangeInclusive<Rating>>,
    technique: Option<Technique>,
    is_minimal: bool,
    /// Sets of puzzles, each with whether the puzzle must be in it.
    sets: Vec<(Reference, bool)>,
    limits: Limits,
}

/// Whether a puzzle meets a [`Filter`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Choice {
    /// It meets every condition.
    Meets,
    /// It fails one.
    Fails,
    /// A limit was reached before that was known.
    Stopped,
    /// It has no canonical form, and a condition needs one.
    NoForm(grid_canon::Error),
    /// It depends on rules that are not [certain](grid_core::Shape::is_certain).
    UncertainRules,
    /// The puzzles to compare it with have other blocks, and one side does not state its own.
    OtherRules,
}

impl Filter {
    /// No conditions.
    pub fn new() -> Self {
        Self::default()
    }

    /// Solving must give one of `statuses`. [`Status::Solved`] stands for any solution.
    #[must_use]
    pub fn statuses(self, statuses: impl IntoIterator<Item = Status>) -> Self {
        Self { statuses: Some(statuses.into_iter().collect()), ..self }
    }

    /// It must have this many givens.
    #[must_use]
    pub fn clues(self, clues: RangeInclusive<usize>) -> Self {
        Self { clues: Some(clues), ..self }
    }

    /// It must have one solution and one of `ratings`. This narrows any already asked for.
    #[must_use]
    pub fn ratings(mut self, ratings: RangeInclusive<Rating>) -> Self {
        self.ratings.push(ratings);
        self
    }

    /// It must have one solution, whose hardest step uses `technique`.
    #[must_use]
    pub fn technique(self, technique: Technique) -> Self {
        Self { technique: Some(technique), ..self }
    }

    /// It must have one solution, and several without any one of its givens.
    #[must_use]
    pub fn minimal(self) -> Self {
        Self { is_minimal: true, ..self }
    }

    /// It must have an isomorph among `puzzles`.
    #[must_use]
    pub fn among(mut self, puzzles: impl Into<Reference>) -> Self {
        self.sets.push((puzzles.into(), true));
        self
    }

    /// It must have no isomorph among `puzzles`.
    #[must_use]
    pub fn not_among(mut self, puzzles: impl Into<Reference>) -> Self {
        self.sets.push((puzzles.into(), false));
        self
    }

    /// Bounds each search and each rating.
    #[must_use]
    pub fn with_limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Whether unreadable records pass: [`Status::Error`] is wanted, and there is no other condition.
    pub fn takes_unreadable(&self) -> bool {
        self.statuses.as_ref().is_some_and(|statuses| statuses.contains(&Status::Error))
            && self.clues.is_none()
            && self.sets.is_empty()
            && !self.needs_unique()
    }

    /// The choice for each of `puzzles`. Many at once are quicker, as for the solver.
    pub fn choose<'a>(&self, puzzles: impl IntoIterator<Item = &'a Grid>) -> Vec<Choice> {
        let mut open: Vec<_> =
            puzzles.into_iter().map(|puzzle| (puzzle, self.by_clues_and_sets(puzzle))).collect();
        let solver = Solver::new().with_limits(self.limits.clone());
        if !self.sets.is_empty() {
            for (puzzle, choice) in &mut open {
                match solver.rule_out_doubts(puzzle) {
                    Err(Stop::UncertainRules) => *choice = Choice::UncertainRules,
                    Err(_) => *choice = Choice::Stopped,
                    Ok(()) => {}
                }
            }
        }
        if self.statuses.is_some() || self.needs_unique() {
            let counts = solver.count_batch(meeting(&mut open).map(|it| it.0), 2);
            meeting(&mut open).zip(counts).for_each(|(it, count)| {
                // Assumed rules can leave the exact count uncertain, yet the status still `unique`.
                let count = match count {
                    Count::Stopped(1, Stop::UncertainRules) => Count::Exact(1),
                    count => count,
                };
                it.1 = self.by_solutions(count);
            });
        }
        if self.is_minimal {
            keep_minimal(&mut open, &solver);
        }
        if self.needs_ratings() {
            meeting(&mut open).for_each(|it| it.1 = self.by_rating(it.0));
        }
        open.into_iter().map(|(_, choice)| choice).collect()
    }

    /// Whether puzzles must be rated, which is far slower than the other conditions.
    pub fn needs_ratings(&self) -> bool {
        !self.ratings.is_empty() || self.technique.is_some()
    }

    fn needs_unique(&self) -> bool {
        self.is_minimal || self.needs_ratings()
    }

    fn by_clues_and_sets(&self, puzzle: &Grid) -> Choice {
        let clues = || puzzle.order().pow(2) - puzzle.blanks();
        if self.clues.as_ref().is_some_and(|wanted| !wanted.contains(&clues())) {
            return Choice::Fails;
        }
        if self.sets.iter().any(|(set, _)| set.may_hide(puzzle.shape())) {
            return Choice::OtherRules;
        }
        if self.sets.is_empty() {
            return Choice::Meets;
        }
        Canonical::of(puzzle).map(|it| it.class()).map_or_else(Choice::NoForm, |class| {
            verdict(self.sets.iter().all(|(set, wanted)| set.classes.contains(&class) == *wanted))
        })
    }

    fn by_solutions(&self, count: Count) -> Choice {
        let status = match count {
            Count::Exact(0) => Status::Unsolvable,
            Count::Exact(_) => Status::Unique,
            Count::AtLeast(_) => Status::Multiple,
            Count::Stopped(_, Stop::UncertainRules) => return Choice::UncertainRules,
            _ if count.found() > 0 => Status::Solved,
            _ => Status::Timeout,
        };
        let is_wanted =
            |&wanted: &Status| wanted == status || (wanted == Status::Solved && count.found() > 0);
        let meets = self.statuses.as_ref().is_none_or(|it| it.iter().any(is_wanted))
            && (status == Status::Unique || !self.needs_unique());
        if !meets && matches!(count, Count::Stopped(..)) { Choice::Stopped } else { verdict(meets) }
    }

    fn by_rating(&self, puzzle: &Grid) -> Choice {
        let recipe =
            self.ratings.iter().cloned().fold(Recipe::new(puzzle.shape().clone()), Recipe::ratings);
        let recipe = self.technique.into_iter().fold(recipe, Recipe::technique);
        recipe.fits_difficulty(puzzle, &self.limits).map_or(Choice::Stopped, verdict)
    }
}

fn verdict(meets: bool) -> Choice {
    if meets { Choice::Meets } else { Choice::Fails }
}

fn meeting<'o, 'a>(
    open: &'o mut [(&'a Grid, Choice)],
) -> impl Iterator<Item = &'o mut (&'a Grid, Choice)> {
    open.iter_mut().filter(|it| it.1 == Choice::Meets)
}

/// Fails the puzzles that have a needless given. Each round removes one given from every puzzle,
/// so that the solver gets a whole batch.
fn keep_minimal(open: &mut [(&Grid, Choice)], solver: &Solver) {
    let givens = |puzzle: &Grid| {
        puzzle.shape().cells().filter(|&cell| puzzle.get(cell) != Some(0)).collect::<Vec<_>>()
    };
    let mut untried: Vec<_> =
        meeting(open).map(|(puzzle, choice)| (*puzzle, givens(puzzle), choice)).collect();
    while !untried.is_empty() {
        let mut trials = Vec::new();
        untried.retain_mut(|(puzzle, givens, choice)| {
            let Some(cell) = givens.pop().filter(|_| **choice == Choice::Meets) else {
                return false;
            };
            let mut trial = puzzle.clone();
            let _ = trial.set(cell, 0);
            trials.extend(trial.with_shape(puzzle.shape().clone().assume_certain()));
            true
        });
        for ((_, _, choice), count) in untried.iter_mut().zip(solver.count_batch(&trials, 2)) {
            **choice = match count {
                Count::AtLeast(_) => Choice::Meets,
                Count::Exact(_) => Choice::Fails,
                _ => Choice::Stopped,
            };
        }
    }
}

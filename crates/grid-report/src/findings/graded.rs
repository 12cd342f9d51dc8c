//! What a book says of a puzzle.

use grid_core::Grid;
use grid_explain::{Explainer, Level};
use grid_solver::{Limits, Outcome, Solver};

use crate::status::Status;

/// A puzzle's solution and level, found far sooner than its rating.
#[derive(Clone, Debug)]
pub struct Graded {
    outcome: Outcome,
    level: Option<Level>,
}

impl Graded {
    /// Solves and grades `puzzle`. A timeout covers both.
    pub fn new(puzzle: &Grid, limits: &Limits) -> Self {
        let limits = limits.started();
        let outcome = Solver::new().with_limits(limits.clone()).solve(puzzle);
        // Whatever is beyond the last level but one is known to be of the last.
        let explainer =
            Explainer::new().with_limits(limits).with_ceiling(*Level::Hard.ratings().end());
        let has_level = matches!(outcome, Outcome::Unique(_)) && puzzle.blanks() > 0;
        let level = has_level.then(|| explainer.rate(puzzle).ok()).flatten().map(|it| it.level());
        Self { outcome, level }
    }

    /// That of solving it.
    pub fn status(&self) -> Status {
        Status::from(&self.outcome)
    }

    /// A solution, if one was found.
    pub fn solution(&self) -> Option<&Grid> {
        self.outcome.solution()
    }

    /// The level, if it has blanks and one solution, and time did not run out.
    pub fn level(&self) -> Option<Level> {
        self.level
    }
}

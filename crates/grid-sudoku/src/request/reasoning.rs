//! Rating, explaining and hinting.

use grid_core::Grid;
use grid_explain::{ExplainError, Explainer};
use grid_report::{Detail, Explained, Hinted, Rated};
use grid_solver::{Limits, Stop};

use super::{Request, require_rules_of};
use crate::Error;

/// Rates how hard a puzzle is for a person.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub struct Rate {
    /// Stop short of nested chains, which are slow. A puzzle that needs them gets a lower bound.
    pub quick: bool,
    /// When to give up.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub limits: Limits,
}

impl Rate {
    /// The explainer that it runs on.
    pub fn explainer(&self) -> Explainer {
        let explainer = Explainer::new().with_limits(self.limits.clone());
        if self.quick { explainer.without_nested_chains() } else { explainer }
    }
}

impl Request for Rate {
    type Answer<'a> = Rated<'a>;

    fn run<'a>(&self, puzzle: &'a Grid) -> Result<Rated<'a>, Error> {
        Ok(Rated::new(puzzle, status_or_error(puzzle, self.explainer().rate(puzzle))?))
    }
}

/// Gives every step of a puzzle's solution, with its reason.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub struct Explain {
    /// How far to reason, and when to give up.
    pub reasoning: Rate,
    /// Give the candidates before each step.
    pub candidates: bool,
}

impl Request for Explain {
    type Answer<'a> = Explained<'a>;

    fn run<'a>(&self, puzzle: &'a Grid) -> Result<Explained<'a>, Error> {
        let explanation = status_or_error(puzzle, self.reasoning.explainer().explain(puzzle))?;
        Ok(Explained::new(puzzle, explanation).with_candidates(self.candidates))
    }
}

/// Gives the next step from a player's position.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub struct Hint {
    /// How far to reason, and when to give up.
    pub reasoning: Rate,
    /// How much to give away.
    pub detail: Detail,
    /// Give the candidates of the position, and those before each further step.
    pub candidates: bool,
    /// The original puzzle, by which wrong entries are found first.
    pub against: Option<Grid>,
}

impl Request for Hint {
    type Answer<'a> = Hinted<'a>;

    fn run<'a>(&self, position: &'a Grid) -> Result<Hinted<'a>, Error> {
        let puzzle = self.against.as_ref();
        puzzle.map_or(Ok(()), |puzzle| require_rules_of(position, puzzle))?;
        let hint = self.reasoning.explainer().hint(position, puzzle);
        let hint = status_or_error(puzzle.unwrap_or(position), hint)?;
        Ok(Hinted::new(position, hint, self.detail).with_candidates(self.candidates))
    }
}

/// A failure that tells of the solutions of `puzzle`, or of time, becomes its status. The rest are errors.
fn status_or_error<T>(
    puzzle: &Grid,
    result: Result<T, ExplainError>,
) -> Result<Result<T, ExplainError>, Error> {
    match result {
        Err(cause @ ExplainError::Mismatch) => Err(Error::unsupported(cause)),
        Err(ExplainError::Stopped(Stop::UncertainRules)) => Err(Error::uncertain(puzzle)),
        result => Ok(result),
    }
}

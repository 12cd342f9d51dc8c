//! Checking grids, and marking answers.

use grid_core::Grid;
use grid_report::Checked;
use grid_solver::{Limits, Solver};

use super::{Request, certain, require_rules_of, rule_out_doubts};
use crate::Error;

/// Says whether a grid is valid, and every reason why not.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub struct Check {
    /// A puzzle that each grid is an answer to.
    pub against: Option<Grid>,
    /// When to give up, where a puzzle must be solved to be sure of its rules.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub limits: Limits,
}

impl Check {
    /// Marks `answer` by the rules and the givens of its own `puzzle`.
    ///
    /// # Errors
    /// If they differ in size, or the rules of the puzzle are not known.
    #[inline]
    pub fn mark<'a>(&self, puzzle: &'a Grid, answer: &'a Grid) -> Result<Checked<'a>, Error> {
        rule_out_doubts(puzzle, &self.limits)?;
        require_rules_of(answer, puzzle)?;
        certain(puzzle, Checked::new(answer, Some(puzzle))?.with_puzzle(puzzle))
    }

    /// `checked`, which is an answer to `puzzle`, with its [score](Checked::score). The puzzle is
    /// solved only if the score depends on that.
    pub fn scored<'a>(&self, checked: Checked<'a>, puzzle: &Grid) -> Checked<'a> {
        match checked.score() {
            Some(_) => checked,
            None => checked.scored_against(
                puzzle,
                &Solver::new().with_limits(self.limits.clone()).solve(puzzle),
            ),
        }
    }

    /// The [score](Checked::score) of a model's `reply` to `puzzle`. A reply with no grid of its size
    /// scores 0. It is `None` for a wrong answer to a puzzle that has not exactly one solution.
    ///
    /// # Errors
    /// If the rules of the puzzle are not known.
    pub fn score(&self, puzzle: &Grid, reply: &str) -> Result<Option<f64>, Error> {
        let Ok(answer) = puzzle.answer_in(reply) else { return Ok(Some(0.0)) };
        Ok(self.scored(self.mark(puzzle, &answer)?, puzzle).score())
    }
}

impl Request for Check {
    type Answer<'a> = Checked<'a>;

    #[inline]
    fn run<'a>(&self, grid: &'a Grid) -> Result<Checked<'a>, Error> {
        let puzzle = self.against.as_ref().unwrap_or(grid);
        rule_out_doubts(puzzle, &self.limits)?;
        self.against.as_ref().map_or(Ok(()), |puzzle| require_rules_of(grid, puzzle))?;
        certain(puzzle, Checked::new(grid, self.against.as_ref())?)
    }
}

//! Auditing drafts, and describing puzzles.

use grid_core::Grid;
use grid_report::{Audited, Described};
use grid_solver::Limits;

use super::Request;
use crate::Error;

/// Says what to change in a puzzle that has no solution, or several, or clues that it does not need.
/// It goes by the rules that could be read.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub struct Audit {
    /// When to give up.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub limits: Limits,
}

impl Request for Audit {
    type Answer<'a> = Audited<'a>;

    fn run<'a>(&self, draft: &'a Grid) -> Result<Audited<'a>, Error> {
        Ok(Audited::new(draft, grid_generate::Audit::of(draft, &self.limits)))
    }
}

/// States a puzzle in plain English, exactly enough to solve it with no picture.
#[derive(Clone, Copy, Debug, Default)]
pub struct Describe;

impl Request for Describe {
    type Answer<'a> = Described<'a>;

    fn run<'a>(&self, puzzle: &'a Grid) -> Result<Described<'a>, Error> {
        Ok(Described::new(puzzle))
    }
}

//! One request for each operation.

mod auditing;
mod checking;
mod generating;
mod isomorphs;
#[cfg(feature = "print")]
mod printing;
mod reading;
mod reasoning;
mod solving;

pub use auditing::{Audit, Describe};
pub use checking::Check;
pub use generating::Generate;
use grid_core::Grid;
use grid_report::{Finding, Status};
use grid_solver::{Limits, Solver};
pub use isomorphs::{Canonize, Shuffle};
#[cfg(feature = "print")]
pub use printing::{Document, Image, Print};
pub use reading::Read;
pub use reasoning::{Explain, Hint, Rate};
pub use solving::{Count, FindTrueCandidates, Solve};

use crate::Error;

/// An operation that gives one answer for each grid.
pub trait Request: Sync {
    /// What it finds, which may borrow the grid.
    type Answer<'a>: Send;

    /// Answers for one grid.
    ///
    /// # Errors
    /// If the operation does not take the grid, or the answer would depend on rules that are not known.
    fn run<'a>(&self, grid: &'a Grid) -> Result<Self::Answer<'a>, Error>;

    /// Answers for each of `grids`, in order, on this thread. Solving and counting are several
    /// times faster this way than one at a time.
    fn run_many<'a>(
        &self,
        grids: impl IntoIterator<Item = &'a Grid>,
    ) -> impl Iterator<Item = Result<Self::Answer<'a>, Error>> {
        grids.into_iter().map(|grid| self.run(grid))
    }

    /// The same on every thread of the current rayon pool.
    #[cfg(feature = "parallel")]
    fn par_run<'a>(
        &self,
        grids: &'a [Grid],
    ) -> impl Iterator<Item = Result<Self::Answer<'a>, Error>> {
        use rayon::prelude::*;
        grids.par_iter().with_max_len(1).map(|grid| self.run(grid)).collect::<Vec<_>>().into_iter()
    }
}

/// `finding`, unless it would depend on rules of `puzzle` that are not certain.
#[inline]
fn certain<F: Finding>(puzzle: &Grid, finding: F) -> Result<F, Error> {
    if finding.status() == Status::Error { Err(Error::uncertain(puzzle)) } else { Ok(finding) }
}

/// Fails if `puzzle` may have rules that were not read. Operations that do not solve must ask this.
#[inline]
fn rule_out_doubts(puzzle: &Grid, limits: &Limits) -> Result<(), Error> {
    if puzzle.shape().doubts().is_empty() {
        return Ok(());
    }
    let solver = Solver::new().with_limits(limits.clone());
    solver.rule_out_doubts(puzzle).map_err(|_| Error::uncertain(puzzle))
}

/// An answer or a position is judged by the rules of its `puzzle`, which must include its own.
fn require_rules_of(grid: &Grid, puzzle: &Grid) -> Result<(), Error> {
    let enforced = puzzle.shape().constraints();
    let own = if grid.shape() == puzzle.shape() { &[] } else { grid.shape().constraints() };
    match own.iter().find(|it| !enforced.contains(it)) {
        Some(rule) => Err(Error::Unsupported(format!(
            "the puzzle that it is against lacks this grid's rule: {rule}"
        ))),
        None => Ok(()),
    }
}

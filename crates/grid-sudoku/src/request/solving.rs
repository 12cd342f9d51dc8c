//! Solving and counting.

use grid_core::Grid;
use grid_report::{Counted, Solved, Status, TrueCandidates};
use grid_solver::{Backend, Limits, Outcome, Solver, Stop};

use super::{Request, certain};
use crate::Error;

/// Solves a puzzle, and proves whether its solution is unique.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub struct Solve {
    /// Stop at one solution, without the proof.
    pub first: bool,
    /// When to give up.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub limits: Limits,
    /// The vector instructions to use. They change no answer.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub backend: Backend,
}

impl Solve {
    /// The outcome for each of `puzzles`, for a caller that wants to borrow them from one list.
    pub fn outcomes<'a>(&self, puzzles: impl IntoIterator<Item = &'a Grid>) -> Vec<Outcome> {
        let solver = solver(self.backend, &self.limits);
        if self.first { solver.first_batch(puzzles) } else { solver.solve_batch(puzzles) }
    }

    /// The same on every thread of the current rayon pool.
    #[cfg(feature = "parallel")]
    pub fn par_outcomes(&self, puzzles: &[Grid]) -> Vec<Outcome> {
        let solve = if self.first { Solver::par_first_batch } else { Solver::par_solve_batch };
        solve(&solver(self.backend, &self.limits), puzzles)
    }

    /// The statuses and the solutions of classic 9×9s, as [bare bytes](Solver::solve_cells). One
    /// that has no solution, or was stopped, has no status: [`run`](Request::run) says why.
    pub fn cells(&self, puzzles: &[[u8; 81]]) -> (Vec<Option<Status>>, Vec<[u8; 81]>) {
        use grid_solver::Count::{AtLeast, Exact};
        let (counts, solutions) = solver(self.backend, &self.limits).solve_cells(puzzles);
        let status = |count| match count {
            Exact(1) | AtLeast(_) if self.first => Some(Status::Solved),
            Exact(1) => Some(Status::Unique),
            AtLeast(_) => Some(Status::Multiple),
            _ => None,
        };
        (counts.into_iter().map(status).collect(), solutions)
    }

    /// Whether the `outcome` of `puzzle` is an answer.
    ///
    /// # Errors
    /// If the answer would depend on rules that are not known.
    #[inline]
    pub fn require_certain(puzzle: &Grid, outcome: &Outcome) -> Result<(), Error> {
        match outcome {
            Outcome::Stopped(Stop::UncertainRules) => Err(Error::uncertain(puzzle)),
            _ => Ok(()),
        }
    }
}

impl Request for Solve {
    type Answer<'a> = Solved<'a>;

    fn run<'a>(&self, puzzle: &'a Grid) -> Result<Solved<'a>, Error> {
        let solve = if self.first { Solver::first } else { Solver::solve };
        solved((puzzle, solve(&solver(self.backend, &self.limits), puzzle)))
    }

    #[inline]
    fn run_many<'a>(
        &self,
        puzzles: impl IntoIterator<Item = &'a Grid>,
    ) -> impl Iterator<Item = Result<Solved<'a>, Error>> {
        let puzzles: Vec<_> = puzzles.into_iter().collect();
        let outcomes = self.outcomes(puzzles.clone());
        puzzles.into_iter().zip(outcomes).map(solved)
    }

    #[cfg(feature = "parallel")]
    fn par_run<'a>(&self, puzzles: &'a [Grid]) -> impl Iterator<Item = Result<Solved<'a>, Error>> {
        puzzles.iter().zip(self.par_outcomes(puzzles)).map(solved)
    }
}

#[inline]
fn solved((puzzle, outcome): (&Grid, Outcome)) -> Result<Solved<'_>, Error> {
    Solve::require_certain(puzzle, &outcome).map(|()| Solved::new(puzzle, outcome))
}

/// Counts the solutions of a puzzle.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub struct Count {
    /// Stop at this many, or never if it is 0. The default is a million.
    pub limit: u64,
    /// When to give up.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub limits: Limits,
    /// The vector instructions to use. They change no answer.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub backend: Backend,
}

impl Default for Count {
    fn default() -> Self {
        Self { limit: 1_000_000, limits: Limits::new(), backend: Backend::default() }
    }
}

impl Count {
    /// The solver that it runs on.
    pub fn solver(&self) -> Solver {
        solver(self.backend, &self.limits)
    }

    /// The most solutions that it counts.
    pub fn most(&self) -> u64 {
        if self.limit == 0 { u64::MAX } else { self.limit }
    }
}

impl Request for Count {
    type Answer<'a> = Counted<'a>;

    fn run<'a>(&self, puzzle: &'a Grid) -> Result<Counted<'a>, Error> {
        certain(puzzle, Counted::new(puzzle, self.solver().count(puzzle, self.most())))
    }

    fn run_many<'a>(
        &self,
        puzzles: impl IntoIterator<Item = &'a Grid>,
    ) -> impl Iterator<Item = Result<Counted<'a>, Error>> {
        let puzzles: Vec<_> = puzzles.into_iter().collect();
        let counts = self.solver().count_batch(puzzles.clone(), self.most());
        puzzles.into_iter().zip(counts).map(|(it, count)| certain(it, Counted::new(it, count)))
    }

    #[cfg(feature = "parallel")]
    fn par_run<'a>(&self, puzzles: &'a [Grid]) -> impl Iterator<Item = Result<Counted<'a>, Error>> {
        let counts = self.solver().par_count_batch(puzzles, self.most());
        puzzles.iter().zip(counts).map(|(it, count)| certain(it, Counted::new(it, count)))
    }
}

/// Finds the values that each cell of a draft has in some solution.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub struct FindTrueCandidates {
    /// When to give up.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub limits: Limits,
    /// The vector instructions to use. They change no answer.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub backend: Backend,
}

impl Request for FindTrueCandidates {
    type Answer<'a> = TrueCandidates<'a>;

    fn run<'a>(&self, draft: &'a Grid) -> Result<TrueCandidates<'a>, Error> {
        let solver = solver(self.backend, &self.limits);
        certain(draft, TrueCandidates::new(draft, solver.true_candidates(draft)))
    }
}

fn solver(backend: Backend, limits: &Limits) -> Solver {
    Solver::new().with_backend(backend).with_limits(limits.clone())
}

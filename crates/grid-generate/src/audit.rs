//! What to change in a puzzle that has no solution, or several, or more clues than it needs.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use grid_core::{Cell, Constraint, ConstraintKind as Kind};
use grid_solver::{Count, Solver};

use crate::recipe::settled;
use crate::{Grid, Limits, Stop};

/// The guesses that the first try at a question gets. Most take few, and those answers often make the
/// hard questions needless.
const FIRST_GUESSES: u64 = 8_000;
/// Each further try gets so many times more.
const GROWTH: u64 = 8;
/// The most guesses to try another number for a clue. A corrected puzzle is rarely that hard.
const CORRECTING_GUESSES: u64 = 200_000;

/// The most solutions of a puzzle without a suspect that are listed. Checking those is quicker than a
/// search for each number.
const MOST_LISTED: usize = 32;

/// Something that a puzzle states.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Clue {
    /// A cell and its value.
    Given(Cell, i64),
    /// The one at this place in [`Shape::constraints`](crate::Shape::constraints), from 0.
    Constraint(usize),
}

/// What an [audit](Audit::of) finds. Pencil marks are taken as they are, and are no clues.
///
/// ```
/// use grid_generate::{Audit, Grid, Limits};
///
/// let draft: Grid = "# rules: sudoku\n12..34..........".parse()?;
/// let Audit::Multiple { open, add } = Audit::of(&draft, &Limits::new())? else { panic!() };
/// assert_eq!((open.len(), add.is_empty()), (12, false));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Audit {
    /// It has no solution.
    Unsolvable {
        /// Clues that have no solution together, but have one if any is left out.
        conflict: Vec<Clue>,
        /// Each clue without which the whole puzzle has a solution.
        suspects: Vec<Clue>,
        /// Each suspect with another number that gives the puzzle exactly one solution.
        corrections: Vec<(Clue, i64)>,
    },
    /// It has several solutions.
    Multiple {
        /// The cells that differ between them.
        open: Vec<Cell>,
        /// Givens that leave one solution. None of them is needless.
        add: Vec<Clue>,
    },
    /// It has one solution.
    Unique {
        /// Each clue without which it is still unique.
        needless: Vec<Clue>,
    },
}

impl Audit {
    /// Audits `draft` by the rules that it is known to have.
    ///
    /// # Errors
    /// If one of the `limits` is reached. A timeout covers the whole audit, and a limit on guesses is ignored.
    pub fn of(draft: &Grid, limits: &Limits) -> Result<Self, Stop> {
        let mut drafts = [draft.clone()];
        grid_solver::Vote::new().settle_grids(&mut drafts);
        let [draft] = drafts;
        let draft = draft.clone().with_shape(settled(draft.shape().clone())).unwrap_or(draft);
        let is_monotone = !draft.shape().constraints().iter().any(depends_on_others);
        let auditor = Auditor { draft: &draft, limits: limits.started(), is_monotone };
        let givens = draft.shape().cells().zip(draft.values()).filter(|&(_, value)| value != 0);
        let constraints = (0..draft.shape().constraints().len()).map(Clue::Constraint);
        let clues =
            Vec::from_iter(givens.map(|(cell, value)| Clue::Given(cell, value)).chain(constraints));
        match auditor.count(&draft, 2)? {
            0 => auditor.unsolvable(&clues),
            1 => Ok(Self::Unique { needless: auditor.each_left_out(&clues, &clues, 2, 1)? }),
            _ => auditor.multiple(),
        }
    }
}

struct Auditor<'a> {
    draft: &'a Grid,
    limits: Limits,
    /// Whether leaving a clue out can only allow more.
    is_monotone: bool,
}

impl Auditor<'_> {
    fn solver(&self, guesses: u64) -> Solver {
        Solver::new().with_limits(self.limits.clone().guesses(guesses))
    }

    /// The solutions of `puzzle` up to `limit`, unless that takes more than so many `guesses`.
    fn try_count(&self, puzzle: &Grid, limit: u64, guesses: u64) -> Result<Option<u64>, Stop> {
        match self.solver(guesses).count(puzzle, limit) {
            Count::Stopped(_, Stop::Guesses) => Ok(None),
            Count::Stopped(_, stop) => Err(stop),
            count => Ok(Some(count.found())),
        }
    }

    fn count(&self, puzzle: &Grid, limit: u64) -> Result<u64, Stop> {
        self.try_count(puzzle, limit, u64::MAX)?.ok_or(Stop::Guesses)
    }

    /// The draft with just these `clues`, unless one of them needs a region that is left out.
    fn with_only(&self, clues: impl Iterator<Item = Clue>) -> Option<Grid> {
        let (mut puzzle, mut constraints) = (self.draft.clone(), Vec::new());
        for cell in self.draft.shape().cells().filter(|&it| self.draft.get(it) != Some(0)) {
            puzzle.set(cell, 0).ok()?;
        }
        for clue in clues {
            match clue {
                Clue::Given(cell, value) => puzzle.set(cell, value).ok()?,
                Clue::Constraint(place) => constraints.push(self.constraint(place).clone()),
            }
        }
        puzzle
            .with_shape(
                self.draft.shape().without_constraints().with_constraints(constraints).ok()?,
            )
            .ok()
    }

    fn constraint(&self, place: usize) -> &Constraint {
        &self.draft.shape().constraints()[place]
    }

    fn without(&self, clues: &[Clue], left_out: &[Clue]) -> Option<Grid> {
        self.with_only(clues.iter().copied().filter(|it| !left_out.contains(it)))
    }

    /// Those of `tried` without which `clues` have the `wanted` number of solutions, counted to `limit`.
    fn each_left_out(
        &self,
        clues: &[Clue],
        tried: &[Clue],
        limit: u64,
        wanted: u64,
    ) -> Result<Vec<Clue>, Stop> {
        let mut found = Vec::new();
        for &clue in tried {
            if let Some(puzzle) = self.without(clues, &[clue])
                && self.count(&puzzle, limit)? == wanted
            {
                found.push(clue);
            }
        }
        Ok(found)
    }

    fn unsolvable(&self, clues: &[Clue]) -> Result<Audit, Stop> {
        let conflict = self.conflict(clues)?;
        // A suspect is in every conflict.
        let suspects =
            self.each_left_out(clues, if self.is_monotone { &conflict } else { clues }, 1, 1)?;
        let mut corrections = Vec::new();
        for &suspect in &suspects {
            corrections
                .extend(self.corrections(clues, suspect)?.into_iter().map(|it| (suspect, it)));
        }
        Ok(Audit::Unsolvable { conflict, suspects, corrections })
    }

    /// Leaves out clues for as long as the rest still have no solution.
    fn conflict(&self, clues: &[Clue]) -> Result<Vec<Clue>, Stop> {
        let (mut kept, mut guesses) = (self.around_violation(clues)?, FIRST_GUESSES);
        let mut needed = Vec::new();
        loop {
            let (before, mut is_decided) = (kept.len(), true);
            for clue in Vec::from_iter(kept.iter().copied().filter(|it| !needed.contains(it))) {
                let Some(puzzle) = self.without(&kept, &[clue]) else { continue };
                match self.try_count(&puzzle, 1, guesses)? {
                    Some(0) => kept.retain(|&it| it != clue),
                    Some(_) => needed.extend(self.is_monotone.then_some(clue)),
                    None => is_decided = false,
                }
            }
            if kept.len() == before && is_decided {
                return Ok(kept);
            }
            if kept.len() == before {
                guesses = guesses.saturating_mul(GROWTH);
            }
        }
    }

    /// The constraints, and the givens of the smallest violation that the checker sees, or else all `clues`.
    fn around_violation(&self, clues: &[Clue]) -> Result<Vec<Clue>, Stop> {
        let report = self.draft.check();
        let smallest = report.violations().iter().min_by_key(|it| it.cells().iter().count());
        let is_near = |clue: &Clue| match (clue, smallest) {
            (&Clue::Given(cell, _), Some(violation)) => {
                violation.cells().iter().any(|it| it == cell)
            }
            _ => true,
        };
        let near = Vec::from_iter(clues.iter().copied().filter(is_near));
        let count =
            self.with_only(near.iter().copied()).map(|it| self.try_count(&it, 1, FIRST_GUESSES));
        Ok(if count.transpose()? == Some(Some(0)) { near } else { clues.to_vec() })
    }

    /// The other numbers for `suspect` that leave exactly one solution.
    fn corrections(&self, clues: &[Clue], suspect: Clue) -> Result<Vec<i64>, Stop> {
        let Some(rest) = self.without(clues, &[suspect]) else { return Ok(Vec::new()) };
        let mut solutions = Vec::new();
        let count = self.solver(CORRECTING_GUESSES).visit(&rest, |solution| {
            solutions.push(solution.clone());
            if solutions.len() < MOST_LISTED {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        });
        let (order, is_listed) =
            (self.draft.order() as i64, matches!(count, Count::Exact(_)) && self.is_monotone);
        let numbers = match suspect {
            Clue::Given(..) => BTreeSet::from_iter(1..=order),
            Clue::Constraint(place) if self.constraint(place).values().len() == 1 => {
                let cells = self.constraint(place).cells();
                let product = |it: &Grid| {
                    cells.iter().filter_map(|&cell| it.get(cell)).fold(1, i64::saturating_mul)
                };
                (0..=order * cells.len() as i64).chain(solutions.iter().map(product)).collect()
            }
            Clue::Constraint(_) => BTreeSet::new(),
        };
        let mut found = Vec::new();
        for (number, puzzle) in
            numbers.into_iter().filter_map(|it| Some((it, suspect.renumbered(self.draft, it)?)))
        {
            let solves =
                |it: &&Grid| it.check_against(&puzzle).is_ok_and(|it| it.violations().is_empty());
            let is_unique = match solutions.iter().filter(solves).take(2).count() {
                count if is_listed || count > 1 => count == 1,
                _ => self.try_count(&puzzle, 2, CORRECTING_GUESSES)? == Some(1),
            };
            found.extend(is_unique.then_some(number));
        }
        Ok(found)
    }

    fn multiple(&self) -> Result<Audit, Stop> {
        let solver = self.solver(u64::MAX);
        let marked = solver.true_candidates(self.draft)?.ok_or(Stop::Guesses)?;
        let open =
            Vec::from_iter(marked.shape().cells().filter(|&it| marked.candidates(it).count() > 1));
        let (mut puzzle, mut added) = (self.draft.clone(), Vec::new());
        let solution = solver.first(self.draft).into_solution().ok_or_else(|| self.stop())?;
        while let Some(other) = self.other_solution(&puzzle, &solution)? {
            // The cell with the most choice is likely to settle the most.
            let differing = open.iter().copied().filter(|&it| other.get(it) != solution.get(it));
            let cell =
                differing.max_by_key(|&it| puzzle.candidates(it).count()).ok_or(Stop::Guesses)?;
            let value = solution.get(cell).unwrap_or(0);
            let _ = puzzle.set(cell, value);
            added.push((cell, value));
        }
        for nth in (0..added.len()).rev() {
            let mut fewer = self.draft.clone();
            let others = added.iter().filter(|&&it| it != added[nth]);
            others.for_each(|&(cell, value)| drop(fewer.set(cell, value)));
            if self.count(&fewer, 2)? == 1 {
                added.remove(nth);
            }
        }
        added.sort_unstable();
        Ok(Audit::Multiple {
            open,
            add: added.into_iter().map(|(cell, value)| Clue::Given(cell, value)).collect(),
        })
    }

    fn other_solution(&self, puzzle: &Grid, solution: &Grid) -> Result<Option<Grid>, Stop> {
        let mut other = None;
        let count = self.solver(u64::MAX).visit(puzzle, |found| {
            other = Some(found.clone()).filter(|it| !it.values().eq(solution.values()));
            if other.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        if let Count::Stopped(_, stop) = count { Err(stop) } else { Ok(other) }
    }

    /// The limit that has ended a search.
    fn stop(&self) -> Stop {
        self.limits.check().err().unwrap_or(Stop::Guesses)
    }
}

impl Clue {
    /// `puzzle` without this clue, unless another one needs it.
    pub fn removed_from(self, puzzle: &Grid) -> Option<Grid> {
        let Self::Constraint(place) = self else { return self.renumbered(puzzle, 0) };
        let others = puzzle.shape().constraints().iter().enumerate().filter(|it| it.0 != place);
        let shape =
            puzzle.shape().without_constraints().with_constraints(others.map(|it| it.1.clone()));
        puzzle.clone().with_shape(shape.ok()?).ok()
    }

    /// `puzzle` with `number` as the value of this clue, if that makes a valid puzzle.
    pub fn renumbered(self, puzzle: &Grid, number: i64) -> Option<Grid> {
        let (mut puzzle, mut constraints) = (puzzle.clone(), puzzle.shape().constraints().to_vec());
        match self {
            Self::Given(cell, _) => puzzle.set(cell, number).ok().map(|()| puzzle),
            Self::Constraint(place) => {
                let constraint = constraints.get_mut(place)?;
                *constraint = constraint.clone().with_values([number.try_into().ok()?]);
                let shape =
                    puzzle.shape().without_constraints().with_constraints(constraints).ok()?;
                puzzle.with_shape(shape).ok()
            }
        }
    }
}

/// Whether what `constraint` forbids changes with the other constraints, as a rule for unmarked pairs does.
fn depends_on_others(constraint: &Constraint) -> bool {
    use Kind::*;
    matches!(
        constraint.kind(),
        NonConsecutive
            | NegativeDifference
            | NegativeRatio
            | NegativeXv
            | Minimum
            | Maximum
            | RegionSum
            | AnyOf
    )
}

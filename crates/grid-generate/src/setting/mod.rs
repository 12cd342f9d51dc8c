//! *Setting* a variant, or finishing a draft.
//!
//! Regions and lines are laid first, and a solution is found for them. Every dot and outside clue
//! that it allows is added, and any cages are fitted. Then givens and clues are taken away for as long
//! as the puzzle stays unique and easy enough.

pub(crate) mod areas;
mod cages;
mod filling;
mod lines;
mod marks;

use std::collections::BTreeMap;

use grid_core::{Cell, Constraint};

use self::areas::Area;
use crate::grade::{Grader, Verdict};
use crate::random::Random;
use crate::{Family, Grid, Limits, Recipe, Stop};

/// A clue and its images under the symmetry, which stay or go together.
#[derive(Clone)]
struct Orbit {
    family: Family,
    constraints: Vec<Constraint>,
}

/// A puzzle in the making.
#[derive(Clone)]
struct Work<'a> {
    recipe: &'a Recipe,
    /// It has the recipe's shape, with any regions, but no clue of a family.
    solution: &'a Grid,
    /// The orbits of the givens that are not the draft's own.
    givens: Vec<Area>,
    clues: Vec<Orbit>,
    cages: Vec<Constraint>,
}

/// Why an attempt gives no puzzle.
enum Failure {
    /// Another attempt may do better.
    Miss,
    Stopped(Stop),
}

impl From<Stop> for Failure {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

/// The puzzle that one attempt at `recipe` gives, if any.
pub(crate) fn attempt(
    recipe: &Recipe,
    limits: &Limits,
    mut random: Random,
) -> Result<Option<Grid>, Stop> {
    match set(recipe, limits, &mut random) {
        Ok(puzzle) => Ok(Some(puzzle)),
        // A search that a limit cut short looks like a miss.
        Err(Failure::Miss) => limits.check().map(|()| None),
        Err(Failure::Stopped(stop)) => Err(stop),
    }
}

fn set(recipe: &Recipe, limits: &Limits, random: &mut Random) -> Result<Grid, Failure> {
    let (solution, lines) = filling::solved(recipe, limits, random).ok_or(Failure::Miss)?;
    let clues = [marks::all(recipe, &solution, &lines, random), lines].concat();
    let orbits = recipe.symmetry.orbits(solution.order());
    let givens = random.permutation(orbits.len()).into_iter().map(|nth| orbits[nth].clone());
    let mut work =
        Work { recipe, solution: &solution, givens: givens.collect(), clues, cages: Vec::new() };
    let grader = Grader::new(recipe, limits);
    work.puzzle().ok_or(Failure::Miss)?;

    // The images of a draft's own givens stay too.
    let is_drafted = |orbit: &Area| orbit.iter().any(|&cell| recipe.drafted_value(cell).is_some());
    let optional = Vec::from_iter(work.givens.iter().filter(|it| !is_drafted(it)).cloned());
    if let Some(&family) = recipe.families.iter().find(|it| it.has_cages()) {
        for orbit in optional.chunks(1) {
            work = work.without_givens(orbit).unwrap_or(work);
        }
        cages::fit(&mut work, family, &grader, random)?;
    } else {
        work.remove_givens(&optional, &grader)?;
    }
    work.remove_clues(&grader, random)?;

    let puzzle = work.puzzle().ok_or(Failure::Miss)?;
    let is_shown = |&family: &Family| {
        !family.has_loose_clues() || work.clues.iter().any(|it| it.family == family)
    };
    let fits = recipe.clues.contains(&work.given_count()) && recipe.families.iter().all(is_shown);
    if fits && grader.verdict(&puzzle)? == Verdict::Fits { Ok(puzzle) } else { Err(Failure::Miss) }
}

impl Work<'_> {
    /// The puzzle as it stands, unless the solution breaks its rules. That can happen where the
    /// absence of a dot is a clue too.
    fn puzzle(&self) -> Option<Grid> {
        let (order, clues) =
            (self.solution.order(), self.clues.iter().flat_map(|it| &it.constraints));
        let shape = self.solution.shape().clone();
        let shape = shape.with_constraints(clues.chain(&self.cages).cloned()).ok()?;
        self.solution.clone().with_shape(shape.clone()).ok().filter(Grid::is_consistent)?;
        let mut puzzle = self.recipe.start().with_shape(shape).ok()?;
        for cell in self.givens.iter().flat_map(|orbit| areas::cells(orbit, order)) {
            puzzle.set(cell, self.value(cell)).ok()?;
        }
        Some(puzzle)
    }

    fn value(&self, cell: Cell) -> i64 {
        self.solution.get(cell).unwrap_or(0)
    }

    fn given_count(&self) -> usize {
        self.givens.iter().map(Vec::len).sum()
    }

    /// The same work without these `orbits` of givens, unless that leaves fewer than the recipe wants.
    fn without_givens(&self, orbits: &[Area]) -> Option<Self> {
        let mut fewer = self.clone();
        fewer.givens.retain(|orbit| !orbits.contains(orbit));
        Some(fewer).filter(|it| it.given_count() >= *self.recipe.clues.start())
    }

    /// Becomes `other` if that is unique and not too hard, and says whether it did.
    fn adopt(&mut self, other: Self, grader: &Grader<'_>) -> Result<Verdict, Stop> {
        let verdict = other.puzzle().map_or(Ok(Verdict::TooHard), |it| grader.verdict(&it))?;
        if verdict.is_solvable() {
            *self = other;
        }
        Ok(verdict)
    }

    /// Removes as many of `orbits` as can go. Most can, so it tries them all, and then each half.
    fn remove_givens(&mut self, orbits: &[Area], grader: &Grader<'_>) -> Result<(), Failure> {
        let fewer = self.without_givens(orbits);
        let verdict = fewer.map_or(Ok(Verdict::TooHard), |it| self.adopt(it, grader))?;
        if verdict.is_solvable() || orbits.len() <= 1 {
            return grader.require_decided(verdict).ok_or(Failure::Miss);
        }
        let (first, second) = orbits.split_at(orbits.len() / 2);
        self.remove_givens(first, grader)?;
        self.remove_givens(second, grader)
    }

    /// Removes each clue that can go. The family with the most goes first, so that each keeps some.
    fn remove_clues(&mut self, grader: &Grader<'_>, random: &mut Random) -> Result<(), Failure> {
        let order = random.permutation(self.clues.len());
        let mut untried = Vec::from_iter(order.into_iter().map(|nth| self.clues[nth].clone()));
        while !untried.is_empty() {
            let mut counts = BTreeMap::<Family, usize>::new();
            self.clues.iter().for_each(|it| *counts.entry(it.family).or_default() += 1);
            let next = (0..untried.len()).max_by_key(|&nth| counts[&untried[nth].family]);
            let (tried, mut fewer) = (untried.remove(next.unwrap_or(0)), self.clone());
            fewer.clues.retain(|it| it.constraints != tried.constraints);
            // A full grid needs no clue, but is to show them.
            if self.given_count() < self.solution.order().pow(2) {
                let verdict = self.adopt(fewer, grader)?;
                grader.require_decided(verdict).ok_or(Failure::Miss)?;
            }
        }
        Ok(())
    }
}

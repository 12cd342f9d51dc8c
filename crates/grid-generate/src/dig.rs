//! *Digging*: removing the givens of a plain grid while the solution stays unique.
//!
//! Many grids are dug together, so that their uniqueness tests run as one batch. Givens are removed
//! an *orbit* at a time: a cell and its images under the symmetry.
//!
//! A small grid loses an orbit's cells one by one. Unless the [other givens](crate::givens) settle
//! it, each is tested: there must be no solution with another value there. Any other grid loses
//! them all at once, and must keep one solution.

use grid_core::{Cell, PlainShape};
use grid_solver::{Count, Solver};

use crate::givens::{Givens, Units};
use crate::random::Random;
use crate::{Grid, Limits, Recipe, Stop, sudoku};

/// The most guesses for one test of uniqueness above order 9.
const MAX_GUESSES: u64 = 100;

/// A solved grid whose givens are being removed.
pub(crate) struct Dig<'a> {
    recipe: &'a Recipe,
    orbits: &'a [Vec<usize>],
    solution: Vec<u8>,
    puzzle: Grid,
    clues: usize,
    /// Orbits still to try, from the last. Thousands of digs must fit the cache, so these are narrow.
    untried: Vec<u16>,
    /// Orbits made blank, in order. During a test, the last is the one being tested.
    removed: Vec<u16>,
    /// Only for a small grid.
    givens: Option<Givens<'a>>,
    /// The cells of the last orbit that are not blank yet.
    waiting: &'a [usize],
    /// The last cell made blank, and its value.
    last: (Cell, i64),
    /// Whether its test showed that the last orbit is needed.
    is_needed: bool,
}

/// Digs every one of `digs` as far as it goes.
pub(crate) fn dig_all(digs: &mut [Dig<'_>], recipe: &Recipe, limits: &Limits) -> Result<(), Stop> {
    let guesses = if recipe.shape.order() > 9 { MAX_GUESSES } else { u64::MAX };
    let solver = Solver::new().with_limits(limits.clone().guesses(guesses));
    let are_small = digs.iter().all(|dig| dig.givens.is_some());
    let mut unfinished: Vec<_> = digs.iter_mut().collect();
    while !unfinished.is_empty() {
        unfinished.retain_mut(|dig| dig.dig_to_next_test());
        let trials = unfinished.iter().map(|dig| (&dig.puzzle, dig.last.0, dig.last.1));
        let (counts, allowed) = match are_small {
            true => (solver.count_batch_eliminating(trials, 1), 0),
            false => (solver.count_batch(trials.map(|(puzzle, ..)| puzzle), 2), 1),
        };
        limits.check()?;
        for (dig, count) in unfinished.iter_mut().zip(counts) {
            dig.is_needed = count != Count::Exact(allowed);
        }
    }
    Ok(())
}

impl<'a> Dig<'a> {
    pub(crate) fn new(
        recipe: &'a Recipe,
        orbits: &'a [Vec<usize>],
        units: Option<&'a Units>,
        shape: PlainShape,
        mut random: Random,
    ) -> Self {
        let solution = sudoku::random_cells(shape, &mut random);
        let grid =
            Grid::from_cells(recipe.shape.clone(), &solution).expect("the cells fit the shape");
        let untried = random.shuffled((0..orbits.len() as u16).collect());
        Self {
            recipe,
            orbits,
            puzzle: grid,
            clues: solution.len(),
            givens: units.map(Givens::new),
            waiting: &[],
            last: (Cell::new(0, 0), 0),
            is_needed: false,
            solution,
            untried,
            removed: Vec::with_capacity(orbits.len()),
        }
    }

    /// How many orbits are blank.
    pub(crate) fn depth(&self) -> usize {
        self.removed.len()
    }

    /// The puzzle as it was with `depth` orbits blank. It had one solution then, too.
    pub(crate) fn puzzle_at(&self, depth: usize) -> Grid {
        if depth == self.depth() {
            return self.puzzle.clone();
        }
        let mut cells = self.solution.clone();
        for &cell in self.removed[..depth].iter().flat_map(|&orbit| self.orbit(orbit)) {
            cells[cell] = 0;
        }
        Grid::from_cells(self.puzzle.shape().clone(), &cells).expect("the cells fit the shape")
    }

    /// Blanks cells up to the first whose removal needs a test. Returns whether there is one.
    fn dig_to_next_test(&mut self) -> bool {
        if self.is_needed {
            self.put_back();
        }
        loop {
            while let Some(&cell) = self.waiting.split_off_first() {
                let needs_test = match self.toggle(cell, 0) {
                    Some(is_single) => !is_single,
                    // The first three blanks need no test: two solutions differ in at least four cells.
                    None => self.waiting.is_empty() && self.clues + 3 < self.solution.len(),
                };
                if needs_test {
                    return true;
                }
            }
            let Some(next) = self.untried.pop() else { return false };
            let orbit = self.orbit(next);
            if self.clues - orbit.len() >= *self.recipe.clues.start() {
                (self.waiting, self.clues) = (orbit, self.clues - orbit.len());
                self.removed.push(next);
            }
        }
    }

    fn orbit(&self, number: u16) -> &'a [usize] {
        &self.orbits[usize::from(number)]
    }

    fn put_back(&mut self) {
        let orbit = self.removed.pop().map_or(&[][..], |orbit| self.orbit(orbit));
        for &cell in &orbit[..orbit.len() - self.waiting.len()] {
            self.toggle(cell, self.solution[cell]);
        }
        (self.clues, self.waiting) = (self.clues + orbit.len(), &[]);
    }

    /// Blanks a given, or fills a blank with its `value`. In a small grid, returns whether the cell
    /// is then a single.
    #[inline(always)]
    fn toggle(&mut self, index: usize, value: u8) -> Option<bool> {
        let (order, given) = (self.puzzle.order(), self.solution[index]);
        self.last = (Cell::new(index / order, index % order), given.into());
        self.puzzle.set(self.last.0, value.into()).expect("an orbit lies in the grid");
        self.givens.as_mut().map(|givens| givens.toggle(index, given))
    }
}

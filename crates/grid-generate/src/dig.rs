//! *Digging*: removing the givens of a plain grid while the solution stays unique.
//!
//! Many grids are dug together, so that their uniqueness tests run as one batch. Givens are removed
//! an *orbit* at a time: a cell and its images under the symmetry.
//!
//! A small grid loses an orbit's cells one by one, and only their [rivals](crate::rivals) are
//! tested: each must have no solution. Any other loses them all at once, and must keep one solution.

use grid_core::{Cell, PlainShape};
use grid_solver::{Count, Solver};

use crate::random::Random;
use crate::rivals::{Givens, Units};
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
    /// Orbits still to try, from the last.
    untried: Vec<usize>,
    /// Orbits made blank, in order. During a test, the last is the one being tested.
    removed: Vec<usize>,
    /// Only for a small grid.
    givens: Option<Givens<'a>>,
    /// The cells of the last orbit that are not blank yet.
    waiting: &'a [usize],
    /// The last cell made blank, and a bit for each of its rivals that is still to test.
    rivals: (usize, u16),
}

/// Digs every one of `digs` as far as it goes.
pub(crate) fn dig_all(digs: &mut [Dig<'_>], recipe: &Recipe, limits: &Limits) -> Result<(), Stop> {
    let guesses = if recipe.shape.order() > 9 { MAX_GUESSES } else { u64::MAX };
    let solver = Solver::new().with_limits(limits.clone().guesses(guesses));
    let allowed = u64::from(digs.iter().all(|dig| dig.givens.is_none()));
    let (mut unfinished, mut trials): (Vec<_>, _) = (digs.iter_mut().collect(), Vec::new());
    while !unfinished.is_empty() {
        trials.clear();
        unfinished.retain_mut(|dig| dig.next_trial().map(|trial| trials.push(trial)).is_some());
        let counts = solver.count_batch(&trials, allowed + 1);
        limits.check()?;
        for (dig, count) in unfinished.iter_mut().zip(counts) {
            if count != Count::Exact(allowed) {
                dig.put_back();
            }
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
        let untried = random.permutation(orbits.len());
        Self {
            recipe,
            orbits,
            puzzle: grid,
            clues: solution.len(),
            givens: units.map(|units| Givens::new(units, &solution)),
            waiting: &[],
            rivals: (0, 0),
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
        let mut cells = self.solution.clone();
        for &cell in self.removed[..depth].iter().flat_map(|&orbit| &self.orbits[orbit]) {
            cells[cell] = 0;
        }
        Grid::from_cells(self.puzzle.shape().clone(), &cells).expect("the cells fit the shape")
    }

    /// Blanks cells up to the first whose removal needs a test, and returns the grid to test.
    fn next_trial(&mut self) -> Option<Grid> {
        loop {
            if let (cell, rivals @ 1..) = self.rivals {
                self.rivals.1 &= rivals - 1;
                let mut trial = self.puzzle.clone();
                set(&mut trial, cell, rivals.trailing_zeros() as u8);
                return Some(trial);
            }
            let Some(&cell) = self.waiting.split_off_first() else {
                self.start_next_orbit()?;
                continue;
            };
            self.toggle(cell, 0);
            match self.givens.as_ref().map(|givens| givens.rivals(cell, self.solution[cell])) {
                Some(Some(rivals)) => self.rivals = (cell, rivals),
                Some(None) => self.put_back(),
                // The first three blanks need no test: two solutions differ in at least four cells.
                None if self.clues + 3 >= self.solution.len() => {}
                None if self.waiting.is_empty() => return Some(self.puzzle.clone()),
                None => {}
            }
        }
    }

    fn start_next_orbit(&mut self) -> Option<()> {
        let next = self.untried.pop()?;
        let orbit = &self.orbits[next];
        if self.clues - orbit.len() >= *self.recipe.clues.start() {
            (self.waiting, self.clues) = (orbit, self.clues - orbit.len());
            self.removed.push(next);
        }
        Some(())
    }

    fn put_back(&mut self) {
        let orbit = self.removed.pop().map_or(&[][..], |orbit| &self.orbits[orbit]);
        for &cell in &orbit[..orbit.len() - self.waiting.len()] {
            self.toggle(cell, self.solution[cell]);
        }
        (self.clues, self.waiting, self.rivals) = (self.clues + orbit.len(), &[], (0, 0));
    }

    /// Blanks a given, or fills a blank with its `value`.
    fn toggle(&mut self, cell: usize, value: u8) {
        set(&mut self.puzzle, cell, value);
        if let Some(givens) = &mut self.givens {
            givens.toggle(cell, self.solution[cell]);
        }
    }
}

fn set(grid: &mut Grid, cell: usize, value: u8) {
    let cell = Cell::new(cell / grid.order(), cell % grid.order());
    grid.set(cell, value.into()).expect("an orbit lies in the grid");
}

//! A stream of puzzles, from numbered attempts.

use std::collections::VecDeque;
use std::ops::Range;

#[cfg(feature = "parallel")]
use rayon::prelude::*;

use crate::dig::{self, Dig};
use crate::novelty::Novelty;
use crate::random::{self, Random};
use crate::rivals::Units;
use crate::{End, Grid, Impossible, Limits, Recipe, Stop, grade, setting};

/// Attempts in one thread's batch at full speed: enough to fill the solver's lanes.
const FULL_SHARE: u64 = 2048;

/// A series of puzzles that meet a [`Recipe`]. It never repeats one.
///
/// It ends at its [limits](Self::with_limits), or when a small shape has no more such puzzles.
/// [`ended`](Self::ended) then says why. Without limits, an unlikely recipe of a larger plain shape may
/// search forever.
#[derive(Clone, Debug)]
pub struct Generator {
    recipe: Recipe,
    orbits: Vec<Vec<usize>>,
    seed: u64,
    limits: Limits,
    attempts: u64,
    /// Attempts for each thread in the next batch. It starts small, for callers that want few puzzles.
    share: u64,
    ready: VecDeque<Grid>,
    novelty: Novelty,
    end: Option<End>,
}

impl Generator {
    /// The series of puzzles for this `recipe` and `seed`.
    ///
    /// # Errors
    /// If the recipe is known to be impossible, such as 16 clues in a 9×9 Sudoku.
    pub fn new(recipe: Recipe, seed: u64) -> Result<Self, Impossible> {
        recipe.check()?;
        let orbits = recipe.symmetry.orbits(recipe.shape.order());
        Ok(Self {
            seed: random::seed_for(seed, &recipe),
            novelty: Novelty::new(&recipe),
            recipe,
            orbits,
            limits: Limits::new(),
            attempts: 0,
            share: 1,
            ready: VecDeque::new(),
            end: None,
        })
    }

    /// The same series under `limits`. A timeout covers all of it, from now; a limit on guesses is ignored.
    #[must_use]
    pub fn with_limits(self, limits: Limits) -> Self {
        let end = self.end.filter(|end| !matches!(end, End::Stopped(_)));
        Self { limits: limits.started().guesses(u64::MAX), end, ..self }
    }

    /// How many grids have been tried so far.
    pub fn attempts(&self) -> u64 {
        self.attempts
    }

    /// Why the series has ended, if it has. Puzzles already found may still be returned.
    pub fn ended(&self) -> Option<End> {
        self.end
    }

    /// The limit that has ended the series, if one has.
    pub fn stopped(&self) -> Option<Stop> {
        if let Some(End::Stopped(stop)) = self.end { Some(stop) } else { None }
    }

    /// Works for a short time, and returns the next puzzles, which may be none. Use it instead of
    /// iterating to show progress.
    ///
    /// # Errors
    /// If the series has ended.
    pub fn next_batch(&mut self) -> Result<Vec<Grid>, End> {
        if !self.ready.is_empty() {
            return Ok(self.ready.drain(..).collect());
        }
        self.end = self.end.or_else(|| self.limits.check().err().map(End::Stopped));
        if let Some(end) = self.end {
            return Err(end);
        }
        let attempt = |nth: u64| {
            self.attempt(self.attempts + nth * self.share..self.attempts + (nth + 1) * self.share)
        };
        #[cfg(feature = "parallel")]
        let shares: Vec<_> =
            (0..rayon::current_num_threads() as u64).into_par_iter().map(attempt).collect();
        #[cfg(not(feature = "parallel"))]
        let shares = [attempt(0)];

        let mut puzzles = Vec::new();
        for share in shares {
            let is_whole = share.len() as u64 == self.share;
            for attempt in share {
                self.attempts += 1;
                match self.novelty.admit(attempt) {
                    Ok(new) => puzzles.extend(new),
                    Err(end) => {
                        self.end = Some(end);
                        return Ok(puzzles);
                    }
                }
            }
            // Keeping attempts after a stopped one would leave a gap in the series.
            if !is_whole {
                break;
            }
        }
        if self.recipe.plain().is_some_and(|shape| shape.order() <= 9) {
            self.share = (2 * self.share).min(FULL_SHARE);
        }
        Ok(puzzles)
    }

    /// What each of `attempts` yields, up to the first that was stopped.
    fn attempt(&self, attempts: Range<u64>) -> Vec<Option<Grid>> {
        let random = |attempt| Random::new(self.seed, attempt);
        let Some(shape) = self.recipe.plain() else {
            let set = |attempt| setting::attempt(&self.recipe, &self.limits, random(attempt)).ok();
            return attempts.map_while(set).collect();
        };
        let units = Units::new(shape);
        let dig = |it| Dig::new(&self.recipe, &self.orbits, units.as_ref(), shape, random(it));
        let mut digs: Vec<_> = attempts.map(dig).collect();
        if dig::dig_all(&mut digs, &self.recipe, &self.limits).is_err() {
            return Vec::new();
        }
        digs.iter().map_while(|dig| grade::select(dig, &self.recipe, &self.limits).ok()).collect()
    }
}

impl Iterator for Generator {
    type Item = Grid;

    fn next(&mut self) -> Option<Grid> {
        while self.ready.is_empty() {
            self.ready = self.next_batch().ok()?.into();
        }
        self.ready.pop_front()
    }
}

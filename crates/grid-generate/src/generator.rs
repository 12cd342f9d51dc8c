//! A stream of puzzles, from numbered attempts.

use std::collections::VecDeque;
use std::ops::Range;

#[cfg(feature = "parallel")]
use rayon::prelude::*;

use crate::dig::{self, Dig};
use crate::givens::Units;
use crate::novelty::Novelty;
use crate::random::{self, Random};
use crate::{End, Grid, Impossible, Limits, Recipe, Stop, grade, setting};

/// Attempts in one thread's batch at full speed: enough to fill the solver's lanes.
const FULL_SHARE: u64 = 4096;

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
    /// How many puzzles have been found, and how many the caller has said that it wants.
    found: u64,
    expected: u64,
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
            found: 0,
            expected: 0,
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

    /// The same series, for a caller that will take `count` puzzles of it. That affects only speed.
    #[must_use]
    pub fn expecting(self, count: u64) -> Self {
        Self { expected: count, ..self }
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
        let threads = cfg_select! {
            feature = "parallel" => { rayon::current_num_threads() as u64 }
            _ => { 1 }
        };
        let size = self.share(threads);
        let attempt =
            |nth: u64| self.attempt(self.attempts + nth * size..self.attempts + (nth + 1) * size);
        let shares: Vec<_> = cfg_select! {
            feature = "parallel" => { (0..threads).into_par_iter().map(attempt).collect() }
            _ => { (0..threads).map(attempt).collect() }
        };

        let mut puzzles = Vec::new();
        for share in shares {
            let is_whole = share.len() as u64 == size;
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
        self.found += puzzles.len() as u64;
        Ok(puzzles)
    }

    /// The attempts for each thread in the next batch: enough, at the rate so far, for the puzzles
    /// that are still expected, or else for as many again as have been found.
    fn share(&self, threads: u64) -> u64 {
        // A timeout loses the batch that it stops, so under one the batches start small.
        let left = self.expected.saturating_sub(self.found);
        let wanted = Some(left).filter(|&left| left > 0 && !self.limits.are_timed());
        let attempts = wanted.unwrap_or(self.found + 1).saturating_mul(self.attempts + 1);
        match self.recipe.plain().is_some_and(|shape| shape.order() <= 9) {
            true => attempts.div_ceil((self.found + 1) * threads).min(FULL_SHARE),
            false => 1,
        }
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
        let mut digs: Vec<_> =
            attempts.take_while(|_| self.limits.check().is_ok()).map(dig).collect();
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

//! Drops repeated puzzles, and ends a series when no new ones appear.

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use crate::{End, Grid, Level, Recipe};

/// From order 8 there are over 10¹⁶ plain grids, too many to meet one twice. Variants and drafts can have few
/// at any order.
const MAX_REPEATING_ORDER: usize = 7;

/// The series ends after this many repeats in a row for each known puzzle. An equally likely puzzle
/// is missed with a chance of e⁻¹⁰⁰, which leaves a margin for far rarer ones.
const DRAWS_FOR_EACH: usize = 100;

/// A variant takes far longer to try than a plain grid, and is steered towards its level, so the
/// series ends after this many misses in a row.
const MAX_VARIANT_MISSES: u64 = 300;
/// The same where that is a matter of luck: for a technique, or in a grid so small that few are hard.
/// So small a grid is hardly ever diabolical, and a long search would only delay saying so.
const MAX_VARIANT_MISSES_BY_LUCK: u64 = 5000;
const LARGEST_SMALL_ORDER: usize = 5;

/// Sees the attempts in order, so a series ends at the same place on any number of threads.
#[derive(Clone, Debug)]
pub(crate) struct Novelty {
    /// Hashes are enough, since a collision only loses one puzzle.
    seen: HashSet<u64>,
    /// The puzzles since the last new one.
    repeats: usize,
    /// The attempts since the last that gave any puzzle.
    misses: u64,
    max_misses: u64,
    can_repeat: bool,
}

impl Novelty {
    pub(crate) fn new(recipe: &Recipe) -> Self {
        let is_diabolical = recipe
            .ratings
            .as_ref()
            .is_some_and(|it| it.start() >= Level::Diabolical.ratings().start());
        let needs_luck = recipe.shape.order() <= LARGEST_SMALL_ORDER && !is_diabolical;
        // Larger plain grids have rarer kinds of puzzle. A 4×4 gets 20,000 attempts, which find each of
        // its few kinds many times. From about 8×8, only a timeout ends the search.
        let max_misses = match (recipe.plain(), recipe.technique) {
            (Some(shape), _) => 10u64.saturating_pow(shape.order() as u32).saturating_mul(2),
            (None, None) if !needs_luck => MAX_VARIANT_MISSES,
            (None, _) => MAX_VARIANT_MISSES_BY_LUCK,
        };
        let can_repeat = recipe.plain().is_none_or(|it| it.order() <= MAX_REPEATING_ORDER);
        Self { seen: HashSet::new(), repeats: 0, misses: 0, max_misses, can_repeat }
    }

    /// Takes what the next attempt gave, and returns it if it is a new puzzle.
    pub(crate) fn admit(&mut self, attempt: Option<Grid>) -> Result<Option<Grid>, End> {
        let Some(puzzle) = attempt else {
            self.misses += 1;
            let tried = self.misses;
            return if tried < self.max_misses { Ok(None) } else { Err(End::NoneFound { tried }) };
        };
        self.misses = 0;
        let fingerprint = || BuildHasherDefault::<DefaultHasher>::new().hash_one(&puzzle);
        if !self.can_repeat || self.seen.insert(fingerprint()) {
            self.repeats = 0;
            return Ok(Some(puzzle));
        }
        self.repeats += 1;
        if self.repeats / DRAWS_FOR_EACH < self.seen.len() { Ok(None) } else { Err(End::UsedUp) }
    }
}

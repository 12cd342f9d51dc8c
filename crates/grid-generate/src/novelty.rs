//! Keeping a series from repeating itself.

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use crate::Grid;

/// From order 8 there are over 10¹⁶ grids, too many to meet one twice.
const MAX_REPEATING_ORDER: usize = 7;

/// A puzzle that is as likely as the others escapes this many draws for each that is known
/// with a chance of e⁻¹⁰⁰, which leaves room for those that are far less likely.
const DRAWS_FOR_EACH: usize = 100;

#[derive(Clone, Debug, Default)]
pub(crate) struct Novelty {
    /// Fingerprints will do, since a collision only costs a puzzle.
    seen: HashSet<u64>,
    repeats_on_end: usize,
}

impl Novelty {
    /// Whether `puzzle` is new. Once no other turns up, all are new again.
    pub(crate) fn admits(&mut self, puzzle: &Grid) -> bool {
        if puzzle.order() > MAX_REPEATING_ORDER {
            return true;
        }
        if self.repeats_on_end > DRAWS_FOR_EACH * self.seen.len() {
            self.seen.clear();
        }
        let is_new = self.seen.insert(BuildHasherDefault::<DefaultHasher>::new().hash_one(puzzle));
        self.repeats_on_end = if is_new { 0 } else { self.repeats_on_end + 1 };
        is_new
    }
}

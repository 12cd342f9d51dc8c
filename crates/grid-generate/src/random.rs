//! Random choices that no dependency's version can change.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

use crate::{Recipe, Shape};

/// Mixes `recipe` into `seed`, so that different recipes draw unrelated grids. For a 9×9 Sudoku
/// with no further demands, it is `seed` itself.
pub(crate) fn seed_for(seed: u64, recipe: &Recipe) -> u64 {
    // FNV-1a, which unlike the standard library's hash is the same in every release.
    let hash = |recipe: &Recipe| {
        let step = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01B3);
        recipe.in_words().bytes().fold(0xCBF2_9CE4_8422_2325, step)
    };
    seed ^ hash(recipe) ^ hash(&Recipe::new(Shape::CLASSIC))
}

pub(crate) struct Random(Pcg32);

impl Random {
    /// A separate stream for each attempt, so that threads and timing do not affect the result.
    pub(crate) fn new(seed: u64, attempt: u64) -> Self {
        // PCG's streams are alike when their states are, so the state is scrambled.
        let scramble = |x: u64| (x ^ x >> 31).wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(29);
        Self(Pcg32::new(scramble(scramble(scramble(seed)) ^ attempt), attempt))
    }

    pub(crate) fn below(&mut self, bound: usize) -> usize {
        ((u64::from(self.0.next_u32()) * bound as u64) >> 32) as usize
    }

    pub(crate) fn choose<T>(&mut self, items: impl IntoIterator<Item = T>) -> Option<T> {
        let mut items: Vec<_> = items.into_iter().collect();
        (!items.is_empty()).then(|| items.swap_remove(self.below(items.len())))
    }

    /// The numbers below `length`, shuffled.
    pub(crate) fn permutation(&mut self, length: usize) -> Vec<usize> {
        self.shuffled((0..length).collect())
    }

    pub(crate) fn shuffled<T>(&mut self, mut items: Vec<T>) -> Vec<T> {
        (1..items.len()).for_each(|last| items.swap(last, self.below(last + 1)));
        items
    }
}

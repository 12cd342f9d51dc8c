//! Counting the ways to choose a template for each digit.

use fearless_simd::prelude::*;
use fearless_simd::{u16x32, u64x4, u64x8};

use super::{Choices, Fits, LISTED, UNCHOSEN};

/// Choices go on to their next digit in groups of this many: the bits of a mask.
const GROUP: usize = 64;

#[derive(Clone, Copy)]
pub(super) struct Group {
    pub(super) choices: [Choices; GROUP],
    /// For each of the choices, the digit that is being chosen, and its templates left to try.
    digits: [u16; GROUP],
    untried: [u64; GROUP],
}

impl Group {
    pub(super) const EMPTY: Self = Self { choices: [[0; _]; _], digits: [0; _], untried: [0; _] };

    /// Finds the next digit of the first `filled` choices. Returns a bit for each of them that has
    /// a template left for every digit.
    #[inline(always)]
    fn line_up<S: Simd>(&mut self, simd: S, filled: usize) -> u64 {
        let fours = self.choices.as_chunks().0.iter().zip(self.digits.as_chunks_mut().0);
        for (choices, digits) in fours.take(filled.div_ceil(4)) {
            *digits = scarcest_digits(simd, choices);
        }
        let mut alive = 0;
        for slot in (0..filled.min(GROUP)).rev() {
            self.untried[slot] =
                self.choices[slot][usize::from(self.digits[slot]) % LISTED] ^ UNCHOSEN;
            alive = 2 * alive + u64::from(self.untried[slot] != 0);
        }
        alive
    }

    /// Tries one more template in each slot of `turns`, and gives `take` what that leaves.
    /// Returns the slots that have had their last.
    #[inline(always)]
    fn take_turns<S: Simd>(
        &mut self,
        simd: S,
        fits: &Fits,
        mut turns: u64,
        mut take: impl FnMut(u64x8<S>),
    ) -> u64 {
        let mut spent = 0;
        while turns != 0 {
            let slot = turns.trailing_zeros() as usize % GROUP;
            let (untried, digit) = (self.untried[slot], usize::from(self.digits[slot]) % LISTED);
            self.untried[slot] = untried & (untried - 1);
            spent |= u64::from(self.untried[slot] == 0) << slot;
            turns &= turns - 1;
            let fits = &fits[untried.trailing_zeros() as usize % 64][digit];
            take(u64x8::from_slice(simd, &self.choices[slot]) & u64x8::from_slice(simd, fits));
        }
        spent
    }
}

/// For each of four choices, its unchosen digit with the fewest templates. Each takes 16 bits of
/// every word, so that one search for the least serves all four.
#[inline(always)]
fn scarcest_digits<S: Simd>(simd: S, four: &[Choices; 4]) -> [u16; 4] {
    let mut counts = u64x8::splat(simd, 0);
    for (choices, shift) in four.iter().zip([3, 19, 35, 51]) {
        counts |= u64x8::from_slice(simd, choices).count_ones() << shift;
    }
    // A count, less 1 for `UNCHOSEN`, goes above the digit's number. So the empty word of a chosen
    // digit wraps round to a large key.
    let offsets = u16x32::from_fn(
        simd,
        #[inline(always)]
        |nth| (nth as u16 / 4).wrapping_sub(8),
    );
    let (low, high) = (counts.bitcast::<u16x32<S>>() + offsets).split();
    let (low, high) = low.min(high).split();
    let keys = low.min(high);
    let keys = keys.min(keys.slide::<4>(keys)) & 7;
    [keys[0], keys[1], keys[2], keys[3]]
}

/// Counts the ways to finish the first `filled` choices of `waiting[0]`, until there are `enough`.
/// The rest of `waiting` is space for each further digit.
pub(super) fn choose<S: Simd>(
    simd: S,
    fits: &Fits,
    waiting: &mut [Group],
    filled: usize,
    enough: u64,
) -> u64 {
    let [own, later @ ..] = waiting else { return 0 };
    simd.vectorize(
        #[inline(always)]
        || {
            let mut alive = own.line_up(simd, filled);
            if later.is_empty() {
                // Only the last digit's word has any bits, so the two halves can share a count.
                let mut counts = u64x4::splat(simd, 0);
                while alive != 0 {
                    alive ^= own.take_turns(
                        simd,
                        fits,
                        alive,
                        #[inline(always)]
                        |left| {
                            counts += ((left.split().0 | left.split().1) & !UNCHOSEN).count_ones();
                        },
                    );
                }
                return counts.reduce_sum();
            }
            let mut solutions = 0;
            while alive != 0 && solutions < enough {
                let mut filled = 0;
                while alive != 0 && filled + alive.count_ones() as usize <= GROUP {
                    alive ^= own.take_turns(
                        simd,
                        fits,
                        alive,
                        #[inline(always)]
                        |left| {
                            left.store_slice(&mut later[0].choices[filled % GROUP]);
                            filled += 1;
                        },
                    );
                }
                solutions += choose(simd, fits, later, filled, enough - solutions);
            }
            solutions
        },
    )
}

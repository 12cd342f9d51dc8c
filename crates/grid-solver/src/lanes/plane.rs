//! One bit for each lane.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, Not};

use fearless_simd::prelude::*;

/// For each index below 3, the other two.
pub(super) const OTHERS: [[usize; 2]; 3] = [[1, 2], [0, 2], [0, 1]];

/// The widest vector that the CPU has, as 64-bit words.
#[derive(Clone, Copy)]
pub(super) struct Plane<S: Simd>(pub(super) S::u64s);

/// A lane, by its word and its bit in that.
#[derive(Clone, Copy)]
pub(super) struct Lane {
    pub(super) word: usize,
    pub(super) bit: usize,
}

impl<S: Simd> Plane<S> {
    pub(super) const WORDS: usize = S::u64s::LEN;
    pub(super) const LANES: usize = 64 * Self::WORDS;

    #[inline(always)]
    pub(super) fn zeros(simd: S) -> Self {
        Self(S::u64s::splat(simd, 0))
    }

    #[inline(always)]
    pub(super) fn simd(self) -> S {
        self.0.token()
    }

    #[inline(always)]
    pub(super) fn count(self) -> usize {
        self.0.count_ones().reduce_sum() as usize
    }

    #[inline(always)]
    pub(super) fn is_empty(self) -> bool {
        self.0.simd_eq(0).all_true()
    }

    #[inline(always)]
    pub(super) fn has(&self, lane: Lane) -> bool {
        self.0[lane.word] >> lane.bit & 1 == 1
    }

    /// The lanes whose bit is set.
    #[inline(always)]
    pub(super) fn lanes(self) -> Lanes {
        let mut words = [0; 8];
        self.0.store_slice(&mut words[..Self::WORDS]);
        Lanes { bits: words[0], words, word: 0, length: Self::WORDS }
    }

    /// `chosen` in the lanes of `self`, and `other` in the rest.
    #[inline(always)]
    pub(super) fn select(self, chosen: Self, other: Self) -> Self {
        other ^ (self & (chosen ^ other))
    }
}

/// The lanes in which at least two of the three are set.
#[inline(always)]
pub(super) fn majority<S: Simd>([a, b, c]: [Plane<S>; 3]) -> Plane<S> {
    (a & b) | (c & (a | b))
}

#[inline(always)]
pub(super) fn any<S: Simd>([a, b, c]: [Plane<S>; 3]) -> Plane<S> {
    a | b | c
}

pub(super) struct Lanes {
    words: [u64; 8],
    length: usize,
    word: usize,
    bits: u64,
}

impl Iterator for Lanes {
    type Item = Lane;

    #[inline(always)]
    fn next(&mut self) -> Option<Lane> {
        while self.bits == 0 {
            self.word += 1;
            self.bits = *self.words[..self.length].get(self.word)?;
        }
        let bit = self.bits.trailing_zeros() as usize;
        self.bits &= self.bits - 1;
        Some(Lane { word: self.word % self.length, bit })
    }
}

macro_rules! bitwise {
    ($($Op:ident $op:ident $($Assign:ident $assign:ident)?;)*) => {$(
        impl<S: Simd> $Op for Plane<S> {
            type Output = Self;

            #[inline(always)]
            fn $op(self, other: Self) -> Self {
                Self(self.0.$op(other.0))
            }
        }

        $(impl<S: Simd> $Assign for Plane<S> {
            #[inline(always)]
            fn $assign(&mut self, other: Self) {
                self.0.$assign(other.0);
            }
        })?
    )*};
}

bitwise! {
    BitAnd bitand BitAndAssign bitand_assign;
    BitOr bitor BitOrAssign bitor_assign;
    BitXor bitxor;
}

impl<S: Simd> Not for Plane<S> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0)
    }
}

/// Runs `body` as a function of its own, compiled for the CPU of `simd`. Small
/// functions get better registers than one huge one, and a profile can tell them apart.
#[inline(never)]
pub(super) fn kernel<S: Simd, R>(simd: S, body: impl FnOnce() -> R) -> R {
    #[repr(align(64))]
    struct Aligned;
    simd.vectorize(
        #[inline(always)]
        || {
            // This aligns the stack. A spilled vector could otherwise straddle two pages, which makes
            // its loop several times slower.
            std::hint::black_box(&mut (Aligned, 0u8));
            body()
        },
    )
}

/// An array built on the heap.
pub(super) fn boxed<T: Clone, const N: usize>(item: T) -> Box<[T; N]> {
    vec![item; N].try_into().unwrap_or_else(|_| unreachable!("the vector has N items"))
}

//! A small number for each lane.

use fearless_simd::Simd;

use super::plane::{Lane, Plane};
use super::transpose::transpose_16;

/// A plane for each of 16 bits, the lowest first.
#[derive(Clone, Copy)]
pub(super) struct Numbers<S: Simd>(pub(super) [Plane<S>; 16]);

/// The same numbers transposed, four to a word, so that one lane's can be read or set.
pub(super) struct Listed<S: Simd>([Plane<S>; 16]);

impl<S: Simd> Numbers<S> {
    #[inline(always)]
    pub(super) fn zeros(simd: S) -> Self {
        Self([Plane::zeros(simd); 16])
    }

    #[inline(always)]
    pub(super) fn increment(&mut self, mut carry: Plane<S>) {
        for bit in &mut self.0 {
            (*bit, carry) = (*bit ^ carry, *bit & carry);
        }
    }

    /// Sets those of all other lanes to 0.
    #[inline(always)]
    pub(super) fn retain(&mut self, lanes: Plane<S>) {
        for bit in &mut self.0 {
            *bit &= lanes;
        }
    }

    #[inline(always)]
    pub(super) fn listed(&self) -> Listed<S> {
        let mut rows = self.0;
        transpose_16(&mut rows);
        Listed(rows)
    }
}

impl<S: Simd> Listed<S> {
    #[inline(always)]
    pub(super) fn zeros(simd: S) -> Self {
        Self([Plane::zeros(simd); 16])
    }

    #[inline(always)]
    pub(super) fn get(&self, lane: Lane) -> u16 {
        (self.0[lane.bit % 16].0[lane.word] >> (lane.bit & 48)) as u16
    }

    /// The lane's number must be 0 so far.
    #[inline(always)]
    pub(super) fn set(&mut self, lane: Lane, number: u16) {
        self.0[lane.bit % 16].0[lane.word] |= u64::from(number) << (lane.bit & 48);
    }

    #[inline(always)]
    pub(super) fn sliced(&self) -> Numbers<S> {
        let mut rows = self.0;
        transpose_16(&mut rows);
        Numbers(rows)
    }
}

//! The positions that wait to be searched, and moving them to and from the lanes.

use super::guess::Candidate;
use super::plane::{LANES, Plane, transpose};

/// Positions, each as a bit for every candidate, and with the guess that led to it.
pub(super) struct Positions {
    words: usize,
    bits: Vec<u64>,
    guesses: Vec<Candidate>,
}

impl Positions {
    pub(super) fn new(order: usize) -> Self {
        Self { words: order.pow(3).div_ceil(64), bits: Vec::new(), guesses: Vec::new() }
    }

    /// The length of a position, in words of 64 candidates.
    pub(super) fn words(&self) -> usize {
        self.words
    }

    pub(super) fn is_empty(&self) -> bool {
        self.guesses.is_empty()
    }

    /// Adds `position`, and returns the copy.
    #[inline(always)]
    pub(super) fn push(
        &mut self,
        position: impl Iterator<Item = u64>,
        guess: Candidate,
    ) -> &mut [u64] {
        let start = self.bits.len();
        self.bits.extend(position);
        self.guesses.push(guess);
        &mut self.bits[start..]
    }

    /// Moves the last positions into the lanes of `planes` and `guesses`. Returns how many.
    #[inline(always)]
    pub(super) fn pop_into(
        &mut self,
        planes: &mut [Plane],
        guesses: &mut [Candidate; LANES],
    ) -> usize {
        let left = self.guesses.len().saturating_sub(LANES);
        let count = self.guesses.len() - left;
        guesses[..count].copy_from_slice(&self.guesses[left..]);
        let blocks = planes.as_chunks_mut::<64>().0;
        for (lane, position) in self.bits[left * self.words..].chunks_exact(self.words).enumerate()
        {
            for (block, &word) in blocks.iter_mut().zip(position) {
                block[lane % 64].0[lane / 64] = word;
            }
        }
        for block in blocks {
            transpose(block);
        }
        self.bits.truncate(left * self.words);
        self.guesses.truncate(left);
        count
    }
}

/// Lanes that have been turned back into positions.
pub(super) struct Unloaded<'a>(&'a [[Plane; 64]]);

impl<'a> Unloaded<'a> {
    #[inline(always)]
    pub(super) fn new(planes: &'a mut [Plane]) -> Self {
        let blocks = planes.as_chunks_mut::<64>().0;
        for block in &mut *blocks {
            transpose(block);
        }
        Self(blocks)
    }

    #[inline(always)]
    pub(super) fn position(&self, lane: usize) -> impl Iterator<Item = u64> + Clone {
        self.0.iter().map(move |block| block[lane % 64].0[lane / 64 % (LANES / 64)])
    }
}

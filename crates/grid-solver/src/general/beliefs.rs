//! Search by belief propagation, kept from settling until its beliefs are a solution.
//!
//! Each set of a cover sends each of its items a message: how likely it is that no other item fills
//! the set. An item's odds are the product of its messages and its *push*, a small power of its
//! last likelihood. Pushes make the beliefs decisive. After that, the sets that stay empty send ever
//! stronger messages, until one of their items displaces its rivals.
//!
//! Only basic arithmetic is used, since that rounds the same on every machine.

use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::Rng;

use super::board::Candidate;
use super::cover::{Cover, KINDS};
use crate::backend::with_simd;
use crate::{Backend, Limits, Stop};

/// Searches from different random starts, which run side by side in vectors.
const LANES: usize = 8;

/// A bit for each lane.
type LaneSet = u8;

// These were tuned together, on Latin squares with balanced holes and on 36×36 and 49×49 Sudokus.
/// The share of an item's own odds that counts against it, which lets a sure item be displaced.
const DOUBT: f32 = 0.02;
/// The odds of leaving a set empty. They bound the messages, so that no product overflows.
const EMPTY_ODDS: f32 = 2e-4;
/// The floor of a likelihood, so that no push rules an item out for good.
const LEAST_LIKELIHOOD: f32 = 1e-5;
/// Reading the beliefs costs about as much as one round.
const ROUNDS_PER_READING: u64 = 16;
/// A lane that has found nothing by now is mostly circling a few states.
const READINGS_PER_START: u64 = 160;

/// A push's exponent is counted in steps of 2 to the minus this.
const EXPONENT_BITS: u32 = 8;
/// Three quarters, which is enough for a wide-open board.
const MAX_EXPONENT: i32 = 3 << (EXPONENT_BITS - 2);
/// The search does best with the weakest push that keeps it decisive. So the exponent rises while
/// more than one cell in this many is blank, and otherwise falls half as fast.
const CELLS_FOR_EACH_BLANK: usize = 4;
/// Open boards need stronger pushes, so it falls by a step for so many candidates of an average cell.
const CANDIDATES_FOR_EACH_STEP: usize = 3;

type Lanes<T = f32> = [T; LANES];

/// What an item hears: a message from each kind of set, or 1 for a kind that the shape lacks.
#[derive(Clone, Copy)]
#[repr(align(32))]
struct Inbox {
    messages: [Lanes; KINDS],
    push: Lanes,
}

pub(super) struct Beliefs<'a> {
    cover: &'a Cover,
    /// The sets of each kind, shortest first, so that the CPU predicts their loops.
    sets: Vec<Vec<Vec<u32>>>,
    inboxes: Vec<Inbox>,
    exponents: Lanes<i32>,
    readings: u64,
    /// The most candidates that any lane has believed in, none of which clash.
    best: Vec<Candidate>,
    rng: Pcg64Mcg,
}

impl<'a> Beliefs<'a> {
    pub(super) fn new(cover: &'a Cover) -> Self {
        let sorted = |sets: &[Vec<u32>]| {
            let mut sets: Vec<_> = sets.iter().collect();
            sets.sort_by_key(|set| set.len());
            // Copying them in this order lays them out in it.
            sets.into_iter().cloned().collect()
        };
        let inbox = Inbox { messages: [[1.0; LANES]; KINDS], push: [1.0; LANES] };
        Self {
            cover,
            sets: cover.sets.chunks(cover.cells().max(1)).map(sorted).collect(),
            inboxes: vec![inbox; cover.items.len()],
            exponents: [0; LANES],
            readings: 0,
            best: Vec::new(),
            rng: Pcg64Mcg::new(1),
        }
    }

    /// The messages that are sent from one reading to the next.
    pub(super) fn work_per_reading(cover: &Cover) -> u64 {
        (cover.items.len() * cover.kinds) as u64 * ROUNDS_PER_READING
    }

    /// The most candidates so far that do not clash.
    pub(super) fn best(&self) -> &[Candidate] {
        &self.best
    }

    /// The cells that [`best`](Self::best) leaves blank.
    pub(super) fn blanks(&self) -> usize {
        self.cover.cells() - self.best.len()
    }

    /// Continues for so many `readings`, or until no cell is blank.
    pub(super) fn search(
        &mut self,
        backend: Backend,
        readings: u64,
        limits: &Limits,
    ) -> Result<(), Stop> {
        let end = self.readings + readings;
        while self.readings < end && self.blanks() > 0 {
            if self.readings.is_multiple_of(READINGS_PER_START) {
                self.restart();
            }
            for _ in 0..ROUNDS_PER_READING {
                limits.check()?;
                with_simd!(backend, _simd => {
                    self.send::<1>();
                    self.send::<2>();
                    self.send::<3>();
                    self.send::<0>();
                });
            }
            self.read();
        }
        Ok(())
    }

    fn restart(&mut self) {
        self.exponents = [0; LANES];
        for Inbox { messages, push } in &mut self.inboxes {
            *push = [1.0; LANES];
            for message in messages[..self.cover.kinds].as_flattened_mut() {
                *message = 0.5 + 0.2 * (self.rng.next_u32() as f32 / u32::MAX as f32);
            }
        }
    }

    /// Renews the messages from the sets of one kind. Cells, which are kind 0, renew the pushes too.
    #[inline(always)]
    fn send<const KIND: usize>(&mut self) {
        let (inboxes, exponents) = (&mut self.inboxes[..], self.exponents);
        let mut odds = [[0.0; LANES]; u128::BITS as usize];
        for set in self.sets.get(KIND).into_iter().flatten() {
            let mut total = [0.0; LANES];
            for (odds, &item) in odds.iter_mut().zip(set) {
                let Inbox { messages, push } = &inboxes[item as usize];
                let [a, b, c] = [1, 2, 3].map(|ahead| &messages[(KIND + ahead) % KINDS]);
                *odds = lanes(|it| push[it] * a[it] * b[it] * c[it]);
                total = lanes(|it| total[it] + odds[it]);
            }
            let total = lanes(|it| total[it] * (1.0 + DOUBT) + EMPTY_ODDS);
            let scale = lanes(|it| total[it].recip());
            for (odds, &item) in odds.iter().zip(set) {
                let Inbox { messages, push } = &mut inboxes[item as usize];
                messages[KIND] = lanes(|it| (total[it] - odds[it]).recip());
                if KIND == 0 {
                    *push =
                        lanes(|it| power(odds[it] * scale[it] + LEAST_LIKELIHOOD, exponents[it]));
                }
            }
        }
    }

    /// Gathers the items that each lane finds more likely than not, skipping those that clash.
    fn read(&mut self) {
        let mut chosen: Lanes<Vec<Candidate>> = Default::default();
        let mut filled: Vec<LaneSet> = vec![0; self.cover.sets.len()];
        for (item, Inbox { messages: [a, b, c, d], push }) in self.inboxes.iter().enumerate() {
            let odds = lanes(|it| push[it] * a[it] * b[it] * c[it] * d[it]);
            let likely = (0..LANES).fold(0, |all, it| all | LaneSet::from(odds[it] > 1.0) << it);
            let sets = &self.cover.sets_of[item][..self.cover.kinds];
            let mut taking = sets.iter().fold(likely, |all, &set| all & !filled[set as usize]);
            sets.iter().for_each(|&set| filled[set as usize] |= taking);
            while taking != 0 {
                chosen[taking.trailing_zeros() as usize].push(self.cover.items[item]);
                taking &= taking - 1;
            }
        }
        let cells = self.cover.cells();
        let fall = (self.inboxes.len() / cells / CANDIDATES_FOR_EACH_STEP).max(1) as i32;
        for (chosen, exponent) in chosen.into_iter().zip(&mut self.exponents) {
            let is_vague = (cells - chosen.len()) * CELLS_FOR_EACH_BLANK > cells;
            *exponent =
                (*exponent + if is_vague { 2 * fall } else { -fall }).clamp(0, MAX_EXPONENT);
            if chosen.len() > self.best.len() {
                self.best = chosen;
            }
        }
        self.readings += 1;
    }
}

#[inline(always)]
fn lanes(each: impl FnMut(usize) -> f32) -> Lanes {
    std::array::from_fn(each)
}

/// Roughly `base` to a power. The bits of a float are close to its logarithm, and unlike `powf`
/// they are the same on every machine.
#[inline(always)]
fn power(base: f32, exponent: i32) -> f32 {
    let one = 1f32.to_bits() as i32;
    f32::from_bits((((base.to_bits() as i32 - one) >> EXPONENT_BITS) * exponent + one) as u32)
}

//! The search of whole trees. A lane that guesses splits in two, and the second half
//! [moves](super::matching) into a vacant lane, or onto a stack of frames when there is none.
//! Vacancies that remain are filled from the stack, or else with new puzzles.

use fearless_simd::prelude::*;

use super::engine::{AUDIT_INTERVAL, Engine, Guessers};
use super::frame::Frame;
use super::matching::Matching;
use super::plane::Plane;

pub(super) struct Trees<'a, 'k, S: Simd> {
    engine: Engine<'a, 'k, S>,
    /// Branches that found no vacant lane: frames, each with the lanes of it that are in use.
    stack: Vec<(Frame<S>, Plane<S>)>,
    spare_frames: Vec<Frame<S>>,
}

impl<'a, 'k, S: Simd> Trees<'a, 'k, S> {
    /// A frame on the stack costs the same however few lanes it holds, so lanes wait for this many.
    const WORTH_SPILLING: usize = Plane::<S>::LANES / 4;

    #[inline(always)]
    pub(super) fn new(engine: Engine<'a, 'k, S>) -> Self {
        Self { engine, stack: Vec::new(), spare_frames: Vec::new() }
    }

    #[inline(always)]
    pub(super) fn run(mut self, found: &mut [Option<u64>]) {
        for round in 0u32.. {
            if round.is_multiple_of(AUDIT_INTERVAL) {
                if self.engine.job.limits.check().is_err() {
                    return;
                }
                self.engine.charge_active(AUDIT_INTERVAL);
            }
            self.fill_vacancies();
            if self.engine.is_drained() && self.stack.is_empty() {
                break;
            }
            let state = self.engine.propagate();
            let (_, finished) = self.engine.take_solutions();
            match finished.is_empty() {
                true => self.engine.forget_vacant(),
                false => self.engine.charge_active(0),
            }
            if let Some(guessers) = self.engine.guessers(state) {
                self.split(guessers);
            }
        }
        self.engine.ledger.report(found);
    }

    #[inline(always)]
    fn fill_vacancies(&mut self) {
        if !self.engine.is_worth_filling() {
            return;
        }
        self.raise_best_fit();
        let engine = &mut self.engine;
        while let Some((frame, mut waiting)) = self.stack.pop() {
            // Drop finished puzzles now, or their lanes would keep splitting until the next check.
            if engine.ledger.has_dropped_any() {
                waiting = engine.ledger.charge(&frame, waiting, Plane::zeros(frame.simd()), 0);
            }
            if waiting.is_empty() {
                self.spare_frames.push(frame);
                continue;
            }
            let matching = Matching::new(waiting, engine.vacant());
            frame.move_lanes(&matching, &mut engine.frame);
            engine.active |= matching.filled();
            waiting = matching.unmatched();
            if waiting.is_empty() {
                self.spare_frames.push(frame);
            } else {
                self.stack.push((frame, waiting));
            }
            return;
        }
        engine.load();
    }

    /// Of the top few frames, puts the one that can fill the most vacancies on top.
    #[inline(always)]
    fn raise_best_fit(&mut self) {
        let vacant = self.engine.vacant().0.count_ones();
        let mut best = None;
        for (nth, (_, waiting)) in self.stack.iter().enumerate().rev().take(4) {
            best = best.max(Some((waiting.0.count_ones().min(vacant).reduce_sum(), nth)));
        }
        if let Some((_, nth)) = best {
            self.stack[nth..].rotate_left(1);
        }
    }

    /// Splits the `forking` lanes that there is room for. The `mirrored` lanes only guess.
    #[inline(always)]
    fn split(&mut self, Guessers { forking, mirrored }: Guessers<S>) {
        let matching = Matching::new(forking, self.engine.vacant());
        let unmatched = matching.unmatched();
        let spills = unmatched.count() >= Self::WORTH_SPILLING
            || (matching.filled().is_empty() && !unmatched.is_empty());
        let splitting = if spills { forking } else { forking & !unmatched };
        self.engine.ledger.add_splits(splitting);
        let (guesses, frame) = self.engine.pick(splitting | mirrored);
        if spills {
            let mut spill = match self.spare_frames.pop() {
                Some(spare) => spare,
                None => Frame::new(frame.simd(), frame.order),
            };
            frame.split_lanes(guesses, &matching, Some(&mut spill));
            self.stack.push((spill, unmatched));
        } else {
            frame.split_lanes(guesses, &matching, None);
        }
        self.engine.active |= matching.filled();
    }
}

//! A *dive*: the start of a depth-first search, in one lane for each puzzle.
//!
//! A lane remembers the other outcome of just its last guess. It goes back to that after a
//! contradiction or a solution, and gives up if it has done so already. No lane moves, and yet a
//! dive mostly finds two solutions of an easy puzzle that has several.

use fearless_simd::Simd;

use super::engine::{AUDIT_INTERVAL, Engine, Guessers};
use super::frame::Frame;
use super::plane::Plane;

#[inline(always)]
pub(super) fn run<S: Simd>(mut engine: Engine<'_, '_, S>, found: &mut [Option<u64>]) {
    let zeros = Plane::zeros(engine.frame.simd());
    let (mut untried, mut has_untried) = (Frame::new(zeros.simd(), engine.frame.order), zeros);
    // The lanes that have had to forget an outcome.
    let mut has_lost = zeros;
    for round in 0u32.. {
        if round.is_multiple_of(AUDIT_INTERVAL) && engine.job.limits.check().is_err() {
            return;
        }
        let loaded = engine.load();
        (has_untried, has_lost) = (has_untried & !loaded, has_lost & !loaded);
        if engine.is_drained() {
            break;
        }
        let state = engine.propagate();
        let (solved, finished) = engine.take_solutions();
        let returning = has_untried & (state.dead | (solved & !finished));
        engine
            .ledger
            .abandon(&engine.frame, has_lost & (state.dead | solved) & !(returning | finished));
        let still_leftmost = engine.leftmost & state.dead & returning;
        engine.forget_vacant();

        let Guessers { forking, mirrored } =
            engine.guessers(state).unwrap_or(Guessers { forking: zeros, mirrored: zeros });
        if !(forking | mirrored | returning).is_empty() {
            let (guesses, frame) = engine.pick(forking | mirrored);
            frame.guess_or_return(guesses, forking, returning, &mut untried);
        }
        has_lost |= has_untried & forking;
        has_untried = (has_untried | forking) & !returning;
        engine.ledger.add_splits(returning);
        engine.active |= returning;
        engine.leftmost |= still_leftmost;
    }
    engine.ledger.report(found);
}

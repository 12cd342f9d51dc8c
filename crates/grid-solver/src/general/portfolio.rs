//! Solving a hard board: matching, then swaps, clause learning and beliefs in turn.
//!
//! Swaps and beliefs find solutions that no complete search reaches, but can never
//! prove that there is none. Turns are measured in steps and not in time, so
//! the same solution comes out on every run.

use super::beliefs::Beliefs;
use super::board::Board;
use super::cover::Cover;
use super::learning::{Learner, MAX_CLAUSES, Verdict};
use super::mask::Mask;
use super::matching;
use super::swaps::Swaps;
use crate::{Backend, Limits, Stop};

/// The swaps weighed, or the messages sent, in a unit of work: under a millisecond.
const SLICE: u64 = 1 << 17;

/// The values of a solution of `board`, or `None` if there is none. The board may lose useless candidates.
pub(super) fn find<M: Mask>(
    backend: Backend,
    board: &mut Board<M>,
    limits: &Limits,
) -> Result<Option<Vec<u8>>, Stop> {
    if !matching::filter(board, limits)? {
        return Ok(None);
    }
    let (shares, clauses) = (Shares::of(board), Learner::size(board));
    let (mut swaps, mut slices) = (Swaps::new(board, 0), 1);
    // A sparse board has millions of clauses, and swaps alone usually solve it.
    let cover = loop {
        if let Some(values) = swap(&mut swaps, board, slices, limits)? {
            return Ok(Some(values));
        } else if slices * SLICE >= 4 * clauses {
            break Cover::new(board);
        }
        slices = longer(slices);
    };
    let (mut learner, mut beliefs, mut credit) =
        (Learner::new(&cover, MAX_CLAUSES, limits)?, None, 0);
    loop {
        match learner.search(slices * shares.decisions) {
            Verdict::Chosen(chosen) => return Ok(Some(board.values_with(&chosen))),
            Verdict::Impossible => return Ok(None),
            Verdict::Unknown => {}
        }
        // On a large board one reading takes the work of several turns.
        credit += slices * shares.beliefs * SLICE;
        let cost = Beliefs::work_per_reading(&cover).max(1);
        if credit >= cost {
            let beliefs = beliefs.get_or_insert_with(|| Beliefs::new(&cover));
            beliefs.search(backend, credit / cost, limits)?;
            credit %= cost;
            if beliefs.blanks() == 0 {
                return Ok(Some(board.values_with(beliefs.best())));
            } else if beliefs.blanks() < swaps.faults() {
                // On a wide-open board, swaps are quicker at the last steps.
                swaps.adopt(beliefs.best());
            }
        }
        slices = longer(slices);
        if let Some(values) = swap(&mut swaps, board, slices, limits)? {
            return Ok(Some(values));
        }
    }
}

fn longer(slices: u64) -> u64 {
    slices + slices.div_ceil(4)
}

/// A turn of `swaps`.
fn swap<M: Mask>(
    swaps: &mut Swaps<M>,
    board: &Board<M>,
    slices: u64,
    limits: &Limits,
) -> Result<Option<Vec<u8>>, Stop> {
    for _ in 0..slices {
        limits.check()?;
        match swaps.search(SLICE) {
            Some(values) if board.allows(&values) => return Ok(Some(values)),
            // A solution from another branch of the tree, which is counted there.
            Some(_) => {
                *swaps = Swaps::new(board, slices);
                break;
            }
            None => {}
        }
    }
    Ok(None)
}

/// For each slice of swaps, the slices of beliefs and the decisions of clause learning.
struct Shares {
    beliefs: u64,
    decisions: u64,
}

impl Shares {
    /// Blocks give propagation more to work with, and swaps more to repair.
    fn of<M: Mask>(board: &Board<M>) -> Self {
        match (board.has_blocks(), board.order()) {
            (true, ..=25) => Self { beliefs: 1, decisions: 3000 },
            (true, _) => Self { beliefs: 16, decisions: 300 },
            (false, _) => Self { beliefs: 8, decisions: 80 },
        }
    }
}

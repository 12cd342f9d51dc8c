//! The conflicts that clues make between two candidates. They are weak links for chains.

use grid_rules::Values;

use crate::board::{Board, Mark};
use crate::clues::{Clue, Clues, Style};
use crate::mask::members;

/// A clue links its candidates only while so few of its cells have several. With more, a reader
/// could not see at a glance why one candidate rules out another.
const MOST_UNDECIDED: usize = 3;
const MOST_UNDECIDED_IF_DERIVED: usize = 2;

/// A candidate that cannot be true along with another.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Foe {
    pub(crate) candidate: u32,
    /// The clue that says so.
    pub(crate) clue: u32,
}

/// The foes of each of `count` candidates, which `number` numbers. Each lists the other.
pub(crate) fn foes(
    board: &Board,
    clues: &Clues,
    count: usize,
    number: impl Fn(Mark) -> u32,
) -> Vec<Vec<Foe>> {
    let mut foes = vec![Vec::new(); count];
    for (nth, clue) in (0..).zip(&clues.all) {
        each_conflict(clue, board, |one, other| {
            // A unit makes the plainer link.
            if one.digit != other.digit || !board.sees(one.cell, other.cell) {
                let (one, other) = (number(one), number(other));
                foes[one as usize].push(Foe { candidate: other, clue: nth });
                foes[other as usize].push(Foe { candidate: one, clue: nth });
            }
        });
    }
    for own in &mut foes {
        own.sort_unstable();
        own.dedup_by_key(|foe| foe.candidate);
    }
    foes
}

fn each_conflict(clue: &Clue, board: &Board, mut visit: impl FnMut(Mark, Mark)) {
    let undecided =
        clue.cells.iter().enumerate().filter(|&(_, &cell)| board.digits(cell).count_ones() > 1);
    let most = match clue.style {
        Style::Differ | Style::Thermometer => board.order,
        Style::Innies | Style::Leftovers => MOST_UNDECIDED_IF_DERIVED,
        _ => MOST_UNDECIDED,
    };
    if !(2..=most).contains(&undecided.clone().count()) {
        return;
    }
    let mut candidates = clue.candidates(board);
    for (place, &cell) in undecided.clone() {
        for digit in members(board.digits(cell)) {
            let bit: Values = 1 << digit;
            candidates[place] = bit;
            let kept = (clue.style != Style::Differ).then(|| clue.filter.narrowed(&candidates));
            for (later, &other) in undecided.clone().filter(|it| it.0 > place && *it.1 != cell) {
                let barred = candidates[later] & kept.as_ref().map_or(bit, |kept| !kept[later]);
                members(barred.into())
                    .for_each(|it| visit(Mark { cell, digit }, Mark { cell: other, digit: it }));
            }
        }
        candidates[place] = board.values(cell);
    }
}

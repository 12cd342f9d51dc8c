//! What follows at once from a filled cell, or from a clue's cell with one candidate.

use super::account;
use crate::board::{Board, Group, Mark};
use crate::clues::{Clue, Clues, Style};
use crate::mask::members;
use crate::step::Account;
use crate::techniques::position::Position;
use crate::words::distinct;
use crate::{Step, Technique};

/// Removes all that one filled cell rules out by one rule: a cage's, say, or the knight's move.
pub(super) fn exclusion(position: &Position<'_>, clues: &Clues) -> Option<Step> {
    let board = position.board;
    let is_wanted = |clue: &&Clue| match clue.style {
        Style::Differ => true,
        Style::Pair => !is_drawn(clue, clues),
        _ => false,
    };
    let filled = board
        .cells()
        .filter(|&it| board.digits(it) == 0 && board.has_cell_changed(it, position.since));
    let (cell, first) = filled
        .flat_map(|cell| clues.stated_at(cell).filter(is_wanted).map(move |clue| (cell, clue)))
        .find(|&(cell, clue)| !barred_by(cell, clue, board).is_empty())?;
    let alike = clues.stated_at(cell).filter(is_wanted).filter(|it| it.sources == first.sources);
    let removed = board.candidates(distinct(alike.flat_map(|clue| barred_by(cell, clue, board))));
    Some(position.told(Step::removing(Technique::DirectExclusion, removed.clone()), || {
        let rest =
            format!(", and {} is {}", board.cell(cell), board.values(cell).trailing_zeros() + 1);
        let mut account = Account { pattern: removed, ..account(position, clues, &[first], &rest) };
        account
            .phrases
            .iter_mut()
            .for_each(|it| it.location = format!("{} and {}", board.cell(cell), it.location));
        account
    }))
}

fn barred_by(filled: usize, clue: &Clue, board: &Board) -> Vec<Mark> {
    if clue.style == Style::Pair {
        let before = clue.candidates(board);
        return clue.lost(&before, &clue.filter.narrowed(&before));
    }
    let barred = |&cell: &usize| {
        members(board.digits(cell) & u128::from(board.values(filled)))
            .map(move |digit| Mark { cell, digit })
    };
    clue.cells.iter().flat_map(barred).collect()
}

/// A naked single in a cell of a drawn clue. It is easier than others, as people write marks there.
pub(super) fn last_candidate(position: &Position<'_>, clues: &Clues) -> Option<Step> {
    let board = position.board;
    let is_marked = |&cell: &usize| {
        clues.stated_at(cell).any(|it| it.style != Style::Differ && is_drawn(it, clues))
    };
    let cell = board.cells_with(1).into_iter().find(is_marked)?;
    let placed = board.candidate(board.marks(Group::Cell(cell)).next()?);
    Some(position.told(Step::placing(Technique::LastCandidate, placed), || {
        Account::new(vec![placed], format!("Only one candidate is left in {}", placed.cell))
    }))
}

/// Whether `clue` is drawn on some cells, unlike a rule for the whole grid.
fn is_drawn(clue: &Clue, clues: &Clues) -> bool {
    clues.constraint(clue).is_some_and(|it| !it.cells().is_empty())
}

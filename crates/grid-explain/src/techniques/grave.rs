//! The bivalue universal grave.
//!
//! If every open cell had two candidates, and every digit two places in each unit that lacks it,
//! then taking the other candidate in every cell would turn a solution into a second one.

use super::escapes::Escapes;
use super::position::Position;
use crate::board::{Group, Mark};
use crate::mask::{has_at_most, has_exactly, members};
use crate::step::Account;
use crate::words::list;
use crate::{Step, Technique};

pub(crate) fn find(position: &Position<'_>) -> Option<Step> {
    let board = position.board;
    if board.cells().any(|cell| !position.can_use_uniqueness(cell) && board.digits(cell) != 0) {
        return None;
    }
    // A cell with more than two candidates must have a surplus one. This ends most searches.
    let is_wide = |cell| !has_at_most(board.digits(cell), 2);
    let could_be_surplus = |mark: Mark| {
        let is_only_wide = |group| board.marks(group).all(|it| it == mark || !is_wide(it.cell));
        board.groups_of(mark).skip(1).any(is_only_wide)
    };
    if !board.cells().all(|it| !is_wide(it) || board.marks(Group::Cell(it)).any(could_be_surplus)) {
        return None;
    }
    let groups = || {
        board.units().flat_map(|unit| {
            members(board.lacking(unit)).map(move |digit| Group::Places { unit, digit })
        })
    };
    let mut surplus: Vec<Mark> = Vec::new();
    for group in groups().filter(|&group| !has_exactly(board.mask(group), 2)) {
        let mut suspects = board.marks(group).filter(|mark| is_wide(mark.cell));
        // If several candidates could be the surplus one, another unit may decide.
        let suspect = suspects.next()?;
        if suspects.next().is_none() && !surplus.contains(&suspect) {
            surplus.push(suspect);
        }
    }
    let mut grave = board.clone();
    surplus.iter().for_each(|&mark| grave.remove(mark));
    let open_cells = board.cells().filter(|&cell| board.digits(cell) != 0);
    if !open_cells
        .clone()
        .map(Group::Cell)
        .chain(groups())
        .all(|group| has_exactly(grave.mask(group), 2))
    {
        return None;
    }

    let escapes = Escapes::new(
        board,
        open_cells.map(|cell| (cell, board.digits(cell) & !grave.digits(cell))),
    );
    let plain = escapes.lone_cell().map(|deduction| (0, deduction));
    let others = || {
        escapes.lone_digit().or_else(|| escapes.with_locked_digit()).or_else(|| escapes.with_set(0))
    };
    let (tenths, deduction) =
        plain.or_else(|| others().map(|deduction| (1 + deduction.surcharge, deduction)))?;

    let pattern = board.candidates(surplus);
    let reason = format!(
        "Without {}, every choice left would be a pair, and any solution would have a twin",
        list(&pattern, "and")
    );
    let technique = Technique::BivalueUniversalGrave;
    let step = deduction.into_step(board, technique, Account::new(pattern, reason));
    Some(step.rated(technique.base_rating().plus(tenths)))
}

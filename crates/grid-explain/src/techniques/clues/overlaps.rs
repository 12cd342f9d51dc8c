//! Where a clue meets a unit: a digit that one of them must hold narrows the other.

use grid_rules::Values;

use super::{account, reasons};
use crate::board::{Board, Group};
use crate::clues::{Clue, Clues, Style};
use crate::mask::members;
use crate::techniques::position::Position;
use crate::words::distinct;
use crate::{Step, Technique};

/// Nobody goes through the fillings of a clue with more blanks than a unit can have.
const MOST_BLANKS: usize = 16;

fn wanted<'a>(
    position: &'a Position<'_>,
    clues: &'a Clues,
    styles: &'a [Style],
    most_blanks: usize,
) -> impl Iterator<Item = &'a Clue> {
    let all = styles.iter().flat_map(|&style| clues.of_style(style));
    let blanks = 2..=most_blanks.min(MOST_BLANKS);
    all.filter(move |clue| blanks.contains(&clue.blanks(position.board)))
        .take_while(|_| position.has_time())
}

/// Every filling of a clue puts a digit in one of some cells, so those that see them all lose it.
pub(super) fn pointing(
    position: &Position<'_>,
    clues: &Clues,
    styles: &[Style],
    most_blanks: usize,
) -> Option<Step> {
    let board = position.board;
    let mut changed = wanted(position, clues, styles, most_blanks)
        .filter(|it| it.has_changed(board, position.since));
    let (clue, digit, cells) = changed.find_map(|clue| {
        let digits = clue.cells.iter().fold(0, |all, &cell| all | board.digits(cell));
        members(digits).find_map(|digit| Some((clue, digit, pointing_cells(clue, digit, board)?)))
    })?;
    let technique =
        if is_cage(clue, clues) { Technique::CagePointing } else { Technique::CluePointing };
    let step = Step::removing(technique, board.candidates(board.seeing_all(&cells, digit)));
    Some(position.told(step, || {
        let rest = format!(
            "{} puts a {} in {}",
            reasons::every_filling(clue, board, clues),
            digit + 1,
            board.name_cells(cells.iter().copied(), "or"),
        );
        account(position, clues, &[clue], &rest)
    }))
}

/// Cells of `clue` of which one must hold `digit`, and which a cell with that candidate sees.
fn pointing_cells(clue: &Clue, digit: usize, board: &Board) -> Option<Vec<usize>> {
    let has_digit = |&cell: &usize| board.digits(cell) >> digit & 1 == 1;
    let holders = distinct(clue.cells.iter().copied().filter(has_digit));
    let is_needed_in = |cells: &Vec<usize>| {
        let kept =
            |&cell: &usize| board.values(cell) & !(Values::from(cells.contains(&cell)) << digit);
        !clue.filter.is_fillable(&Vec::from_iter(clue.cells.iter().map(kept)))
    };
    if !is_needed_in(&holders) {
        return None;
    }
    let seen =
        |victim| Vec::from_iter(holders.iter().copied().filter(|&it| board.sees(it, victim)));
    let victims = board.cells().filter(has_digit).filter(|it| !holders.contains(it));
    distinct(victims.map(seen)).into_iter().filter(|it| !it.is_empty()).find(is_needed_in)
}

/// A unit has places for a digit only in a clue, which so loses the fillings without it.
pub(super) fn claiming(
    position: &Position<'_>,
    clues: &Clues,
    styles: &[Style],
    most_blanks: usize,
) -> Option<Step> {
    let board = position.board;
    wanted(position, clues, styles, most_blanks).find_map(|clue| {
        let mut places =
            Vec::from_iter(clue.cells.iter().flat_map(|&cell| board.units_of(cell)).copied());
        places.sort_unstable();
        let has_changed = clue.has_changed(board, position.since);
        places.chunk_by(|a, b| a.0 == b.0).find_map(|in_unit| {
            let (unit, inside) = (in_unit[0].0, in_unit.iter().fold(0, |all, it| all | 1 << it.1));
            // A clue that covers the unit already takes account of it.
            if !(2..board.order).contains(&in_unit.len())
                || !(has_changed || board.has_changed(unit, position.since))
            {
                return None;
            }
            let mut confined =
                members(board.lacking(unit)).filter(|&it| board.places(unit)[it] & !inside == 0);
            confined.find_map(|digit| claim(position, clues, clue, (unit, digit)))
        })
    })
}

fn claim(
    position: &Position<'_>,
    clues: &Clues,
    clue: &Clue,
    (unit, digit): (usize, usize),
) -> Option<Step> {
    let (board, group) = (position.board, Group::Places { unit, digit });
    let before = clue.candidates(board);
    let mut after = vec![0; before.len()];
    for mark in board.marks(group) {
        let chosen =
            |&cell: &usize| if cell == mark.cell { 1 << digit } else { board.values(cell) };
        let kept = clue.filter.narrowed(&Vec::from_iter(clue.cells.iter().map(chosen)));
        after.iter_mut().zip(kept.iter()).for_each(|(after, kept)| *after |= kept);
    }
    let lost = Some(board.candidates(clue.lost(&before, &after))).filter(|it| !it.is_empty())?;
    let technique =
        if is_cage(clue, clues) { Technique::CageClaiming } else { Technique::ClueClaiming };
    Some(position.told(Step::removing(technique, lost), || {
        let rest = format!(
            ". In {}, {} must go in {}, and only the fillings that put it there remain",
            board.unit(unit),
            digit + 1,
            board.name_cells(board.marks(group).map(|mark| mark.cell), "or"),
        );
        let mut account = account(position, clues, &[clue], &rest);
        account.units.push(board.unit(unit));
        account.concluding(reasons::conclusion(clue, &before, &after, clues))
    }))
}

fn is_cage(clue: &Clue, clues: &Clues) -> bool {
    clues.constraint(clue).map_or(clue.style == Style::Innies, |it| it.kind().is_cage())
}

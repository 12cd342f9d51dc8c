//! Two clues together: a filling of one is ruled out if it leaves none for the other, or leaves a
//! cell with no candidate.

use grid_rules::Values;

use super::{account, reasons};
use crate::board::Board;
use crate::clues::{Clue, Clues, Style};
use crate::techniques::position::Position;
use crate::words::list;
use crate::{Step, Technique};

/// The most fillings that a person would go through.
const MOST_FILLINGS: usize = 12;
/// The most blanks of either clue, if it is stated and if it is derived.
const MOST_BLANKS: usize = 9;
const MOST_DERIVED_BLANKS: usize = 3;

pub(super) fn find(position: &Position<'_>, clues: &Clues) -> Option<Step> {
    let board = position.board;
    let is_small = |clue: &&Clue| {
        let most = if clue.units.is_empty() { MOST_BLANKS } else { MOST_DERIVED_BLANKS };
        clue.style != Style::Differ && (2..=most).contains(&clue.blanks(board))
    };
    let small: Vec<_> = clues
        .all
        .iter()
        .filter(is_small)
        .map(|it| (it, it.has_changed(board, position.since)))
        .collect();
    small.iter().take_while(|_| position.has_time()).find_map(|&(clue, has_changed)| {
        let first = First::new(clue, board)?;
        let cells = board.cells().filter(|&it| {
            board.digits(it) != 0 && (has_changed || board.has_cell_changed(it, position.since))
        });
        let others = small.iter().filter(|it| (has_changed || it.1) && !std::ptr::eq(it.0, clue));
        let mut seconds = cells.map(Second::Cell).chain(others.map(|it| Second::Clue(it.0)));
        seconds.find_map(|second| first.against(second, position, clues))
    })
}

/// A clue with few fillings.
struct First<'a> {
    clue: &'a Clue,
    fillings: Vec<Vec<usize>>,
    /// For each filling, the digits that it leaves each cell of the grid.
    outcomes: Vec<Vec<Values>>,
}

#[derive(Clone, Copy)]
enum Second<'a> {
    Cell(usize),
    Clue(&'a Clue),
}

impl<'a> First<'a> {
    fn new(clue: &'a Clue, board: &Board) -> Option<Self> {
        let fillings = clue.filter.fillings(&clue.candidates(board), MOST_FILLINGS)?;
        let (blanks, now) =
            (clue.blank_places(board), Vec::from_iter(board.cells().map(|it| board.values(it))));
        let outcome = |filling: &Vec<usize>| {
            let mut left = now.clone();
            for &place in &blanks {
                let (cell, bit) = (clue.cells[place], 1 << filling[place]);
                let peers = board.units_of(cell).iter().flat_map(|&(unit, _)| board.cells_in(unit));
                peers.for_each(|&peer| left[peer] &= !bit);
                left[cell] = bit;
            }
            left
        };
        Some(Self { clue, outcomes: fillings.iter().map(outcome).collect(), fillings })
    }

    fn against(&self, second: Second<'_>, position: &Position<'_>, clues: &Clues) -> Option<Step> {
        let (board, clue) = (position.board, self.clue);
        let is_ruled_out = |left: &Vec<Values>| match second {
            Second::Cell(cell) => left[cell] == 0,
            Second::Clue(other) => {
                other.cells.iter().any(|&cell| left[cell] != board.values(cell))
                    && !other
                        .filter
                        .is_fillable(&Vec::from_iter(other.cells.iter().map(|&it| left[it])))
            }
        };
        let first_out = self.outcomes.iter().position(is_ruled_out)?;
        let is_out = |&nth: &usize| {
            nth == first_out || (nth > first_out && is_ruled_out(&self.outcomes[nth]))
        };
        let (out, kept): (Vec<_>, Vec<_>) = (0..self.fillings.len()).partition(is_out);
        let before = clue.candidates(board);
        let used =
            |place: usize| kept.iter().fold(0, |all, &nth| all | 1 << self.fillings[nth][place]);
        let after = Vec::from_iter((0..before.len()).map(used));
        let lost =
            Some(board.candidates(clue.lost(&before, &after))).filter(|it| !it.is_empty())?;
        Some(position.told(Step::removing(Technique::TwoClues, lost), || {
            let blanks = clue.blank_places(board);
            let spelled = |&nth: &usize| {
                reasons::joined(blanks.iter().map(|&it| self.fillings[nth][it]), "-")
            };
            let (used, outcome) = match second {
                Second::Cell(cell) => {
                    (vec![clue], format!("{} with no candidate", board.cell(cell)))
                }
                Second::Clue(other) => (
                    vec![clue, other],
                    format!(
                        "no way to fill {}, where {}",
                        board.name_cells(
                            other.blank_places(board).iter().map(|&it| other.cells[it]),
                            "and"
                        ),
                        clues.statement(other)
                    ),
                ),
            };
            let rest = format!(
                ". Filling {} with {} would leave {outcome}. That leaves {}",
                board.name_cells(blanks.iter().map(|&it| clue.cells[it]), "and"),
                list(out.iter().map(spelled), "or"),
                list(kept.iter().map(spelled), "or"),
            );
            let mut account = account(position, clues, &used, &rest);
            if let Second::Cell(cell) = second {
                account.pattern.extend(board.candidates_in(&[cell]));
            }
            account.concluding(reasons::conclusion(clue, &before, &after, clues))
        }))
    }
}

//! Unique rectangles and loops.
//!
//! If a loop of cells, two to each unit that it visits, held only two digits,
//! those could be swapped for a second solution. So some cell of it holds one of
//! its *extra* digits.

use super::escapes::Escapes;
use super::position::Position;
use crate::board::{Board, name_digits};
use crate::mask::{Mask, has_at_most, members};
use crate::step::Account;
use crate::{Rating, Step, Technique};

/// The easiest of all the loops.
pub(crate) fn find(position: &Position<'_>) -> Option<Step> {
    let board = position.board;
    let visits = vec![[false; 2]; board.units().len()];
    let mut search = Search {
        position,
        pair: 0,
        digits: [0; 2],
        most_with_extras: 0,
        cells: Vec::new(),
        visits,
        best: None,
    };
    let starts = board.cells_with(2);
    for (nth, &start) in starts.iter().enumerate() {
        search.pair = board.digits(start);
        search.digits = [search.pair.trailing_zeros(), search.pair.ilog2()].map(|it| it as usize);
        let has_twin = starts[nth + 1..].iter().any(|&it| board.digits(it) == search.pair);
        search.most_with_extras = if has_twin { 2 } else { 0 };
        search.extend((start, 0), 0, 0);
    }
    search.best.map(|(_, step)| step)
}

struct Search<'a> {
    position: &'a Position<'a>,
    pair: Mask,
    /// The members of `pair`.
    digits: [usize; 2],
    /// How many cells may have extras, unless those are all one digit. A loop needs two other cells,
    /// so this is none if only its start has just the pair.
    most_with_extras: usize,
    cells: Vec<usize>,
    /// For each unit, whether it has a cell of each side. The two sides take the two digits.
    visits: Vec<[bool; 2]>,
    /// The best step so far, with its type (1 to 4), which breaks ties.
    best: Option<(u8, Step)>,
}

impl Search<'_> {
    /// Adds `cell` on `side` to the loop, in which `with_extras` cells so far have the `extras`.
    fn extend(&mut self, (cell, side): (usize, usize), with_extras: usize, extras: Mask) {
        let board = self.position.board;
        let extra = board.digits(cell) & !self.pair;
        let (with_extras, extras) = (with_extras + usize::from(extra != 0), extras | extra);
        let is_outdone = |(_, best): &(u8, Step)| rating(self.cells.len() + 1) > best.rating;
        let is_impossible = |&(unit, _): &(usize, usize)| {
            self.visits[unit][side] | has_at_most(self.places(unit), 1)
        };
        if (with_extras > self.most_with_extras && !has_at_most(extras, 1))
            || board.units_of(cell).iter().any(is_impossible)
            || !self.position.can_use_uniqueness(cell)
            || self.best.as_ref().is_some_and(is_outdone)
            || self.position.is_stopped()
        {
            return;
        }
        self.cells.push(cell);
        board.units_of(cell).iter().for_each(|&(unit, _)| self.visits[unit][side] = true);
        let mut units = self.cells.iter().rev().flat_map(|&cell| board.units_of(cell));
        if let Some(&(unit, _)) = units.find(|&&(unit, _)| self.visits[unit] != [true; 2]) {
            let missing_side = usize::from(self.visits[unit][0]);
            for next in members(self.places(unit)).map(|place| board.cells_in(unit)[place]) {
                // A loop is searched only from the first of its cells that have no extras.
                let is_later = next > self.cells[0] || board.digits(next) != self.pair;
                if is_later && !self.cells.contains(&next) {
                    self.extend((next, missing_side), with_extras, extras);
                }
            }
        } else {
            self.close();
        }
        board.units_of(cell).iter().for_each(|&(unit, _)| self.visits[unit][side] = false);
        self.cells.pop();
    }

    /// The places in `unit` that have both digits.
    fn places(&self, unit: usize) -> Mask {
        let places = self.position.board.places(unit);
        places[self.digits[0]] & places[self.digits[1]]
    }

    fn close(&mut self) {
        let (board, cells) = (self.position.board, &self.cells);
        let escapes =
            Escapes::new(board, cells.iter().map(|&cell| (cell, board.digits(cell) & !self.pair)));
        let deductions = [
            escapes.lone_cell(),
            escapes.lone_digit(),
            escapes.with_set(self.pair),
            escapes.with_locked_digit(),
        ];
        for (kind, deduction) in
            (1..).zip(deductions).filter_map(|(kind, deduction)| Some((kind, deduction?)))
        {
            let rating = rating(cells.len()).plus(deduction.surcharge);
            if self
                .best
                .as_ref()
                .is_none_or(|(best_kind, best)| (rating, kind) < (best.rating, *best_kind))
            {
                let technique = if cells.len() == 4 {
                    Technique::UniqueRectangle
                } else {
                    Technique::UniqueLoop
                };
                let step = deduction.into_step(board, technique, self.opening(board));
                self.best = Some((kind, step.rated(rating)));
            }
        }
    }

    fn opening(&self, board: &Board) -> Account {
        let (cells, pair) =
            (board.name_cells(self.cells.iter().copied(), "and"), name_digits(self.pair, "and"));
        let reason =
            format!("If {cells} held only {pair}, those could be swapped for a second solution");
        Account::new(board.candidates_in(&self.cells), reason)
    }
}

fn rating(cells: usize) -> Rating {
    Rating::from_tenths(match cells {
        ..=4 => 45,
        5..=6 => 46,
        7..=8 => 47,
        _ => 50,
    })
}

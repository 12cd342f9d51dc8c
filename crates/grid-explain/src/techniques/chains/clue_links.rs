//! What the clues of a variant rule out under an assumption, and from which earlier claims.

use std::collections::VecDeque;

use grid_rules::Values;

use super::consequences::Consequences;
use crate::board::Mark;
use crate::clues::{Clue, Clues, Style};
use crate::mask::members;
use crate::net::{Claim, Net};

/// A chain uses a derived clue only while it has at most so many blanks, before the assumption.
/// Larger ones are many, and seldom rule anything out.
const MOST_DERIVED_BLANKS: usize = 4;

/// For each cell, the clues that a chain on `net` tries when the cell loses a candidate.
pub(crate) fn watchers(net: &Net, clues: &Clues) -> Vec<Vec<u32>> {
    let is_watched = |clue: &Clue| match clue.style {
        // Their foes say all that two cells can, unless one of them is narrowed.
        Style::Differ => clue.cells.len() > 2,
        Style::Innies => clue.blanks(&net.board) <= MOST_DERIVED_BLANKS,
        _ => true,
    };
    let is_watched = Vec::from_iter(clues.all.iter().map(is_watched));
    let of_cell = |cell| {
        clues.of_cell(cell).iter().filter(|&&it| is_watched[it]).map(|&it| it as u32).collect()
    };
    net.board.cells().map(of_cell).collect()
}

/// The candidates that an assumption has left, and the clues that have not yet been tried on them.
pub(super) struct Watch<'a> {
    net: &'a Net,
    clues: &'a Clues,
    left: Vec<Values>,
    /// How many claims `left` takes account of.
    seen: usize,
    waiting: VecDeque<u32>,
    is_waiting: Vec<bool>,
}

impl<'a> Watch<'a> {
    pub(super) fn new(net: &'a Net, clues: &'a Clues) -> Self {
        let left = net.board.cells().map(|cell| net.board.values(cell)).collect();
        let is_waiting = vec![false; clues.all.len()];
        Self { net, clues, left, seen: 0, waiting: VecDeque::new(), is_waiting }
    }

    /// The next clue that rules out anything after the claims `found`, and what it does.
    pub(super) fn next(&mut self, found: &Consequences) -> Option<(u32, Vec<Mark>)> {
        let news =
            found.inferences[std::mem::replace(&mut self.seen, found.inferences.len())..].iter();
        for claim in news.map(|it| it.claim).filter(|it| !it.holds()) {
            let Mark { cell, digit } = self.net.mark(claim.candidate());
            self.left[cell] &= !(1 << digit);
            for &clue in self.net.watchers(cell) {
                if !std::mem::replace(&mut self.is_waiting[clue as usize], true) {
                    self.waiting.push_back(clue);
                }
            }
        }
        let mut before = Vec::new();
        while let Some(nth) = self.waiting.pop_front() {
            self.is_waiting[nth as usize] = false;
            let clue = &self.clues.all[nth as usize];
            before.clear();
            before.extend(clue.cells.iter().map(|&cell| self.left[cell]));
            let after = clue.filter.narrowed(&before);
            if *after != *before {
                let mut lost = clue.lost(&before, &after);
                lost.retain(|mark| self.net.board.digits(mark.cell) != 0);
                // If the clue cannot be met, denying a true claim shows the contradiction at once.
                lost.sort_by_key(|mark| self.left[mark.cell].count_ones());
                return Some((nth, lost));
            }
        }
        None
    }
}

/// Few of the first `stall` claims of `found` by which `clue` rules out `victim`, as their indexes.
pub(super) fn causes(
    clue: &Clue,
    victim: Mark,
    net: &Net,
    found: &Consequences,
    stall: usize,
) -> Vec<usize> {
    let index_of = |cell, digit, holds| {
        found.index_of(Claim::new(net.number(Mark { cell, digit }), holds)).filter(|&it| it < stall)
    };
    // Each claim about another cell of the clue, with that cell and the digits that it leaves there.
    let mut claims: Vec<(usize, usize, Values)> = Vec::new();
    for &cell in clue.cells.iter().filter(|&&cell| cell != victim.cell) {
        let digits = members(net.board.digits(cell));
        let truth = digits.clone().find_map(|it| Some((index_of(cell, it, true)?, cell, 1 << it)));
        let denials = digits.filter_map(|it| Some((index_of(cell, it, false)?, cell, !(1 << it))));
        claims.extend(truth.into_iter().chain(denials.filter(|_| truth.is_none())));
    }
    claims.sort_unstable();
    claims.dedup();
    // The latest claims have the longest chains behind them, so they are dropped first.
    for nth in (0..claims.len()).rev() {
        let dropped = claims.remove(nth);
        let left = |&cell: &usize| {
            let start =
                if cell == victim.cell { 1 << victim.digit } else { net.board.values(cell) };
            claims.iter().filter(|it| it.1 == cell).fold(start, |left, it| left & it.2)
        };
        if !clue.filter.narrowed(&Vec::from_iter(clue.cells.iter().map(left))).contains(&0) {
            claims.insert(nth, dropped);
        }
    }
    // A clue that lists a cell twice may need no claim, but only an assumption may lack a cause.
    if claims.is_empty() { vec![0] } else { claims.into_iter().map(|(index, ..)| index).collect() }
}

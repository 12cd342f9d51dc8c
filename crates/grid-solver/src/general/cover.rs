//! What is left of a puzzle, as an exact-cover problem: choose one item of each set.

use super::board::{Board, Candidate};
use super::mask::Mask;

/// The most sets that an item is in: a cell, and its digit in a row, a column and a block.
pub(super) const KINDS: usize = 4;

pub(super) struct Cover {
    /// The open candidates.
    pub(super) items: Vec<Candidate>,
    /// The items of each open group, starting with the cells.
    pub(super) sets: Vec<Vec<u32>>,
    /// For each item, the sets that contain it. Only the first `kinds` are used.
    pub(super) sets_of: Vec<[u32; KINDS]>,
    pub(super) kinds: usize,
}

impl Cover {
    pub(super) fn new<M: Mask>(board: &Board<M>) -> Self {
        let (mut numbers, mut sets) = (vec![0; board.group_count()], Vec::new());
        let open_groups = || board.groups().filter(|&group| board.mask(group).has_several());
        for group in open_groups() {
            numbers[board.index(group)] = sets.len();
            sets.push(Vec::new());
        }
        let (mut items, mut sets_of) = (Vec::new(), Vec::new());
        for cell in open_groups().filter(|group| group.is_cell()) {
            for candidate in board.mask(cell).members().map(|digit| board.candidate(cell, digit)) {
                let mut own = [0; KINDS];
                for (own, (group, _)) in own.iter_mut().zip(board.memberships(candidate)) {
                    *own = numbers[board.index(group)] as u32;
                    sets[*own as usize].push(items.len() as u32);
                }
                items.push(candidate);
                sets_of.push(own);
            }
        }
        Self { items, sets, sets_of, kinds: board.kinds() }
    }

    /// The open cells. Each other kind has as many sets.
    pub(super) fn cells(&self) -> usize {
        self.sets.len() / self.kinds
    }
}

//! Depth-first search that counts every solution once.
//!
//! Plain backtracking solves ordinary puzzles, and lists solutions that lie close together. After
//! too long without a solution, it hands the whole subtree that has none so far to the
//! [`portfolio`]. That either proves the subtree empty, or finds a solution, from which the search
//! continues.

use super::board::{Board, Candidate, Conflict, Group};
use super::mask::Mask;
use super::portfolio;
use crate::tally::{Halt, Tally};
use crate::{Backend, Limits, Stop};

// Work is counted in groups looked at, plus a flat charge for each guess.
const GUESS: usize = 256;
const CHECK_INTERVAL: usize = 1 << 16;

/// A state that the search can return to.
#[derive(Clone, Copy)]
struct Node {
    depth: usize,
    mark: usize,
    open: usize,
}

struct Tree<M> {
    board: Board<M>,
    /// The guesses whose other outcomes are yet to be tried, each with the state before it.
    forks: Vec<(Candidate, Node)>,
    /// The groups. Only the first `open` of them may still have several candidates.
    groups: Vec<Group>,
    open: usize,
    /// One more than the conflicts that each group has had. Guessing where
    /// conflicts arise keeps a small contradiction from being found over and over.
    weights: Vec<u32>,
    /// The root of the largest subtree around the current node that has no solution yet.
    barren: Node,
    barren_work: usize,
}

/// `patience` is how much work may pass without a solution before the portfolio is called.
pub(super) fn enumerate<M: Mask>(
    backend: Backend,
    board: Board<M>,
    patience: usize,
    limits: &Limits,
    tally: &mut Tally<'_>,
) -> Result<(), Halt> {
    let groups: Vec<_> = board.groups().filter(|&group| board.mask(group).has_several()).collect();
    let weights = vec![1; board.group_count()];
    let barren = Node { depth: 0, mark: board.mark(), open: groups.len() };
    let mut tree = Tree {
        board,
        forks: Vec::new(),
        open: groups.len(),
        groups,
        weights,
        barren,
        barren_work: 0,
    };
    let (mut work, mut guesses) = (0, 0);
    loop {
        work += tree.open + GUESS;
        tree.barren_work = tree.barren_work.saturating_add(tree.open + GUESS);
        if work > CHECK_INTERVAL {
            work = 0;
            limits.check()?;
        }
        if tree.barren_work > patience && !limits.counts_guesses() {
            tree.return_to(tree.barren);
            if let Some(solution) = portfolio::find(backend, &mut tree.board, limits)? {
                // Count it first: that may end the search, and save the walk.
                tally.add(1, || &solution)?;
                tree.walk_to(&solution, limits)?;
            }
        } else if let Some(group) = tree.narrowest_group() {
            guesses += 1;
            limits.check_guess(guesses)?;
            if tree.guess(tree.board.candidate(group, tree.board.mask(group).lowest())) {
                continue;
            }
        } else {
            tally.add(1, || tree.board.values())?;
            tree.barren = tree.here();
        }
        if !tree.backtrack() {
            return Ok(());
        }
    }
}

impl<M: Mask> Tree<M> {
    fn here(&self) -> Node {
        Node { depth: self.forks.len(), mark: self.board.mark(), open: self.open }
    }

    fn return_to(&mut self, node: Node) {
        self.forks.truncate(node.depth);
        self.board.undo(node.mark);
        self.open = node.open;
    }

    /// The open group with the fewest candidates for its weight.
    fn narrowest_group(&mut self) -> Option<Group> {
        let (mut best, mut best_size, mut best_weight) = (None, 1, 0);
        let mut nth = 0;
        while nth < self.open {
            let group = self.groups[nth];
            let mask = self.board.mask(group);
            if !mask.has_several() {
                self.open -= 1;
                self.groups.swap(nth, self.open);
                continue;
            }
            let weight = u64::from(self.weights[self.board.index(group)]);
            if 2 * best_weight < best_size * weight
                && u64::from(mask.len()) * best_weight < best_size * weight
            {
                (best, best_size, best_weight) = (Some(group), u64::from(mask.len()), weight);
            }
            nth += 1;
        }
        best
    }

    /// Returns whether the guess survives propagation.
    fn guess(&mut self, guess: Candidate) -> bool {
        self.forks.push((guess, self.here()));
        let result = self.board.assume(guess);
        self.survives(result)
    }

    /// Guesses the value of `solution` in each open cell, and records a fork for each.
    fn walk_to(&mut self, solution: &[u8], limits: &Limits) -> Result<(), Stop> {
        for (cell, &value) in self.board.groups().zip(solution) {
            if self.board.mask(cell).has_several() {
                limits.check()?;
                self.guess(self.board.candidate(cell, usize::from(value - 1)));
            }
        }
        self.barren = self.here();
        Ok(())
    }

    /// Moves to the next branch that propagation does not refute, if there is one.
    fn backtrack(&mut self) -> bool {
        while let Some(&(guess, node)) = self.forks.last() {
            self.return_to(node);
            let result = self.board.deny(guess);
            if self.survives(result) {
                if node.depth < self.barren.depth {
                    (self.barren, self.barren_work) = (self.here(), 0);
                }
                return true;
            }
        }
        false
    }

    fn survives(&mut self, result: Result<(), Conflict>) -> bool {
        let Err(Conflict(group)) = result else { return true };
        let weight = &mut self.weights[self.board.index(group)];
        *weight = weight.saturating_add(1);
        false
    }
}

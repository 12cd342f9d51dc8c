//! What a technique is given to search.

use std::cell::{Cell, OnceCell};
use std::rc::Rc;

use grid_solver::{Limits, Stop};

use crate::board::{Board, Mark, Moment};
use crate::clues::Clues;
use crate::net::Net;
use crate::rating::Rating;
use crate::step::{Account, Step};
use crate::words::select;

/// What stays the same from one step to the next.
#[derive(Clone, Copy)]
pub(crate) struct Setting<'a> {
    /// The true digit of each cell. It only saves trying to refute true candidates.
    pub(crate) solution: &'a [usize],
    pub(crate) clues: Option<&'a Rc<Clues>>,
    pub(crate) limits: &'a Limits,
    /// What is left of the [effort](crate::Explainer::with_effort) allowed.
    pub(crate) effort: &'a Cell<u64>,
    /// Whether the steps need explanations.
    pub(crate) wants_accounts: bool,
    /// Whether the solution is known to be the only one.
    pub(crate) is_unique: bool,
}

impl Setting<'_> {
    /// Whether steps may be skipped that cannot change the rating. That is proved only without clues.
    pub(crate) fn takes_shortcuts(&self) -> bool {
        !self.wants_accounts && self.is_unique && self.clues.is_none()
    }

    /// Counts one unit of effort. Once this fails, it always does.
    pub(crate) fn spend(&self) -> Result<(), Stop> {
        self.effort.set(self.effort.get().checked_sub(1).ok_or(Stop::Guesses)?);
        self.limits.check()
    }
}

/// A position of a puzzle that has a solution.
pub(crate) struct Position<'a> {
    pub(crate) board: &'a Board,
    pub(crate) setting: Setting<'a>,
    /// When the current technique last found nothing.
    pub(crate) since: Moment,
    /// The hardest step so far.
    pub(crate) hardest: Rating,
    /// The cell of the last step by nested chains.
    pub(crate) last_cell: usize,
    net: OnceCell<Rc<Net>>,
}

impl<'a> Position<'a> {
    pub(crate) fn new(board: &'a Board, setting: Setting<'a>) -> Self {
        let (since, hardest, last_cell, net) = Default::default();
        Self { board, setting, since, hardest, last_cell, net }
    }

    /// Whether a limit is reached. Long searches then give up, and their results are discarded.
    pub(super) fn is_stopped(&self) -> bool {
        self.setting.spend().is_err()
    }

    /// Whether no limit but that of effort is reached. Unlike [`is_stopped`](Self::is_stopped), it spends none.
    pub(super) fn has_time(&self) -> bool {
        self.setting.limits.check().is_ok()
    }

    /// Whether a pattern that would give a second solution proves anything at `cell`. It does not
    /// where a rule besides the units could tell the two apart.
    pub(super) fn can_use_uniqueness(&self, cell: usize) -> bool {
        self.setting.is_unique && !self.setting.clues.is_some_and(|clues| clues.touch(cell))
    }

    pub(super) fn is_true(&self, mark: Mark) -> bool {
        self.setting.solution[mark.cell] == mark.digit
    }

    pub(super) fn net(&self) -> &Rc<Net> {
        self.net.get_or_init(|| Rc::new(Net::new(self.board.clone(), self.setting.clues.cloned())))
    }

    /// The candidates of the [`net`](Self::net) that are not in the solution.
    pub(super) fn false_candidates(&self) -> Vec<u32> {
        select(self.net().candidates(), |it| !self.is_true(self.net().mark(it)))
    }

    /// `step`, with its `account` if that is wanted.
    pub(super) fn told(&self, step: Step, account: impl FnOnce() -> Account) -> Step {
        if self.setting.wants_accounts { step.with(account()) } else { step }
    }
}

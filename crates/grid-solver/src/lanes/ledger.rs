//! Each puzzle's solution count and remaining budget, and the number of unfinished searches.
//!
//! A search starts with a puzzle or a split. It ends in a contradiction or a solution, or is
//! dropped. A count is exact only when every search that started has ended.

use fearless_simd::Simd;

use super::frame::Frame;
use super::plane::Plane;

/// Lane-rounds that a puzzle may take: several times what the hardest known need.
/// Past it, the search is thrashing, and the one-puzzle engines do better.
const BUDGET: i64 = 1 << 14;

/// A search that yields solutions is not thrashing.
const BUDGET_PER_SOLUTION: i64 = 64;

/// Lanes cannot time each puzzle, so under a timeout solutions beyond this earn no more budget.
const SOLUTIONS_UNDER_TIMEOUT: u64 = 1 << 14;

#[derive(Clone, Copy, Default)]
struct Account {
    solutions: u64,
    /// Positive once the puzzle is loaded. After it runs out, it is never raised again.
    budget: i64,
}

pub(super) struct Ledger {
    accounts: Vec<Account>,
    limit: u64,
    rewarded_solutions: u64,
    has_dropped_any: bool,
    /// Lanes that have begun and not ended, in the frame or on the stack.
    outstanding: usize,
}

impl Ledger {
    pub(super) fn new(puzzles: usize, limit: u64, has_timeout: bool) -> Self {
        let rewarded_solutions = if has_timeout { SOLUTIONS_UNDER_TIMEOUT } else { u64::MAX };
        Self {
            accounts: vec![Account::default(); puzzles],
            limit,
            rewarded_solutions,
            has_dropped_any: false,
            outstanding: 0,
        }
    }

    #[inline(always)]
    pub(super) fn open(&mut self, puzzle: usize) {
        self.accounts[puzzle].budget = BUDGET;
        self.outstanding += 1;
    }

    /// Records that each of `lanes` has split in two.
    #[inline(always)]
    pub(super) fn add_splits<S: Simd>(&mut self, lanes: Plane<S>) {
        self.outstanding += lanes.count();
    }

    #[inline(always)]
    pub(super) fn add_contradictions<S: Simd>(&mut self, lanes: Plane<S>) {
        self.outstanding -= lanes.count();
    }

    #[inline(always)]
    pub(super) fn is_balanced(&self) -> bool {
        self.outstanding == 0
    }

    /// Counts a lane's solution `weight` times. Returns the puzzle's solutions so far.
    #[inline(always)]
    pub(super) fn add_solution(&mut self, puzzle: usize, weight: u64) -> u64 {
        let account = &mut self.accounts[puzzle];
        account.solutions = account.solutions.saturating_add(weight);
        self.outstanding -= 1;
        self.has_dropped_any |= account.solutions >= self.limit;
        if account.budget > 0 && account.solutions < self.rewarded_solutions {
            account.budget += BUDGET_PER_SOLUTION;
        }
        account.solutions
    }

    /// Takes `rounds` from the budget for each of `lanes`, and returns those still worth searching.
    /// The `spared` lanes continue even if their puzzle has reached the solution limit.
    #[inline(always)]
    pub(super) fn charge<S: Simd>(
        &mut self,
        frame: &Frame<S>,
        lanes: Plane<S>,
        spared: Plane<S>,
        rounds: u32,
    ) -> Plane<S> {
        let owners = frame.owners.listed();
        let mut needed = Plane::zeros(frame.simd());
        for lane in lanes.lanes() {
            let account = &mut self.accounts[usize::from(owners.get(lane))];
            account.budget -= i64::from(rounds);
            needed.0[lane.word] |= u64::from(
                (account.budget > 0) & ((account.solutions < self.limit) | spared.has(lane)),
            ) << lane.bit;
        }
        let dropped = (needed ^ lanes).count();
        self.has_dropped_any |= dropped > 0;
        self.outstanding -= dropped;
        needed
    }

    /// Records that the puzzles of `lanes` will not be searched to their end.
    #[inline(always)]
    pub(super) fn abandon<S: Simd>(&mut self, frame: &Frame<S>, lanes: Plane<S>) {
        if !lanes.is_empty() {
            let owners = frame.owners.listed();
            for lane in lanes.lanes() {
                self.accounts[usize::from(owners.get(lane))].budget = 0;
            }
        }
    }

    /// Whether some puzzle has reached its limit or run out of budget.
    pub(super) fn has_dropped_any(&self) -> bool {
        self.has_dropped_any
    }

    /// Sets `found` for each puzzle that reached the limit, or was searched to its end.
    pub(super) fn report(&self, found: &mut [Option<u64>]) {
        for (account, found) in self.accounts.iter().zip(found) {
            if (account.budget > 0 && self.is_balanced()) || account.solutions >= self.limit {
                *found = Some(account.solutions);
            }
        }
    }
}

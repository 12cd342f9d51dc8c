//! Which circuits run in a pass. Each pays for its gates, and earns by the conflicts that it finds,
//! so those that do little in this part of the search are mostly skipped.

use super::network::Filter;
use super::plane::LANES;

// These were tuned on the benchmark, where halving or doubling one changes little.
/// A filter that is no circuit takes about as long as this many gates.
const GATES_OF_OTHERS: usize = 150;
/// So many conflicts earn the cost of a pass of all the filters.
const CONFLICTS_FOR_A_PASS: usize = 64;
/// A circuit that finds nothing still runs in one pass of this many.
const LONGEST_WAIT: usize = 8;
/// A circuit starts with the cost of this many runs, and can save no more.
const MAX_SAVED_RUNS: usize = 32;

/// In gates. Filters that are no circuits are free.
struct Account {
    cost: usize,
    balance: usize,
}

pub(super) struct Budget {
    accounts: Vec<Account>,
    /// What one conflict earns.
    reward: usize,
}

impl Budget {
    pub(super) fn new(filters: &[Filter]) -> Self {
        let costs = filters.iter().map(|filter| filter.gates().unwrap_or(0));
        let pass: usize = filters.iter().map(|it| it.gates().unwrap_or(GATES_OF_OTHERS)).sum();
        Self {
            accounts: costs.map(|cost| Account { cost, balance: cost * MAX_SAVED_RUNS }).collect(),
            reward: pass / CONFLICTS_FOR_A_PASS,
        }
    }

    /// Whether the `nth` filter runs in this pass.
    #[inline(always)]
    pub(super) fn allows(&mut self, nth: usize) -> bool {
        let Account { cost, balance } = &mut self.accounts[nth];
        *balance += cost.div_ceil(LONGEST_WAIT);
        balance >= cost
    }

    /// Records a run. It costs less with fewer `lanes`, since those have fewer `conflicts` to find.
    #[inline(always)]
    pub(super) fn charge(&mut self, nth: usize, lanes: u32, conflicts: u32) {
        let Account { cost, balance } = &mut self.accounts[nth];
        let left = balance.saturating_sub(*cost * lanes as usize / LANES);
        *balance = (left + conflicts as usize * self.reward).min(*cost * MAX_SAVED_RUNS);
    }
}

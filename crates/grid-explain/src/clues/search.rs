//! A search of the *fillings* of one clue: the ways to give each of its cells a candidate.

use grid_rules::Values;
use rustc_hash::FxHashMap;

use super::bounds::term_range;
use super::condition::{Condition, State};

/// The most cells among which a search keeps track of those that must differ. No unit has more.
pub(super) const MAX_DIFFERING: usize = Values::BITS as usize;
/// A search gives up after this many branches, and then rules nothing out. An empty row of a 9×9
/// with an outside clue takes a fifth of that at most.
const MAX_BRANCHES: usize = 100_000;
/// The outcome of a branch is remembered only if this many cells are left. Fewer are quicker to redo.
const FEWEST_TO_REMEMBER: usize = 4;

/// A set of digits for each of the first cells.
pub(super) type Digits = [Values; MAX_DIFFERING];

pub(super) struct Search<'a> {
    condition: &'a Condition,
    candidates: &'a [Values],
    /// For each cell, the candidates of the later cells that must differ from it. It may be empty.
    rivals: Vec<Digits>,
    /// For a sum, the lowest and highest sum so far that can still reach the total, after each cell.
    viable: Vec<(State, State)>,
    /// The candidates that are not yet known to be in a filling.
    doubted: Vec<Values>,
    outcomes: FxHashMap<(usize, State, Digits), bool>,
    branches: usize,
}

impl<'a> Search<'a> {
    /// `rivals` has, for each cell, every digit for the later cells that must differ from it.
    pub(super) fn new(
        condition: &'a Condition,
        rivals: &[Digits],
        candidates: &'a [Values],
    ) -> Self {
        let mut viable = Vec::new();
        if let Condition::Sum { weights, total } = condition {
            viable.resize(weights.len(), (*total, *total));
            for place in (1..weights.len()).rev() {
                let (low, high) = term_range(weights[place], candidates[place]);
                viable[place - 1] = (viable[place].0 - high, viable[place].1 - low);
            }
        }
        let own: Digits = std::array::from_fn(|place| candidates.get(place).copied().unwrap_or(0));
        let rivals =
            rivals.iter().map(|it| std::array::from_fn(|place| it[place] & own[place])).collect();
        let (doubted, outcomes, branches) = Default::default();
        Self { condition, candidates, rivals, viable, doubted, outcomes, branches }
    }

    /// Whether there may be a filling.
    pub(super) fn finds_any(mut self) -> bool {
        self.visit(0, 0, Digits::default())
    }

    /// For each cell, the candidates that are in no filling.
    pub(super) fn unused(mut self) -> Vec<Values> {
        self.doubted = self.candidates.to_vec();
        self.visit(0, 0, Digits::default());
        if self.branches > MAX_BRANCHES {
            self.doubted.fill(0);
        }
        self.doubted
    }

    /// Every filling, as a digit for each cell, unless there are more than `most`.
    pub(super) fn all(mut self, most: usize) -> Option<Vec<Vec<usize>>> {
        let mut found = Vec::new();
        self.list(&mut Vec::new(), (0, Digits::default()), &mut found, most)?;
        found.sort_unstable();
        found.dedup();
        Some(found)
    }

    /// Visits each digit that the cell at `place` can take, with the next state and what is then barred.
    #[inline]
    fn each_option(
        &mut self,
        (place, state, barred): (usize, State, Digits),
        mut visit: impl FnMut(&mut Self, usize, State, Digits),
    ) {
        let digits = self.candidates[place] & !barred.get(place).unwrap_or(&0);
        let (low, high) = self.viable.get(place).copied().unwrap_or((State::MIN, State::MAX));
        let rivals = self.rivals.get(place).copied().unwrap_or_default();
        // Branches that differ only in earlier cells then share their outcome.
        let barred: Digits = std::array::from_fn(|it| if it > place { barred[it] } else { 0 });
        self.condition.each_move(place, state, digits, |digit, next| {
            if (low..=high).contains(&next) {
                visit(
                    self,
                    digit,
                    next,
                    std::array::from_fn(|it| barred[it] | rivals[it] & 1 << digit),
                );
            }
        });
    }

    /// Whether the cells from `place` can be filled. It goes on after the first filling only while
    /// that could clear a doubted candidate.
    fn visit(&mut self, place: usize, state: State, barred: Digits) -> bool {
        let left = self.candidates.len() - place;
        if left == 0 {
            return self.condition.accepts(state);
        }
        self.branches += 1;
        if self.branches > MAX_BRANCHES {
            return true;
        }
        let key = (left >= FEWEST_TO_REMEMBER && place > 1).then_some((place, state, barred));
        if let Some(&outcome) = key.and_then(|key| self.outcomes.get(&key)) {
            return outcome;
        }
        let mut is_fillable = false;
        self.each_option((place, state, barred), |search, digit, next, barred| {
            if (!is_fillable || search.could_clear(place, digit, &barred))
                && search.visit(place + 1, next, barred)
            {
                is_fillable = true;
                search.doubted.get_mut(place).into_iter().for_each(|it| *it &= !(1 << digit));
            }
        });
        key.map(|key| self.outcomes.insert(key, is_fillable));
        is_fillable
    }

    fn could_clear(&self, place: usize, digit: usize, barred: &Digits) -> bool {
        let mut later = self.doubted.iter().enumerate().skip(place + 1);
        self.doubted.get(place).is_some_and(|own| own >> digit & 1 == 1)
            || later.any(|(place, doubted)| doubted & !barred.get(place).unwrap_or(&0) != 0)
    }

    fn list(
        &mut self,
        start: &mut Vec<usize>,
        (state, barred): (State, Digits),
        found: &mut Vec<Vec<usize>>,
        most: usize,
    ) -> Option<()> {
        if start.len() == self.candidates.len() {
            found.push(start.clone());
            return (found.len() <= most).then_some(());
        }
        let mut options = Vec::new();
        self.each_option((start.len(), state, barred), |_, digit, next, barred| {
            options.push((digit, next, barred))
        });
        for (digit, next, barred) in options {
            start.push(digit);
            if self.visit(start.len(), next, barred) {
                (self.branches <= MAX_BRANCHES).then_some(())?;
                self.list(start, (next, barred), found, most)?;
            }
            start.pop();
        }
        Some(())
    }
}

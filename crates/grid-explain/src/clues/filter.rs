//! Which candidates a clue allows, given those of all its cells.

use std::cell::RefCell;
use std::rc::Rc;

use grid_rules::Values;
use rustc_hash::FxHashMap;

use super::bounds::{self, Term};
use super::condition::Condition;
use super::search::{Digits, MAX_DIFFERING, Search};

/// The most candidate sets that one filter remembers. Chains ask the same questions many times.
const MAX_REMEMBERED: usize = 1 << 14;

/// What some candidates have been narrowed to.
type Remembered = FxHashMap<Box<[Values]>, Rc<[Values]>>;

/// A condition, and which of its cells must differ. Cells are known by their places in the clue.
pub(crate) struct Filter {
    condition: Condition,
    rivals: Vec<Digits>,
    terms: Vec<Term>,
    remembered: RefCell<Remembered>,
}

impl Filter {
    /// The filter of a `condition` on `cells`, of which some are known to `differ`.
    pub(super) fn new(
        condition: Condition,
        cells: &[usize],
        differ: &dyn Fn(usize, usize) -> bool,
    ) -> Self {
        let differ = |one: usize, other: usize| {
            matches!(condition, Condition::Differ) || differ(cells[one], cells[other])
        };
        let rivals_of = |place: usize| {
            let is_rival = |later| later > place && later < cells.len() && differ(place, later);
            std::array::from_fn(|later| if is_rival(later) { Values::MAX } else { 0 })
        };
        let tracked = if cells.len() <= MAX_DIFFERING { cells.len() } else { 0 };
        let rivals = (0..tracked).map(rivals_of).collect();
        let terms = match &condition {
            Condition::Sum { weights, .. } => Term::all(weights, differ),
            _ => Vec::new(),
        };
        Self { condition, rivals, terms, remembered: RefCell::default() }
    }

    pub(crate) fn condition(&self) -> &Condition {
        &self.condition
    }

    /// The `candidates` that are in some filling. With no filling, every cell has none.
    pub(crate) fn narrowed(&self, candidates: &[Values]) -> Rc<[Values]> {
        if let Some(known) = self.remembered.borrow().get(candidates) {
            return Rc::clone(known);
        }
        let mut kept = match &self.condition {
            Condition::SameValues => shared_by_halves(candidates),
            Condition::Any(options) => allowed_by_any(options, candidates),
            _ => without(candidates, self.search(candidates).unused()),
        };
        if kept.contains(&0) {
            kept.fill(0);
        }
        let (kept, mut remembered) = (Rc::from(kept), self.remembered.borrow_mut());
        if remembered.len() * candidates.len() >= MAX_REMEMBERED {
            remembered.clear();
        }
        remembered.insert(candidates.into(), Rc::clone(&kept));
        kept
    }

    /// The `candidates` that are left by a first look: by the bounds of a sum, or else with no regard
    /// to which cells must differ.
    pub(crate) fn roughly_narrowed(&self, candidates: &[Values]) -> Vec<Values> {
        match &self.condition {
            Condition::Sum { total, .. } => bounds::narrowed(&self.terms, *total, candidates),
            Condition::SameValues | Condition::Any(_) => candidates.to_vec(),
            _ => without(candidates, Search::new(&self.condition, &[], candidates).unused()),
        }
    }

    /// Whether the `candidates` may have a filling. Only `false` is certain.
    pub(crate) fn is_fillable(&self, candidates: &[Values]) -> bool {
        !candidates.contains(&0)
            && match self.condition.is_sequential() {
                true => self.search(candidates).finds_any(),
                false => !self.narrowed(candidates).contains(&0),
            }
    }

    /// Every filling, as a digit for each cell, if there are at `most` so many and they can be listed.
    pub(crate) fn fillings(&self, candidates: &[Values], most: usize) -> Option<Vec<Vec<usize>>> {
        self.condition.is_sequential().then(|| self.search(candidates).all(most))?
    }

    /// For a sum, the lowest and highest value of its cells of positive weight, or else of the others.
    pub(crate) fn range_of_side(&self, candidates: &[Values], is_positive: bool) -> (i64, i64) {
        let terms = self.terms.iter().filter(|term| (term.weight > 0) == is_positive);
        let ranges = terms.map(|term| term.range(candidates, None));
        let (low, high) = ranges.fold((0, 0), |all, it| (all.0 + it.0, all.1 + it.1));
        if is_positive { (low, high) } else { (-high, -low) }
    }

    fn search<'a>(&'a self, candidates: &'a [Values]) -> Search<'a> {
        Search::new(&self.condition, &self.rivals, candidates)
    }
}

fn without(candidates: &[Values], mut unused: Vec<Values>) -> Vec<Values> {
    unused.iter_mut().zip(candidates).for_each(|(unused, own)| *unused = own & !*unused);
    unused
}

/// Keeps the digits that both halves can hold. A digit that one half is sure of, and that the other
/// has one place for, goes there.
fn shared_by_halves(candidates: &[Values]) -> Vec<Values> {
    let (first, second) = candidates.split_at(candidates.len() / 2);
    let narrowed = |own: &[Values], other: &[Values]| {
        let possible = other.iter().fold(0, |all, it| all | it);
        let certain = other.iter().filter(|it| it.is_power_of_two()).fold(0, |all, it| all | it);
        let twice = own.iter().fold((0, 0), |(once, twice), it| (once | it, twice | once & it)).1;
        let kept = |&digits: &Values| match digits & certain & !twice {
            0 => digits & possible,
            needed => {
                if needed.is_power_of_two() {
                    needed
                } else {
                    0
                }
            }
        };
        own.iter().map(kept).collect::<Vec<_>>()
    };
    [narrowed(first, second), narrowed(second, first)].concat()
}

/// The candidates that some option keeps, once its parts have each narrowed what the last one left.
fn allowed_by_any(options: &[Vec<(Vec<usize>, Filter)>], candidates: &[Values]) -> Vec<Values> {
    let mut allowed = vec![0; candidates.len()];
    for parts in options {
        let mut kept = candidates.to_vec();
        let is_possible = parts.iter().all(|(places, filter)| {
            let own = Vec::from_iter(places.iter().map(|&place| kept[place]));
            places.iter().zip(filter.narrowed(&own).iter()).for_each(|(&at, it)| kept[at] &= it);
            // A sum whose cells all cancel has no cell to empty.
            !kept.contains(&0) && (!own.is_empty() || filter.is_fillable(&own))
        });
        if is_possible {
            allowed.iter_mut().zip(kept).for_each(|(allowed, kept)| *allowed |= kept);
        }
    }
    allowed
}

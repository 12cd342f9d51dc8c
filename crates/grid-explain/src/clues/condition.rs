//! What a clue requires of its cells, in a form that a search can follow cell by cell.

use grid_core::Automaton;
use grid_rules::{Primitive, Relation, Values};

use super::filter::Filter;
use crate::mask::members;
use crate::words::distinct;

/// What is known after the values of a clue's first few cells. Its meaning depends on the condition.
pub(super) type State = i64;

pub(crate) enum Condition {
    Allowed(Values),
    /// Nothing more than that the cells differ, which the [`Filter`] sees to.
    Differ,
    /// For each digit of a cell, those that the next cell may have. The state is the last digit.
    Path([Values; Values::BITS as usize]),
    /// The state is the sum so far.
    Sum {
        weights: Vec<i64>,
        total: i64,
    },
    /// These values occur. The state has a bit for each that has.
    Contains(Vec<u8>),
    Automaton(Automaton),
    /// The first half of the cells holds the same values as the second.
    SameValues,
    /// Each option is some filters, with the places of their cells.
    Any(Vec<Vec<(Vec<usize>, Filter)>>),
}

impl Condition {
    /// The cells of `primitive` and its condition, given which cells are known to `differ`.
    pub(super) fn of(
        primitive: &Primitive,
        differ: &dyn Fn(usize, usize) -> bool,
    ) -> (Vec<usize>, Self) {
        let (cells, condition) = match primitive {
            Primitive::Allowed(cell, values) => (vec![*cell], Self::Allowed(*values)),
            Primitive::Differ(cells) => (cells.clone(), Self::Differ),
            Primitive::Pair(cells, relation) => (cells.to_vec(), Self::path(relation)),
            Primitive::Linear(sum) => {
                let weights = sum.weights().values().map(|&it| it.into()).collect();
                let cells = sum.weights().keys().copied().collect();
                (cells, Self::Sum { weights, total: sum.total().into() })
            }
            Primitive::Contains(cells, values) => (cells.clone(), Self::Contains(values.clone())),
            Primitive::SameValues(halves) => (halves.concat(), Self::SameValues),
            Primitive::Automaton(cells, it) => (cells.clone(), Self::Automaton(it.clone())),
            Primitive::Any(options) => return Self::any(options, differ),
        };
        (cells.into_iter().map(usize::from).collect(), condition)
    }

    fn path(relation: &Relation) -> Self {
        Self::Path(relation.partners())
    }

    fn any(
        options: &[Vec<Primitive>],
        differ: &dyn Fn(usize, usize) -> bool,
    ) -> (Vec<usize>, Self) {
        let parts = |option: &Vec<_>| Vec::from_iter(option.iter().map(|it| Self::of(it, differ)));
        let options: Vec<_> = options.iter().map(parts).collect();
        let all = distinct(options.iter().flatten().flat_map(|(cells, _)| cells.iter().copied()));
        let filter = |(cells, condition): (Vec<usize>, Self)| {
            let places = cells.iter().map(|cell| all.partition_point(|it| it < cell)).collect();
            (places, Filter::new(condition, &cells, differ))
        };
        let options = options.into_iter().map(|parts| parts.into_iter().map(filter).collect());
        let any = Self::Any(options.collect());
        (all, any)
    }

    /// Whether it can be followed cell by cell. Only then do the methods below apply.
    pub(super) fn is_sequential(&self) -> bool {
        !matches!(self, Self::SameValues | Self::Any(_))
    }

    /// Each of `digits` that the cell at `place` may have in `state`, with the state after it.
    pub(super) fn moves(
        &self,
        place: usize,
        state: State,
        digits: Values,
    ) -> impl Iterator<Item = (usize, State)> {
        let (digits, listed, wanted) = match self {
            Self::Allowed(allowed) => (digits & allowed, &[][..], 0),
            Self::Path(partners) if place > 0 => (digits & partners[state as usize], &[][..], 0),
            Self::Automaton(automaton) => (0, automaton.transitions(), digits),
            _ => (digits, &[][..], 0),
        };
        let next = move |digit: usize| match self {
            Self::Path(_) => digit as State,
            Self::Sum { weights, .. } => state + weights[place] * (digit as i64 + 1),
            Self::Contains(values) => {
                let is_new = |&nth: &usize| state >> nth & 1 == 0;
                let mut missing = (0..values.len()).filter(is_new);
                state
                    | missing
                        .find(|&nth| usize::from(values[nth]) == digit + 1)
                        .map_or(0, |it| 1 << it)
            }
            _ => state,
        };
        let first = listed.partition_point(|it| State::from(it.from) < state);
        let listed = listed[first..].iter().take_while(move |it| State::from(it.from) == state);
        let listed = listed.map(|it| (usize::from(it.value).wrapping_sub(1), State::from(it.to)));
        let is_wanted = move |&(digit, _): &(usize, _)| {
            digit < Values::BITS as usize && wanted >> digit & 1 == 1
        };
        members(digits.into())
            .map(move |digit| (digit, next(digit)))
            .chain(listed.filter(is_wanted))
    }

    /// Whether it holds, if the last cell leaves it in `state`.
    pub(super) fn accepts(&self, state: State) -> bool {
        match self {
            Self::Sum { total, .. } => state == *total,
            Self::Contains(values) => state.count_ones() as usize == values.len(),
            Self::Automaton(automaton) => automaton.accepts(state as u32),
            _ => true,
        }
    }
}

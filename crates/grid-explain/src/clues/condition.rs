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
    /// The state is a place in this list.
    Automaton(Vec<Node>),
    /// The first half of the cells holds the same values as the second.
    SameValues,
    /// Each option is some filters, with the places of their cells.
    Any(Vec<Vec<(Vec<usize>, Filter)>>),
}

/// A state of an automaton.
pub(crate) struct Node {
    accepts: bool,
    /// Each digit that it reads, with the next state.
    moves: Vec<(u8, u32)>,
}

/// The states of `automaton`, numbered without gaps so that they can be looked up.
fn nodes_of(automaton: &Automaton) -> Vec<Node> {
    let transitions = automaton.transitions();
    let states = distinct(transitions.iter().flat_map(|it| [it.from, it.to]).chain([0]));
    let number = |state| states.partition_point(|&it| it < state);
    let node = |&state: &u32| Node { accepts: automaton.accepts(state), moves: Vec::new() };
    let mut nodes = Vec::from_iter(states.iter().map(node));
    for it in transitions.iter().filter(|it| (1..=Values::BITS).contains(&it.value.into())) {
        nodes[number(it.from)].moves.push((it.value - 1, number(it.to) as u32));
    }
    nodes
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
            Primitive::Automaton(cells, it) => (cells.clone(), Self::Automaton(nodes_of(it))),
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

    /// Visits each of `digits` that the cell at `place` may have in `state`, with the state after it.
    #[inline]
    pub(super) fn each_move(
        &self,
        place: usize,
        state: State,
        digits: Values,
        mut visit: impl FnMut(usize, State),
    ) {
        let each = |digits: Values| members(digits.into());
        match self {
            Self::Allowed(allowed) => each(digits & allowed).for_each(|digit| visit(digit, state)),
            Self::Path(partners) => {
                let allowed = if place == 0 { digits } else { digits & partners[state as usize] };
                each(allowed).for_each(|digit| visit(digit, digit as State));
            }
            Self::Sum { weights, .. } => {
                each(digits)
                    .for_each(|digit| visit(digit, state + weights[place] * (digit as i64 + 1)));
            }
            Self::Contains(values) => each(digits).for_each(|digit| {
                let is_new =
                    |&nth: &usize| state >> nth & 1 == 0 && usize::from(values[nth]) == digit + 1;
                visit(digit, state | (0..values.len()).find(is_new).map_or(0, |nth| 1 << nth));
            }),
            Self::Automaton(nodes) => {
                let allowed = nodes[state as usize]
                    .moves
                    .iter()
                    .filter(|&&(digit, _)| digits >> digit & 1 == 1);
                allowed.for_each(|&(digit, next)| visit(digit.into(), next.into()));
            }
            _ => each(digits).for_each(|digit| visit(digit, state)),
        }
    }

    /// Whether it holds, if the last cell leaves it in `state`.
    pub(super) fn accepts(&self, state: State) -> bool {
        match self {
            Self::Sum { total, .. } => state == *total,
            Self::Contains(values) => state.count_ones() as usize == values.len(),
            Self::Automaton(nodes) => nodes[state as usize].accepts,
            _ => true,
        }
    }
}

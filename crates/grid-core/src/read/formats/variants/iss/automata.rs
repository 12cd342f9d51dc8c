//! ISS's base 64, and the automata that it packs in that.

use super::Reader;
use super::types::labelled_groups;
use crate::read::formats::variants::further::State;
use crate::{Constraint, Error};

/// The digits of ISS's codes, from 0 to 63. `grid-rules` writes with them.
pub const ISS_BASE_64: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

fn damaged() -> Error {
    Error::syntax("its code is damaged or cut short")
}

/// The bits of `code`, six for each character, taken in this `order`.
fn bits(code: &str, order: [usize; 6]) -> Result<Vec<bool>, Error> {
    let bits = |it| ISS_BASE_64.find(it).map(|six| order.map(|bit| six >> bit & 1 == 1));
    Ok(code
        .trim_end_matches('=')
        .chars()
        .map(bits)
        .collect::<Option<Vec<_>>>()
        .ok_or_else(damaged)?
        .concat())
}

pub(super) fn bit_set(code: &str) -> Result<Vec<bool>, Error> {
    bits(code, [0, 1, 2, 3, 4, 5])
}

/// The bits of the whole bytes in `code`, the highest first.
fn byte_bits(code: &str) -> Result<Vec<bool>, Error> {
    let mut bits = bits(code, [5, 4, 3, 2, 1, 0])?;
    bits.truncate(bits.len() / 8 * 8);
    Ok(bits)
}

fn number(bits: &[bool]) -> usize {
    bits.iter().fold(0, |number, &bit| number << 1 | usize::from(bit))
}

pub(super) fn text(code: &str) -> Result<Vec<u8>, Error> {
    Ok(byte_bits(code)?.chunks(8).map(|byte| number(byte) as u8).collect())
}

/// An automaton as ISS has it, with several start states, and symbols from 0.
#[derive(Default)]
pub(super) struct Machine {
    /// For each of the first states, which are the start states, whether it accepts.
    starts: Vec<bool>,
    /// So many states after those accept.
    accepting: usize,
    /// For each state, its symbols and where they lead.
    transitions: Vec<Vec<(usize, usize)>>,
}

impl Machine {
    pub(super) fn decode(code: &str) -> Result<Self, Error> {
        let bits = byte_bits(code)?;
        if bits.is_empty() { Ok(Self::default()) } else { Self::of_bits(&bits).ok_or_else(damaged) }
    }

    fn of_bits(mut bits: &[bool]) -> Option<Self> {
        let next = |bits: &mut &[bool], width: usize| bits.split_off(..width).map(number);
        let is_packed = next(&mut bits, 2).filter(|&form| form < 2)? == 1;
        let (width, symbols) = (next(&mut bits, 4)? + 1, next(&mut bits, 4)? + 1);
        let (starts, accepting) = (next(&mut bits, width)?, next(&mut bits, width)?);
        let starts = bits.split_off(..starts)?.iter().rev().copied().collect();
        let first_width = if is_packed { symbols } else { next(&mut bits, 4)? };
        let symbol_width = (usize::BITS - (symbols - 1).leading_zeros()) as usize;
        let mut transitions = Vec::new();
        while first_width > 0
            && let Some(first) = next(&mut bits, first_width)
        {
            let mut own = Vec::new();
            for nth in (0..if is_packed { symbols } else { first })
                .filter(|nth| !is_packed || first >> nth & 1 == 1)
            {
                let symbol = if is_packed { nth } else { next(&mut bits, symbol_width)? };
                own.push((symbol, next(&mut bits, width)?));
            }
            transitions.push(own);
        }
        Some(Self { starts, accepting, transitions })
    }

    fn step(&self, states: Vec<usize>, symbol: usize) -> Vec<usize> {
        let own = states.into_iter().filter_map(|state| self.transitions.get(state)).flatten();
        let mut next: Vec<_> = own.filter(|it| it.0 == symbol).map(|it| it.1).collect();
        next.sort_unstable();
        next.dedup();
        next
    }

    fn accepts(&self, state: usize) -> bool {
        self.starts.get(state).copied().unwrap_or(state < self.starts.len() + self.accepting)
    }

    /// A constraint for each list of cells in `words`.
    pub(super) fn on_groups(
        &self,
        reader: &Reader,
        words: &[&str],
    ) -> Result<Vec<Constraint>, Error> {
        let (mut unbroken, mut constraints, mut work) =
            (self.with_breaks(reader, &[0])?, Vec::new(), 0);
        for (label, list) in labelled_groups(words) {
            unbroken = label.into_iter().fold(unbroken, Constraint::named);
            let cells = list
                .iter()
                .filter(|&&it| it != "-")
                .map(|it| reader.cell(it))
                .collect::<Result<Vec<_>, _>>()?;
            let breaks: Vec<_> = list.split(|&it| it != "-").map(<[_]>::len).collect();
            let rule = match breaks.iter().all(|&it| it == 0) {
                true => unbroken.clone(),
                false => unbroken
                    .name()
                    .into_iter()
                    .fold(self.with_breaks(reader, &breaks)?, Constraint::named),
            };
            work += rule.size();
            if work > super::MAX_WORK {
                return Err(Error::limit("its automaton is too large for so many lists"));
            }
            constraints.push(rule.on(cells));
        }
        Ok(constraints)
    }

    /// The automaton for a list with so many `breaks` before each cell, and after the last. A break
    /// is a symbol of its own, after those of the values.
    fn with_breaks(&self, reader: &Reader, breaks: &[usize]) -> Result<Constraint, Error> {
        // Our state has 1 more than ISS's, or 0 for all the start states, and then the cells read.
        let after_breaks = |[state, read, ..]: State| {
            let states = if state == 0 {
                (0..self.starts.len()).collect()
            } else {
                vec![state as usize - 1]
            };
            (0..breaks[read as usize]).fold(states, |states, _| self.step(states, reader.order))
        };
        let step = |state: State, value: i32| {
            let read = (state[1] + 1).min(breaks.len() as i32 - 1);
            let next = self.step(after_breaks(state), value as usize - 1);
            next.into_iter().map(|it| [it as i32 + 1, read, 0, 0]).collect()
        };
        reader.further().automaton(&[], &step, &|state| {
            after_breaks(state).into_iter().any(|it| self.accepts(it))
        })
    }
}

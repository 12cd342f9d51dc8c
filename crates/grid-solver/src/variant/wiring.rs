//! Building circuits from automata, which read cells or the results of other automata.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::filters::{Circuit, Fan, Gate};
use grid_rules::{Values, Var};

/// Each possible state or value, with the wire that is on while it is still possible.
pub(super) type Choice<S> = Vec<(S, u32)>;

pub(super) struct Wiring {
    cells: Vec<Var>,
    order: usize,
    /// Each gate, with the shared wire of its fan.
    gates: Vec<(u32, Gate)>,
    wires: u32,
}

impl Wiring {
    pub(super) fn new(cells: Vec<Var>, order: usize) -> Self {
        Self { wires: (cells.len() * order) as u32, cells, order, gates: Vec::new() }
    }

    /// The values of the `nth` cell.
    pub(super) fn input(&self, nth: usize) -> Choice<i32> {
        (1..).zip((nth * self.order) as u32..).take(self.order).collect()
    }

    /// The states of an automaton that has read `inputs`, or `None` if that takes more than `most`
    /// gates. `step` takes a state, the place of an input and its value, and gives the next states. States start as the default.
    pub(super) fn read<S: Copy + Eq + Hash + Default, Next: IntoIterator<Item = S>>(
        &mut self,
        inputs: &[Choice<i32>],
        most: usize,
        step: impl Fn(S, usize, i32) -> Next,
    ) -> Option<Choice<S>> {
        let (start, mut states) = (self.gates.len(), vec![(S::default(), 0)]);
        let mut wires = FxHashMap::default();
        for (nth, input) in inputs.iter().enumerate() {
            wires.clear();
            for (state, before) in std::mem::take(&mut states) {
                for &(value, wire) in input {
                    for next in step(state, nth, value) {
                        let output = *wires.entry(next).or_insert_with(|| {
                            states.push((next, self.wires));
                            self.wires += 1;
                            self.wires - 1
                        });
                        self.gates.push((
                            if nth == 0 { wire } else { before },
                            Gate { input: wire, output },
                        ));
                    }
                }
                if self.gates.len() - start > most {
                    self.gates.truncate(start);
                    return None;
                }
            }
        }
        Some(states)
    }

    /// Joins the states of `choice` that have the same `meaning`, and drops those that have none.
    pub(super) fn merge<S: Copy>(
        &mut self,
        choice: Choice<S>,
        meaning: impl Fn(S) -> Option<i32>,
    ) -> Choice<i32> {
        let input = choice.into_iter().filter_map(|(state, wire)| Some((meaning(state)?, wire)));
        self.read(&[input.collect()], usize::MAX, |_, _, value| Some(value)).unwrap_or_default()
    }

    /// The circuit that must turn one of the `goals` on, without the gates that lead to none.
    pub(super) fn finish(mut self, mut goals: Vec<(u32, Values)>) -> Circuit {
        let mut is_used = vec![false; self.wires as usize];
        is_used[..self.cells.len() * self.order].fill(true);
        goals.iter().for_each(|&(goal, _)| is_used[goal as usize] = true);
        for &(shared, gate) in self.gates.iter().rev() {
            if is_used[gate.output as usize] {
                (is_used[shared as usize], is_used[gate.input as usize]) = (true, true);
            }
        }
        self.gates.retain(|(_, gate)| is_used[gate.output as usize]);
        let mut wires = 0;
        let number = |&is_used: &bool| {
            wires += u32::from(is_used);
            wires.wrapping_sub(1)
        };
        let numbers: Vec<_> = is_used.iter().map(number).collect();
        let ends =
            self.gates.iter_mut().flat_map(|(shared, it)| [shared, &mut it.input, &mut it.output]);
        ends.chain(goals.iter_mut().map(|(goal, _)| goal))
            .for_each(|wire| *wire = numbers[*wire as usize]);
        let runs = runs(&self.gates, wires as usize);
        let fans = runs.iter().map(|run| Fan { wire: run[0].0, gates: run.len() as u32 }).collect();
        let gates = runs.into_iter().flatten().map(|&(_, gate)| gate).collect();
        Circuit {
            cells: self.cells,
            fans,
            gates,
            wires: wires as usize,
            goals,
            shadows: Vec::new(),
            remainders: Vec::new(),
        }
    }
}

/// Groups `gates` into fans, sorted by depth and length so that the CPU predicts their loops.
fn runs(gates: &[(u32, Gate)], wires: usize) -> Vec<&[(u32, Gate)]> {
    let (mut depths, mut runs) = (vec![0; wires], Vec::new());
    for run in gates.chunk_by(|a, b| a.0 == b.0) {
        let inputs = run.iter().flat_map(|&(shared, gate)| [shared, gate.input]);
        let depth = inputs.map(|wire| depths[wire as usize]).max().unwrap_or(0);
        for (_, gate) in run {
            depths[gate.output as usize] = depths[gate.output as usize].max(depth + 1);
        }
        runs.push((depth, run));
    }
    runs.sort_by_key(|&(depth, run)| (depth, run.len()));
    runs.into_iter().map(|(_, run)| run).collect()
}

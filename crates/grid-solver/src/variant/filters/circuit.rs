//! Any rule among several cells, as gates that say whether their candidates can meet it.

use crate::variant::board::{Board, MAX_ORDER};
use crate::variant::plane::Plane;
use grid_rules::{Values, Var};

/// An AND gate: turns `output` on in the lanes where `input` and its [`Fan`]'s wire are both on.
#[derive(Clone, Copy)]
pub(in crate::variant) struct Gate {
    pub(in crate::variant) input: u32,
    pub(in crate::variant) output: u32,
}

/// A run of gates that share a wire.
#[derive(Clone, Copy)]
pub(in crate::variant) struct Fan {
    pub(in crate::variant) wire: u32,
    pub(in crate::variant) gates: u32,
}

/// Cells outside a circuit that are peers of some of its cells.
pub(in crate::variant) struct Shadow {
    pub(in crate::variant) cells: Vec<Var>,
    /// The circuit's cells that are not their peers.
    pub(in crate::variant) unseen: Vec<Var>,
}

/// The first wires are the candidates of the cells. Each gate comes after those that feed it.
pub(in crate::variant) struct Circuit {
    pub(in crate::variant) cells: Vec<Var>,
    pub(in crate::variant) fans: Vec<Fan>,
    pub(in crate::variant) gates: Vec<Gate>,
    pub(in crate::variant) wires: usize,
    /// The accepting wires, each with the values that the cells must hold when it is on.
    pub(in crate::variant) goals: Vec<(u32, Values)>,
    pub(in crate::variant) shadows: Vec<Shadow>,
    /// For each unit that has several of the cells, its other cells.
    pub(in crate::variant) remainders: Vec<Vec<Var>>,
}

/// Scratch space for the wires of any circuit.
#[derive(Default)]
pub(in crate::variant) struct Wires {
    is_on: Vec<Plane>,
    leads_to_goal: Vec<Plane>,
}

impl Circuit {
    /// Keeps only the candidates that occur in some way of satisfying the rule.
    #[inline(always)]
    pub(in crate::variant) fn filter(&self, board: &mut Board<'_>, wires: &mut Wires) -> Plane {
        let (order, Wires { is_on, leads_to_goal }) = (board.order, wires);
        is_on.clear();
        for &cell in &self.cells {
            is_on.extend_from_slice(board.of(cell));
        }
        is_on.resize(self.wires, Plane::NONE);
        leads_to_goal.clear();
        leads_to_goal.resize(self.wires, Plane::NONE);
        let (is_on, leads_to_goal) = (&mut is_on[..self.wires], &mut leads_to_goal[..self.wires]);

        let mut gates = &self.gates[..];
        for fan in &self.fans {
            let (own, shared) = (gates.split_off(..fan.gates as usize), is_on[fan.wire as usize]);
            if !shared.is_empty() {
                for gate in own.unwrap_or_default() {
                    let both = shared & is_on[gate.input as usize];
                    is_on[gate.output as usize] |= both;
                }
            }
        }
        let mut is_met = Plane::NONE;
        if !self.remainders.is_empty() {
            self.drop_goals(board, is_on);
        }
        for &(goal, _) in &self.goals {
            is_met |= is_on[goal as usize];
            leads_to_goal[goal as usize] = is_on[goal as usize];
        }
        let mut gates = &self.gates[..];
        for fan in self.fans.iter().rev() {
            let own = gates.split_off(gates.len() - fan.gates as usize..);
            let (shared, mut leads) = (is_on[fan.wire as usize], Plane::NONE);
            if !shared.is_empty() {
                for gate in own.unwrap_or_default() {
                    let onward = leads_to_goal[gate.output as usize];
                    leads |= onward & is_on[gate.input as usize];
                    leads_to_goal[gate.input as usize] |= onward & shared;
                }
                leads_to_goal[fan.wire as usize] |= leads;
            }
        }
        for (&cell, useful) in self.cells.iter().zip(leads_to_goal.chunks_exact(order)) {
            board.of(cell).iter_mut().zip(useful).for_each(|(plane, &useful)| *plane &= useful);
        }
        if !self.shadows.is_empty() {
            self.cast_shadows(board, is_on);
        }
        !is_met
    }

    /// A value that has no other place in a unit must be in the cells, so no goal may lack it.
    #[inline(always)]
    fn drop_goals(&self, board: &mut Board<'_>, is_on: &mut [Plane]) {
        let mut may_lack = [!Plane::NONE; MAX_ORDER];
        for cells in &self.remainders {
            let places = board.union(cells);
            may_lack[..board.order].iter_mut().zip(places).for_each(|(it, places)| *it &= places);
        }
        for &(goal, held) in &self.goals {
            for (value, &may_lack) in may_lack[..board.order].iter().enumerate() {
                let holds = Plane([u64::from(held >> value & 1).wrapping_neg(); _]);
                is_on[goal as usize] &= holds | may_lack;
            }
        }
    }

    /// A value that the cells must hold cannot be in a cell that sees all its places.
    #[inline(always)]
    fn cast_shadows(&self, board: &mut Board<'_>, is_on: &[Plane]) {
        let mut is_optional = [Plane::NONE; MAX_ORDER];
        for &(goal, held) in &self.goals {
            for (value, is_optional) in is_optional[..board.order].iter_mut().enumerate() {
                let lacks = Plane([u64::from(held >> value & 1).wrapping_sub(1); _]);
                *is_optional |= is_on[goal as usize] & lacks;
            }
        }
        for shadow in &self.shadows {
            let mut allowed = is_optional;
            for &cell in &shadow.unseen {
                board.of(cell).iter().zip(&mut allowed).for_each(|(&plane, it)| *it |= plane);
            }
            for &cell in &shadow.cells {
                board.of(cell).iter_mut().zip(&allowed).for_each(|(plane, &it)| *plane &= it);
            }
        }
    }
}

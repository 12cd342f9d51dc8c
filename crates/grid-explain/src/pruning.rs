//! Drops the steps that nothing later depends on.
//!
//! A variant offers many easy steps that only remove candidates, and the ladder takes them all. A
//! reader needs just those that lead to a value.

use crate::layout::Layout;
use crate::mask::{Mask, single};
use crate::{Candidate, Cell, Step, Technique};

/// Those of `steps` that place a value, or remove a candidate whose absence a later one relies on.
pub(crate) fn needed(mut steps: Vec<Step>, layout: &Layout) -> Vec<Step> {
    let index = |cell: Cell| cell.row() * layout.order + cell.column();
    let bit = |candidate: &Candidate| single(usize::from(candidate.value) - 1);
    // For each cell, the digits that the later steps may rely on being gone.
    let mut relied_on: Vec<Mask> = vec![0; layout.cells().len()];
    steps.reverse();
    steps.retain(|step| {
        if let Some(placed) = &step.placement {
            // The value itself rules these out.
            let units = layout.units_of(index(placed.cell)).iter();
            let peers = units.flat_map(|&(unit, _)| layout.cells_in(unit));
            peers.for_each(|&peer| relied_on[peer] &= !bit(placed));
            relied_on[index(placed.cell)] = 0;
        } else if step.eliminations.iter().all(|it| relied_on[index(it.cell)] & bit(it) == 0) {
            return false;
        }
        let (of_pattern, of_units, of_all) = digits_read(step);
        relied_on.iter_mut().for_each(|digits| *digits |= of_all);
        step.pattern.iter().for_each(|it| relied_on[index(it.cell)] |= of_pattern);
        let units = layout.units().filter(|&unit| step.units.contains(&layout.unit(unit)));
        units.flat_map(|unit| layout.cells_in(unit)).for_each(|&cell| relied_on[cell] |= of_units);
        true
    });
    steps.reverse();
    steps
}

/// The digits that `step` may look at: in the cells of its pattern, in its units, and everywhere.
fn digits_read(step: &Step) -> (Mask, Mask, Mask) {
    use Technique::*;
    let digits = |all: Mask, it: &Candidate| all | single(usize::from(it.value) - 1);
    let (own, placed) =
        (step.pattern.iter().fold(0, digits), step.placement.iter().fold(0, digits));
    match step.technique {
        HiddenSingle => (0, own, 0),
        NakedSingle | LastCandidate => (Mask::MAX, 0, 0),
        DirectExclusion => (0, 0, 0),
        CageClaiming | ClueClaiming => (Mask::MAX, own, 0),
        _ if !step.chains.is_empty() || step.rating >= UniqueRectangle.base_rating() => {
            (0, 0, Mask::MAX)
        }
        technique if technique.needs_clues() => (if placed == 0 { Mask::MAX } else { 0 }, 0, 0),
        DirectPointing | DirectClaiming => (0, own, placed),
        NakedPair | NakedTriplet | XyWing | XyzWing => (Mask::MAX, 0, 0),
        // Locked candidates, hidden sets and fish.
        _ => (0, own | placed, 0),
    }
}

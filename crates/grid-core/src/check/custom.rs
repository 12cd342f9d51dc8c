//! A simple check of each custom rule.

use std::collections::BTreeSet;

use super::constraints::breaches;
use crate::{Constraint, CustomRule, Grid};

/// What is wrong with `grid` under the `rule` of `constraint`, as the rest of a sentence about that.
pub(super) fn fault(grid: &Grid, constraint: &Constraint, rule: &CustomRule) -> Option<String> {
    let order = grid.order() as u8;
    let legal = |cell| grid.get(cell)?.try_into().ok().filter(|it| (1..=order).contains(it));
    let values: Vec<Option<u8>> = constraint.cells().iter().map(|&cell| legal(cell)).collect();
    let refusal = |values: &[Option<u8>]| {
        let words: Vec<_> =
            values.iter().map(|it| it.map_or("a blank".into(), |it| it.to_string())).collect();
        format!("does not allow {}", words.join(", "))
    };
    let fault = match rule {
        CustomRule::Table(rows) => {
            let fits = |row: &Vec<u8>| {
                row.iter().zip(&values).all(|(&due, it)| it.is_none_or(|it| it == due))
            };
            (!rows.iter().any(fits)).then(|| refusal(&values))
        }
        CustomRule::WeightedSum { weights, total } => {
            let (mut least, mut most) = (0, 0);
            for (&weight, value) in weights.iter().zip(&values) {
                let [one, other] = [1, order].map(|end| i32::from(value.unwrap_or(end)) * weight);
                (least, most) = (least + one.min(other), most + one.max(other));
            }
            (!(least..=most).contains(total)).then(|| match least == most {
                true => format!("comes to {least}, not {total}"),
                false => format!("can come only to between {least} and {most}, not to {total}"),
            })
        }
        CustomRule::Automaton(automaton) => {
            let (mut states, mut read) = (BTreeSet::from([0]), 0);
            while let Some(value) = values.get(read).filter(|_| !states.is_empty()) {
                let options = value.map_or(1..=order, |it| it..=it);
                let next =
                    |&state: &u32| options.clone().flat_map(move |it| automaton.step(state, it));
                (states, read) = (states.iter().flat_map(next).collect(), read + 1);
            }
            let ending = if read < values.len() { " at its start" } else { "" };
            (!states.iter().any(|&it| automaton.accepts(it)))
                .then(|| refusal(&values[..read]) + ending)
        }
        CustomRule::AnyOf(options) => {
            let first = |option: &Vec<Constraint>| {
                option.iter().find_map(|it| breaches(grid, it).into_iter().next())
            };
            let reasons: Option<Vec<_>> = options.iter().map(|it| Some(first(it)?.0)).collect();
            reasons.map(|reasons| format!("has no option left: {}", reasons.join("; and ")))
        }
    };
    fault.map(|fault| constraint.reminder().map_or(fault.clone(), |it| format!("{fault} ({it})")))
}

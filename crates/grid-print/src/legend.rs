//! The rules of a variant, in a few lines under its grid.

use std::collections::HashMap;

use grid_core::{Constraint, Shape};

use crate::scattered;

/// The rules of `shape`, in sentences.
pub(crate) fn text(shape: &Shape) -> String {
    let mut sentences = Vec::new();
    for drawn in shape.constraints().iter().filter(|it| it.rule().is_none()) {
        if !sentences.contains(&drawn.in_words()) {
            sentences.push(drawn.in_words());
        }
    }
    if scattered::areas(shape).next().is_some() {
        sentences.push("Cells with the same letter in brackets belong together.".into());
    }
    for (key, places) in custom_rules(shape) {
        if key == 1 {
            sentences.push("Cells marked [1] obey rule [1]; r1c2 is row 1, column 2.".into());
        }
        // The space does not break, so that a key never ends a line.
        sentences.push(format!("[{key}]\u{a0}{}", places[0].in_words()));
        let cells = |it: &&Constraint| it.cells().iter().map(|it| format!(" {it}")).collect();
        let others: Vec<String> = places[1..].iter().map(cells).collect();
        if !others.is_empty() {
            sentences.push(format!("Likewise{}.", others.join(";")));
        }
    }
    sentences.join(" ")
}

/// Each custom rule's key, from 1, and its constraints. One that holds in several places has one key.
pub(crate) fn custom_rules(shape: &Shape) -> impl Iterator<Item = (usize, Vec<&Constraint>)> {
    let (mut rules, mut seen) = (Vec::new(), HashMap::new());
    for constraint in shape.constraints() {
        let Some(rule) = constraint.rule() else { continue };
        let words = (constraint.name(), constraint.sentence());
        let nth = *seen.entry((rule, words)).or_insert(rules.len());
        rules.resize(rules.len().max(nth + 1), Vec::new());
        rules[nth].push(constraint);
    }
    (1..).zip(rules)
}

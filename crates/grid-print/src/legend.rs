//! The rules of a variant, for below its grid or for a page of instructions.

use std::collections::HashMap;

use grid_core::{Constraint, ConstraintKind as Kind, Shape};

use crate::scattered;

/// The rules of `shape`, in sentences.
pub(crate) fn text(shape: &Shape) -> String {
    [of_signs([shape]), of_custom_rules(shape)].concat().join(" ")
}

/// The paragraphs that tell how to solve puzzles of some `shapes`, which are of one order and kind.
pub(crate) fn instructions<'a>(shapes: impl Iterator<Item = &'a Shape> + Clone) -> Vec<String> {
    let Some(first) = shapes.clone().next() else { return Vec::new() };
    let boxes = first.block_size().map_or(String::new(), |(rows, columns)| {
        format!(", and so does each {rows}×{columns} box")
    });
    let mut paragraphs = vec![format!(
        "Put a digit from 1 to {} in every empty cell. Each row and each column holds every digit once{boxes}.",
        first.order()
    )];
    paragraphs.extend(of_signs(shapes.clone()));
    if shapes.flat_map(Shape::constraints).any(|it| it.rule().is_some()) {
        paragraphs.push("A puzzle may have rules of its own, which are written below it.".into());
    }
    paragraphs
}

/// What the signs in some `shapes` mean.
fn of_signs<'a>(shapes: impl IntoIterator<Item = &'a Shape>) -> Vec<String> {
    let mut sentences = Vec::new();
    for shape in shapes {
        let drawn =
            shape.constraints().iter().filter(|it| it.rule().is_none()).map(Constraint::in_words);
        let scattered = scattered::areas(shape)
            .take(1)
            .map(|_| "Cells with the same letter in brackets belong together.".into());
        for sentence in drawn.chain(scattered).chain(unmarked_pairs(shape)) {
            if !sentences.contains(&sentence) {
                sentences.push(sentence);
            }
        }
    }
    sentences
}

/// Players expect every dot, X and V to be shown unless they are told otherwise.
fn unmarked_pairs(shape: &Shape) -> Option<String> {
    let has = |kinds: &[Kind]| shape.constraints().iter().any(|it| kinds.contains(&it.kind()));
    let negative =
        [Kind::NonConsecutive, Kind::NegativeDifference, Kind::NegativeRatio, Kind::NegativeXv];
    (has(&[Kind::Difference, Kind::Ratio, Kind::Xv]) && !has(&negative))
        .then(|| "Not every such pair is marked.".into())
}

pub(crate) fn of_custom_rules(shape: &Shape) -> Vec<String> {
    let mut sentences = Vec::new();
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
    sentences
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

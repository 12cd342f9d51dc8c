//! Generating.

use grid_sudoku::generate::{Generator, Recipe};
use grid_sudoku::{Generate, Grid, Read};
use serde::Deserialize;

use crate::answer::{Answer, Result, answer};
use crate::position::Position;

/// The text of a field of a form, unless it was left empty.
pub(crate) fn filled(text: &str) -> Option<String> {
    (!text.is_empty()).then(|| text.into())
}

/// A kind of puzzle, in the command's words. An empty one is left open.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Kind {
    rules: String,
    variant: String,
    size: Option<usize>,
    level: String,
    symmetry: String,
}

impl Kind {
    fn read(&self) -> Read {
        let variants = self.variant.split_terminator(',').map(Into::into).collect();
        Read { rules: filled(&self.rules), variants, ..Read::default() }
    }

    pub(crate) fn generator(&self, seed: u64) -> Result<Generator> {
        let (Read { rules, variants, .. }, size) = (self.read(), self.size);
        let level = filled(&self.level).map(|it| it.parse()).transpose()?;
        let symmetry = filled(&self.symmetry).map(|it| it.parse()).transpose()?.unwrap_or_default();
        Ok(Generate { size, rules, variants, level, symmetry, seed, ..Generate::default() }
            .generator()?)
    }
}

pub(crate) fn blank(kind: &Kind) -> Answer {
    answer(&Position(Grid::empty(Recipe::shape_for(
        &kind.read().to_rules()?,
        kind.size.unwrap_or(9),
    )?)))
}

pub(crate) fn generate(kind: &Kind, seed: u64) -> Answer {
    answer(&Position(next(&mut kind.generator(seed)?)?))
}

/// The next puzzle, or why there is none.
pub(crate) fn next(generator: &mut Generator) -> Result<Grid> {
    generator.next().ok_or_else(|| generator.ended().map_or("no puzzle".into(), Into::into))
}

//! Printing.

use grid_sudoku::generate::Generator;
use grid_sudoku::print::Font;
use grid_sudoku::{Grid, Print};
use serde::Deserialize;

use crate::answer::{Answer, Progress, Result};
use crate::making::{filled, next};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Design {
    title: String,
    paper: String,
    per_page: Option<usize>,
    solutions: bool,
}

impl Design {
    fn request(&self, font: &[u8]) -> Result<Print> {
        Ok(Print {
            title: filled(&self.title),
            paper: Some(self.paper.clone()),
            per_page: self.per_page,
            solutions: self.solutions,
            font: Some(Font::new(font.into())?),
            ..Print::default()
        })
    }
}

pub(crate) fn sheet(puzzle: &Grid, design: &Design, font: &[u8]) -> Answer {
    let request = design.request(font)?;
    Ok(request.render(&[request.grade(puzzle)])?)
}

/// Reports the number of puzzles made so far as progress.
pub(crate) fn booklet(
    mut generator: Generator,
    count: usize,
    design: &Design,
    font: &[u8],
    progress: &Progress,
) -> Answer {
    let request = design.request(font)?;
    request.validate()?;
    let mut puzzles = Vec::new();
    while puzzles.len() < count {
        let grid = next(&mut generator)
            .map_err(|end| format!("{end}, with {} of {count} made", puzzles.len()))?;
        puzzles.push(grid);
        progress.report(&puzzles.len())?;
    }
    Ok(request.render(&puzzles.iter().map(|it| request.grade(it)).collect::<Vec<_>>())?)
}

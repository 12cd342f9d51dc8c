//! Booklets and pictures.

use std::num::NonZeroU32;

use grid_sudoku::print::Font;
use grid_sudoku::{Limits, Print};
use pyo3::prelude::*;
use pyo3::types::PyBytes;
use rayon::prelude::*;

use crate::class::PyGrid;
use crate::running::{alone, in_pool, limits, refuse};

/// The arguments of `booklet` that shape its pages.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Design {
    format: String,
    title: Option<String>,
    paper: String,
    margin: Option<String>,
    gutter: Option<String>,
    per_page: Option<usize>,
    solutions: bool,
    solutions_per_page: Option<usize>,
    title_page: bool,
    sections: bool,
    instructions: bool,
    large_print: bool,
    labels: Vec<String>,
    first_number: u32,
    first_page: NonZeroU32,
    font: Option<Vec<u8>>,
}

impl Design {
    fn translate(self) -> PyResult<Print> {
        Ok(Print {
            document: Some(self.format.parse().map_err(refuse)?),
            title: self.title,
            paper: Some(self.paper),
            margin: self.margin,
            gutter: self.gutter,
            per_page: self.per_page,
            solutions: self.solutions,
            solutions_per_page: self.solutions_per_page,
            title_page: self.title_page,
            sections: self.sections,
            instructions: self.instructions,
            large_print: self.large_print,
            captions: self.labels,
            first_number: Some(self.first_number),
            first_page: Some(self.first_page),
            font: self.font.map(Font::new).transpose().map_err(refuse)?,
            limits: Limits::new(),
        })
    }
}

/// The file, and the status of each puzzle.
#[pyfunction]
pub(crate) fn booklet<'py>(
    py: Python<'py>,
    grids: Vec<PyRef<'py, PyGrid>>,
    design: Design,
    threads: usize,
    timeout: Option<f64>,
) -> PyResult<(Bound<'py, PyBytes>, Vec<&'static str>)> {
    let request = design.translate()?;
    request.validate().map_err(refuse)?;
    let grids: Vec<_> = grids.iter().map(|grid| &grid.0).collect();
    let grade = |limits| {
        let request = Print { limits, ..request.clone() };
        grids.par_iter().map(|grid| request.grade(grid)).collect::<Vec<_>>()
    };
    let graded = in_pool(py, threads, &limits(timeout)?, grade)?;
    let file = py.detach(|| request.render(&graded)).map_err(refuse)?;
    Ok((PyBytes::new(py, &file), graded.iter().map(|it| it.solving_status().name()).collect()))
}

/// A picture of the puzzle, or of its only `solution`.
#[pyfunction]
pub(crate) fn picture<'py>(
    py: Python<'py>,
    puzzle: &PyGrid,
    image: &str,
    solution: bool,
) -> PyResult<Bound<'py, PyBytes>> {
    let image = image.parse().map_err(refuse)?;
    let pictures = alone(py, None, |limits| {
        let request = Print { solutions: solution, limits, ..Print::default() };
        request.pictures(&request.grade(&puzzle.0), image)
    })?;
    let picture = pictures.get(usize::from(solution));
    picture
        .map(|it| PyBytes::new(py, it))
        .ok_or_else(|| refuse("the puzzle has not exactly one solution"))
}

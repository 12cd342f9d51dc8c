//! Reading files, and generating.

use std::fs::File;
use std::path::PathBuf;

use grid_sudoku::explain::Rating;
use grid_sudoku::solver::Vote;
use grid_sudoku::{Error, Generate, Limits, Naming, Read, Reader};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::class::PyGrid;
use crate::input::{Reading, box_words, names, warn, warn_of_doubts};
use crate::running::{in_pool, limits, raise, refuse};

/// A grid for each record of a file, or the `ValueError` that says why it is none. `form` is its
/// column and encoding.
#[pyfunction]
pub(crate) fn read<'py>(
    py: Python<'py>,
    path: PathBuf,
    form: (Option<String>, Option<String>),
    rules: Option<&str>,
    r#box: Option<&Bound<'_, PyAny>>,
    variant: Option<&Bound<'_, PyAny>>,
    known_rules_only: bool,
) -> PyResult<Vec<Bound<'py, PyAny>>> {
    let (column, encoding) = form;
    let read =
        Read { column, encoding, ..Reading::new(rules, r#box, variant, known_rules_only)?.read };
    let options = read.to_options().map_err(raise)?;
    let mut reader = Reader::with_options(File::open(&path)?, options);
    let (mut items, mut records, mut has_more) = (Vec::new(), Vec::new(), true);
    let mut vote = Vote::new();
    let located =
        |error| format!("{}: {}", path.display(), Error::Input(error).with_advice(Naming::Keyword));
    while has_more {
        has_more = py.detach(|| reader.read_batch(&mut records));
        py.detach(|| vote.settle_batch(&mut records, 0, has_more));
        py.check_signals()?;
        reader.take_warnings().into_iter().try_for_each(|warning| warn(py, located(warning)))?;
        for record in records.drain(..) {
            items.push(match record {
                Ok(record) => Bound::new(py, PyGrid(record.into_grid()))?.into_any(),
                Err(error) => {
                    PyValueError::new_err(located(error)).into_value(py).into_bound(py).into_any()
                }
            });
        }
    }
    Ok(items)
}

/// The arguments of `generate` that make its recipe.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Request<'py> {
    size: Option<usize>,
    rules: Option<String>,
    blocks: Option<Bound<'py, PyAny>>,
    variant: Option<Bound<'py, PyAny>>,
    draft: Option<PyRef<'py, PyGrid>>,
    level: Option<String>,
    /// In tenths.
    ratings: Option<(u8, u8)>,
    technique: Option<String>,
    clues: Option<(usize, usize)>,
    symmetry: String,
    solved: bool,
}

impl Request<'_> {
    fn translate(self, seed: u64) -> PyResult<Generate> {
        Ok(Generate {
            size: self.size,
            rules: self.rules,
            blocks: box_words(self.blocks.as_ref())?,
            variants: names(self.variant.as_ref())?,
            from: self.draft.map(|it| it.0.clone()),
            level: self.level.map(|it| it.parse()).transpose().map_err(refuse)?,
            ratings: self
                .ratings
                .map(|(low, high)| Rating::from_tenths(low)..=Rating::from_tenths(high)),
            technique: self.technique.map(|it| it.parse()).transpose().map_err(refuse)?,
            clues: self.clues.map(|(low, high)| low..=high),
            symmetry: self.symmetry.parse().map_err(refuse)?,
            solved: self.solved,
            seed,
            limits: Limits::new(),
        })
    }
}

/// The puzzles, and why they are fewer than `count`, if they are.
#[pyfunction]
pub(crate) fn generate(
    py: Python<'_>,
    count: usize,
    request: Request<'_>,
    seed: u64,
    threads: usize,
    timeout: Option<f64>,
) -> PyResult<(Vec<PyGrid>, Option<String>)> {
    let request = request.translate(seed)?;
    request.from.iter().try_for_each(|draft| warn_of_doubts(py, draft))?;
    let make = |limits| {
        Generate { limits, ..request }.generator().map(|generator| {
            let mut generator = generator.expecting(count as u64);
            (generator.by_ref().take(count).map(PyGrid).collect::<Vec<_>>(), generator.ended())
        })
    };
    let (puzzles, end) = in_pool(py, threads, &limits(timeout)?, make)?.map_err(refuse)?;
    let reason = end.filter(|_| puzzles.len() < count).map(|end| end.to_string());
    Ok((puzzles, reason))
}

/// `puzzles` as grids, whose unstated rules are settled by one vote among them.
#[pyfunction]
pub(crate) fn grids(
    puzzles: Vec<Bound<'_, PyAny>>,
    rules: Option<&str>,
    r#box: Option<&Bound<'_, PyAny>>,
    variant: Option<&Bound<'_, PyAny>>,
    known_rules_only: bool,
) -> PyResult<Vec<PyGrid>> {
    let reading = Reading::new(rules, r#box, variant, known_rules_only)?;
    let mut grids =
        puzzles.iter().map(|it| reading.unsettled_grid(it)).collect::<PyResult<Vec<_>>>()?;
    Vote::new().settle_grids(&mut grids);
    Ok(grids.into_iter().map(PyGrid).collect())
}

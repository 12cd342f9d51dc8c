//! From Python's values to grids.

use grid_sudoku::Read;
use grid_sudoku::base::{Doubts, Grid, Reader, Rules, Shape};
use grid_sudoku::solver::Vote;
use pyo3::exceptions::{PyException, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyBytes, PyList, PyString, PyTuple};

use crate::class::PyGrid;
use crate::running::{raise, refuse};

/// The cells of the commonest puzzle, whose text needs no reader.
const CLASSIC_CELLS: usize = 81;

/// The rules that the caller asked for.
#[derive(Default)]
pub(crate) struct Reading {
    pub(crate) read: Read,
    pub(crate) rules: Rules,
}

pub(crate) fn warn(py: Python<'_>, message: String) -> PyResult<()> {
    py.import("warnings")?.call_method1("warn", (message,)).map(drop)
}

/// One name, several with commas between them, or a list of names.
pub(crate) fn names(value: Option<&Bound<'_, PyAny>>) -> PyResult<Vec<String>> {
    match value {
        Some(text) if text.is_instance_of::<PyString>() => {
            Ok(text.extract::<&str>()?.split(',').map(|name| name.trim().to_owned()).collect())
        }
        Some(list) => list.extract(),
        None => Ok(Vec::new()),
    }
}

/// A `box`, which may be a pair of numbers, as the command writes it.
pub(crate) fn box_words(value: Option<&Bound<'_, PyAny>>) -> PyResult<Option<String>> {
    let words = |value: &Bound<'_, PyAny>| match value.extract::<[usize; 2]>() {
        Ok([rows, columns]) => Ok(format!("{rows}x{columns}")),
        Err(_) => value
            .extract()
            .map_err(|_| refuse("box must be rows and columns, as in (2, 3) or '2x3'")),
    };
    value.map(words).transpose()
}

impl Reading {
    pub(crate) fn new(
        rules: Option<&str>,
        blocks: Option<&Bound<'_, PyAny>>,
        variants: Option<&Bound<'_, PyAny>>,
        known_rules_only: bool,
    ) -> PyResult<Self> {
        let (rules, blocks, variants) =
            (rules.map(Into::into), box_words(blocks)?, names(variants)?);
        let read = Read { rules, blocks, variants, known_rules_only, ..Read::default() };
        Ok(Self { rules: read.to_rules().map_err(raise)?, read })
    }

    /// A grid that stands alone, so that any rules which nothing states go by its own vote.
    pub(crate) fn grid(&self, value: &Bound<'_, PyAny>) -> PyResult<Grid> {
        let mut grid = self.unsettled_grid(value)?;
        Vote::new().settle_grids(std::slice::from_mut(&mut grid));
        Ok(grid)
    }

    pub(crate) fn unsettled_grid(&self, value: &Bound<'_, PyAny>) -> PyResult<Grid> {
        if let Ok(text) = value.cast::<PyString>() {
            self.text(value.py(), text.to_str()?.as_bytes())
        } else if let Ok(grid) = value.cast::<PyGrid>() {
            self.impose(grid.get().0.clone())
        } else if let Ok(bytes) = value.cast::<PyBytes>() {
            self.text(value.py(), bytes.as_bytes())
        } else if value.hasattr("as_py")? {
            // An Arrow scalar.
            self.unsettled_grid(&value.call_method0("as_py")?)
        } else if value.is_instance_of::<PyException>() {
            // What `read` has kept in the place of a record.
            Err(refuse(value))
        } else if !value.hasattr("__len__")? && value.extract::<f64>().is_ok_and(f64::is_finite) {
            Err(refuse(format!(
                "expected a puzzle, not the number {}: a number loses leading zeros, so read puzzles as text (dtype=str)",
                described(value)
            )))
        } else {
            self.cells(value.py(), &listed(value)?)
        }
    }

    fn impose(&self, grid: Grid) -> PyResult<Grid> {
        if matches!(self.rules, Rules::Auto) && !self.read.known_rules_only {
            return Ok(grid);
        }
        let doubts = if self.read.known_rules_only { Doubts::NONE } else { grid.shape().doubts() };
        let shape = self.rules.over(grid.shape()).map_err(refuse)?;
        grid.with_shape(shape.with_doubts(doubts)).map_err(refuse)
    }

    fn text(&self, py: Python<'_>, text: &[u8]) -> PyResult<Grid> {
        if text.len() == CLASSIC_CELLS
            && let Some(grid) = str::from_utf8(text).ok().and_then(|text| text.parse::<Grid>().ok())
            && *grid.shape() == Shape::CLASSIC
        {
            return self.impose(grid);
        }
        let mut reader = Reader::with_options(text, self.read.to_options().map_err(raise)?);
        let records: Vec<_> = reader.by_ref().take(2).collect::<Result<_, _>>().map_err(raise)?;
        reader.take_warnings().iter().try_for_each(|it| warn(py, it.message().into()))?;
        match <[_; 1]>::try_from(records) {
            Ok([record]) => Ok(record.into_grid()),
            Err(_) => Err(refuse("expected one grid, but this text has several")),
        }
    }

    /// Rows, or all the cells on end.
    fn cells(&self, py: Python<'_>, items: &[Bound<'_, PyAny>]) -> PyResult<Grid> {
        let row = |cells: &[Bound<'_, PyAny>]| cells.iter().map(cell).collect::<PyResult<Vec<_>>>();
        let side = items.len().isqrt();
        let rows: PyResult<Vec<_>> = match items.first() {
            Some(first)
                if let Ok(text) = first.extract::<&str>()
                    && text.len() > 3 =>
            {
                let lines =
                    items.iter().map(|it| it.extract::<&str>()).collect::<Result<Vec<_>, _>>()?;
                return self.text(py, lines.join("\n").as_bytes());
            }
            Some(first) if listed(first).is_ok() => {
                items.iter().map(|it| row(&listed(it)?)).collect()
            }
            Some(_) if side * side == items.len() => items.chunks(side).map(row).collect(),
            _ => Err(refuse(format!("{} cells make no square", items.len()))),
        };
        let grid = Grid::from_rows(rows?).map_err(refuse)?;
        let shape = self.rules.shape(grid.order()).map_err(refuse)?;
        grid.with_shape(shape).map_err(refuse)
    }
}

/// The items of a list, a tuple, or anything that NumPy can take for an array.
fn listed<'py>(value: &Bound<'py, PyAny>) -> PyResult<Vec<Bound<'py, PyAny>>> {
    let is_array =
        || ["__array__", "__array_interface__"].iter().any(|it| value.hasattr(it).unwrap_or(false));
    let list = match value {
        _ if value.is_instance_of::<PyList>() || value.is_instance_of::<PyTuple>() => {
            Some(value.clone())
        }
        _ if is_array() => {
            let array = value.py().import("numpy")?.call_method1("asanyarray", (value,))?;
            Some(array.call_method0("tolist")?).filter(|it| it.is_instance_of::<PyList>())
        }
        _ => None,
    };
    match list {
        Some(list) => list.extract(),
        None => Err(PyTypeError::new_err(format!("expected a puzzle, not {}", described(value)))),
    }
}

/// A whole number of any type, or a blank: None, NaN, or a string such as ".".
fn cell(value: &Bound<'_, PyAny>) -> PyResult<i64> {
    /// From here on, a float is no longer exact.
    const LARGEST: f64 = (1u64 << f64::MANTISSA_DIGITS) as f64;
    let number = match value.extract::<&str>().map(str::trim) {
        _ if value.is_instance_of::<PyBool>() => None,
        Ok("" | "." | "_") => Some(0),
        Ok(text) => text.parse().ok(),
        Err(_) if value.is_none() || value.get_type().name()? == "NAType" => Some(0),
        Err(_) => value.extract().ok().or_else(|| match value.extract::<f64>().ok()? {
            blank if blank.is_nan() => Some(0),
            // A wider type may have lost a fraction on the way.
            float => (float.fract() == 0.0 && float.abs() < LARGEST && value.eq(float).ok()?)
                .then_some(float as i64),
        }),
    };
    number
        .ok_or_else(|| PyValueError::new_err(format!("{} is no value of a cell", described(value))))
}

fn described(value: &Bound<'_, PyAny>) -> String {
    const MOST: usize = 40;
    value.repr().map_or("this".into(), |text| text.to_string().chars().take(MOST).collect())
}

/// Warns if `draft` may have rules that were not read.
pub(crate) fn warn_of_doubts(py: Python<'_>, draft: &Grid) -> PyResult<()> {
    let shape = draft.shape();
    if shape.doubts().is_empty() { Ok(()) } else { warn(py, shape.uncertainty().to_string()) }
}

//! The methods of `Grid`.

use grid_sudoku::base::{Cell, Doubts, Grid, Headings, Layout, RulesSource, Shape};
use grid_sudoku::print::Puzzle;
use pyo3::exceptions::{PyIndexError, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::bare;
use crate::class::PyGrid;
use crate::input::{Reading, warn_of_doubts};
use crate::running::refuse;

/// Of a pickled grid. A release reads its own, and all before it.
const PICKLE_VERSION: u32 = 1;
/// This adds whether the blocks are only assumed, and the bits of any doubts.
const UNCERTAIN_PICKLE_VERSION: u32 = 2;

/// A cell's row and column, and its candidates.
type Marks = (usize, usize, Vec<i64>);

impl PyGrid {
    /// Negative places count from the end.
    fn cell(&self, place: (i64, i64)) -> PyResult<Cell> {
        let order = self.0.order() as i64;
        let index = |it: i64| (-order..order).contains(&it).then(|| it.rem_euclid(order) as usize);
        let cell = index(place.0).zip(index(place.1)).map(|(row, column)| Cell::new(row, column));
        cell.ok_or_else(|| PyIndexError::new_err(format!("{place:?} is outside the grid")))
    }

    /// The grid with its rules and pencil marks, in `layout` if that can show them.
    fn whole_text(&self, layout: Layout) -> String {
        let (layout, mut headings) = (layout.keeping_marks_of(&self.0), Headings::new());
        let text = headings.before(self.0.shape(), layout) + &self.0.to_text(layout);
        format!("{text}\n{}", headings.finish()).trim_end().to_owned()
    }
}

#[pymethods]
impl PyGrid {
    #[new]
    #[pyo3(signature = (puzzle, *, rules=None, r#box=None, variant=None, known_rules_only=false))]
    fn new(
        puzzle: &Bound<'_, PyAny>,
        rules: Option<&str>,
        r#box: Option<&Bound<'_, PyAny>>,
        variant: Option<&Bound<'_, PyAny>>,
        known_rules_only: bool,
    ) -> PyResult<Self> {
        Reading::new(rules, r#box, variant, known_rules_only)?.grid(puzzle).map(Self)
    }

    /// The number of rows, of columns and of values.
    #[getter]
    fn size(&self) -> usize {
        self.0.order()
    }

    /// "sudoku" or "mudoku".
    #[getter]
    fn rules(&self) -> &'static str {
        self.0.shape().rules_name()
    }

    /// The rows and columns of a block, or None.
    #[getter]
    fn r#box(&self) -> Option<(usize, usize)> {
        self.0.shape().block_size()
    }

    /// A variant's rules, such as "cage 15 r1c1 r1c2".
    #[getter]
    fn constraints(&self) -> Vec<String> {
        self.0.shape().constraints().iter().map(ToString::to_string).collect()
    }

    /// The number of empty cells.
    #[getter]
    fn blanks(&self) -> usize {
        self.0.blanks()
    }

    /// The pencil marks of a blank, or the values that none of its peers has. Places count from 0.
    fn candidates(&self, row: i64, column: i64) -> PyResult<Vec<i64>> {
        Ok(self.0.candidates(self.cell((row, column))?).collect())
    }

    /// The values alone, by row, with 0 for blanks.
    fn tolist(&self) -> Vec<Vec<i64>> {
        self.0.to_rows()
    }

    /// Text that reads back as this puzzle: "line", "grid", "boxed", "marks", "fpuzzles" or "link".
    ///
    /// Rules that the cells do not show are stated in `# rules:` lines, and a grid with pencil
    /// marks is drawn with them. With `bare`, the first three formats give the values alone.
    #[pyo3(signature = (format="line", *, bare=false))]
    fn to_text(&self, format: &str, bare: bool) -> PyResult<String> {
        let layout = match format {
            "line" => Layout::Line,
            "grid" => Layout::Rows,
            "boxed" => Layout::Boxed,
            "marks" => Layout::Marks,
            "fpuzzles" => return self.0.to_fpuzzles().map_err(refuse),
            "link" => return self.0.to_link().map_err(refuse),
            _ => return Err(refuse("format must be line, grid, boxed, marks, fpuzzles or link")),
        };
        Ok(match (bare, layout) {
            (true, Layout::Marks) => self.0.to_text(layout),
            (true, _) => self.0.clone().without_marks().to_text(layout),
            (false, _) => self.whole_text(layout),
        })
    }

    /// All of its rules, clues and givens in plain English, exactly enough to solve it from.
    fn describe(&self, py: Python<'_>) -> PyResult<String> {
        warn_of_doubts(py, &self.0).map(|()| self.0.describe())
    }

    fn __getitem__(&self, place: &Bound<'_, PyAny>) -> PyResult<i64> {
        let place = place
            .extract()
            .map_err(|_| PyTypeError::new_err("index a Grid as grid[row, column]"))?;
        Ok(self.0.get(self.cell(place)?).unwrap_or(0))
    }

    /// A new array of uint8, or of int64 if a value does not fit.
    ///
    /// It raises `ValueError` if the array would lose rules or pencil marks.
    #[pyo3(signature = (dtype=None, copy=None))]
    fn __array__<'py>(
        &self,
        py: Python<'py>,
        dtype: Option<Bound<'py, PyAny>>,
        copy: Option<bool>,
    ) -> PyResult<Bound<'py, PyAny>> {
        if copy == Some(false) {
            return Err(refuse("a Grid cannot become an array without a copy"));
        }
        if let Some(loss) = bare::loss(&self.0, None) {
            return Err(refuse(format!(
                "{loss}; pass the Grid itself, or take tolist() for its values"
            )));
        }
        let own =
            if self.0.values().all(|it| u8::try_from(it).is_ok()) { "uint8" } else { "int64" };
        let dtype = dtype.unwrap_or(own.into_pyobject(py)?.into_any());
        py.import("numpy")?.call_method1("array", (self.tolist(), dtype))
    }

    fn __str__(&self) -> String {
        self.whole_text(Layout::Boxed)
    }

    fn __repr__(&self) -> String {
        let layout = if self.0.has_marks() { Layout::Marks } else { Layout::Line };
        let is_usual = Headings::new().before(self.0.shape(), layout).is_empty();
        let rules = if is_usual { String::new() } else { format!(", rules='{}'", self.0.shape()) };
        format!("Grid('{}'{rules})", self.0.to_text(layout).replace('\n', "\\n"))
    }

    fn _repr_svg_(&self) -> String {
        Puzzle::new(self.0.clone()).to_svg()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let marked = self.0.shape().cells().filter(|&cell| self.0.is_marked(cell));
        let marks: Vec<Marks> =
            marked.map(|it| (it.row(), it.column(), self.0.candidates(it).collect())).collect();
        let state = (PICKLE_VERSION, format!("{:#}", self.0.shape()), self.tolist(), marks);
        let restore = py.import("grid_sudoku._native")?.getattr("restore")?;
        let shape = self.0.shape();
        if shape.is_certain() {
            return (restore, state).into_pyobject(py);
        }
        let uncertainty = (shape.source() == RulesSource::Assumed, shape.doubts().to_bits());
        let (_, rules, rows, marks) = state;
        (restore, (UNCERTAIN_PICKLE_VERSION, rules, rows, marks, uncertainty)).into_pyobject(py)
    }
}

/// Makes a grid from its pickle.
#[pyfunction]
#[pyo3(signature = (version, rules, rows, marks, uncertainty=(false, 0)))]
pub(crate) fn restore(
    version: u32,
    rules: &str,
    rows: Vec<Vec<i64>>,
    marks: Vec<Marks>,
    uncertainty: (bool, u32),
) -> PyResult<PyGrid> {
    if !(PICKLE_VERSION..=UNCERTAIN_PICKLE_VERSION).contains(&version) {
        return Err(refuse(format!(
            "version {version} of a pickled Grid needs a newer grid-sudoku"
        )));
    }
    let (is_assumed, doubts) = uncertainty;
    let shape = rules.parse::<Shape>().map_err(refuse)?.with_doubts(Doubts::from_bits(doubts));
    let shape = if is_assumed { shape.with_source(RulesSource::Assumed) } else { shape };
    let mut grid = Grid::from_rows(rows).and_then(|it| it.with_shape(shape)).map_err(refuse)?;
    for (row, column, values) in marks {
        grid.set_candidates(Cell::new(row, column), values).map_err(refuse)?;
    }
    Ok(PyGrid(grid))
}

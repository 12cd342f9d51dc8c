//! One puzzle a call. Apart from `solve`, which must be quick, each gives the command's JSON.

use grid_sudoku::report;
use grid_sudoku::{
    Audit, Canonize, Check, Count, Explain, Finding, Grid, Hint, Rate, Request, Shuffle, Solve,
    Status,
};
use pyo3::prelude::*;

use crate::class::PyGrid;
use crate::input::{Reading, warn_of_doubts};
use crate::running::{alone, refuse};

/// The result of `solve`.
#[pyclass(module = "grid_sudoku", frozen, get_all)]
pub(crate) struct Solved {
    /// "unique", "multiple", "solved", "unsolvable" or "timeout".
    status: &'static str,
    /// The solution, or one of them, or None.
    solution: Option<Py<PyGrid>>,
    /// Why the givens conflict, if they do.
    reasons: Vec<String>,
}

#[pymethods]
impl Solved {
    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let solution = self.solution.as_ref().into_pyobject(py)?.repr()?;
        Ok(format!("Solved(status='{}', solution={solution})", self.status))
    }

    fn __eq__(&self, other: &Self) -> bool {
        let grid = |it: &Self| it.solution.as_ref().map(|grid| grid.get().0.clone());
        (self.status, grid(self), &self.reasons) == (other.status, grid(other), &other.reasons)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<impl IntoPyObject<'py> + use<'py>> {
        let solution = self.solution.as_ref().map(|it| it.clone_ref(py));
        Ok((py.get_type::<Self>(), (self.status, solution, self.reasons.clone())))
    }

    #[new]
    fn new(status: &str, solution: Option<Py<PyGrid>>, reasons: Vec<String>) -> PyResult<Self> {
        Ok(Self { status: status.parse::<Status>().map_err(refuse)?.name(), solution, reasons })
    }
}

/// Solves one puzzle, and proves whether its solution is unique.
///
/// With `first`, it stops at one solution, whose status is "solved".
#[pyfunction]
#[pyo3(signature = (puzzle, *, first=false, timeout=None, rules=None, r#box=None, variant=None, known_rules_only=false))]
pub(crate) fn solve(
    puzzle: &Bound<'_, PyAny>,
    first: bool,
    timeout: Option<f64>,
    rules: Option<&str>,
    r#box: Option<&Bound<'_, PyAny>>,
    variant: Option<&Bound<'_, PyAny>>,
    known_rules_only: bool,
) -> PyResult<Solved> {
    let (py, grid) =
        (puzzle.py(), Reading::new(rules, r#box, variant, known_rules_only)?.grid(puzzle)?);
    let solved =
        alone(py, timeout, |limits| Solve { first, limits, ..Solve::default() }.run(&grid))?;
    let solution = solved.solution().map(|it| Py::new(py, PyGrid(it.clone()))).transpose()?;
    Ok(Solved { status: solved.status().name(), solution, reasons: reasons(&solved) })
}

/// Why the givens conflict, if they do.
pub(crate) fn reasons(solved: &report::Solved<'_>) -> Vec<String> {
    solved.conflicts().iter().flat_map(|it| it.violations()).map(ToString::to_string).collect()
}

/// `answer` as a grid, or else as a model's reply to `puzzle`.
pub(crate) fn answer_to(puzzle: &Grid, answer: &Bound<'_, PyAny>) -> PyResult<Grid> {
    match answer.extract::<&str>() {
        Ok(reply) => puzzle.answer_in(reply).map_err(refuse),
        Err(_) => Reading::default().unsettled_grid(answer),
    }
}

#[pyfunction]
pub(crate) fn check(
    py: Python<'_>,
    puzzle: &PyGrid,
    answer: Option<&Bound<'_, PyAny>>,
) -> PyResult<(String, Vec<String>)> {
    let answer = answer.map(|answer| answer_to(&puzzle.0, answer)).transpose()?;
    let (grid, against) =
        (answer.as_ref().unwrap_or(&puzzle.0), answer.as_ref().map(|_| &puzzle.0));
    let checked = alone(py, None, |limits| {
        let request = Check { against: against.cloned(), limits };
        Ok(against.into_iter().fold(request.run(grid)?, |it, puzzle| request.scored(it, puzzle)))
    })?;
    Ok((checked.to_json(), checked.report().reasons()))
}

#[pyfunction]
pub(crate) fn score(
    py: Python<'_>,
    puzzle: &PyGrid,
    reply: &str,
    timeout: Option<f64>,
) -> PyResult<Option<f64>> {
    alone(py, timeout, |limits| Check { against: None, limits }.score(&puzzle.0, reply))
}

#[pyfunction]
pub(crate) fn audit(
    py: Python<'_>,
    draft: &PyGrid,
    timeout: Option<f64>,
) -> PyResult<(String, String)> {
    warn_of_doubts(py, &draft.0)?;
    let audited = alone(py, timeout, |limits| Audit { limits }.run(&draft.0))?;
    Ok((audited.to_json(), format!("{}\n{}", audited.drawing(), audited.paragraphs().join("\n"))))
}

#[pyfunction]
pub(crate) fn count(
    py: Python<'_>,
    puzzle: &PyGrid,
    limit: u64,
    timeout: Option<f64>,
) -> PyResult<String> {
    let request = |limits| Count { limit, limits, ..Count::default() };
    Ok(alone(py, timeout, |limits| request(limits).run(&puzzle.0))?.to_json())
}

#[pyfunction]
pub(crate) fn rate(
    py: Python<'_>,
    puzzle: &PyGrid,
    quick: bool,
    timeout: Option<f64>,
) -> PyResult<String> {
    Ok(alone(py, timeout, |limits| Rate { quick, limits }.run(&puzzle.0))?.to_json())
}

#[pyfunction]
pub(crate) fn explain(
    py: Python<'_>,
    puzzle: &PyGrid,
    quick: bool,
    timeout: Option<f64>,
) -> PyResult<(String, String)> {
    let request = |limits| Explain { reasoning: Rate { quick, limits }, candidates: false };
    let explained = alone(py, timeout, |limits| request(limits).run(&puzzle.0))?;
    Ok((explained.to_json(), explained.paragraphs().collect::<Vec<_>>().join("\n")))
}

#[pyfunction]
pub(crate) fn hint(
    py: Python<'_>,
    position: &PyGrid,
    against: Option<&PyGrid>,
    detail: &str,
    quick: bool,
    timeout: Option<f64>,
) -> PyResult<(String, String)> {
    let detail = detail.parse().map_err(refuse)?;
    let request = |limits| Hint {
        reasoning: Rate { quick, limits },
        detail,
        candidates: false,
        against: against.map(|it| it.0.clone()),
    };
    let hinted = alone(py, timeout, |limits| request(limits).run(&position.0))?;
    Ok((hinted.to_json(), hinted.paragraphs().join("\n")))
}

#[pyfunction]
pub(crate) fn canonical(py: Python<'_>, puzzle: &PyGrid) -> PyResult<(PyGrid, u64)> {
    let form = alone(py, None, |limits| Canonize { limits }.run(&puzzle.0))?;
    Ok((PyGrid(form.grid().clone()), form.automorphisms()))
}

#[pyfunction]
pub(crate) fn shuffle(py: Python<'_>, puzzle: &PyGrid, seed: u64) -> PyResult<PyGrid> {
    alone(py, None, |limits| Shuffle { seed, limits }.run(&puzzle.0)).map(PyGrid)
}

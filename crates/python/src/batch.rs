//! Operations on a chunk of a batch.

use std::borrow::Cow;
use std::sync::{Mutex, PoisonError};

use grid_sudoku::report::Solved;
use grid_sudoku::solver::{Solver, Stop, Vote};
use grid_sudoku::{
    Canonize, Check, Count, Error, Finding, Grid, Limits, Naming, Rate, Request, Shape, Shuffle,
    Solve, Status,
};
use pyo3::exceptions::{PyException, PyMemoryError};
use pyo3::prelude::*;
use pyo3::types::PyBytes;
use rayon::prelude::*;

use crate::bare;
use crate::columns::{Columns, Row};
use crate::input::Reading;
use crate::running::{in_pool, limits, refuse};
use crate::single::{answer_to, reasons};

/// Objects of any kind, or the cells of grids of one order.
#[derive(FromPyObject)]
enum Chunk<'py> {
    Cells(Bound<'py, PyBytes>, usize),
    Objects(Vec<Bound<'py, PyAny>>),
}

/// The readable grids of a chunk, and why each other element is none, by its place.
#[derive(Default)]
struct Puzzles {
    grids: Vec<Grid>,
    faults: Vec<(usize, String)>,
}

impl Puzzles {
    fn push(&mut self, py: Python<'_>, grid: PyResult<Grid>) -> PyResult<()> {
        match grid {
            Ok(grid) => self.grids.push(grid),
            Err(it) => self.faults.push((self.grids.len() + self.faults.len(), cause(py, it)?)),
        }
        Ok(())
    }

    /// Each element in order: a grid with the next of `results`, or a fault.
    fn with<T>(
        &self,
        results: impl IntoIterator<Item = T>,
    ) -> impl Iterator<Item = Result<(&Grid, T), &str>> {
        let (mut faults, mut grids) =
            (self.faults.iter().peekable(), self.grids.iter().zip(results));
        (0..).map_while(move |place| match faults.next_if(|fault| fault.0 == place) {
            Some((_, cause)) => Some(Err(&**cause)),
            None => grids.next().map(Ok),
        })
    }

    /// One row for each element, which `add` makes from its grid's answer.
    fn columns<T>(
        &self,
        answers: impl IntoIterator<Item = Result<T, Error>>,
        add: impl Fn(T, &mut dyn FnMut(Row<'_>)),
    ) -> Columns {
        let mut columns = Columns::default();
        for element in self.with(answers) {
            match element {
                Ok((grid, Ok(answer))) => add(answer, &mut |row| columns.push(grid.order(), row)),
                Ok((grid, Err(error))) => {
                    columns.push(grid.order(), Row::error(error.with_advice(Naming::Keyword)))
                }
                Err(cause) => columns.push(0, Row::error(cause)),
            }
        }
        columns
    }
}

/// The message for a bad element, which fails only its own row. Ctrl-C and the like end the call.
fn cause(py: Python<'_>, error: PyErr) -> PyResult<String> {
    let is_of_element =
        error.is_instance_of::<PyException>(py) && !error.is_instance_of::<PyMemoryError>(py);
    if is_of_element { Ok(error.value(py).to_string()) } else { Err(error) }
}

/// The rules of a grid that goes into an array. A plain 9×9 Sudoku has none, to save a string a row.
fn rules(grid: &Grid) -> Option<Cow<'static, str>> {
    (*grid.shape() != Shape::CLASSIC).then(|| format!("{:#}", grid.shape()).into())
}

/// The names of the status codes.
#[pyfunction]
pub(crate) fn status_names() -> Vec<&'static str> {
    Status::ALL.iter().map(|status| status.name()).collect()
}

/// Stops glibc from returning each chunk's memory to the system, only to fault it in again for the
/// next, which adds a third to the time of easy puzzles. It keeps twice the largest block that it
/// has freed, so this frees one. The block is never touched, and other allocators ignore it.
fn keep_freed_memory(threads: usize) {
    /// More than half of what a thread's share of a chunk takes.
    const PER_THREAD: usize = 4 << 20;
    /// glibc takes no notice of blocks from 32 MB.
    const MOST: usize = 31 << 20;
    let size = threads.saturating_mul(PER_THREAD).min(MOST);
    drop(std::hint::black_box(Vec::<u8>::with_capacity(size)));
}

/// The settings that the chunks of a batch share.
#[pyclass(module = "grid_sudoku._native", frozen)]
pub(crate) struct Batch {
    reading: Reading,
    vote: Mutex<Vote>,
    limits: Limits,
    threads: usize,
}

impl Batch {
    fn read(&self, py: Python<'_>, chunk: &Chunk<'_>) -> PyResult<Puzzles> {
        let mut puzzles = Puzzles::default();
        match chunk {
            Chunk::Objects(objects) => objects
                .iter()
                .try_for_each(|it| puzzles.push(py, self.reading.unsettled_grid(it)))?,
            Chunk::Cells(cells, order) => {
                let shape = self.reading.rules.shape(*order).map_err(refuse)?;
                let grids = cells.as_bytes().chunks_exact(order * order);
                puzzles.grids.reserve(grids.len());
                let is_classic = shape.is_certain() && shape == Shape::CLASSIC;
                for cells in grids {
                    match cells.first_chunk().filter(|_| is_classic).and_then(Grid::classic) {
                        Some(grid) => puzzles.grids.push(grid),
                        None => puzzles.grids.extend(Grid::from_cells(shape.clone(), cells)),
                    }
                }
            }
        }
        let vote = || self.vote.lock().unwrap_or_else(PoisonError::into_inner);
        py.detach(|| vote().settle_grids(&mut puzzles.grids));
        Ok(puzzles)
    }

    fn run(
        &self,
        py: Python<'_>,
        chunk: &Chunk<'_>,
        work: impl FnOnce(&Puzzles, Limits) -> Columns + Send,
    ) -> PyResult<Columns> {
        let puzzles = self.read(py, chunk)?;
        in_pool(py, self.threads, &self.limits, move |limits| work(&puzzles, limits))
    }
}

#[pymethods]
impl Batch {
    #[new]
    fn new(
        threads: usize,
        timeout: Option<f64>,
        rules: Option<&str>,
        r#box: Option<&Bound<'_, PyAny>>,
        variant: Option<&Bound<'_, PyAny>>,
        known_rules_only: bool,
    ) -> PyResult<Self> {
        let reading = Reading::new(rules, r#box, variant, known_rules_only)?;
        keep_freed_memory(threads);
        Ok(Self { reading, vote: Mutex::default(), limits: limits(timeout)?, threads })
    }

    /// Grids: the solutions.
    fn solve(&self, py: Python<'_>, chunk: Chunk<'_>, first: bool) -> PyResult<Columns> {
        if let Chunk::Cells(cells, 9) = &chunk
            && self.reading.rules.shape(9).is_ok_and(|it| it.is_certain() && it == Shape::CLASSIC)
        {
            let puzzles = cells.as_bytes().as_chunks().0;
            let request = |limits| Solve { first, limits, ..Solve::default() };
            // No such chunk takes long enough to need a thread that looks for signals.
            if self.threads == 1 {
                let request = request(self.limits.clone());
                return Ok(py.detach(|| cell_columns(&request, puzzles, request.cells(puzzles))));
            }
            return in_pool(py, self.threads, &self.limits, |limits| {
                let request = request(limits);
                let shares = puzzles.par_chunks(puzzles.len().div_ceil(2 * self.threads).max(1));
                let (statuses, solutions): (Vec<_>, Vec<_>) =
                    shares.map(|it| request.cells(it)).unzip();
                cell_columns(&request, puzzles, (statuses.concat(), solutions.concat()))
            });
        }
        self.run(py, &chunk, |puzzles, limits| {
            let request = Solve { first, limits, ..Solve::default() };
            let outcomes = request.par_outcomes(&puzzles.grids);
            let answers = puzzles.grids.iter().zip(&outcomes).map(|(puzzle, outcome)| {
                Solve::require_certain(puzzle, outcome).map(|()| (puzzle, outcome))
            });
            puzzles.columns(answers, |(puzzle, outcome), add| {
                add(solved_row(&Solved::borrowing(puzzle, outcome)));
            })
        })
    }

    /// Numbers: the count.
    fn count(&self, py: Python<'_>, chunk: Chunk<'_>, limit: u64) -> PyResult<Columns> {
        self.run(py, &chunk, |puzzles, limits| {
            let request = Count { limit, limits, ..Count::default() };
            puzzles.columns(request.par_run(&puzzles.grids), |counted, add| {
                let numbers = &[counted.count().found() as f64];
                add(Row { numbers, ..Row::new(counted.status()) });
            })
        })
    }

    /// Numbers: the blanks, and for `answers` the cells that are right and the score.
    fn check(
        &self,
        py: Python<'_>,
        chunk: Chunk<'_>,
        answers: Option<Chunk<'_>>,
    ) -> PyResult<Columns> {
        let puzzles = self.read(py, &chunk)?;
        let answers = answers.map(|answers| read_answers(py, &puzzles, &answers)).transpose()?;
        let work = |limits: Limits| {
            let solver = Solver::new().with_limits(limits.clone());
            let request = Check { against: None, limits };
            let outcomes =
                answers.as_ref().map_or(Vec::new(), |_| solver.par_solve_batch(&puzzles.grids));
            let checks = puzzles.grids.iter().enumerate().map(|(nth, grid)| match &answers {
                Some(answers) => {
                    let answer = answers[nth].as_ref().map_err(|it| Error::Invalid(it.clone()))?;
                    Ok(request.mark(grid, answer)?.scored(&outcomes[nth]))
                }
                None => request.run(grid),
            });
            puzzles.columns(checks, |checked, add| {
                let (status, report) = (checked.status(), checked.report());
                let cells_right = checked.cells_right().map_or(f64::NAN, |it| it as f64);
                let numbers =
                    &[report.blanks() as f64, cells_right, checked.score().unwrap_or(f64::NAN)];
                let message = (status == Status::Invalid).then(|| report.reasons().join("; "));
                add(Row { numbers, message, ..Row::new(status) });
            })
        };
        in_pool(py, self.threads, &self.limits, work)
    }

    /// Numbers: the rating. Words: the level and any technique.
    fn rate(&self, py: Python<'_>, chunk: Chunk<'_>, quick: bool) -> PyResult<Columns> {
        self.run(py, &chunk, |puzzles, limits| {
            puzzles.columns(Rate { quick, limits }.par_run(&puzzles.grids), |rated, add| {
                let row = Row::new(rated.status());
                let Ok(difficulty) = rated.difficulty() else { return add(row) };
                let mut words = vec![difficulty.level().name().into()];
                words.extend(difficulty.technique().map(|it| it.name().into()));
                let numbers = &[f64::from(difficulty.rating().tenths()) / 10.0];
                add(Row { numbers, words: &words, ..row });
            })
        })
    }

    /// Grids: the forms. Numbers: the automorphisms. Words: the rules.
    fn canonical(&self, py: Python<'_>, chunk: Chunk<'_>) -> PyResult<Columns> {
        self.run(py, &chunk, |puzzles, limits| {
            let request = Canonize { limits };
            // Ctrl-C is the only limit that ends this work, and its result is then thrown away.
            let grids =
                puzzles.grids.par_iter().filter(|_| request.limits.check() != Err(Stop::Cancelled));
            let forms: Vec<_> = grids.map(|grid| request.run(grid)).collect();
            puzzles.columns(forms, |form, add| {
                let (rules, numbers) = (rules(form.grid()), &[form.automorphisms() as f64]);
                add(Row { words: rules.as_slice(), numbers, ..Row::of_grid(form.grid()) });
            })
        })
    }

    /// Grids: so many `copies` of each element, the first of which has this `place` in its batch.
    /// Words: the rules.
    fn shuffle(
        &self,
        py: Python<'_>,
        chunk: Chunk<'_>,
        place: u64,
        seed: u64,
        copies: u64,
    ) -> PyResult<Columns> {
        self.run(py, &chunk, |puzzles, limits| {
            let elements: Vec<_> = puzzles.with(std::iter::repeat(())).collect();
            let request = Shuffle { seed, limits };
            let isomorph = |row: u64| {
                request.limits.check().map_err(|it| it.to_string())?;
                let (grid, ()) = elements[(row / copies) as usize].map_err(str::to_owned)?;
                if grid.values().any(|it| !(0..=grid.order() as i64).contains(&it)) {
                    return Err("an array cannot hold illegal values".into());
                }
                let made = request.copy(grid, place + row / copies, row % copies);
                let (isomorph, _) = made.map_err(|it| it.with_advice(Naming::Keyword))?;
                match bare::loss(grid, self.reading.rules.shape(grid.order()).ok().as_ref()) {
                    Some(loss) => Err(format!("{loss}; use shuffle(), which gives a Grid")),
                    None => Ok(isomorph),
                }
            };
            let mut columns = Columns::default();
            let rows = (0..elements.len() as u64 * copies).into_par_iter();
            for isomorph in rows.map(isomorph).collect::<Vec<_>>() {
                match isomorph {
                    Ok(grid) => {
                        let rules = rules(&grid);
                        columns.push(
                            grid.order(),
                            Row { words: rules.as_slice(), ..Row::of_grid(&grid) },
                        );
                    }
                    Err(cause) => columns.push(0, Row::error(cause)),
                }
            }
            columns
        })
    }
}

fn solved_row<'a>(solved: &'a Solved<'_>) -> Row<'a> {
    let message = solved.conflicts().map(|_| reasons(solved).join("; "));
    Row { grid: solved.solution(), message, ..Row::new(solved.status()) }
}

/// The columns for what [`Solve::cells`] found. Only puzzles with no status are made into grids.
fn cell_columns(
    request: &Solve,
    puzzles: &[[u8; 81]],
    (statuses, mut solutions): (Vec<Option<Status>>, Vec<[u8; 81]>),
) -> Columns {
    let unsolved = puzzles.iter().zip(&statuses).filter(|(_, status)| status.is_none());
    let grids: Vec<_> = unsolved.flat_map(|(it, _)| Grid::from_cells(Shape::CLASSIC, it)).collect();
    let (mut unsolved, mut columns) =
        (grids.iter().zip(request.outcomes(&grids)), Columns::default());
    for (status, solution) in statuses.into_iter().zip(&mut solutions) {
        if let Some(status) = status {
            columns.push(9, Row::new(status));
        } else if let Some((grid, outcome)) = unsolved.next() {
            let solved = Solved::new(grid, outcome);
            if !solved.solution().is_some_and(|it| it.copy_cells_to(solution)) {
                solution.fill(0);
            }
            columns.push(9, Row { grid: None, ..solved_row(&solved) });
        }
    }
    columns.with_grids(9, solutions.into_flattened())
}

/// The answer to each readable puzzle.
fn read_answers(
    py: Python<'_>,
    puzzles: &Puzzles,
    answers: &Chunk<'_>,
) -> PyResult<Vec<Result<Grid, String>>> {
    let elements = puzzles.with(std::iter::repeat(())).enumerate();
    let readable = elements.filter_map(|(place, element)| Some((place, element.ok()?.0)));
    let answer = |(place, puzzle): (usize, &Grid)| {
        let missing = || refuse("there is no answer");
        let grid = match answers {
            Chunk::Objects(objects) => answer_to(puzzle, objects.get(place).ok_or_else(missing)?),
            Chunk::Cells(cells, order) => {
                let cells = cells.as_bytes().chunks_exact((order * order).max(1)).nth(place);
                Grid::from_cells(puzzle.shape().clone(), cells.ok_or_else(missing)?).map_err(refuse)
            }
        };
        grid.map_or_else(|error| cause(py, error).map(Err), |grid| Ok(Ok(grid)))
    };
    readable.map(answer).collect()
}

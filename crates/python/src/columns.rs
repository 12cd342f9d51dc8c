//! The results of a batch, gathered into bytes that NumPy takes as they are.

use std::borrow::Cow;

use grid_sudoku::base::Grid;
use grid_sudoku::report::Status;
use pyo3::prelude::*;

/// What one puzzle adds to the columns, besides its size.
pub(crate) struct Row<'a> {
    pub(crate) status: Status,
    pub(crate) grid: Option<&'a Grid>,
    /// Each operation says what these mean. NaN is none.
    pub(crate) numbers: &'a [f64],
    pub(crate) words: &'a [Cow<'static, str>],
    pub(crate) message: Option<String>,
}

impl<'a> Row<'a> {
    pub(crate) fn new(status: Status) -> Self {
        Self { status, grid: None, numbers: &[], words: &[], message: None }
    }

    pub(crate) fn of_grid(grid: &'a Grid) -> Self {
        Self { grid: Some(grid), ..Self::new(Status::Ok) }
    }

    pub(crate) fn error(cause: impl ToString) -> Self {
        Self { message: Some(cause.to_string()), ..Self::new(Status::Error) }
    }
}

/// The grids of one order: that order, the rows that have them, and their cells.
type Grids = (usize, Vec<u8>, Vec<u8>);

/// Python gets it as the dict `_Parts` of `_native.pyi`, in which each `Vec<u8>` is `bytes`.
#[derive(Default, IntoPyObject)]
pub(crate) struct Columns {
    /// Places among [`Status::ALL`].
    statuses: Vec<u8>,
    sizes: Vec<u8>,
    grids: Vec<Grids>,
    /// These have only as many rows as the last that had a number or a word.
    numbers: Vec<Vec<u8>>,
    words: Vec<Vec<Option<Cow<'static, str>>>>,
    messages: Vec<(usize, String)>,
}

impl Columns {
    /// The same rows, none of which has a grid yet, each with its grid from `cells`.
    pub(crate) fn with_grids(self, order: usize, cells: Vec<u8>) -> Self {
        let rows = (0..self.statuses.len() as u32).flat_map(u32::to_ne_bytes).collect();
        Self { grids: vec![(order, rows, cells)], ..self }
    }

    /// `order` is 0 for what is no puzzle. A row's grid must have no illegal value.
    #[inline(always)]
    pub(crate) fn push(&mut self, order: usize, row: Row<'_>) {
        let place = self.statuses.len();
        self.statuses.push(Status::ALL.iter().take_while(|&&it| it != row.status).count() as u8);
        self.sizes.push(order as u8);
        self.messages.extend(row.message.map(|message| (place, message)));
        if let Some(grid) = row.grid {
            let nth = self.grids.iter().take_while(|it| it.0 != order).count();
            if nth == self.grids.len() {
                self.grids.push((order, Vec::new(), Vec::new()));
            }
            let (_, rows, cells) = &mut self.grids[nth];
            let start = cells.len();
            cells.resize(start + order * order, 0);
            let _ = grid.copy_cells_to(&mut cells[start..]);
            rows.extend((place as u32).to_ne_bytes());
        }
        self.numbers.resize(self.numbers.len().max(row.numbers.len()), Vec::new());
        for (column, number) in self.numbers.iter_mut().zip(row.numbers) {
            let skipped_rows = column.len() / size_of::<f64>()..place;
            column.extend(skipped_rows.flat_map(|_| f64::NAN.to_ne_bytes()));
            column.extend(number.to_ne_bytes());
        }
        self.words.resize(self.words.len().max(row.words.len()), Vec::new());
        for (column, word) in self.words.iter_mut().zip(row.words) {
            column.resize(place, None);
            column.push(Some(word.clone()));
        }
    }
}

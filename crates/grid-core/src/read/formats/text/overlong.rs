//! Lines with more cells than any row: one refusal for the grid, but an error for each puzzle.

use crate::read::records::Sink;
use crate::{Error, ErrorKind, Shape, Span};

/// The errors of more lines than this are not worth holding: they are one grid, or no puzzles.
const MAX_HELD: usize = 1024;

/// Adjoining lines of one length, of which the first has been reported.
pub(super) struct Overlong {
    cells: usize,
    lines: usize,
    /// The errors of the others, as long as they may be damaged puzzles.
    held: Option<Vec<Error>>,
}

impl Overlong {
    /// Starts with a line of `cells` that is surely a row.
    pub(super) fn row(cells: usize, span: Span) -> (Self, Error) {
        let message = format!(
            "this row has more than {} cells, the limit on a grid's order",
            Shape::MAX_ORDER
        );
        (Self { cells, lines: 1, held: None }, Error::new(ErrorKind::Limit, message).at(span))
    }

    /// Starts with a line of `cells` that is no puzzle because of `error`, and may be a row.
    pub(super) fn puzzle(cells: usize, error: &Error, span: Span) -> (Self, Error) {
        let (cause, most) = (error.message(), Shape::MAX_ORDER);
        let message = format!("{cause}; as a row, it is above the limit of order {most}");
        (
            Self { cells, lines: 1, held: Some(Vec::new()) },
            Error::new(error.kind(), message).at(span),
        )
    }

    /// Whether a line of `cells` would go on with these.
    pub(super) fn takes(&self, cells: usize) -> bool {
        cells == self.cells && self.lines < cells
    }

    pub(super) fn add(&mut self, error: Option<Error>) {
        self.lines += 1;
        self.held = self.held.take().filter(|_| self.lines < self.cells.min(MAX_HELD));
        if let Some(held) = &mut self.held {
            held.extend(error);
        }
    }

    /// Too few lines for a grid were puzzles after all.
    pub(super) fn end(self, sink: &mut Sink) {
        self.held.into_iter().flatten().for_each(|error| sink.push(Err(error)));
    }
}

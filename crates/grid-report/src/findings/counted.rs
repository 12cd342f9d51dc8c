//! The result of counting.

use std::{fmt, io};

use grid_core::Grid;
use grid_solver::Count;

use crate::finding::{Finding, Sink};
use crate::status::Status;
use crate::value::Value;

/// A puzzle and its number of solutions. It displays as `12`, `>=1000` or `timeout`.
#[derive(Clone, Copy, Debug)]
pub struct Counted<'a> {
    puzzle: &'a Grid,
    count: Count,
}

impl<'a> Counted<'a> {
    /// The record of `puzzle` with this `count`.
    pub fn new(puzzle: &'a Grid, count: Count) -> Self {
        Self { puzzle, count }
    }

    /// The number of solutions, and whether those are all.
    pub fn count(&self) -> Count {
        self.count
    }

    /// Writes what it displays as, in far less time.
    ///
    /// # Errors
    /// If `out` fails.
    #[inline]
    pub fn write_text(&self, out: &mut impl io::Write) -> io::Result<()> {
        match self.count {
            Count::Exact(_) => {}
            Count::AtLeast(_) => out.write_all(b">=")?,
            _ => return out.write_all(self.status().name().as_bytes()),
        }
        out.write_all(itoa::Buffer::new().format(self.count.found()).as_bytes())
    }
}

impl Finding for Counted<'_> {
    const COLUMNS: &'static [&'static str] = &["count", "message", "column"];

    fn status(&self) -> Status {
        self.count.into()
    }

    fn write_fields(&self, sink: &mut impl Sink) -> io::Result<()> {
        sink.puzzle(self.puzzle)?;
        sink.field("count", Value::Number(self.count.found().into()))
    }
}

impl fmt::Display for Counted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = Vec::new();
        self.write_text(&mut text).map_err(|_| fmt::Error)?;
        f.pad(&String::from_utf8_lossy(&text))
    }
}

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

    /// Writes the text that `Display` gives, without the cost of formatting.
    ///
    /// ```
    /// use grid_report::Counted;
    /// use grid_solver::{Count, Grid, Shape, Stop};
    ///
    /// let puzzle = Grid::empty(Shape::CLASSIC);
    /// for count in [Count::Exact(12), Count::AtLeast(2), Count::Stopped(1, Stop::Timeout)] {
    ///     let (counted, mut text) = (Counted::new(&puzzle, count), Vec::new());
    ///     counted.write_text(&mut text)?;
    ///     assert_eq!(text, counted.to_string().into_bytes());
    /// }
    /// // Only `Display` pads, and it aligns an exact count as a number.
    /// assert_eq!(format!("{:4}", Counted::new(&puzzle, Count::Exact(12))), "  12");
    /// # Ok::<(), std::io::Error>(())
    /// ```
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
        match self.count {
            Count::Exact(found) => found.fmt(f),
            Count::AtLeast(found) => write!(f, ">={found}"),
            _ => self.status().fmt(f),
        }
    }
}

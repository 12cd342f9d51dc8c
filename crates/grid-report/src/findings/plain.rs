//! Findings that hold no more than a grid, or the lack of one.

use std::io;

use grid_core::Grid;

use crate::finding::{Fields, Finding, Sink};
use crate::status::Status;
use crate::value::Value;

/// A grid as it is, valid or not.
#[derive(Clone, Copy, Debug)]
pub struct Shown<'a>(&'a Grid);

impl<'a> Shown<'a> {
    /// The columns of its [`Table`](crate::Table).
    pub const COLUMNS: &'static [&'static str] = &["message", "column"];

    /// The record of `grid`.
    pub fn new(grid: &'a Grid) -> Self {
        Self(grid)
    }
}

impl Finding for Shown<'_> {
    fn status(&self) -> Status {
        Status::Ok
    }
}

impl Fields for Shown<'_> {
    fn write_fields(&self, sink: &mut impl Sink) -> io::Result<()> {
        sink.puzzle(self.0)
    }
}

/// A new puzzle, which has one solution.
#[derive(Clone, Copy, Debug)]
pub struct Generated<'a>(&'a Grid);

impl<'a> Generated<'a> {
    /// The columns of its [`Table`](crate::Table).
    pub const COLUMNS: &'static [&'static str] = &["clues", "message", "column"];

    /// The record of `puzzle`.
    pub fn new(puzzle: &'a Grid) -> Self {
        Self(puzzle)
    }
}

impl Finding for Generated<'_> {
    fn status(&self) -> Status {
        Status::Unique
    }
}

impl Fields for Generated<'_> {
    fn write_fields(&self, sink: &mut impl Sink) -> io::Result<()> {
        sink.puzzle(self.0)?;
        sink.field("clues", Value::count(self.0.order().pow(2) - self.0.blanks()))
    }
}

/// A record that could not be read or used. It fits in any [`Table`](crate::Table).
#[derive(Clone, Copy, Debug)]
pub struct Unreadable<'a> {
    message: &'a str,
    column: u64,
}

impl<'a> Unreadable<'a> {
    /// A fault at `column` of its line, from 1.
    pub fn new(message: &'a str, column: u64) -> Self {
        Self { message, column }
    }
}

impl Finding for Unreadable<'_> {
    fn status(&self) -> Status {
        Status::Error
    }
}

impl Fields for Unreadable<'_> {
    fn write_fields(&self, sink: &mut impl Sink) -> io::Result<()> {
        sink.field("message", Value::text(self.message))?;
        sink.field("column", Value::Number(self.column.into()))
    }
}

//! Findings that hold only a grid, or only an error.

use std::io;

use grid_core::Grid;

use crate::finding::{Finding, Sink};
use crate::status::Status;
use crate::value::Value;

/// A grid as it is, valid or not.
#[derive(Clone, Copy, Debug)]
pub struct Shown<'a>(&'a Grid);

impl<'a> Shown<'a> {
    /// The record of `grid`.
    pub fn new(grid: &'a Grid) -> Self {
        Self(grid)
    }
}

impl Finding for Shown<'_> {
    const COLUMNS: &'static [&'static str] = &["message", "column"];

    fn status(&self) -> Status {
        Status::Ok
    }

    fn write_fields(&self, sink: &mut impl Sink) -> io::Result<()> {
        sink.puzzle(self.0)
    }
}

/// A puzzle, and its [description](Grid::describe).
#[derive(Clone, Copy, Debug)]
pub struct Described<'a>(&'a Grid);

impl<'a> Described<'a> {
    /// The record of `puzzle`.
    pub fn new(puzzle: &'a Grid) -> Self {
        Self(puzzle)
    }

    /// The description.
    pub fn text(&self) -> String {
        self.0.describe()
    }
}

impl Finding for Described<'_> {
    const COLUMNS: &'static [&'static str] = &["message", "column", "rules_text"];

    fn status(&self) -> Status {
        Status::Ok
    }

    fn write_fields(&self, sink: &mut impl Sink) -> io::Result<()> {
        sink.puzzle(self.0)?;
        sink.field("rules_text", Value::Lines(self.text()))
    }
}

/// A new puzzle, which has one solution.
#[derive(Clone, Copy, Debug)]
pub struct Generated<'a>(&'a Grid);

impl<'a> Generated<'a> {
    /// The record of `puzzle`.
    pub fn new(puzzle: &'a Grid) -> Self {
        Self(puzzle)
    }
}

impl Finding for Generated<'_> {
    const COLUMNS: &'static [&'static str] = &["clues", "message", "column"];

    fn status(&self) -> Status {
        Status::Unique
    }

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
    const COLUMNS: &'static [&'static str] = &[];

    fn status(&self) -> Status {
        Status::Error
    }

    fn write_fields(&self, sink: &mut impl Sink) -> io::Result<()> {
        sink.field("message", Value::text(self.message))?;
        sink.field("column", Value::Number(self.column.into()))
    }
}

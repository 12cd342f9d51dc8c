//! Findings as lines of JSON or rows of CSV.

use std::io::{self, Write};

use crate::finding::{Finding, Sink};
use crate::value::{self, Value};

/// The CSV columns before a finding's own.
const LEADING: [&str; 7] = ["file", "line", "status", "rules", "size", "box", "puzzle"];

/// A way to write findings, one a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Encoding {
    /// JSON Lines, with grids as lists of rows.
    Json,
    /// CSV, with grids as one line and lists joined by `; `.
    Csv,
}

impl Encoding {
    /// Writes `text` as one value: a JSON string, or a CSV field on one line that no spreadsheet
    /// will run as a formula.
    ///
    /// # Errors
    /// Those of `out`.
    pub fn write_text(self, out: &mut impl Write, text: &str) -> io::Result<()> {
        match self {
            Self::Json => Value::text(text).write_json(out),
            Self::Csv => Value::text(text).write_csv(out),
        }
    }
}

/// Where a record stood.
#[derive(Clone, Copy, Debug)]
pub struct Place<'a> {
    file: &'a str,
    line: u64,
}

impl<'a> Place<'a> {
    /// `line` of `file`, from 1.
    pub fn new(file: &'a str, line: u64) -> Self {
        Self { file, line }
    }
}

/// Writes findings of one kind, and the [unreadable](crate::Unreadable) records among them.
#[derive(Clone, Debug)]
pub struct Table {
    encoding: Encoding,
    columns: Vec<&'static str>,
}

impl Table {
    /// A table for findings with these `columns`, such as [`Solved::COLUMNS`](crate::Solved::COLUMNS).
    pub fn new(encoding: Encoding, columns: &[&'static str]) -> Self {
        Self { encoding, columns: [&LEADING, columns].concat() }
    }

    /// What starts the output: a line of names for CSV, and nothing for JSON.
    pub fn header(&self) -> String {
        match self.encoding {
            Encoding::Json => String::new(),
            Encoding::Csv => self.columns.join(",") + "\n",
        }
    }

    /// Writes the line of `finding`. It makes many small writes, so `out` should be buffered.
    ///
    /// # Errors
    /// Those of `out`.
    #[inline]
    pub fn write(
        &self,
        out: &mut impl Write,
        place: Place<'_>,
        finding: &impl Finding,
    ) -> io::Result<()> {
        match self.encoding {
            Encoding::Json => {
                write_all(&mut JsonLine { out: &mut *out, before: b'{' }, place, finding)?;
                out.write_all(b"}\n")
            }
            Encoding::Csv => {
                let mut row = CsvRow { out, columns: &self.columns, column: 0 };
                write_all(&mut row, place, finding)?;
                row.move_to(self.columns.len() - 1)?;
                out.write_all(b"\n")
            }
        }
    }
}

#[inline]
fn write_all(sink: &mut impl Sink, place: Place<'_>, finding: &impl Finding) -> io::Result<()> {
    sink.field("file", Value::text(place.file))?;
    sink.field("line", Value::Number(place.line.into()))?;
    sink.field("status", Value::text(finding.status().name()))?;
    finding.write_fields(sink)
}

struct JsonLine<'a, W> {
    out: &'a mut W,
    before: u8,
}

impl<W: Write> Sink for JsonLine<'_, W> {
    #[inline(always)]
    fn field(&mut self, name: &'static str, value: Value<'_>) -> io::Result<()> {
        self.out.write_all(&[std::mem::replace(&mut self.before, b',')])?;
        value::write_key(name, self.out)?;
        value.write_json(self.out)
    }
}

struct CsvRow<'a, W> {
    out: &'a mut W,
    columns: &'a [&'static str],
    /// The column that the row has reached.
    column: usize,
}

impl<W: Write> CsvRow<'_, W> {
    #[inline]
    fn move_to(&mut self, column: usize) -> io::Result<()> {
        (std::mem::replace(&mut self.column, column)..column)
            .try_for_each(|_| self.out.write_all(b","))
    }
}

impl<W: Write> Sink for CsvRow<'_, W> {
    #[inline(always)]
    fn field(&mut self, name: &'static str, value: Value<'_>) -> io::Result<()> {
        let Some(ahead) = self.columns[self.column..].iter().position(|it| *it == name) else {
            return Ok(());
        };
        self.move_to(self.column + ahead)?;
        value.write_csv(self.out)
    }
}

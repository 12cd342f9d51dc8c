//! Findings as lines of JSON or rows of CSV or TSV.

use std::borrow::Cow;
use std::io::{self, Write};

use grid_core::{Constraint, Field, Grid, Origin};

use crate::escape;
use crate::finding::{Finding, Sink};
use crate::value::{self, Value};

/// The CSV columns before a finding's own.
const LEADING: [&str; 7] = ["file", "line", "status", "rules", "size", "box", "puzzle"];

/// The CSV columns after them.
const TRAILING: [&str; 2] = ["constraints", "candidates"];

/// A way to write findings, one a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Encoding {
    /// JSON Lines, with grids as lists of rows.
    Json,
    /// CSV, with grids as one line and lists joined by `; `.
    Csv,
    /// The same as CSV, with tabs between the fields.
    Tsv,
}

impl Encoding {
    /// The byte between the fields of a row, or `None` for JSON.
    pub fn delimiter(self) -> Option<u8> {
        match self {
            Self::Json => None,
            Self::Csv => Some(b','),
            Self::Tsv => Some(b'\t'),
        }
    }

    /// Writes `text` as one value: a JSON string, or a CSV field on one line that no spreadsheet
    /// will run as a formula.
    ///
    /// # Errors
    /// Those of `out`.
    pub fn write_text(self, out: &mut impl Write, text: &str) -> io::Result<()> {
        match self.delimiter() {
            None => Value::text(text).write_json(out),
            Some(delimiter) => Value::text(text).write_csv(delimiter, out),
        }
    }
}

/// The file and line that a record came from.
#[derive(Clone, Copy, Debug)]
pub struct Place<'a> {
    file: &'a str,
    line: u64,
    origin: Option<&'a Origin>,
}

impl<'a> Place<'a> {
    /// `line` of `file`, from 1.
    pub fn new(file: &'a str, line: u64) -> Self {
        Self { file, line, origin: None }
    }

    /// With the record's own fields, for a table that [keeps](Table::keep) them.
    #[must_use]
    pub fn with_origin(self, origin: &'a Origin) -> Self {
        Self { origin: Some(origin), ..self }
    }
}

/// Writes findings of one kind, and the [unreadable](crate::Unreadable) records among them.
#[derive(Clone, Debug)]
pub struct Table {
    encoding: Encoding,
    columns: Vec<&'static str>,
    /// Each kept field's name in the input, and its name in the output.
    kept: Vec<(String, String)>,
    keeps_others: bool,
}

impl Table {
    /// A table for findings of type `F`, as in `Table::new::<Solved>(Encoding::Csv)`.
    pub fn new<F: Finding>(encoding: Encoding) -> Self {
        let columns = [&LEADING, F::COLUMNS, &TRAILING].concat();
        Self { encoding, columns, kept: Vec::new(), keeps_others: false }
    }

    /// Adds the columns `cells_right` and `score`, for answers that are [scored](crate::Checked::scored).
    /// A record with no answer to mark then scores 0.
    #[must_use]
    pub fn with_scores(mut self) -> Self {
        let end = self.columns.len() - TRAILING.len();
        self.columns.splice(end..end, ["cells_right", "score"]);
        self
    }

    /// Copies these fields of each record's [origin](Place::with_origin) after the finding's own.
    /// A name that is taken gets `input_` before it.
    #[must_use]
    pub fn keep(mut self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        for name in names.into_iter().map(Into::into) {
            if !self.kept.iter().any(|(kept, _)| *kept == name) {
                let free = self.free_name(&name).into_owned();
                self.kept.push((name, free));
            }
        }
        self
    }

    /// In JSON, copies every other field of the origin too. CSV cannot, since its header is fixed.
    #[must_use]
    pub fn keep_others(self) -> Self {
        Self { keeps_others: true, ..self }
    }

    /// A field of `origin` that was to be kept, but for which a CSV table has no column.
    pub fn drops<'a>(&self, origin: &'a Origin) -> Option<&'a Field> {
        self.others(origin).next().filter(|_| self.encoding != Encoding::Json)
    }

    fn others<'a>(&self, origin: &'a Origin) -> impl Iterator<Item = &'a Field> {
        let fields = if self.keeps_others { origin.fields() } else { &[] };
        fields.iter().filter(|field| !self.kept.iter().any(|(name, _)| name == field.name()))
    }

    fn free_name<'a>(&self, name: &'a str) -> Cow<'a, str> {
        let mut name = Cow::Borrowed(name);
        while self.columns.iter().any(|it| it.eq_ignore_ascii_case(&name))
            || self.kept.iter().any(|(_, it)| *it == name)
        {
            name = format!("input_{name}").into();
        }
        name
    }

    fn write_kept_json(&self, out: &mut impl Write, origin: Option<&Origin>) -> io::Result<()> {
        let Some(origin) = origin else { return Ok(()) };
        let kept = self.kept.iter().filter_map(|(it, ours)| Some((ours.into(), origin.field(it)?)));
        let others = self.others(origin).map(|field| (self.free_name(field.name()), field));
        for (name, field) in kept.chain(others) {
            out.write_all(b",")?;
            escape::write_json(&name, out)?;
            out.write_all(b":")?;
            match field.is_json() {
                true => out.write_all(field.value().as_bytes())?,
                false => escape::write_json(field.value(), out)?,
            }
        }
        Ok(())
    }

    /// What starts the output: a line of names for CSV, and nothing for JSON.
    pub fn header(&self) -> String {
        let Some(delimiter) = self.encoding.delimiter() else { return String::new() };
        let mut header = self.columns.join(&char::from(delimiter).to_string()).into_bytes();
        for (_, name) in &self.kept {
            header.push(delimiter);
            let _ = escape::write_csv(name, delimiter, &mut header);
        }
        String::from_utf8_lossy(&header).into_owned() + "\n"
    }

    /// Writes the line of `finding`. It makes many small writes, so `out` should be buffered.
    ///
    /// # Errors
    /// Those of `out`, or `InvalidInput` if a CSV table was made for another type of finding.
    #[inline]
    pub fn write<F: Finding>(
        &self,
        out: &mut impl Write,
        place: Place<'_>,
        finding: &F,
    ) -> io::Result<()> {
        let Some(delimiter) = self.encoding.delimiter() else {
            self.write_all(&mut JsonLine { out: &mut *out, before: b'{' }, place, finding)?;
            self.write_kept_json(out, place.origin)?;
            return out.write_all(b"}\n");
        };
        if !self.columns[LEADING.len()..].starts_with(F::COLUMNS) {
            let cause = "the table was made for another type of finding";
            return Err(io::Error::new(io::ErrorKind::InvalidInput, cause));
        }
        let (columns, constraints, candidates) = (&self.columns, Vec::new(), String::new());
        let mut row = CsvRow { out, delimiter, columns, column: 0, constraints, candidates };
        self.write_all(&mut row, place, finding)?;
        row.finish()?;
        for (name, _) in &self.kept {
            let field = place.origin.and_then(|origin| origin.field(name));
            let field = field.filter(|it| !it.is_json() || it.value() != "null");
            out.write_all(&[delimiter])?;
            escape::write_csv_unchanged(field.map_or("", Field::value), delimiter, out)?;
        }
        out.write_all(b"\n")
    }

    #[inline]
    fn write_all<F: Finding>(
        &self,
        sink: &mut impl Sink,
        place: Place<'_>,
        finding: &F,
    ) -> io::Result<()> {
        sink.field("file", Value::text(place.file))?;
        sink.field("line", Value::Number(place.line.into()))?;
        sink.field("status", Value::text(finding.status().name()))?;
        finding.write_fields(sink)?;
        // Only an unreadable record has no columns of its own.
        let is_unscored = F::COLUMNS.is_empty() && self.columns.contains(&"score");
        if is_unscored { sink.field("score", Value::Share(0.0)) } else { Ok(()) }
    }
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

    fn candidates(&mut self, puzzle: &Grid) -> io::Result<()> {
        self.field("candidates", Value::candidates(puzzle.clone()))
    }

    fn constraints(&mut self, constraints: &[Constraint]) -> io::Result<()> {
        self.field("constraints", Value::list(constraints, Value::constraint))
    }
}

struct CsvRow<'a, W> {
    out: &'a mut W,
    delimiter: u8,
    columns: &'a [&'static str],
    /// The column that the row has reached.
    column: usize,
    /// These come with the puzzle, but are written in the last two columns.
    constraints: Vec<Constraint>,
    candidates: String,
}

impl<W: Write> CsvRow<'_, W> {
    #[inline]
    fn move_to(&mut self, column: usize) -> io::Result<()> {
        (std::mem::replace(&mut self.column, column)..column)
            .try_for_each(|_| self.out.write_all(&[self.delimiter]))
    }

    /// Writes the [`TRAILING`] columns.
    #[inline]
    fn finish(mut self) -> io::Result<()> {
        self.move_to(self.columns.len() - TRAILING.len())?;
        let constraints = self.constraints.iter().map(ToString::to_string);
        escape::write_csv_parts(constraints, self.delimiter, self.out)?;
        self.out.write_all(&[self.delimiter])?;
        escape::write_csv(&self.candidates, self.delimiter, self.out)
    }
}

impl<W: Write> Sink for CsvRow<'_, W> {
    #[inline(always)]
    fn field(&mut self, name: &'static str, value: Value<'_>) -> io::Result<()> {
        let Some(ahead) = self.columns[self.column..].iter().position(|it| *it == name) else {
            return Ok(());
        };
        self.move_to(self.column + ahead)?;
        value.write_csv(self.delimiter, self.out)
    }

    fn candidates(&mut self, puzzle: &Grid) -> io::Result<()> {
        self.candidates = value::marks_in_words(puzzle);
        Ok(())
    }

    fn constraints(&mut self, constraints: &[Constraint]) -> io::Result<()> {
        self.constraints = constraints.to_vec();
        Ok(())
    }
}

//! The formatted results of one batch.

use grid_core::{CellSet, Error, Grid, Layout, Record, Shape};

use super::Entry;
use super::fields::{self, Field, Value};
use crate::args::Format;
use crate::exit::Exit;
use crate::input::Source;
use crate::status::{Status, Totals};
use crate::terminal::{Message, Messages, describe};

/// Past this many bytes, a page is sent on before its batch is done.
const FULL: usize = 1 << 20;

/// What a command's text output is made of.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Style {
    /// Grids that must read back as they were, so that words go in comments.
    Grids,
    /// Paragraphs for people.
    Reports,
    /// Reports that are long, however the record came.
    Essays,
    /// One line a record in every layout.
    Lines,
}

/// A place where the writer may have to add something.
#[derive(Clone)]
pub(super) enum Mark {
    Source(usize),
    EndOfSource,
    /// A result starts. Of a run of one-line results with one shape, only the first is marked.
    Result(Layout, Option<Shape>),
    /// The word for an unreadable record is due, in a layout that may be unknown.
    Failure(Option<Layout>),
}

#[derive(Clone)]
pub(crate) struct Page {
    pub(super) format: Format,
    pub(super) style: Style,
    pub(super) columns: Vec<&'static str>,
    pub(super) is_coloured: bool,
    pub(super) sheet: Sheet,
    /// The shape of the last result, if that was one line.
    run: Option<Option<Shape>>,
    /// The last shape that needed no note on its rules, or got one.
    noted: Option<Shape>,
}

/// What has been put on a page.
#[derive(Clone, Default)]
pub(super) struct Sheet {
    pub(super) text: Vec<u8>,
    pub(super) marks: Vec<(usize, Mark)>,
    pub(super) messages: Messages,
    pub(super) totals: Totals,
    /// How far these results move the progress bar.
    pub(super) progress: u64,
}

impl Page {
    pub(crate) fn new(
        format: Format,
        style: Style,
        fields: &[&'static str],
        is_coloured: bool,
    ) -> Self {
        Self {
            format,
            style,
            columns: fields::columns(fields),
            is_coloured,
            sheet: Sheet::default(),
            run: None,
            noted: None,
        }
    }

    pub(crate) fn is_full(&self) -> bool {
        self.sheet.text.len() >= FULL
    }

    pub(crate) fn start_source(&mut self, source: usize) {
        self.mark(Mark::Source(source));
    }

    pub(crate) fn end_source(&mut self) {
        self.mark(Mark::EndOfSource);
    }

    pub(crate) fn advance(&mut self, progress: u64) {
        self.sheet.progress += progress;
    }

    /// Takes what has been put on the page, and goes on with the empty `sheet`.
    pub(super) fn turn(&mut self, sheet: Sheet) -> Sheet {
        self.run = None;
        std::mem::replace(&mut self.sheet, sheet)
    }

    fn mark(&mut self, mark: Mark) {
        self.run = None;
        self.sheet.marks.push((self.sheet.text.len(), mark));
    }

    /// The place for the result of `record`.
    #[inline]
    pub(crate) fn entry<'a>(&'a mut self, source: &'a Source, record: &Record) -> Entry<'a> {
        if record.rules_were_guessed() && self.noted.as_ref() != Some(record.grid().shape()) {
            self.noted = Some(record.grid().shape().clone());
            self.sheet.messages.note_guessed_rules(&source.name(), record);
        }
        let layout = self.layout(Some(record.is_one_line()));
        Entry {
            page: self,
            source,
            line: record.line(),
            rules_were_guessed: record.rules_were_guessed(),
            layout,
        }
    }

    /// The place for a result that answers no record, and is the `number`th of `source`.
    pub(crate) fn generated_entry<'a>(&'a mut self, source: &'a Source, number: u64) -> Entry<'a> {
        let layout = self.layout(Some(true));
        Entry { page: self, source, line: number, rules_were_guessed: false, layout }
    }

    #[inline]
    fn layout(&self, came_on_one_line: Option<bool>) -> Option<Layout> {
        match self.format {
            Format::Auto if self.style == Style::Essays => Some(Layout::Boxed),
            Format::Auto => {
                came_on_one_line.map(|one_line| if one_line { Layout::Line } else { Layout::Rows })
            }
            Format::Line => Some(Layout::Line),
            Format::Grid => Some(Layout::Rows),
            Format::Boxed => Some(Layout::Boxed),
            Format::Csv | Format::Json => None,
        }
    }

    /// Gives an unreadable record its place. `line` is used if the error names none.
    pub(crate) fn failure(&mut self, source: &Source, error: &Error, line: u64) {
        self.sheet.totals.count(Status::Error, Exit::Trouble);
        self.sheet.messages.add_fault(Message::Error, &source.name(), error, line);
        if matches!(self.format, Format::Csv | Format::Json) {
            let (line, column) =
                error.span().map_or((line, 1), |span| (span.line(), span.column()));
            let own = [
                ("message", Value::text(describe(error))),
                ("column", Value::Number(column.into())),
            ];
            self.write_fields(source, line, Status::Error, own);
        } else {
            // A long run of characters was a one-line puzzle, and a short line a row.
            let excerpt = error
                .span()
                .map(|span| span.excerpt())
                .filter(|text| text.contains(|c: char| c.is_ascii_digit()));
            let one_line = excerpt
                .map(|text| text.split([' ', ',', ';', '\t', '|']).any(|run| run.len() >= 15));
            self.mark(Mark::Failure(self.layout(one_line)));
        }
    }

    pub(crate) fn warning(&mut self, source: &Source, warning: &Error) {
        self.sheet.messages.add_fault(Message::Warning, &source.name(), warning, 1);
    }

    pub(super) fn write_fields<'v>(
        &mut self,
        source: &'v Source,
        line: u64,
        status: Status,
        own: impl IntoIterator<Item = Field<'v>>,
    ) {
        let mut all = Vec::with_capacity(self.columns.len());
        all.extend([
            ("file", Value::Text(source.name())),
            ("line", Value::Number(line.into())),
            ("status", Value::text(status.name())),
        ]);
        all.extend(own);
        match self.format {
            Format::Csv => fields::write_csv_row(&self.columns, &all, &mut self.sheet.text),
            _ => fields::write_object(&all, &mut self.sheet.text),
        }
        self.sheet.text.push(b'\n');
    }

    #[inline]
    pub(super) fn start_result(
        &mut self,
        layout: Layout,
        grid: Option<&Grid>,
        highlighted: Option<&CellSet>,
    ) {
        let shape = grid.map(Grid::shape);
        if layout != Layout::Line || self.run.as_ref().map(Option::as_ref) != Some(shape) {
            self.mark(Mark::Result(layout, shape.cloned()));
            let repeatable = layout == Layout::Line && shape.is_none_or(|shape| shape.order() > 1);
            self.run = repeatable.then(|| shape.cloned());
        }
        match (grid, highlighted) {
            (Some(grid), Some(cells)) => {
                self.sheet
                    .text
                    .extend(grid.to_marked_text(layout, cells, "\x1b[1;31m", "\x1b[0m").bytes());
            }
            (Some(grid), None) => grid.write_text(layout, &mut self.sheet.text),
            (None, _) => {}
        }
    }
}

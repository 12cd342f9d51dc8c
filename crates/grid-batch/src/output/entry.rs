//! Writing the result of one record.

use std::io::{self, Write};

use grid_sudoku::Naming;
use grid_sudoku::base::{Grid, Layout, Origin, Record, Report, Symbols};
use grid_sudoku::report::{Finding, Place, Status};

use super::page::{Page, Style, Wanted};
use crate::messages::Kind;
use crate::{Exit, Format};

/// Writes one record's result on a page. An operation calls [`count`](Self::count), and then
/// [`layout_for`](Self::layout_for); if that gives a layout, it [starts](Self::start) a text.
pub(crate) struct Entry<'a, 'p> {
    page: &'a mut Page<'p>,
    /// Sends a full page on, so that one long result takes no more memory than many short ones.
    send: &'a dyn Fn(&mut Page<'p>),
    file: &'a str,
    /// `None` for a generated puzzle.
    record: Option<&'a Record>,
    origin: Option<&'a Origin>,
    /// How many records of its file came before, or the number of a generated puzzle.
    pub(crate) ordinal: u64,
}

impl<'a, 'p> Entry<'a, 'p> {
    #[inline]
    pub(crate) fn new(
        page: &'a mut Page<'p>,
        send: &'a dyn Fn(&mut Page<'p>),
        file: &'a str,
        record: Option<&'a Record>,
        ordinal: u64,
    ) -> Self {
        Self { page, send, file, record, origin: record.map(Record::origin), ordinal }
    }

    #[inline]
    fn line(&self) -> u64 {
        self.record.map_or(self.ordinal, |record| self.page.rows.of_line(record.line()))
    }

    /// `None` for JSON and CSV.
    #[inline]
    fn layout(&self) -> Option<Layout> {
        self.page.layout(Some(self.record.is_none_or(Record::is_one_line)))
    }

    /// The input's own symbols. Explanations use numbers, so their grids do too.
    #[inline]
    fn symbols(&self) -> Option<&'a Symbols> {
        self.record?.symbols().filter(|_| self.page.style != Style::Essays)
    }

    #[inline]
    pub(crate) fn count(&mut self, status: Status, is_positive: bool) {
        self.count_with_cause(status, is_positive, || status.name().to_owned());
    }

    /// `cause` is asked for if this is the first failure.
    #[inline]
    pub(crate) fn count_with_cause(
        &mut self,
        status: Status,
        is_positive: bool,
        cause: impl FnOnce() -> String,
    ) {
        self.page.tally.count(status, 1);
        if !is_positive {
            self.page.tally.fail(Exit::Negative, Some(self.line()), cause);
            self.page.tally.is_unfinished |= status == Status::Timeout;
        }
    }

    /// Notes that time ran out, but only after there was a positive answer.
    pub(crate) fn note_stopped(&mut self, cause: &str) {
        self.page.tally.fail(Exit::Positive, Some(self.line()), || cause.into());
        self.page.tally.is_unfinished = true;
    }

    /// Reports that a request has failed for the record.
    #[cold]
    pub(crate) fn reject(&mut self, error: &grid_sudoku::Error) {
        match error {
            grid_sudoku::Error::Input(error) if error.span().is_some() => {
                let origin = self.origin.unwrap_or(error.origin());
                self.page.failure(self.file, error, self.line(), origin);
            }
            _ => self.refuse(&error.with_advice(Naming::Flag)),
        }
    }

    /// Reports that the operation cannot take the record, for this `cause`.
    pub(crate) fn refuse(&mut self, cause: &str) {
        self.page.tally.fail(Exit::Trouble, Some(self.line()), || cause.into());
        self.tell(Kind::Error, || cause.into());
        self.page.write_error(self.place(), 1, || cause.into(), self.layout());
    }

    /// Writes the record as it was written, if it is `wanted`.
    pub(crate) fn excerpt(&mut self, wanted: Wanted) {
        if let Some(origin) = self.origin {
            self.page.excerpt(origin, wanted);
        }
    }

    #[inline]
    fn place(&self) -> Place<'a> {
        let place = Place::new(self.file, self.line());
        self.origin.map_or(place, |origin| place.with_origin(origin))
    }

    /// Returns the layout for a text result. For JSON or CSV, it writes `finding` and returns `None`.
    #[inline]
    pub(crate) fn layout_for(&mut self, finding: &impl Finding) -> Option<Layout> {
        if let Some(table) = self.page.table {
            if let Some(field) = self.origin.and_then(|origin| table.drops(origin)) {
                self.tell(Kind::Warning, || {
                    let name = field.name();
                    format!("the key {name:?} is not kept, since the first records lack it; -f json keeps it")
                });
            }
            let place = self.place();
            let _ = table.write(self, place, finding);
        }
        self.layout()
    }

    /// The same for a result that repeats `grid`, with its pencil marks.
    #[inline]
    pub(crate) fn layout_showing(&mut self, grid: &Grid, finding: &impl Finding) -> Option<Layout> {
        let layout = self.layout_for(finding)?;
        Some(match self.page.format {
            Format::Auto if grid.has_marks() => Layout::Marks,
            _ => layout.keeping_marks_of(grid),
        })
    }

    /// Writes a result whose text is just `grid`.
    #[inline]
    pub(crate) fn grid(&mut self, grid: &Grid, finding: &impl Finding) {
        if let Some(layout) = self.layout_showing(grid, finding) {
            self.start(layout, Some(grid));
            self.text("\n");
        }
    }

    /// The same entry, for a result whose kept fields are those of `origin`.
    pub(crate) fn with_origin<'o>(&'o mut self, origin: &'o Origin) -> Entry<'o, 'p> {
        Entry { page: self.page, origin: Some(origin), ..*self }
    }

    pub(crate) fn is_export(&self) -> bool {
        self.page.format.is_export()
    }

    /// Refuses the record if the format cannot hold `grid`, and says whether it can.
    #[inline]
    pub(crate) fn admits(&mut self, grid: &Grid) -> bool {
        let error = self.page.format.admit(grid).err();
        error.inspect(|error| self.refuse(&error.to_string())).is_none()
    }

    /// Warns if `draft` may have rules that were not read.
    #[inline]
    pub(crate) fn warn_of_doubts(&mut self, draft: &Grid) {
        self.page.sheet.messages.warn_of_doubts(self.file, self.line(), draft.shape());
    }

    pub(crate) fn is_text(&self) -> bool {
        self.layout().is_some()
    }

    /// Starts a text result, with `grid` if it has one.
    #[inline]
    pub(crate) fn start(&mut self, layout: Layout, grid: Option<&Grid>) {
        self.page.start_result(layout, grid, self.record, self.symbols(), || None);
    }

    /// Starts a text result with `grid`, in which the cells that `report` blames stand out.
    #[inline]
    pub(crate) fn start_highlighted(&mut self, layout: Layout, grid: &Grid, report: &Report) {
        self.page.start_result(layout, Some(grid), self.record, self.symbols(), || {
            Some(report.offending_cells())
        });
    }

    /// Goes on with the text result, which must end in a newline.
    #[inline]
    pub(crate) fn text(&mut self, text: &str) {
        let _ = self.write_all(text.as_bytes());
    }

    pub(crate) fn write_fmt(&mut self, text: std::fmt::Arguments<'_>) {
        let _ = Write::write_fmt(self, text);
    }

    /// Writes `grid` and then `paragraphs`: a line each, or all on its line.
    pub(crate) fn essay(
        &mut self,
        layout: Layout,
        grid: &Grid,
        paragraphs: impl IntoIterator<Item = String>,
    ) {
        self.start(layout, Some(grid));
        for paragraph in paragraphs {
            if matches!(layout, Layout::Line | Layout::MarksLine) {
                write!(self, " | {}", paragraph.split_whitespace().collect::<Vec<_>>().join(" "));
            } else {
                write!(self, "\n{paragraph}");
            }
        }
        self.text("\n");
    }

    /// Writes `paragraphs` with no grid: a line each, or all on one line.
    pub(crate) fn prose(&mut self, layout: Layout, paragraphs: impl IntoIterator<Item = String>) {
        self.start(layout, None);
        let joint = if layout.is_one_line() { " | " } else { "\n" };
        writeln!(self, "{}", Vec::from_iter(paragraphs).join(joint));
    }

    /// Adds a note about this record to the messages.
    pub(crate) fn remark(&mut self, text: impl FnOnce() -> String) {
        self.tell(Kind::Remark, text);
    }

    /// Suggests `--rules mudoku` if the rules were guessed, and only blocks have conflicts.
    #[inline]
    pub(crate) fn note_if_only_blocks_fail(&mut self, report: &Report) {
        if self.record.is_some_and(Record::rules_were_guessed) && report.fails_on_blocks_alone() {
            let text =
                "this grid fails on its blocks alone; for a Latin square, pass --rules mudoku";
            self.tell(Kind::RulesNote, || text.into());
        }
    }

    fn tell(&mut self, kind: Kind, text: impl FnOnce() -> String) {
        self.page.sheet.messages.add(kind, self.file, self.line(), text);
    }
}

impl Write for Entry<'_, '_> {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.page.sheet.text.extend_from_slice(bytes);
        if self.page.is_full() {
            (self.send)(self.page);
        }
        Ok(())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

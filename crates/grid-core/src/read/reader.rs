//! The streaming reader.

use std::collections::VecDeque;
use std::fmt;
use std::io::{self, Read};
use std::str::FromStr;

use super::bytes::Decoder;
use super::cells::digits;
use super::formats;
use super::records::{ReadOptions, Record};
use super::router::Router;
use crate::{Error, ErrorKind, Grid, Shape, Span};

/// Reads every puzzle of a stream, in bounded memory.
///
/// It yields one item for each record. An unreadable record is an `Err` in its
/// place, and reading resumes at the next. Input with no puzzle yields one `Err`, unless it says
/// that it has none, as a header with no rows does.
///
/// Grids such as bare 6×6s have [unstated](crate::RulesSource::Unstated) rules, which `grid-solver` settles.
///
/// ```
/// use grid_core::Reader;
///
/// let text = "1 2\n2 1\n\n1 2 3\n2 3\n3 1 2\n\n. 1\n1 .\n";
/// let records: Vec<_> = Reader::new(text.as_bytes()).collect();
/// assert_eq!(records.len(), 3);
/// assert_eq!(
///     records[1].as_ref().unwrap_err().to_string(),
///     "line 5, column 1: this row has 2 cells, expected 3",
/// );
/// ```
pub struct Reader<R> {
    /// `None` once the input has ended.
    decoder: Option<Decoder<R>>,
    router: Router,
    is_finished: bool,
    /// The last record, while rules that belong to it may still follow.
    held: Option<Result<Record, Error>>,
    queue: VecDeque<Result<Record, Error>>,
}

impl<R: Read> Reader<R> {
    /// A reader that detects everything. It buffers `input` itself.
    pub fn new(input: R) -> Self {
        Self::with_options(input, ReadOptions::new())
    }

    /// A reader with the given settings.
    pub fn with_options(input: R, options: ReadOptions) -> Self {
        let decoder = Decoder::new(
            input,
            #[cfg(feature = "encodings")]
            options.encoding,
        );
        let (decoder, router) = (Some(decoder), Router::new(options));
        Self { decoder, router, is_finished: false, held: None, queue: VecDeque::new() }
    }

    /// Reads from the input once, and appends the records that this completes,
    /// which may be none. Returns whether more may follow.
    ///
    /// This is faster than iterating, and never waits for more input than is
    /// there, so a caller can answer a pipe line by line.
    pub fn read_batch(&mut self, records: &mut Vec<Result<Record, Error>>) -> bool {
        if !self.queue.is_empty() {
            records.extend(self.queue.drain(..));
        } else if !self.is_finished {
            let released = records.len();
            records.extend(self.held.take());
            self.router.sink.released = released;
            std::mem::swap(records, &mut self.router.sink.records);
            self.advance();
            let has_more_at_hand = self.decoder.as_ref().is_some_and(Decoder::has_more_at_hand);
            if !has_more_at_hand {
                self.router.pause();
            }
            std::mem::swap(records, &mut self.router.sink.records);
            if !self.is_finished
                && records.len() > released
                && self.router.may_go_on(has_more_at_hand)
            {
                self.held = records.pop();
            }
        }
        !self.is_finished
    }

    fn advance(&mut self) {
        if self.router.has_backlog() {
            self.router.resume();
        } else if let Some(decoder) = &mut self.decoder {
            match decoder.next() {
                Ok(Some(text)) => self.router.feed(text),
                Ok(None) => {
                    self.router.end_input();
                    self.decoder = None;
                }
                Err(error) => {
                    let is_unsupported = error.kind() == io::ErrorKind::Unsupported;
                    let kind = if is_unsupported { ErrorKind::Unsupported } else { ErrorKind::Io };
                    self.router.abort(Error::new(kind, error.to_string()));
                    return self.is_finished = true;
                }
            }
        }
        if self.decoder.is_none() && !self.router.has_backlog() {
            self.router.finish();
            self.is_finished = true;
        }
    }

    /// Whether the input, once read to its end, has proved to be cut short or damaged as a whole,
    /// so that records may be missing. It then could not be read or decompressed, is binary, holds
    /// nothing like a puzzle, or ends inside a document or an unreadable line.
    pub fn is_damaged(&self) -> bool {
        self.router.sink.is_damaged
    }

    /// Takes the oddities seen since the last call that cost no record, such as
    /// a wrong count in a header. At most 100 are kept between calls.
    pub fn take_warnings(&mut self) -> Vec<Error> {
        std::mem::take(&mut self.router.sink.warnings)
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Record, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.queue.is_empty() && !self.is_finished {
            let mut records = Vec::from(std::mem::take(&mut self.queue));
            self.read_batch(&mut records);
            self.queue = records.into();
        }
        self.queue.pop_front()
    }
}

impl<R> fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").field("options", &self.router.sink.options).finish_non_exhaustive()
    }
}

impl FromStr for Grid {
    type Err = Error;

    /// Reads text that holds exactly one grid.
    fn from_str(text: &str) -> Result<Self, Error> {
        if let Some(cells) = text.trim_ascii_end().as_bytes().try_into().ok().and_then(digits::<81>)
        {
            return Ok(Self::from_legal(Shape::CLASSIC, &cells));
        }
        Self::parse_with(text, ReadOptions::new())
    }
}

impl Grid {
    /// The answer to this puzzle in `reply`, under its rules: the last grid of its size, amid any
    /// prose, as an [answer column](ReadOptions::answer_column) is read.
    ///
    /// # Errors
    /// If there is none.
    pub fn answer_in(&self, reply: &str) -> Result<Self, Error> {
        formats::answer_in(reply, self)
    }

    /// Reads text that holds exactly one grid, as [`str::parse`] does, but with `options`.
    ///
    /// ```
    /// use grid_core::{Grid, ReadOptions, Rules};
    ///
    /// let grid = Grid::parse_with("1..............4", ReadOptions::new().rules(Rules::Sudoku))?;
    /// assert_eq!(grid.shape().block_size(), Some((2, 2)));
    /// # Ok::<(), grid_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the text is unreadable, or holds no grid or several.
    pub fn parse_with(text: &str, options: ReadOptions) -> Result<Self, Error> {
        let mut records = Reader::with_options(text.as_bytes(), options);
        let none = || Err(Error::new(ErrorKind::NoPuzzle, "no puzzle found"));
        let first = records.next().unwrap_or_else(none)?;
        let Some(second) = records.next().transpose()? else { return Ok(first.grid) };
        let message = "expected one grid, but a second starts here";
        Err(Error::syntax(message).at(Span::line_start(second.line)))
    }
}

//! ISS strings among the lines of a text, where one may go on from the line above.

use super::TextParser;
use super::cut::Ending;
use super::headers::Next;
use crate::read::bytes::{Line, MAX_LINE};
use crate::read::formats::variants;
use crate::read::formats::variants::iss::{self, Wrapped};
use crate::read::records::{Sink, unclear_rules};
use crate::{Doubts, Error};

/// No clue and no title has more. A longer run may be a row, or a puzzle.
const MAX_DIGITS: usize = 8;

#[derive(Default)]
pub(super) struct Strings {
    /// The lines of a string that may go on.
    wrapped: Option<Wrapped>,
    /// Whether a number stands above that string, as in a numbered list.
    is_numbered: bool,
    /// A number below it. Only the next line shows whether that is the title of another.
    number: Option<Line<'static>>,
    /// The last line that held a string, and the last whose number was no part of one.
    string_line: Option<u64>,
    title_line: Option<u64>,
}

impl Strings {
    pub(super) fn is_open(&self) -> bool {
        self.wrapped.is_some()
    }

    /// Notes that `line` ends with `run`, which has been read as a puzzle.
    pub(super) fn pass(&mut self, run: &str, line: &Line<'_>) {
        self.string_line = iss::is_string(run).then_some(line.number);
    }

    /// Whether `run` on `line` could go on from a string above, which is then in doubt too.
    /// A string that is wrapped between its items looks just like a list of them.
    pub(super) fn doubt_above(&self, run: &str, line: &Line<'_>, sink: &mut Sink) -> bool {
        let may_be_wrapped = self.is_above(line) && iss::is_bare(run) && iss::could_continue(run);
        if may_be_wrapped {
            sink.doubt_last(Doubts::ISS_LINE);
        }
        may_be_wrapped
    }

    fn is_above(&self, line: &Line<'_>) -> bool {
        self.string_line.is_some_and(|above| above + 1 == line.number)
    }
}

impl TextParser {
    /// Takes `line` if it starts a string, or belongs to the one above. Returns whether it does.
    pub(super) fn string_line(&mut self, line: &Line<'_>, sink: &mut Sink) -> bool {
        let strings = &mut self.strings;
        if let Some(string) = &mut strings.wrapped
            && strings.number.is_none()
        {
            if is_number(line) && string.may_be_whole() {
                strings.number = Some(line.to_static());
                return true;
            } else if string.take(line) {
                return true;
            }
        }
        let next = Wrapped::start(line).filter(|_| !self.headers.in_other_section);
        let is_title = self.strings.is_numbered && next.is_some();
        if !is_title && self.join_number() {
            return self.string_line(line, sink);
        }
        self.end_string(is_title, sink);
        if self.strings.is_above(line) && iss::is_rest(&line.text) {
            let cause = "this line goes on with the ISS string above, but cannot be joined to it";
            self.refuse_string(cause, line, sink);
            return true;
        }
        if next.is_some() {
            self.read_held(true, sink);
            self.strings.wrapped = next;
            self.strings.is_numbered =
                self.strings.title_line.is_some_and(|it| it + 1 == line.number);
        } else if is_number(line) {
            self.strings.title_line = Some(line.number);
        }
        self.strings.is_open()
    }

    /// Reads what is held, since no more lines follow.
    pub(super) fn flush_string(&mut self, sink: &mut Sink) {
        self.join_number();
        self.end_string(false, sink);
    }

    /// Answers a string on one line, for which the writer of a pipe may be waiting.
    pub(crate) fn pause(&mut self, sink: &mut Sink) {
        if self.strings.number.is_none()
            && self.strings.wrapped.as_ref().is_some_and(|it| !it.is_one_string())
        {
            self.end_string(false, sink);
        }
    }

    /// Adds the number to the string above, if its lines show that it goes on. Returns whether they do.
    fn join_number(&mut self) -> bool {
        let Strings { wrapped: Some(string), number, .. } = &mut self.strings else { return false };
        number.take_if(|number| string.take(number)).is_some()
    }

    /// Reads the lines that have been held, as one string or each alone, and then any number below
    /// them, which may be known to be a title.
    fn end_string(&mut self, is_title: bool, sink: &mut Sink) {
        let Some(wrapped) = self.strings.wrapped.take() else { return };
        match wrapped.is_one_string() {
            true => self.add_string(&wrapped, sink),
            false => wrapped.lines.iter().for_each(|line| self.plain_line(line, sink)),
        }
        let Some(number) = self.strings.number.take() else { return };
        if !is_title && variants::read_iss(&(wrapped.whole() + number.text.trim())).is_ok() {
            self.refuse_string("this number may be the end of the ISS string above", &number, sink);
        } else {
            self.plain_line(&number, sink);
            self.strings.title_line = Some(number.number);
        }
    }

    fn add_string(&mut self, wrapped: &Wrapped, sink: &mut Sink) {
        let (first, last_line) = (&wrapped.lines[0], wrapped.lines[wrapped.lines.len() - 1].number);
        self.end_segment(Ending::BeforeRecord, sink);
        let text = wrapped.whole();
        let is_doubted = self.strings.doubt_above(&text, first, sink) || wrapped.is_guessed;
        let square = match wrapped.is_too_long() {
            true => Err(Error::limit(format!("it is longer than the limit of {MAX_LINE} bytes"))),
            false => variants::read_iss(&text),
        };
        let context = format!("in the ISS string on lines {} to {last_line}", first.number);
        let square = square.map_err(|error| error.explained(&context).at(first.span()));
        wrapped.lines.iter().for_each(|line| sink.keeper.add_line(line.number, &line.text, false));
        self.headers.add(square, Next { last_line, ..Next::ONE_LINE }, first, sink);
        if is_doubted {
            sink.doubt_last(Doubts::ISS_LINE);
        }
        (self.above, self.after_gap, self.strings.string_line) = (None, false, Some(last_line));
    }

    /// Refuses the string that has been read without `line`, for this `cause`.
    fn refuse_string(&mut self, cause: &str, line: &Line<'_>, sink: &mut Sink) {
        let error = unclear_rules(&format!("{cause}: put the string on one line"));
        sink.add_stray_rules(error.at(line.span()));
        sink.end_stray_rules();
        self.strings.string_line = Some(line.number);
    }
}

fn is_number(line: &Line<'_>) -> bool {
    let text = line.text.trim();
    (1..=MAX_DIGITS).contains(&text.len()) && text.bytes().all(|it| it.is_ascii_digit())
}

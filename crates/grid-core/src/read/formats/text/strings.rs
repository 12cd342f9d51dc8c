//! Joining the lines of a wrapped ISS string, and telling its last line from a title.

use super::TextParser;
use super::cut::Ending;
use super::headers::Next;
use crate::read::bytes::{Line, MAX_LINE};
use crate::read::formats::variants;
use crate::read::formats::variants::iss::Wrapped;
use crate::read::records::Sink;
use crate::{Doubts, Error};

/// The longest name of a rule has fewer letters. A longer word may be a row, or a puzzle.
const MAX_TITLE: usize = 24;

#[derive(Default)]
pub(super) struct Strings {
    /// The lines of a string that may go on.
    wrapped: Option<Wrapped>,
    /// The title above that string.
    title: Option<Title>,
    /// A word below it. Only the next line shows whether that is the title of another.
    word: Option<Line<'static>>,
    /// The last line that was no part of a string.
    other_line: Option<(u64, Title)>,
}

/// The titles of a list are all of one kind.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Title {
    Number,
    Name,
}

impl Title {
    fn of(line: &Line<'_>) -> Self {
        if line.text.trim_start().starts_with(char::is_numeric) { Self::Number } else { Self::Name }
    }
}

impl Strings {
    pub(super) fn is_open(&self) -> bool {
        self.wrapped.is_some()
    }
}

impl TextParser {
    /// Takes `line` if it starts a string, or is part of one. Returns whether it does.
    pub(super) fn string_line(&mut self, line: &Line<'_>, sink: &mut Sink) -> bool {
        let strings = &mut self.strings;
        if let Some(string) = &mut strings.wrapped
            && strings.word.is_none()
        {
            if may_be_title(line) && string.may_be_whole() && !string.is_filled_by(line) {
                strings.word = Some(line.to_static());
                return true;
            } else if string.take(line) {
                return true;
            }
        }
        let next = Wrapped::start(line).filter(|_| !self.headers.in_other_section);
        let is_title = next.is_some() && strings.word.as_ref().map(Title::of) == strings.title;
        if !is_title && self.join_word() {
            return self.string_line(line, sink);
        }
        self.end_string(is_title, sink);
        self.pieces.doubt_if_continued(line, sink);
        if next.is_none() {
            let is_piece = self.refuse_piece(line, sink);
            let may_be_title = !is_piece && !line.text.trim().is_empty();
            self.strings.other_line = may_be_title.then(|| (line.number, Title::of(line)));
            return is_piece;
        }
        self.read_held(true, sink);
        let above = self.strings.other_line.filter(|&(above, _)| above + 1 == line.number);
        (self.strings.wrapped, self.strings.title) = (next, above.map(|(_, title)| title));
        true
    }

    /// Reads what is held, since no more lines follow.
    pub(super) fn flush_string(&mut self, sink: &mut Sink) {
        self.join_word();
        self.end_string(false, sink);
    }

    /// Answers a string on one line, for which the writer of a pipe may be waiting.
    pub(crate) fn pause(&mut self, sink: &mut Sink) {
        if self.strings.word.is_none()
            && self.strings.wrapped.as_ref().is_some_and(|it| !it.is_one_string())
        {
            self.end_string(false, sink);
        }
    }

    /// Adds the word to the string above, if that seems to go on. Returns whether it does.
    fn join_word(&mut self) -> bool {
        let Strings { wrapped: Some(string), word, .. } = &mut self.strings else { return false };
        word.take_if(|word| string.take(word)).is_some()
    }

    /// Reads the lines that have been held, as one string or each alone, and then any word below
    /// them, which may be known to be a title.
    fn end_string(&mut self, is_title: bool, sink: &mut Sink) {
        let Some(wrapped) = self.strings.wrapped.take() else { return };
        match wrapped.is_one_string() {
            true => self.add_string(&wrapped, sink),
            false => wrapped.lines.iter().for_each(|line| self.plain_line(line, sink)),
        }
        let Some(word) = self.strings.word.take() else { return };
        if !is_title && variants::read_iss(&(wrapped.whole() + word.text.trim())).is_ok() {
            self.refuse_above("this line may be the end of the ISS string above", &word, sink);
        } else {
            self.plain_line(&word, sink);
            self.strings.other_line = Some((word.number, Title::of(&word)));
        }
    }

    fn add_string(&mut self, wrapped: &Wrapped, sink: &mut Sink) {
        let (first, last) = (&wrapped.lines[0], &wrapped.lines[wrapped.lines.len() - 1]);
        let last_line = last.number;
        self.end_segment(Ending::BeforeRecord, sink);
        let text = wrapped.whole();
        let is_doubted = self.pieces.pass(&text, first.number, last_line, sink);
        let square = match wrapped.is_too_long() {
            true => Err(Error::limit(format!("it is longer than the limit of {MAX_LINE} bytes"))),
            false => variants::read_iss(&text),
        };
        let context = format!("in the ISS string on lines {} to {last_line}", first.number);
        let square = square.map_err(|error| error.explained(&context).at(first.span()));
        wrapped.lines.iter().for_each(|line| sink.keeper.add_line(line.number, &line.text, false));
        self.headers.add(square, Next { last_line, ..Next::ONE_LINE }, first, sink);
        // The last line may as well be a count or a title, if the string is whole without it.
        let without_last = &text[..text.len() - last.text.trim().len()];
        let may_end_sooner = may_be_title(last) && variants::read_iss(without_last).is_ok();
        if is_doubted || wrapped.is_guessed || may_end_sooner {
            sink.doubt_last(Doubts::ISS_LINE);
        }
        (self.above, self.after_gap) = (None, false);
    }
}

fn may_be_title(line: &Line<'_>) -> bool {
    let text = line.text.trim().trim_end_matches('.');
    (1..=MAX_TITLE).contains(&text.len()) && text.bytes().all(|it| it.is_ascii_alphanumeric())
}

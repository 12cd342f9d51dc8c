//! The formats that state a puzzle's rules in full: links, game IDs and the forums' strings.
//!
//! To add one, write a file with a `find` and a `read`, and give it a row in [`NOTATIONS`].

pub(super) mod forum;
#[cfg(feature = "json")]
pub(super) mod fpuzzles;
mod fpuzzles_link;
mod further;
pub(crate) mod iss;
mod puzz_link;
mod refused;
mod scf;
mod sudoku_wiki;
#[cfg(feature = "json")]
mod sudokumaker;
mod tatham;
mod tatham_id;

use refused::Refused;

use crate::read::bytes::offset_in;
use crate::read::cells::{MAX_PUZZLES_IN_LINE, Spelling};
use crate::read::records::{Form, Square};
use crate::{Cell, Error};

/// Gives the part of a line or a field that is the first string of a format, even a damaged one.
/// It must find that part again when given only the part, and be quick on other text.
type Find = fn(&str) -> Option<&str>;
/// Reads what was found, strictly.
type Read = fn(&str) -> Result<Square, Error>;

/// Each way to write a puzzle and its rules as one string. If two start at the same place in a
/// text, the earlier row has it.
const NOTATIONS: &[(Find, Read)] = &[
    (fpuzzles_link::find, fpuzzles_link::read),
    #[cfg(feature = "json")]
    (sudokumaker::find, sudokumaker::read),
    (iss::find, iss::read),
    (scf::find, scf::read),
    (puzz_link::find, puzz_link::read),
    (sudoku_wiki::find, sudoku_wiki::read),
    (forum::find_long_killer, forum::long_killer),
    (tatham_id::find, tatham::read),
    (forum::find_jigsaw, forum::jigsaw),
    (forum::find_short_killer, forum::short_killer),
];

/// Shorter text is only searched if it has a sign of a link or an ID. Most fields are short words.
const MIN_UNMARKED_LENGTH: usize = 20;

/// A string in one of the [`NOTATIONS`], or one that is [`Refused`].
#[derive(Clone, Copy)]
pub(super) struct Found<'a> {
    pub(super) text: &'a str,
    reader: Result<Read, Refused>,
}

impl Found<'_> {
    pub(super) fn read(self) -> Result<Square, Error> {
        let read = self.reader.map_err(|refused| Error::unsupported(refused.reason()))?;
        Ok(Square { form: Form::OneLine(Spelling::Separated), ..read(self.text)? })
    }

    /// Beside a puzzle, a short link is only its source.
    pub(super) fn is_short_link(self) -> bool {
        matches!(self.reader, Err(Refused::ShortLink))
    }
}

/// Reads `text`, all of which is an ISS string.
pub(super) fn read_iss(text: &str) -> Result<Square, Error> {
    Found { text, reader: Ok(iss::read) }.read()
}

/// The first such string in `text`.
pub(super) fn find(text: &str) -> Option<Found<'_>> {
    let text = text.trim();
    if text.len() < MIN_UNMARKED_LENGTH && !text.contains([':', '#', '/', '~']) {
        return None;
    }
    let mut first: Option<Found<'_>> = None;
    for &(find, read) in NOTATIONS {
        // Stopping at the best so far keeps a line of many strings from being searched many times.
        let (start, length) =
            first.map_or((text.len(), 0), |it| (offset_in(text, it.text), it.text.len()));
        if find(&text[..start + length]).is_some_and(|it| offset_in(text, it) < start) {
            first = find(text).map(|text| Found { text, reader: Ok(read) }).or(first);
        }
    }
    first.or_else(|| Some(Found { text, reader: Err(Refused::of(text)?) }))
}

/// Each such string in `text`, up to one more than a line may hold.
pub(crate) fn find_all(mut text: &str) -> Vec<&str> {
    let mut strings = Vec::new();
    while strings.len() <= MAX_PUZZLES_IN_LINE
        && let Some(found) = find(text)
        && (strings.is_empty() || !found.is_short_link())
    {
        strings.push(found.text);
        text = &text[offset_in(text, found.text) + found.text.len()..];
    }
    strings
}

/// Where the word that reaches byte `at` of `text` starts.
fn word_start(text: &str, at: usize) -> usize {
    text[..at].rfind([' ', '\t', ',', ';', '"', '(']).map_or(0, |it| it + 1)
}

/// The first link in `text` that has `marker`, such as `example.org/?q=`, and the rest after that.
fn link_with<'a>(text: &'a str, marker: &str) -> Option<(&'a str, &'a str)> {
    // Most text is no link, and one byte is found sooner than a word.
    let at = text.contains('/').then(|| text.find(marker))??;
    let ends_link = |c: char| c.is_whitespace() || ",;\"<>|)".contains(c);
    let rest = text[at + marker.len()..].split(ends_link).next()?;
    Some((&text[word_start(text, at)..at + marker.len() + rest.len()], rest))
}

fn expect_count(subject: &str, found: usize, noun: &str, expected: usize) -> Result<(), Error> {
    if found == expected { Ok(()) } else { Err(Error::miscount(subject, found, noun, expected)) }
}

/// The cells that share each label, with that label, in the reading order of their first cells.
fn areas<L: PartialEq>(order: usize, labels: impl IntoIterator<Item = L>) -> Vec<(L, Vec<Cell>)> {
    let mut areas: Vec<(L, Vec<Cell>)> = Vec::new();
    for (index, label) in labels.into_iter().enumerate() {
        let cell = Cell::new(index / order, index % order);
        match areas.iter_mut().find(|(known, _)| *known == label) {
            Some((_, cells)) => cells.push(cell),
            None => areas.push((label, vec![cell])),
        }
    }
    areas
}

//! A line of cells, with every way to read it.

use super::alphabet::Spelling;
use super::mark::Mark;
use super::scope::{Scope, puzzle_order};
use super::split::{Reading, Token};
use crate::Span;
use crate::read::bytes::Line;

/// A count or a puzzle's number has at most this many digits. Nine are a row.
const MAX_NUMBER_DIGITS: usize = 8;
/// Nor is it padded with zeros to more than this many. Four are a row of a 4×4.
const MAX_PADDED_DIGITS: usize = 3;

pub(in crate::read) struct Row {
    pub(in crate::read) line: Line<'static>,
    /// Never empty; the likeliest first.
    pub(in crate::read) readings: Vec<Reading>,
    pub(in crate::read) scope: Scope,
    /// Set if the line is only this blank, which rules and empty rows are made of too.
    pub(in crate::read) filler: Option<char>,
    /// Set if the line is a lone number, which may be a count or a size.
    pub(in crate::read) number: Option<u64>,
}

impl Row {
    /// `text` is the part of `line` that has the `readings`, of which there must be one.
    pub(super) fn new(line: &Line<'_>, text: &str, readings: Vec<Reading>, scope: Scope) -> Self {
        let mut marks = readings[0].marks();
        let filler = match marks.next() {
            Some(first @ Mark::Blank(blank @ ('-' | '_' | '*' | '+' | '–' | '—' | ',' | ' '))) => {
                marks.all(|mark| mark == first).then_some(blank)
            }
            _ => None,
        };
        drop(marks);
        let digits = text.trim_matches([' ', '"', '\t', ',', ';']);
        let digits = digits.strip_suffix(['.', ')', ':']).unwrap_or(digits);
        let most = if digits.starts_with('0') { MAX_PADDED_DIGITS } else { MAX_NUMBER_DIGITS };
        let number = digits.parse().ok().filter(|_| digits.len() <= most);
        Self { line: line.to_static(), readings, scope, filler, number }
    }

    /// A line of words that stands where a row should.
    pub(in crate::read) fn garbled(line: &Line<'_>) -> Self {
        let tokens = vec![Token::new(Mark::Stray, &line.text, line.text.trim())];
        Self::new(line, "", vec![Reading { tokens, spelling: Spelling::Separated }], Scope::Row)
    }

    pub(in crate::read) fn is_garbled(&self) -> bool {
        self.readings[0].marks().eq([Mark::Stray])
    }

    /// The likeliest number of cells.
    pub(in crate::read) fn width(&self) -> usize {
        self.readings[0].tokens.len()
    }

    pub(in crate::read) fn reading(&self, width: usize) -> Option<&Reading> {
        self.readings.iter().find(|reading| reading.tokens.len() == width)
    }

    /// The reading that could be a whole puzzle.
    pub(in crate::read) fn as_puzzle(&self) -> Option<&Reading> {
        // The second has lost a closing delimiter; the others are far-fetched.
        self.readings.iter().take(2).find(|reading| puzzle_order(reading.tokens.len()).is_some())
    }

    /// Two numbers that may be the sides of a grid or of its blocks: `9 9`, `2 3`, `2x3`.
    pub(in crate::read) fn sides(&self) -> Option<[u64; 2]> {
        let text = self.line.text.trim_matches([' ', '\t', ',', ';']);
        let (rows, columns) = text.split_once([' ', '\t', ',', ';', 'x', 'X', '×'])?;
        Some([rows.parse().ok()?, columns.trim().parse().ok()?])
    }

    /// Whether a file with no puzzle could hold this line.
    pub(in crate::read) fn could_be_decoration(&self) -> bool {
        self.filler.is_some() || self.number.is_some()
    }

    pub(in crate::read) fn span_of(&self, token: Token) -> Span {
        Span::new(self.line.number, &self.line.text, token.range())
    }
}

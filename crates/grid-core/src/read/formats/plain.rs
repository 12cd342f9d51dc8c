//! The fast path: runs of lines that start with a puzzle in digits and dots.
//!
//! It takes only lines that the text parser would read at once, and as the same records.

use super::rule_lines;
use super::text::TextParser;
use super::variants::forum;
use crate::Grid;
use crate::read::bytes::{MAX_LINE, to_text};
use crate::read::cells::digits;
use crate::read::records::{InputFormat, Record, Sink};

const CLASSIC: usize = 81;
/// A note this short cannot hold a second puzzle.
const SHORT_NOTE: usize = 35;

/// Reads such lines from the start of `input`, which follows line `previous`, in place of `text`.
/// Returns how many there were.
pub(crate) fn read_lines(
    input: &mut &[u8],
    previous: u64,
    text: &mut TextParser,
    sink: &mut Sink,
) -> u64 {
    let options = &sink.options;
    let applies =
        matches!(options.format, InputFormat::Auto | InputFormat::Line | InputFormat::Csv)
            && options.symbols.is_none()
            && options.answer_column.is_none();
    if !applies || !text.is_idle() {
        return 0;
    }
    let is_cell = |byte: &&u8| matches!(byte, b'.' | b'0'..=b'9');
    let cells = input.iter().take(CLASSIC + 1).take_while(is_cell).count();
    let lines = match cells {
        CLASSIC if sink.last_order <= 9 => read_run::<CLASSIC>(input, previous, sink),
        // A shorter line may be a row or cut short, unless its like is above it.
        _ if !text.is_in_list_of(cells) => 0,
        64 => read_run::<64>(input, previous, sink),
        49 => read_run::<49>(input, previous, sink),
        36 => read_run::<36>(input, previous, sink),
        25 => read_run::<25>(input, previous, sink),
        16 => read_run::<16>(input, previous, sink),
        _ => 0,
    };
    if lines > 0 {
        text.pass_list(cells);
        sink.last_order = cells.isqrt();
    }
    lines
}

fn read_run<const CELLS: usize>(input: &mut &[u8], previous: u64, sink: &mut Sink) -> u64 {
    let (mut line, mut rules) = (previous, None);
    while let Some((text, rest)) = input.split_first_chunk::<CELLS>()
        && let Some(cells) = digits(text)
        && let Some(next_line) = after_notes(rest, &cells)
    {
        let rules = rules.get_or_insert_with(|| sink.bare_shape(const { CELLS.isqrt() }));
        let Ok((ref shape, rules_guessed)) = *rules else { break };
        line += 1;
        if sink.keeper.keeps_text {
            let text = to_text(&input[..input.len() - next_line.len()]);
            sink.keeper.add_line(line, text.trim_end_matches(['\r', '\n']), false);
        }
        let blanks = cells.iter().map(|&value| u8::from(value == 0)).sum::<u8>();
        let grid = || Grid::from_legal(shape.clone(), &cells);
        let record = || Record { grid: grid(), line, one_line: true, rules_guessed, extras: None };
        match usize::from(blanks) > const { CELLS.isqrt() } && sink.takes_unchecked() {
            true => sink.push_unchecked(record),
            false => sink.push(Ok(record())),
        }
        *input = next_line;
    }
    line - previous
}

/// What follows the line of `puzzle`, if `rest` ends it with nothing that could be another.
#[inline]
fn after_notes<'a, const CELLS: usize>(rest: &'a [u8], puzzle: &[u8; CELLS]) -> Option<&'a [u8]> {
    let is_separator = |byte: &u8| matches!(byte, b' ' | b'\t' | b',' | b';' | b':');
    let mut end = 0;
    if CELLS == CLASSIC && is_separator(rest.first()?) {
        end = memchr::memchr2(b'\n', b'\r', rest).filter(|&end| end < MAX_LINE / 2)?;
        let is_solution = |note: &[u8]| {
            let is_open = puzzle.iter().map(|&value| u8::from(value == 0)).sum::<u8>() > 1;
            let values = <&[u8; CELLS]>::try_from(note).ok().and_then(digits);
            is_open
                && values.is_some_and(|values| !values.contains(&0))
                && !forum::are_region_labels(note)
        };
        let mut notes = &rest[1..end];
        if let Some((solution, others)) = notes.split_at_checked(CELLS)
            && others.first().is_none_or(is_separator)
            && is_solution(solution)
        {
            notes = others;
        }
        let is_harmless = |note: &[u8]| note.len() <= SHORT_NOTE || is_solution(note);
        if notes.len() > SHORT_NOTE && !notes.split(is_separator).all(is_harmless) {
            return None;
        }
        // A number after a colon may be a deleted candidate.
        let may_delete = rest[0] == b':'
            && notes.len() + 1 == end
            && notes.first().is_some_and(u8::is_ascii_digit);
        if may_delete || (!notes.is_empty() && rule_lines::may_state_rule(notes)) {
            return None;
        }
    }
    match &rest[end..] {
        [b'\n', next @ ..] | [b'\r', b'\n', next @ ..] => Some(next),
        _ => None,
    }
}

//! The answer in a model's reply: the last grid of the puzzle's size, amid prose and markup.
//!
//! The markup is turned into plain lines, which the text parser then reads.

use super::parser::LineParser;
use super::text::TextParser;
use crate::Grid;
use crate::read::bytes::Line;
use crate::read::cells::Symbols;
use crate::read::records::{ReadOptions, Sink};

/// Markup that ends a row, and markup that only stands between cells.
const ROW_ENDS: [&str; 8] = ["\\\\", "\\n", "</tr>", "<br>", "<br/>", "],", "]", "```"];
const SPACES: [&str; 13] =
    ["**", "</td>", "<td>", "&", "$", "[", "{", "}", "(", ")", "\"", "'", "`"];

pub(super) fn last_grid(reply: &str, order: usize, symbols: Option<&Symbols>) -> Option<Grid> {
    let mut sink = Sink::new(ReadOptions { symbols: symbols.cloned(), ..ReadOptions::new() });
    let (mut parser, mut last) = (TextParser::for_field(), None);
    let mut take = |sink: &mut Sink| {
        last = sink
            .records
            .drain(..)
            .flatten()
            .map(|it| it.grid)
            .rfind(|it| it.order() == order)
            .or(last.take());
    };
    let plain = without_markup(reply);
    let lines = plain.lines().flat_map(|line| parts(line, order));
    for (number, text) in (1..).zip(lines) {
        parser.line(&Line { number, text: text.into() }, &mut sink);
        take(&mut sink);
    }
    parser.finish(&mut sink);
    take(&mut sink);
    last
}

fn without_markup(reply: &str) -> String {
    /// A tag or a command's argument is no longer.
    const LONGEST: usize = 80;
    let closed_by = |rest: &str, closer: u8| {
        rest.bytes().take(LONGEST).position(|it| it == closer).map(|at| at + 1)
    };
    let (mut plain, mut rest, mut in_row) = (String::new(), reply, false);
    while let Some(next) = rest.chars().next() {
        let starting =
            |marks: &[&'static str]| marks.iter().copied().find(|mark| rest.starts_with(mark));
        let (length, replacement) = if let Some(end) = starting(&ROW_ENDS) {
            // The line end that may follow is the same one.
            (rest.len() - rest[end.len()..].trim_start().len(), "\n")
        } else if let Some(space) = starting(&SPACES) {
            (space.len(), " ")
        } else if let Some(command) = rest.strip_prefix('\\') {
            let name = command.bytes().take_while(u8::is_ascii_alphabetic).count();
            let mut length = 1 + name;
            // `\begin{array}{|ccc|}` has no cells, but `\boxed{…}` and `\textbf{5}` have.
            while matches!(&command[..name], "begin" | "end" | "color" | "textcolor")
                && let Some(argument) =
                    closed_by(&rest[length..], b'}').filter(|_| rest[length..].starts_with('{'))
                && !rest[length + 1..].starts_with(|c: char| c.is_ascii_digit())
            {
                length += argument;
            }
            (length, if matches!(&command[..name], "begin" | "end" | "boxed") { "\n" } else { " " })
        } else if next == '<'
            && rest[1..].starts_with(|c: char| c.is_alphabetic() || c == '/')
            && let Some(tag) = closed_by(rest, b'>')
        {
            (tag, "\n")
        } else {
            // A list may have a line for each number.
            (
                next.len_utf8(),
                if in_row && next == '\n' && !plain_ends_row(&plain) {
                    " "
                } else {
                    &rest[..next.len_utf8()]
                },
            )
        };
        in_row = next == '[' || (in_row && replacement != "\n" && !next.is_alphabetic());
        plain += replacement;
        rest = &rest[length..];
    }
    plain
}

/// Whether the last line has several cells, and so ends where it should.
fn plain_ends_row(plain: &str) -> bool {
    let last = plain.rsplit("  ").next().unwrap_or_default();
    last.rsplit('\n').next().unwrap_or_default().trim().len() > "128,".len()
}

/// `line` without what leads up to its cells or closes its sentence. Words before a colon are a line of their own.
fn parts(line: &str, order: usize) -> impl Iterator<Item = &str> {
    let line = line.trim().trim_start_matches(['>', ',']).trim_start();
    let line = line
        .strip_prefix("- ")
        .map(str::trim_start)
        .filter(|rest| rest.starts_with("Row") || rest.split_whitespace().count() == order)
        .unwrap_or(line);
    let is_numbered = |(number, rest): &(&str, &str)| {
        number.parse::<u8>().is_ok()
            && [rest.len(), rest.split_whitespace().count()].contains(&order)
    };
    let line = line.split_once(". ").filter(is_numbered).map_or(line, |(_, rest)| rest);
    let is_sentence =
        line.ends_with(|c| c == '.' || c == '!') && !line[..line.len() - 1].contains('.');
    let line = if is_sentence && line.matches(|c: char| c.is_ascii_digit()).count() >= order {
        &line[..line.len() - 1]
    } else {
        line
    };
    let has_words = |(words, _): &(&str, &str)| {
        words.contains(char::is_alphabetic) && !words.to_lowercase().starts_with("row")
    };
    match line.rsplit_once(": ").filter(has_words) {
        Some((_, cells)) => [Some("Answer:"), Some(cells)],
        None => [None, Some(line)],
    }
    .into_iter()
    .flatten()
}

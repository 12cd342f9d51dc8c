//! The one place that chooses a format.
//!
//! Lines are shown to the detector until one of them settles the matter. Comments and titles
//! settle nothing, and pass on to the text parser. A line that may head a table is held, with
//! those after it, until a row bears it out: `Sudoku, hard` may as well be the title of a grid.

use super::bytes::Line;
use super::cells::{Kind, Layouts, Mark, classify, holds_cells, puzzle_order};
use super::formats::{Names, Role, variants};
use super::records::{InputFormat, ReadOptions};

/// If no row has borne a header out after so many lines, the weaker evidence decides.
const MAX_HELD_LINES: usize = 32;
/// A damaged line has a zero byte or two, and binary data many.
const MIN_BINARY_ZEROS: usize = 4;
/// Smaller grids look too much like the rows of a table.
const MIN_SURE_WIDTH: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Format {
    Text,
    /// One that `is_lists` has one column of lists, and perhaps no header.
    Table {
        delimiter: u8,
        is_lists: bool,
    },
    Json,
    Xml,
    Binary,
}

#[derive(Default)]
pub(super) struct Detector {
    header: Option<Header>,
    /// The header's line and those after it. The chosen format's parser must see them first.
    pub(super) held: Vec<Line<'static>>,
    /// The last line that could be the header of one column of lists. It passes as a title meanwhile.
    pub(super) lone_name: Option<Line<'static>>,
}

#[derive(Clone, Copy)]
struct Header {
    delimiter: u8,
    fields: usize,
    /// That of its most telling name.
    role: Role,
    starts_with_puzzle: bool,
    is_comment: bool,
    /// Some line has as many fields, and words among them.
    has_like_line: bool,
}

impl Detector {
    /// Whether a bare one-line puzzle here would settle for text.
    pub(super) fn admits_plain_text(&self) -> bool {
        self.header.is_none()
    }

    /// The format, if `line` settles it.
    pub(super) fn choose(&self, line: &Line<'_>, options: &ReadOptions) -> Option<Format> {
        match options.format {
            InputFormat::Json => return Some(Format::Json),
            InputFormat::OpenSudoku => return Some(Format::Xml),
            InputFormat::Auto | InputFormat::Csv => {}
            _ => return Some(Format::Text),
        }
        let text = line.text.trim();
        let kind = &classify(line, 0, Layouts::Any, options.symbols.as_ref(), variants::find_all);
        let has_puzzle = matches!(kind, Kind::Puzzles(it) if puzzle_order(it[0].len()).is_some());
        // UTF-16 has a zero beside each ASCII character, even on a short line.
        let is_wide = matches!(
            line.text.as_bytes(),
            [_, 0] | [0, _, 0] | [_, 0, _, 0, ..] | [0, _, 0, _, 0, ..]
        );
        if !has_puzzle && (is_wide || text.matches('\0').count() >= MIN_BINARY_ZEROS) {
            return Some(Format::Binary);
        }
        match kind {
            _ if let Some(header) =
                self.header.filter(|it| it.heads(&line.text, kind, options)) =>
            {
                Some(Format::Table { delimiter: header.delimiter, is_lists: false })
            }
            Kind::Comment => None,
            _ if self.header.is_none() && options.column.is_none() && is_quoted_list(text) => {
                Some(Format::Table { delimiter: b',', is_lists: true })
            }
            _ if options.format == InputFormat::Auto && opens_xml(text) => Some(Format::Xml),
            _ if options.format == InputFormat::Auto && opens_list(text) => Some(Format::Json),
            _ if self.held.len() >= MAX_HELD_LINES => Some(self.settle(options)),
            _ => self.is_text(text, kind).then_some(Format::Text),
        }
    }

    /// The format when no more evidence will come.
    pub(super) fn settle(&self, options: &ReadOptions) -> Format {
        let is_table = |header: &Header| {
            // A header alone is an empty table, if it names a puzzle's column exactly.
            let is_alone = self.held.iter().skip(1).all(|line| line.text.trim().is_empty());
            header.has_like_line
                || (is_alone && matches!(header.role, Role::Puzzle(_)))
                || (options.names_columns() && self.held.len() > 1 && header.fields > 1)
        };
        let header = self.header.filter(|header| !header.is_comment && is_table(header));
        header.map_or(Format::Text, |header| Format::Table {
            delimiter: header.delimiter,
            is_lists: false,
        })
    }

    fn is_text(&self, text: &str, kind: &Kind<'_>) -> bool {
        let header = self.header.filter(|header| !header.is_comment);
        let is_row = |line: &Line<'_>| {
            matches!(classify(line, 0, Layouts::Any, None, variants::find_all), Kind::Row(_))
        };
        match (kind, header) {
            // Under a header it may be a row that has lost a delimiter.
            (Kind::Puzzles(runs), Some(_)) => puzzle_order(runs[0].len()).is_some(),
            (Kind::Puzzles(_), None) => true,
            // Without the header's delimiter, it may be part of a field that has lost its quote.
            (Kind::Row(row), Some(header)) => {
                row.filler.is_none()
                    && row.marks().all(|it| it != Mark::Stray)
                    && row.width() >= MIN_SURE_WIDTH
                    && fields(text, header.delimiter).count() >= MIN_SURE_WIDTH
            }
            (Kind::Row(row), None) => !row.could_be_decoration(),
            (Kind::Empty, Some(_)) => {
                self.held.len() > MIN_SURE_WIDTH && self.held[1..].iter().all(is_row)
            }
            _ => false,
        }
    }

    /// Takes a `line` that settles nothing. Returns the lines that now belong to the text parser.
    pub(super) fn hold(&mut self, line: &Line<'_>, options: &ReadOptions) -> Vec<Line<'static>> {
        let kind = classify(line, 0, Layouts::Any, options.symbols.as_ref(), variants::find_all);
        let (new, mut released) = (Header::of(&line.text, &kind, options), Vec::new());
        if matches!(kind, Kind::Words(_)) && !line.text.contains([',', '"']) {
            self.lone_name = Some(line.to_static());
        }
        let rank = |header: Header| (header.is_comment, header.role);
        let is_better =
            |new| self.header.is_none_or(|old| rank(new) <= rank(old) && !old.has_like_line);
        if self.held.len() >= MAX_HELD_LINES || new.is_some_and(is_better) {
            (released, self.header) = (std::mem::take(&mut self.held), new);
        } else if let Some(header) = &mut self.header {
            header.has_like_line |= header.is_like(&line.text, &kind);
        }
        if self.header.is_some() { &mut self.held } else { &mut released }.push(line.to_static());
        released
    }
}

impl Header {
    /// The header that `text` is, if it names a column of puzzles or of solutions.
    fn of(text: &str, kind: &Kind<'_>, options: &ReadOptions) -> Option<Self> {
        let is_comment = matches!(kind, Kind::Comment);
        if !(is_comment || matches!(kind, Kind::Words(_))) || holds_cells(text) {
            return None;
        }
        let delimiter =
            [b'|', b'\t', b';', b','].into_iter().max_by_key(|&it| fields(text, it).count())?;
        let (asked, usual) = (Names::new(options), Names::default());
        let role = |name: &str| match (asked.role(name), usual.role(name)) {
            (role @ Role::Puzzle(_), _) => Some(role),
            (Role::Answer, _) => Some(Role::Puzzle(0)),
            (_, Role::Puzzle(_) | Role::Solution) => Some(Role::Solution),
            _ => None,
        };
        let count = fields(text, delimiter).count();
        // Without a column to look for, one name alone is a title; with one, any names will do.
        if count == 1 && !options.names_columns() {
            return None;
        }
        let best = fields(text, delimiter).filter_map(role).min();
        let will_do = options.names_columns() && count > 1 && !is_comment;
        let starts_with_puzzle =
            matches!(fields(text, delimiter).next().and_then(role), Some(Role::Puzzle(_)));
        let role = best.or(will_do.then_some(Role::Unwanted))?;
        let has_like_line = false;
        Some(Self { delimiter, fields: count, role, starts_with_puzzle, is_comment, has_like_line })
    }

    /// Whether `text` has as many fields as this header, and is no plain row of a grid.
    fn is_like(&self, text: &str, kind: &Kind<'_>) -> bool {
        let fields = || fields(text, self.delimiter);
        let has_gap = || fields().any(str::is_empty) && !text.trim_matches([',', ';']).is_empty();
        let has_words = match kind {
            Kind::Row(row) => {
                has_gap() || row.width() != self.fields || row.marks().any(|it| it == Mark::Stray)
            }
            _ => matches!(kind, Kind::Words(_) | Kind::Puzzles(_)),
        };
        has_words && self.fields > 1 && fields().count() == self.fields
    }

    /// Whether `text` is surely a row under this header.
    fn heads(&self, text: &str, kind: &Kind<'_>, options: &ReadOptions) -> bool {
        let count = fields(text, self.delimiter).count();
        let opens_quotes = text.matches('"').count() % 2 == 1;
        // A row of a drawn grid has no field this long.
        let has_grid_field = || {
            fields(text, self.delimiter).any(|it| it.len() >= 16 || it.starts_with("[["))
                && self.delimiter != b'|'
        };
        match kind {
            Kind::Comment => {
                !self.is_comment && count == self.fields && count > 1 && holds_cells(text)
            }
            Kind::Puzzles(_) if self.is_comment => count == self.fields && count > 1,
            _ if self.is_comment => false,
            Kind::Puzzles(_) => count > 1 || self.starts_with_puzzle || options.names_columns(),
            Kind::Row(_) | Kind::Words(_) if opens_quotes => true,
            Kind::Row(_) => count == self.fields && has_grid_field(),
            Kind::Words(_) => {
                count == self.fields
                    && (text.contains("[[") || text.contains("\"[") || holds_cells(text))
            }
            // A field may start with a line break or a border. Three quotes are Python's.
            _ => opens_quotes && text.trim() != r#"""""#,
        }
    }
}

/// The fields of `text`, well enough to count them and to know their names.
fn fields(text: &str, delimiter: u8) -> impl Iterator<Item = &str> {
    let mut is_quoted = false;
    let ends_field = move |c: char| {
        is_quoted ^= c == '"';
        !is_quoted && c == char::from(delimiter)
    };
    text.split(ends_field).map(|field| field.trim().trim_matches('"'))
}

/// Whether `text` is one field in quotes, which holds a list or its first line.
fn is_quoted_list(text: &str) -> bool {
    text.starts_with("\"[") && fields(text, b',').nth(1).is_none() && opens_list(&text[1..])
}

/// Other tags, such as those around a model's answer, are only words.
fn opens_xml(text: &str) -> bool {
    let is_known = ["<?xml", "<!", "<opensudoku"].iter().any(|start| text.starts_with(start));
    is_known || (text.starts_with('<') && text.contains("<game"))
}

/// Whether the line opens a list or an object, perhaps after `board =` or `array(`, or is an
/// object that has lost its first brace.
fn opens_list(text: &str) -> bool {
    /// A declaration such as `int board[9][9] = {` has a few brackets before the one that counts.
    const MOST_BRACKETS: usize = 8;
    let opens = |(at, opener): (usize, &str)| {
        let (before, inside) = (text[..at].trim_end(), text[at + 1..].trim_start());
        let is_placed = before.is_empty()
            || before.ends_with(['=', '!'])
            || (opener != "(" && before.ends_with('('));
        // Not `[Puzzle]`, `[12]` or `(1 of 3)`.
        let first_item = inside.split([']', '}', ')']).next().unwrap_or_default();
        let is_cell = |word: &str| {
            let mark = Mark::of_word(word.trim_end_matches(['.', ';']));
            matches!(mark, Mark::Blank(_) | Mark::Number(_))
        };
        // Nor R's `[,1]` and `[1,]`.
        let is_r_label = first_item.trim_matches(',').parse::<u8>().is_ok();
        let has_cells = !is_r_label
            && first_item.contains([',', ' '])
            && first_item.split([',', ' ']).all(is_cell);
        let has_key = opener == "{" && inside.contains(':');
        is_placed
            && (inside.is_empty()
                || inside.starts_with(['[', '{', '(', '"', '\'', '|'])
                || inside.starts_with("# ")
                || has_cells
                || has_key)
    };
    text.match_indices(['[', '{', '(']).take(MOST_BRACKETS).any(opens)
        || text == "[]"
        || (text.contains("\":") && text.ends_with('}'))
}

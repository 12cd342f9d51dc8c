//! Plain text: one-line puzzles and grids, among comments, titles and headers.
//!
//! Each line is classified on its own. Rows gather in a [`segment`] until
//! something that is no row ends it, and only then are they [`cut`] into grids,
//! so that a grid that is short of rows cannot take them from the next.

mod cage_map;
mod clue_lists;
mod cut;
mod drawn;
mod figures;
mod headers;
mod one_line;
mod pieces;
mod rows;
mod segment;
mod signs;
mod spaces;
mod strings;

use self::cut::Ending;
use self::figures::Figure;
use self::headers::{Headers, Next};
use self::pieces::Pieces;
use self::rows::Break;
use self::segment::Segment;
use self::strings::Strings;
use super::parser::LineParser;
use super::rule_lines;
use crate::origin::NO_PUZZLES;
use crate::read::bytes::{Line, offset_in};
use crate::read::cells::{
    self, Kind, Layouts, MAX_PUZZLES_IN_LINE, MIN_PUZZLE_CELLS, Row, Scope, Words, classify,
    directive,
};
use crate::read::formats::variants;
use crate::read::records::{InputFormat, Sink, Square, unread_rules};
use crate::rules::words;
use crate::{Doubts, Error, Shape};

#[derive(Default)]
pub(crate) struct TextParser {
    format: InputFormat,
    segment: Segment,
    headers: Headers,
    /// Lines that may be a [`Figure`], and are not yet read.
    held: Vec<Line<'static>>,
    /// The width of a grid that was refused as too large, and how many of its rows are to come.
    oversized: Option<(usize, usize)>,
    /// The line before, if that was a one-line puzzle.
    above: Option<Above>,
    after_gap: bool,
    /// Rows start with an index, as pandas writes them.
    is_indexed: bool,
    /// The text is a field, such as a prompt, in which words are expected.
    is_prose: bool,
    /// The latest unread clues start right below a grid.
    clues_adjoin_grid: bool,
    /// The last line that could be a row of a map of regions.
    labels_line: Option<u64>,
    /// The records before the latest title.
    titled_after: u64,
    strings: Strings,
    pieces: Pieces,
}

#[derive(Clone, Copy)]
struct Above {
    /// 0 if it was unreadable.
    cells: usize,
    /// The first letter of the words before the puzzle.
    label: Option<char>,
}

impl TextParser {
    pub(crate) fn new(format: InputFormat) -> Self {
        Self { format, headers: Headers::new(format), ..Self::default() }
    }

    pub(super) fn for_field() -> Self {
        Self { is_prose: true, ..Self::default() }
    }

    /// Whether a one-line puzzle here would read the same whatever came before it.
    pub(super) fn is_idle(&self) -> bool {
        self.awaits_grid() && self.headers.is_idle()
    }

    /// Whether rows have been seen that are not yet part of a record.
    pub(crate) fn has_open_rows(&self) -> bool {
        self.segment.last().is_some() || !self.held.is_empty() || self.strings.is_open()
    }

    /// Whether the line before was a puzzle of so many `cells`. A line as long is then a puzzle too.
    pub(super) fn is_in_list_of(&self, cells: usize) -> bool {
        self.above.is_some_and(|above| above.cells == cells)
    }

    /// Notes that a fast path read puzzles of so many `cells` while this parser was idle.
    pub(super) fn pass_list(&mut self, cells: usize) {
        self.headers.pass_list();
        self.segment = Segment::default();
        (self.above, self.after_gap) = (Some(Above { cells, label: None }), false);
    }

    /// Whether a row here would start a new grid, with no header but a title.
    pub(super) fn awaits_grid(&self) -> bool {
        let is_between_grids = !self.has_open_rows() && self.oversized.is_none();
        is_between_grids && self.headers.is_silent() && !self.is_indexed
    }

    /// Adds a grid that a fast path read, starting at `line`.
    pub(super) fn add_grid(
        &mut self,
        square: Square,
        line: u64,
        has_gap_after: bool,
        sink: &mut Sink,
    ) {
        self.headers.add(Ok(square), Next::ROWS, &Line::new(line, ""), sink);
        self.segment.end(Ending::Last, &mut self.headers, sink);
        (self.above, self.after_gap) = (None, has_gap_after);
    }

    pub(crate) fn finish(&mut self, sink: &mut Sink) {
        self.flush(sink);
        self.headers.finish(sink);
    }

    fn end_segment(&mut self, ending: Ending, sink: &mut Sink) {
        self.oversized = None;
        self.segment.end(ending, &mut self.headers, sink);
    }

    fn gap(&mut self, text: &str, sink: &mut Sink) {
        (self.above, self.after_gap, self.is_indexed) = (None, true, false);
        if self.segment.add_gap(text) {
            self.end_segment(Ending::Last, sink);
        }
        if std::mem::take(&mut self.clues_adjoin_grid) {
            sink.end_stray_rules();
        }
    }

    /// Takes `line`, which has no puzzle on it, if it states rules. Returns whether it does.
    fn rules(&mut self, line: &Line<'_>, kind: &Kind<'_>, sink: &mut Sink) -> bool {
        if rule_lines::is_heading(&line.text) {
            self.end_segment(Ending::BeforeRecord, sink);
        }
        if self.segment.last().is_none() && rule_lines::follow(line, sink) {
            return true;
        }
        let order = self.segment.last().map_or(sink.last_order, Row::width);
        let has_labels =
            matches!(kind, Kind::Words(_)) && clue_lists::is_row_of_labels(&line.text, order);
        let goes_on_map = has_labels
            && self.labels_line.replace(line.number).is_some_and(|it| it + 2 >= line.number);
        let is_bare_row = matches!(kind, Kind::Row(_))
            && !line.text.contains(|c: char| c.is_alphabetic() || "<>(".contains(c));
        let error = match goes_on_map {
            true => Some(unread_rules("these lines map regions or cages")),
            false if is_bare_row => None,
            false => rule_lines::unread_clues(&line.text),
        };
        let Some(error) = error else { return false };
        self.clues_adjoin_grid |= !self.after_gap && self.segment.last().is_some();
        self.end_segment(Ending::Last, sink);
        sink.add_stray_rules(error.at(line.span()));
        true
    }

    /// Notes the variants that a title or a comment names. They hold until the next such title.
    fn title(&mut self, text: &str, sink: &mut Sink) {
        let is_path = text.contains('/') && text.contains('.');
        let named = if is_path { Doubts::NONE } else { Doubts::of_title(text) };
        // A number or a level is a subtitle, under which the title above still holds.
        let names_kind = || words(text).any(|it| ["sudoku", "classic", "standard"].contains(&&*it));
        if named.is_empty() && (sink.rules_lines.title.is_empty() || !(is_path || names_kind())) {
            return;
        }
        if !self.segment.is_mid_grid() {
            self.end_segment(Ending::BeforeRecord, sink);
        }
        if std::mem::replace(&mut self.titled_after, sink.count) < sink.count {
            sink.rules_lines.title = Doubts::NONE;
        }
        sink.rules_lines.title |= named;
        sink.rules_lines.is_title_unused = !named.is_empty();
    }

    fn comment(&mut self, line: &Line<'_>, sink: &mut Sink) {
        let size = directive(&line.text, "size").and_then(|size| match size {
            "auto" => Some(0),
            _ => size.parse().ok(),
        });
        sink.may_be_empty |= line.text == NO_PUZZLES;
        if let Some(size) = size {
            self.end_segment(Ending::Last, sink);
            self.headers.expect_order(size);
        } else {
            self.title(line.text.trim_start_matches('/'), sink);
            self.segment.pending.add(Break::COMMENT);
            if may_be_id(&line.text) {
                let message = "skipped a comment, which may be a puzzle whose id starts with #";
                sink.warn(message, line.span());
            }
        }
    }

    fn puzzles(&mut self, line: &Line<'_>, runs: &[&str], sink: &mut Sink) {
        let before = line.text[..offset_in(&line.text, runs[0])].trim_start();
        let label = before.chars().next().filter(|it| it.is_alphabetic());
        if runs.len() > MAX_PUZZLES_IN_LINE {
            let message =
                format!("this line has more than the limit of {MAX_PUZZLES_IN_LINE} puzzles");
            return self.puzzle(Err(Error::limit(message).at(line.span())), line, sink);
        }
        for run in runs {
            if runs.len() > 1 {
                self.end_segment(Ending::BeforeRecord, sink);
                sink.keeper.forget_line(line.number);
                sink.keeper.set_text("", || format!("{run}\n"));
            }
            let may_be_wrapped = self.pieces.pass(run, line.number, line.number, sink);
            let square = one_line::from_run(line, run, runs.len() == 1, sink);
            self.puzzle(square, line, sink);
            if may_be_wrapped {
                sink.doubt_last(Doubts::ISS_LINE);
            }
        }
        self.above = self.above.map(|above| Above { label, ..above });
    }

    /// Adds a one-line puzzle.
    fn puzzle(&mut self, square: Result<Square, Error>, line: &Line<'_>, sink: &mut Sink) {
        self.end_segment(Ending::BeforeRecord, sink);
        let cells = square.as_ref().map_or(0, |square| square.grid.order().pow(2));
        self.headers.add(square, Next::ONE_LINE, line, sink);
        self.above = Some(Above { cells, label: None });
    }

    fn row(&mut self, row: Row, sink: &mut Sink) {
        let width = row.width();
        // Only a line that might be a puzzle needs the size above it to be known.
        if row.scope > Scope::Row
            && self.segment.last().is_some_and(|it| it.number == Some(width as u64))
        {
            self.end_segment(Ending::BeforeRecord, sink);
            self.headers.expect_stated_order(width);
        }
        let follows_row = self.segment.last().is_some_and(|it| {
            it.scope == Scope::Row
                && it.width() * 2 > width
                && !self.after_gap
                && !rows::heads(it, width)
        });
        let is_puzzle = match row.scope {
            _ if self.format == InputFormat::Line && !row.could_be_decoration() => true,
            Scope::Oversized if row.filler.is_none() => return self.oversized(&row, sink),
            _ if self.headers.expected_order.is_some() => false,
            // Dashes are an empty grid only in the place of a puzzle.
            _ if row.filler.is_some() => self.is_in_list_of(width) && row.filler != Some(','),
            Scope::Puzzle => !follows_row || width > Shape::MAX_ORDER,
            scope => scope > Scope::Row && self.is_in_list_of(width),
        };
        if is_puzzle {
            self.puzzle(one_line::from_row(&row, sink.symbols()), &row.line, sink);
        } else {
            (self.above, self.oversized) = (None, None);
            self.segment.add_row(row, &mut self.headers, sink);
        }
    }

    /// Refuses a grid above the largest order, at its first row.
    fn oversized(&mut self, row: &Row, sink: &mut Sink) {
        let width = row.width();
        if let Some((_, left)) = self.oversized.filter(|&(cells, left)| cells == width && left > 0)
        {
            return self.oversized = Some((width, left - 1));
        }
        if self.above.is_some_and(|above| above.cells >= MIN_PUZZLE_CELLS) {
            return self.puzzle(one_line::from_row(row, sink.symbols()), &row.line, sink);
        }
        self.end_segment(Ending::BeforeRecord, sink);
        self.oversized = Some((width, width - 1));
        let most = Shape::MAX_ORDER;
        let message = format!("this row has more than {most} cells, the limit on a grid's order");
        let error = Error::limit(message).at(row.line.span());
        self.headers.add(Err(error), Next { order: width, ..Next::ROWS }, &row.line, sink);
    }

    fn words(&mut self, words: Words<'_>, line: &Line<'_>, sink: &mut Sink) {
        let is_unexplained = matches!(words, Words::Other | Words::Damaged | Words::Verdict);
        if is_unexplained && self.segment.is_mid_grid() {
            return self.segment.add_row(Row::garbled(line), &mut self.headers, sink);
        }
        self.end_segment(Ending::BeforeRecord, sink);
        let is_heading = || ["Puzzle", "Title"].iter().any(|it| line.text.starts_with(it));
        if !self.is_prose && (words != Words::Remark || is_heading()) {
            self.title(&line.text, sink);
        }
        // In a list whose lines have labels, a label alone has lost its puzzle.
        let label = self.above.and_then(|above| above.label);
        let has_lost_puzzle = label.is_some_and(|label| {
            words != Words::Remark || line.text.trim_start().starts_with(label)
        });
        if !has_lost_puzzle && self.headers.follow(words, line, sink) {
            return self.above = None;
        }
        self.is_indexed |= words == Words::IndexHeader;
        let is_intruder =
            self.headers.in_list && matches!(words, Words::Other | Words::NumberedTitle(_));
        let needs_puzzle = is_intruder || has_lost_puzzle || self.format == InputFormat::Line;
        if self.is_prose && words != Words::Damaged {
            // Words are expected here.
        } else if words == Words::Verdict || (is_intruder && self.after_gap) {
            sink.warn("skipped a line that holds no puzzle", line.span());
        } else if words == Words::Damaged || needs_puzzle {
            self.fail("expected a puzzle on this line", line, sink);
        }
    }

    fn fail(&mut self, message: &str, line: &Line<'_>, sink: &mut Sink) {
        let next = if self.headers.in_list { Next::ONE_LINE } else { Next::ROWS };
        self.headers.add(Err(Error::syntax(message).at(line.span())), next, line, sink);
    }
}

/// Whether the sign that starts `comment` may start the id of the puzzle after it: `#12`, `#N/A`.
fn may_be_id(comment: &str) -> bool {
    let fields = comment.strip_prefix('#').and_then(|text| text.split_once([' ', ',', ';', '\t']));
    fields.is_some_and(|(id, rest)| {
        !id.is_empty() && !cells::holds_cells(id) && cells::holds_cells(rest)
    })
}

impl TextParser {
    /// Reads a line that is no part of a figure.
    fn plain_line(&mut self, line: &Line<'_>, sink: &mut Sink) {
        let has_rows_only =
            self.format == InputFormat::Grid || self.headers.expected_order.is_some();
        let layouts = if has_rows_only { Layouts::RowsOnly } else { Layouts::Any };
        let index = self.is_indexed.then(|| line.text.find([',', ';', '\t'])).flatten();
        let kind = classify(
            line,
            index.map_or(0, |end| end + 1),
            layouts,
            sink.symbols(),
            variants::find_all,
        );
        let is_rule = matches!(&kind, Kind::Rule(_) | Kind::Row(Row { filler: Some('-'), .. }));
        sink.keeper.add_line(line.number, &line.text, is_rule);
        if matches!(kind, Kind::Comment | Kind::Row(_) | Kind::Words(_))
            && !self.headers.in_other_section
            && self.rules(line, &kind, sink)
        {
            return self.above = None;
        }
        // These lines describe the record before them, so the next record must not keep them.
        let is_afterword =
            matches!(kind, Kind::Words(Words::Remark | Words::Move | Words::Verdict));
        match kind {
            Kind::Comment => return self.comment(line, sink),
            Kind::Empty => return self.gap(&line.text, sink),
            Kind::EmptyField if self.segment.last().is_some_and(|it| it.scope == Scope::Row) => {
                return self.gap("", sink);
            }
            Kind::Words(words @ Words::Section(_)) => self.words(words, line, sink),
            _ if self.headers.in_other_section => {}
            Kind::EmptyField => {
                self.end_segment(Ending::BeforeRecord, sink);
                self.fail("expected a grid, but the field is empty", line, sink);
            }
            Kind::Puzzles(runs) => self.puzzles(line, &runs, sink),
            Kind::Row(row) => self.row(row, sink),
            Kind::Rule(weight) => self.segment.pending.add(Break::rule(weight)),
            Kind::Words(words) => self.words(words, line, sink),
        }
        if is_afterword || self.headers.in_other_section {
            sink.keeper.forget_line(line.number);
        }
        self.after_gap = false;
    }

    /// Reads the held lines as far as it is known what they are. No more will follow if they `are_all`.
    fn read_held(&mut self, are_all: bool, sink: &mut Sink) {
        while let Some(first) = self.held.first() {
            let figure = match figures::may_start(first) {
                true => figures::read(&self.segment.last_lines(), &self.held, are_all),
                false => Figure::None,
            };
            match figure {
                Figure::Unfinished => return,
                Figure::Puzzle { square, above, held } => {
                    self.add_figure(*square, above, held, sink)
                }
                Figure::Regions { map, held } if self.has_puzzle_for(&map, sink) => {
                    self.add_figure(Ok(*map), 0, held, sink);
                }
                Figure::Regions { .. } | Figure::None => {
                    let line = self.held.remove(0);
                    self.plain_line(&line, sink);
                }
            }
        }
    }

    fn has_puzzle_for(&mut self, map: &Square, sink: &mut Sink) -> bool {
        self.end_segment(Ending::BeforeRecord, sink);
        sink.awaits_map(map.grid.order())
    }

    /// Adds `square`, which takes so many of the rows `above` and of the `held` lines.
    fn add_figure(
        &mut self,
        square: Result<Square, Error>,
        above: usize,
        held: usize,
        sink: &mut Sink,
    ) {
        let lines: Vec<_> = self.held.drain(..held).collect();
        let rows = self.segment.last_lines();
        let first = rows.get(rows.len() - above).copied().unwrap_or(&lines[0]).to_static();
        self.segment.give_up(above);
        self.end_segment(Ending::BeforeRecord, sink);
        lines.iter().for_each(|line| sink.keeper.add_line(line.number, &line.text, false));
        let next = Next { last_line: lines[held - 1].number, ..Next::ROWS };
        self.headers.add(square, next, &first, sink);
        (self.above, self.after_gap) = (None, false);
    }
}

impl LineParser for TextParser {
    fn line(&mut self, line: &Line<'_>, sink: &mut Sink) {
        if self.string_line(line, sink) {
            return;
        }
        let may_be_figure = || {
            matches!(self.format, InputFormat::Auto | InputFormat::Grid)
                && !self.headers.in_other_section
                && figures::may_start(line)
        };
        if self.held.is_empty() && !may_be_figure() {
            return self.plain_line(line, sink);
        }
        self.held.push(line.to_static());
        self.read_held(false, sink);
    }

    fn flush(&mut self, sink: &mut Sink) {
        self.flush_string(sink);
        self.read_held(true, sink);
        self.end_segment(Ending::Last, sink);
    }
}

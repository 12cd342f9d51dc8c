//! Pieces of ISS strings on lines that cannot be joined. Each is refused or put in doubt, so that no
//! part of a string passes for a puzzle.

use super::TextParser;
use super::cut::Ending;
use crate::Doubts;
use crate::read::bytes::Line;
use crate::read::formats::variants::{self, iss};
use crate::read::records::{Sink, unclear_rules};

const ADVICE: &str = "put the string on one line";

#[derive(Default)]
pub(super) struct Pieces {
    above: Option<Above>,
}

/// The last string, or part of one, that has been read.
struct Above {
    text: String,
    /// It is only a piece, which has been refused.
    is_piece: bool,
    line: u64,
    /// The last of any blank lines below it.
    last_blank: u64,
    /// Whether it has a `Shape`, or may go on from one that has. A string has only one.
    has_shape: bool,
}

impl Above {
    fn piece(text: &str, line: u64) -> Self {
        Self { text: text.into(), is_piece: true, line, last_blank: line, has_shape: false }
    }
}

impl Pieces {
    /// Notes that `run`, on the lines from `first` to `last`, is about to be read as a puzzle.
    /// Returns whether it could go on from a string above, which is then in doubt too. A string that
    /// is wrapped between its items looks just like a list of them.
    pub(super) fn pass(&mut self, run: &str, first: u64, last: u64, sink: &mut Sink) -> bool {
        let has_shape = iss::has_shape(run);
        let above = self.above.take().filter(|above| {
            above.line + 1 == first && iss::is_bare(run) && !(above.has_shape && has_shape)
        });
        if above.as_ref().is_some_and(|above| !above.is_piece) {
            sink.doubt_last(Doubts::ISS_LINE);
        }
        if iss::is_string(run) {
            let has_shape = has_shape || above.as_ref().is_some_and(|it| it.has_shape);
            self.above = Some(Above { has_shape, is_piece: false, ..Above::piece(run, last) });
        }
        above.is_some()
    }

    /// Puts the string above in doubt if `line` could be more of it.
    pub(super) fn doubt_if_continued(&self, line: &Line<'_>, sink: &mut Sink) {
        if let Some(above) = &self.above
            && above.last_blank + 1 == line.number
            && !above.is_piece
            && iss::could_go_on(&above.text, unquoted(line))
        {
            sink.doubt_last(Doubts::ISS_LINE);
        }
    }
}

impl TextParser {
    /// Refuses `line` if it is a piece of a string that cannot be joined. Returns whether it is.
    pub(super) fn refuse_piece(&mut self, line: &Line<'_>, sink: &mut Sink) -> bool {
        let text = unquoted(line);
        let is_comment = text.starts_with('#') || text.starts_with("//");
        let expects_puzzle = !(self.headers.in_other_section || self.is_prose || is_comment);
        let above = self.pieces.above.as_mut().filter(|it| it.last_blank + 1 == line.number);
        if text.is_empty() {
            above.into_iter().for_each(|above| above.last_blank = line.number);
            return false;
        }
        let piece = match above.as_deref() {
            Some(above) if !above.is_piece && iss::is_rest(text) => {
                let cause = "this line goes on with the ISS string above, but cannot be joined";
                self.refuse_above(cause, line, sink);
                return true;
            }
            Some(above)
                if above.line + 1 == line.number
                    && text.bytes().all(|it| it.is_ascii_alphanumeric())
                    && let Some(regions) =
                        iss::unfinished_regions(&above.text, !above.is_piece) =>
            {
                Some(format!("Jigsaw~{regions}{text}"))
            }
            // The code of an automaton can fill a line that has no `~` and no `.`.
            Some(above)
                if above.is_piece
                    && above.line + 1 == line.number
                    && text.len() <= above.text.len()
                    && iss::is_word(text)
                    && text.contains(char::is_alphabetic)
                    && variants::find(text).is_none() =>
            {
                Some(text.into())
            }
            _ if expects_puzzle && iss::is_piece(text) && variants::find(text).is_none() => {
                Some(text.into())
            }
            _ => None,
        };
        let Some(piece) = piece else { return false };
        self.read_held(true, sink);
        self.end_segment(Ending::BeforeRecord, sink);
        self.fail(&format!("this line is only part of an ISS string: {ADVICE}"), line, sink);
        self.pieces.above = Some(Above::piece(&piece, line.number));
        true
    }

    /// Refuses the string that has been read without `line`, for this `cause`.
    pub(super) fn refuse_above(&mut self, cause: &str, line: &Line<'_>, sink: &mut Sink) {
        sink.add_stray_rules(unclear_rules(&format!("{cause}: {ADVICE}")).at(line.span()));
        sink.end_stray_rules();
        self.pieces.above = Some(Above::piece(unquoted(line), line.number));
    }
}

/// Mail puts `>` before a quoted line, and brackets round a link.
fn unquoted<'a>(line: &'a Line<'_>) -> &'a str {
    line.text.trim_matches(['>', ' ', '\t'])
}

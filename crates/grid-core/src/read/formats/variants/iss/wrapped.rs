//! An ISS string that is wrapped over several lines.
//!
//! A line that starts with `.` may as well be a puzzle of its own. So lines are joined only if a
//! break falls inside an item, inside an `Or`, an `And` or a `Replicate`, or after a lone `Shape`.

use super::types::is_known;
use super::{LINK, has_shape, is_bare};
use crate::read::bytes::{Line, MAX_LINE};

const ENCLOSING: [&str; 3] = ["Or", "And", "Replicate"];
/// The types whose first argument is a code, which may fill whole lines.
const CODED: [&str; 6] = ["NFA", "Regex", "Pair", "PairX", "Binary", "BinaryX"];

/// Successive lines that may be one string.
pub(crate) struct Wrapped {
    pub(crate) lines: Vec<Line<'static>>,
    /// What comes before the string, if that is in a link.
    address: String,
    /// The string so far.
    text: String,
    /// Where the last item starts in `text`, after its `.`.
    last_item: usize,
    /// Where the last `~` is in `text`. A search from each line of a long code would be slow.
    last_tilde: usize,
    /// How many of the items before the last one still lack their `End`.
    open_items: isize,
    /// What the `Shape` says, if there has been one.
    order: Option<usize>,
    /// The length of each line, while they all have the same.
    width: Option<usize>,
    has_break_in_item: bool,
    has_enclosed_break: bool,
    /// A line has only rules such as `.AntiKing`, and so is no puzzle of its own.
    has_clueless_line: bool,
    /// A line was taken that could also stand alone.
    pub(crate) is_guessed: bool,
}

impl Wrapped {
    /// The string that starts on `line`, if that holds nothing else.
    pub(crate) fn start(line: &Line<'_>) -> Option<Self> {
        let whole = line.text.trim();
        let start = whole.find("?q=").filter(|_| whole.contains(LINK)).map_or(0, |at| at + 3);
        let (address, text) = whole.split_at(start);
        ((starts_item(text) || text == ".")
            && !address.contains(|it: char| !it.is_ascii_graphic() || ",;\"<(|".contains(it)))
        .then(|| {
            let mut wrapped = Self {
                lines: Vec::new(),
                address: address.into(),
                text: String::new(),
                last_item: 0,
                last_tilde: 0,
                open_items: 0,
                order: None,
                width: Some(whole.len()),
                has_break_in_item: false,
                has_enclosed_break: false,
                has_clueless_line: false,
                is_guessed: false,
            };
            wrapped.push(line, text);
            wrapped
        })
    }

    /// Adds `line` if it goes on with the string. Returns whether it does.
    pub(crate) fn take(&mut self, line: &Line<'_>) -> bool {
        let text = line.text.trim();
        if !is_word(text) || self.is_too_long() {
            return false;
        }
        let is_evenly_wrapped =
            self.has_break_in_item && self.width.is_some_and(|width| text.len() <= width);
        let may_start_cut_type = is_evenly_wrapped && text[1..].starts_with(char::is_uppercase);
        if !text.starts_with('.') {
            if !(is_evenly_wrapped || is_rest(text) || self.is_completed_by(text)) {
                return false;
            }
            self.has_break_in_item = true;
        } else if (has_shape(text) && !self.is_clueless())
            || !(starts_item(text) || may_start_cut_type || text == ".")
        {
            return false;
        } else if self.is_open() {
            self.has_enclosed_break = true;
        } else if !(text == "." || self.has_lone_shape() && is_one_type(text)) {
            // Only a later line can show that this break was made by wrapping too.
            let may_be_wrapped = self.width == Some(text.len());
            let has_no_clue = self.is_clueless() || (!text.contains('~') && starts_item(text));
            if !(is_evenly_wrapped || may_be_wrapped || has_no_clue) {
                return false;
            }
            self.has_clueless_line |= has_no_clue;
            self.is_guessed = true;
        }
        self.push(line, text);
        true
    }

    /// Whether the lines have proved to be one string. If not, each is read alone.
    pub(crate) fn is_one_string(&self) -> bool {
        self.lines.len() > 1
            && (self.has_break_in_item
                || self.has_clueless_line
                || (self.has_enclosed_break && !self.is_open())
                || (self.has_lone_shape() && !self.is_guessed)
                || self.lines[1].text.trim() == ".")
    }

    /// Whether it is longer than a string on one line may be.
    pub(crate) fn is_too_long(&self) -> bool {
        self.text.len() > MAX_LINE
    }

    /// The lines, joined.
    pub(crate) fn whole(&self) -> String {
        self.address.clone() + &self.text
    }

    /// Whether `line` is as long as each of several lines above it.
    pub(crate) fn is_filled_by(&self, line: &Line<'_>) -> bool {
        self.has_break_in_item && self.width == Some(line.text.trim().len())
    }

    /// Whether it ends as a whole string may: in a digit, a dot or the name of a type, or in an empty
    /// second clue as `XSum~R1~5~` does.
    pub(crate) fn may_be_whole(&self) -> bool {
        let item = &self.text[self.last_item..];
        match item.bytes().next_back() {
            None => self.text.len() > 1,
            Some(b'~') => name(item) != "Quad" && item.matches('~').take(4).count() == 3,
            Some(last) => {
                last.is_ascii_digit() || (self.last_tilde < self.last_item && is_known(item))
            }
        }
    }

    /// Adds the `text` of `line`.
    fn push(&mut self, line: &Line<'_>, text: &str) {
        let start = self.text.len();
        self.text += text;
        for (dot, _) in text.match_indices('.') {
            let item = &self.text[self.last_item..start + dot];
            self.open_items += depth_change(item);
            if let Some(size) = item.strip_prefix("Shape~") {
                self.order = size.split('x').next().and_then(|it| it.parse().ok());
            }
            self.last_item = start + dot + 1;
        }
        self.last_tilde = text.rfind('~').map_or(self.last_tilde, |at| start + at);
        self.width = self.width.filter(|&width| width == line.text.trim().len());
        self.lines.push(line.to_static());
    }

    fn is_clueless(&self) -> bool {
        self.last_tilde == 0
    }

    fn is_open(&self) -> bool {
        self.open_items + depth_change(&self.text[self.last_item..]) > 0
    }

    /// ISS can show a puzzle with an item on each line, of which the first is then no puzzle.
    fn has_lone_shape(&self) -> bool {
        let first = self.lines[0].text.trim().strip_prefix(".Shape~");
        first.is_some_and(|size| size.len() <= "16x16~1-16".len() && !size.contains('.'))
            && self.lines.get(1).is_none_or(|second| second.text.trim().starts_with('.'))
    }

    /// Whether the last item is cut short, and `line`, which has no `~`, supplies more of it.
    fn is_completed_by(&self, line: &str) -> bool {
        let item = &self.text[self.last_item..];
        let head = line.split('.').next().unwrap_or_default();
        let Some(tilde) = self.last_tilde.checked_sub(self.last_item) else {
            return is_known(&[item, head].concat());
        };
        let (name, tail) = (name(item), &item[tilde + 1..]);
        if name == "Jigsaw" {
            return tail.len() < self.order.unwrap_or(9).saturating_pow(2);
        }
        if name == "Shape" && tilde == name.len() && !is_square(tail) {
            return is_square(&[tail, head].concat());
        }
        if CODED.contains(&name) && tilde == name.len() {
            return true;
        }
        // A number below a whole string may be the title of the next.
        let has_type = line.split('.').nth(1).is_some_and(|it| !it.is_empty() && is_known(it));
        let is_title = self.may_be_whole() && line.starts_with(char::is_numeric) && !has_type;
        let word = [tail, head].concat();
        !is_title && (is_place(&word) || word == "LOOP" || word.parse::<i16>().is_ok())
    }
}

/// Whether `line` can only be the rest of a string that was broken inside an item.
pub(crate) fn is_rest(line: &str) -> bool {
    let word = line.split_whitespace().next().unwrap_or_default();
    // Three tildes start or end a block of code in Markdown.
    (word.contains('~') || word.contains("%7E"))
        && is_word(word)
        && !word.starts_with('.')
        && !word.starts_with("~~~")
}

/// Whether `line` ends with a piece of a string, or of a link to one.
pub(crate) fn is_piece(line: &str) -> bool {
    let word = line.rsplit([' ', '\t']).next().unwrap_or_default();
    let piece = word.rsplit_once("q=").map_or(word, |(_, string)| string);
    let has_type = || piece.split('.').skip(1).any(|item| item.len() > 3 && is_known(name(item)));
    let has_arguments = || ["~R", "Shape~"].iter().any(|it| piece.contains(it));
    piece.contains(['~', '.'])
        && is_word(piece)
        && (has_arguments() || (piece.contains('~') || piece.starts_with(['.', '='])) && has_type())
}

/// Whether `text` has only the characters of a string, whose labels have percent escapes.
pub(crate) fn is_word(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|it| it.is_ascii_alphanumeric() || b".~_-=%".contains(&it))
}

fn starts_item(text: &str) -> bool {
    matches!(text.as_bytes(), [b'.', b'~' | b'A'..=b'Z', ..])
        && is_word(text)
        && (is_bare(text) || text.split('.').nth(1).is_some_and(|it| depth_change(it) != 0))
}

fn name(item: &str) -> &str {
    item.split('~').next().unwrap_or_default()
}

fn depth_change(item: &str) -> isize {
    isize::from(ENCLOSING.contains(&name(item))) - isize::from(item == "End")
}

fn is_one_type(line: &str) -> bool {
    let names = || line.split('.').filter(|item| !item.is_empty()).map(name);
    names().zip(names().skip(1)).all(|(one, next)| one == next)
}

fn is_square(size: &str) -> bool {
    size.split_once('x').is_some_and(|(rows, columns)| rows == columns)
}

/// Whether `word` is a row, a column, or a cell with any values: `C3`, `R1C2` or `R1C2_3_4`.
fn is_place(word: &str) -> bool {
    let mut parts = word.split('_');
    matches!(
        parts.next().unwrap_or_default().as_bytes(),
        [b'R' | b'C', b'1'..=b'9' | b'a'..=b'g'] | [b'R' | b'r', _, b'C' | b'c', _]
    ) && parts.all(|value| value.len() <= 2 && value.parse::<u8>().is_ok())
}

//! The constraint strings of Interactive Sudoku Solver (ISS), alone or in a link.
//!
//! A string is items that each start with `.`, and have a type and then arguments after each `~`.

mod automata;
mod regex;
mod types;
mod wrapped;

pub use self::automata::ISS_BASE_64;
pub(crate) use self::wrapped::{Wrapped, is_piece, is_rest, is_word};
use super::further::Further;
use super::{areas, link_with, word_start};
use crate::error::quoted;
use crate::read::bytes::offset_in;
use crate::read::records::{Square, Statement};
use crate::rules::MAX_NESTING;
use crate::{Cell, Constraint, ConstraintKind as Kind, Doubts, Error, Grid, Shape, escapes};

const LINK: &str = "Interactive-Sudoku-Solver/?";
const SEPARATORS: [char; 5] = [' ', '\t', ',', ';', '"'];

/// The characters that may be read and the numbers that may be made, counting each time that an item
/// is replicated. It bounds the work that a short string can cause.
const MAX_WORK: usize = 2_000_000;

pub(super) fn find(text: &str) -> Option<&str> {
    if let Some((link, _)) = link_with(text, LINK) {
        return Some(link);
    }
    let start = word_start(text, text.find('~').unwrap_or(0));
    let word = text[start..].split(SEPARATORS).next()?;
    let first = word.strip_prefix('.')?.trim_start_matches('.').split('.').next()?;
    let is_item = match first.split_once('~') {
        Some(("", cell)) => cell.starts_with(['R', 'r']),
        Some((name, _)) => {
            name.starts_with(char::is_uppercase) && name.chars().all(char::is_alphabetic)
        }
        None if word.contains('~') => first.starts_with(char::is_uppercase),
        None => first.len() > 3 && types::is_known(first),
    };
    is_item.then(|| whole_string(&text[start..]))
}

/// `text` up to its last word that is part of an item. ISS ignores spaces, and a label may hold any
/// separator, so the first word is not always all of the string.
fn whole_string(text: &str) -> &str {
    let line = text.split(['"', '\n']).next().unwrap_or(text);
    let is_type = |name: &str| !name.is_empty() && types::is_known(name);
    let mut end = 0;
    for word in line.split(SEPARATORS).filter(|word| !word.is_empty()) {
        let (string, mut items) = (&line[..end], word.split('.').map(|it| it.split('~')));
        let goes_on = string.is_empty()
            || string.ends_with('~')
            || word.starts_with(['~', '_', '.'])
            || ["~R", "~r", "~C", "~c"].iter().any(|cell| word.contains(cell))
            || items.any(|mut item| {
                item.next().is_some_and(is_type) && (word.contains('.') || string.ends_with('.'))
            });
        if goes_on {
            end = offset_in(line, word) + word.len();
        }
    }
    &line[..end]
}

/// Whether `text` is a string, or a link that holds one.
pub(crate) fn is_string(text: &str) -> bool {
    is_bare(text) || link_with(text, LINK).is_some()
}

/// Whether `text` is a string and no link, and so could be one line of a longer string.
pub(crate) fn is_bare(text: &str) -> bool {
    text.starts_with('.') && find(text).is_some()
}

/// Whether `string` states the size of its grid.
pub(crate) fn has_shape(string: &str) -> bool {
    string.contains(".Shape~")
}

/// Whether the `word` below a `string` could be more of it, although it has no arguments.
pub(crate) fn could_go_on(string: &str, word: &str) -> bool {
    let starts_item = word.split('.').skip(1).any(|item| item.starts_with(char::is_uppercase));
    !word.contains('~') && is_word(word) && (starts_item || read(&[string, word].concat()).is_ok())
}

/// The regions of a jigsaw that `text` ends with, if there could be more. They would look like a
/// puzzle. Those that make a square are taken to be all, if the text is a whole string.
pub(crate) fn unfinished_regions(text: &str, is_string: bool) -> Option<&str> {
    let regions = text.rsplit('.').next()?.strip_prefix("Jigsaw~")?;
    let is_square = regions.len() >= 16 && regions.len().isqrt().pow(2) == regions.len();
    (regions.len() < Shape::MAX_VARIANT_ORDER.pow(2) && !(is_string && is_square))
        .then_some(regions)
}

pub(super) fn read(text: &str) -> Result<Square, Error> {
    let link = link_with(text, LINK).map(|(_, query)| {
        escapes::unescape(query.split('&').find_map(|it| it.strip_prefix("q=")).unwrap_or_default())
    });
    let lines =
        link.as_deref().unwrap_or(text).lines().filter(|line| !line.trim_start().starts_with('#'));
    let string: String = lines.flat_map(str::split_whitespace).collect();
    let Some(items) = string.strip_prefix('.') else {
        return Err(Error::syntax("this link is damaged: an ISS string starts with `.`"));
    };
    let items: Vec<Item<'_>> =
        items.split('.').filter(|it| !it.is_empty()).map(|it| it.split('~').collect()).collect();
    // ISS can show a puzzle with a type on each line. One of those must not pass for the puzzle.
    let is_part =
        link.is_none() && !string.ends_with('.') && items.iter().all(|it| it[0] == items[0][0]);
    if items.iter().filter(|item| item[0] == "Shape").nth(1).is_some() {
        return Err(Error::syntax(
            "this ISS string has two `Shape` items; put one puzzle on a line",
        ));
    }
    let order = order_of(&items)?;
    let mut reader =
        Reader { order, shift: (0, 0), work: 0, grid: Grid::empty(Shape::mudoku(order)?) };
    let (mut constraints, has_boxes) = (Vec::new(), !items.iter().any(|item| item[0] == "NoBoxes"));
    let mut rest = &items[..];
    while let Some(item) = rest.first() {
        constraints.extend(match item[0] {
            "Jigsaw" => reader.jigsaw(item, has_boxes)?,
            name => types::switch(name, &item[1..], reader.further())?.unwrap_or_default(),
        });
        match item[0] {
            name if ["Shape", "NoBoxes", "Jigsaw"].contains(&name) || types::is_switch(name) => {
                rest = &rest[1..]
            }
            _ => {
                constraints.extend(reader.next(&mut rest, Within { depth: 0, is_optional: false })?)
            }
        }
    }
    if items.iter().any(|item| item[0] == "AntiConsecutive") {
        constraints.extend(reader.across_dots(&constraints)?);
    }
    let boxes = Shape::sudoku_of_order(order).ok().filter(|_| has_boxes);
    let shape = boxes.unwrap_or(reader.grid.shape().clone()).with_constraints(constraints)?;
    let doubts = if is_part { Doubts::ISS_LINE } else { Doubts::NONE };
    Ok(Square::complete(reader.grid.with_shape(shape)?)
        .stating(Statement { doubts, ..Statement::default() }))
}

/// A type and its arguments.
type Item<'a> = Vec<&'a str>;

/// The order of the grid, or an error that names all that it needs and we lack.
fn order_of(items: &[Item<'_>]) -> Result<usize, Error> {
    let (mut order, mut lacking) = (9, Vec::new());
    for item in items {
        let side = |size: &str| {
            let (rows, columns) = size.split_once('x')?;
            rows.parse()
                .ok()
                .filter(|side| rows == columns && (1..=Shape::MAX_VARIANT_ORDER).contains(side))
        };
        let has_usual_values = |side: usize, values: &&str| {
            ["", &side.to_string(), &format!("1-{side}")].contains(values)
        };
        match item[..] {
            ["Shape", size, ref values @ ..]
                if let Some(side) = side(size)
                    && values.iter().all(|it| has_usual_values(side, it)) =>
            {
                order = side
            }
            ["Shape", ..] => lacking.push(quoted(&item.join("~"))),
            _ if types::is_known(item[0]) => {}
            _ => lacking.push(quoted(item[0])),
        }
    }
    lacking.sort_unstable();
    lacking.dedup();
    lacking.truncate(10);
    match lacking.is_empty() {
        true => Ok(order),
        false => Err(Error::unsupported(format!(
            "this ISS puzzle needs {}, which grid does not have",
            lacking.join(", ")
        ))),
    }
}

/// The items that enclose another.
#[derive(Clone, Copy)]
struct Within {
    depth: usize,
    /// One of them is an `Or`.
    is_optional: bool,
}

struct Reader {
    order: usize,
    /// The rows and columns by which a `Replicate` moves each cell.
    shift: (isize, isize),
    work: usize,
    grid: Grid,
}

impl Reader {
    fn further(&self) -> Further {
        Further(self.order)
    }

    /// The constraints of the first of `items`, with any that it encloses. Takes them from `items`.
    fn next(&mut self, items: &mut &[Item<'_>], within: Within) -> Result<Vec<Constraint>, Error> {
        let item = items
            .split_off_first()
            .ok_or_else(|| Error::syntax("this ISS string lacks an `End`"))?;
        let (name, arguments) = (item[0], &item[1..]);
        let inner =
            Within { depth: within.depth + 1, is_optional: within.is_optional || name == "Or" };
        self.spend(item.iter().map(|word| word.len() + 1).sum())?;
        match name {
            "Or" | "And" | "Replicate" if within.depth == 2 * MAX_NESTING => {
                Err(Error::limit(format!("ISS items may nest at most {} deep", 2 * MAX_NESTING)))
            }
            "Or" => {
                let options = self.enclosed(items, inner)?;
                let always_holds = options.iter().any(Vec::is_empty);
                Ok(Vec::from_iter((!always_holds).then(|| Constraint::any_of(options))))
            }
            "And" => Ok(self.enclosed(items, inner)?.concat()),
            "Replicate" => self.replicate(arguments, items, inner),
            "" => self.givens(arguments, within.is_optional),
            _ => {
                let blame = |it: Error| {
                    Error::new(
                        it.kind(),
                        format!("in the ISS item {}: {}", quoted(&item.join("~")), it.message()),
                    )
                };
                let constraints = self.typed(name, arguments).map_err(blame)?;
                self.spend(constraints.iter().map(|it| it.cells().len() + it.size()).sum())?;
                Ok(constraints)
            }
        }
    }

    fn spend(&mut self, work: usize) -> Result<(), Error> {
        self.work += work;
        let message =
            || format!("this ISS string comes to more than the limit of {MAX_WORK} numbers");
        if self.work > MAX_WORK { Err(Error::limit(message())) } else { Ok(()) }
    }

    /// The constraints of each item up to the next `End`.
    fn enclosed(
        &mut self,
        items: &mut &[Item<'_>],
        within: Within,
    ) -> Result<Vec<Vec<Constraint>>, Error> {
        let mut lists = Vec::new();
        while items.first().is_none_or(|item| item[0] != "End") {
            lists.push(self.next(items, within)?);
        }
        *items = &items[1..];
        Ok(lists)
    }

    fn replicate(
        &mut self,
        arguments: &[&str],
        items: &mut &[Item<'_>],
        within: Within,
    ) -> Result<Vec<Constraint>, Error> {
        let (outer, start, order) = (std::mem::take(&mut self.shift), *items, self.order);
        let origin = self.cell(arguments.get(1).filter(|it| !it.is_empty()).unwrap_or(&"R1C1"))?;
        let marks = automata::bit_set(arguments.first().unwrap_or(&""))?;
        let mut constraints = Vec::new();
        if !marks.contains(&true) {
            return Err(Error::syntax("this ISS `Replicate` marks no cell"));
        }
        for place in (0..marks.len()).filter(|&place| marks[place]) {
            let columns = origin.column() + place;
            self.shift = (
                outer.0 + (columns / order) as isize,
                outer.1 + (columns % order) as isize - origin.column() as isize,
            );
            *items = start;
            constraints.extend(self.enclosed(items, within)?.concat());
        }
        self.shift = outer;
        Ok(constraints)
    }

    /// Givens and pencil marks, which in an option are tables of one cell.
    fn givens(&mut self, arguments: &[&str], is_optional: bool) -> Result<Vec<Constraint>, Error> {
        let mut tables = Vec::new();
        for argument in arguments.iter().filter(|it| !it.is_empty()) {
            let mut words = argument.split('_');
            let cell = self.cell(words.next().unwrap_or_default())?;
            let values = words.map(|it| self.value(it)).collect::<Result<Vec<_>, _>>()?;
            if is_optional {
                tables.push(Constraint::table([cell], values.into_iter().map(|it| [it as u8])));
                continue;
            }
            let is_allowed = |&value: &i64| match self.grid.get(cell) {
                Some(0) => {
                    !self.grid.is_marked(cell) || self.grid.candidates(cell).any(|it| it == value)
                }
                given => given == Some(value),
            };
            match values.into_iter().map(i64::from).filter(is_allowed).collect::<Vec<_>>()[..] {
                [value] => self.grid.set(cell, value)?,
                ref values => self.grid.set_candidates(cell, values.iter().copied())?,
            }
        }
        Ok(tables)
    }

    /// The regions of a layout. They are extra ones while the grid has its boxes.
    fn jigsaw(&self, item: &[&str], has_boxes: bool) -> Result<Vec<Constraint>, Error> {
        let layout = item[item.len() - 1];
        super::expect_count("this ISS jigsaw", layout.chars().count(), "cell", self.order.pow(2))?;
        let has_blocks = has_boxes && Shape::sudoku_of_order(self.order).is_ok();
        let kind = if has_blocks { Kind::ExtraRegion } else { Kind::Region };
        let (regions, others): (Vec<_>, Vec<_>) =
            areas(self.order, layout.chars()).into_iter().partition(|it| it.1.len() == self.order);
        if others.len() > 1 {
            return Err(Error::dimensions(format!(
                "the regions of this ISS jigsaw must have {} cells each",
                self.order
            )));
        }
        Ok(regions.into_iter().map(|(_, cells)| Constraint::new(kind, cells)).collect())
    }

    /// Our non-consecutive rule does not hold across a dot, and ISS's does.
    fn across_dots(&self, constraints: &[Constraint]) -> Result<Vec<Constraint>, Error> {
        let apart = self
            .further()
            .pair([Cell::new(0, 0); 2], &|a, b| (a - b).abs() != 1)?
            .named("non-consecutive pair");
        let dots =
            constraints.iter().filter(|it| matches!(it.kind(), Kind::Difference | Kind::Ratio));
        Ok(dots.map(|dot| apart.on(dot.cells().iter().copied())).collect())
    }

    /// A row or a column, from 0.
    fn line(&self, letter: u8) -> Option<usize> {
        (char::from(letter).to_digit(17)? as usize).checked_sub(1).filter(|&line| line < self.order)
    }

    fn cell(&self, word: &str) -> Result<Cell, Error> {
        let cell = || match *word.as_bytes() {
            [b'R' | b'r', row, b'C' | b'c', column] => Cell::new(
                self.line(row)?,
                self.line(column)?,
            )
            .step(self.shift.0, self.shift.1, self.order),
            _ => None,
        };
        cell().ok_or_else(|| {
            Error::syntax(format!(
                "expected a cell of the grid, such as R1C2, not {}",
                quoted(word)
            ))
        })
    }

    fn value(&self, word: &str) -> Result<i32, Error> {
        let value = word.parse().ok().filter(|value| (1..=self.order as i32).contains(value));
        value.ok_or_else(|| {
            Error::syntax(format!(
                "expected a value from 1 to {}, not {}",
                self.order,
                quoted(word)
            ))
        })
    }
}

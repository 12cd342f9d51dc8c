//! The JSON of f-puzzles, alone or in a link.

use std::borrow::Cow;

use super::areas;
use crate::error::{counted, quoted};
use crate::fpuzzles::{keys, payload, ruleset, stand_ins};
use crate::read::bytes::to_text;
use crate::read::cells::Mark;
use crate::read::formats::names::Names;
use crate::read::formats::syntax::{Misread, Node, Parser, Value};
use crate::read::records::{Extras, Square, Statement};
use crate::rules::Extent;
use crate::{Cell, Constraint, ConstraintKind as Kind, Doubts, Error, ErrorKind, Grid, Shape};

/// Keys that have no bearing on the solutions.
const NOTES: [&str; 13] = [
    "size",
    "grid",
    "title",
    "author",
    "ruleset",
    "solution",
    "successMessage",
    "metadata",
    "highlightConflicts",
    "disabledlogic",
    "truecandidatesoptions",
    "fogofwar",
    "foglight",
];
const DRAWINGS: [&str; 5] = ["line", "circle", "rectangle", "text", "cage"];
/// A drawing with one of these keys is the copy of a rule that the file states too.
const COPY_TAGS: [&str; 3] = ["fromConstraint", "isNewConstraint", "isLLConstraint"];
/// The keys of a rule's items: those that are read, and those that only style it.
const ITEM_KEYS: [&str; 13] = [
    "cell",
    "cells",
    "cloneCells",
    "lines",
    "direction",
    "value",
    "values",
    "baseC",
    "fontC",
    "outlineC",
    "width",
    "height",
    "angle",
];
const CELL_NOTES: [&str; 6] =
    ["value", "given", "givenPencilMarks", "region", "centerPencilMarks", "cornerPencilMarks"];
const CELL_COLOURS: [&str; 4] = ["c", "cArray", "highlight", "highlightArray"];

/// Whether `node` is an object whose `grid` has rows of objects.
pub(crate) fn is_puzzle(node: &Node<'_>) -> bool {
    let first_cell = node.get("grid").and_then(|it| it.children().first()?.children().first());
    first_cell.is_some_and(|cell| matches!(cell.value, Value::Object(_)))
}

pub(super) fn from_link(payload: &str) -> Result<Square, Error> {
    with_json(payload, &|node, json| match is_puzzle(node) {
        true => read(node, json).map_err(|(error, _)| error),
        false => Err(Error::syntax("this link is damaged: it holds no f-puzzles JSON")),
    })
}

/// Gives `read` the JSON that a link's `payload` holds, and its text.
pub(super) fn with_json(payload: &str, read: &ReadJson) -> Result<Square, Error> {
    let json = payload::decode(payload)? + "\n";
    let mut names = Names::default();
    let mut parser = Parser::new(json.as_bytes(), true, 0, &mut names);
    let node = parser.item(0);
    match parser.stop {
        None => read(&node, json.as_bytes()),
        Some(_) => Err(Error::syntax("this link is damaged: it holds no JSON")),
    }
}

type ReadJson = dyn Fn(&Node<'_>, &[u8]) -> Result<Square, Error>;

/// Reads `puzzle`, which was parsed from `bytes`.
pub(crate) fn read(puzzle: &Node<'_>, bytes: &[u8]) -> Result<Square, Misread> {
    let rows = puzzle.get("grid").map_or(&[][..], Node::children);
    let mut reader =
        Reader { bytes, order: rows.len(), constraints: Vec::new(), doubts: Doubts::NONE };
    if let Some(size) = puzzle.get("size").filter(|it| reader.text(it) != rows.len().to_string()) {
        let message =
            format!("this is not the size of the grid, which has {}", counted(rows.len(), "row"));
        return Err(size.fault(message));
    }
    let (grid, regions) = reader.cells(puzzle, rows)?;
    for member in puzzle.children() {
        reader.member(member.key.as_deref().unwrap_or_default(), member)?;
    }
    let shape = shape(reader.order, regions, reader.constraints);
    let grid = shape.and_then(|it| grid.with_shape(it)).map_err(|it| puzzle.misread(it))?;
    let text = |key| Some(puzzle.get(key)?.text()?.trim().to_owned()).filter(|it| !it.is_empty());
    let stand_in_title = ruleset::default_title(&grid);
    let title = text("title").filter(|it| *it != stand_in_title);
    let title = Extras::signed_title(title, text("author").filter(|it| it != ruleset::NO_AUTHOR));
    let rules = text("ruleset");
    // Our own sentences say no more than the constraints do, so no rule can be missing.
    let is_ours = rules.as_ref().is_some_and(|it| ruleset::further_lines(it, &grid).is_empty());
    let description = rules.filter(|_| !is_ours);
    let mut doubts =
        reader.doubts | description.as_deref().map_or(Doubts::NONE, Doubts::mentioned_in);
    let solution = puzzle.get("solution").and_then(|it| stored_solution(it, grid.order()));
    if solution.is_some() && grid.blanks() > 0 && !is_ours {
        doubts |= Doubts::STORED_SOLUTION;
    }
    let extras = Box::new(Extras { title, description, solution, ..Extras::default() });
    let square = Square::complete(grid).stating(Statement { doubts, ..Statement::default() });
    Ok(Square { extras: Some(extras), ..square })
}

/// The solution in `node`, a list or a string, if it has a value for each cell.
fn stored_solution(node: &Node<'_>, order: usize) -> Option<Grid> {
    let value = |item: &Node<'_>| item.number().or_else(|| item.text()?.parse().ok());
    let values: Vec<i64> = match node.text() {
        Some(digits) => {
            digits.chars().map(|it| it.to_digit(10).map(i64::from)).collect::<Option<_>>()?
        }
        None => node.children().iter().map(value).collect::<Option<_>>()?,
    };
    let shape = Shape::mudoku(order).ok().filter(|_| values.len() == order * order)?;
    Some(Grid::from_values(shape, values)).filter(|grid| grid.blanks() == 0)
}

/// Regions that are blocks make a Sudoku, and those that are lines a Mudoku.
pub(super) fn shape(
    order: usize,
    regions: Vec<Option<u32>>,
    mut constraints: Vec<Constraint>,
) -> Result<Shape, Error> {
    let mut regions = areas(order, regions);
    regions.retain(|(label, _)| label.is_some());
    let has_all = |shape: &Shape| {
        let is_unit = |cells: &[Cell]| {
            let mut units = shape.units_of(cells[0]).filter_map(|unit| shape.unit_cells(unit));
            units.any(|unit| unit.eq(cells.iter().copied()))
        };
        regions.iter().all(|(_, cells)| is_unit(cells))
    };
    let latin = Shape::mudoku(order)?;
    let are_lines = has_all(&latin);
    if are_lines && !constraints.iter().any(Constraint::implies_blocks) {
        return latin.with_constraints(constraints);
    }
    let mut blocks = (2..order).filter_map(|rows| Shape::sudoku(rows, order / rows).ok());
    let is_whole = regions.len() == order && !are_lines;
    if let Some(shape) = blocks.find(|it| is_whole && it.order() == order && has_all(it)) {
        return shape.with_constraints(constraints);
    }
    regions.sort_unstable();
    constraints.extend(regions.into_iter().map(|(_, it)| Constraint::new(Kind::Region, it)));
    latin.with_constraints(constraints)
}

/// The rule that `item` says it comes from.
fn tag<'n>(item: &'n Node<'_>) -> &'n str {
    item.get("fromConstraint").and_then(Node::text).unwrap_or_default()
}

struct Reader<'a> {
    bytes: &'a [u8],
    order: usize,
    constraints: Vec<Constraint>,
    /// What is drawn or written, and may stand for a rule.
    doubts: Doubts,
}

impl Reader<'_> {
    /// A string without its quotes, or any other value as it is written.
    fn text<'n>(&'n self, node: &'n Node<'_>) -> Cow<'n, str> {
        node.text().map_or_else(|| to_text(&self.bytes[node.range.clone()]), |it| it.trim().into())
    }

    /// Whether `node` is other than `null`, `false`, `""` and `[]`.
    fn is_set(&self, node: &Node<'_>) -> bool {
        match &node.value {
            Value::List(items) => !items.is_empty(),
            Value::Word(Mark::Blank(_)) => false,
            _ => !["", "false", "False"].contains(&&*self.text(node)),
        }
    }

    fn get<'n, 'a>(&self, node: &'n Node<'a>, key: &str) -> Option<&'n Node<'a>> {
        node.get(key).filter(|member| self.is_set(member))
    }

    fn require<'n, 'a>(&self, item: &'n Node<'a>, key: &str) -> Result<&'n Node<'a>, Misread> {
        item.get(key).ok_or_else(|| item.fault(format!("expected an object with \"{key}\"")))
    }

    fn expected(&self, what: &str, node: &Node<'_>) -> Misread {
        node.fault(format!("expected {what}, not {}", quoted(&self.text(node))))
    }

    fn list<'n, 'a>(&self, node: &'n Node<'a>) -> Result<&'n [Node<'a>], Misread> {
        match &node.value {
            Value::List(items) => Ok(items),
            _ => Err(self.expected("a list", node)),
        }
    }

    fn number(&self, node: &Node<'_>) -> Result<u32, Misread> {
        self.text(node).parse().map_err(|_| self.expected("a whole number", node))
    }

    fn numbers(&self, node: &Node<'_>) -> Result<Vec<u32>, Misread> {
        self.list(node)?.iter().map(|item| self.number(item)).collect()
    }

    fn is_true(&self, node: &Node<'_>) -> Result<(), Misread> {
        let is_true = self.text(node).eq_ignore_ascii_case("true");
        if is_true { Ok(()) } else { Err(self.expected("true or false", node)) }
    }

    /// The givens, and the region of each cell.
    fn cells(
        &mut self,
        puzzle: &Node<'_>,
        rows: &[Node<'_>],
    ) -> Result<(Grid, Vec<Option<u32>>), Misread> {
        let shape = Shape::mudoku(self.order).map_err(|error| puzzle.misread(error))?;
        if let Some(row) = rows.iter().find(|row| row.children().len() != self.order) {
            let found = counted(row.children().len(), "cell");
            return Err(row.fault(format!("this row has {found}, expected {}", self.order)));
        }
        let (mut grid, mut regions) = (Grid::empty(shape.clone()), Vec::new());
        for (cell, node) in shape.cells().zip(rows.iter().flat_map(Node::children)) {
            if !matches!(node.value, Value::Object(_)) {
                return Err(self.expected("an object for each cell", node));
            }
            if let Some(given) = self.get(node, "given") {
                self.is_true(given)?;
                let value = self.get(node, "value").map_or(Ok(0), |it| self.number(it))?;
                grid.set(cell, value.into()).map_err(|error| node.misread(error))?;
            }
            if let Some(marks) =
                self.get(node, "givenPencilMarks").filter(|_| grid.get(cell) == Some(0))
            {
                let marks = self.numbers(marks)?.into_iter().map(i64::from);
                grid.set_candidates(cell, marks).map_err(|error| node.misread(error))?;
            }
            regions.push(match node.get("region") {
                None => Some(keys::default_region(cell, self.order) as u32),
                Some(Node { value: Value::Word(Mark::Blank(_)), .. }) => None,
                Some(region) => Some(self.number(region)?),
            });
            self.note_other_keys(node);
        }
        Ok((grid, regions))
    }

    fn note_other_keys(&mut self, cell: &Node<'_>) {
        for member in cell.children() {
            match member.key.as_deref().unwrap_or_default() {
                key if CELL_NOTES.contains(&key) || !self.is_set(member) => {}
                key if CELL_COLOURS.contains(&key) => self.doubts |= Doubts::COLOURS,
                _ => self.doubts |= Doubts::UNKNOWN_CLUES,
            }
        }
    }

    fn member(&mut self, key: &str, node: &Node<'_>) -> Result<(), Misread> {
        if NOTES.contains(&key) || !self.is_set(node) {
            return Ok(());
        }
        if DRAWINGS.contains(&key) {
            self.list(node)?.iter().try_for_each(|item| self.drawing(key, item))?;
        } else if key == "negative" {
            for word in self.list(node)? {
                let known = keys::NEGATIVES.iter().find(|(name, _)| *name == self.text(word));
                let unknown =
                    || word.fault(format!("unknown negative rule {}", quoted(&self.text(word))));
                self.constraints.push(known.ok_or_else(unknown)?.1.into());
            }
        } else {
            let known = keys::RULES.iter().find(|(name, _)| *name == key);
            let &(_, kind) =
                known.ok_or_else(|| node.fault(format!("unknown rule {}", quoted(key))))?;
            let name = |(error, range): Misread| (error.explained(key), range);
            if kind.extent() == Extent::Grid {
                self.is_true(node).map_err(name)?;
                self.constraints.push(kind.into());
            } else {
                let items = self.list(node).map_err(name)?;
                items.iter().try_for_each(|item| self.item(kind, item)).map_err(name)?;
            }
        }
        Ok(())
    }

    /// A KenKen cage that we wrote is a rule. Other drawings at most raise a doubt.
    fn drawing(&mut self, key: &str, item: &Node<'_>) -> Result<(), Misread> {
        let is_tagged = |(kind, _): &&(Kind, char)| key == "cage" && tag(item) == kind.name();
        if let Some(&(kind, operator)) = stand_ins::OPERATORS.iter().find(is_tagged) {
            let value = self.require(item, "value")?;
            let result = self.text(value).strip_suffix(operator).and_then(|it| it.parse().ok());
            let result = result.ok_or_else(|| self.expected("a result and its operator", value))?;
            let cells = self.cells_in(self.require(item, "cells")?)?;
            self.constraints.push(Constraint::new(kind, cells).with_values([result]));
        } else if self.may_be_rule(key, item) {
            self.doubts |= Doubts::DRAWINGS;
        }
        Ok(())
    }

    fn may_be_rule(&self, key: &str, drawing: &Node<'_>) -> bool {
        let value = drawing.get("value").map(|value| self.text(value)).unwrap_or_default();
        let is_note = value.contains(": ") || ["FOW", "FOGLIGHT"].contains(&&*value);
        !(key == "cage" && is_note) && COPY_TAGS.iter().all(|tag| self.get(drawing, tag).is_none())
    }

    fn item(&mut self, kind: Kind, item: &Node<'_>) -> Result<(), Misread> {
        for member in item.children().iter().filter(|it| self.is_set(it)) {
            let is_known = |key: &&str| ITEM_KEYS.contains(key) || COPY_TAGS.contains(key);
            if let Some(key) = member.key.as_deref().filter(|key| !is_known(key)) {
                return Err(member.fault(format!("unknown key {}", quoted(key))));
            }
        }
        let places = self.places(kind, item)?;
        let Some(values) = self.values(kind, item)? else { return Ok(()) };
        for cells in places {
            let constraint = Constraint::new(kind, cells).with_values(values.iter().copied());
            constraint.validate(self.order).map_err(|error| item.misread(error))?;
            let original = stand_ins::original(&constraint, tag(item), self.order);
            self.constraints.push(original.unwrap_or(constraint));
        }
        Ok(())
    }

    /// The values of `item`, or `None` if it is no rule for the want of one.
    fn values(&mut self, kind: Kind, item: &Node<'_>) -> Result<Option<Vec<u32>>, Misread> {
        let value = self.get(item, "value");
        let text = value.map(|value| self.text(value).to_uppercase()).unwrap_or_default();
        Ok(match (kind, text.parse()) {
            (Kind::Quadruple, _) => {
                self.get(item, "values").map(|it| self.numbers(it)).transpose()?
            }
            (Kind::Arrow, _) => {
                let pill = self.require(item, "cells")?.children().len() as u32;
                Some(Vec::from_iter((pill != 1).then_some(pill)))
            }
            (Kind::Xv, _) if text == "X" => Some(vec![10]),
            (Kind::Xv, _) if text == "V" => Some(vec![5]),
            (Kind::Cage, Ok(0)) => Some(Vec::new()),
            (Kind::LittleKiller, Ok(0)) => None,
            (_, Ok(number)) => Some(vec![number]),
            _ if value.is_some() => {
                self.doubts |= Doubts::UNKNOWN_CLUES;
                (kind == Kind::Cage).then(Vec::new)
            }
            (Kind::Difference, _) => Some(vec![1]),
            (Kind::Ratio, _) => Some(vec![2]),
            (Kind::Whispers, _) => Some(vec![self.order.div_ceil(2) as u32]),
            (Kind::Xv | Kind::LittleKiller | Kind::Sandwich | Kind::XSum | Kind::Skyscraper, _) => {
                None
            }
            _ => Some(Vec::new()),
        })
    }

    /// The cells of each constraint that `item` makes.
    fn places(&self, kind: Kind, item: &Node<'_>) -> Result<Vec<Vec<Cell>>, Misread> {
        let cells = |key| self.cells_in(self.require(item, key)?);
        let paths = |lines: &Node<'_>| {
            let paths = self.list(lines)?.iter().map(|path| self.cells_in(path));
            // A slip of the mouse leaves a line of one cell.
            paths.filter(|path| path.as_ref().map_or(true, |it| it.len() > 1)).collect()
        };
        Ok(match (kind, kind.extent()) {
            (Kind::Clone, _) => {
                let (one, other) = (cells("cells")?, cells("cloneCells")?);
                if one.len() != other.len() {
                    return Err(item.fault("\"cells\" and \"cloneCells\" differ in length"));
                }
                vec![[one, other].concat()]
            }
            (Kind::Arrow, _) => {
                let head = cells("cells")?;
                Constraint::check_pill(head.len()).map_err(|error| item.misread(error))?;
                let paths: Vec<_> = self.get(item, "lines").map_or(Ok(Vec::new()), paths)?;
                paths.iter().map(|path| [&head, &path[1..]].concat()).collect()
            }
            (Kind::RowIndexer | Kind::ColumnIndexer | Kind::BoxIndexer, _) => {
                cells("cells")?.into_iter().map(|cell| vec![cell]).collect()
            }
            (_, Extent::Grid | Extent::Pair | Extent::Area) => vec![cells("cells")?],
            (_, Extent::One) => vec![vec![self.cell(self.require(item, "cell")?)?]],
            (_, Extent::Path | Extent::List) => paths(self.require(item, "lines")?)?,
            (_, Extent::Line | Extent::Diagonal) => vec![self.cells_from_outside(kind, item)?],
        })
    }

    fn cell(&self, node: &Node<'_>) -> Result<Cell, Misread> {
        let (name, order) = (self.text(node), self.order);
        Cell::coordinates(&name).ok_or_else(|| self.expected("a cell such as R1C1", node))?;
        Cell::named(&name).filter(|cell| cell.row().max(cell.column()) < order).ok_or_else(|| {
            let message = format!("{name} is outside the {order}x{order} grid");
            node.misread(Error::new(ErrorKind::OutOfBounds, message))
        })
    }

    fn cells_in(&self, list: &Node<'_>) -> Result<Vec<Cell>, Misread> {
        self.list(list)?.iter().map(|node| self.cell(node)).collect()
    }

    fn cells_from_outside(&self, kind: Kind, item: &Node<'_>) -> Result<Vec<Cell>, Misread> {
        let (node, order) = (self.require(item, "cell")?, self.order);
        let misplaced = || self.expected("a place just outside the grid that faces it", node);
        let (row, column) = Cell::coordinates(&self.text(node)).ok_or_else(misplaced)?;
        let inwards = |at: usize| isize::from(at == 0) - isize::from(at == order + 1);
        let (rows, columns) = match kind {
            Kind::LittleKiller => {
                let word = self.require(item, "direction")?;
                let known = keys::DIRECTIONS.iter().find(|(name, _)| *name == self.text(word));
                known.ok_or_else(|| self.expected("UL, UR, DL or DR", word))?.1
            }
            _ => (inwards(row), inwards(column)),
        };
        let first = Cell::new(row, column).step(rows - 1, columns - 1, order);
        let first = first.filter(|_| (inwards(row), inwards(column)) != (0, 0));
        Ok(first.ok_or_else(misplaced)?.ray(rows, columns, order).collect())
    }
}

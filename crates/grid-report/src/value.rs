//! The values of a record's fields, as JSON and as CSV.

use std::borrow::Cow;
use std::io::{self, Write};

use grid_core::{Cell, Constraint, CustomRule, Grid, Layout, Transition, Unit};
use grid_explain::Rating;

use crate::escape;

pub(crate) type Field<'a> = (&'static str, Value<'a>);

pub enum Value<'a> {
    Null,
    Bool(bool),
    Number(i128),
    Rating(Rating),
    /// From 0 to 1. It is written with up to four decimals.
    Share(f64),
    /// In CSV, spaces separate them, so that a record stays on one line.
    Lines(String),
    Text(Cow<'a, str>),
    Grid(&'a Grid),
    /// The value or the candidates of each cell. In CSV, spaces separate the cells.
    Options(&'a Grid),
    /// A block's rows and columns.
    Blocks(usize, usize),
    Cell(Cell),
    /// Made as it is written, since the steps of a large grid would not fit in memory.
    List(Box<dyn Iterator<Item = Value<'a>> + 'a>),
    /// In CSV, only its `message` shows.
    Object(Vec<Field<'a>>),
    /// An object that CSV shows by this name.
    Named(String, Vec<Field<'a>>),
}

impl<'a> Value<'a> {
    pub(crate) fn text(text: impl Into<Cow<'a, str>>) -> Self {
        Self::Text(text.into())
    }

    pub(crate) fn count(count: usize) -> Self {
        Self::Number(count as i128)
    }

    /// An index, which counts from 0 in the libraries and from 1 in the output.
    pub(crate) fn position(index: usize) -> Self {
        Self::Number(index as i128 + 1)
    }

    pub(crate) fn list<I: IntoIterator<IntoIter: 'a>>(
        items: I,
        value: impl FnMut(I::Item) -> Self + 'a,
    ) -> Self {
        Self::List(Box::new(items.into_iter().map(value)))
    }

    /// The candidates of each cell, row by row.
    pub(crate) fn candidates(grid: Grid) -> Self {
        let order = grid.order();
        Self::list(0..order, move |row| {
            let cells: Vec<_> =
                (0..order).map(|column| grid.candidates(Cell::new(row, column))).collect();
            Self::list(cells, |values| Self::list(values, |value| Self::Number(value.into())))
        })
    }

    pub(crate) fn constraint(constraint: &'a Constraint) -> Self {
        let mut fields = vec![
            ("kind", Self::text(constraint.kind().name())),
            ("cells", Self::list(constraint.cells(), |&cell| Self::Cell(cell))),
        ];
        match constraint.rule() {
            Some(CustomRule::Table(rows)) => {
                fields.push(("rows", Self::list(rows, |it| Self::numbers(it))))
            }
            Some(CustomRule::WeightedSum { weights, total }) => {
                fields.extend([
                    ("weights", Self::numbers(weights)),
                    ("total", Self::Number((*total).into())),
                ]);
            }
            Some(CustomRule::Automaton(automaton)) => {
                let triple = |it: &Transition| {
                    Self::list([it.from, it.value.into(), it.to], |it| Self::Number(it.into()))
                };
                fields.push(("transitions", Self::list(automaton.transitions(), triple)));
                fields.push(("accepting", Self::numbers(automaton.accepting())));
            }
            Some(CustomRule::AnyOf(options)) => {
                fields
                    .push(("options", Self::list(options, |it| Self::list(it, Self::constraint))));
            }
            _ => fields.push(("values", Self::numbers(constraint.values()))),
        }
        let words = [("name", constraint.name()), ("sentence", constraint.sentence())];
        fields.extend(words.into_iter().filter_map(|(key, text)| Some((key, Self::text(text?)))));
        Self::Object(fields)
    }

    fn numbers<N: Copy + Into<i128>>(numbers: &'a [N]) -> Self {
        Self::list(numbers, |&number| Self::Number(number.into()))
    }

    pub(crate) fn unit_fields(unit: Unit) -> Vec<Field<'a>> {
        vec![("unit", Self::text(unit.kind_name())), ("index", Self::position(unit.index()))]
    }

    #[inline]
    pub(crate) fn write_json(self, out: &mut impl Write) -> io::Result<()> {
        match self {
            Self::Null => out.write_all(b"null"),
            Self::Bool(truth) => write!(out, "{truth}"),
            Self::Number(number) => write_number(number, out),
            Self::Rating(rating) => write!(out, "{rating}"),
            Self::Share(_) => out.write_all(self.into_text().as_bytes()),
            Self::Text(text) => escape::write_json(&text, out),
            Self::Lines(text) => escape::write_json(&text, out),
            Self::Grid(grid) => write_rows(grid, out),
            Self::Options(grid) => {
                write_joined(*b"[]", options(grid).chunks(grid.order()), out, |row, out| {
                    write_joined(*b"[]", row, out, |values, out| {
                        write!(out, "[{}]", values.join(","))
                    })
                })
            }
            Self::Blocks(rows, columns) => write_pair([rows, columns], out),
            Self::Cell(cell) => write_pair([cell.row() + 1, cell.column() + 1], out),
            Self::List(items) => write_joined(*b"[]", items, out, Self::write_json),
            Self::Object(fields) | Self::Named(_, fields) => {
                write_joined(*b"{}", fields, out, |(name, value), out| {
                    write_key(name, out)?;
                    value.write_json(out)
                })
            }
        }
    }

    #[inline]
    pub(crate) fn write_csv(self, delimiter: u8, out: &mut impl Write) -> io::Result<()> {
        let mut cells = [0; 81];
        match self {
            Self::Null => Ok(()),
            Self::Number(number @ 0..) => write_number(number, out),
            Self::Blocks(rows, columns) => {
                write_number(rows as i128, out)?;
                out.write_all(b"x")?;
                write_number(columns as i128, out)
            }
            Self::Grid(grid) if grid.copy_cells_to(&mut cells) => {
                cells
                    .iter_mut()
                    .for_each(|cell| *cell = if *cell == 0 { b'.' } else { b'0' + *cell });
                out.write_all(&cells)
            }
            Self::List(items) => {
                escape::write_csv_parts(items.map(Self::into_text), delimiter, out)
            }
            _ => escape::write_csv(&self.into_text(), delimiter, out),
        }
    }

    fn into_text(self) -> Cow<'a, str> {
        match self {
            Self::Null => "".into(),
            Self::Bool(truth) => truth.to_string().into(),
            Self::Number(number) => number.to_string().into(),
            Self::Rating(rating) => rating.to_string().into(),
            Self::Share(share) => ((share * 1e4).round() / 1e4).to_string().into(),
            Self::Text(text) => text,
            Self::Lines(text) => text.replace('\n', " ").into(),
            Self::Named(name, _) => name.into(),
            Self::Grid(grid) => grid.to_text(Layout::Line).into(),
            Self::Options(grid) => {
                let joint = if grid.order() > 9 { "," } else { "" };
                options(grid).iter().map(|it| it.join(joint)).collect::<Vec<_>>().join(" ").into()
            }
            Self::Blocks(rows, columns) => format!("{rows}x{columns}").into(),
            Self::Cell(cell) => cell.to_string().into(),
            Self::List(items) => items.map(Self::into_text).collect::<Vec<_>>().join("; ").into(),
            Self::Object(fields) => {
                let message = fields.into_iter().find(|(name, _)| *name == "message");
                message.map_or("".into(), |(_, message)| message.into_text())
            }
        }
    }
}

fn options(grid: &Grid) -> Vec<Vec<String>> {
    let of_cell = |(cell, value): (Cell, i64)| {
        grid.candidates(cell)
            .chain((value != 0).then_some(value))
            .map(|it| it.to_string())
            .collect()
    };
    grid.shape().cells().zip(grid.values()).map(of_cell).collect()
}

/// A word for each cell: its pencil marks, `[]` if it has none left, or `.` if it is not marked.
pub(crate) fn marks_in_words(grid: &Grid) -> String {
    let joint = if grid.order() > 9 { "," } else { "" };
    let word = |(cell, values): (Cell, Vec<String>)| match values.is_empty() {
        _ if !grid.is_marked(cell) => ".".to_owned(),
        true => "[]".to_owned(),
        false => values.join(joint),
    };
    grid.shape().cells().zip(options(grid)).map(word).collect::<Vec<_>>().join(" ")
}

/// Our own names need no escapes.
#[inline]
pub(crate) fn write_key(name: &'static str, out: &mut impl Write) -> io::Result<()> {
    [b"\"", name.as_bytes(), b"\":"].into_iter().try_for_each(|part| out.write_all(part))
}

#[inline]
fn write_number(number: i128, out: &mut impl Write) -> io::Result<()> {
    match u64::try_from(number) {
        Ok(digit @ 0..=9) => out.write_all(&[b'0' + digit as u8]),
        Ok(number) => out.write_all(itoa::Buffer::new().format(number).as_bytes()),
        Err(_) => write!(out, "{number}"),
    }
}

#[inline]
fn write_pair<W: Write>(pair: [usize; 2], out: &mut W) -> io::Result<()> {
    write_joined(*b"[]", pair, out, |number, out| write_number(number as i128, out))
}

#[inline]
fn write_rows(grid: &Grid, out: &mut impl Write) -> io::Result<()> {
    let mut cells = [0; 81];
    if grid.copy_cells_to(&mut cells) {
        // Each row takes 20 bytes, with the bracket or comma before it.
        let mut rows = [*b",[0,0,0,0,0,0,0,0,0]"; 9];
        for (row, cells) in rows.iter_mut().zip(cells.as_chunks::<9>().0) {
            (0..9).for_each(|column| row[2 + 2 * column] = b'0' + cells[column]);
        }
        rows[0][0] = b'[';
        out.write_all(rows.as_flattened())?;
        return out.write_all(b"]");
    }
    let mut values = grid.values();
    write_joined(*b"[]", 0..grid.order(), out, |_, out| {
        write_joined(*b"[]", values.by_ref().take(grid.order()), out, |it, out| {
            write_number(it.into(), out)
        })
    })
}

fn write_joined<T, W: Write>(
    [open, close]: [u8; 2],
    items: impl IntoIterator<Item = T>,
    out: &mut W,
    mut write: impl FnMut(T, &mut W) -> io::Result<()>,
) -> io::Result<()> {
    out.write_all(&[open])?;
    for (nth, item) in items.into_iter().enumerate() {
        if nth > 0 {
            out.write_all(b",")?;
        }
        write(item, out)?;
    }
    out.write_all(&[close])
}

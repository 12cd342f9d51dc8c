//! The result of auditing a draft.

use std::io;

use grid_core::{Cell, Grid};
use grid_generate::{Audit, Clue};
use grid_solver::Stop;

use crate::finding::{Finding, Sink};
use crate::status::Status;
use crate::value::{Field, Value};

/// A draft, and what to change in it.
#[derive(Clone, Debug)]
pub struct Audited<'a> {
    draft: &'a Grid,
    audit: Result<Audit, Stop>,
}

impl<'a> Audited<'a> {
    /// The record of `draft` with this `audit`.
    pub fn new(draft: &'a Grid, audit: Result<Audit, Stop>) -> Self {
        Self { draft, audit }
    }

    /// What was found, unless a limit was reached first.
    pub fn audit(&self) -> Option<&Audit> {
        self.audit.as_ref().ok()
    }

    /// The findings for people, with no drawing.
    pub fn paragraphs(&self) -> Vec<String> {
        let names =
            |clues: &[Clue]| Vec::from_iter(clues.iter().map(|&it| self.name(it))).join("; ");
        match &self.audit {
            Err(stop) => vec![format!("{}: {stop}", self.status())],
            Ok(Audit::Unsolvable { conflict, .. }) if conflict.is_empty() => {
                vec!["It has no solution: its pencil marks alone allow none.".into()]
            }
            Ok(Audit::Unsolvable { conflict, suspects, corrections }) => {
                let mut paragraphs =
                    vec![format!("It has no solution. These clues conflict: {}.", names(conflict))];
                paragraphs.push(match suspects[..] {
                    [] => {
                        "More than one clue is wrong: leaving out any one still gives no solution."
                            .into()
                    }
                    [only] => format!("It has a solution without {}.", self.name(only)),
                    _ => {
                        format!("It has a solution without any one of these: {}.", names(suspects))
                    }
                });
                let start = if corrections.len() == 1 { "Probably" } else { "Perhaps" };
                paragraphs.extend(corrections.iter().map(|&(clue, value)| {
                    format!("{start} {} is mistyped: with {value} in its place, there is exactly one solution.", self.name(clue))
                }));
                paragraphs
            }
            Ok(Audit::Multiple { open, add }) => vec![
                format!("It has several solutions, which differ in {} cells.", open.len()),
                format!("To leave one, add {}.", names(add)),
            ],
            Ok(Audit::Unique { needless }) => vec![match needless[..] {
                [] => "It has one solution, and needs every clue.".into(),
                [only] => format!("It has one solution, even without {}.", self.name(only)),
                _ => format!(
                    "It has one solution, even without any one of these: {}.",
                    names(needless)
                ),
            }],
        }
    }

    /// The changes that it suggests, from the likeliest: each in words, and the puzzle that results.
    pub fn changes(&self) -> impl Iterator<Item = (String, Grid)> {
        let (draft, mut changes) = (self.draft, Vec::new());
        match self.audit() {
            Some(Audit::Unsolvable { suspects, corrections, .. }) => {
                for &(clue, value) in corrections {
                    changes.push((
                        format!("Change {} to {value}", self.name(clue)),
                        clue.renumbered(draft, value),
                    ));
                }
                changes.extend(
                    suspects
                        .iter()
                        .map(|&it| (format!("Remove {}", self.name(it)), it.removed_from(draft))),
                );
            }
            Some(Audit::Multiple { add, .. }) => {
                let text = match add[..] {
                    [only] => format!("Add {}", self.name(only)),
                    _ => format!("Add {} givens", add.len()),
                };
                let with = |grid: Grid, &clue: &Clue| match clue {
                    Clue::Given(_, value) => clue.renumbered(&grid, value),
                    Clue::Constraint(_) => None,
                };
                changes.push((text, add.iter().try_fold(draft.clone(), with)));
            }
            _ => {}
        }
        changes.into_iter().filter_map(|(text, puzzle)| Some((text, puzzle?)))
    }

    /// The grid with the places that the findings name marked, and a key to the marks.
    pub fn drawing(&self) -> String {
        let (mut marks, order) = (Vec::<(Clue, [char; 2])>::new(), self.draft.order());
        let mut mark =
            |clues: &[Clue], brackets| marks.extend(clues.iter().map(|&it| (it, brackets)));
        let (open, key): (&[Cell], _) = match &self.audit {
            Ok(Audit::Unsolvable { conflict, suspects, corrections }) => {
                mark(&Vec::from_iter(corrections.iter().map(|it| it.0)), ['!', '!']);
                mark(suspects, ['[', ']']);
                mark(conflict, ['(', ')']);
                (&[], "! ! may be mistyped   [ ] another suspect   ( ) the rest of the conflict")
            }
            Ok(Audit::Multiple { open, add }) => {
                mark(add, ['[', ']']);
                (open, "[ ] a given to add   ? differs between solutions")
            }
            Ok(Audit::Unique { needless }) if !needless.is_empty() => {
                mark(needless, ['(', ')']);
                (&[], "( ) a needless clue")
            }
            _ => (&[], ""),
        };
        let width = self
            .draft
            .values()
            .chain([order as i64])
            .map(|it| it.to_string().len())
            .max()
            .unwrap_or(1);
        let cell = |cell: Cell| {
            let found = marks.iter().find(|(clue, _)| self.cells(*clue).contains(&cell));
            let text = match (found, self.draft.get(cell)) {
                (Some((Clue::Given(_, value), _)), _) => value.to_string(),
                (_, Some(0)) => if open.contains(&cell) { "?" } else { "." }.into(),
                (_, value) => value.unwrap_or(0).to_string(),
            };
            let [left, right] = found.map_or([' '; 2], |it| it.1);
            format!("{left}{text:>width$}{right}")
        };
        let (rows, columns) = self.draft.shape().block_size().unwrap_or((order, order));
        let rule = format!(
            "+{}\n",
            format!("{}+", "-".repeat(columns * (width + 2))).repeat(order / columns)
        );
        let mut drawing = String::new();
        for row in 0..order {
            drawing += if row % rows == 0 { &rule } else { "" };
            for column in 0..order {
                drawing += if column % columns == 0 { "|" } else { "" };
                drawing += &cell(Cell::new(row, column));
            }
            drawing += "|\n";
        }
        (drawing + &rule + key).trim_end().into()
    }

    fn cells(&self, clue: Clue) -> Vec<Cell> {
        match clue {
            Clue::Given(cell, _) => vec![cell],
            Clue::Constraint(place) => self.draft.shape().constraints()[place].cells().to_vec(),
        }
    }

    /// `the 5 in r1c2`, or `the cage 15 at r1c1`.
    fn name(&self, clue: Clue) -> String {
        let constraint = match clue {
            Clue::Given(cell, value) => return format!("the {value} in {cell}"),
            Clue::Constraint(place) => &self.draft.shape().constraints()[place],
        };
        let numbers = String::from_iter(constraint.values().iter().map(|it| format!(" {it}")));
        let place = match constraint.cells() {
            [] => String::new(),
            [first, .., last] if constraint.direction().is_some() => {
                format!(" from {first} to {last}")
            }
            [first, second] => format!(" at {first} and {second}"),
            [first, ..] => format!(" at {first}"),
        };
        format!("the {}{numbers}{place}", constraint.name().unwrap_or(constraint.kind().noun()))
    }

    fn fields(&self, clue: Clue) -> Vec<Field<'_>> {
        match clue {
            Clue::Given(cell, value) => {
                vec![("cell", Value::Cell(cell)), ("value", Value::Number(value.into()))]
            }
            Clue::Constraint(place) => vec![("constraint", Value::position(place))],
        }
    }

    fn list<'s>(&'s self, clues: &'s [Clue]) -> Value<'s> {
        Value::list(clues, |&clue| Value::Named(self.name(clue), self.fields(clue)))
    }
}

impl Finding for Audited<'_> {
    const COLUMNS: &'static [&'static str] =
        &["conflict", "suspects", "corrections", "open", "add", "needless", "message", "column"];

    fn status(&self) -> Status {
        match self.audit {
            Ok(Audit::Unsolvable { .. }) => Status::Unsolvable,
            Ok(Audit::Multiple { .. }) => Status::Multiple,
            Ok(Audit::Unique { .. }) => Status::Unique,
            Err(stop) => stop.into(),
        }
    }

    fn write_fields(&self, sink: &mut impl Sink) -> io::Result<()> {
        sink.puzzle(self.draft)?;
        match &self.audit {
            Ok(Audit::Unsolvable { conflict, suspects, corrections }) => {
                sink.field("conflict", self.list(conflict))?;
                sink.field("suspects", self.list(suspects))?;
                let correction = |&(clue, value): &(Clue, i64)| {
                    let mut fields = self.fields(clue);
                    fields.push(("instead", Value::Number(value.into())));
                    Value::Named(format!("{value} for {}", self.name(clue)), fields)
                };
                sink.field("corrections", Value::list(corrections, correction))
            }
            Ok(Audit::Multiple { open, add }) => {
                sink.field("open", Value::list(open, |&cell| Value::Cell(cell)))?;
                sink.field("add", self.list(add))
            }
            Ok(Audit::Unique { needless }) => sink.field("needless", self.list(needless)),
            Err(_) => Ok(()),
        }
    }
}

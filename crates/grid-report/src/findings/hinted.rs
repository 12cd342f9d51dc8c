//! The result of asking for a hint.

use std::io;

use grid_core::{Cell, Grid};
use grid_explain::{Hint, Refusal, Step};

use super::steps;
use crate::finding::{Fields, Finding, Sink};
use crate::status::Status;
use crate::value::Value;

/// How much a hint gives away. Each includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Detail {
    /// Where to look.
    Where,
    /// The technique.
    Technique,
    /// The move, with any steps that lead on to the next value.
    Move,
}

/// A player's position, and what to do next.
#[derive(Clone, Debug)]
pub struct Hinted<'a> {
    position: &'a Grid,
    hint: Result<Hint, Refusal>,
    detail: Detail,
}

impl<'a> Hinted<'a> {
    /// The columns of its [`Table`](crate::Table).
    pub const COLUMNS: &'static [&'static str] =
        &["where", "technique", "steps", "mistakes", "rating", "message", "column"];

    /// The record of this `hint` for `position`.
    pub fn new(position: &'a Grid, hint: Result<Hint, Refusal>, detail: Detail) -> Self {
        Self { position, hint, detail }
    }

    /// The hint for people.
    pub fn paragraphs(&self) -> Vec<String> {
        let mistake = |&cell: &Cell| match self.position.get(cell).unwrap_or(0) {
            0 => format!("The given in {cell} was erased."),
            value => format!("The {value} in {cell} is wrong."),
        };
        match &self.hint {
            Ok(Hint::Steps(steps)) if let [first, rest @ ..] = &steps[..] => {
                self.advice(first, rest)
            }
            Ok(Hint::Mistakes(cells)) => cells.iter().map(mistake).collect(),
            Ok(Hint::Beyond(rating)) => {
                vec![format!(
                    "The next value is beyond these techniques: it is rated {rating} or more."
                )]
            }
            Ok(_) => vec!["The grid is solved.".into()],
            Err(refusal) => vec![format!("{}: {refusal}", self.status())],
        }
    }

    fn advice(&self, first: &Step, rest: &[Step]) -> Vec<String> {
        let mut paragraphs = vec![format!("Look at {}.", first.location())];
        if self.detail >= Detail::Technique {
            paragraphs.push(format!("Technique: {} ({})", first.technique(), first.rating()));
        }
        if self.detail >= Detail::Move {
            paragraphs.push(first.to_string());
            let sequel =
                |step: &Step| format!("Then, {} ({}): {step}", step.technique(), step.rating());
            paragraphs.extend(rest.iter().map(sequel));
        }
        paragraphs
    }
}

impl Finding for Hinted<'_> {
    fn status(&self) -> Status {
        match &self.hint {
            Ok(Hint::Steps(steps)) if !steps.is_empty() => Status::Hint,
            Ok(Hint::Mistakes(_)) => Status::Mistakes,
            Ok(Hint::Beyond(_)) => Status::AtLeast,
            Ok(_) => Status::Solved,
            Err(refusal) => (*refusal).into(),
        }
    }
}

impl Fields for Hinted<'_> {
    fn write_fields(&self, sink: &mut impl Sink) -> io::Result<()> {
        sink.puzzle(self.position)?;
        match &self.hint {
            Ok(Hint::Steps(all)) if let Some(first) = all.first() => {
                sink.field("where", Value::text(first.location()))?;
                if self.detail >= Detail::Technique {
                    sink.field("technique", Value::text(first.technique().name()))?;
                }
                if self.detail >= Detail::Move {
                    sink.field(
                        "steps",
                        Value::list(all, |step| Value::Object(steps::fields(step))),
                    )?;
                }
                Ok(())
            }
            Ok(Hint::Mistakes(cells)) => {
                sink.field("mistakes", Value::list(cells, |&it| Value::Cell(it)))
            }
            Ok(Hint::Beyond(rating)) => sink.field("rating", Value::Rating(*rating)),
            _ => Ok(()),
        }
    }
}

//! Steps and pencil marks, as values.

use grid_core::Cell;
use grid_explain::{Candidate, Link, PencilMarks, Step};

use crate::value::{Field, Value};

/// All that there is to say of `step`.
pub(super) fn fields(step: &Step) -> Vec<Field<'_>> {
    let object = |candidate: &Candidate| Value::Object(parts(*candidate));
    vec![
        ("technique", Value::text(step.technique().name())),
        ("rating", Value::Rating(step.rating())),
        ("message", Value::text(step.to_string())),
        ("units", Value::list(step.units(), |&unit| Value::Object(Value::unit_fields(unit)))),
        ("cells", Value::list(step.cells(), Value::Cell)),
        ("pattern", Value::list(step.pattern(), object)),
        ("placement", step.placement().as_ref().map_or(Value::Null, object)),
        ("eliminations", Value::list(step.eliminations(), object)),
        ("chains", Value::list(step.chains(), |chain| Value::list(chain, link))),
    ]
}

fn parts<'a>(candidate: Candidate) -> Vec<Field<'a>> {
    vec![
        ("cell", Value::Cell(candidate.cell())),
        ("value", Value::Number(candidate.value().into())),
    ]
}

fn link(link: &Link) -> Value<'_> {
    let mut fields = parts(link.candidate());
    fields.push(("holds", Value::Bool(link.holds())));
    fields.push(("causes", Value::list(link.causes(), |&cause| Value::position(cause))));
    Value::Object(fields)
}

/// The candidates of each cell, row by row.
pub(super) fn candidates<'a>(marks: PencilMarks) -> Value<'a> {
    let order = marks.grid().order();
    Value::list(0..order, move |row| {
        let cells: Vec<_> =
            (0..order).map(|column| marks.candidates(Cell::new(row, column))).collect();
        Value::list(cells, |values| Value::list(values, |value| Value::Number(value.into())))
    })
}

//! Steps and pencil marks, as values.

use grid_explain::{Basis, Candidate, Link, PencilMarks, Step};

use crate::value::{Field, Value};

/// The JSON object for `step`, with the pencil `marks` before it if there are any.
pub(super) fn object((step, marks): (&Step, Option<PencilMarks>)) -> Value<'_> {
    let mut fields = vec![
        ("technique", Value::text(step.technique().name())),
        ("rating", Value::Rating(step.rating())),
        ("message", Value::text(step.to_string())),
        ("units", Value::list(step.units(), |&unit| Value::Object(Value::unit_fields(unit)))),
        ("cells", Value::list(step.cells(), Value::Cell)),
        ("pattern", Value::list(step.pattern(), candidate)),
        ("placement", step.placement().as_ref().map_or(Value::Null, candidate)),
        ("eliminations", Value::list(step.eliminations(), candidate)),
        ("chains", Value::list(step.chains(), |chain| Value::list(chain, link))),
        ("constraints", positions(step.constraints())),
    ];
    if !step.inner().is_empty() {
        fields.push(("inner", Value::list(step.inner(), |inner| object((inner, None)))));
    }
    fields.extend(marks.map(|marks| ("candidates", Value::candidates(marks.to_grid()))));
    Value::Object(fields)
}

fn positions(indexes: &[usize]) -> Value<'_> {
    Value::list(indexes, |&index| Value::position(index))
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
    fields.push(("causes", positions(link.causes())));
    fields.push(("reason", Value::text(link.reason())));
    let unit = |&unit| Value::Object(Value::unit_fields(unit));
    match link.basis() {
        Basis::Unit(only) => fields.push(("units", Value::list([only], unit))),
        Basis::Pattern { technique, units, candidates, .. } => fields.extend([
            ("units", Value::list(units, unit)),
            ("technique", Value::text(technique.name())),
            ("pattern", Value::list(candidates, candidate)),
        ]),
        Basis::Inner(index) => fields.push(("inner", Value::position(*index))),
        Basis::Clue { constraints, .. } => fields.push(("constraints", positions(constraints))),
        _ => {}
    }
    Value::Object(fields)
}

pub(super) fn candidate<'a>(candidate: &Candidate) -> Value<'a> {
    Value::Object(parts(*candidate))
}

/// Each of `steps`, with the pencil marks before it if the starting `marks` are given.
pub(super) fn with_marks(
    steps: &[Step],
    mut marks: Option<PencilMarks>,
) -> impl Iterator<Item = (&Step, Option<PencilMarks>)> {
    steps.iter().map(move |step| {
        let before = marks.clone();
        marks.iter_mut().for_each(|marks| marks.apply(step));
        (step, before)
    })
}

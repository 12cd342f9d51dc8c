//! Solving and rating a file, a run of records at a time.

use std::time::Duration;

use grid_sudoku::Rate;
use grid_sudoku::base::{Error, Record};
use grid_sudoku::report::{Encoding, Finding, Place, Rated, Solved, Status, Table, Unreadable};
use grid_sudoku::solver::{Limits, Outcome, Stop};
use serde::Serialize;

use super::reading::{Source, settled};
use crate::answer::{Answer, Progress, Result, answer};

/// The records of a run: enough to keep messages rare, and few enough to show progress on hard ones.
/// A variant or a larger grid may take as long as all of them, and so ends its run.
const RUN: usize = 128;
const LARGEST_QUICK_ORDER: usize = 9;
/// No puzzle may hold up the others for longer.
const PATIENCE: Duration = Duration::from_secs(5);
/// The columns of a spreadsheet. Each name is a column in every row, so they must be limited.
const MOST_FIELDS: usize = 16_384;

#[derive(Serialize)]
struct Row {
    line: u64,
    status: &'static str,
    rating: Option<f32>,
    level: Option<&'static str>,
    /// The rating in words, or why there is none.
    detail: String,
}

#[derive(Serialize)]
struct Run {
    index: usize,
    rows: Vec<Row>,
    /// Rows of CSV, after a header in the first run.
    solutions: String,
    ratings: String,
}

/// Reports one in every `parts` runs as progress, from that of index `part`.
pub(crate) fn survey(
    source: &Source,
    file: &[u8],
    (part, parts): (usize, usize),
    progress: &Progress,
) -> Answer {
    let kept = field_names(source, file)?;
    let tables = [Table::new::<Solved>(Encoding::Csv), Table::new::<Rated>(Encoding::Csv)];
    let tables = tables.map(|table| table.keep(&kept));
    let mut records = settled(source.reader(file)?);
    for index in 0.. {
        let mut run = Vec::new();
        for record in records.by_ref().take(RUN) {
            let shape = record.as_ref().map(|it| it.grid().shape().plain());
            let is_slow =
                shape.is_ok_and(|it| it.is_none_or(|it| it.order() > LARGEST_QUICK_ORDER));
            run.push(record);
            if is_slow {
                break;
            }
        }
        if run.is_empty() {
            break;
        }
        if index % parts.max(1) == part {
            progress.report(&examine(index, &run, &source.name, &tables)?)?;
        }
    }
    answer(&())
}

/// The name of every field of every record, in the order in which they first occur.
///
/// No one record can tell them: a damaged row has no fields, and JSON objects may differ in theirs.
fn field_names(source: &Source, file: &[u8]) -> Result<Vec<String>> {
    let mut names: Vec<String> = Vec::new();
    for record in source.reader(file)? {
        for field in record.as_ref().map_or_else(Error::origin, Record::origin).fields() {
            if !names.iter().any(|name| name == field.name()) {
                names.push(field.name().into());
            }
            if names.len() > MOST_FIELDS {
                return Err(format!("the records have more than {MOST_FIELDS} field names").into());
            }
        }
    }
    Ok(names)
}

fn examine(
    index: usize,
    records: &[std::result::Result<Record, Error>],
    name: &str,
    [for_solutions, for_ratings]: &[Table; 2],
) -> Result<Run> {
    let explainer = Rate { quick: true, limits: Limits::new().timeout(PATIENCE) }.explainer();

    let header = |table: &Table| if index == 0 { table.header().into_bytes() } else { Vec::new() };
    let (mut solutions, mut ratings, mut rows) =
        (header(for_solutions), header(for_ratings), Vec::new());
    for record in records {
        let result = record.as_ref().map_err(Clone::clone).and_then(|record| {
            match explainer.solve_and_rate(record.grid()) {
                (Outcome::Stopped(Stop::UncertainRules), _) => {
                    Err(record.grid().shape().uncertainty())
                }
                (outcome, rated) => Ok((record, outcome, rated)),
            }
        });
        rows.push(match result {
            Ok((record, outcome, rated)) => {
                let (grid, line) = (record.grid(), record.line());
                let place = Place::new(name, line).with_origin(record.origin());
                let solved = Solved::new(grid, outcome);
                for_solutions.write(&mut solutions, place, &solved)?;
                match rated {
                    Err(refusal) if Status::from(refusal) == Status::Error => {
                        for_ratings.write(
                            &mut ratings,
                            place,
                            &Unreadable::new(&refusal.to_string(), 1),
                        )?;
                    }
                    _ => for_ratings.write(&mut ratings, place, &Rated::new(grid, rated))?,
                }
                Row {
                    line,
                    status: solved.status().name(),
                    rating: rated.ok().map(|it| f32::from(it.rating().tenths()) / 10.0),
                    level: rated.ok().map(|it| it.level().name()),
                    detail: rated.map_or_else(|it| it.to_string(), |it| it.to_string()),
                }
            }
            Err(error) => {
                let (line, column) =
                    error.span().map_or((record.as_ref().map_or(1, Record::line), 1), |it| {
                        (it.line(), it.column())
                    });
                let place = Place::new(name, line)
                    .with_origin(record.as_ref().map_or_else(Error::origin, Record::origin));
                let unreadable = Unreadable::new(error.message(), column);
                for_solutions.write(&mut solutions, place, &unreadable)?;
                for_ratings.write(&mut ratings, place, &unreadable)?;
                let (status, detail) = (unreadable.status().name(), error.message().into());
                Row { line, status, rating: None, level: None, detail }
            }
        });
    }
    Ok(Run {
        index,
        rows,
        solutions: String::from_utf8(solutions)?,
        ratings: String::from_utf8(ratings)?,
    })
}

//! Reading what was pasted or dropped.

use grid_sudoku::base::{Error, Reader, Record, RulesSource, Setting};
use grid_sudoku::solver::{Outcome, Solver, Vote};
use grid_sudoku::{Grid, Limits, Read};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::answer::{Answer, Result, answer};
use crate::making::filled;
use crate::position::Position;

/// The most guesses to show that pasted pencil marks are not needed. People's puzzles take far fewer.
const GUESSES_FOR_NOTES: u64 = 1_000_000;

/// A file's name, and how to read it. A setting that is empty is left to the reader.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Source {
    pub(crate) name: String,
    rules: String,
    column: String,
    symbols: String,
    #[serde(rename = "knownRulesOnly")]
    known_rules_only: bool,
}

impl Source {
    pub(crate) fn reader<'a>(&self, file: &'a [u8]) -> Result<Reader<&'a [u8]>> {
        let read = Read {
            rules: filled(&self.rules),
            column: filled(&self.column),
            symbols: filled(&self.symbols),
            known_rules_only: self.known_rules_only,
            ..Read::default()
        };
        Ok(Reader::with_options(file, read.to_options()?.keep_all_fields()))
    }
}

/// `records` with their unstated rules settled. Where the vote cannot tell, they are Sudokus.
pub(crate) fn settled(
    records: impl Iterator<Item = std::result::Result<Record, Error>>,
) -> impl Iterator<Item = std::result::Result<Record, Error>> {
    Vote::new().settle_records(records).map(|record| {
        let mut record = record?;
        let shape = record.grid().shape();
        if shape.source() == RulesSource::Assumed {
            record.set_shape(shape.clone().with_source(RulesSource::Voted))?;
        }
        Ok(record)
    })
}

/// `record`, unless it may have rules that were not read. A game would not remember that.
fn certain(record: Record) -> std::result::Result<Record, Error> {
    match Solver::new().rule_out_doubts(record.grid()) {
        Ok(()) => Ok(record),
        Err(_) => Err(record.grid().shape().uncertainty()),
    }
}

/// `grid` without its pencil marks if its values alone make a puzzle. The marks are then a player's
/// notes, and may be wrong.
fn without_notes(grid: &Grid) -> Grid {
    let (values, limits) = (grid.clone().without_marks(), Limits::new().guesses(GUESSES_FOR_NOTES));
    let is_proper = grid.has_marks()
        && matches!(Solver::new().with_limits(limits).solve(&values), Outcome::Unique(_));
    if is_proper { values } else { grid.clone() }
}

/// The only puzzle in `text`.
pub(crate) fn parse(source: &Source, text: &[u8]) -> Answer {
    let mut records = Vote::new().settle_records(source.reader(text)?);
    let record = certain(records.next().ok_or("there is no puzzle in the text")??)?;
    if records.next().is_some() {
        return Err("expected one puzzle, but the text holds more".into());
    }
    let grid = record.into_grid();
    // A position has no way to say that its blocks are only assumed.
    if grid.shape().source() == RulesSource::Assumed
        && Solver::new().count(&grid, 2).found() != 1
        && !grid.is_solved()
    {
        return Err(format!("{}; set the option rules", grid.shape().uncertainty()).into());
    }
    answer(&Position(grid))
}

/// The number of records, and the `nth` of them.
pub(crate) fn read(source: &Source, file: &[u8], nth: usize) -> Answer {
    let (mut reader, mut count, mut record) = (source.reader(file)?, 0, Value::Null);
    for found in settled(&mut reader) {
        if count == nth {
            record = match found.and_then(certain) {
                Ok(it) => json!({
                    "line": it.line(),
                    "title": it.title(),
                    "description": it.description(),
                    "puzzle": Position(without_notes(it.grid())),
                    "position": Position(it.grid().clone()),
                }),
                Err(error) => json!({ "fault": fault(&error) }),
            };
        }
        count += 1;
    }
    let warnings = reader.take_warnings();
    let notes: Vec<_> = warnings.iter().map(Error::to_string).collect();
    answer(&json!({ "count": count, "record": record, "notes": notes }))
}

fn fault(error: &Error) -> Value {
    let setting = error.setting().map(|setting| match setting {
        Setting::Column => "Column",
        Setting::Symbols => "Symbols",
        Setting::Encoding => "Encoding",
        Setting::KnownRulesOnly => "Known rules only",
        _ => "Rules",
    });
    let excerpt = error.span().and_then(|span| {
        let (text, fault) = (span.excerpt(), span.fault());
        Some([text.get(..fault.start)?, text.get(fault.clone())?, text.get(fault.end..)?])
    });
    json!({ "message": error.to_string(), "excerpt": excerpt, "setting": setting })
}

//! `grid check`.

use std::path::PathBuf;

use anyhow::Result;
use grid_core::{Layout, ReadOptions, Record};
use grid_report::{Checked, Finding, Status};

use crate::args::Streams;
use crate::exit::Exit;
use crate::input::Original;
use crate::output::{Entry, Style};
use crate::pipeline::{self, Session, Task};
use crate::tally::Tally;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  grid check answer.txt
  grid check --allow-blanks --format line puzzles/
  grid check --against puzzle.txt homework/
  grid check --answer-column prediction results.csv")]
pub(crate) struct Args {
    /// Accept grids that have blanks but break no rule
    #[arg(long)]
    allow_blanks: bool,

    /// Mark each grid as an answer to this puzzle, a file or one line
    #[arg(long, value_name = "PUZZLE")]
    against: Option<PathBuf>,

    /// Mark this column of a table as the answer to each row's puzzle
    #[arg(long, value_name = "NAME", conflicts_with = "against")]
    answer_column: Option<String>,

    #[command(flatten)]
    streams: Streams,
}

pub(super) fn run(args: &Args, session: &Session) -> Result<Exit> {
    let original = Original::read(args.against.as_deref(), &args.streams.input)?;
    pipeline::run(&Check { args, original }, &args.streams, session)
}

struct Check<'a> {
    args: &'a Args,
    original: Original,
}

impl Task for Check<'_> {
    type Answer = ();

    const STYLE: Style = Style::Reports;

    fn columns(&self) -> &'static [&'static str] {
        Checked::COLUMNS
    }

    fn weight(order: usize) -> usize {
        pipeline::weight_by_cells(order)
    }

    fn answer<'r>(&self, records: impl Iterator<Item = &'r Record>) -> impl Iterator<Item = ()> {
        records.map(drop)
    }

    #[inline]
    fn write(&self, record: &Record, (): (), mut entry: Entry<'_, '_>) {
        let checked = match &self.original.puzzle {
            Some(puzzle) => Checked::new(record.grid(), Some(puzzle)),
            None => Checked::of_record(record),
        };
        let checked = match checked {
            Ok(checked) => checked,
            Err(error) => return entry.fail(&error),
        };
        let (status, report) = (checked.status(), checked.report());
        let is_positive =
            status == Status::Valid || (status == Status::Incomplete && self.args.allow_blanks);
        entry
            .count_with_cause(status, is_positive, || format!("{status}: {}", report.reasons()[0]));
        entry.note_if_only_blocks_fail(report);

        let Some(layout) = entry.layout_for(&checked) else { return };
        entry.start_highlighted(layout, checked.examined(), report);
        match (layout, status) {
            (Layout::Line, Status::Valid) => entry.text(" valid\n"),
            (Layout::Line, _) => {
                writeln!(entry, " {} ({})", status.name(), report.reasons().join("; "))
            }
            _ => writeln!(entry, "\n{report}"),
        }
    }

    fn read_options(&self, options: ReadOptions) -> ReadOptions {
        match &self.args.answer_column {
            Some(column) => options.answer_column(column),
            None => self.original.impose_rules(options),
        }
    }

    fn original(&self) -> Option<&Original> {
        Some(&self.original)
    }

    fn summary(&self, tally: &Tally) -> String {
        if self.original.puzzle.is_none() && self.args.answer_column.is_none() {
            return tally.breakdown();
        }
        let marks = [
            (Status::Valid, "right"),
            (Status::Incomplete, "incomplete"),
            (Status::Invalid, "invalid"),
            (Status::Error, "unreadable"),
        ];
        let share = |(status, word)| {
            let count = tally.of(status);
            format!("{count} {word} ({:.1}%)", 100.0 * count as f64 / tally.records().max(1) as f64)
        };
        marks.map(share).join(", ")
    }
}

//! `grid solve`.

use anyhow::Result;
use grid_core::{Layout, Record};
use grid_report::{Finding, Solved, Status};
use grid_solver::{Outcome, Solver};

use crate::args::{SearchArgs, Streams};
use crate::exit::Exit;
use crate::output::{Entry, Style};
use crate::pipeline::{self, Session, Task};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  grid solve puzzles/ --out-dir solutions/
  grid solve --unique --format json new.txt
  grid solve --first --timeout 20 order50.pls
  grid solve 53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79")]
pub(crate) struct Args {
    /// Find a solution, without proving whether there are others
    #[arg(long, conflicts_with = "unique")]
    first: bool,

    /// Exit with 1 unless every solution is proved unique
    #[arg(long)]
    unique: bool,

    #[command(flatten)]
    search: SearchArgs,
    #[command(flatten)]
    streams: Streams,
}

pub(super) fn run(args: &Args, session: &Session) -> Result<Exit> {
    pipeline::run(&Solve { solver: args.search.solver(), args }, &args.streams, session)
}

struct Solve<'a> {
    solver: Solver,
    args: &'a Args,
}

impl Task for Solve<'_> {
    type Answer = Outcome;

    const STYLE: Style = Style::Grids;

    fn columns(&self) -> &'static [&'static str] {
        Solved::COLUMNS
    }

    fn answer<'r>(
        &self,
        records: impl Iterator<Item = &'r Record>,
    ) -> impl Iterator<Item = Outcome> {
        let puzzles = records.map(Record::grid);
        if self.args.first {
            self.solver.first_batch(puzzles)
        } else {
            self.solver.solve_batch(puzzles)
        }
        .into_iter()
    }

    #[inline]
    fn write(&self, record: &Record, outcome: Outcome, mut entry: Entry<'_, '_>) {
        let solved = Solved::new(record.grid(), outcome);
        let (status, solution) = (solved.status(), solved.solution());
        if status == Status::Solved && !self.args.first {
            entry.note_stopped("time ran out before the solution was proved unique");
        }
        entry.count(status, status == Status::Unique || (solution.is_some() && !self.args.unique));
        if let Some(report) = solved.conflicts() {
            let reasons =
                || report.violations().iter().map(ToString::to_string).collect::<Vec<_>>();
            entry.remark(|| format!("the givens conflict: {}", reasons().join("; ")));
            entry.note_if_only_blocks_fail(&report);
        }
        let Some(layout) = entry.layout_for(&solved) else { return };
        entry.start(layout, solution);
        if status != Status::Unique && !(status == Status::Solved && self.args.first) {
            entry.text(match (layout, solution) {
                (Layout::Line, Some(_)) => " ",
                (Layout::Line, None) => "",
                (_, Some(_)) => "\n# ",
                (_, None) => "# ",
            });
            entry.text(status.name());
        }
        entry.text("\n");
    }
}

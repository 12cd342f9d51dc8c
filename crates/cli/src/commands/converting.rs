//! `grid show`, `grid filter`, `grid canon` and `grid shuffle`.

use std::path::PathBuf;

use grid_batch::{FilterFiles, Operation};
use grid_sudoku::explain::Level;
use grid_sudoku::report::Filter;
use grid_sudoku::{Shuffle, Status};

use super::Action;
use crate::args::{DifficultyArgs, SeedArgs, Streams, TimeoutArgs, one_of};
use crate::terminal::Terminal;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  grid show --format boxed puzzle.txt
  grid show --format line collection.opensudoku -o puzzles.txt
  grid show --describe puzzles.txt -o bench.jsonl")]
pub(crate) struct ShowArgs {
    /// State each puzzle in plain English, in CSV and JSON as a further field
    #[arg(long)]
    pub(super) describe: bool,

    #[command(flatten)]
    pub(super) streams: Streams,
}

#[derive(clap::Args)]
#[command(mut_args = |arg| { let is_idle = ["format", "keep", "keep_all"].contains(&arg.get_id().as_str()); if is_idle { arg.hide(true) } else { arg } })]
#[command(after_help = "\
Records are printed as they were written, with any header, so the result is a file of the same kind.

Examples:
  grid filter --status unique --distinct raw.csv -o clean.csv
  grid filter --not-in test.csv train.csv
  grid filter --level hard --clues ..24 puzzles/")]
pub(crate) struct FilterArgs {
    /// What solving gives; solved is any solution
    #[arg(long, value_name = "STATUS", value_delimiter = ',', value_parser = one_of::<Status>(&["unique", "multiple", "solved", "unsolvable", "timeout", "error"]))]
    status: Vec<Status>,

    #[command(flatten)]
    difficulty: DifficultyArgs,

    /// Puzzles with one solution and no needless given
    #[arg(long)]
    minimal: bool,

    /// The first of each set of isomorphic puzzles that meet the other conditions
    #[arg(long, conflicts_with = "resume")]
    distinct: bool,

    /// Puzzles that have an isomorph in this file or directory
    #[arg(long = "in", value_name = "PATH", conflicts_with = "resume")]
    among: Vec<PathBuf>,

    /// Puzzles that have none there
    #[arg(long = "not-in", value_name = "PATH", conflicts_with = "resume")]
    not_among: Vec<PathBuf>,

    /// Print the other records instead
    #[arg(long)]
    invert: bool,

    #[command(flatten)]
    timeout: TimeoutArgs,
    #[command(flatten)]
    streams: Streams,
}

impl FilterArgs {
    pub(super) fn into_action(self) -> Action {
        let Self { status, difficulty, distinct, among, not_among, invert, .. } = self;
        let ratings = difficulty.level.map(Level::ratings).into_iter().chain(difficulty.rating);
        let filter = ratings.fold(Filter::new(), Filter::ratings);
        let filter = difficulty.technique.into_iter().fold(filter, Filter::technique);
        let filter = difficulty.clues.into_iter().fold(filter, Filter::clues);
        let filter = if status.is_empty() { filter } else { filter.statuses(status) };
        let filter = if self.minimal { filter.minimal() } else { filter };
        let limits = self.timeout.limits();
        let files = FilterFiles { filter, distinct, among, not_among, invert, limits };
        Action::run(self.streams, Operation::Filter(files))
    }
}

#[derive(clap::Args)]
#[command(after_help = "\
Two grids have the same form exactly if one is the other in disguise. A 9x9 Sudoku's is its minlex form.

Examples:
  grid canon puzzles.txt
  grid canon --format csv --keep id puzzles.csv")]
pub(crate) struct CanonArgs {
    #[command(flatten)]
    pub(super) streams: Streams,
}

#[derive(clap::Args)]
#[command(after_help = "\
An isomorph has its values renamed and its lines reordered, and may be transposed. It has as many solutions.

Examples:
  grid shuffle --copies 10 --seed 1 puzzles.txt
  grid shuffle --format csv --keep id puzzles.csv")]
pub(crate) struct ShuffleArgs {
    /// How many isomorphs to print of each grid
    #[arg(long, value_name = "K", default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..))]
    copies: u64,

    #[command(flatten)]
    seed: SeedArgs,
    #[command(flatten)]
    streams: Streams,
}

impl ShuffleArgs {
    pub(super) fn into_action(self, terminal: &Terminal) -> Action {
        let request = Shuffle { seed: self.seed.resolve(terminal), ..Shuffle::default() };
        Action::run(self.streams, Operation::Shuffle { request, copies: self.copies })
    }
}

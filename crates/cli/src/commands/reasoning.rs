//! `grid rate`, `grid explain`, `grid hint` and `grid audit`.

use std::path::PathBuf;

use grid_batch::Operation;
use grid_sudoku::report::Detail;
use grid_sudoku::{Audit, Explain, Hint};

use super::Action;
use crate::args::{ReasoningArgs, Streams, TimeoutArgs};

#[derive(clap::Args)]
#[command(after_help = "\
Ratings follow Sudoku Explainer 1.2.1: easy below 1.5, medium below 2.5, hard below 5.0, then diabolical.

Examples:
  grid rate puzzles.txt
  grid rate --format csv puzzles/ -o ratings.csv")]
pub(crate) struct RateArgs {
    #[command(flatten)]
    pub(super) reasoning: ReasoningArgs,
    #[command(flatten)]
    pub(super) streams: Streams,
}

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  grid explain puzzle.txt
  grid explain --candidates puzzle.txt | less
  grid explain --format json puzzle.txt")]
pub(crate) struct ExplainArgs {
    /// Show the candidate grid before each step
    #[arg(long)]
    candidates: bool,

    #[command(flatten)]
    reasoning: ReasoningArgs,
    #[command(flatten)]
    streams: Streams,
}

impl ExplainArgs {
    pub(super) fn into_action(self) -> Action {
        let request = Explain { reasoning: self.reasoning.into(), candidates: self.candidates };
        Action::run(self.streams, Operation::Explain(request))
    }
}

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  grid hint --detail where position.txt
  grid hint --against puzzle.txt position.txt")]
pub(crate) struct HintArgs {
    /// How much to give away
    #[arg(long, default_value = "move")]
    detail: DetailArg,

    /// Show the candidate grid, and again before each further step
    #[arg(long)]
    candidates: bool,

    /// The original puzzle, a file or one line, by which to find wrong entries first
    #[arg(long, value_name = "PUZZLE")]
    against: Option<PathBuf>,

    #[command(flatten)]
    reasoning: ReasoningArgs,
    #[command(flatten)]
    streams: Streams,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum DetailArg {
    /// Where to look
    #[value(alias = "1")]
    Where,
    /// And the technique, with the hardest that the move needs
    #[value(alias = "2")]
    Technique,
    /// And the move, with any steps that lead on to the next value
    #[value(alias = "3")]
    Move,
}

impl HintArgs {
    pub(super) fn into_action(self) -> Action {
        let detail = match self.detail {
            DetailArg::Where => Detail::Where,
            DetailArg::Technique => Detail::Technique,
            DetailArg::Move => Detail::Move,
        };
        let reasoning = self.reasoning.into();
        let request = Hint { reasoning, detail, candidates: self.candidates, against: None };
        Action::run(self.streams, Operation::Hint { request, against: self.against })
    }
}

#[derive(clap::Args)]
#[command(after_help = "\
With no solution, it names the clues that conflict, and any that may be mistyped. With several, it
names givens to add. With one, it names the clues that are needless. Only then is the exit status 0.

Examples:
  grid audit draft.txt
  grid audit --format json drafts/")]
pub(crate) struct AuditArgs {
    #[command(flatten)]
    timeout: TimeoutArgs,
    #[command(flatten)]
    streams: Streams,
}

impl AuditArgs {
    pub(super) fn into_action(self) -> Action {
        Action::run(self.streams, Operation::Audit(Audit { limits: self.timeout.limits() }))
    }
}

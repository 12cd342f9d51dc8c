//! The subcommands: their flags, and the job that each stands for.

mod converting;
mod making;
pub(crate) mod manual;
mod reasoning;
mod solving;

use anyhow::Result;
use grid_batch::{Job, Operation};
use grid_sudoku::Canonize;

use crate::terminal::Terminal;

#[derive(clap::Subcommand)]
pub(crate) enum Subcommand {
    /// Solve each puzzle, and prove whether its solution is unique
    Solve(solving::SolveArgs),
    /// Say whether each grid is valid, and every reason why not
    Check(solving::CheckArgs),
    /// Count the solutions of each puzzle
    Count(solving::CountArgs),
    /// Print grids, valid or not, and so convert between formats
    Show(converting::ShowArgs),
    /// Rate how hard each puzzle is for a person
    Rate(reasoning::RateArgs),
    /// Give every step of each puzzle's solution, with its reason
    Explain(reasoning::ExplainArgs),
    /// Give the next step from a player's position
    Hint(reasoning::HintArgs),
    /// Say why a puzzle has no solution or several, and what to change
    Audit(reasoning::AuditArgs),
    /// Print the records that meet some conditions, as they were written
    Filter(converting::FilterArgs),
    /// Print each grid's canonical form, which its isomorphs share
    Canon(converting::CanonArgs),
    /// Print random isomorphs of each grid
    Shuffle(converting::ShuffleArgs),
    /// Make puzzles of a chosen size and difficulty
    Generate(making::GenerateArgs),
    /// Lay puzzles out as a PDF or SVG booklet, or as pictures
    Print(making::PrintArgs),
    /// Print a completion script for a shell
    Completions(manual::CompletionsArgs),
    /// Print the manual page
    Man,
}

/// What a subcommand asks for.
pub(crate) enum Action {
    Run(Box<Job>, Box<Operation>),
    Completions(clap_complete::Shell),
    ManPage,
}

impl Action {
    fn run(job: impl Into<Job>, operation: Operation) -> Self {
        Self::Run(Box::new(job.into()), Box::new(operation))
    }
}

impl Subcommand {
    pub(crate) fn into_action(self, terminal: &Terminal) -> Result<Action> {
        Ok(match self {
            Self::Solve(args) => args.into_action(),
            Self::Check(args) => args.into_action(),
            Self::Count(args) => args.into_action(),
            Self::Show(args) if args.describe => Action::run(args.streams, Operation::Describe),
            Self::Show(args) => Action::run(args.streams, Operation::Show),
            Self::Audit(args) => args.into_action(),
            Self::Rate(args) => Action::run(args.streams, Operation::Rate(args.reasoning.into())),
            Self::Explain(args) => args.into_action(),
            Self::Hint(args) => args.into_action(),
            Self::Filter(args) => args.into_action(),
            Self::Canon(args) => {
                Action::run(args.streams, Operation::Canonize(Canonize::default()))
            }
            Self::Shuffle(args) => args.into_action(terminal),
            Self::Generate(args) => args.into_action(terminal),
            Self::Print(args) => args.into_action()?,
            Self::Completions(args) => Action::Completions(args.shell),
            Self::Man => Action::ManPage,
        })
    }
}

//! What a job does with its records.

mod check;
mod convert;
mod filter;
mod generate;
mod pictures;
mod print;
mod reason;
mod solve;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use grid_sudoku::{
    Audit, Canonize, Count, Explain, FindTrueCandidates, Generate, Hint, Limits, Print, Rate,
    Shuffle, Solve,
};

pub use self::check::CheckFiles;
pub use self::filter::FilterFiles;
pub use self::print::PrintFiles;
use crate::Summary;
use crate::pipeline::Session;

/// A request, and what it needs to run over files.
///
/// With `demands_unique`, a puzzle that is not proved to have one solution counts as [negative](crate::Exit::Negative).
#[derive(Clone, Debug)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's sentence covers its fields")]
pub enum Operation {
    /// Writes each grid as it is, and so converts between formats.
    Show,
    /// Writes each puzzle in plain English.
    Describe,
    /// Says what to change in each draft.
    Audit(Audit),
    /// Writes a solution of each puzzle.
    Solve { request: Solve, demands_unique: bool },
    /// Writes every solution of each puzzle, up to the request's limit.
    SolveAll { request: Count, demands_unique: bool },
    /// Writes the values that each cell has in some solution.
    TrueCandidates { request: FindTrueCandidates, demands_unique: bool },
    /// Counts the solutions of each puzzle.
    Count(Count),
    /// Checks each grid, or marks each answer.
    Check(CheckFiles),
    /// Rates each puzzle.
    Rate(Rate),
    /// Explains each puzzle.
    Explain(Explain),
    /// Gives a hint for each position. `against` is a file that holds their puzzle, or its text.
    Hint { request: Hint, against: Option<PathBuf> },
    /// Copies the records that meet some conditions.
    Filter(FilterFiles),
    /// Writes the canonical form of each grid.
    Canonize(Canonize),
    /// Writes so many `copies` of each grid, each a random isomorph.
    Shuffle { request: Shuffle, copies: u64 },
    /// Makes `count` puzzles, and reads only `from`: a file that holds a draft to finish, or its text.
    Generate { request: Generate, count: u64, from: Option<PathBuf> },
    /// Lays all the puzzles out as one booklet, or draws each.
    Print(PrintFiles),
}

impl Operation {
    pub(crate) fn limits(&mut self) -> Option<&mut Limits> {
        match self {
            Self::Show | Self::Describe => None,
            Self::Solve { request: Solve { limits, .. }, .. }
            | Self::SolveAll { request: Count { limits, .. }, .. }
            | Self::TrueCandidates { request: FindTrueCandidates { limits, .. }, .. }
            | Self::Audit(Audit { limits })
            | Self::Count(Count { limits, .. })
            | Self::Check(CheckFiles { limits, .. })
            | Self::Rate(Rate { limits, .. })
            | Self::Explain(Explain { reasoning: Rate { limits, .. }, .. })
            | Self::Hint { request: Hint { reasoning: Rate { limits, .. }, .. }, .. }
            | Self::Filter(FilterFiles { limits, .. })
            | Self::Canonize(Canonize { limits })
            | Self::Shuffle { request: Shuffle { limits, .. }, .. }
            | Self::Generate { request: Generate { limits, .. }, .. }
            | Self::Print(PrintFiles { request: Print { limits, .. }, .. }) => Some(limits),
        }
    }

    pub(crate) fn run(&self, session: &Session<'_>) -> Result<Summary> {
        let job = session.job;
        let has_one_output =
            matches!(self, Self::Generate { .. } | Self::Print(PrintFiles { image: None, .. }));
        ensure!(
            !has_one_output || (job.out_dir.is_none() && job.report.is_none()),
            "this operation writes one file, with no folder or report"
        );
        ensure!(
            job.out_dir.is_none() || job.output.is_none(),
            "give --output or --out-dir, not both"
        );
        ensure!(job.out_dir.is_some() || !job.resume, "--resume needs --out-dir");
        ensure!(job.out_dir.is_some() || !job.force, "--force needs --out-dir");
        ensure!(!matches!(self, Self::Shuffle { copies: 0, .. }), "--copies must be at least 1");
        match self {
            Self::Show => convert::show(session),
            Self::Describe => convert::describe(session),
            Self::Audit(request) => reason::audit(request, session),
            Self::Solve { request, demands_unique } => {
                solve::one(request, *demands_unique, session)
            }
            Self::SolveAll { request, demands_unique } => {
                solve::all(request, *demands_unique, session)
            }
            Self::TrueCandidates { request, demands_unique } => {
                solve::true_candidates(request, *demands_unique, session)
            }
            Self::Count(request) => solve::count(request, session),
            Self::Check(files) => check::run(files, session),
            Self::Rate(request) => reason::rate(request, session),
            Self::Explain(request) => reason::explain(request, session),
            Self::Hint { request, against } => reason::hint(request, against.as_deref(), session),
            Self::Filter(files) => filter::run(files, session),
            Self::Canonize(request) => convert::canonize(request, session),
            Self::Shuffle { request, copies } => convert::shuffle(request, *copies, session),
            Self::Generate { request, count, from } => {
                generate::run(request, *count, from.as_deref(), session)
            }
            Self::Print(files) => print::run(files, session),
        }
    }
}

//! Benchmarks: whole processes, interleaved with their peers, with answers verified first.

mod classic;
mod data_sets;
mod explaining;
mod harness;
mod human;
mod large;
mod npm;
mod python;
mod race;
mod scaling;
mod variants;

use std::path::PathBuf;

use anyhow::Result;
use clap::ValueEnum;
use tempfile::TempDir;

use self::harness::Bench;
use crate::shell;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A folder of 9×9 sets, or one laid out as docs/performance.md describes
    /// [default: fixtures/puzzles]
    corpus: Option<PathBuf>,

    /// Run only these parts
    #[arg(long, value_delimiter = ',')]
    only: Vec<Part>,

    /// Take the best of this many runs
    #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u32).range(1..))]
    runs: u32,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Part {
    /// 9×9 sets, on each backend and through the library, beside the `sudoku` crate
    Classic,
    /// The cost of each trap and its isomorphs
    Traps,
    /// Threads, many files, long input and checking
    Scaling,
    /// Tables, drawn grids and canonical forms
    DataSets,
    /// Batches of 4×4, 6×6 and small Latin squares
    Small,
    /// 16×16, 25×25 and empty grids, beside `cadical`
    Large,
    /// Latin squares with holes, beside `cadical`
    Qwh,
    /// 36×36 and 49×49 Sudokus, beside `cadical`
    Giants,
    /// Ratings: agreement with the corpus, and speed beside `qqwing`
    Rate,
    /// Generation, beside the `sudoku` crate and `qqwing`
    Generate,
    /// The hardest variants beside the `sudoku` crate, and generating each kind
    Variants,
    /// Explaining variants: reach, agreement with other judges, and speed beside `pencilmark`
    Explain,
    /// The npm package, beside the fastest solvers on npm
    Npm,
    /// The Python package, beside the command and the `sudoku` crate
    Python,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let bench = Bench {
        corpus: args.corpus.clone().unwrap_or_else(|| shell::root().join("fixtures/puzzles")),
        runs: args.runs,
        grid: shell::build("grid-cli", "grid")?,
        probe: shell::build("grid-probe", "grid-probe")?,
        scratch: TempDir::new_in(shell::target())?,
    };
    for part in Part::value_variants()
        .iter()
        .filter(|part| args.only.is_empty() || args.only.contains(part))
    {
        match part {
            Part::Classic => classic::sets(&bench)?,
            Part::Traps => classic::traps(&bench)?,
            Part::Small => large::small_shapes(&bench)?,
            Part::Large => large::sudokus(&bench)?,
            Part::Qwh => large::latin_squares(&bench)?,
            Part::Giants => large::giants(&bench)?,
            Part::Rate => human::rate(&bench)?,
            Part::Generate => human::generate(&bench)?,
            Part::Variants => variants::run(&bench)?,
            Part::Explain => explaining::run(&bench)?,
            Part::Npm => npm::run(&bench)?,
            Part::Python => python::run(&bench)?,
            Part::Scaling => scaling::run(&bench)?,
            Part::DataSets => data_sets::run(&bench)?,
        }
    }
    Ok(())
}

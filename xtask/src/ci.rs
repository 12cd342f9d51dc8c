//! Everything that a change must pass. No check depends on how long anything takes.

use std::time::Instant;

use anyhow::Result;
use clap::ValueEnum;

use crate::shell::{cargo, run as execute};

/// The README's test command.
const TEST: &str = "test --workspace";

/// Packages that are no members of the workspace.
const OUTSIDE: [&str; 2] = ["fuzz", "xtask/peer"];

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Run only these steps
    steps: Vec<Step>,
}

/// In the order in which they run.
#[derive(Clone, Copy, Debug, ValueEnum)]
enum Step {
    Lint,
    Features,
    Docs,
    Test,
    // These two compare their results with the command, which the tests have built.
    Python,
    Web,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let steps = if args.steps.is_empty() { Step::value_variants() } else { &args.steps };
    let mut times = Vec::new();
    for step in steps {
        let start = Instant::now();
        step.run()?;
        times.push(format!("{step:?}: {} s", start.elapsed().as_secs()));
    }
    println!("{}", times.join(", "));
    Ok(())
}

impl Step {
    fn run(self) -> Result<()> {
        match self {
            Self::Lint => lint(),
            Self::Features => features(),
            Self::Docs => {
                execute(cargo("doc --workspace --no-deps").env("RUSTDOCFLAGS", "-D warnings"))
            }
            Self::Test => {
                crate::fixtures::run(true)?;
                execute(cargo(TEST).env("INSTA_UPDATE", "no"))
            }
            Self::Python => crate::python::check(),
            Self::Web => crate::web::check(),
        }
    }
}

fn lint() -> Result<()> {
    execute(&mut cargo("fmt --all --check"))?;
    execute(&mut cargo("clippy --locked --workspace --all-targets -- -D warnings"))?;
    for manifest in OUTSIDE.map(|folder| format!("--manifest-path {folder}/Cargo.toml")) {
        execute(&mut cargo(&format!("fmt {manifest} --check")))?;
        execute(&mut cargo(&format!(
            "clippy --locked {manifest} --all-features --target-dir target/outside -- -D warnings"
        )))?;
    }
    Ok(())
}

/// Each optional feature must build alone, and the libraries with none.
fn features() -> Result<()> {
    for features in ["", "csv", "encodings", "gzip", "json", "serde", "xml"] {
        let selection = format!("--package grid-core --no-default-features --features={features}");
        execute(&mut cargo(&format!("clippy {selection} -- -D warnings")))?;
    }
    // The workspace's tests have every format on, so this covers the refusal of each.
    let unoptimised = "--config profile.dev.package.grid-core.opt-level=0";
    execute(&mut cargo(&format!(
        "test --package grid-core --no-default-features {unoptimised} --test features"
    )))?;
    for package in ["grid-solver", "grid-generate", "grid-sudoku", "grid-cli"] {
        execute(&mut cargo(&format!(
            "clippy --package {package} --no-default-features -- -D warnings"
        )))?;
    }
    Ok(())
}

//! The npm package, timed inside Node.js.

use anyhow::Result;

use super::harness::{Bench, heading, isomorphs};
use crate::{shell, web};

/// The peers take milliseconds for each.
const PUZZLES: usize = 1000;

pub(super) fn run(bench: &Bench) -> Result<()> {
    let (name, set) = bench.classic_set("hardest-11plus")?;
    let file = bench.write("npm.txt", &isomorphs(&set, PUZZLES))?;
    web::build()?;
    heading(&format!("A puzzle of `{name}`, one a call"), &["Package", "µs", "Times ours"]);
    shell::run(web::npm("run --silent bench").arg(file))
}

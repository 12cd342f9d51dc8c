//! Solving and generating variants.

use anyhow::{Result, ensure};
use grid_core::{Cell, Constraint, ConstraintKind as Kind, Grid, Reader, Record, Shape};

use super::harness::{Bench, heading};
use super::race::{Call, verify};

const KINDS: &str = "diagonal windoku anti-knight anti-king disjoint non-consecutive jigsaw killer kenken \
    futoshiki thermo arrow kropki xv renban whispers sandwich skyscraper";
const EACH: u32 = 8;

pub(super) fn run(bench: &Bench) -> Result<()> {
    solve(bench)?;
    let mean = |count: u32, flags: String| {
        let seconds = bench.once(&bench.grid(&format!("generate --seed 1 -n {count} {flags}")))?.1;
        Ok(format!("{:.2}", seconds / f64::from(count)))
    };
    heading(
        &format!("Seconds to generate a 9×9, mean of {EACH}"),
        &["Variant", "Easy", "Medium", "Hard"],
    );
    for kind in KINDS.split(' ') {
        let times = ["easy", "medium", "hard"]
            .map(|it| mean(EACH, format!("--variant {kind} --level {it}")));
        println!("| {kind} | {} |", times.into_iter().collect::<Result<Vec<_>>>()?.join(" | "));
    }
    heading("Seconds to generate a 16×16, mean of 3", &["Variant", "Any level"]);
    for kind in ["killer", "jigsaw"] {
        println!("| {kind} | {} |", mean(3, format!("--variant {kind} --size 16"))?);
    }
    Ok(())
}

fn solve(bench: &Bench) -> Result<()> {
    let folder = bench.corpus.join("../variants/hard");
    if !folder.is_dir() {
        println!("\nThere is no variants/hard beside the corpus.");
        return Ok(());
    }
    // This crate's reader has no JSON, or the tests of `grid-core` could never be without it.
    let text = bench.once(&bench.grid("show").arg(folder))?.0;
    let records = Reader::new(text.as_bytes()).map(|record| record.map(Record::into_grid));
    let puzzles = records.collect::<Result<Vec<_>, _>>()?;
    let mirrored = puzzles.iter().map(transposed).collect::<Result<Vec<_>>>()?;
    let yardstick = bench.corpus.join("9x9/hardest-11plus.txt");
    let mut calls = vec![Call::new(&bench.peer()?, "count").arg(yardstick).arg("2")];
    for (name, puzzles) in [("hard.txt", puzzles), ("transposed.txt", mirrored)] {
        let path = bench.write(name, &puzzles)?;
        let call = bench.grid("solve --unique -f line").arg(path);
        let output = bench.once(&call)?.0;
        ensure!(!output.contains("multiple"), "a puzzle of {name} is not unique");
        verify(&puzzles, &output)?;
        calls.push(call);
    }
    let times = bench.race(&calls)?;
    heading(
        "Seconds to prove `variants/hard` unique",
        &["Set", "`grid`", "`sudoku` crate on `hardest-11plus`", "Ratio"],
    );
    for (name, seconds) in ["as given", "transposed"].iter().zip(&times[1..]) {
        println!("| {name} | {seconds:.2} | {:.2} | {:.2} |", times[0], seconds / times[0]);
    }
    Ok(())
}

/// The same puzzle, unless it has box indexers, or disjoint groups in a jigsaw.
fn transposed(puzzle: &Grid) -> Result<Grid> {
    let flip = |cell: &Cell| Cell::new(cell.column(), cell.row());
    let constraint = |it: &Constraint| {
        let kind = match it.kind() {
            Kind::RowIndexer => Kind::ColumnIndexer,
            Kind::ColumnIndexer => Kind::RowIndexer,
            kind => kind,
        };
        Constraint::new(kind, it.cells().iter().map(flip)).with_values(it.values().to_vec())
    };
    let shape = puzzle.shape();
    let plain =
        shape.block_size().map_or(Shape::mudoku(shape.order()), |it| Shape::sudoku(it.1, it.0))?;
    let mut image =
        Grid::empty(plain.with_constraints(shape.constraints().iter().map(constraint))?);
    for (cell, value) in shape.cells().zip(puzzle.values()) {
        match puzzle.is_marked(cell) {
            true => image.set_candidates(flip(&cell), puzzle.candidates(cell))?,
            false => image.set(flip(&cell), value)?,
        }
    }
    Ok(image)
}

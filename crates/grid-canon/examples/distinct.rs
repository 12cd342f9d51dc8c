//! Prints the puzzles on standard input that are no isomorph of an earlier one.

use grid_canon::{Canonical, Classes};
use grid_core::{Layout, Reader};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut seen = Classes::new();
    for record in Reader::new(std::io::stdin()) {
        let puzzle = record?.into_grid();
        if seen.insert(Canonical::of(&puzzle)?.class()) {
            println!("{}", puzzle.to_text(Layout::Line));
        }
    }
    Ok(())
}

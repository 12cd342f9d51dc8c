//! Lay out Sudoku and Mudoku puzzles as a booklet, in vector PDF or SVG.
//!
//! ```
//! use grid_print::{Booklet, Grid, Puzzle};
//!
//! let grid: Grid =
//!     "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79".parse()?;
//! let booklet = Booklet::new([Puzzle::new(grid).label("easy")]).title("Café puzzles").sheet("letter".parse()?);
//! assert!(booklet.to_pdf()?.starts_with(b"%PDF"));
//! assert!(booklet.to_svg()?.contains("Café puzzles"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The `png` feature adds pictures of single puzzles as PNG.

mod backdrop;
mod booklet;
mod canvas;
mod design;
mod drawing;
mod error;
mod figure;
mod font;
mod layout;
mod legend;
mod metrics;
mod naming;
mod paragraph;
mod pdf;
mod plan;
#[cfg(feature = "png")]
mod png;
mod puzzle;
mod scattered;
mod sheet;
mod signs;
mod svg;

pub use backdrop::Backdrop;
pub use booklet::Booklet;
pub use error::{CharacterError, DesignError, PrintError};
pub use font::Font;
#[doc(no_inline)]
pub use grid_core::Grid;
pub use puzzle::Puzzle;
pub use sheet::{Length, Sheet};

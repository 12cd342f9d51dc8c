//! Parse, display and check Sudoku and Mudoku grids.
//!
//! A *Mudoku* is a Latin square: N×N, with 1 to N once in each row and column.
//! A *Sudoku* adds R×C blocks. A [`Grid`] of either [`Shape`] may be incomplete
//! or plain wrong, and [`Grid::check`] gives every reason why.
//!
//! ```
//! use grid_core::{Grid, Unit};
//!
//! let grid = Grid::from_rows([[1, 2, 3], [2, 3, 1], [3, 1, 1]])?;
//! assert_eq!(grid.to_string(), "1 2 3\n2 3 1\n3 1 1");
//! assert!(!grid.is_solved());
//! assert!(grid.is_unit_consistent(Unit::Row(0))?);
//! assert_eq!(
//!     grid.check().reasons(),
//!     ["duplicate values in column 3", "duplicate values in row 3"],
//! );
//! # Ok::<(), grid_core::Error>(())
//! ```
//!
//! [`str::parse`] reads one grid. A [`Reader`] streams any number of them,
//! detects their format, and carries on after a bad one.
//!
//! A shape may have [`Constraint`]s too, which make a killer, a jigsaw, a KenKen and so on:
//!
//! ```
//! use grid_core::{Cell, Constraint, ConstraintKind, Grid, Shape};
//!
//! let cage = Constraint::new(ConstraintKind::Cage, [Cell::new(0, 0), Cell::new(0, 1)]);
//! let shape = Shape::mudoku(3)?.with_constraints([cage.with_values([4])])?;
//! let grid = Grid::from_cells(shape, &[1, 2, 3, 2, 3, 1, 3, 1, 2])?;
//! assert_eq!(grid.check().reasons(), ["the cage at r1c1 sums to 3, not 4"]);
//! # Ok::<(), grid_core::Error>(())
//! ```
//!
//! # Features
//!
//! These are on by default. Without one, such input gets an [`Error`].
//!
//! | Feature | Reads |
//! |---|---|
//! | `csv` | Tables with a puzzle column (a bare comma-separated grid needs no feature) |
//! | `json` | JSON, JSON Lines, lists of lists, and f-puzzles with its links |
//! | `xml` | OpenSudoku collections |
//! | `gzip` | Compressed input |
//! | `encodings` | UTF-16, and any encoding that the caller names |
//!
//! The `serde` feature is off by default, and gives these forms:
//!
//! | Type | In JSON |
//! |---|---|
//! | [`Shape`] | `"sudoku 2x3"`, `"mudoku 5; less r1c1 r1c2"`, or `"auto 6"` if its blocks are [unstated](RulesSource::Unstated) |
//! | [`Grid`] | `{"version": 1, "rules": "mudoku 2", "puzzle": [[1, 0], [0, 0]], "candidates": null}`. With pencil marks, `candidates` has the rows again, with a list for each marked cell and `null` for the others. A [`Reader`] reads it too |
//! | [`Cell`] | `{"row": 0, "column": 2}` |
//! | [`Constraint`] | `"cage 3 r1c1 r1c2"` |
//! | [`InputFormat`] | `"csv"` |
//! | [`Unit`] | `{"block": 0}` |
//! | [`Verdict`] | `"valid"` |

mod candidates;
mod cell;
mod check;
mod clauses;
mod description;
mod error;
mod escapes;
#[cfg(feature = "json")]
mod fpuzzles;
mod grid;
mod headings;
mod origin;
mod read;
mod report;
mod rules;
#[cfg(feature = "serde")]
mod stored;
mod undecoded;
mod values;
mod wording;
mod write;

pub use cell::{Cell, CellSet, Unit};
pub use error::{Error, ErrorKind, Setting, Span};
#[cfg(feature = "json")]
pub use fpuzzles::Export;
pub use grid::Grid;
pub use headings::Headings;
pub use origin::{Extract, Field, Origin};
#[doc(hidden)]
pub use read::ISS_BASE_64;
#[cfg(feature = "encodings")]
pub use read::TextEncoding;
pub use read::{InputFormat, ReadOptions, Reader, Record, Rules, Symbols};
pub use report::{Report, Verdict, Violation, ViolationKind};
pub use rules::{
    Automaton, Constraint, ConstraintKind, CustomRule, Doubts, PlainShape, RulesSource, Shape,
    Transition,
};
pub use write::{GridText, Layout};

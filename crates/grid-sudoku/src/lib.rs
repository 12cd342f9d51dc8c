//! Check, solve, explain, generate and print Sudoku, Latin squares and their variants.
//!
//! Each operation has a *request*: a plain value with defaults, which runs on one grid or many.
//!
//! ```
//! use grid_sudoku::{Finding, Grid, Rate, Request, Solve, Status};
//!
//! let puzzle: Grid =
//!     "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79".parse()?;
//! let solved = Solve::default().run(&puzzle)?;
//! assert_eq!(solved.status(), Status::Unique);
//! assert_eq!(Rate::default().run(&puzzle)?.to_string(), "1.2 easy (Hidden Single)");
//! # Ok::<(), grid_sudoku::Error>(())
//! ```
//!
//! The modules are the crates that this one is built from, for all that a request does not cover.
//! To answer whole files and folders, use `grid-batch`.
//!
//! | Feature | Adds | Default |
//! |---|---|---|
//! | `formats` | Reading CSV, JSON, XML, links and gzip | Yes |
//! | `encodings` | Reading text that is not UTF-8 | Yes |
//! | `parallel` | `Request::par_run`, and generating on every thread | Yes |
//! | `print` | Booklets, with their font | Yes |
//! | `png` | Pictures of single puzzles as PNG | Yes |
//! | `serde` | Storing requests and grids. A request's limits are not stored | No |
//! | `js` | A clock for WebAssembly in a browser | No |

mod error;
mod request;

pub use error::{Error, Naming};
pub use grid_canon as canon;
pub use grid_core as base;
pub use grid_core::{Cell, Grid, Layout, Reader, Record, Shape};
pub use grid_explain as explain;
pub use grid_generate as generate;
#[cfg(feature = "print")]
pub use grid_print as print;
pub use grid_report as report;
pub use grid_report::{Finding, Status};
pub use grid_rules as rules;
pub use grid_solver as solver;
pub use grid_solver::Limits;
pub use request::{
    Audit, Canonize, Check, Count, Describe, Explain, FindTrueCandidates, Generate, Hint, Rate,
    Read, Request, Shuffle, Solve,
};
#[cfg(feature = "print")]
pub use request::{Document, Image, Print};

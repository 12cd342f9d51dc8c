//! The result of each operation on a puzzle, as a record that every frontend shares.
//!
//! A [`Finding`] has a [`Status`] and named fields. A [`Table`] writes findings as the JSON Lines
//! or CSV of the `grid` command. A [`Filter`] chooses puzzles by what such findings would say.
//!
//! ```
//! use grid_core::Grid;
//! use grid_report::{Encoding, Finding, Place, Solved, Status, Table};
//! use grid_solver::Solver;
//!
//! let puzzle = Grid::from_rows([[1, 0], [0, 0]])?;
//! let solved = Solved::new(&puzzle, Solver::new().solve(&puzzle));
//! assert_eq!(solved.status(), Status::Unique);
//!
//! let mut row = Vec::new();
//! Table::new::<Solved>(Encoding::Csv).write(&mut row, Place::new("a.txt", 1), &solved)?;
//! assert_eq!(row, b"a.txt,1,unique,mudoku,2,,\"1,./.,.\",\"1,2/2,1\",,,,,\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod escape;
mod filter;
mod finding;
mod findings;
mod reference;
mod status;
mod table;
mod value;

pub use escape::escape_controls;
pub use filter::{Choice, Filter};
pub use finding::Finding;
pub use findings::{
    Audited, Canonized, Checked, Counted, Described, Detail, Explained, Generated, Hinted, Rated,
    Shown, Solved, TrueCandidates, Unreadable,
};
pub use reference::Reference;
pub use status::Status;
pub use table::{Encoding, Place, Table};

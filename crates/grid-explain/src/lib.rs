//! Solve Sudoku, Mudoku and any variant as a person would: steps, hints and ratings.
//!
//! Ratings follow the scale of Sudoku Explainer 1.2.1. At each step the first
//! [`Technique`] that makes progress is taken, and a puzzle's rating is that of
//! its hardest step.
//!
//! ```
//! use grid_explain::{Explainer, Grid, Level};
//!
//! let puzzle: Grid =
//!     "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79".parse()?;
//! let explanation = Explainer::new().explain(&puzzle)?;
//! assert_eq!(explanation.difficulty().level(), Level::Easy);
//! assert_eq!(explanation.steps().len(), 51);
//! println!("{}", explanation.steps()[0]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! With the `serde` feature, a [`Rating`], a [`Level`] and a [`Technique`] are stored as they
//! display, and a [`Difficulty`] as its `rating`, `technique` and `is_lower_bound`. Explanations,
//! hints and their parts can be written for a frontend, with fields named as their methods are,
//! but not read back.

mod board;
mod candidate;
mod clues;
mod difficulty;
mod explainer;
mod foes;
mod ladder;
mod layout;
mod link;
mod lookahead;
mod mask;
mod net;
mod pencil_marks;
mod pruning;
mod rating;
mod sketch;
mod step;
#[cfg(feature = "serde")]
mod stored;
mod technique;
mod techniques;
mod words;

pub use candidate::Candidate;
pub use difficulty::Difficulty;
pub use explainer::{ExplainError, Explainer, Explanation, Hint};
#[doc(no_inline)]
pub use grid_core::{Cell, Grid, Unit};
#[doc(no_inline)]
pub use grid_solver::{Limits, Stop};
pub use link::{Basis, Link};
pub use pencil_marks::PencilMarks;
pub use rating::{Level, ParseError, Rating};
pub use step::Step;
pub use technique::Technique;

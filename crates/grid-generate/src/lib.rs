//! Generate Sudoku and Mudoku puzzles of a chosen difficulty, and variants, each with exactly one solution.
//!
//! ```
//! use grid_generate::{Generator, Level, Recipe, Shape, Symmetry};
//!
//! let recipe = Recipe::new(Shape::CLASSIC).level(Level::Hard).symmetry(Symmetry::Rotate180);
//! for puzzle in Generator::new(recipe, 42)?.take(3) {
//!     println!("{puzzle}\n");
//! }
//! # Ok::<(), grid_generate::Impossible>(())
//! ```
//!
//! A recipe and a seed give the same puzzles on any CPU and any number of
//! threads, and another recipe gives unrelated ones. With the default `parallel`
//! feature, work runs in the current rayon pool.
//!
//! An [`Audit`] tells a setter what to change in a draft, and [`Recipe::finishing`] completes one.

mod audit;
mod dig;
mod end;
mod family;
mod generator;
mod givens;
mod grade;
mod latin;
mod novelty;
mod random;
mod recipe;
mod setting;
mod sudoku;
mod symmetry;

pub use audit::{Audit, Clue};
pub use end::End;
pub use family::Family;
pub use generator::Generator;
#[doc(no_inline)]
pub use grid_core::{Grid, Shape};
#[doc(no_inline)]
pub use grid_explain::{Level, Rating, Technique};
#[doc(no_inline)]
pub use grid_solver::{Limits, Stop};
pub use recipe::{Impossible, Recipe};
pub use symmetry::Symmetry;

//! One module for each family of techniques. Each returns the first of its easiest steps.

pub(crate) mod chains;
pub(crate) mod clues;
mod confinement;
mod escapes;
pub(crate) mod exclusion;
pub(crate) mod grave;
pub(crate) mod intersections;
pub(crate) mod loops;
pub(crate) mod position;
pub(crate) mod sets;
pub(crate) mod singles;
#[cfg(all(test, feature = "_testkit"))]
mod tests;
pub(crate) mod wings;

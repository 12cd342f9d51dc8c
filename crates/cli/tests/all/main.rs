//! The crate's tests, in one program, since each further program would be built and linked anew.

mod booklets;
mod common;
#[cfg(feature = "containers")]
mod containers;
mod contract;
mod data_sets;
mod directories;
mod marks;
mod rules;
mod safety;
mod snapshots;
mod variants;
mod workshop;

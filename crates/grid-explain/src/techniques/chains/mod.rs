//! Chains, from single ones to nested forcing chains.
//!
//! A *weak* link joins two candidates of a group: if one is true, the other is
//! false. In a group of only two it is also *strong*: if one is false, the other
//! is true. In a *dynamic* chain, so is a group that earlier links have cut to two.
//!
//! In a variant, a clue gives further weak links, between [foes](crate::foes). A dynamic chain also
//! follows whatever a clue rules out once earlier links have narrowed its cells.

mod argument;
pub(crate) mod clue_links;
mod consequences;
mod cycles;
pub(crate) mod forcing;
mod graph;
mod patterns;
pub(crate) mod power;
pub(crate) mod single;
mod sweep;

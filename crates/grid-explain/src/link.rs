//! One inference of a chain, and why it holds.

use std::fmt;

use grid_core::Unit;

use crate::candidate::Candidate;
use crate::technique::Technique;
use crate::words::{distinct, list};

/// One inference of a chain. It displays as `r1c2=3` or `r1c2≠3`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Link {
    pub(crate) candidate: Candidate,
    pub(crate) holds: bool,
    pub(crate) causes: Vec<usize>,
    pub(crate) basis: Basis,
}

/// How a [`Link`] follows from its causes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Basis {
    /// It starts the chain.
    Assumption,
    /// Its cell holds another value, or has no other candidate left.
    Cell,
    /// Its value is placed elsewhere in this unit, or has no other place left there.
    Unit(Unit),
    /// The causes leave a pattern that rules it out.
    #[non_exhaustive]
    Pattern {
        /// The kind of pattern.
        technique: Technique,
        /// The units that contain the pattern.
        units: Vec<Unit>,
        /// The candidates that form the pattern.
        candidates: Vec<Candidate>,
    },
    /// The [inner step](crate::Step::inner) at this index rules it out, once the candidates that
    /// its causes eliminate are gone.
    Inner(usize),
    /// Given its causes, a rule of the variant leaves it no room.
    #[non_exhaustive]
    Clue {
        /// The places in [`Shape::constraints`](grid_core::Shape::constraints) of those that it rests on.
        constraints: Vec<usize>,
        /// What they say, such as `the cage at r1c1 adds up to 7`.
        statement: String,
    },
}

impl Link {
    /// The candidate that the link is about.
    pub fn candidate(&self) -> Candidate {
        self.candidate
    }

    /// `true` if the candidate is placed, and `false` if it is ruled out.
    pub fn holds(&self) -> bool {
        self.holds
    }

    /// The earlier links of the chain that force this one, by index. The assumption has none.
    pub fn causes(&self) -> &[usize] {
        &self.causes
    }

    /// How the causes force this link.
    pub fn basis(&self) -> &Basis {
        &self.basis
    }

    /// The [basis](Self::basis) in a few words, such as `row 4 has its 7` or `last place in block 2`.
    pub fn reason(&self) -> String {
        match (&self.basis, self.holds) {
            (Basis::Assumption, _) => "assumed".into(),
            (Basis::Cell, true) => "last value in the cell".into(),
            (Basis::Cell, false) => "the cell is taken".into(),
            (Basis::Unit(unit), true) => format!("last place in {unit}"),
            (Basis::Unit(unit), false) => format!("{unit} has its {}", self.candidate.value),
            (Basis::Pattern { technique, units, candidates }, _) => {
                let values = list(distinct(candidates.iter().map(|it| it.value)), "and");
                let cells = list(distinct(candidates.iter().map(|it| it.cell)), "and");
                format!("{technique} of {values} at {cells}, in {}", list(units, "and"))
            }
            (Basis::Clue { statement, .. }, _) => statement.clone(),
            (Basis::Inner(index), _) => format!("inner step {}", index + 1),
        }
    }
}

impl fmt::Display for Link {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Candidate { cell, value } = self.candidate;
        write!(f, "{cell}{}{value}", if self.holds { '=' } else { '≠' })
    }
}

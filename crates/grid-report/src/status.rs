//! The one word that sums up each record.

use std::fmt;

use grid_core::Verdict;
use grid_explain::ExplainError;
use grid_solver::{Count, Outcome, Stop};

macro_rules! statuses {
    ($($(#[$doc:meta])* $variant:ident $name:literal,)*) => {
        /// What became of a record. It displays as its [name](Self::name).
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
        #[non_exhaustive]
        pub enum Status { $($(#[$doc])* $variant,)* }

        impl Status {
            /// Every status, from good news to bad.
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            /// The word in JSON and CSV.
            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }
        }
    };
}

statuses! {
    /// The grid was read, and nothing was asked that could fail.
    Ok "ok",
    /// It has one solution, proved.
    Unique "unique",
    /// It has a solution, or is one. Uniqueness is not established.
    Solved "solved",
    /// It is full, and breaks no rule.
    Valid "valid",
    /// Every solution was counted.
    Exact "exact",
    /// It has a rating.
    Rated "rated",
    /// There is a next step.
    Hint "hint",
    /// The count or the rating is a lower bound.
    AtLeast "at_least",
    /// It has several solutions.
    Multiple "multiple",
    /// It has blanks, and breaks no rule.
    Incomplete "incomplete",
    /// The player has entered wrong values, or struck true candidates.
    Mistakes "mistakes",
    /// It breaks a rule.
    Invalid "invalid",
    /// It has no solution, proved.
    Unsolvable "unsolvable",
    /// A limit was reached first.
    Timeout "timeout",
    /// It could not be read, or its rules are not known well enough to answer.
    Error "error",
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl From<&Outcome> for Status {
    #[inline]
    fn from(outcome: &Outcome) -> Self {
        match outcome {
            Outcome::Unique(_) => Self::Unique,
            Outcome::Multiple(_) => Self::Multiple,
            Outcome::Solved(_) => Self::Solved,
            Outcome::Unsolvable => Self::Unsolvable,
            Outcome::Stopped(stop) => (*stop).into(),
            _ => Self::Timeout,
        }
    }
}

impl From<Stop> for Status {
    fn from(stop: Stop) -> Self {
        if stop == Stop::UncertainRules { Self::Error } else { Self::Timeout }
    }
}

impl From<Count> for Status {
    fn from(count: Count) -> Self {
        match count {
            Count::Exact(_) => Self::Exact,
            Count::AtLeast(_) => Self::AtLeast,
            Count::Stopped(_, stop) => stop.into(),
            _ => Self::Timeout,
        }
    }
}

impl From<Verdict> for Status {
    fn from(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Valid => Self::Valid,
            Verdict::Incomplete => Self::Incomplete,
            Verdict::Invalid => Self::Invalid,
        }
    }
}

impl From<ExplainError> for Status {
    fn from(refusal: ExplainError) -> Self {
        match refusal {
            ExplainError::Multiple => Self::Multiple,
            ExplainError::Stopped(stop) => stop.into(),
            _ => Self::Unsolvable,
        }
    }
}

impl std::str::FromStr for Status {
    type Err = grid_core::Error;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        grid_core::Error::choose(name, "status", Self::ALL.iter().map(|&it| (it.name(), it)))
    }
}

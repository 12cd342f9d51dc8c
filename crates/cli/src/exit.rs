//! The exit status, decided in one place.

use std::process::ExitCode;

/// In rising order of gravity: a run exits with the worst that it met.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Exit {
    #[default]
    Positive = 0,
    Negative = 1,
    Trouble = 2,
}

impl From<Exit> for ExitCode {
    fn from(exit: Exit) -> Self {
        Self::from(exit as u8)
    }
}

//! The one word that sums up each record, and how often each occurred.

use crate::exit::Exit;

macro_rules! statuses {
    ($($variant:ident $name:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Status { $($variant,)* }

        impl Status {
            const ALL: &[Self] = &[$(Self::$variant,)*];

            /// The word in JSON and CSV.
            pub(crate) fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }
        }
    };
}

statuses! {
    Ok "ok",
    Unique "unique",
    Solved "solved",
    Valid "valid",
    Exact "exact",
    Rated "rated",
    Hint "hint",
    AtLeast "at_least",
    Multiple "multiple",
    Incomplete "incomplete",
    Mistakes "mistakes",
    Invalid "invalid",
    Unsolvable "unsolvable",
    Timeout "timeout",
    Error "error",
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Totals {
    counts: [u64; Status::ALL.len()],
    pub(crate) exit: Exit,
}

impl Totals {
    #[inline]
    pub(crate) fn count(&mut self, status: Status, exit: Exit) {
        self.counts[status as usize] += 1;
        self.exit = self.exit.max(exit);
    }

    pub(crate) fn absorb(&mut self, other: &Self) {
        self.counts.iter_mut().zip(other.counts).for_each(|(count, more)| *count += more);
        self.exit = self.exit.max(other.exit);
    }

    pub(crate) fn of(&self, status: Status) -> u64 {
        self.counts[status as usize]
    }

    pub(crate) fn records(&self) -> u64 {
        self.counts.iter().sum()
    }

    /// As in `3 unique, 1 unreadable`.
    pub(crate) fn breakdown(&self) -> String {
        let part = |&status: &Status| {
            let word = if status == Status::Error { "unreadable" } else { status.name() };
            (self.of(status) > 0).then(|| format!("{} {}", self.of(status), word.replace('_', " ")))
        };
        Status::ALL.iter().filter_map(part).collect::<Vec<_>>().join(", ")
    }
}

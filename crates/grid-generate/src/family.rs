//! Variants whose constraints are made anew for each puzzle.

use std::fmt;

/// A kind of puzzle that has regions or clues of its own. It displays as its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "lowercase")
)]
#[non_exhaustive]
pub enum Family {
    /// Connected regions in place of the blocks.
    Jigsaw,
    /// Cages with sums, and no givens.
    Killer,
    /// Cages with sums, differences, products or quotients, and no givens.
    KenKen,
    /// Signs between some neighbours.
    Futoshiki,
    /// Thermometers.
    Thermo,
    /// Arrows that add up to their circles.
    Arrow,
    /// White and black dots between some neighbours.
    Kropki,
    /// An X or a V between some neighbours.
    Xv,
    /// Lines that hold a run of digits.
    Renban,
    /// Lines whose successive digits differ by at least half the order, rounded up.
    Whispers,
    /// Sandwich sums outside some rows and columns.
    Sandwich,
    /// Skyscraper counts outside some rows and columns.
    Skyscraper,
}

impl Family {
    /// Every family.
    pub const ALL: &[Self] = &[
        Self::Jigsaw,
        Self::Killer,
        Self::KenKen,
        Self::Futoshiki,
        Self::Thermo,
        Self::Arrow,
        Self::Kropki,
        Self::Xv,
        Self::Renban,
        Self::Whispers,
        Self::Sandwich,
        Self::Skyscraper,
    ];

    pub(crate) fn has_cages(self) -> bool {
        matches!(self, Self::Killer | Self::KenKen)
    }

    pub(crate) fn has_lines(self) -> bool {
        matches!(self, Self::Thermo | Self::Arrow | Self::Renban | Self::Whispers)
    }

    /// In a smaller grid, a clue of this family would have no room or say nothing.
    pub(crate) fn smallest_order(self) -> usize {
        if matches!(self, Self::Futoshiki | Self::Thermo | Self::Skyscraper) { 2 } else { 4 }
    }

    /// Whether its clues can be taken away one by one, unlike regions and cages.
    pub(crate) fn has_loose_clues(self) -> bool {
        self != Self::Jigsaw && !self.has_cages()
    }
}

impl fmt::Display for Family {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}

impl std::str::FromStr for Family {
    type Err = grid_core::Error;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        grid_core::Error::choose(name, "family", Self::ALL.iter().map(|&it| (it.to_string(), it)))
    }
}

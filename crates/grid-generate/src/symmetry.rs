//! Patterns that givens and clues can keep.

/// A symmetry of the pattern of givens, and of any regions, cages, lines and other clues.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "kebab-case")
)]
#[non_exhaustive]
pub enum Symmetry {
    /// Any pattern.
    #[default]
    None,
    /// The same after a half turn.
    Rotate180,
    /// The same after a quarter turn.
    Rotate90,
    /// The left half mirrors the right.
    #[cfg_attr(feature = "serde", serde(alias = "mirror"))]
    MirrorLeftRight,
    /// The top half mirrors the bottom.
    #[cfg_attr(feature = "serde", serde(alias = "flip"))]
    MirrorTopBottom,
    /// Mirrored in the diagonal from the top left corner.
    Diagonal,
    /// Mirrored in the diagonal from the top right corner.
    #[cfg_attr(feature = "serde", serde(alias = "anti-diagonal"))]
    Antidiagonal,
}

impl Symmetry {
    /// Where one turn or reflection takes `cell`, a number in reading order.
    pub(crate) fn image(self, cell: usize, order: usize) -> usize {
        let (row, column, last) = (cell / order, cell % order, order - 1);
        let (row, column) = match self {
            Self::None => (row, column),
            Self::Rotate180 => (last - row, last - column),
            Self::Rotate90 => (column, last - row),
            Self::MirrorLeftRight => (row, last - column),
            Self::MirrorTopBottom => (last - row, column),
            Self::Diagonal => (column, row),
            Self::Antidiagonal => (last - column, last - row),
        };
        row * order + column
    }

    /// How many turns or reflections bring every cell back.
    pub(crate) fn copies(self) -> usize {
        match self {
            Self::None => 1,
            Self::Rotate90 => 4,
            _ => 2,
        }
    }

    /// `cells`, and each other set of cells that the symmetry takes them to, in matching order.
    pub(crate) fn images(self, cells: &[usize], order: usize) -> Vec<Vec<usize>> {
        let next = |last: &Vec<usize>| {
            let image: Vec<_> = last.iter().map(|&cell| self.image(cell, order)).collect();
            (!image.iter().all(|cell| cells.contains(cell))).then_some(image)
        };
        std::iter::successors(Some(cells.to_vec()), next).collect()
    }

    /// The groups of cells that are given or blank together.
    pub(crate) fn orbits(self, order: usize) -> Vec<Vec<usize>> {
        (0..order * order)
            .map(|cell| self.images(&[cell], order).concat())
            .filter(|orbit| orbit.iter().min() == orbit.first())
            .collect()
    }
}

impl std::str::FromStr for Symmetry {
    type Err = grid_core::Error;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let names = [
            ("none", Self::None),
            ("rotate180", Self::Rotate180),
            ("rotate90", Self::Rotate90),
            ("mirror-left-right", Self::MirrorLeftRight),
            ("mirror", Self::MirrorLeftRight),
            ("mirror-top-bottom", Self::MirrorTopBottom),
            ("flip", Self::MirrorTopBottom),
            ("diagonal", Self::Diagonal),
            ("antidiagonal", Self::Antidiagonal),
            ("anti-diagonal", Self::Antidiagonal),
        ];
        grid_core::Error::choose(name, "symmetry", names)
    }
}

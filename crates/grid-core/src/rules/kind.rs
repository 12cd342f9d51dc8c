//! The kinds of constraint, and the cells and values that each takes.

use std::fmt;

/// The cells that a kind of constraint takes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Extent {
    /// No cells: it applies to the whole grid.
    Grid,
    One,
    Pair,
    /// Any cells, in no order. To list one twice is an error.
    Area,
    /// Two or more in order, which may repeat.
    Path,
    /// One or more in order, which may repeat.
    List,
    /// A whole row or column, from the edge that has the clue.
    Line,
    /// A whole diagonal of any length, from the edge that has the clue.
    Diagonal,
}

/// How many values a kind of constraint takes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Takes {
    Nothing,
    Optional,
    One,
    Several,
}

macro_rules! kinds {
    ($($(#[$doc:meta])* $variant:ident $name:literal $noun:literal $extent:ident $takes:ident,)*) => {
        /// The kind of a [`Constraint`](crate::Constraint). It displays as its name.
        ///
        /// N is the order, and *neighbours* share a side. Values may repeat unless a kind says
        /// otherwise. "Its value" is the constraint's number. "Whole grid" kinds take no cells.
        ///
        /// A path may pass through a cell several times, and a sum then counts it each time. Other
        /// kinds may not list a cell twice.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum ConstraintKind { $($(#[$doc])* $variant,)* }

        impl ConstraintKind {
            /// Every kind.
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            /// The word in a `# rules:` line, JSON and CSV.
            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }

            /// Its name in a sentence, such as `black dot`.
            pub fn noun(self) -> &'static str {
                match self { $(Self::$variant => $noun,)* }
            }

            pub(crate) fn extent(self) -> Extent {
                match self { $(Self::$variant => Extent::$extent,)* }
            }

            pub(super) fn takes(self) -> Takes {
                match self { $(Self::$variant => Takes::$takes,)* }
            }
        }
    };
}

kinds! {
    /// N cells hold each value once. A jigsaw's regions take the place of the blocks.
    Region "region" "region" Area Nothing,
    /// Whole grid: no value repeats on the diagonal from top left to bottom right.
    FallingDiagonal "falling-diagonal" "falling diagonal" Grid Nothing,
    /// Whole grid: no value repeats on the diagonal from bottom left to top right.
    RisingDiagonal "rising-diagonal" "rising diagonal" Grid Nothing,
    /// Whole grid: no value repeats in the windows, squares of N cells that lie one cell apart.
    Windoku "windoku" "windoku rule" Grid Nothing,
    /// Whole grid: cells at the same position in their blocks or regions differ.
    Disjoint "disjoint" "disjoint rule" Grid Nothing,
    /// No value repeats in these cells, which may be fewer than N.
    ExtraRegion "extra-region" "extra region" Area Nothing,
    /// Whole grid: cells a knight's move apart differ.
    AntiKnight "anti-knight" "anti-knight rule" Grid Nothing,
    /// Whole grid: cells a king's move apart differ.
    AntiKing "anti-king" "anti-king rule" Grid Nothing,
    /// Whole grid: neighbours with no dot between them do not differ by 1.
    NonConsecutive "non-consecutive" "non-consecutive rule" Grid Nothing,
    /// Whole grid: neighbours with no dot between them have no difference that a white dot shows.
    NegativeDifference "negative-difference" "negative difference rule" Grid Nothing,
    /// Whole grid: neighbours with no dot between them have no ratio that a black dot shows. If
    /// there is no black dot, they have no ratio of 2.
    NegativeRatio "negative-ratio" "negative ratio rule" Grid Nothing,
    /// Whole grid: neighbours with no X or V between them sum to neither 5 nor 10.
    NegativeXv "negative-xv" "negative XV rule" Grid Nothing,
    /// A killer cage: its cells all differ, and sum to its value if it has one.
    Cage "cage" "cage" Area Optional,
    /// A KenKen cage that sums to its value.
    SumCage "sum-cage" "cage" Area One,
    /// A KenKen cage whose product is its value.
    ProductCage "product-cage" "cage" Area One,
    /// A KenKen cage of two cells that differ by its value.
    DifferenceCage "difference-cage" "cage" Pair One,
    /// A KenKen cage of two cells, of which one is its value times the other.
    QuotientCage "quotient-cage" "cage" Pair One,
    /// A Futoshiki sign: the first of two cells is the lower.
    Less "less" "inequality" Pair Nothing,
    /// A white dot: two cells differ by its value.
    Difference "difference" "white dot" Pair One,
    /// A black dot: one of two cells is its value times the other.
    Ratio "ratio" "black dot" Pair One,
    /// An X or a V: two cells sum to its value, 10 or 5.
    Xv "xv" "XV mark" Pair One,
    /// One cell is odd.
    Odd "odd" "odd cell" One Nothing,
    /// One cell is even.
    Even "even" "even cell" One Nothing,
    /// One cell is lower than each neighbour that is not itself a minimum.
    Minimum "minimum" "minimum" One Nothing,
    /// One cell is higher than each neighbour that is not itself a maximum.
    Maximum "maximum" "maximum" One Nothing,
    /// Up to four cells hold each of its values, at least as often as it is listed.
    Quadruple "quadruple" "quadruple" Area Several,
    /// The second half of the cells equals the first, cell by cell.
    Clone "clone" "clone" Path Nothing,
    /// A path rises from its first cell.
    Thermometer "thermometer" "thermometer" Path Nothing,
    /// A path never falls from its first cell.
    SlowThermometer "slow-thermometer" "slow thermometer" Path Nothing,
    /// The first cell is the sum of the others. With a value k, the first k cells are a *pill*,
    /// which is read as one decimal number.
    Arrow "arrow" "arrow" Path Optional,
    /// The inner cells of a path have the same sum as its two ends.
    DoubleArrow "double-arrow" "double arrow" Path Nothing,
    /// A path reads the same from both ends.
    Palindrome "palindrome" "palindrome" Path Nothing,
    /// The inner cells of a path lie strictly between its ends.
    Between "between" "between line" Path Nothing,
    /// The ends of a path differ by at least ⌊N/2⌋, and each inner cell is above both or below both.
    Lockout "lockout" "lockout line" Path Nothing,
    /// A path holds an unbroken run of different values, in any order. Each cell counts once.
    Renban "renban" "renban line" Path Nothing,
    /// Any two different cells of a path differ by at least 2.
    Nabner "nabner" "nabner line" Path Nothing,
    /// Successive cells of a path differ by at least its value.
    Whispers "whispers" "whisper line" Path One,
    /// A path has the same sum on each of its visits to a block or region. One that ends on its
    /// first cell is a loop, on which that cell counts once.
    RegionSum "region-sum" "region sum line" Path Nothing,
    /// Any three successive cells hold a low, a middle and a high value. The lowest ⌊(N+1)/3⌋
    /// values are low, and the highest ⌊(N+1)/3⌋ are high.
    Entropic "entropic" "entropic line" Path Nothing,
    /// Any three successive cells have different remainders modulo 3.
    Modular "modular" "modular line" Path Nothing,
    /// Pairs equally far from a path's middle all have one sum. A middle cell holds that sum.
    Zipper "zipper" "zipper line" Path Nothing,
    /// A diagonal, listed from edge to edge, sums to its value.
    LittleKiller "little-killer" "little killer" Diagonal One,
    /// In a row or column, listed from an edge, the cells between the 1 and the N sum to its value.
    Sandwich "sandwich" "sandwich" Line One,
    /// In a row or column, the first X cells sum to its value. X is the first cell's digit.
    XSum "x-sum" "X-sum" Line One,
    /// In a row or column, its value counts the cells that are higher than all before them.
    Skyscraper "skyscraper" "skyscraper clue" Line One,
    /// If one cell, in row r, holds v, then row v of its column holds r.
    RowIndexer "row-indexer" "row indexer" One Nothing,
    /// If one cell, in column c, holds v, then column v of its row holds c.
    ColumnIndexer "column-indexer" "column indexer" One Nothing,
    /// If one cell, the i-th of its block or region, holds v, then the v-th holds i.
    BoxIndexer "box-indexer" "box indexer" One Nothing,
    /// A custom [table](crate::Constraint::table) of the values that its cells may hold together.
    Table "table" "table" List Nothing,
    /// A custom [weighted sum](crate::Constraint::weighted_sum).
    WeightedSum "weighted-sum" "weighted sum" List Nothing,
    /// A custom [automaton](crate::Constraint::automaton) accepts the values of its cells.
    Automaton "automaton" "automaton" List Nothing,
    /// A custom choice of [any of](crate::Constraint::any_of) several lists of constraints.
    AnyOf "any-of" "any-of" List Nothing,
}

impl ConstraintKind {
    /// Whether it is a cage of a killer or of a KenKen.
    pub fn is_cage(self) -> bool {
        use ConstraintKind::{Cage, DifferenceCage, ProductCage, QuotientCage, SumCage};
        matches!(self, Cage | SumCage | ProductCage | DifferenceCage | QuotientCage)
    }

    /// The kind with this name, ignoring letter case and hyphens.
    pub(crate) fn named(name: &str) -> Option<Self> {
        fn letters(name: &str) -> impl Iterator<Item = u8> {
            name.bytes().filter(|it| !b"-_".contains(it)).map(|it| it.to_ascii_lowercase())
        }
        Self::ALL.iter().copied().find(|kind| letters(kind.name()).eq(letters(name)))
    }

    /// Whether a constraint of this kind has a [`CustomRule`](crate::CustomRule).
    pub fn is_custom(self) -> bool {
        self.extent() == Extent::List
    }

    /// Whether it refers to blocks, so that a grid with unstated rules must be a Sudoku.
    pub(super) fn implies_blocks(self) -> bool {
        matches!(self, Self::Windoku | Self::Disjoint | Self::RegionSum | Self::BoxIndexer)
    }
}

impl fmt::Display for ConstraintKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

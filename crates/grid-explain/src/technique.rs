//! The names of the techniques, and what each is rated.

use std::fmt;
use std::str::FromStr;

use grid_core::Shape;

use crate::{ParseError, Rating};

macro_rules! techniques {
    ($($(#[$doc:meta])* $variant:ident $tenths:literal $name:literal,)*) => {
        /// A kind of reasoning. It displays as its name, and parses from that in
        /// any case, with any punctuation: `xy-wing`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Technique { $($(#[$doc])* $variant,)* }

        impl Technique {
            /// Every technique, from the easiest.
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            /// The name that players know it by.
            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }

            /// The rating of its easiest form.
            pub fn base_rating(self) -> Rating {
                Rating::from_tenths(match self { $(Self::$variant => $tenths,)* })
            }
        }
    };
}

techniques! {
    /// A value has one place left in a unit.
    HiddenSingle 10 "Hidden Single",
    /// A clue allows one cell only some values, such as the odd ones.
    RestrictedCell 12 "Restricted Cell",
    /// The filled cells of a clue settle its only blank.
    LastCell 12 "Last Cell of a Clue",
    /// A filled cell rules out values by a rule other than a unit, such as the knight's move.
    DirectExclusion 12 "Direct Exclusion",
    /// A candidate needs a partner across its dot, X or V.
    DotPartners 12 "Dot Partners",
    /// The lowest and highest candidates on one side of a sign limit the other.
    InequalityBounds 12 "Inequality Bounds",
    /// A candidate needs a partner in another cell, as along a whisper line.
    PartnerDigits 12 "Partner Digits",
    /// A cell of a drawn clue has one value left.
    LastCandidate 13 "Last Candidate",
    /// The lowest and highest candidates pass along a thermometer.
    ThermometerBounds 13 "Thermometer Bounds",
    /// The total of some units, less that of their cages, gives the sum of the cells left in or sticking out.
    InniesAndOuties 14 "Innies and Outies",
    /// A value is in no set that a cage can hold.
    CageCombinations 14 "Cage Combinations",
    /// A candidate is in no run that a renban line can hold.
    RenbanRuns 14 "Renban Runs",
    /// A candidate is too low or too high for an arrow or another sum.
    SumBounds 14 "Sum Bounds",
    /// A candidate is in no way to fill a sandwich.
    SandwichFillings 14 "Sandwich Fillings",
    /// A candidate would show a skyscraper clue too many or too few.
    SkyscraperViews 14 "Skyscraper Views",
    /// The values of a quadruple need some of its cells.
    QuadruplePlaces 14 "Quadruple Places",
    /// A candidate is in no way to fill some other clue, such as a custom one.
    ClueFillings 14 "Clue Fillings",
    /// Pointing that at once leaves a hidden single.
    DirectPointing 17 "Direct Pointing",
    /// Claiming that at once leaves a hidden single.
    DirectClaiming 19 "Direct Claiming",
    /// A hidden pair that at once leaves a hidden single.
    DirectHiddenPair 20 "Direct Hidden Pair",
    /// A cell has one value left.
    NakedSingle 23 "Naked Single",
    /// No arrangement of a cage's sets puts a value in one of its cells.
    CageArrangements 24 "Cage Arrangements",
    /// The other cells of an arrow or another sum cannot make up for a candidate.
    SumCombinations 24 "Sum Combinations",
    /// A hidden triplet that at once leaves a hidden single.
    DirectHiddenTriplet 25 "Direct Hidden Triplet",
    /// Within a block, a value is confined to one line.
    Pointing 26 "Pointing",
    /// Within a line, a value is confined to one block.
    Claiming 28 "Claiming",
    /// A cage must hold a value, so the cells that see all its places there lose it.
    CagePointing 29 "Cage Pointing",
    /// The same for any other clue.
    CluePointing 29 "Clue Pointing",
    /// A unit confines a value to a cage, which so loses the sets without it.
    CageClaiming 29 "Cage Claiming",
    /// The same for any other clue.
    ClueClaiming 29 "Clue Claiming",
    /// Two cells of a unit have two values between them.
    NakedPair 30 "Naked Pair",
    /// In two rows, a value is confined to the same two columns, or the other way round.
    XWing 32 "X-Wing",
    /// Where some lines and as many jigsaw regions do not overlap, they hold the same values.
    LawOfLeftovers 33 "Law of Leftovers",
    /// Two values of a unit have two cells between them.
    HiddenPair 34 "Hidden Pair",
    /// By its clues, a candidate conflicts with every value of a cell, or every place of a value.
    SharedConflict 35 "Shared Conflict",
    /// Three cells of a unit have three values between them.
    NakedTriplet 36 "Naked Triplet",
    /// In three rows, a value is confined to the same three columns, or the other way round.
    Swordfish 38 "Swordfish",
    /// Three values of a unit have three cells between them.
    HiddenTriplet 40 "Hidden Triplet",
    /// A cell with XY sees one with XZ and one with YZ.
    XyWing 42 "XY-Wing",
    /// A way to fill one clue would leave none for another, or no value for a cell.
    TwoClues 43 "Two Clues Together",
    /// A cell with XYZ sees one with XZ and one with YZ.
    XyzWing 44 "XYZ-Wing",
    /// Avoids four cells that could swap two values, and so give a second solution.
    UniqueRectangle 45 "Unique Rectangle",
    /// Avoids a loop of six or more cells that could swap two values.
    UniqueLoop 46 "Unique Loop",
    /// Four cells of a unit have four values between them.
    NakedQuad 50 "Naked Quad",
    /// In four rows, a value is confined to the same four columns, or the other way round.
    Jellyfish 52 "Jellyfish",
    /// Four values of a unit have four cells between them.
    HiddenQuad 54 "Hidden Quad",
    /// Avoids leaving every blank with two candidates, in a way that gives a second solution.
    BivalueUniversalGrave 56 "Bivalue Universal Grave",
    /// A candidate is false if every way to fill two cells with it leaves a third with none.
    AlignedPairExclusion 62 "Aligned Pair Exclusion",
    /// A loop of one value that can be followed both ways.
    XCycle 65 "Bidirectional X-Cycle",
    /// A loop of two-value cells that can be followed both ways.
    YCycle 65 "Bidirectional Y-Cycle",
    /// A chain of one value that refutes its own start. The shortest is the turbot fish.
    XChain 66 "Forcing X-Chain",
    /// A loop with links in both units and cells that can be followed both ways.
    Cycle 70 "Bidirectional Cycle",
    /// A chain with links in both units and cells that refutes its own start.
    ForcingChain 70 "Forcing Chain",
    /// A candidate is false if every way to fill three cells with it leaves a fourth with none.
    AlignedTripletExclusion 75 "Aligned Triplet Exclusion",
    /// An assumption leads to a contradiction, by the places of one value alone.
    Nishio 75 "Nishio Forcing Chains",
    /// Every value of a cell leads to one conclusion.
    CellForcingChains 80 "Cell Forcing Chains",
    /// Every place of a value in a unit leads to one conclusion.
    RegionForcingChains 80 "Region Forcing Chains",
    /// Forcing chains in which a link may depend on several earlier ones.
    DynamicForcingChains 85 "Dynamic Forcing Chains",
    /// Dynamic chains that also use pointing, claiming, pairs and X-Wings.
    DynamicForcingChainsPlus 90 "Dynamic Forcing Chains Plus",
    /// Dynamic chains that also use forcing chains that arise on the way.
    NestedForcingChains 95 "Nested Forcing Chains",
    /// Nested chains that may also use cell and region chains.
    NestedMultipleChains 100 "Nested Multiple Chains",
    /// Nested chains that use dynamic chains, which may contain patterns and chains in turn.
    NestedDynamicChains 105 "Nested Dynamic Chains",
}

impl Technique {
    pub(crate) fn is_nested(self) -> bool {
        self.base_rating() >= Self::NestedForcingChains.base_rating()
    }

    /// Whether it is about the clues of a variant, and so never applies to a plain grid.
    pub fn needs_clues(self) -> bool {
        !self.ratings_among_clues().is_empty()
    }

    /// Its ratings in tenths, if it is about clues.
    fn ratings_among_clues(self) -> &'static [u8] {
        match self {
            Self::RestrictedCell | Self::LastCell | Self::DirectExclusion => &[12],
            Self::DotPartners | Self::InequalityBounds | Self::PartnerDigits => &[12, 13],
            Self::LastCandidate | Self::ThermometerBounds => &[13],
            Self::InniesAndOuties => &[14, 22, 24, 25, 31, 39],
            Self::CageCombinations => &[14, 16],
            Self::RenbanRuns => &[14, 16, 24, 27],
            Self::SumBounds => &[14, 18],
            Self::SandwichFillings | Self::SkyscraperViews => &[14, 18, 24, 27],
            Self::QuadruplePlaces | Self::ClueFillings => &[14, 18, 24, 27],
            Self::CageArrangements => &[24, 27, 31],
            Self::SumCombinations => &[24, 27],
            Self::CagePointing | Self::CluePointing => &[29, 41],
            Self::CageClaiming | Self::ClueClaiming => &[29, 41],
            Self::LawOfLeftovers => &[33, 39],
            Self::SharedConflict => &[35],
            Self::TwoClues => &[43],
            _ => &[],
        }
    }

    /// The ratings that it can have on a grid of `shape`: none if it needs blocks or clues that the
    /// shape lacks.
    pub fn ratings(self, shape: &Shape) -> impl Iterator<Item = Rating> + use<> {
        let has_blocks = shape.units().count() > 2 * shape.order();
        let base = self.base_rating().tenths();
        let surcharges: Vec<_> = match self {
            _ if self.needs_clues() && shape.plain().is_some() => Vec::new(),
            _ if self.needs_clues() => {
                self.ratings_among_clues().iter().map(|tenths| usize::from(tenths - base)).collect()
            }
            Self::DirectPointing | Self::DirectClaiming | Self::Pointing | Self::Claiming
                if !has_blocks =>
            {
                Vec::new()
            }
            Self::HiddenSingle if has_blocks => vec![0, 2, 5],
            Self::HiddenSingle => vec![0, 5],
            Self::UniqueRectangle => (0..=3).collect(),
            Self::UniqueLoop => (0..=7).collect(),
            Self::BivalueUniversalGrave => (0..=4).collect(),
            Self::AlignedTripletExclusion => vec![0],
            // Enough for a chain of thousands of links.
            _ if self.base_rating() >= Self::XCycle.base_rating() => (0..=20).collect(),
            _ => vec![0],
        };
        surcharges.into_iter().map(move |tenths| self.base_rating().plus(tenths))
    }
}

impl fmt::Display for Technique {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Technique {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let key = |name: &str| {
            name.to_lowercase()
                .replace(|c: char| !c.is_alphanumeric(), "")
                .replace("triplet", "triple")
        };
        let wanted = key(text);
        let matches = |technique: &Self| {
            key(technique.name()) == wanted || key(&format!("{technique:?}")) == wanted
        };
        Self::ALL
            .iter()
            .copied()
            .find(matches)
            .ok_or(ParseError("a technique, as in naked-pair or xy-wing"))
    }
}

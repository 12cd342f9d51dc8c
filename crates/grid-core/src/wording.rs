//! Each kind of rule in a player's words. Printed puzzles and links draw the signs that these name.

use crate::ConstraintKind;

impl ConstraintKind {
    /// The letter that marks a line or a cell of this kind, where setters would use only a colour.
    pub fn letter(self) -> Option<&'static str> {
        Some(match self {
            Self::Palindrome => "P",
            Self::Renban => "R",
            Self::Nabner => "N",
            Self::Whispers => "W",
            Self::RegionSum => "S",
            Self::Entropic => "E",
            Self::Modular => "M",
            Self::Zipper => "Z",
            Self::RowIndexer => "r",
            Self::ColumnIndexer => "c",
            Self::BoxIndexer => "b",
            _ => return None,
        })
    }

    /// The rule as a sentence for a player who sees it drawn. Some kinds share one.
    pub fn sentence(self) -> &'static str {
        match self {
            Self::Region => "Each outlined region holds every digit once.",
            Self::FallingDiagonal | Self::RisingDiagonal => {
                "No digit repeats on a marked diagonal."
            }
            Self::Windoku | Self::ExtraRegion => "No digit repeats in a shaded region.",
            Self::Disjoint => "Cells at the same place in their boxes differ.",
            Self::AntiKnight => "Cells a knight's move apart differ.",
            Self::AntiKing => "Cells a king's move apart differ.",
            Self::NonConsecutive => "Neighbours with no dot between them are not consecutive.",
            Self::NegativeDifference => "All white dots are shown.",
            Self::NegativeRatio => {
                "Neighbours with no dot between them have no black dot's ratio (2 if none is shown)."
            }
            Self::NegativeXv => "Neighbours sum to 5 or 10 only across a V or an X.",
            Self::Cage => "A dashed cage repeats no digit, and sums to its clue.",
            Self::SumCage | Self::ProductCage | Self::DifferenceCage | Self::QuotientCage => {
                "A cage makes its clue by its operation, and may repeat digits."
            }
            Self::Less => "A sign points to the lower digit.",
            Self::Difference => "Digits at a white dot differ by 1, or by its number.",
            Self::Ratio => "At a black dot, one digit is twice the other, or its number times.",
            Self::Xv => "Digits at an X sum to 10, and at a V to 5.",
            Self::Odd => "A grey circle is odd.",
            Self::Even => "A grey square is even.",
            Self::Minimum | Self::Maximum => {
                "The arrowheads in a shaded cell point to the lower digit."
            }
            Self::Quadruple => "The digits in a corner's circle occur around it.",
            Self::Clone => "Shaded cells with the same label are equal.",
            Self::Thermometer => "A thermometer rises from its bulb.",
            Self::SlowThermometer => "A hollow thermometer never falls from its bulb.",
            Self::Arrow => "An arrow sums to the number in its circle or pill.",
            Self::DoubleArrow => "A double arrow sums to what its two circles do.",
            Self::Palindrome => "A palindrome (P) reads the same from both ends.",
            Self::Between => "A line between two circles has digits between theirs.",
            Self::Lockout => {
                "Diamonds differ by at least half the grid's size, rounded down, and their line has digits outside their range."
            }
            Self::Renban => "A renban line (R) holds a run of digits, in any order.",
            Self::Nabner => "Any two digits on a nabner line (N) differ by 2 or more.",
            Self::Whispers => {
                "Successive digits on a whisper line (W) differ by at least its number."
            }
            Self::RegionSum => "A region sum line (S) has the same sum on each visit to a box.",
            Self::Entropic => {
                "Any three in a row on an entropic line (E) are low, middle and high."
            }
            Self::Modular => "Any three in a row on a modular line (M) differ modulo 3.",
            Self::Zipper => {
                "Pairs equally far from the middle of a zipper (Z) have one sum, which is any middle digit."
            }
            Self::LittleKiller => "A clue with an arrow is the sum of its diagonal.",
            Self::Sandwich => {
                "A bare clue outside is the sum between the lowest and the highest digit of its line."
            }
            Self::XSum => {
                "A circled clue outside is the sum of the first X digits, where X is the first."
            }
            Self::Skyscraper => {
                "A skyscraper clue outside counts the digits higher than all before them."
            }
            Self::RowIndexer => {
                "A cell marked r names the row in which its column holds its own row's number."
            }
            Self::ColumnIndexer => {
                "A cell marked c names the column in which its row holds its own column's number."
            }
            Self::BoxIndexer => {
                "A cell marked b names the place in its box that holds its own place's number."
            }
            Self::Table => "Its cells hold one of the rows of a table.",
            Self::WeightedSum => "Its cells, each times a weight, have a given sum.",
            Self::Automaton => "An automaton accepts the digits of its cells.",
            Self::AnyOf => "At least one of its options holds.",
        }
    }
}

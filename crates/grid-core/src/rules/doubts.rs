//! The names that people give variants, and the signs that a puzzle has rules we could not read.

use std::fmt;
use std::ops::{BitOr, BitOrAssign};

use super::constraint::Constraint;
use super::kind::{ConstraintKind as Kind, Extent};

/// For each variant: its name in messages, its names in input, and the kinds that can express it.
/// Add new ones last, since positions are stored. Input names are singular, lower-case letters.
const VARIANTS: [(&str, &[&str], &[Kind]); 23] = [
    (
        "the diagonals",
        &["diagonal", "xsudoku", "sudokux", "isx"],
        &[Kind::FallingDiagonal, Kind::RisingDiagonal],
    ),
    ("the knight's move", &["antiknight", "knight"], &[Kind::AntiKnight]),
    ("the king's move", &["antiking", "king"], &[Kind::AntiKing]),
    ("the non-consecutive rule", &["nonconsecutive"], &[Kind::NonConsecutive]),
    ("disjoint groups", &["disjoint", "disjointgroup"], &[Kind::Disjoint]),
    ("windows", &["windoku", "hyper", "hypersudoku"], &[Kind::Windoku, Kind::ExtraRegion]),
    (
        "consecutive digits",
        &["consecutive"],
        &[Kind::NonConsecutive, Kind::Difference, Kind::Renban, Kind::Nabner],
    ),
    (
        "cages",
        &["killer", "cage", "killercage", "kenken", "calcudoku", "mathdoku"],
        &[
            Kind::Cage,
            Kind::SumCage,
            Kind::ProductCage,
            Kind::DifferenceCage,
            Kind::QuotientCage,
            Kind::LittleKiller,
        ],
    ),
    ("jigsaw regions", &["jigsaw", "irregular", "squiggly", "nonomino"], &[Kind::Region]),
    ("extra regions", &["extraregion"], &[Kind::ExtraRegion, Kind::Windoku]),
    ("thermometers", &["thermo", "thermometer"], &[Kind::Thermometer, Kind::SlowThermometer]),
    (
        "inequalities",
        &["futoshiki", "inequality", "inequalitie", "greaterthansudoku"],
        &[Kind::Less, Kind::Thermometer],
    ),
    (
        "arrows",
        &["arrow"],
        &[Kind::Arrow, Kind::DoubleArrow, Kind::LittleKiller, Kind::Minimum, Kind::Maximum],
    ),
    ("Kropki dots", &["kropki"], &[Kind::Difference, Kind::Ratio]),
    ("X and V marks", &["xv"], &[Kind::Xv, Kind::NegativeXv]),
    ("odd and even cells", &["oddeven", "evenodd"], &[Kind::Odd, Kind::Even]),
    ("renban lines", &["renban"], &[Kind::Renban]),
    ("whisper lines", &["whisper", "germanwhisper"], &[Kind::Whispers]),
    ("palindromes", &["palindrome"], &[Kind::Palindrome]),
    ("sandwich sums", &["sandwich", "sandwiche"], &[Kind::Sandwich]),
    ("skyscrapers", &["skyscraper"], &[Kind::Skyscraper]),
    ("a Samurai", &["samurai"], &[]),
    (
        "a variant that needs further clues",
        &[
            "argyle",
            "asterisk",
            "centerdot",
            "centredot",
            "girandola",
            "hexagonal",
            "miraclesudoku",
            "chesssudoku",
        ],
        &[Kind::ExtraRegion, Kind::AntiKnight, Kind::AntiKing],
    ),
];

/// The signs that a puzzle may have more rules than were read, from [`Shape::doubts`](crate::Shape::doubts).
///
/// It displays as a list of them, such as `it has drawings; it names the knight's move`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Doubts(u32);

impl Doubts {
    /// No doubts.
    pub const NONE: Self = Self(0);
    // The lower bits stand for the entries of `VARIANTS`. Pickles store all the bits.
    pub(crate) const ISS_LINE: Self = Self(1 << 25);
    pub(crate) const DRAWINGS: Self = Self(1 << 26);
    pub(crate) const COLOURS: Self = Self(Self::DRAWINGS.0 << 1);
    pub(crate) const UNKNOWN_CLUES: Self = Self(Self::DRAWINGS.0 << 2);
    pub(crate) const UNKNOWN_VARIANT: Self = Self(Self::DRAWINGS.0 << 3);
    pub(crate) const STORED_SOLUTION: Self = Self(Self::DRAWINGS.0 << 4);
    pub(crate) const OTHER_SOLUTION: Self = Self(Self::DRAWINGS.0 << 5);

    /// Whether there are no doubts.
    #[inline]
    pub fn is_empty(self) -> bool {
        self == Self::NONE
    }

    /// Whether the solution that was stored with the puzzle breaks the rules that were read.
    pub fn stored_solution_differs(self) -> bool {
        self.has(Self::OTHER_SOLUTION)
    }

    /// The variant that `text` as a whole names, such as `Killer Sudoku` or `is_anti_knight`.
    pub(crate) fn of_name(text: &str) -> Option<Self> {
        /// The longest name, including words such as `sudoku` around it.
        const LONGEST: usize = 40;
        const PADDING: [&str; 8] =
            ["sudoku", "sudokus", "puzzle", "puzzles", "is", "has", "variant", "rules"];
        if text.len() > LONGEST {
            return None;
        }
        let words: Vec<_> = words(text).collect();
        let core: String = words.iter().filter(|it| !PADDING.contains(&&***it)).cloned().collect();
        Self::of_word(&core).or_else(|| Self::of_word(&words.concat()))
    }

    /// The variants that a title or a label gives to its puzzle: by their name alone, or with
    /// `Sudoku` after it, as in `Daily Killer Sudoku`.
    pub(crate) fn of_title(text: &str) -> Self {
        if !Self::may_be_in(text.as_bytes()) {
            return Self::NONE;
        }
        const FILLERS: [&str; 7] =
            ["daily", "weekly", "easy", "medium", "hard", "expert", "number"];
        let of_part = |part: &str| {
            let kept = words(part.split(" No.").next()?).filter(|it| !FILLERS.contains(&&**it));
            let name = kept.collect::<Vec<_>>().join(" ");
            // In a list, a skyscraper is more likely the technique.
            Self::of_name(&name).filter(|_| name != "skyscraper" || !text.contains([',', ';']))
        };
        // What follows a label, as in `Symmetry: diagonal`, is about something else.
        let parts =
            text.split(':').take(1).flat_map(|it| it.split([',', ';', '\t', '|', '#', '(', '"']));
        let named =
            parts.flat_map(|it| it.split(" - ")).filter_map(of_part).fold(Self::NONE, Self::bitor);
        let words: Vec<_> = words(text).collect();
        if words.iter().any(|it| ["no", "not", "than", "unlike", "like"].contains(&&**it)) {
            return named;
        }
        let before_sudoku = (1..words.len()).filter(|&at| words[at] == "sudoku");
        let spellings =
            before_sudoku.flat_map(|at| [at.saturating_sub(2)..at, at - 1..at + 1, at - 1..at]);
        spellings.filter_map(|it| Self::of_word(&words[it].concat())).fold(named, Self::bitor)
    }

    /// A quick test that is true if `text` names a variant: one of its words starts like a name.
    pub(crate) fn may_be_in(text: &[u8]) -> bool {
        let starts_alike = |word: &[u8], name: &str| {
            let length = word.len().min(name.len());
            word[..length].eq_ignore_ascii_case(&name.as_bytes()[..length])
        };
        let words = text.split(|byte| !byte.is_ascii_alphabetic());
        let is_long =
            |word: &&[u8]| word.len() > 2 || word.first().is_some_and(|it| it | 0x20 == b'x');
        words
            .filter(is_long)
            .filter(|it| !it.eq_ignore_ascii_case(b"sudoku"))
            .any(|word| VARIANTS.iter().flat_map(|it| it.1).any(|name| starts_alike(word, name)))
    }

    /// The variants that `text` names anywhere.
    pub(crate) fn mentioned_in(text: &str) -> Self {
        let (mut found, mut previous) = (Self::NONE, String::new());
        for word in words(text) {
            // A pair goes first, so that `non consecutive` is not taken for `consecutive`.
            let named = Self::of_word(&(previous + &word)).or_else(|| Self::of_word(&word));
            (found, previous) = (found | named.unwrap_or_default(), word);
        }
        found
    }

    fn of_word(word: &str) -> Option<Self> {
        let is_name = |name: &&str| word == *name || word.strip_suffix('s') == Some(name);
        VARIANTS
            .iter()
            .position(|(_, names, _)| names.iter().any(is_name))
            .map(|nth| Self(1 << nth))
    }

    /// The constraints of the named variants that need no cells, such as anti-knight.
    pub(crate) fn switches(self) -> Vec<Constraint> {
        let is_switch = |kind: &&Kind| kind.extent() == Extent::Grid;
        let kinds = self.variants().flat_map(|(_, _, kinds)| match kinds {
            // "Consecutive" lists this kind as one possibility, but does not imply it.
            [Kind::NonConsecutive, _, ..] => [].iter().take_while(is_switch),
            _ => kinds.iter().take_while(is_switch),
        });
        kinds.map(|&kind| kind.into()).collect()
    }

    /// These doubts, without the named variants that one of `constraints` expresses.
    pub(crate) fn not_met_by(self, constraints: &[Constraint]) -> Self {
        if self.is_empty() {
            return self;
        }
        let is_met = |kinds: &[Kind]| constraints.iter().any(|it| kinds.contains(&it.kind()));
        let met = self.variants().filter(|(_, _, kinds)| is_met(kinds));
        met.fold(self, |left, (variant, ..)| Self(left.0 & !variant.0))
    }

    /// The doubts that [`to_bits`](Self::to_bits) stored.
    #[inline]
    pub fn from_bits(bits: u32) -> Self {
        Self(bits)
    }

    /// The doubts as a number for storage. Later releases read it as the same doubts.
    pub fn to_bits(self) -> u32 {
        self.0
    }

    fn has(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    fn variants(self) -> impl Iterator<Item = (Self, &'static str, &'static [Kind])> {
        let all = (0..).zip(VARIANTS).map(|(nth, (noun, _, kinds))| (Self(1 << nth), noun, kinds));
        all.filter(move |&(variant, ..)| self.has(variant))
    }
}

/// The words of `text` in lower case. A capital after a small letter starts a word, as in `isKiller`.
pub(crate) fn words(text: &str) -> impl Iterator<Item = String> {
    // The `x` of `9x9` is no word.
    let is_times = move |at: usize| {
        text[at..].starts_with(['x', 'X'])
            && text[..at].trim_end().ends_with(char::is_numeric)
            && text[at + 1..].trim_start().starts_with(char::is_numeric)
    };
    let runs = text.as_bytes().split(|byte| !byte.is_ascii_alphabetic());
    let runs = runs
        .filter(move |run| run.len() != 1 || !is_times(run.as_ptr().addr() - text.as_ptr().addr()));
    let goes_on = |one: &u8, next: &u8| !(one.is_ascii_lowercase() && next.is_ascii_uppercase());
    runs.flat_map(move |run| run.chunk_by(goes_on))
        .map(|word| word.iter().map(|byte| char::from(byte.to_ascii_lowercase())).collect())
}

impl BitOr for Doubts {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Doubts {
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl fmt::Display for Doubts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let others = [
            (
                Self::ISS_LINE,
                "it may be from an ISS string that is wrapped: put each whole string on one line, with `.` and a blank line after it",
            ),
            (Self::DRAWINGS, "it has drawings"),
            (Self::COLOURS, "it has coloured cells"),
            (Self::UNKNOWN_CLUES, "it has clues in no known form"),
            (Self::UNKNOWN_VARIANT, "it names an unknown variant"),
            (Self::STORED_SOLUTION, "it comes with a solution"),
            (Self::OTHER_SOLUTION, "its stored solution breaks the rules that were read"),
        ];
        let named = self.variants().map(|(_, noun, _)| format!("it names {noun}"));
        let others =
            others.into_iter().filter(|&(it, _)| self.has(it)).map(|(_, it)| it.to_owned());
        f.write_str(&named.chain(others).collect::<Vec<_>>().join("; "))
    }
}

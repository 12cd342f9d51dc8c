//! Why a booklet cannot be made.

use std::fmt;

/// A character of a title or label that cannot be printed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CharacterError(pub(crate) char);

impl CharacterError {
    /// The character.
    pub fn character(self) -> char {
        self.0
    }
}

/// Whether `character` is in a right-to-left script, or one whose letters join or reorder.
pub(crate) fn needs_shaping(character: char) -> bool {
    matches!(
        character,
        '\u{0590}'..='\u{0DFF}' // Hebrew to Sinhala
            | '\u{0F00}'..='\u{109F}' // Tibetan and Myanmar
            | '\u{1780}'..='\u{18AF}' // Khmer and Mongolian
            | '\u{FB1D}'..='\u{FDFF}' | '\u{FE70}'..='\u{FEFC}' // Forms of Hebrew and Arabic
    )
}

impl fmt::Display for CharacterError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (character, code) = (self.0, u32::from(self.0));
        if needs_shaping(character) {
            write!(
                f,
                "{character:?} (U+{code:04X}) is of a script that needs shaping, which only an SVG gets"
            )
        } else if character.is_control() {
            write!(f, "{character:?} (U+{code:04X}) is a control character")
        } else {
            write!(f, "the font has no character {character:?} (U+{code:04X})")
        }
    }
}

impl std::error::Error for CharacterError {}

/// A font, page size or number that a booklet cannot use. It displays the reason.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DesignError(pub(crate) String);

impl fmt::Display for DesignError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for DesignError {}

/// Why a booklet cannot become a PDF.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PrintError {
    /// The font cannot show a character.
    Character(CharacterError),
    /// Some type would be too small. The reason names a layout in which none would be.
    TooSmall(DesignError),
}

impl From<CharacterError> for PrintError {
    fn from(error: CharacterError) -> Self {
        Self::Character(error)
    }
}

impl fmt::Display for PrintError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Character(error) => error.fmt(f),
            Self::TooSmall(error) => error.fmt(f),
        }
    }
}

impl std::error::Error for PrintError {}

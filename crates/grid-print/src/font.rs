//! The font of a PDF.

use std::borrow::Cow;
use std::fmt;

use subsetter::GlyphRemapper;
use ttf_parser::{Face, Permissions};

use crate::error::DesignError;
use crate::metrics::DIGIT_WIDTH;

/// A TrueType or OpenType font. The default is DejaVu Sans, which has Latin, Greek and Cyrillic.
///
/// One face is used for all text, and is thickened for bold. The default font is linked only into
/// programs that use it.
#[derive(Clone)]
pub struct Font(pub(crate) Cow<'static, [u8]>);

impl Font {
    /// Loads a font from the bytes of a `.ttf` or `.otf` `file`, or the first font of a `.ttc`.
    ///
    /// # Errors
    /// If it is damaged or of another kind, has no digits, or forbids embedding.
    pub fn new(file: Vec<u8>) -> Result<Self, DesignError> {
        let refuse = |cause: &dyn fmt::Display| {
            DesignError(format!("not a usable TrueType or OpenType font: {cause}"))
        };
        let face = Face::parse(&file, 0).map_err(|error| refuse(&error))?;
        if face.permissions() == Some(Permissions::Restricted) {
            return Err(refuse(&"its licence forbids embedding"));
        }
        let is_drawn =
            |digit| face.glyph_index(digit).and_then(|it| face.glyph_bounding_box(it)).is_some();
        if !('0'..='9').all(is_drawn) {
            return Err(refuse(&"it has no outlines of the digits"));
        }
        // Subset every glyph now, so that subsetting for a booklet cannot fail later.
        let glyphs: Vec<_> = (0..face.number_of_glyphs()).collect();
        subsetter::subset(&file, 0, &GlyphRemapper::new_from_glyphs(&glyphs))
            .map_err(|error| refuse(&error))?;
        Ok(Self(file.into()))
    }

    /// How many times smaller it is set than the layout asks, to be no wider than Helvetica.
    pub(crate) fn shrinkage(&self) -> f32 {
        Face::parse(&self.0, 0).map_or(1.0, |face| (digit(&face).0 / DIGIT_WIDTH).max(1.0))
    }
}

/// The width and the height of a digit, as shares of the font's size.
pub(crate) fn digit(face: &Face<'_>) -> (f32, f32) {
    let (eight, em) = (face.glyph_index('8').unwrap_or_default(), f32::from(face.units_per_em()));
    let height =
        face.glyph_bounding_box(eight).map_or(0.0, |it| f32::from(it.y_min) + f32::from(it.y_max));
    (f32::from(face.glyph_hor_advance(eight).unwrap_or(0)) / em, height / em)
}

impl Default for Font {
    fn default() -> Self {
        Self(dejavu::sans::regular().into())
    }
}

impl fmt::Debug for Font {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Font").finish_non_exhaustive()
    }
}

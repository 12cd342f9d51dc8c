//! The glyphs that a PDF uses, and embedding them so that its text can be searched and copied.

use std::collections::BTreeMap;

use pdf_writer::types::{CidFontType, FontFlags, SystemInfo, UnicodeCmap};
use pdf_writer::{Finish, Name, Pdf, Rect, Ref, Str};
use subsetter::GlyphRemapper;
use ttf_parser::{Face, GlyphId, RawFace, Tag, name_id};

use super::stream;
use crate::error::{CharacterError, needs_shaping};
use crate::font::{self, Font};

/// A glyph's code is its number in the subset.
const IDENTITY: SystemInfo<'_> =
    SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };
/// PDF measures glyphs in thousandths of the font's size.
const GLYPH_UNITS: f32 = 1000.0;
/// A usual width of stems. A viewer needs it only when a font is missing.
const STEM: f32 = 80.0;
/// The error for a damaged font, which [`Font::new`] should already have refused.
const DAMAGED: CharacterError = CharacterError(char::REPLACEMENT_CHARACTER);

pub(super) struct Subset<'a> {
    file: &'a [u8],
    face: Face<'a>,
    glyphs: GlyphRemapper,
    characters: BTreeMap<u16, char>,
}

impl<'a> Subset<'a> {
    pub(super) fn new(Font(file): &'a Font) -> Result<Self, CharacterError> {
        let face = Face::parse(file, 0).map_err(|_| DAMAGED)?;
        Ok(Self { file, face, glyphs: GlyphRemapper::new(), characters: BTreeMap::new() })
    }

    /// The codes of `text`, and its width as a share of the font's size.
    pub(super) fn encode(&mut self, text: &str) -> Result<(Vec<u8>, f32), CharacterError> {
        let (mut codes, mut width) = (Vec::new(), 0.0);
        for character in text.chars() {
            let is_settable = |glyph: &GlyphId| {
                glyph.0 != 0 && !character.is_control() && !needs_shaping(character)
            };
            let glyph = self
                .face
                .glyph_index(character)
                .filter(is_settable)
                .ok_or(CharacterError(character))?;
            let code = self.glyphs.remap(glyph.0);
            self.characters.entry(code).or_insert(character);
            codes.extend(code.to_be_bytes());
            width += self.advance(glyph);
        }
        Ok((codes, width))
    }

    /// The width and the height of a digit, as shares of the font's size.
    pub(super) fn digit(&self) -> (f32, f32) {
        font::digit(&self.face)
    }

    fn advance(&self, glyph: GlyphId) -> f32 {
        self.share(self.face.glyph_hor_advance(glyph).unwrap_or(0))
    }

    fn share(&self, length: impl Into<f32>) -> f32 {
        length.into() / f32::from(self.face.units_per_em())
    }

    /// The font's own name, after six letters that tell this subset from others.
    fn name(&self) -> String {
        let hash = self
            .glyphs
            .remapped_gids()
            .fold(0u32, |hash, it| hash.wrapping_mul(31).wrapping_add(it.into()));
        let tag = (0..6).map(|place| char::from(b'A' + (hash / 26u32.pow(place) % 26) as u8));
        let own = self.face.names().into_iter().find(|it| it.name_id == name_id::POST_SCRIPT_NAME);
        // The name is ASCII in every encoding, with or without zeros between its bytes.
        let own = own.map_or(&b"Font"[..], |it| it.name).iter().filter(|it| it.is_ascii_graphic());
        tag.chain(['+']).chain(own.map(|&it| char::from(it))).collect()
    }

    /// Writes the font as the object `id`, and its parts as objects from `next_id` on.
    pub(super) fn embed(
        &self,
        pdf: &mut Pdf,
        id: Ref,
        next_id: &mut Ref,
    ) -> Result<(), CharacterError> {
        let [descendant, descriptor, program, unicode] = [(); 4].map(|()| next_id.bump());
        let subset = subsetter::subset(self.file, 0, &self.glyphs).map_err(|_| DAMAGED)?;
        let compact =
            RawFace::parse(&subset, 0).map_err(|_| DAMAGED)?.table(Tag::from_bytes(b"CFF "));
        let name = self.name();
        let name = Name(name.as_bytes());
        pdf.type0_font(id)
            .base_font(name)
            .encoding_predefined(Name(b"Identity-H"))
            .descendant_font(descendant)
            .to_unicode(unicode);

        let mut font = pdf.cid_font(descendant);
        font.subtype(if compact.is_some() { CidFontType::Type0 } else { CidFontType::Type2 });
        font.base_font(name).system_info(IDENTITY).font_descriptor(descriptor);
        if compact.is_none() {
            font.cid_to_gid_map_predefined(Name(b"Identity"));
        }
        font.widths().consecutive(
            0,
            self.glyphs.remapped_gids().map(|it| self.advance(GlyphId(it)) * GLYPH_UNITS),
        );
        font.finish();

        let (face, units) = (&self.face, |length: i16| self.share(length) * GLYPH_UNITS);
        let bounds = face.global_bounding_box();
        let mut about = pdf.font_descriptor(descriptor);
        about.name(name).flags(FontFlags::SYMBOLIC).italic_angle(face.italic_angle()).stem_v(STEM);
        about.bbox(Rect::new(
            units(bounds.x_min),
            units(bounds.y_min),
            units(bounds.x_max),
            units(bounds.y_max),
        ));
        about
            .ascent(units(face.ascender()))
            .descent(units(face.descender()))
            .cap_height(self.digit().1 * GLYPH_UNITS);
        if compact.is_some() {
            about.font_file3(program)
        } else {
            about.font_file2(program)
        };
        about.finish();

        stream::add(pdf, program, compact.unwrap_or(&subset), |entries| {
            match compact {
                Some(_) => entries.pair(Name(b"Subtype"), Name(b"CIDFontType0C")),
                None => entries.pair(Name(b"Length1"), subset.len() as i32),
            };
        });
        let mut meanings = UnicodeCmap::new(Name(b"Custom"), IDENTITY);
        self.characters.iter().for_each(|(&code, &character)| meanings.pair(code, character));
        stream::add(pdf, unicode, &meanings.finish(), |_| {});
        Ok(())
    }
}

//! A page as a PNG image.

use tiny_skia::{
    Color, FillRule, LineCap, LineJoin, Paint, PathBuilder, Pixmap, Rect, Stroke, StrokeDash,
    Transform,
};
use ttf_parser::{Face, OutlineBuilder};

use crate::drawing::{BOLD, Grey, Ink, Page, Point, Text};
use crate::font::Font;

/// 300 pixels to the inch, as printers want.
const PIXELS_FOR_EACH_POINT: f32 = 300.0 / 72.0;

/// The file, unless `font` lacks a character.
pub(crate) fn write(page: &Page, (width, height): Point, font: &Font) -> Option<Vec<u8>> {
    let pixels = |length: f32| (length * PIXELS_FOR_EACH_POINT).ceil() as u32;
    let mut image = Pixmap::new(pixels(width), pixels(height))?;
    image.fill(Color::WHITE);
    let scale = Transform::from_scale(PIXELS_FOR_EACH_POINT, PIXELS_FOR_EACH_POINT);
    for ink in &page.inks {
        draw(&mut image, ink, scale);
    }
    let face = Face::parse(&font.0, 0).ok()?;
    for text in &page.texts {
        write_text(&mut image, text, &face, scale)?;
    }
    image.encode_png().ok()
}

fn paint(grey: Grey) -> Paint<'static> {
    let (mut paint, level) = (Paint::default(), (grey * 255.0) as u8);
    paint.set_color_rgba8(level, level, level, u8::MAX);
    paint
}

/// It is `None` for an ink of no size.
fn draw(image: &mut Pixmap, ink: &Ink, scale: Transform) -> Option<()> {
    match ink {
        Ink::Rectangle(area) => {
            let path =
                PathBuilder::from_rect(Rect::from_xywh(area.x, area.y, area.width, area.height)?);
            image.fill_path(&path, &paint(area.grey), FillRule::Winding, scale, None);
        }
        Ink::Stroke(points, pen) => {
            let (mut path, &(x, y)) = (PathBuilder::new(), points.first()?);
            path.move_to(x, y);
            points[1..].iter().for_each(|&(x, y)| path.line_to(x, y));
            let dash = StrokeDash::new(vec![pen.dash; 2], 0.0);
            let stroke = Stroke {
                width: pen.width,
                line_cap: LineCap::Round,
                line_join: LineJoin::Round,
                dash,
                ..Stroke::default()
            };
            image.stroke_path(&path.finish()?, &paint(pen.grey), &stroke, scale, None);
        }
    }
    Some(())
}

fn write_text(image: &mut Pixmap, text: &Text, face: &Face<'_>, scale: Transform) -> Option<()> {
    let em = f32::from(face.units_per_em());
    let advance = |glyph| f32::from(face.glyph_hor_advance(glyph).unwrap_or(0));
    let mut outline = Outline { path: PathBuilder::new(), x: 0.0 };
    for character in text.text.chars() {
        let glyph = face.glyph_index(character)?;
        face.outline_glyph(glyph, &mut outline);
        outline.x += advance(glyph);
    }
    let (style, (x, y)) = text.fit(outline.x / em, crate::font::digit(face));
    let place = scale.pre_translate(x, y).pre_scale(style.size / em, -style.size / em);
    let Some(path) = outline.path.finish() else { return Some(()) };
    image.fill_path(&path, &paint(style.grey), FillRule::Winding, place, None);
    if style.is_bold {
        image.stroke_path(
            &path,
            &paint(style.grey),
            &Stroke { width: em * BOLD, ..Stroke::default() },
            place,
            None,
        );
    }
    Some(())
}

/// The outlines of a line of glyphs, in the font's units.
struct Outline {
    path: PathBuilder,
    /// Where the next glyph starts.
    x: f32,
}

impl OutlineBuilder for Outline {
    fn move_to(&mut self, x: f32, y: f32) {
        self.path.move_to(self.x + x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.path.line_to(self.x + x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.path.quad_to(self.x + x1, y1, self.x + x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.path.cubic_to(self.x + x1, y1, self.x + x2, y2, self.x + x, y);
    }

    fn close(&mut self) {
        self.path.close();
    }
}

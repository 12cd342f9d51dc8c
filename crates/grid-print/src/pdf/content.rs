//! The operators that paint one page. PDF measures upwards from its bottom.

use pdf_writer::types::{LineCapStyle, LineJoinStyle, TextRenderingMode};
use pdf_writer::{Content, Name, Str};

use super::subset::Subset;
use crate::drawing::{BOLD, Ink, Page, Point, Style};
use crate::error::CharacterError;

pub(super) const FONT: Name<'_> = Name(b"F");

fn round(length: f32) -> f32 {
    (length * 100.0).round() / 100.0
}

/// Rounds to a tenth of a point. More precision is invisible, and makes files far larger.
fn place((x, y): Point, height: f32) -> Point {
    ((x * 10.0).round() / 10.0, ((height - y) * 10.0).round() / 10.0)
}

/// It lowers `smallest` to the size of its smallest type.
pub(super) fn paint(
    page: &Page,
    height: f32,
    font: &mut Subset<'_>,
    smallest: &mut f32,
) -> Result<Vec<u8>, CharacterError> {
    let mut content = Content::new();
    content.set_line_cap(LineCapStyle::RoundCap).set_line_join(LineJoinStyle::RoundJoin);
    let share_a_pen =
        |a: &Ink, b: &Ink| matches!((a, b), (Ink::Stroke(_, a), Ink::Stroke(_, b)) if a == b);
    page.inks.chunk_by(share_a_pen).for_each(|inks| draw(&mut content, inks, height));
    // With round caps, bold would show the isolated points in some glyphs as dots.
    content.set_dash_pattern([], 0.0).set_line_cap(LineCapStyle::ButtCap).begin_text();
    let (digit, mut current, mut last) = (font.digit(), None, (0.0, 0.0));
    for text in &page.texts {
        let (codes, width) = font.encode(&text.text)?;
        let (style, start) = text.fit(width, digit);
        *smallest = smallest.min(round(style.size));
        if current.replace(style) != Some(style) {
            choose(&mut content, style);
        }
        // Steps from one text to the next repeat, and so compress well.
        let (x, y) = place(start, height);
        content.next_line(round(x - last.0), round(y - last.1)).show(Str(&codes));
        last = (x, y);
    }
    content.end_text();
    Ok(content.finish().into_vec())
}

/// One rectangle, or strokes of one pen.
fn draw(content: &mut Content, inks: &[Ink], height: f32) {
    match &inks[0] {
        Ink::Rectangle(area) => {
            let [x, y, width, height] =
                [area.x, height - area.y - area.height, area.width, area.height].map(round);
            content.set_fill_gray(area.grey).rect(x, y, width, height).fill_nonzero();
        }
        Ink::Stroke(_, pen) => {
            content.set_stroke_gray(pen.grey).set_line_width(round(pen.width));
            content.set_dash_pattern((pen.dash > 0.0).then_some(round(pen.dash).max(0.01)), 0.0);
            for ink in inks {
                let Ink::Stroke(points, _) = ink else { continue };
                for (nth, (x, y)) in points.iter().map(|&it| place(it, height)).enumerate() {
                    if nth == 0 {
                        content.move_to(x, y)
                    } else {
                        content.line_to(x, y)
                    };
                }
            }
            content.stroke();
        }
    }
}

fn choose(content: &mut Content, Style { size, is_bold, grey }: Style) {
    content.set_fill_gray(grey).set_font(FONT, round(size));
    if is_bold {
        content.set_stroke_gray(grey).set_line_width(round(size * BOLD));
    }
    content.set_text_rendering_mode(if is_bold {
        TextRenderingMode::FillStroke
    } else {
        TextRenderingMode::Fill
    });
}

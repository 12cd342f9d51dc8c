//! What a page is made of, in either format. Lengths are points, from the top left corner.

use crate::metrics::{DIGIT_HEIGHT, DIGIT_WIDTH, REGULAR, generous_width};

/// The thinnest line that Amazon's KDP takes.
pub(crate) const LEAST_LINE: f32 = 0.75;
/// The shortest dash whose gaps the round ends of such a line leave open.
const LEAST_DASH: f32 = 2.2;
/// Bold is a line around each glyph, of this share of the font's size.
pub(crate) const BOLD: f32 = 0.04;
/// Sizes that are meant to be equal differ by less than this.
pub(crate) const ROUNDING: f32 = 0.001;

/// From 0 for black to 1 for white.
pub(crate) type Grey = f32;

pub(crate) const BLACK: Grey = 0.0;
pub(crate) const WHITE: Grey = 1.0;

pub(crate) type Point = (f32, f32);

pub(crate) enum Ink {
    Rectangle(Rectangle),
    /// With round ends and corners, so that a single point is a disc.
    Stroke(Vec<Point>, Pen),
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Pen {
    pub(crate) width: f32,
    pub(crate) grey: Grey,
    /// The length of each dash and each gap, or 0.
    pub(crate) dash: f32,
}

impl Pen {
    pub(crate) const fn new(width: f32, grey: Grey) -> Self {
        Self { width, grey, dash: 0.0 }
    }
}

/// A filled rectangle. Grid lines are thin ones, so that their corners are square.
pub(crate) struct Rectangle {
    pub(crate) x: f32,
    pub(crate) y: f32,
    pub(crate) width: f32,
    pub(crate) height: f32,
    pub(crate) grey: Grey,
}

pub(crate) struct Text {
    pub(crate) text: String,
    pub(crate) x: f32,
    pub(crate) baseline: f32,
    pub(crate) style: Style,
    pub(crate) align: Align,
    /// The greatest width. Wider text is shrunk to fit.
    pub(crate) room: f32,
}

impl Text {
    /// `size`, or less if text of this `width` for each point of size would not fit.
    pub(crate) fn fitted(&self, size: f32, width: f32) -> f32 {
        size.min(self.room / width)
    }

    /// Its style and its start in a font, given its `width` and a `digit`'s measures there.
    pub(crate) fn fit(&self, width: f32, digit: (f32, f32)) -> (Style, Point) {
        // The layout has left room for Helvetica, so a wider font is made smaller.
        let nominal = self.style.size;
        let size = self.fitted(nominal * (DIGIT_WIDTH / digit.0).min(1.0), width);
        let (shift, lift) = match self.align {
            Align::Left => (0.0, 0.0),
            Align::Centre => (size * width / 2.0, (nominal * DIGIT_HEIGHT - size * digit.1) / 2.0),
            Align::Right => (size * width, 0.0),
        };
        (Style { size, ..self.style }, (self.x - shift, self.baseline - lift))
    }
}

/// The part of a text that lies at its `x`.
#[derive(Clone, Copy)]
pub(crate) enum Align {
    Left,
    Centre,
    Right,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Style {
    pub(crate) size: f32,
    pub(crate) is_bold: bool,
    pub(crate) grey: Grey,
}

impl Style {
    pub(crate) fn plain(size: f32) -> Self {
        Self { size, is_bold: false, grey: BLACK }
    }
}

/// The inks are painted in order, and then the text.
#[derive(Default)]
pub(crate) struct Page {
    pub(crate) inks: Vec<Ink>,
    pub(crate) texts: Vec<Text>,
    /// The name of the part of the booklet that it begins.
    pub(crate) bookmark: Option<String>,
    /// The smallest size that type should have.
    pub(crate) least_type: f32,
    /// Whether some type had to be smaller.
    pub(crate) is_cramped: bool,
}

impl Page {
    pub(crate) fn new(least_type: f32) -> Self {
        Self { least_type, ..Self::default() }
    }

    /// `size`, or the smallest that type should have.
    pub(crate) fn legible(&self, size: f32) -> f32 {
        size.max(self.least_type)
    }

    pub(crate) fn append(&mut self, other: Self) {
        self.inks.extend(other.inks);
        self.texts.extend(other.texts);
    }

    pub(crate) fn fill(&mut self, (x, y): (f32, f32), (width, height): (f32, f32), grey: Grey) {
        self.inks.push(Ink::Rectangle(Rectangle { x, y, width, height, grey }));
    }

    pub(crate) fn stroke(&mut self, mut points: Vec<Point>, pen: Pen) {
        // Some viewers paint nothing for a line of no length.
        if let [(x, y)] = points[..] {
            points.push((x + 0.1, y));
        }
        let dash = if pen.dash > 0.0 { pen.dash.max(LEAST_DASH) } else { 0.0 };
        self.inks.push(Ink::Stroke(points, Pen { width: pen.width.max(LEAST_LINE), dash, ..pen }));
    }

    pub(crate) fn set(
        &mut self,
        text: &str,
        (x, baseline): Point,
        style: Style,
        align: Align,
        room: f32,
    ) {
        if !text.is_empty() {
            let size = style.size.min(room / generous_width(text) / REGULAR);
            self.is_cramped |= size + ROUNDING < self.least_type;
            self.texts.push(Text { text: text.into(), x, baseline, style, align, room });
        }
    }

    pub(crate) fn write(&mut self, text: &str, start: Point, style: Style) {
        self.set(text, start, style, Align::Left, f32::INFINITY);
    }

    pub(crate) fn centre(&mut self, text: &str, middle: Point, style: Style) {
        self.set(text, middle, style, Align::Centre, f32::INFINITY);
    }
}

//! Text in several lines.

use crate::drawing::{Align, Page, Point, Style};
use crate::metrics::{REGULAR, wrap};

/// The distance between lines, as a multiple of the size of their type.
const LEADING: f32 = 1.25;

#[derive(Clone)]
pub(crate) struct Paragraph {
    pub(crate) lines: Vec<String>,
    pub(crate) size: f32,
    width: f32,
}

impl Paragraph {
    pub(crate) fn new(text: &str, width: f32, size: f32) -> Self {
        Self { lines: wrap(text, width / size / REGULAR), size, width }
    }

    /// With half a line of room above it.
    pub(crate) fn height(&self) -> f32 {
        if self.lines.is_empty() {
            0.0
        } else {
            (self.lines.len() as f32 + 0.5) * self.size * LEADING
        }
    }

    /// In parts that are each at most `height` tall.
    pub(crate) fn split(&self, height: f32) -> Vec<Self> {
        let count = ((height / self.size / LEADING - 0.5) as usize).max(1);
        self.lines.chunks(count).map(|lines| Self { lines: lines.to_vec(), ..*self }).collect()
    }

    /// Writes it from its top left corner.
    pub(crate) fn write(&self, page: &mut Page, (left, top): Point) {
        for (nth, line) in self.lines.iter().enumerate() {
            let start = (left, top + (nth as f32 + 1.3) * self.size * LEADING);
            page.set(line, start, Style::plain(self.size), Align::Left, self.width);
        }
    }
}

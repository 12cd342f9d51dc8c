//! Drawing on a grid. Lengths are in cells, from its top left corner.

use std::collections::BTreeSet;

use grid_core::Cell;

use crate::drawing::{Grey, LEAST_LINE, Page, Pen, Point, Style, WHITE};
use crate::metrics::{DIGIT_HEIGHT, DIGIT_WIDTH};

/// The steps to a cell's four neighbours, as x and y.
pub(crate) const SIDES: [(isize, isize); 4] = [(0, -1), (1, 0), (0, 1), (-1, 0)];

pub(crate) struct Canvas<'a> {
    pub(crate) page: &'a mut Page,
    pub(crate) corner: Point,
    /// The side of a cell, in points.
    pub(crate) pitch: f32,
}

pub(crate) fn centre(cell: Cell) -> Point {
    (cell.column() as f32 + 0.5, cell.row() as f32 + 0.5)
}

/// The middle of some cells.
pub(crate) fn midst(cells: &[Cell]) -> Point {
    let sum =
        cells.iter().map(|&cell| centre(cell)).fold((0.0, 0.0), |sum, it| moved(sum, it, 1.0));
    moved((0.0, 0.0), sum, 1.0 / cells.len() as f32)
}

pub(crate) fn moved(point: Point, direction: Point, length: f32) -> Point {
    (point.0 + direction.0 * length, point.1 + direction.1 * length)
}

/// The direction from one point to another, of length 1.
pub(crate) fn heading(from: Point, to: Point) -> Point {
    let (x, y) = (to.0 - from.0, to.1 - from.1);
    moved((0.0, 0.0), (x, y), 1.0 / x.hypot(y).max(f32::EPSILON))
}

pub(crate) fn beside(cell: Cell, (x, y): (isize, isize)) -> Option<Cell> {
    Some(Cell::new(cell.row().checked_add_signed(y)?, cell.column().checked_add_signed(x)?))
}

impl Canvas<'_> {
    fn on_page(&self, point: Point) -> Point {
        moved(self.corner, point, self.pitch)
    }

    /// The `usual` size of some type, or as much more as it needs to be read, up to `most`.
    pub(crate) fn legible(&self, usual: f32, most: f32) -> f32 {
        (self.page.least_type / self.pitch).min(most).max(usual)
    }

    pub(crate) fn fill(&mut self, middle: Point, (width, height): Point, grey: Grey) {
        let corner = self.on_page(moved(middle, (width, height), -0.5));
        self.page.fill(corner, (width * self.pitch, height * self.pitch), grey);
    }

    pub(crate) fn stroke(&mut self, points: &[Point], pen: Pen) {
        let points = points.iter().map(|&point| self.on_page(point)).collect();
        self.page.stroke(
            points,
            Pen { width: pen.width * self.pitch, dash: pen.dash * self.pitch, ..pen },
        );
    }

    /// A white band of this `width` along `points`, with an `edge`. One point makes a ring.
    pub(crate) fn hollow(&mut self, points: &[Point], width: f32, edge: Pen) {
        self.stroke(points, Pen { width, ..edge });
        self.stroke(points, Pen::new(width - 2.0 * edge.width.max(LEAST_LINE / self.pitch), WHITE));
    }

    /// The two barbs of an arrow that points to `tip`.
    pub(crate) fn barbs(&mut self, tip: Point, direction: Point, length: f32, pen: Pen) {
        let (back, across) = (moved(tip, direction, -length), (direction.1, -direction.0));
        self.stroke(
            &[moved(back, across, length * 0.8), tip, moved(back, across, -length * 0.8)],
            pen,
        );
    }

    /// Draws the border of `area`, `inset` inside it, as a closed stroke for each piece or hole.
    pub(crate) fn outline(&mut self, area: &[Cell], inset: f32, pen: Pen) {
        let inner = |cell, step| beside(cell, step).filter(|it| area.contains(it));
        let mut undrawn: BTreeSet<_> = (area.iter().flat_map(|&cell| SIDES.map(|out| (cell, out))))
            .filter(|&(cell, out)| inner(cell, out).is_none())
            .collect();
        while let Some(&(mut cell, mut out)) = undrawn.first() {
            let mut corners = Vec::new();
            while undrawn.remove(&(cell, out)) {
                let (back, ahead) = ((out.1, -out.0), (-out.1, out.0));
                let middle = moved(centre(cell), (out.0 as f32, out.1 as f32), 0.5 - inset);
                let mut turn_after =
                    |length| corners.push(moved(middle, (ahead.0 as f32, ahead.1 as f32), length));
                (cell, out) = match inner(cell, ahead).map(|next| (next, inner(next, out))) {
                    Some((next, None)) => (next, out),
                    Some((_, Some(across))) => {
                        turn_after(0.5 + inset);
                        (across, back)
                    }
                    None => {
                        turn_after(0.5 - inset);
                        (cell, ahead)
                    }
                };
            }
            corners.extend(corners.first().copied());
            self.stroke(&corners, pen);
        }
    }

    /// Digits or signs, around `middle`.
    pub(crate) fn write(&mut self, text: &str, middle: Point, style: Style) {
        let baseline = self.on_page((middle.0, middle.1 + style.size * DIGIT_HEIGHT / 2.0));
        self.page.centre(text, baseline, Style { size: style.size * self.pitch, ..style });
    }

    /// Black text, from the middle of its left end.
    pub(crate) fn write_from(&mut self, text: &str, (left, middle): Point, size: f32) {
        let start = self.on_page((left, middle + size * DIGIT_HEIGHT / 2.0));
        self.page.write(text, start, Style::plain(size * self.pitch));
    }

    /// Digits or signs in black, on a white patch that hides the lines behind.
    pub(crate) fn label(&mut self, text: &str, middle: Point, size: f32) {
        self.fill(middle, (width_of(text, size) + size / 4.0, size), WHITE);
        self.write(text, middle, Style::plain(size));
    }
}

pub(crate) fn width_of(text: &str, size: f32) -> f32 {
    text.chars().count() as f32 * size * DIGIT_WIDTH
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::drawing::Ink;

    /// The strokes around `area`, a tenth of a cell inside it, in tenths.
    fn outline(area: &[(usize, usize)]) -> Vec<Vec<(u8, u8)>> {
        let mut page = Page::default();
        let area: Vec<_> = area.iter().map(|&(row, column)| Cell::new(row, column)).collect();
        let mut canvas = Canvas { page: &mut page, corner: (0.0, 0.0), pitch: 10.0 };
        canvas.outline(&area, 0.1, Pen::new(1.0, WHITE));
        let corners = |ink: &Ink| match ink {
            Ink::Stroke(it, _) => {
                it.iter().map(|(x, y)| (x.round() as u8, y.round() as u8)).collect()
            }
            Ink::Rectangle(_) => Vec::new(),
        };
        page.inks.iter().map(corners).collect()
    }

    #[test]
    fn each_piece_and_hole_has_a_closed_outline() {
        assert_eq!(
            outline(&[(0, 0), (1, 0), (1, 1)]),
            [[(1, 1), (9, 1), (9, 11), (19, 11), (19, 19), (1, 19), (1, 1)]]
        );
        assert_eq!(
            outline(&[(0, 0), (1, 1)]),
            [
                [(1, 1), (9, 1), (9, 9), (1, 9), (1, 1)],
                [(11, 11), (19, 11), (19, 19), (11, 19), (11, 11)]
            ]
        );
        assert_eq!(
            outline(&[(0, 0), (0, 1), (0, 2), (1, 0), (1, 2), (2, 0), (2, 1), (2, 2)]),
            [
                [(1, 1), (29, 1), (29, 29), (1, 29), (1, 1)],
                [(9, 9), (9, 21), (21, 21), (21, 9), (9, 9)]
            ]
        );
    }
}

//! One puzzle, with what is printed about it.

use grid_core::Grid;

use crate::drawing::{Page, Point};
use crate::paragraph::Paragraph;
use crate::plan::joined;
use crate::{figure, legend, svg};

/// One puzzle of a [`Booklet`](crate::Booklet).
#[derive(Clone, Debug)]
pub struct Puzzle {
    pub(crate) grid: Grid,
    pub(crate) label: String,
    caption: String,
    pub(crate) solution: Option<Grid>,
    pub(crate) difficulty: u32,
}

impl Puzzle {
    /// `grid`, with no label and no solution.
    pub fn new(grid: Grid) -> Self {
        Self {
            grid,
            label: String::new(),
            caption: String::new(),
            solution: None,
            difficulty: u32::MAX,
        }
    }

    /// With `label`, such as a level, beside its number.
    #[must_use]
    pub fn label(self, label: impl Into<String>) -> Self {
        Self { label: label.into(), ..self }
    }

    /// With `caption`, such as a name, before its label. Unlike the label, it starts no section.
    #[must_use]
    pub fn caption(self, caption: impl Into<String>) -> Self {
        Self { caption: caption.into(), ..self }
    }

    /// With `solution` on the answer pages.
    #[must_use]
    pub fn solution(self, solution: Grid) -> Self {
        Self { solution: Some(solution), ..self }
    }

    /// With a `difficulty` on any scale, by which [sections](crate::Booklet::sections) are ordered.
    /// Puzzles without one come last.
    #[must_use]
    pub fn difficulty(self, difficulty: u32) -> Self {
        Self { difficulty, ..self }
    }

    /// Its grid alone as an SVG image, with a variant's rules below it.
    pub fn to_svg(&self) -> String {
        to_svg(self.picture(None))
    }

    /// The same of its solution, if it has one.
    pub fn solution_to_svg(&self) -> Option<String> {
        Some(to_svg(self.picture(Some(self.solution.as_ref()?))))
    }

    /// Its grid alone as a PNG image of 300 pixels to the inch, with a variant's rules below it. It
    /// is `None` if the `font` lacks a character of those.
    #[cfg(feature = "png")]
    pub fn to_png(&self, font: &crate::Font) -> Option<Vec<u8>> {
        let (page, size) = self.picture(None);
        crate::png::write(&page, size, font)
    }

    /// The same of its solution, if it has one.
    #[cfg(feature = "png")]
    pub fn solution_to_png(&self, font: &crate::Font) -> Option<Vec<u8>> {
        let (page, size) = self.picture(Some(self.solution.as_ref()?));
        crate::png::write(&page, size, font)
    }

    pub(crate) fn full_label(&self) -> String {
        joined(&self.caption, &self.label)
    }

    /// A page just large enough for the grid or its `solution`, and its size.
    fn picture(&self, solution: Option<&Grid>) -> (Page, Point) {
        const PITCH: f32 = 32.0;
        const BORDER: f32 = 4.0;
        const LEGEND: f32 = 9.0;
        let (mut page, side) =
            (Page::default(), (PITCH * self.grid.order() as f32).clamp(160.0, 640.0));
        let rules =
            if solution.is_some() { String::new() } else { legend::text(self.grid.shape()) };
        let legend = Paragraph::new(&rules, side, LEGEND);
        figure::draw(&mut page, &self.grid, solution, (BORDER, BORDER), side);
        legend.write(&mut page, (BORDER, BORDER + side));
        (page, (side + 2.0 * BORDER, side + legend.height() + 2.0 * BORDER))
    }
}

fn to_svg((page, size): (Page, Point)) -> String {
    // Only a title or a label can have a character that is refused.
    svg::write(&[page], size).unwrap_or_default()
}

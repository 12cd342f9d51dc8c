//! A shape's drawing, for a screen that adds the values itself.

use grid_core::Shape;

use crate::canvas::Canvas;
use crate::drawing::Page;
use crate::{figure, legend, signs, svg};

/// The side of a cell. At this size the heavy lines have a good width on a screen.
const PITCH: f32 = 64.0;
/// Room for the outer half of the frame, in cells.
const BORDER: f32 = 0.04;

/// The lines and signs of a [`Shape`] as they are printed, with no values.
#[derive(Clone, Debug)]
pub struct Backdrop(Shape);

impl Backdrop {
    /// The backdrop of `shape`.
    pub fn new(shape: Shape) -> Self {
        Self(shape)
    }

    /// The room between the grid and each edge of the image, in cells.
    pub fn margin(&self) -> f32 {
        figure::margin(&self.0) + BORDER
    }

    /// Whether cages take up the edges and the top corners of cells, which pencil marks must avoid.
    pub fn is_crowded(&self) -> bool {
        signs::has_cages(&self.0)
    }

    /// A square image, in black and greys on white.
    pub fn to_svg(&self) -> String {
        let (mut page, inset) = (Page::default(), self.margin() * PITCH);
        let canvas = &mut Canvas { page: &mut page, corner: (inset, inset), pitch: PITCH };
        figure::draw_rules(canvas, &self.0);
        let side = self.0.order() as f32 * PITCH + 2.0 * inset;
        // Only a title or a label can have a character that is refused.
        svg::write(&[page], (side, side)).unwrap_or_default()
    }

    /// What the signs mean, in sentences. It is empty for a plain shape.
    pub fn legend(&self) -> String {
        legend::text(&self.0)
    }
}

//! Drawing one grid in a square, with its clues.

use grid_core::{ConstraintKind as Kind, Grid, Shape, Unit};

use crate::canvas::{Canvas, centre};
use crate::drawing::{BLACK, LEAST_LINE, Page, Pen, Point, Style};
use crate::metrics::DIGIT_WIDTH;
use crate::signs;

/// Room for a ring of clues around a grid, in cells.
pub(crate) const OUTSIDE: f32 = 0.8;
/// The size of a digit, in cells: alone, and where it must keep clear of a cage's clue.
const DIGIT: f32 = 0.62;
const CAGED_DIGIT: f32 = 0.52;
/// A digit gets no larger on a large cell, in points.
const LARGEST_DIGIT: f32 = 48.0;

/// Draws `puzzle`, or else its `solution` with the givens marked.
pub(crate) fn draw(
    page: &mut Page,
    puzzle: &Grid,
    solution: Option<&Grid>,
    corner: Point,
    side: f32,
) {
    let Some(solution) = solution else { return draw_grid(page, puzzle, None, corner, side) };
    // An answer needs only its digits, so it does without clues that would be too small to read.
    let mut trial = Page::new(page.least_type);
    draw_grid(&mut trial, solution, Some(puzzle), corner, side);
    if !trial.is_cramped {
        return page.append(trial);
    }
    let shape = solution.shape();
    let regions = shape.constraints().iter().filter(|it| it.kind() == Kind::Region).cloned();
    let bare = shape.without_constraints().with_constraints(regions);
    let bare = bare.and_then(|shape| solution.clone().with_shape(shape));
    draw_grid(page, bare.as_ref().unwrap_or(solution), Some(puzzle), corner, side);
}

/// Draws `grid`, which is the answer to `puzzle` if there is one.
fn draw_grid(page: &mut Page, grid: &Grid, puzzle: Option<&Grid>, corner: Point, side: f32) {
    let (shape, margin) = (grid.shape(), margin(grid.shape()));
    let pitch = side / (grid.order() as f32 + 2.0 * margin);
    let canvas =
        &mut Canvas { page, corner: (corner.0 + margin * pitch, corner.1 + margin * pitch), pitch };

    let is_given =
        |cell| grid.get(cell) != Some(0) && puzzle.is_some_and(|it| it.get(cell) == grid.get(cell));
    // In a variant, shading has a meaning of its own.
    for cell in shape.cells().filter(|&cell| is_given(cell) && shape.plain().is_some()) {
        canvas.fill(centre(cell), (1.0, 1.0), 0.88);
    }
    draw_rules(canvas, shape);

    let longest = grid.values().chain([grid.order() as i64]).map(|it| it.to_string().len()).max();
    let widest = DIGIT / (longest.unwrap_or(1) as f32 * DIGIT_WIDTH);
    let (usual, drop) = if signs::has_cages(shape) { (CAGED_DIGIT, 0.1) } else { (DIGIT, 0.0) };
    let usual = usual.min(widest).min(LARGEST_DIGIT / pitch);
    let size = canvas.legible(usual, usual * 1.25);
    for (cell, value) in shape.cells().zip(grid.values()) {
        let middle = (centre(cell).0, centre(cell).1 + drop);
        if value != 0 {
            canvas.write(
                &value.to_string(),
                middle,
                Style { size, is_bold: is_given(cell), grey: BLACK },
            );
        } else if grid.is_marked(cell) {
            let (marks, across) =
                (grid.candidates(cell).collect::<Vec<_>>(), (grid.order() - 1).isqrt() + 1);
            let small = usual * 1.15 / across as f32;
            signs::write_list(canvas, &marks, across, middle, canvas.legible(small, small * 1.25));
        }
    }
}

/// The room that `shape` needs on each side of its grid, in cells.
pub(crate) fn margin(shape: &Shape) -> f32 {
    signs::outside_clues(shape).map(|(_, ring)| (ring + 1) as f32 * OUTSIDE).fold(0.0, f32::max)
}

/// The lines of the grid, and the signs of its constraints.
pub(crate) fn draw_rules(canvas: &mut Canvas<'_>, shape: &Shape) {
    let side = canvas.pitch * (shape.order() as f32 + 2.0 * margin(shape));
    let heavy = Pen::new((side / 95.0).clamp(1.8, 3.2) / canvas.pitch, BLACK);
    signs::under(canvas, shape);
    rule(canvas, shape, heavy);
    signs::over(canvas, shape, heavy);
}

/// Light lines first, so that the heavy ones of the frame and the blocks lie on top.
fn rule(canvas: &mut Canvas<'_>, shape: &Shape, heavy: Pen) {
    let (order, light) = (shape.order(), (heavy.width / 4.0).max(LEAST_LINE / canvas.pitch));
    let (side, blocks) = (order as f32, shape.block_size().unwrap_or((order, order)));
    for (width, grey, every) in [(light, 0.5, (1, 1)), (heavy.width, BLACK, blocks)] {
        for line in (0..=order).step_by(every.0) {
            canvas.fill((side / 2.0, line as f32), (side + width, width), grey);
        }
        for line in (0..=order).step_by(every.1) {
            canvas.fill((line as f32, side / 2.0), (width, side + width), grey);
        }
    }
    let regions = shape.units().filter(|unit| matches!(unit, Unit::Region(_)));
    for cells in regions.filter_map(|unit| shape.unit_cells(unit)) {
        canvas.outline(&cells.collect::<Vec<_>>(), 0.0, heavy);
    }
}

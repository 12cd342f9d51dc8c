//! Draws each constraint as setters do, in greys. Lines that they colour get a letter instead.

use std::collections::{BTreeMap, BTreeSet};

use grid_core::{Cell, Constraint, ConstraintKind as Kind, Shape, Unit};

use crate::canvas::{Canvas, SIDES, beside, centre, heading, midst, moved, width_of};
use crate::drawing::{BLACK, Pen, Point, Style, WHITE};
use crate::{legend, scattered};

const SHADE: f32 = 0.87;
const BAND: f32 = 0.78;
const FINE: Pen = Pen::new(0.025, BLACK);
const THIN: Pen = Pen::new(0.045, 0.45);
const SMALL: f32 = 0.25;
/// The size of the letters that name a line or a clone, and the width that a cell has for them.
const TAG: f32 = 0.2;
const TAG_ROOM: f32 = 0.76;
/// The width of a bulb, a circle or a pill.
const ROUND: f32 = 0.76;

/// What lies under the lines of the grid: shading first, then bands, then thin lines.
pub(crate) fn under(canvas: &mut Canvas<'_>, shape: &Shape) {
    let extra = shape.units().filter(|unit| matches!(unit, Unit::ExtraRegion(_)));
    let windows: Vec<Vec<_>> =
        extra.filter_map(|unit| Some(shape.unit_cells(unit)?.collect())).collect();
    let is_shaded = |it: &&Constraint| {
        matches!(it.kind(), Kind::Clone | Kind::Minimum | Kind::Maximum)
            || matches!(it.kind(), Kind::RowIndexer | Kind::ColumnIndexer | Kind::BoxIndexer)
            || (it.kind() == Kind::ExtraRegion && it.cells().len() < shape.order())
    };
    let others = shape.constraints().iter().filter(is_shaded).map(|it| it.cells().to_vec());
    for cell in windows.iter().cloned().chain(others).flatten() {
        canvas.fill(centre(cell), (1.0, 1.0), SHADE);
    }
    windows.iter().for_each(|area| canvas.outline(area, 0.07, Pen::new(0.025, 0.5)));
    for draw in [band, line] {
        shape.constraints().iter().for_each(|constraint| draw(canvas, constraint, shape));
    }
}

fn path(cells: &[Cell]) -> Vec<Point> {
    cells.iter().map(|&cell| centre(cell)).collect()
}

fn band(canvas: &mut Canvas<'_>, constraint: &Constraint, _: &Shape) {
    let points = path(constraint.cells());
    match constraint.kind() {
        Kind::Odd => canvas.stroke(&points, Pen::new(ROUND, BAND)),
        Kind::Even => canvas.fill(points[0], (0.72, 0.72), BAND),
        kind @ (Kind::Thermometer | Kind::SlowThermometer) => {
            canvas.stroke(&points, Pen::new(0.28, BAND));
            canvas.stroke(&points[..1], Pen::new(ROUND, BAND));
            if kind == Kind::SlowThermometer {
                canvas.stroke(&points, Pen::new(0.08, WHITE));
            }
        }
        kind @ (Kind::Palindrome | Kind::RegionSum | Kind::Renban) => {
            let pen = if kind == Kind::Renban { Pen::new(0.34, 0.84) } else { Pen::new(0.2, BAND) };
            // An edge keeps lines that cross from merging.
            canvas.stroke(&points, Pen::new(pen.width + 0.04, 0.62));
            canvas.stroke(&points, pen);
        }
        Kind::Whispers => canvas.stroke(&points, Pen::new(0.13, 0.62)),
        Kind::Nabner | Kind::Zipper => canvas.hollow(&points, 0.26, Pen::new(0.05, 0.65)),
        Kind::Entropic | Kind::Modular => {
            canvas.stroke(&points, Pen { dash: 0.2, ..Pen::new(0.13, 0.7) })
        }
        _ => {}
    }
}

fn line(canvas: &mut Canvas<'_>, constraint: &Constraint, shape: &Shape) {
    let (points, side) = (path(constraint.cells()), shape.order() as f32);
    let ends = || [[points[0], points[1]], [points[points.len() - 1], points[points.len() - 2]]];
    match constraint.kind() {
        Kind::FallingDiagonal => canvas.stroke(&[(0.0, 0.0), (side, side)], Pen::new(0.035, 0.6)),
        Kind::RisingDiagonal => canvas.stroke(&[(0.0, side), (side, 0.0)], Pen::new(0.035, 0.6)),
        Kind::ExtraRegion if points.len() < shape.order() => {
            canvas.outline(constraint.cells(), 0.07, Pen::new(0.025, 0.5));
        }
        Kind::Arrow => {
            let (head, shaft) =
                points.split_at(constraint.values().first().map_or(1, |&it| it as usize));
            let distance = |it: &Point| (it.0 - shaft[0].0).hypot(it.1 - shaft[0].1);
            let start = head.iter().min_by(|a, b| distance(a).total_cmp(&distance(b)));
            let mut shaft: Vec<_> = start.into_iter().chain(shaft).copied().collect();
            let last = shaft.len() - 1;
            let direction = heading(shaft[last - 1], shaft[last]);
            shaft[last] = moved(shaft[last], direction, 0.15);
            canvas.stroke(&shaft, THIN);
            canvas.barbs(shaft[last], direction, 0.2, THIN);
            canvas.hollow(head, ROUND, THIN);
        }
        kind @ (Kind::Between | Kind::DoubleArrow | Kind::Lockout) => {
            canvas.stroke(&points, THIN);
            for [end, next] in ends() {
                canvas.hollow(
                    &[end],
                    ROUND,
                    if kind == Kind::Lockout { Pen::new(0.0, WHITE) } else { THIN },
                );
                if kind == Kind::Lockout {
                    let corner = |nth: usize| moved(end, as_point(SIDES[nth % 4]), 0.46);
                    canvas.stroke(&[0, 1, 2, 3, 4].map(corner), THIN);
                } else if kind == Kind::DoubleArrow {
                    canvas.barbs(
                        moved(end, heading(end, next), ROUND / 2.0),
                        heading(next, end),
                        0.18,
                        THIN,
                    );
                }
            }
        }
        kind @ (Kind::Minimum | Kind::Maximum) => {
            let is_open = |cell: Cell| {
                cell.row().max(cell.column()) < shape.order()
                    && !shape
                        .constraints()
                        .iter()
                        .any(|it| it.kind() == kind && it.cells() == [cell])
            };
            for side in SIDES
                .into_iter()
                .filter(|&it| beside(constraint.cells()[0], it).is_some_and(is_open))
            {
                let (reach, sense) = if kind == Kind::Maximum { (0.44, 1.0) } else { (0.34, -1.0) };
                let direction = moved((0.0, 0.0), as_point(side), sense);
                canvas.barbs(moved(points[0], as_point(side), reach), direction, 0.1, FINE);
            }
        }
        _ => {}
    }
}

fn as_point((x, y): (isize, isize)) -> Point {
    (x as f32, y as f32)
}

/// What lies on top of the lines of the grid.
pub(crate) fn over(canvas: &mut Canvas<'_>, shape: &Shape, heavy: Pen) {
    let cages = || shape.constraints().iter().filter_map(|it| Some((it, operator(it)?)));
    cages().for_each(|(cage, _)| outline_cage(canvas, cage, shape, heavy));
    cages().for_each(|(cage, operator)| label_cage(canvas, cage, operator));
    let (mut clones, mut tags) = (('A'..='Z').cycle(), BTreeMap::<Cell, Vec<String>>::new());
    for constraint in shape.constraints() {
        let (kind, cells) = (constraint.kind(), constraint.cells());
        if let Some(letter) = kind.letter() {
            let gap = constraint.values().first().map(u32::to_string).unwrap_or_default();
            tags.entry(cells[0]).or_default().push(format!("{letter}{gap}"));
        } else if let Some(letter) = (kind == Kind::Clone).then(|| clones.next()).flatten() {
            for (nth, &cell) in (1..=cells.len() / 2).cycle().zip(cells) {
                tags.entry(cell).or_default().push(format!("{letter}{nth}"));
            }
        }
        between_cells(canvas, constraint);
        outside(canvas, constraint, shape);
    }
    for (area, letter) in scattered::areas(shape).zip(('a'..='z').chain('A'..='Z').cycle()) {
        area.iter().for_each(|&cell| tags.entry(cell).or_default().push(format!("({letter})")));
    }
    for (key, places) in legend::custom_rules(shape) {
        let cells: BTreeSet<_> = places.iter().flat_map(|it| it.cells()).collect();
        cells.into_iter().for_each(|&cell| tags.entry(cell).or_default().push(format!("[{key}]")));
    }
    // A cell's tags share its bottom edge, above any cage line, and are right-aligned.
    for (cell, tags) in tags {
        let text = tags.join(" ").replace("] [", ",");
        let size = (TAG_ROOM / width_of(&text, 1.0)).min(TAG);
        let middle = (TAG_ROOM / 2.0 - width_of(&text, size) / 2.0, 0.28);
        canvas.write(&text, moved(centre(cell), middle, 1.0), Style::plain(size));
    }
}

/// What follows the clue of a cage. Other constraints have none.
fn operator(constraint: &Constraint) -> Option<&'static str> {
    Some(match constraint.kind() {
        Kind::Cage => "",
        Kind::SumCage | Kind::ProductCage if constraint.cells().len() == 1 => "",
        Kind::SumCage => "+",
        Kind::ProductCage => "×",
        Kind::DifferenceCage => "–",
        Kind::QuotientCage => "÷",
        _ => return None,
    })
}

fn outline_cage(canvas: &mut Canvas<'_>, cage: &Constraint, shape: &Shape, heavy: Pen) {
    // A KenKen's cages have heavy borders, unless blocks already use those.
    match cage.kind() != Kind::Cage && shape.rules_name() == "mudoku" {
        true => canvas.outline(cage.cells(), 0.0, heavy),
        false => canvas.outline(cage.cells(), 0.1, Pen { dash: 0.07, ..Pen::new(0.02, BLACK) }),
    }
}

fn label_cage(canvas: &mut Canvas<'_>, cage: &Constraint, operator: &str) {
    if let (Some(value), Some(&first)) = (cage.values().first(), cage.cells().iter().min()) {
        let text = format!("{value}{operator}");
        let middle = moved(centre(first), (width_of(&text, SMALL) / 2.0 - 0.41, -0.32), 1.0);
        canvas.label(&text, middle, SMALL);
    }
}

fn between_cells(canvas: &mut Canvas<'_>, constraint: &Constraint) {
    let (cells, middle) = (constraint.cells(), midst(constraint.cells()));
    match (constraint.kind(), constraint.values()) {
        (Kind::Difference, [1]) => canvas.hollow(&[middle], 0.26, FINE),
        (Kind::Ratio, [2]) => canvas.stroke(&[middle], Pen::new(0.26, BLACK)),
        (Kind::Difference, [gap]) => {
            canvas.hollow(&[middle], 0.36, FINE);
            canvas.write(&gap.to_string(), middle, Style::plain(SMALL));
        }
        (Kind::Ratio, [ratio]) => {
            canvas.stroke(&[middle], Pen::new(0.36, BLACK));
            canvas.write(
                &ratio.to_string(),
                middle,
                Style { size: SMALL, is_bold: true, grey: WHITE },
            );
        }
        (Kind::Xv, [sum]) => canvas.label(if *sum == 5 { "V" } else { "X" }, middle, 0.34),
        (Kind::Less, _) => {
            let direction = heading(centre(cells[1]), centre(cells[0]));
            canvas.stroke(&[middle], Pen::new(0.34, WHITE));
            canvas.barbs(moved(middle, direction, 0.08), direction, 0.16, Pen::new(0.045, BLACK));
        }
        (Kind::Quadruple, values) => {
            canvas.hollow(&[middle], 0.62, FINE);
            write_list(canvas, values, 2, middle, 0.22);
        }
        _ => {}
    }
}

/// Writes small `values` around `middle`, `width` to a row.
pub(crate) fn write_list(
    canvas: &mut Canvas<'_>,
    values: &[impl ToString],
    width: usize,
    middle: Point,
    size: f32,
) {
    let rows = values.len().div_ceil(width) as f32;
    for (nth, row) in values.chunks(width).enumerate() {
        let text = row.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ");
        // `width_of` counts a space as a digit, but it is half as wide.
        let shift = (
            width_of(" ", size) * (row.len() - 1) as f32 / 4.0,
            (nth as f32 + 0.5 - rows / 2.0) * size,
        );
        let left = moved(middle, (shift.0 - width_of(&text, size) / 2.0, shift.1), 1.0);
        canvas.write_from(&text, left, size);
    }
}

fn outside(canvas: &mut Canvas<'_>, constraint: &Constraint, shape: &Shape) {
    let Some((rows, columns)) = constraint.direction() else { return };
    let (first, step) = (centre(constraint.cells()[0]), as_point((columns, rows)));
    let place = moved(first, step, -0.95);
    let is_alone = shape
        .constraints()
        .iter()
        .all(|it| it.direction().is_none() || it.kind() == constraint.kind());
    match constraint.kind() {
        Kind::LittleKiller => {
            let tip = moved(first, step, -0.56);
            canvas.stroke(&[moved(first, step, -0.73), tip], FINE);
            canvas.barbs(tip, heading(place, first), 0.1, FINE);
        }
        Kind::XSum => canvas.hollow(&[place], 0.66, FINE),
        Kind::Skyscraper if !is_alone => {
            canvas.fill(place, (0.6, 0.6), BLACK);
            canvas.fill(place, (0.55, 0.55), WHITE);
        }
        _ => {}
    }
    canvas.write(&constraint.values()[0].to_string(), place, Style::plain(0.4));
}

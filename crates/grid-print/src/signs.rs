//! Draws each constraint as setters do, in greys. Lines that they colour get a letter instead.

use std::collections::{BTreeMap, BTreeSet};

use grid_core::{Cell, Constraint, ConstraintKind as Kind, Shape, Unit};

use crate::canvas::{Canvas, SIDES, beside, centre, heading, midst, moved, width_of};
use crate::drawing::{BLACK, Pen, Point, Style, WHITE};
use crate::figure::OUTSIDE;
use crate::{legend, scattered};

const SHADE: f32 = 0.87;
const BAND: f32 = 0.78;
const FINE: Pen = Pen::new(0.025, BLACK);
const THIN: Pen = Pen::new(0.045, 0.45);
const SMALL: f32 = 0.25;
/// Small type grows up to this size in a small cell, so that it can be read.
const LARGEST_SMALL: f32 = 0.4;
/// How far inside its cells a cage is drawn, and how much further for each cage that it overlaps.
const CAGE_INSET: f32 = 0.1;
const CAGE_STEP: f32 = 0.08;
/// Cages that overlap more deeply than this share their lines.
const MOST_LAYERS: usize = 4;
/// The lines of tags that a cell has room for.
const TAG_LINES: usize = 3;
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
    draw_cages(canvas, shape, heavy);
    outside_clues(shape).for_each(|(clue, ring)| outside(canvas, clue, ring, shape));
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
    }
    for (area, letter) in scattered::areas(shape).zip(('a'..='z').chain('A'..='Z').cycle()) {
        area.iter().for_each(|&cell| tags.entry(cell).or_default().push(format!("({letter})")));
    }
    for (key, places) in legend::custom_rules(shape) {
        let cells: BTreeSet<_> = places.iter().flat_map(|it| it.cells()).collect();
        cells.into_iter().for_each(|&cell| tags.entry(cell).or_default().push(format!("[{key}]")));
    }
    tags.into_iter().for_each(|(cell, tags)| write_tags(canvas, cell, &tags));
}

/// A cell's tags share its bottom edge, above any cage line, and are right-aligned.
fn write_tags(canvas: &mut Canvas<'_>, cell: Cell, tags: &[String]) {
    let (usual, mut lines) = (canvas.legible(TAG, LARGEST_SMALL), Vec::<String>::new());
    for tag in tags {
        let longer = lines.last().map(|line| format!("{line} {tag}").replace("] [", ","));
        let is_last = lines.len() >= TAG_LINES.min((TAG_ROOM / usual) as usize);
        match longer.filter(|it| is_last || width_of(it, usual) <= TAG_ROOM) {
            Some(longer) => {
                lines.pop();
                lines.push(longer);
            }
            None => lines.push(tag.clone()),
        }
    }
    for (nth, text) in lines.iter().enumerate() {
        let size = (TAG_ROOM / width_of(text, 1.0)).min(usual);
        let middle =
            (TAG_ROOM / 2.0 - width_of(text, size) / 2.0, 0.38 - (nth as f32 + 0.5) * usual);
        canvas.write(text, moved(centre(cell), middle, 1.0), Style::plain(size));
    }
}

pub(crate) fn has_cages(shape: &Shape) -> bool {
    shape.constraints().iter().any(|it| operator(it).is_some())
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

/// A cage that overlaps earlier ones is drawn further inside, and its clue on a line of its own.
fn draw_cages(canvas: &mut Canvas<'_>, shape: &Shape, heavy: Pen) {
    let (mut layers, mut clues) = (BTreeMap::<Cell, Vec<usize>>::new(), Vec::new());
    for (cage, operator) in shape.constraints().iter().filter_map(|it| Some((it, operator(it)?))) {
        let is_free = |layer: &usize| {
            cage.cells().iter().filter_map(|it| layers.get(it)).all(|it| !it.contains(layer))
        };
        let layer = (0..MOST_LAYERS).find(is_free).unwrap_or(MOST_LAYERS - 1);
        cage.cells().iter().for_each(|&cell| layers.entry(cell).or_default().push(layer));
        // A KenKen's cages have heavy borders, unless blocks already use those.
        match cage.kind() != Kind::Cage && shape.rules_name() == "mudoku" && layer == 0 {
            true => canvas.outline(cage.cells(), 0.0, heavy),
            false => {
                let pen = Pen { dash: 0.07 * (1 + layer) as f32, ..Pen::new(0.02, BLACK) };
                canvas.outline(cage.cells(), CAGE_INSET + layer as f32 * CAGE_STEP, pen);
            }
        }
        if let (Some(value), Some(&first)) = (cage.values().first(), cage.cells().iter().min()) {
            clues.push((format!("{value}{operator}"), first, layer));
        }
    }
    let (usual, mut above) = (canvas.legible(SMALL, LARGEST_SMALL), BTreeMap::<Cell, f32>::new());
    for (text, cell, layer) in clues {
        let (inset, line) = (layer as f32 * CAGE_STEP, above.entry(cell).or_default());
        let size = usual.min((0.88 - inset) / width_of(&text, 1.0));
        let middle =
            (width_of(&text, size) / 2.0 - 0.41 + inset, size / 2.0 - 0.445 + line.max(inset));
        canvas.label(&text, moved(centre(cell), middle, 1.0), size);
        *line = line.max(inset) + size;
    }
}

fn between_cells(canvas: &mut Canvas<'_>, constraint: &Constraint) {
    let (cells, middle) = (constraint.cells(), midst(constraint.cells()));
    let small = canvas.legible(SMALL, LARGEST_SMALL);
    match (constraint.kind(), constraint.values()) {
        (Kind::Difference, [1]) => canvas.hollow(&[middle], 0.26, FINE),
        (Kind::Ratio, [2]) => canvas.stroke(&[middle], Pen::new(0.26, BLACK)),
        (Kind::Difference, [gap]) => {
            canvas.hollow(&[middle], small + 0.11, FINE);
            canvas.write(&gap.to_string(), middle, Style::plain(small));
        }
        (Kind::Ratio, [ratio]) => {
            canvas.stroke(&[middle], Pen::new(small + 0.11, BLACK));
            canvas.write(
                &ratio.to_string(),
                middle,
                Style { size: small, is_bold: true, grey: WHITE },
            );
        }
        (Kind::Xv, [sum]) => {
            canvas.label(if *sum == 5 { "V" } else { "X" }, middle, small.max(0.34))
        }
        (Kind::Less, _) => {
            let direction = heading(centre(cells[1]), centre(cells[0]));
            canvas.stroke(&[middle], Pen::new(0.34, WHITE));
            canvas.barbs(moved(middle, direction, 0.08), direction, 0.16, Pen::new(0.045, BLACK));
        }
        (Kind::Quadruple, values) => {
            let size = canvas.legible(0.22, 0.3);
            canvas.hollow(&[middle], size * 2.8, FINE);
            write_list(canvas, values, 2, middle, size);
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

/// Each clue outside the grid, with its ring: how many earlier ones have the same place.
pub(crate) fn outside_clues(shape: &Shape) -> impl Iterator<Item = (&Constraint, usize)> {
    let mut counts = BTreeMap::<(isize, isize), usize>::new();
    shape.constraints().iter().filter_map(move |clue| {
        let ((rows, columns), first) = (clue.direction()?, clue.cells()[0]);
        let count = counts
            .entry((first.row() as isize - rows, first.column() as isize - columns))
            .or_default();
        *count += 1;
        Some((clue, *count - 1))
    })
}

fn outside(canvas: &mut Canvas<'_>, constraint: &Constraint, ring: usize, shape: &Shape) {
    let Some((rows, columns)) = constraint.direction() else { return };
    let step = as_point((columns, rows));
    let first = moved(centre(constraint.cells()[0]), step, -(ring as f32) * OUTSIDE);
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
            let corner = |nth: usize| {
                moved(place, [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)][nth % 4], 0.29)
            };
            canvas.stroke(&[0, 1, 2, 3, 4].map(corner), FINE);
        }
        _ => {}
    }
    canvas.write(
        &constraint.values()[0].to_string(),
        place,
        Style::plain(canvas.legible(0.4, 0.55)),
    );
}

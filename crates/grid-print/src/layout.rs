//! Where everything goes on a page. Nothing enters the margins.

use crate::design::Design;
use crate::drawing::{Align, BLACK, Grey, LEAST_LINE, Page, Point, Style};
use crate::figure;
use crate::metrics::{DIGIT_WIDTH, generous_width, wrap};
use crate::paragraph::Paragraph;
use crate::plan::{Content, Figure, PagePlan};

/// The height of the heading, and of the page number.
const HEAD: f32 = 44.0;
const FOOT: f32 = 22.0;
/// The height of a puzzle's number and label.
const CAPTION: f32 = 20.0;
/// In large print those heights are at least this many times the size of the type.
const LINES_OF_TYPE: f32 = 1.7;
/// The room between figures, as a share of the page's.
const GAP: f32 = 0.056;
/// How far a frame or a letter may reach beyond its place.
const OVERHANG: f32 = 2.0;
/// The size of the type on a page of instructions.
const PROSE: f32 = 12.0;
/// A legend leaves its grid at least this share of the height that the two have.
const LEAST_GRID_SHARE: f32 = 0.55;

const QUIET: Grey = 0.35;

fn bold(size: f32) -> Style {
    Style { size, is_bold: true, grey: BLACK }
}

fn quiet(size: f32) -> Style {
    Style { size, is_bold: false, grey: QUIET }
}

/// The top left corner, and the size, of what may be printed on the page with this `number`.
fn body(design: &Design, number: u64) -> (Point, Point) {
    let (sheet, (width, height)) = (design.sheet, design.sheet.room());
    (
        (sheet.left(number) + OVERHANG, sheet.margin + OVERHANG),
        (width - 2.0 * OVERHANG, height - 2.0 * OVERHANG),
    )
}

/// The width and the height between the heading and the page number.
fn room(design: &Design) -> Point {
    let (_, (width, height)) = body(design, 1);
    (width, height - HEAD - FOOT.max(design.least_type * LINES_OF_TYPE))
}

pub(crate) fn title_page(count: usize, design: &Design) -> Page {
    let ((left, top), (width, height)) = body(design, design.first_page);
    let (middle, rule, size) = (left + width / 2.0, top + height * 0.4, width.min(height) / 10.0);
    let mut page = Page::new(design.least_type);
    // A long title shrinks until it fits above the rule.
    let sizes = std::iter::successors(Some(size), |size| Some(size * 0.95));
    let fits = |(size, lines): &(f32, Vec<String>)| {
        (lines.len() as f32 * 1.2 + 0.5) * size < rule - top
            && lines.iter().all(|line| generous_width(line) * size <= width)
    };
    let (title_size, lines) =
        sizes.map(|size| (size, wrap(&design.title, width / size))).find(fits).unwrap_or_default();
    for (nth, line) in lines.iter().rev().enumerate().rev() {
        let baseline = rule - title_size * (0.7 + 1.2 * nth as f32);
        page.set(line, (middle, baseline), bold(title_size), Align::Centre, width);
    }
    page.fill((middle - width / 6.0, rule), (width / 3.0, 1.0), BLACK);
    let subtitle = format!("{count} puzzle{}", if count == 1 { "" } else { "s" });
    let style = quiet(page.legible(size * 0.45));
    page.set(&subtitle, (middle, rule + size), style, Align::Centre, width);
    page
}

/// `paragraphs` as the lines of as many pages as they need. An empty line parts them.
pub(crate) fn paged(paragraphs: &[String], design: &Design) -> Vec<Paragraph> {
    let (width, height) = room(design);
    let mut all = Paragraph::new("", width, PROSE.max(design.least_type));
    for paragraph in paragraphs {
        all.lines.extend(Paragraph::new(paragraph, width, all.size).lines);
        all.lines.push(String::new());
    }
    all.lines.pop();
    all.split(height)
}

pub(crate) fn page(plan: &PagePlan<'_>, design: &Design) -> Page {
    let ((left, top), (width, height)) = body(design, plan.number);
    let mut page = Page { bookmark: plan.bookmark.clone(), ..Page::new(design.least_type) };
    if !plan.heading.is_empty() {
        let style = bold(page.legible((width / 22.0).min(20.0)));
        page.set(&plan.heading, (left, top + 16.0), style, Align::Left, width);
        page.fill((left, top + 25.0), (width, LEAST_LINE), BLACK);
    }
    let (foot, number) = (top + height - page.legible(0.0) / 4.0, quiet(page.legible(10.0)));
    page.centre(&plan.number.to_string(), (left + width / 2.0, foot), number);
    // The title is on the pages only as a reminder here, so one that does not fit is left out.
    if design.has_sections && generous_width(&design.title) * page.legible(0.0) <= width * 0.42 {
        page.set(&design.title, (left, foot), quiet(page.legible(8.0)), Align::Left, width * 0.42);
    }
    match &plan.content {
        Content::Text(text) => text.write(&mut page, (left, top + HEAD)),
        Content::Figures { figures, places } => {
            draw_figures(&mut page, figures, *places, (left, top + HEAD), design);
        }
    }
    page
}

/// Whether `figures` can be read on pages that have room for so many `places`.
pub(crate) fn is_legible(figures: &[Figure<'_>], places: usize, design: &Design) -> bool {
    figures.chunks(places).all(|figures| {
        let mut page = Page::new(design.least_type);
        draw_figures(&mut page, figures, places, (0.0, 0.0), design);
        !page.is_cramped
    })
}

fn draw_figures(
    page: &mut Page,
    figures: &[Figure<'_>],
    places: usize,
    (left, top): Point,
    design: &Design,
) {
    let ((width, height), size) = (room(design), page.legible(8.0));
    let (gap, caption) = (GAP * width.min(height), CAPTION.max(size * LINES_OF_TYPE));
    let share = |length: f32, parts: usize| (length + gap) / parts as f32 - gap;
    let legend = |figure: &Figure<'_>, side| Paragraph::new(&figure.legend, side, size);
    let tallest = |side| figures.iter().map(|it| legend(it, side).height()).fold(0.0, f32::max);
    // The largest side that leaves room for the legends, which grow taller as it shrinks.
    let side = |(columns, rows)| {
        let (widest, height) = (share(width, columns), share(height, rows) - caption);
        let sides = std::iter::successors(Some(widest.min(height)), |side| Some(side * 0.98));
        let mut sides =
            sides.take_while(|&side| side >= widest.min(height * LEAST_GRID_SHARE).max(1.0));
        sides.find(|&side| side + tallest(side) <= height)
    };
    let arrangements = (1..=places).rev().map(|columns| (columns, places.div_ceil(columns)));
    let sides = arrangements.filter_map(|it| Some((it, side(it)?)));
    let Some(((columns, rows), side)) = sides.max_by(|a, b| a.1.total_cmp(&b.1)) else {
        page.is_cramped = true;
        return;
    };
    // What is left over is spread evenly around the figures.
    let start = |nth: usize, length: f32, parts: usize, size: f32| {
        let slack = (share(length, parts) - size) * parts as f32 / (parts + 1) as f32;
        slack + nth as f32 * (size + gap + slack)
    };
    let tall = caption + side + tallest(side);
    for (nth, figure) in figures.iter().enumerate() {
        let left = left + start(nth % columns, width, columns, side);
        let top = top + start(nth / columns, height, rows, tall) + caption;
        let solution = figure.puzzle.solution.as_ref().filter(|_| figure.is_answer);
        write_caption(page, figure, (left, top - caption * 0.35), side);
        figure::draw(page, &figure.puzzle.grid, solution, (left, top), side);
        legend(figure, side).write(page, (left, top + side));
    }
}

fn write_caption(page: &mut Page, figure: &Figure<'_>, (left, baseline): Point, side: f32) {
    let number = figure.number.to_string();
    let digits = DIGIT_WIDTH * number.len() as f32;
    let size = page.legible((side / 11.0).clamp(8.0, 13.0).min(side * 0.3 / digits));
    page.set(&number, (left, baseline), bold(size), Align::Left, side);
    let (indent, small) = (size * (digits + 0.6), page.legible(size * 0.62));
    let (mut label, mut room) = (figure.puzzle.full_label(), side - indent);
    let spare = |label: &str, room: f32| room - generous_width(label) * page.legible(0.0);
    // An answer is found by its number, so it repeats only what it has room for.
    if figure.is_answer {
        let shorter =
            [label, figure.puzzle.label.clone()].into_iter().find(|it| spare(it, room) >= 0.0);
        label = shorter.unwrap_or_default();
    }
    if let Some(answer) = figure.answer_page {
        let width = |text: &str| (generous_width(text) + 1.0) * small;
        let pointer = Some(format!("solution on page {answer}"))
            .filter(|it| width(it) <= spare(&label, room));
        let pointer = pointer.unwrap_or(format!("see p. {answer}"));
        page.set(&pointer, (left + side, baseline), quiet(small), Align::Right, room);
        room -= width(&pointer);
    }
    let style = quiet(page.legible(size * 0.77));
    page.set(&label, (left + indent, baseline), style, Align::Left, room.max(1.0));
}

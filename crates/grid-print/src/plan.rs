//! Which figures and instructions go on which page.

use std::collections::HashSet;

use crate::design::Design;
use crate::naming::{capitalised, kind_of};
use crate::paragraph::Paragraph;
use crate::puzzle::Puzzle;
use crate::{layout, legend};

/// The narrowest page, in points, on which two puzzles side by side have room for pencil marks.
const LEAST_FOR_TWO: f32 = 400.0;
/// The numbers of figures that a page can be laid out for, from the most.
const PLACES: [usize; 4] = [6, 4, 2, 1];

#[derive(Clone)]
pub(crate) struct Figure<'a> {
    pub(crate) number: u64,
    pub(crate) puzzle: &'a Puzzle,
    pub(crate) is_answer: bool,
    /// For a puzzle that has an answer.
    pub(crate) answer_page: Option<u64>,
    /// The rules to write below it.
    pub(crate) legend: String,
}

pub(crate) enum Content<'a> {
    /// Some figures, on a page with room for so many.
    Figures {
        figures: Vec<Figure<'a>>,
        places: usize,
    },
    Text(Paragraph),
}

pub(crate) struct PagePlan<'a> {
    pub(crate) number: u64,
    pub(crate) heading: String,
    /// The name of the part that it begins.
    pub(crate) bookmark: Option<String>,
    pub(crate) content: Content<'a>,
}

/// How many puzzles, and how many answers, suit a page. Answers are only read, so can be smaller.
fn usual_places(figures: &[Figure<'_>]) -> (usize, usize) {
    match figures.iter().map(|it| it.puzzle.grid.order()).max() {
        None | Some(..=9) => (4, 6),
        Some(10..=12) => (2, 6),
        Some(13..=16) => (1, 4),
        Some(17..=25) => (1, 2),
        Some(_) => (1, 1),
    }
}

/// `usual`, or else the most places below it at which `figures` can be read.
fn legible_places(figures: &[Figure<'_>], usual: usize, design: &Design) -> usize {
    let mut fewer = PLACES.into_iter().filter(|&places| (2..=usual).contains(&places));
    fewer.find(|&places| layout::is_legible(figures, places, design)).unwrap_or(1)
}

fn name_of(puzzle: &Puzzle) -> String {
    format!("{0}×{0} {1}", puzzle.grid.order(), kind_of(puzzle.grid.shape()))
}

fn section_of(puzzle: &Puzzle) -> String {
    joined(&name_of(puzzle), &capitalised(&puzzle.label))
}

pub(crate) fn joined(first: &str, second: &str) -> String {
    if first.is_empty() || second.is_empty() {
        [first, second].concat()
    } else {
        format!("{first} · {second}")
    }
}

/// The pages after any title page. A booklet always has some page.
pub(crate) fn plan<'a>(puzzles: &'a [Puzzle], design: &Design) -> Vec<PagePlan<'a>> {
    let mut puzzles: Vec<_> = puzzles.iter().collect();
    if design.has_sections {
        puzzles.sort_by_cached_key(|Puzzle { grid, difficulty, .. }| {
            let shape = grid.shape();
            (
                grid.order(),
                shape.plain().is_none(),
                shape.plain().is_some_and(|it| it.block_size().is_none()),
                kind_of(shape),
                *difficulty,
            )
        });
    }
    let figure = |(number, puzzle): (u64, &'a Puzzle)| {
        let shape = puzzle.grid.shape();
        let legend = if design.has_instructions {
            legend::of_custom_rules(shape).join(" ")
        } else {
            legend::text(shape)
        };
        Figure { number, puzzle, is_answer: false, answer_page: None, legend }
    };
    let figures: Vec<_> = (design.first_number..).zip(puzzles).map(figure).collect();
    let mut plan = Plan { design, pages: Vec::new() };
    plan.add_puzzles(&figures);
    plan.add_answers(&figures);
    if plan.pages.is_empty() && !design.has_title_page {
        plan.add_page(Content::Figures { figures: Vec::new(), places: 1 }, &design.title, None);
    }
    plan.pages
}

struct Plan<'a, 'd> {
    design: &'d Design,
    pages: Vec<PagePlan<'a>>,
}

impl<'a> Plan<'a, '_> {
    fn add_page(&mut self, content: Content<'a>, heading: &str, bookmark: Option<String>) {
        let number = self.design.first_page
            + u64::from(self.design.has_title_page)
            + self.pages.len() as u64;
        self.pages.push(PagePlan { number, heading: heading.into(), bookmark, content });
    }

    fn add_text(&mut self, paragraphs: &[String], heading: &str, mut bookmark: Option<String>) {
        for text in layout::paged(paragraphs, self.design) {
            self.add_page(Content::Text(text), heading, bookmark.take());
        }
    }

    fn add_puzzles(&mut self, figures: &[Figure<'a>]) {
        let Design { has_sections, has_instructions, .. } = *self.design;
        let mut named = HashSet::new();
        let opens_kind =
            figures.iter().map(|it| has_instructions && named.insert(name_of(it.puzzle)));
        let figures = Vec::from_iter(figures.iter().zip(opens_kind));
        let goes_on = |a: &(&Figure<'_>, bool), b: &(&Figure<'_>, bool)| {
            !b.1 && (!has_sections || section_of(a.0.puzzle) == section_of(b.0.puzzle))
        };
        for section in figures.chunk_by(goes_on) {
            if let (first, true) = section[0] {
                let name = name_of(first.puzzle);
                let alike = figures.iter().map(|it| it.0.puzzle).filter(|it| name_of(it) == name);
                let heading = format!("How to solve {name}");
                let rules = legend::instructions(alike.map(|it| it.grid.shape()));
                self.add_text(&rules, &heading, Some(heading.clone()));
            }
            self.add_section(&Vec::from_iter(section.iter().map(|it| it.0.clone())));
        }
    }

    fn add_section(&mut self, section: &[Figure<'a>]) {
        let design @ Design { title, has_sections, per_page, sheet, .. } = self.design;
        let halving = if sheet.room().0 < LEAST_FOR_TWO { 2 } else { 1 };
        let usual = usual_places(section).0.div_ceil(halving);
        let places = per_page.unwrap_or_else(|| legible_places(section, usual, design));
        let mut name = has_sections.then(|| section_of(section[0].puzzle));
        let heading = name.clone().unwrap_or_else(|| title.clone());
        for figures in section.chunks(places) {
            let (mut figures, mut overflow) = (figures.to_vec(), Vec::new());
            if !layout::is_legible(&figures, places, design) {
                // Legends that leave their grids too little room get pages of their own.
                for figure in figures.iter_mut().filter(|it| !it.legend.is_empty()) {
                    let legend =
                        std::mem::replace(&mut figure.legend, "Its rules follow this page.".into());
                    overflow.push(format!("Puzzle {}. {legend}", figure.number));
                }
            }
            self.add_page(Content::Figures { figures, places }, &heading, name.take());
            self.add_text(&overflow, &heading, None);
        }
    }

    /// Answers run on from one section to the next, unless their size changes too much.
    fn add_answers(&mut self, figures: &[Figure<'a>]) {
        let design @ Design { title, has_sections, solutions_per_page, first_number, .. } =
            self.design;
        let answered = figures.iter().filter(|it| it.puzzle.solution.is_some());
        let answers: Vec<_> =
            answered.map(|it| Figure { is_answer: true, legend: String::new(), ..*it }).collect();
        let usual = |figures: &[Figure<'_>]| solutions_per_page.unwrap_or(usual_places(figures).1);
        let heading = joined(if *has_sections { "" } else { title }, "Solutions");
        let (mut answer_pages, mut bookmark) =
            (vec![None; figures.len()], Some("Solutions".to_owned()));
        let is_alike = |a: &Figure<'_>, b: &Figure<'_>| {
            usual(std::slice::from_ref(a)) == usual(std::slice::from_ref(b))
        };
        for run in answers.chunk_by(|a, b| !has_sections || is_alike(a, b)) {
            let places =
                solutions_per_page.unwrap_or_else(|| legible_places(run, usual(run), design));
            for figures in run.chunks(places) {
                self.add_page(
                    Content::Figures { figures: figures.into(), places },
                    &heading,
                    bookmark.take(),
                );
                let page = self.pages.last().map(|it| it.number);
                figures
                    .iter()
                    .for_each(|it| answer_pages[(it.number - first_number) as usize] = page);
            }
        }
        for page in &mut self.pages {
            let Content::Figures { figures, .. } = &mut page.content else { continue };
            for figure in figures.iter_mut().filter(|it| !it.is_answer) {
                figure.answer_page = answer_pages[(figure.number - first_number) as usize];
            }
        }
    }
}

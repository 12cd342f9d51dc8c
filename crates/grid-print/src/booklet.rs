//! What goes into a booklet.

use std::num::NonZeroU32;

use crate::design::{Design, LEAST_POINTS, LEAST_POINTS_IN_LARGE_PRINT};
use crate::drawing::{Page, ROUNDING};
use crate::error::{CharacterError, DesignError, PrintError};
use crate::font::Font;
use crate::naming::kind_of;
use crate::plan::{Content, plan};
use crate::puzzle::Puzzle;
use crate::sheet::Sheet;
use crate::{layout, pdf, svg};

/// With more, the digits of a 9×9 are too small to read in a book.
const MOST_SOLUTIONS: usize = 12;

/// How many larger sizes of paper are tried, to suggest one.
const MOST_GROWTH: i32 = 12;

/// Numbered puzzles on numbered pages, followed by the solutions that they have.
#[derive(Clone, Debug)]
pub struct Booklet {
    puzzles: Vec<Puzzle>,
    design: Design,
}

impl Booklet {
    /// An untitled A4 booklet.
    pub fn new(puzzles: impl IntoIterator<Item = Puzzle>) -> Self {
        Self { puzzles: puzzles.into_iter().collect(), design: Design::default() }
    }

    /// With `title` at the head of each page, or with sections at its foot.
    #[must_use]
    pub fn title(mut self, title: impl Into<String>) -> Self {
        self.design.title = title.into();
        self
    }

    /// With the kind of its puzzles as its title, such as "Killer Sudoku". If they differ, it is
    /// "Sudoku" if any is one, and otherwise "Mudoku".
    #[must_use]
    pub fn titled_by_rules(self) -> Self {
        let mut kinds = Vec::from_iter(self.puzzles.iter().map(|it| kind_of(it.grid.shape())));
        kinds.dedup();
        let has_sudoku = self.puzzles.iter().any(|it| it.grid.shape().rules_name() == "sudoku");
        match &kinds[..] {
            [kind] => self.title(kind),
            _ => self.title(if has_sudoku { "Sudoku" } else { "Mudoku" }),
        }
    }

    /// On pages of any size and margins.
    #[must_use]
    pub fn sheet(mut self, sheet: Sheet) -> Self {
        self.design.sheet = sheet;
        self
    }

    /// With this many puzzles a page. Otherwise it is four up to order 9, two up to 12, and then one;
    /// half as many on a narrow page, such as A5; and fewer where the type would be too small.
    ///
    /// # Errors
    /// Unless `count` is 1, 2, 4 or 6.
    pub fn per_page(mut self, count: usize) -> Result<Self, DesignError> {
        if ![1, 2, 4, 6].contains(&count) {
            return Err(DesignError(format!("a page holds 1, 2, 4 or 6 puzzles, not {count}")));
        }
        self.design.per_page = Some(count);
        Ok(self)
    }

    /// With this many solutions a page. Otherwise it is six up to order 12, and then fewer.
    ///
    /// # Errors
    /// Unless `count` is from 1 to 12.
    pub fn solutions_per_page(mut self, count: usize) -> Result<Self, DesignError> {
        if !(1..=MOST_SOLUTIONS).contains(&count) {
            return Err(DesignError(format!(
                "a page holds 1 to {MOST_SOLUTIONS} solutions, not {count}"
            )));
        }
        self.design.solutions_per_page = Some(count);
        Ok(self)
    }

    /// With or without a first page that has the title alone. It is counted, but shows no number.
    #[must_use]
    pub fn title_page(mut self, is_wanted: bool) -> Self {
        self.design.has_title_page = is_wanted;
        self
    }

    /// With or without sections. Puzzles are then sorted by size, kind and
    /// [difficulty](Puzzle::difficulty), and each change of size, kind or label starts a new page,
    /// with a heading and a bookmark.
    #[must_use]
    pub fn sections(mut self, are_wanted: bool) -> Self {
        self.design.has_sections = are_wanted;
        self
    }

    /// With or without a page of rules before the first puzzle of each kind. The rules are then not
    /// repeated below each grid, apart from custom ones.
    #[must_use]
    pub fn instructions(mut self, are_wanted: bool) -> Self {
        self.design.has_instructions = are_wanted;
        self
    }

    /// With all type at 16 points or more, or else at 7 or more.
    #[must_use]
    pub fn large_print(mut self, is_wanted: bool) -> Self {
        self.design.least_points =
            if is_wanted { LEAST_POINTS_IN_LARGE_PRINT } else { LEAST_POINTS };
        self
    }

    /// With the puzzles numbered from `number`.
    #[must_use]
    pub fn first_number(mut self, number: u32) -> Self {
        self.design.first_number = number.into();
        self
    }

    /// With the pages numbered from `number`. Odd ones have their gutter on the left.
    #[must_use]
    pub fn first_page(mut self, number: NonZeroU32) -> Self {
        self.design.first_page = number.get().into();
        self
    }

    /// The booklet as a PDF, [in](Self::to_pdf_in) the default [`Font`].
    ///
    /// # Errors
    /// As for [`to_pdf_in`](Self::to_pdf_in).
    pub fn to_pdf(&self) -> Result<Vec<u8>, PrintError> {
        self.to_pdf_in(&Font::default())
    }

    /// The booklet as a PDF, which embeds the glyphs of `font` that it uses. No line is thinner than
    /// 0.75 points.
    ///
    /// # Errors
    /// If the font lacks a character, or one is of a script that needs shaping, such as Arabic. Also
    /// if some type would be under 7 points, or 16 in [large print](Self::large_print).
    pub fn to_pdf_in(&self, font: &Font) -> Result<Vec<u8>, PrintError> {
        let least = self.design.least_points;
        let design = Design { least_type: least * font.shrinkage(), ..self.design.clone() };
        let pages = self.pages(&design);
        let (file, smallest) = pdf::write(&pages, &design, font)?;
        if smallest + ROUNDING >= least && pages.iter().all(|it| !it.is_cramped) {
            return Ok(file);
        }
        let cause = format!("some type would be under {least} pt; {}", self.remedy(design));
        Err(PrintError::TooSmall(DesignError(cause)))
    }

    /// The booklet as one SVG image, with its pages one below another, in the viewer's fonts.
    ///
    /// # Errors
    /// If the title or a label has a control character.
    pub fn to_svg(&self) -> Result<String, CharacterError> {
        let design = Design { least_type: self.design.least_points, ..self.design.clone() };
        svg::write(&self.pages(&design), design.sheet.size)
    }

    fn pages(&self, design: &Design) -> Vec<Page> {
        let front = design.has_title_page.then(|| layout::title_page(self.puzzles.len(), design));
        let plans = plan(&self.puzzles, design);
        front.into_iter().chain(plans.iter().map(|it| layout::page(it, design))).collect()
    }

    /// A change to `design` by which all type would be large enough.
    fn remedy(&self, design: Design) -> String {
        let fits = |design: &Design| self.pages(design).iter().all(|it| !it.is_cramped);
        let free = Design { per_page: None, solutions_per_page: None, ..design.clone() };
        if fits(&free) && (design.per_page.or(design.solutions_per_page)).is_some() {
            let plans = plan(&self.puzzles, &free);
            let fewest = |is_answer| {
                let places = plans.iter().filter_map(|it| match &it.content {
                    Content::Figures { figures, places }
                        if figures.first()?.is_answer == is_answer =>
                    {
                        Some(places)
                    }
                    _ => None,
                });
                places.min()
            };
            let answers =
                fewest(true).map(|it| format!(", and {it} solutions")).unwrap_or_default();
            return format!(
                "a page has room for {} of these puzzles{answers}",
                fewest(false).unwrap_or(&1)
            );
        }
        let a4 = Sheet::a4();
        let is_larger = a4.size.0 > design.sheet.size.0 && a4.size.1 > design.sheet.size.1;
        let grown = (1..=MOST_GROWTH).map(|step| design.sheet.grown(step));
        let mut larger = is_larger.then_some(a4).into_iter().chain(grown);
        match larger.find(|&sheet| fits(&Design { sheet, ..free.clone() })) {
            Some(sheet) if !fits(&free) => {
                format!("use paper of {sheet}, and set no number for a page")
            }
            _ => "shorten the title or the captions, or write an SVG".into(),
        }
    }
}

//! Booklets.

use std::fmt;
use std::num::NonZeroU32;

use grid_core::Grid;
use grid_explain::{Explainer, Level, Technique};
use grid_print::{Booklet, Font, PrintError, Puzzle, Sheet};
use grid_report::Rated;
use grid_solver::{Limits, Outcome};

use crate::Error;

/// Up to this order, chains cost little enough to rank the diabolical puzzles by.
const MOST_FOR_CHAINS: usize = 9;

// The limits of effort are counted in steps and not in time, so that a book comes out the same on
// every run. Each takes a few seconds to reach.

/// The solver's guesses times the cells of the grid, since a guess takes longer in a larger one.
const SOLVING_EFFORT: u64 = 200_000_000;
/// The same for a variant, whose guesses take longer still.
const VARIANT_SOLVING_EFFORT: u64 = 20_000_000;
/// For the techniques. A hard 25×25 takes some thousands.
const RATING_EFFORT: u64 = 20_000_000;

/// The kinds of file that a booklet can be.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "lowercase")
)]
#[non_exhaustive]
pub enum Document {
    /// Pages, with their font embedded.
    #[default]
    Pdf,
    /// One picture, with the pages one below another.
    Svg,
}

impl std::str::FromStr for Document {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        match &*name.to_lowercase() {
            "pdf" => Ok(Self::Pdf),
            "svg" => Ok(Self::Svg),
            _ => {
                Err(Error::invalid("the format, or else the file's extension, must be pdf or svg"))
            }
        }
    }
}

/// The kinds of file that a picture of one puzzle can be. It displays as its extension.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Image {
    /// Vectors, in the viewer's fonts.
    Svg,
    /// Pixels, 300 to the inch.
    #[cfg(feature = "png")]
    Png,
}

impl fmt::Display for Image {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(if *self == Self::Svg { "svg" } else { "png" })
    }
}

impl std::str::FromStr for Image {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        match &*name.to_lowercase() {
            "svg" => Ok(Self::Svg),
            #[cfg(feature = "png")]
            "png" => Ok(Self::Png),
            _ => Err(Error::invalid("an image must be svg or png")),
        }
    }
}

/// Lays puzzles out as a booklet. Each that has one solution is labelled with its level.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub struct Print {
    /// The kind of file. The default is a PDF, but a job of `grid-batch` goes by its output's name.
    pub document: Option<Document>,
    /// The heading of each page. The default names the rules.
    pub title: Option<String>,
    /// `a4`, which is the default, `a5`, `letter`, or a size such as `6x9in`.
    pub paper: Option<String>,
    /// The margin on every side, as in `15mm`.
    pub margin: Option<String>,
    /// More margin at the spine.
    pub gutter: Option<String>,
    /// 1, 2, 4 or 6 puzzles on each page.
    pub per_page: Option<usize>,
    /// Add answer pages.
    pub solutions: bool,
    /// Add answer pages, with this many on each.
    pub solutions_per_page: Option<usize>,
    /// Begin with a page that has the title alone.
    pub title_page: bool,
    /// Sort by size, kind and difficulty, and start a new page for each.
    pub sections: bool,
    /// Open each kind of puzzle with a page of its rules.
    pub instructions: bool,
    /// Keep all type at 16 points or more.
    pub large_print: bool,
    /// A caption for each puzzle, in their order.
    pub captions: Vec<String>,
    /// The number of the first puzzle, if it is not 1.
    pub first_number: Option<u32>,
    /// The number of the first page, if it is not 1.
    pub first_page: Option<NonZeroU32>,
    /// The font of a PDF. One is built in, except in WebAssembly.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub font: Option<Font>,
    /// When to give up on a puzzle's level and solution.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub limits: Limits,
}

impl Print {
    /// Whether there are answer pages.
    pub fn has_solutions(&self) -> bool {
        self.solutions || self.solutions_per_page.is_some()
    }

    /// Solves `puzzle`, and rates it just far enough to know its level. This is most of the work.
    ///
    /// Rating has a limit of effort, and so does solving unless the solution is to be printed.
    /// Reaching one gives [`Stop::Guesses`](grid_solver::Stop::Guesses). A timeout covers both.
    pub fn grade<'a>(&self, puzzle: &'a Grid) -> Rated<'a> {
        let mut limits = self.limits.clone();
        if !self.has_solutions() {
            let is_plain = puzzle.shape().plain().is_some();
            let effort = if is_plain { SOLVING_EFFORT } else { VARIANT_SOLVING_EFFORT };
            limits = limits.guesses(effort / puzzle.order().pow(2) as u64);
        }
        // Anything above hard is diabolical.
        let ceiling = match puzzle.order() {
            ..=MOST_FOR_CHAINS => Technique::ForcingChain.base_rating(),
            _ => *Level::Hard.ratings().end(),
        };
        let explainer = Explainer::new().with_limits(limits).with_ceiling(ceiling);
        let (outcome, difficulty) = explainer.with_effort(RATING_EFFORT).solve_and_rate(puzzle);
        Rated::new(puzzle, difficulty).with_outcome(outcome)
    }

    /// Fails if the title or the pages will not print, so that no work need be wasted.
    ///
    /// # Errors
    /// As for [`render`](Self::render).
    pub fn validate(&self) -> Result<(), Error> {
        self.render(&[]).map(drop)
    }

    /// The file for these [graded](Self::grade) `puzzles`.
    ///
    /// # Errors
    /// If a setting is invalid, the font lacks a character, or type would be too small.
    pub fn render(&self, puzzles: &[Rated<'_>]) -> Result<Vec<u8>, Error> {
        let booklet = self.booklet(puzzles)?;
        if self.document == Some(Document::Svg) {
            if self.font.is_some() {
                return Err(Error::invalid("a font is for a PDF; an SVG takes its viewer's fonts"));
            }
            let svg = booklet.to_svg().map(String::into_bytes);
            return svg.map_err(|error| Error::Invalid(format!("cannot print the title: {error}")));
        }
        let font = self.font.clone().or_else(built_in_font);
        let font = font.ok_or_else(|| Error::invalid("a PDF needs a font"))?;
        booklet.to_pdf_in(&font).map_err(|error| {
            let lacks_glyph =
                matches!(&error, PrintError::Character(it) if !it.character().is_control());
            // A page has no built-in font, and offers neither another nor an SVG.
            let advice = if lacks_glyph && built_in_font().is_some() {
                "; try another font, or an SVG"
            } else {
                ""
            };
            Error::Invalid(format!("cannot print a PDF: {error}{advice}"))
        })
    }

    /// A picture of the [graded](Self::grade) puzzle, and then one of its solution if that is wanted and unique.
    ///
    /// # Errors
    /// If the font lacks a character of its rules.
    pub fn pictures(&self, rated: &Rated<'_>, image: Image) -> Result<Vec<Vec<u8>>, Error> {
        let puzzle = self.labelled(rated);
        match image {
            Image::Svg => {
                let pictures = [puzzle.to_svg()].into_iter().chain(puzzle.solution_to_svg());
                Ok(pictures.map(String::into_bytes).collect())
            }
            #[cfg(feature = "png")]
            Image::Png => {
                let font = self.font.clone().or_else(built_in_font);
                let font = font.ok_or_else(|| Error::invalid("a PNG needs a font"))?;
                let cause = "the font lacks a character of its rules; try another font, or an SVG";
                let picture = puzzle.to_png(&font).ok_or_else(|| Error::invalid(cause))?;
                Ok([picture].into_iter().chain(puzzle.solution_to_png(&font)).collect())
            }
        }
    }

    /// Only a unique solution is printed: a reader who found another would take it for a mistake.
    fn labelled(&self, rated: &Rated<'_>) -> Puzzle {
        let mut puzzle = Puzzle::new(rated.puzzle().clone());
        if let Some(it) = rated.difficulty().ok().filter(|_| rated.puzzle().blanks() > 0) {
            puzzle = puzzle.label(it.level().name()).difficulty(it.rating().tenths().into());
        }
        match rated.outcome().filter(|_| self.has_solutions()) {
            Some(Outcome::Unique(solution)) => puzzle.solution(solution.clone()),
            _ => puzzle,
        }
    }

    fn booklet(&self, puzzles: &[Rated<'_>]) -> Result<Booklet, Error> {
        let paper = self.paper.as_deref().unwrap_or("a4");
        let paper: Sheet = paper.parse().map_err(Error::of(&["paper"]))?;
        let length = |text: &Option<String>| text.as_deref().map(str::parse).transpose();
        let margin = length(&self.margin).map_err(Error::of(&["margin"]))?;
        let gutter = length(&self.gutter).map_err(Error::of(&["gutter"]))?;
        let captions = self.captions.iter().map(String::as_str).chain(std::iter::repeat(""));
        let puzzles =
            puzzles.iter().zip(captions).map(|(it, caption)| self.labelled(it).caption(caption));
        let mut booklet = Booklet::new(puzzles)
            .titled_by_rules()
            .sheet(paper.margins(margin, gutter).map_err(Error::of(&["margin", "gutter"]))?)
            .title_page(self.title_page)
            .sections(self.sections)
            .instructions(self.instructions)
            .large_print(self.large_print)
            .first_number(self.first_number.unwrap_or(1))
            .first_page(self.first_page.unwrap_or(NonZeroU32::MIN));
        if let Some(title) = &self.title {
            booklet = booklet.title(title);
        }
        if let Some(count) = self.per_page {
            booklet = booklet.per_page(count).map_err(Error::of(&["per-page"]))?;
        }
        let Some(count) = self.solutions_per_page else { return Ok(booklet) };
        booklet.solutions_per_page(count).map_err(Error::of(&["solutions-per-page"]))
    }
}

/// A page downloads the font only when it prints, so WebAssembly leaves it out.
fn built_in_font() -> Option<Font> {
    if cfg!(target_family = "wasm") { None } else { Some(Font::default()) }
}

//! `grid generate` and `grid print`.

use std::num::NonZeroU32;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use grid_batch::{Format, Job, Operation, PrintFiles};
use grid_sudoku::generate::Symmetry;
use grid_sudoku::print::Font;
use grid_sudoku::{Document, Generate, Image, Print};

use super::Action;
use crate::args::{
    DifficultyArgs, InputArgs, RulesArgs, SeedArgs, TimeoutArgs, format_parser, one_of,
    parse_seconds,
};
use crate::terminal::Terminal;

const SYMMETRIES: [&str; 7] = [
    "none",
    "rotate180",
    "rotate90",
    "mirror-left-right|mirror",
    "mirror-top-bottom|flip",
    "diagonal",
    "antidiagonal|anti-diagonal",
];

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  grid generate -n 24 --level hard | grid print -o booklet.pdf
  grid generate --size 6 --symmetry rotate180 --format boxed
  grid generate --variant thermo,kropki --level medium --format link
  grid generate --from draft.txt --level easy
  grid generate --rules mudoku --size 7 --solved --seed 1")]
pub(crate) struct GenerateArgs {
    /// How many to make
    #[arg(short = 'n', long, value_name = "N", default_value_t = 1)]
    count: u64,

    /// Rows and columns, up to 25 [default: 9, or as --box implies]
    #[arg(long, value_name = "N")]
    size: Option<usize>,

    #[command(flatten)]
    rules: RulesArgs,

    /// Keep the constraints and givens of this file or link, and add givens to finish it
    #[arg(long, value_name = "DRAFT")]
    from: Option<PathBuf>,

    #[command(flatten)]
    difficulty: DifficultyArgs,

    /// A symmetry for the pattern of givens, and for any regions, cages, lines and other clues
    #[arg(long, default_value = "none", value_parser = one_of::<Symmetry>(&SYMMETRIES))]
    symmetry: Symmetry,

    /// Make full grids instead of puzzles
    #[arg(long, conflicts_with_all = ["level", "rating", "technique", "clues", "symmetry"])]
    solved: bool,

    #[command(flatten)]
    seed: SeedArgs,

    /// Stop after this many seconds, with the puzzles made so far
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    timeout: Option<Duration>,

    /// How to print the puzzles; auto is line
    #[arg(short, long, default_value = "auto", value_parser = format_parser())]
    format: Format,

    /// Write to FILE, which is replaced only when the run is complete
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl GenerateArgs {
    pub(super) fn into_action(self, terminal: &Terminal) -> Action {
        let RulesArgs { rules, blocks, variants } = self.rules;
        let DifficultyArgs { level, rating, technique, clues } = self.difficulty;
        let request = Generate {
            size: self.size,
            rules,
            blocks,
            variants,
            from: None,
            level,
            ratings: rating,
            technique,
            clues,
            symmetry: self.symmetry,
            solved: self.solved,
            seed: self.seed.resolve(terminal),
            limits: TimeoutArgs { timeout: self.timeout }.limits(),
        };
        let job = Job { format: self.format, output: self.output, ..Job::default() };
        Action::run(job, Operation::Generate { request, count: self.count, from: self.from })
    }
}

/// The flags that only a booklet has a use for.
const PAGE_FLAGS: [&str; 14] = [
    "output",
    "format",
    "title",
    "paper",
    "margin",
    "gutter",
    "per_page",
    "solutions_per_page",
    "title_page",
    "sections",
    "instructions",
    "large_print",
    "label",
    "first_page",
];

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  grid generate -n 24 --level hard | grid print -o booklet.pdf
  grid print puzzles.txt --title 'Week 12' --per-page 6 --solutions --paper letter -o week12.pdf
  grid print puzzles.txt --paper 6x9in --gutter 0.25in --title-page --sections --solutions -o book.pdf
  grid print puzzles.txt --out-dir pictures --image png --solutions")]
pub(crate) struct PrintArgs {
    /// The file to write: .pdf or .svg
    #[arg(short, long, value_name = "FILE", required_unless_present = "out_dir")]
    output: Option<PathBuf>,

    /// Write a picture of each puzzle, and under --solutions of each answer, into DIR
    #[arg(long, value_name = "DIR", conflicts_with_all = PAGE_FLAGS)]
    out_dir: Option<PathBuf>,

    /// The kind of those pictures [default: svg]
    #[arg(long, requires = "out_dir", conflicts_with = "output", value_parser = one_of::<Image>(&["svg", "png"]))]
    image: Option<Image>,

    /// With --out-dir, replace files that differ
    #[arg(long, requires = "out_dir", conflicts_with = "output")]
    force: bool,

    /// The kind of file, if its extension does not say
    #[arg(short, long, value_parser = one_of::<Document>(&["pdf", "svg"]))]
    format: Option<Document>,

    /// The heading of each page [default: the kind of the puzzles]
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,

    /// The size of the pages: a4, a5, letter, or as in 6x9in and 127x203mm
    #[arg(long, value_name = "SIZE", default_value = "a4")]
    paper: String,

    /// The margin on every side, as in 15mm or 0.5in [default: 17mm, or less on small pages]
    #[arg(long, value_name = "LENGTH")]
    margin: Option<String>,

    /// More margin at the spine: on the left of odd pages, and the right of even ones
    #[arg(long, value_name = "LENGTH")]
    gutter: Option<String>,

    /// Puzzles on each page: 1, 2, 4 or 6 [default: 4, or fewer where they would be too small]
    #[arg(long, value_name = "N")]
    per_page: Option<usize>,

    /// Add answer pages
    #[arg(long)]
    solutions: bool,

    /// Add answer pages with up to 12 on each [default: 6, or fewer for large grids]
    #[arg(long, value_name = "N")]
    solutions_per_page: Option<usize>,

    /// Begin with a page that has the title alone
    #[arg(long)]
    title_page: bool,

    /// Sort by size, kind and rising difficulty, and start a new page for each
    #[arg(long)]
    sections: bool,

    /// Open each kind of puzzle with a page of its rules
    #[arg(long)]
    instructions: bool,

    /// Keep all type at 16 pt or more
    #[arg(long)]
    large_print: bool,

    /// Caption each puzzle with this column or key
    #[arg(long, value_name = "NAME")]
    label: Option<String>,

    /// The number of the first puzzle
    #[arg(long, value_name = "N", default_value_t = 1)]
    first_number: u32,

    /// The number of the first page
    #[arg(long, value_name = "N", default_value = "1")]
    first_page: NonZeroU32,

    /// A TrueType or OpenType font to embed [default: DejaVu Sans]
    #[arg(long, value_name = "FILE")]
    font: Option<PathBuf>,

    #[command(flatten)]
    timeout: TimeoutArgs,
    #[command(flatten)]
    input: InputArgs,
}

impl PrintArgs {
    pub(super) fn into_action(self) -> Result<Action> {
        let font = |path: &PathBuf| {
            let read = || anyhow::Ok(Font::new(std::fs::read(path)?)?);
            read().with_context(|| format!("--font {}", path.display()))
        };
        let request = Print {
            document: self.format,
            title: self.title,
            paper: Some(self.paper),
            margin: self.margin,
            gutter: self.gutter,
            per_page: self.per_page,
            solutions: self.solutions,
            solutions_per_page: self.solutions_per_page,
            title_page: self.title_page,
            sections: self.sections,
            instructions: self.instructions,
            large_print: self.large_print,
            captions: Vec::new(),
            first_number: Some(self.first_number),
            first_page: Some(self.first_page),
            font: self.font.as_ref().map(font).transpose()?,
            limits: self.timeout.limits(),
        };
        let image = self.out_dir.as_ref().map(|_| self.image.unwrap_or(Image::Svg));
        let job = Job {
            output: self.output,
            out_dir: self.out_dir,
            force: self.force,
            ..self.input.into()
        };
        Ok(Action::run(job, Operation::Print(PrintFiles { request, label: self.label, image })))
    }
}

//! The flags that commands share. Each command's own are beside its code.

use std::hash::{BuildHasher, RandomState};
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use grid_batch::{Format, Job};
use grid_sudoku::base::InputFormat;
use grid_sudoku::explain::{Level, Rating, Technique};
use grid_sudoku::solver::Backend;
use grid_sudoku::{Limits, Rate, Read};

use crate::terminal::Terminal;

/// The names of the output formats. Further spellings follow a `|`.
const FORMATS: [(&str, Format); 11] = [
    ("auto", Format::Auto),
    ("line", Format::Line),
    ("grid", Format::Grid),
    ("boxed", Format::Boxed),
    ("marks", Format::Marks),
    ("csv", Format::Csv),
    ("tsv", Format::Tsv),
    ("json|jsonl", Format::Json),
    ("fpuzzles|f-puzzles", Format::Fpuzzles),
    ("link", Format::Link),
    ("iss", Format::Iss),
];

#[derive(Args)]
pub(crate) struct Streams {
    #[command(flatten)]
    pub(crate) input: InputArgs,
    #[command(flatten)]
    pub(crate) output: OutputArgs,
}

#[derive(Args)]
#[command(next_help_heading = "Input")]
pub(crate) struct InputArgs {
    /// Files, directories, one-line puzzles, or - [default: standard input]
    #[arg(value_name = "INPUT")]
    pub(crate) paths: Vec<PathBuf>,

    #[command(flatten)]
    pub(crate) rules: RulesArgs,

    /// In directories, read the files that match, and no others; !GLOB excludes
    #[arg(long, value_name = "GLOB")]
    pub(crate) glob: Vec<String>,

    /// Read the input as this format
    #[arg(long, value_name = "FORMAT", default_value = "auto", value_parser = one_of::<InputFormat>(&["auto", "line", "grid", "csv|tsv", "json|jsonl", "opensudoku|xml", "pls", "acs", "codejam|vestigium"]))]
    input_format: InputFormat,

    /// The symbols for 1, 2, 3 and so on: 1-9A-G, 0-F, A-P
    #[arg(long, value_name = "SYMBOLS")]
    symbols: Option<String>,

    /// The column of a table, or key of an object, that holds the puzzle
    #[arg(long, value_name = "NAME")]
    pub(crate) column: Option<String>,

    /// The encoding of input that is not UTF-8 and has no byte-order mark: windows-1252, utf-16le
    #[arg(long, value_name = "NAME")]
    encoding: Option<String>,

    /// Answer a puzzle that has rules which cannot be read, under the rest of its rules
    #[arg(long)]
    known_rules_only: bool,
}

#[derive(Args)]
pub(crate) struct RulesArgs {
    /// Whether blocks count; auto goes by what the input says, or else by what its puzzles show
    #[arg(long, default_value = "auto", value_parser = one_of::<String>(&["auto", "sudoku", "mudoku|latin"]))]
    pub(crate) rules: Option<String>,

    /// Rows and columns of a Sudoku block, as in 2x3
    #[arg(long = "box", value_name = "RxC")]
    pub(crate) blocks: Option<String>,

    /// Further rules: diagonal, windoku, anti-knight, anti-king, disjoint, non-consecutive; to generate, also jigsaw, killer, kenken, futoshiki, thermo, arrow, kropki, xv, renban, whispers, sandwich, skyscraper
    #[arg(long = "variant", value_name = "NAME,…", value_delimiter = ',')]
    pub(crate) variants: Vec<String>,
}

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub(crate) struct OutputArgs {
    /// How to print results; auto goes by the name of the output, or else by the form of each record
    #[arg(short, long, default_value = "auto", value_parser = format_parser())]
    format: Format,

    /// Copy these columns or keys of the input into CSV or JSON results
    #[arg(long, value_name = "NAME,…", value_delimiter = ',')]
    pub(crate) keep: Vec<String>,

    /// Copy all of them
    #[arg(long, conflicts_with = "keep")]
    pub(crate) keep_all: bool,

    /// Write to FILE, which is replaced only when the run is complete; .csv, .tsv, .jsonl, .json and .gz choose its format
    #[arg(short, long, value_name = "FILE")]
    pub(crate) output: Option<PathBuf>,

    /// Write one file for each input file, in a mirror of the input tree
    #[arg(long, value_name = "DIR", conflicts_with = "output")]
    pub(crate) out_dir: Option<PathBuf>,

    /// With --out-dir, finish an earlier run: skip the files that it completed
    #[arg(long, requires = "out_dir", conflicts_with = "output")]
    pub(crate) resume: bool,

    /// With --out-dir, also replace files that grid did not write, or that have changed since
    #[arg(long, requires = "out_dir", conflicts_with = "output")]
    pub(crate) force: bool,

    /// Write a row for each input file to FILE, as CSV unless its name says otherwise
    #[arg(long, value_name = "FILE")]
    pub(crate) report: Option<PathBuf>,
}

#[derive(Args)]
pub(crate) struct DifficultyArgs {
    /// easy, medium, hard or diabolical
    #[arg(long)]
    pub(crate) level: Option<Level>,

    /// A rating, or a range of them: 3.0..4.5, 7.., ..2
    #[arg(long, value_name = "MIN..MAX", value_parser = parse_ratings)]
    pub(crate) rating: Option<RangeInclusive<Rating>>,

    /// The technique of the hardest step, as in xy-wing
    #[arg(long, value_name = "NAME", value_parser = parse_technique)]
    pub(crate) technique: Option<Technique>,

    /// A number of givens, or a range
    #[arg(long, value_name = "MIN..MAX", value_parser = parse_clues)]
    pub(crate) clues: Option<RangeInclusive<usize>>,
}

#[derive(Args)]
pub(crate) struct SeedArgs {
    /// The same seed and flags give the same puzzles [default: a random one, which is reported]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

#[derive(Args)]
pub(crate) struct TimeoutArgs {
    /// Give up on a puzzle after this many seconds
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    pub(crate) timeout: Option<Duration>,
}

#[derive(Args)]
pub(crate) struct ReasoningArgs {
    /// Stop short of nested chains, which are slow: a puzzle that needs them gets a lower bound
    #[arg(long)]
    quick: bool,

    #[command(flatten)]
    pub(crate) limit: TimeoutArgs,
}

#[derive(Args)]
pub(crate) struct SearchArgs {
    #[command(flatten)]
    pub(crate) timeout: TimeoutArgs,

    /// The vector instructions to use [default: the fastest]
    #[arg(long, value_name = "NAME", value_parser = backend_parser(), hide_short_help = true)]
    pub(crate) backend: Option<Backend>,
}

impl From<Streams> for Job {
    fn from(Streams { input, output }: Streams) -> Self {
        let OutputArgs { format, keep, keep_all, output, out_dir, resume, force, report } = output;
        Self { format, keep, keep_all, output, out_dir, resume, force, report, ..input.into() }
    }
}

impl From<InputArgs> for Job {
    fn from(input: InputArgs) -> Self {
        let InputArgs { input_format: format, symbols, column, encoding, known_rules_only, .. } =
            input;
        let RulesArgs { rules, blocks, variants } = input.rules;
        let read =
            Read { rules, blocks, variants, known_rules_only, format, symbols, column, encoding };
        Self { inputs: input.paths, globs: input.glob, read, ..Self::default() }
    }
}

impl SeedArgs {
    /// The seed. If the user gave none, a note tells the one that was drawn.
    pub(crate) fn resolve(&self, terminal: &Terminal) -> u64 {
        self.seed.unwrap_or_else(|| {
            let seed = RandomState::new().hash_one(()) >> 32;
            terminal.note(&format!("--seed {seed} repeats this run"));
            seed
        })
    }
}

impl TimeoutArgs {
    pub(crate) fn limits(&self) -> Limits {
        self.timeout.into_iter().fold(Limits::new(), Limits::timeout)
    }
}

impl SearchArgs {
    pub(crate) fn resolve(&self) -> (Limits, Backend) {
        (self.timeout.limits(), self.backend.unwrap_or_default())
    }
}

impl From<ReasoningArgs> for Rate {
    fn from(args: ReasoningArgs) -> Self {
        Self { quick: args.quick, limits: args.limit.limits() }
    }
}

/// Parses one of `names`, which the help lists. Further spellings may follow each, after a `|`.
pub(crate) fn one_of<T>(names: &[&'static str]) -> impl TypedValueParser<Value = T> + use<T>
where
    T: FromStr<Err: std::error::Error + Send + Sync> + Clone + Send + Sync + 'static,
{
    let value = |spellings: &&'static str| {
        let (name, others) = spellings.split_once('|').unwrap_or((spellings, spellings));
        PossibleValue::new(name).aliases(others.split('|'))
    };
    PossibleValuesParser::new(names.iter().map(value)).try_map(|name| name.parse::<T>())
}

pub(crate) fn parse_seconds(text: &str) -> Result<Duration> {
    match text.parse::<f64>() {
        Ok(seconds) if seconds > 0.0 => {
            Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
        }
        _ => bail!("expected a number of seconds above 0, as in 2.5"),
    }
}

pub(crate) fn format_parser() -> impl TypedValueParser<Value = Format> {
    one_of::<String>(&FORMATS.map(|(names, _)| names)).map(|name| {
        let row = FORMATS.iter().find(|(names, _)| names.split('|').any(|it| it == name));
        row.map_or(Format::Auto, |&(_, format)| format)
    })
}

fn backend_parser() -> impl TypedValueParser<Value = Backend> {
    one_of(&Backend::available().iter().map(Backend::name).collect::<Vec<_>>())
}

fn parse_ratings(text: &str) -> Result<RangeInclusive<Rating>> {
    parse_range(text, Rating::from_tenths(0)..=Rating::from_tenths(u8::MAX))
}

fn parse_clues(text: &str) -> Result<RangeInclusive<usize>> {
    parse_range(text, 0..=usize::MAX)
}

/// Both ends are included, and one that is left out is that of `widest`.
fn parse_range<T>(text: &str, widest: RangeInclusive<T>) -> Result<RangeInclusive<T>>
where
    T: FromStr<Err: std::error::Error + Send + Sync + 'static> + PartialOrd + Copy,
{
    let (low, high) = text.split_once("..").unwrap_or((text, text));
    let end = |text: &str, default: T| if text.is_empty() { Ok(default) } else { text.parse() };
    let range = end(low, *widest.start())?..=end(high.trim_start_matches('='), *widest.end())?;
    ensure!(!range.is_empty(), "the range must go from low to high");
    Ok(range)
}

fn parse_technique(text: &str) -> Result<Technique, String> {
    let names =
        || Technique::ALL.iter().map(|technique| technique.name().to_lowercase().replace(' ', "-"));
    text.parse().map_err(|_| format!("expected one of {}", names().collect::<Vec<_>>().join(", ")))
}

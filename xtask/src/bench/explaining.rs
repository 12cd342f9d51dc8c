//! Explaining variants: how far it reaches, how its grades agree with other judges, and its speed.

use std::collections::BTreeMap;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};

use super::harness::{Bench, heading};
use super::race::Call;
use crate::shell;

const PENCILMARK: &str = "pencilmark==1.0.0rc1";
/// So many puzzles of each level are raced, since `pencilmark` takes seconds for a killer.
const EACH: usize = 6;

pub(super) fn run(bench: &Bench) -> Result<()> {
    let folder = bench.corpus.join("../variants");
    if !folder.is_dir() {
        println!("\nThere is no folder variants beside the corpus.");
        return Ok(());
    }
    heading("Explained to the end within 10 s each", &["Set", "Puzzles", "Explained"]);
    for (name, column) in [("graded", "id"), ("tatham", "id"), ("links", "url")] {
        let flags = format!("explain --timeout 10 --known-rules-only -f json --column {column}");
        let output = bench.once(&bench.grid(&flags).arg(folder.join(format!("{name}.tsv"))))?.0;
        let explained = output.matches(r#""status":"rated""#).count();
        println!("| `{name}.tsv` | {} | {explained} |", output.lines().count());
    }
    let (killers, pace) = race_pencilmark(bench)?;
    heading("Rank correlation of the ratings", &["Puzzles", "Judge", "Correlation"]);
    let graded = judged(bench, &folder.join("graded.tsv"), "id", "kind,rank")?;
    graded.iter().for_each(|(kind, pairs)| {
        println!("| {kind} | Tatham's levels | {:.2} |", correlation(pairs))
    });
    println!("| generated killers | `pencilmark` | {:.2} |", correlation(&killers));
    let people = bench.corpus.join("rated/human-times.csv");
    for (column, judge) in
        [("mean_seconds", "players' times"), ("d_to", "that data's difficulty `d_to`")]
    {
        for pairs in judged(bench, &people, "puzzle", column)?.values() {
            println!("| plain Sudoku | {judge} | {:.2} |", correlation(pairs));
        }
    }
    heading(
        "ms for a generated 9×9",
        &["Kind", "`grid rate`", "`pencilmark`", "Speed", "`grid hint`"],
    );
    println!("{}", pace.join("\n"));
    Ok(())
}

/// Our rating of a puzzle, and another judge's.
type Pair = (f64, f64);

/// The pairs for the puzzles in a `column` of `file`. The last of the `kept` columns has the other
/// judge's number, and any before it names a group.
fn judged(
    bench: &Bench,
    file: &Path,
    column: &str,
    kept: &str,
) -> Result<BTreeMap<String, Vec<Pair>>> {
    let output = bench
        .once(&bench.grid(&format!("rate -f tsv --column {column} --keep {kept}")).arg(file))?
        .0;
    let rows = Vec::from_iter(output.lines().map(|line| Vec::from_iter(line.split('\t'))));
    let rating = rows[0].iter().position(|&it| it == "rating").context("there is no rating")?;
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for row in &rows[1..] {
        let kept = &row[row.len() - kept.split(',').count()..];
        let (theirs, group) = kept.split_last().context("a row is empty")?;
        groups.entry(group.concat()).or_default().push((row[rating].parse()?, theirs.parse()?));
    }
    Ok(groups)
}

/// The pairs for killers, and a row of times for each kind, over the puzzles that both finish.
fn race_pencilmark(bench: &Bench) -> Result<(Vec<Pair>, Vec<String>)> {
    let environment = shell::target().join("pencilmark");
    let python = environment.join("bin/python");
    shell::run(Command::new("python3").args(["-m", "venv"]).arg(environment))?;
    shell::run(Command::new(&python).args(["-m", "pip", "install", "--quiet", PENCILMARK]))?;
    let (file, mut killers, mut rows) =
        (bench.scratch.path().join("links.txt"), Vec::new(), Vec::new());
    for kind in ["killer", "thermo", "kropki"] {
        let generate = |level| {
            bench.once(&bench.grid(&format!(
                "generate --seed 1 -n {EACH} --variant {kind} --level {level} -f link"
            )))
        };
        let links = ["easy", "medium", "hard"]
            .into_iter()
            .map(|it| Ok(generate(it)?.0))
            .collect::<Result<String>>()?;
        std::fs::write(&file, &links)?;
        let script = shell::root().join("crates/python/bench_pencilmark.py");
        let cards = bench.once(&Call::new(&python, "-P").arg(script).arg(&file))?.0;
        let card = |line: &str| {
            line.split_once(' ').and_then(|it| it.0.parse().ok().zip(it.1.parse().ok()))
        };
        let finished: Vec<(_, Pair)> =
            links.lines().zip(cards.lines()).filter_map(|it| Some((it.0, card(it.1)?))).collect();
        // Its time to load a link is not counted, so ours reads plain text.
        std::fs::write(&file, String::from_iter(finished.iter().map(|it| format!("{}\n", it.0))))?;
        std::fs::write(
            &file,
            bench.once(&bench.grid("show --known-rules-only -f line").arg(&file))?.0,
        )?;
        let calls = ["rate", "hint"].map(|it| bench.grid(it).arg(&file));
        if kind == "killer" {
            let ratings = bench.once(&calls[0])?.0;
            let ratings = ratings
                .lines()
                .filter(|it| !it.starts_with('#'))
                .filter_map(|it| it.split(' ').nth(1)?.parse().ok());
            killers = ratings.zip(finished.iter().map(|(_, (grade, _))| *grade)).collect();
        }
        let (times, theirs) =
            (bench.race(&calls)?, finished.iter().map(|(_, (_, seconds))| seconds).sum::<f64>());
        let [ours, theirs, hint] =
            [times[0], theirs, times[1]].map(|it| it * 1e3 / finished.len() as f64);
        rows.push(format!(
            "| {kind} | {ours:.1} | {theirs:.0} | {:.0}× | {hint:.1} |",
            theirs / ours
        ));
    }
    Ok((killers, rows))
}

/// Spearman's, with ties at the mean of their ranks.
fn correlation(pairs: &[Pair]) -> f64 {
    let centred = |values: Vec<f64>| {
        let rank =
            |own: &f64| values.iter().map(|it| f64::from(own.total_cmp(it) as i8)).sum::<f64>();
        Vec::from_iter(values.iter().map(rank))
    };
    let (ours, theirs) = pairs.iter().copied().unzip();
    let (ours, theirs) = (centred(ours), centred(theirs));
    let dot = |one: &[f64], other: &[f64]| one.iter().zip(other).map(|(a, b)| a * b).sum::<f64>();
    dot(&ours, &theirs) / (dot(&ours, &ours) * dot(&theirs, &theirs)).sqrt()
}

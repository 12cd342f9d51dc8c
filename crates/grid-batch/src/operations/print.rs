//! Printing a booklet, or pictures.

use anyhow::{Context, Result, ensure};
use grid_sudoku::base::ReadOptions;
use grid_sudoku::explain::ExplainError;
use grid_sudoku::report::Rated;
use grid_sudoku::solver::{Outcome, Stop};
use grid_sudoku::{Image, Print, Record, Status};
use rayon::prelude::*;

use super::pictures;
use crate::input::{Batch, Cursor, Ending, Listing, Reading, Rows, Source, Work};
use crate::messages::{Console, Kind, Messages, describe};
use crate::output::{Destination, Inputs, Ledger};
use crate::pipeline::Session;
use crate::{Event, Exit, Format, Summary, Tally};

/// How the records of a job are printed.
#[derive(Clone, Debug, Default)]
pub struct PrintFiles {
    /// The design.
    pub request: Print,
    /// Caption each puzzle with this column or key.
    pub label: Option<String>,
    /// Write a picture of this kind for each puzzle into the job's `out_dir`, and no booklet.
    pub image: Option<Image>,
}

pub(super) fn run(files: &PrintFiles, session: &Session<'_>) -> Result<Summary> {
    let (job, console, PrintFiles { request, label, image }) =
        (session.job, &session.console, files);
    ensure!(image.is_none() || job.out_dir.is_some(), "--image needs --out-dir");
    ensure!(job.report.is_none() && !job.resume, "printing has no report, and cannot be resumed");
    let by_name = || job.output.as_ref()?.extension()?.to_str()?.parse().ok();
    let document = request.document.or_else(by_name);
    ensure!(
        document.is_some() || image.is_some(),
        "name the output NAME.pdf or NAME.svg, or pass --format"
    );
    let request = &Print { document, ..request.clone() };
    request.validate()?;
    let listing = Listing::new(&job.inputs, &job.globs, None, None)?;
    let inputs = Inputs { sources: &listing.sources, others: &[] };
    let single = || Destination::single(job.output.as_deref(), Format::Auto, inputs);
    let mut destination = image.is_none().then(single).transpose()?;
    let mut ledger = Ledger::new(console, None, &listing, &[]);
    let reading =
        Reading::new(label.iter().fold(job.read.to_options()?, ReadOptions::keep_field), false);

    let read = |(index, source)| Contents::read(&reading, source, index, console);
    let files: Vec<_> = listing.sources.iter().enumerate().map(read).collect();
    let grids: Vec<_> = files.iter().flat_map(|file| &file.records).map(Record::grid).collect();
    let captions =
        label.as_ref().map(|name| captions(name, &listing.sources, &files)).transpose()?;
    let request = &Print {
        captions: captions.unwrap_or_else(|| request.captions.clone()),
        ..request.clone()
    };
    console.tell(Event::Started(None));
    let graded: Vec<_> = grids.par_iter().map(|grid| request.grade(grid)).collect();
    session.limits.check()?;
    let booklet = image.is_none().then(|| request.render(&graded)).transpose()?;

    let mut rest = graded.iter();
    for (index, (source, file)) in listing.sources.iter().zip(&files).enumerate() {
        let (mut messages, mut tally) = (Messages::default(), file.tally.clone());
        for (record, rated) in file.records.iter().zip(&mut rest) {
            let (line, status) = (file.rows.of_line(record.line()), rated.solving_status());
            // A draft whose rules are not known is printed all the same.
            tally.count(if status == Status::Error { Status::Ok } else { status }, 1);
            if request.has_solutions() && status != Status::Unique {
                tally.fail(Exit::Negative, Some(line), || status.to_string());
            }
            if let Some(reason) = why_no_level(rated).filter(|_| image.is_none()) {
                let text = || format!("printed with no level, since {reason}");
                messages.add(Kind::Warning, &source.name(), line, text);
            }
        }
        console.show(&mut messages);
        destination
            .iter_mut()
            .try_for_each(|it| it.end_source(index, source, file.ending, &tally))?;
        ledger.close(source, Some(index), &tally);
    }
    ensure!(!grids.is_empty(), "there is no puzzle to print");
    if let Some((mut destination, booklet)) = destination.zip(booklet) {
        destination.write(&booklet)?;
        destination.finish(ledger.total(), console)?;
    }
    if let Some((&image, folder)) = image.as_ref().zip(job.out_dir.as_ref()) {
        pictures::write(request, image, &graded, folder, job.force)?;
    }
    ledger.finish()
}

/// The field `name` of each record, on one line. A record may lack it, but no file may.
fn captions(name: &str, sources: &[Source], files: &[Contents]) -> Result<Vec<String>> {
    let mut captions = Vec::new();
    for (source, file) in sources.iter().zip(files).filter(|(_, file)| !file.records.is_empty()) {
        let fields = file.records.iter().map(|it| it.origin().field(name));
        fields
            .clone()
            .flatten()
            .next()
            .with_context(|| format!("--label: {} has no column or key {name:?}", source.name()))?;
        let values = fields.map(|it| {
            it.filter(|it| !it.is_json() || it.value() != "null").map_or("", |it| it.value())
        });
        captions.extend(values.map(|it| Vec::from_iter(it.split_whitespace()).join(" ")));
    }
    Ok(captions)
}

/// What kept a puzzle from getting a level, if that deserves a warning.
fn why_no_level(rated: &Rated<'_>) -> Option<String> {
    let stop = match (rated.outcome(), rated.difficulty()) {
        (Some(&Outcome::Stopped(stop)), _) | (_, Err(ExplainError::Stopped(stop))) => Some(stop),
        _ => None,
    };
    match (stop, rated.solving_status()) {
        (Some(Stop::UncertainRules), _) => Some("its rules are not known for sure".into()),
        (Some(Stop::Guesses), _) => Some("finding it takes too much effort".into()),
        (Some(_), Status::Unique) => Some("time ran out".into()),
        (None, Status::Unique) => None,
        (_, status) => Some(format!("its status is {status}")),
    }
}

/// The readable records of one source, and the tally of the others.
#[derive(Default)]
struct Contents {
    records: Vec<Record>,
    tally: Tally,
    ending: Ending,
    rows: Rows,
}

impl Contents {
    fn read(reading: &Reading, source: &Source, index: usize, console: &Console<'_>) -> Self {
        let (mut cursor, mut batch) = (Cursor::open(reading, source, index), Batch::default());
        while cursor.fill(&mut batch, usize::MAX / 2, Work::Copying(1)) {}
        let (name, mut messages, mut contents) =
            (source.name(), Messages::default(), Self::default());
        messages.source = index;
        // The first stretch is the whole source, unless that is a pipe, whose rows are its lines.
        let rows = batch.parts[0].rows.clone();
        for record in batch.records {
            match record {
                Ok(record) => {
                    messages.warn_of_doubts(
                        &name,
                        rows.of_line(record.line()),
                        record.grid().shape(),
                    );
                    contents.records.push(record);
                }
                Err(error) => {
                    let line = rows.of_error(&error);
                    contents.tally.count(Status::Error, 1);
                    contents.tally.fail(Exit::Trouble, line, || describe(&error));
                    messages.add_fault(Kind::Error, &name, &error, line.unwrap_or(1));
                }
            }
        }
        for part in batch.parts {
            for warning in &part.warnings {
                let line = rows.of_error(warning).unwrap_or(1);
                messages.add_fault(Kind::Warning, &name, warning, line);
            }
            contents.ending = part.ending.unwrap_or_default();
        }
        console.show(&mut messages);
        Self { rows, ..contents }
    }
}

//! Running a command over all its input, on every thread.

use std::io::{self, IsTerminal};
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use anyhow::{Result, ensure};
use grid_core::{ReadOptions, Record};
use grid_report::Table;

use crate::args::{DestinationArgs, Format, InputArgs, Streams};
use crate::exit::Exit;
use crate::files::{self, FileId};
use crate::input::{Batch, Cursor, Feed, Job, Listing, Original, Reading, Source};
use crate::output::{
    Destination, Entry, Inputs, Ledger, Mirror, Naming, Page, Queue, Report, Style, Writer,
};
use crate::tally::Tally;
use crate::terminal::Console;

/// What every command is run with.
pub(crate) struct Session {
    pub(crate) console: Console,
    /// The subcommand and the options that shape its results.
    pub(crate) call: String,
}

/// A command that gives one result for each record.
pub(crate) trait Task: Sync {
    type Answer;

    const STYLE: Style;

    /// The columns of its findings.
    fn columns(&self) -> &'static [&'static str];

    /// The share of a batch that one grid of `order` takes. Slow work comes in
    /// small batches, so that it spreads evenly and shows early.
    fn weight(order: usize) -> usize {
        match order {
            ..=9 => 1,
            10..=16 => Batch::FULL / 8,
            _ => 2 * Batch::FULL,
        }
    }

    /// One answer for each of `records`.
    fn answer<'r>(
        &self,
        records: impl Iterator<Item = &'r Record>,
    ) -> impl Iterator<Item = Self::Answer>;

    fn write(&self, record: &Record, answer: Self::Answer, entry: Entry<'_, '_>);

    fn read_options(&self, options: ReadOptions) -> ReadOptions {
        options
    }

    /// A further input, which must not be written over.
    fn original(&self) -> Option<&Original> {
        None
    }

    /// What the closing summary says after the number of records.
    fn summary(&self, tally: &Tally) -> String {
        tally.breakdown()
    }
}

/// The [weight](Task::weight) for work that is no slower than reading.
pub(crate) fn weight_by_cells(order: usize) -> usize {
    (order * order).div_ceil(81)
}

/// The [weight](Task::weight) of human reasoning, which is slow and uneven.
pub(crate) fn weight_of_reasoning(order: usize) -> usize {
    if order <= 9 { Batch::FULL / 32 } else { 2 * Batch::FULL }
}

pub(crate) fn run<T: Task>(task: &T, streams: &Streams, session: &Session) -> Result<Exit> {
    let (console, format, args) =
        (&session.console, streams.output.format, &streams.output.destination);
    let options = task.read_options(streams.input.read_options()?);
    let table = format.encoding().map(|encoding| Table::new(encoding, task.columns()));
    let mut listing = list(&streams.input, args)?;
    let (destination, ledger) = open(task, streams, &mut listing, session)?;
    if let Some(note) = format.note_on(args.output.as_deref()) {
        console.remark("note", &note);
    }

    let sources = &listing.sources[..];
    let is_typing =
        io::stdin().is_terminal() && sources.iter().any(|it| matches!(it, Source::Stdin));
    if !is_typing {
        console.start_progress(sources.iter().map(Source::size).sum());
    }
    let is_coloured = destination.is_coloured();
    let page = || Page::new(format, T::STYLE, table.as_ref(), is_coloured);
    let queue = Queue::new(Writer::new(destination, ledger, &page(), sources, console)?);
    let reading =
        Reading { sources, options, weigh: T::weight, takes_stamps: args.out_dir.is_some() };
    let feed = Mutex::new(Feed::new(&reading, rayon::current_num_threads()));
    rayon::broadcast(|_| {
        Worker { task, reading: &reading, queue: &queue, page: page() }.run(&feed)
    });
    Ok(queue.into_writer().finish(|tally| task.summary(tally))?.exit)
}

fn list(input: &InputArgs, args: &DestinationArgs) -> Result<Listing> {
    let out_dir = args.out_dir.as_deref().map(files::without_detours);
    Listing::new(
        input,
        out_dir.as_deref(),
        args.report.as_deref().filter(|path| Report::is_at(path)),
    )
}

/// Opens the outputs, unless they clash with each other or with an input. Under `--resume`, the
/// sources that are done leave the `listing`.
fn open<'s>(
    task: &impl Task,
    streams: &Streams,
    listing: &mut Listing,
    session: &'s Session,
) -> Result<(Destination, Ledger<'s>)> {
    let (args, original) = (&streams.output.destination, task.original());
    let inputs = Inputs { sources: &listing.sources, other: original.and_then(|it| it.file) };
    let clash = "--report needs a file of its own";
    let Some(directory) = args.out_dir.as_deref().map(files::without_detours) else {
        ensure!(
            args.report.as_deref().is_none_or(|it| !is_same_output(it, args.output.as_deref())),
            clash
        );
        let report = args.report.as_deref().map(|path| Report::open(path, inputs)).transpose()?;
        let destination = Destination::single(args.output.as_deref(), inputs)?;
        return Ok((destination, Ledger::new(&session.console, report, listing, &[])));
    };
    let naming = match streams.output.format {
        Format::Csv => Naming::Csv,
        Format::Json => Naming::Json,
        _ => Naming::Text,
    };
    let call = format!("{} {:?}", session.call, original.and_then(|it| it.puzzle.as_ref()));
    let mut mirror = Mirror::new(&directory, &streams.input.paths, &listing.sources, naming, call)?;
    let mut report = None;
    if let Some(path) = &args.report {
        ensure!(!mirror.will_write(path)?, clash);
        // The report may be meant for the same directory.
        std::fs::create_dir_all(&directory).ok();
        report = Some(Report::open(path, inputs)?);
    }
    let other = inputs.other;
    let done = mirror.start(&mut listing.sources, other, args.resume)?;
    Ok((Destination::mirror(mirror), Ledger::new(&session.console, report, listing, &done)))
}

/// Whether `report` leads where the `output` does, which is standard output if it has no path.
fn is_same_output(report: &Path, output: Option<&Path>) -> bool {
    let place = |path| {
        let file = files::follow_links(path);
        let directory = file.parent().map(|it| FileId::of(&Path::new(".").join(it)));
        (directory, file.file_name().map(ToOwned::to_owned))
    };
    match output {
        Some(output) => place(report) == place(output),
        None => FileId::of(report).is_some_and(|id| Some(id) == FileId::of_stdout()),
    }
}

struct Worker<'a, 'q, T> {
    task: &'a T,
    reading: &'a Reading<'a>,
    queue: &'a Queue<'q>,
    page: Page<'a>,
}

impl<'a, T: Task> Worker<'a, '_, T> {
    fn run(mut self, feed: &Mutex<Feed<'_>>) {
        let mut batch = Batch::default();
        let next_job =
            |batch: &mut Batch| feed.lock().unwrap_or_else(PoisonError::into_inner).next(batch);
        while let Some((ticket, job)) = next_job(&mut batch) {
            if let Job::Files(files) = job {
                for file in files {
                    let mut cursor = Cursor::open(self.reading, file);
                    let mut has_more = true;
                    while has_more {
                        has_more = cursor.fill(&mut batch, Batch::FULL);
                        if batch.is_full() {
                            self.answer(ticket, &mut batch);
                            self.queue.submit(ticket, &mut self.page, false);
                        }
                    }
                }
            }
            self.answer(ticket, &mut batch);
            self.queue.submit(ticket, &mut self.page, true);
        }
    }

    /// Empties `batch` onto the page.
    fn answer(&mut self, ticket: u64, batch: &mut Batch) {
        let (page, queue) = (&mut self.page, self.queue);
        let send = |page: &mut Page<'a>| queue.submit(ticket, page, false);
        let mut answers = self.task.answer(batch.records.iter().flatten());
        for part in &batch.parts {
            let file = &*self.reading.sources[part.source].name();
            page.start_stretch(part.source);
            for record in &batch.records[part.records.clone()] {
                match record {
                    Ok(record) => {
                        let answer = answers.next().expect("a task answers every record");
                        self.task.write(record, answer, Entry::new(page, &send, file, record));
                    }
                    Err(error) => page.failure(file, error, 1),
                }
                if page.is_full() {
                    send(page);
                }
            }
            part.warnings.iter().for_each(|warning| page.warning(file, warning));
            page.end_stretch(part.ending);
        }
        drop(answers);
        page.advance(batch.bytes);
        batch.clear();
    }
}

//! Generating.

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::Result;
use grid_sudoku::report::{Generated, Table};
use grid_sudoku::{Generate, Status};

use crate::input::{Ending, Listing, Original, Rows, Source};
use crate::messages::Messages;
use crate::output::{Destination, Entry, Inputs, Ledger, Page, Style, Writer};
use crate::pipeline::Session;
use crate::{Event, Exit, Severity, Summary};

/// How long the search may find nothing before the user is warned. Most requests take milliseconds.
const PATIENCE: Duration = Duration::from_secs(3);

pub(super) fn run(
    request: &Generate,
    count: u64,
    from: Option<&Path>,
    session: &Session<'_>,
) -> Result<Summary> {
    let (job, console) = (session.job, &session.console);
    let format = job.format.for_output(job.output.as_deref())?;
    let Original { puzzle: draft, file } = Original::read_draft(from, &job.read)?;
    if let Some((draft, path)) = draft.as_ref().zip(from) {
        let mut messages = Messages::default();
        messages.warn_of_doubts(&crate::escape::path(path), 1, draft.shape());
        console.show(&mut messages);
    }
    let mut generator = Generate { from: draft.or(request.from.clone()), ..request.clone() }
        .generator()?
        .expecting(count);
    let inputs = Inputs { sources: &[], others: file.as_slice() };
    let destination = Destination::single(job.output.as_deref(), format, inputs)?;
    let sources = [Source::Generated];
    let ledger = Ledger::new(console, None, &Listing::default(), &[]);
    let table = format.encoding().map(Table::new::<Generated>);
    let mut page = Page::new(format, Style::Grids, table.as_ref(), false);
    let mut writer = Writer::new(destination, ledger, &page, &sources, console)?;
    console.tell(Event::Started(Some(count)));
    let (mut made, mut last_made, mut patience) = (0, Instant::now(), PATIENCE);
    let name = sources[0].name();
    page.start_stretch(0, &Rows::default());
    while made < count
        && let Ok(puzzles) = generator.next_batch()
    {
        for (number, puzzle) in (made + 1..=count).zip(&puzzles) {
            format.admit(puzzle)?;
            let mut entry = Entry::new(&mut page, &|_| {}, &name, None, number);
            entry.count(Status::Unique, true);
            entry.grid(puzzle, &Generated::new(puzzle));
            page.advance(1);
            (made, last_made) = (number, Instant::now());
        }
        writer.write_page(&mut page)?;
        let tried = generator.attempts();
        console.tell(Event::Tried(tried));
        if last_made.elapsed() > patience {
            let seconds = last_made.elapsed().as_secs();
            let advice = "such puzzles are rare or do not exist: ask for less, or pass --timeout";
            let text = format!("no new puzzle in {seconds} s, with {tried} grids tried; {advice}");
            console.say(Severity::Warning, &text);
            patience *= 4;
        }
    }
    page.end_stretch(Some(Ending::default()));
    writer.write_page(&mut page)?;
    // A run that has made nothing must not replace a file.
    let keeps_file = made == 0 && count > 0 && job.output.as_ref().is_some_and(|it| it.is_file());
    let mut summary = if keeps_file { Summary::default() } else { writer.finish()? };
    summary.breakdown.clear();
    if let Some(end) = generator.ended().filter(|_| made < count) {
        let tried = generator.attempts();
        summary.shortfall =
            Some(format!("{end}, with {made} of {count} made, from {tried} grids tried"));
        summary.tally.exit = Exit::Negative;
    }
    Ok(summary)
}

//! Standard error: messages, the progress bar and the closing summary.

use std::io::{self, IsTerminal, Write};
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use anstream::{AutoStream, ColorChoice};
use grid_batch::{CheckFiles, Event, Message, Observer, Operation, Severity, Summary};
use grid_sudoku::Status;
use grid_sudoku::explain::Rating;
use grid_sudoku::report::escape_controls;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

/// Runs shorter than this show no progress.
const PATIENCE: Duration = Duration::from_millis(500);

/// A static, so that a fatal error on any thread can clear it.
static PROGRESS: OnceLock<ProgressBar> = OnceLock::new();

pub(crate) struct Terminal {
    quiet: bool,
    started: Instant,
    /// Results go to the terminal too, and must not land on the bar.
    shares_screen: bool,
}

impl Terminal {
    pub(crate) fn new(quiet: bool) -> Self {
        Self { quiet, started: Instant::now(), shares_screen: io::stdout().is_terminal() }
    }

    /// Shows a bar that is full at `total`, or else a spinner, if the run turns out long.
    fn start_progress(&self, total: Option<u64>) {
        if self.quiet || !io::stderr().is_terminal() {
            return;
        }
        let template = match total {
            Some(_) => "{spinner} {elapsed_precise} [{wide_bar}] {percent:>3}% {eta} left, {msg}",
            None => "{spinner} {elapsed_precise} {msg}",
        };
        let style = ProgressStyle::with_template(template)
            .expect("the template is valid")
            .progress_chars("=> ");
        let bar = PROGRESS.get_or_init(|| {
            ProgressBar::with_draw_target(total, ProgressDrawTarget::hidden()).with_style(style)
        });
        std::thread::spawn(|| {
            std::thread::sleep(PATIENCE);
            if !bar.is_finished() {
                bar.set_draw_target(ProgressDrawTarget::stderr());
                bar.enable_steady_tick(Duration::from_millis(100));
            }
        });
    }

    /// Prints a note, unless the run is quiet.
    pub(crate) fn note(&self, text: &str) {
        if !self.quiet {
            say(Severity::Note, text);
        }
    }

    /// Draws a bar for each rating, on a terminal only.
    fn histogram(&self, counts: &[(Rating, u64)]) {
        const WIDTH: u64 = 40;
        let largest = counts.iter().map(|&(_, count)| count).max().unwrap_or(1);
        if !self.quiet && io::stderr().is_terminal() && (counts.len() > 1 || largest > 1) {
            for (rating, count) in counts {
                let label = format!("{rating:>4} {}", rating.level());
                let bar = "█".repeat((count * WIDTH).div_ceil(largest) as usize);
                print(&format!("{label:<16}{bar} {count}"));
            }
        }
    }

    /// Closes the run of `operation`.
    pub(crate) fn summarise(&self, summary: &Summary, operation: &Operation) {
        clear_progress();
        if !self.quiet {
            self.print_totals(summary);
        }
        summary.shortfall.iter().for_each(|it| say(Severity::Error, it));
        self.histogram(&summary.ratings);
        let failures = summary.tally.of(Status::Unsolvable) + summary.tally.of(Status::Multiple);
        let is_lone_failure = (summary.tally.records(), failures) == (1, 1);
        if matches!(operation, Operation::Solve { .. })
            && is_lone_failure
            && io::stderr().is_terminal()
        {
            self.note("`grid audit` shows what to change");
        }
        if let Operation::Check(CheckFiles { group_by: Some(name), .. }) = operation {
            for (value, records, breakdown) in &summary.groups {
                let value = if value.is_empty() { "(none)" } else { value };
                let line = format!("  {name} {value}: {records} in all, {breakdown}");
                print(&escape_controls(&line));
            }
        }
    }

    fn print_totals(&self, totals: &Summary) {
        let (records, breakdown) = (totals.tally.records(), &totals.breakdown);
        let plural = |is_one| if is_one { "" } else { "s" };
        let (read, skipped, done) = (totals.files, totals.files_skipped, totals.files_resumed);
        let mut summary = format!("{records} puzzle{}", plural(records == 1));
        if read > 1 || skipped + done > 0 {
            summary += &format!(" from {read} file{}", plural(read == 1));
        }
        let asides = [(skipped, "skipped"), (done, "already done")];
        let asides = asides.into_iter().filter(|&(count, _)| count > 0);
        let asides: Vec<_> = asides.map(|(count, what)| format!("{count} {what}")).collect();
        if !asides.is_empty() {
            summary += &format!(" ({})", asides.join(", "));
        }
        let colon = if breakdown.is_empty() { "" } else { ": " };
        let seconds = self.started.elapsed().as_secs_f64();
        print(&format!("{summary} in {seconds:.2} s{colon}{breakdown}"));
    }
}

impl Observer for Terminal {
    fn observe(&self, event: Event<'_>) {
        match (event, PROGRESS.get()) {
            (Event::Started(total), _) => self.start_progress(total),
            (Event::Progress { advance, records }, Some(bar)) => {
                bar.set_message(format!("{records} done"));
                bar.inc(advance);
            }
            (Event::Tried(grids), Some(bar)) => {
                bar.set_message(format!("{} made, {grids} tried", bar.position()))
            }
            (Event::Message(message), _) => print(&render(message)),
            (Event::Failing(error), _) => crate::abort::abort_soon(error),
            _ => {}
        }
    }

    fn around_output(&self, write: &mut dyn FnMut()) {
        match PROGRESS.get().filter(|_| self.shares_screen) {
            Some(bar) => bar.suspend(write),
            None => write(),
        }
    }
}

pub(crate) fn is_output_coloured() -> bool {
    AutoStream::choice(&io::stdout()) != ColorChoice::Never
        // A Windows console shows the codes as text until it is told otherwise.
        && (!io::stdout().is_terminal() || anstyle_query::windows::enable_ansi_colors().unwrap_or(true))
}

pub(crate) fn say(severity: Severity, text: &str) {
    print(&labelled(severity, &escape_controls(text)));
}

fn labelled(severity: Severity, text: &str) -> String {
    let (colour, label) = match severity {
        Severity::Error => (91, "error"),
        Severity::Warning => (93, "warning"),
        Severity::Note => (92, "note"),
    };
    format!("\x1b[1;{colour}m{label}\x1b[0m: {text}")
}

/// The message, and under it any line of the input with its fault marked.
fn render(message: &Message) -> String {
    let headline = labelled(message.severity, &message.text);
    let Some(span) = message.span.as_ref().filter(|span| !span.excerpt().trim().is_empty()) else {
        return headline;
    };
    let (excerpt, fault) = (span.excerpt().replace('\t', " "), span.fault());
    let offset = |end: usize| escape_controls(&excerpt[..end]).len();
    let snippet = Snippet::source(escape_controls(&excerpt))
        .line_start(span.line() as usize)
        .annotation(AnnotationKind::Primary.span(offset(fault.start)..offset(fault.end)));
    let level = if message.severity == Severity::Error { Level::ERROR } else { Level::WARNING };
    let excerpt = Renderer::styled().render(&[Group::with_level(level).element(snippet)]);
    format!("{headline}\n{excerpt}")
}

pub(crate) fn clear_progress() {
    if let Some(bar) = PROGRESS.get() {
        bar.finish_and_clear();
    }
}

/// Colours are stripped unless standard error is a terminal that wants them.
fn print(text: &str) {
    // There is nowhere left to report a failure to write here.
    let write = || drop(anstream::stderr().write_all(format!("{text}\n").as_bytes()));
    match PROGRESS.get() {
        Some(bar) => bar.suspend(write),
        None => write(),
    }
}

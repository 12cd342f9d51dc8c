//! Standard error: messages, the progress bar and the closing summary.

mod messages;

use std::io::{self, IsTerminal, Write};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
pub(crate) use messages::{Message, Messages, describe};

use self::messages::{Allowance, labelled};
use crate::exit::Exit;
use crate::tally::{Failure, Tally};

/// Runs shorter than this show no progress.
const PATIENCE: Duration = Duration::from_millis(500);

/// A static, so that a fatal error on any thread can clear it.
static PROGRESS: OnceLock<ProgressBar> = OnceLock::new();

pub(crate) struct Console {
    quiet: bool,
    started: Instant,
    /// Results go to the terminal too, and must not land on the bar.
    shares_screen: bool,
    allowance: Mutex<Allowance>,
}

impl Console {
    pub(crate) fn new(quiet: bool) -> Self {
        Self {
            quiet,
            started: Instant::now(),
            shares_screen: io::stdout().is_terminal(),
            allowance: Mutex::default(),
        }
    }

    /// Shows a bar that is full at `total`, or else a spinner, if the run turns out long.
    pub(crate) fn start_progress(&self, total: Option<u64>) {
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

    pub(crate) fn advance(&self, progress: u64, records: u64) {
        if let Some(bar) = PROGRESS.get() {
            bar.set_message(format!("{records} done"));
            bar.inc(progress);
        }
    }

    /// Puts `state` beside the bar.
    pub(crate) fn report(&self, state: String) {
        if let Some(bar) = PROGRESS.get() {
            bar.set_message(state);
        }
    }

    /// Runs `write`, which may print results, with the bar out of the way.
    pub(crate) fn with_screen<R>(&self, write: impl FnOnce() -> R) -> R {
        match PROGRESS.get().filter(|_| self.shares_screen) {
            Some(bar) => bar.suspend(write),
            None => write(),
        }
    }

    /// Prints `messages`, as far as the run's allowance goes, and leaves it empty.
    pub(crate) fn show(&self, messages: &mut Messages) {
        let admitted = self.allowance().admit(std::mem::take(messages), self.quiet);
        admitted.iter().for_each(|text| print(text));
    }

    /// Names the `file` with the first failure of its `tally`, unless a message about that `source` has.
    pub(crate) fn name_failure(&self, file: &str, source: Option<usize>, tally: &Tally) {
        let is_error = tally.exit == Exit::Trouble;
        if let Some(Failure { line, cause }) = &tally.failure
            && (is_error || !self.quiet)
            && self.allowance().claim(source, is_error)
        {
            let line = line.map_or(String::new(), |line| format!(":{line}"));
            print(&labelled(
                if is_error { "error" } else { "note" },
                &format!("{file}{line}: {cause}"),
            ));
        }
    }

    fn allowance(&self) -> MutexGuard<'_, Allowance> {
        self.allowance.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Prints `label: text`, unless the run is quiet.
    pub(crate) fn remark(&self, label: &str, text: &str) {
        if !self.quiet {
            print(&labelled(label, text));
        }
    }

    /// Draws a bar for each labelled count, on a terminal only.
    pub(crate) fn histogram(&self, counts: &[(String, u64)]) {
        const WIDTH: u64 = 40;
        let largest = counts.iter().map(|&(_, count)| count).max().unwrap_or(1);
        if !self.quiet && io::stderr().is_terminal() && (counts.len() > 1 || largest > 1) {
            for (label, count) in counts {
                print(&format!(
                    "{label:<16}{} {count}",
                    "█".repeat((count * WIDTH).div_ceil(largest) as usize)
                ));
            }
        }
    }

    /// Closes the run. `files` counts those of the job, those skipped, and those of the job already done.
    pub(crate) fn summarise(&self, records: u64, breakdown: &str, files: [usize; 3]) {
        clear_progress();
        self.allowance().withheld().for_each(|text| print(&text));
        if self.quiet {
            return;
        }
        let plural = |is_one| if is_one { "" } else { "s" };
        let [read, skipped, done] = files;
        let mut summary = format!("{records} puzzle{}", plural(records == 1));
        if read > 1 || skipped + done > 0 {
            summary += &format!(" from {read} file{}", plural(read == 1));
        }
        let asides = [(skipped, "skipped"), (done, "already done")]
            .into_iter()
            .filter(|&(count, _)| count > 0);
        let asides: Vec<_> = asides.map(|(count, what)| format!("{count} {what}")).collect();
        if !asides.is_empty() {
            summary += &format!(" ({})", asides.join(", "));
        }
        let colon = if breakdown.is_empty() { "" } else { ": " };
        print(&format!(
            "{summary} in {:.2} s{colon}{breakdown}",
            self.started.elapsed().as_secs_f64()
        ));
    }
}

/// Prints `text` as it is, but for what would drive the terminal.
pub(crate) fn line(text: &str) {
    print(&grid_report::inert(text));
}

/// Prints an error that is about the whole run.
pub(crate) fn error(text: &str) {
    print(&labelled("error", text));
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

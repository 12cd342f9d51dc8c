//! Answer files and folders of puzzles on every thread, in input order and in bounded memory.
//!
//! A [`Job`] names the input and the output, and runs an [`Operation`] on each record. It tells an
//! [`Observer`] what happens meanwhile, and returns a [`Summary`]. Files appear whole or not at all.
//!
//! With the feature `containers`, Parquet, `.xlsx` and `.ods` files are read as tables, and `.zip`
//! files as folders.
//!
//! ```
//! use grid_batch::sudoku::{Count, Status};
//! use grid_batch::{Event, Job, Operation};
//!
//! let folder = tempfile::tempdir()?;
//! let (puzzles, counts) = (folder.path().join("in.txt"), folder.path().join("out.txt"));
//! std::fs::write(&puzzles, "# rules: sudoku\n................\n")?;
//!
//! let job = Job { inputs: vec![puzzles], output: Some(counts.clone()), ..Job::default() };
//! let summary = job.run(&Operation::Count(Count::default()), &|_: Event<'_>| {})?;
//! assert_eq!(summary.tally.of(Status::Exact), 1);
//! assert_eq!(std::fs::read_to_string(counts)?, "288\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod error;
mod escape;
mod events;
mod files;
mod format;
mod input;
mod job;
mod messages;
mod operations;
mod output;
mod pipeline;
mod tally;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub use error::{Error, ErrorKind};
pub use events::{Event, Message, Observer, Severity};
pub use files::discard_unfinished_files;
pub use format::Format;
pub use grid_sudoku as sudoku;
pub use input::is_panic_handled;
pub use job::{Job, Summary};
pub use operations::{CheckFiles, FilterFiles, Operation, PrintFiles};
pub use tally::{Exit, Tally};

/// Locks `mutex` even if a thread has panicked with it. Rayon passes that panic on to the caller.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

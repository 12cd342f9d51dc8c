//! The hidden files being written, kept where a signal or a fatal error on any thread can remove them.

use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};

static UNFINISHED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

pub(super) fn unfinished() -> MutexGuard<'static, Vec<PathBuf>> {
    UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Removes the files being written. No other starts or is put in place while the result lives.
pub(crate) fn discard_unfinished_files() -> impl Sized {
    let mut guard = unfinished();
    guard.drain(..).for_each(|path| _ = std::fs::remove_file(path));
    guard
}

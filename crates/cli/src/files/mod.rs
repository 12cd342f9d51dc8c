//! What the operating system has to say of files, and replacing them safely.

mod atomic;
mod identity;
mod paths;
#[cfg(unix)]
mod signals;
mod unfinished;

pub(crate) use atomic::AtomicFile;
pub(crate) use identity::{FileId, Stamp};
pub(crate) use paths::{absolute, follow_links, without_detours};
pub(crate) use unfinished::discard_unfinished_files;

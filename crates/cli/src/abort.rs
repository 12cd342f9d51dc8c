//! Giving up.

use std::io;

use crate::exit::Exit;
use crate::{files, terminal};

/// Ends the run at once, from any thread: others may be deep in a search, or waiting for input.
pub(crate) fn abort(error: &anyhow::Error) -> ! {
    let _no_new_files = files::discard_unfinished_files();
    let is_closed_pipe =
        error.downcast_ref::<io::Error>().is_some_and(|e| e.kind() == io::ErrorKind::BrokenPipe);
    terminal::clear_progress();
    if !is_closed_pipe {
        terminal::error(&format!("{error:#}"));
    }
    std::process::exit(if is_closed_pipe { Exit::Positive } else { Exit::Trouble } as i32)
}

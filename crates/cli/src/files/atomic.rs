//! Files that appear whole or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use tempfile::TempPath;

/// The file being written. It is kept here so that a signal or a fatal error on
/// any thread can remove it. Only one is written at a time.
static UNFINISHED: Mutex<Option<TempPath>> = Mutex::new(None);

fn unfinished() -> MutexGuard<'static, Option<TempPath>> {
    UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Removes the file being written. No other starts while the result lives.
pub(crate) fn discard_unfinished_files() -> impl Sized {
    let mut guard = unfinished();
    *guard = None;
    guard
}

/// A hidden file beside the target, which replaces the target on [`commit`](Self::commit).
pub(super) struct AtomicFile {
    file: File,
    target: PathBuf,
}

impl AtomicFile {
    pub(super) fn create(target: &Path) -> io::Result<Self> {
        #[cfg(unix)]
        clean_up_on_signals()?;
        let target = follow_links(target);
        let mut builder = tempfile::Builder::new();
        builder.prefix(".grid-").suffix(".tmp");
        // Made as any new file is, and not private as temporary ones are.
        let open = |path: &Path| File::options().write(true).create_new(true).open(path);

        let mut guard = unfinished();
        let (file, path) =
            builder.make_in(target.parent().unwrap_or(Path::new("")), open)?.into_parts();
        *guard = Some(path);
        if let Ok(earlier) = target.metadata() {
            // A rename would replace even a file that may not be written.
            File::options().append(true).open(&target)?;
            file.set_permissions(earlier.permissions())?;
        }
        Ok(Self { file, target })
    }

    pub(super) fn commit(self) -> io::Result<()> {
        drop(self.file);
        let mut guard = unfinished();
        Ok(guard.take().ok_or(io::ErrorKind::NotFound)?.persist(&self.target)?)
    }
}

impl Write for AtomicFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

/// The file that writing to `path` would change, whether or not it exists.
fn follow_links(path: &Path) -> PathBuf {
    let next = |path: &PathBuf| Some(path.parent()?.join(fs::read_link(path).ok()?));
    std::iter::successors(Some(path.to_owned()), next).take(40).last().unwrap_or_default()
}

#[cfg(unix)]
fn clean_up_on_signals() -> io::Result<()> {
    use std::sync::atomic::{AtomicBool, Ordering};

    use signal_hook::consts::{SIGINT, SIGTERM, SIGXFSZ};

    static INSTALLED: AtomicBool = AtomicBool::new(false);
    if !INSTALLED.swap(true, Ordering::Relaxed) {
        // Catching SIGXFSZ turns a file-size limit into an ordinary write error.
        let mut signals = signal_hook::iterator::Signals::new([SIGINT, SIGTERM, SIGXFSZ])?;
        std::thread::Builder::new().spawn(move || {
            for signal in signals.forever().filter(|&signal| signal != SIGXFSZ) {
                let _no_new_files = discard_unfinished_files();
                let _ = signal_hook::low_level::emulate_default_handler(signal);
            }
        })?;
    }
    Ok(())
}

//! Removing unfinished files before a signal ends the process.

use std::io;
use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering};

use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ};
use signal_hook::iterator::Signals;

use super::unfinished::discard_unfinished_files;

pub(super) fn clean_up_on_signals() -> io::Result<()> {
    static INSTALLED: AtomicBool = AtomicBool::new(false);
    if INSTALLED.swap(true, Ordering::Relaxed) {
        return Ok(());
    }
    // `nohup` and a shell's `&` have the process ignore a signal, which must stay so.
    let ignored = ignored_signals().unwrap_or(0);
    let fatal = [SIGHUP, SIGINT, SIGQUIT, SIGTERM]
        .into_iter()
        .filter(|signal| ignored >> (signal - 1) & 1 == 0);
    // Catching SIGXFSZ turns a file-size limit into an ordinary write error.
    let mut signals = Signals::new(fatal.chain([SIGXFSZ]))?;
    std::thread::Builder::new().spawn(move || {
        for signal in signals.forever().filter(|&signal| signal != SIGXFSZ) {
            let _no_new_files = discard_unfinished_files();
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    })?;
    Ok(())
}

/// A bit for each, from signal 1. Asking `sigaction` would take `unsafe`.
fn ignored_signals() -> Option<u128> {
    let mask = match std::fs::read_to_string("/proc/self/status") {
        Ok(status) => status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?.to_owned(),
        Err(_) => {
            let id = std::process::id().to_string();
            String::from_utf8(
                Command::new("ps").args(["-o", "sigignore=", "-p", &id]).output().ok()?.stdout,
            )
            .ok()?
        }
    };
    u128::from_str_radix(mask.trim(), 16).ok()
}

//! Any bytes as a container, through a job. `FORM` is `parquet`, `zip` or `workbook`.
//!
//! A workbook's input is the names and the contents of its parts in turn, with a zero byte after
//! each. They are zipped here, since a mutated archive would only fail its checksums.
#![no_main]

use std::io::{Cursor, Write};
use std::{env, fs, panic};

use grid_batch::{Event, Job, Operation, is_panic_handled};
use zip::write::{SimpleFileOptions, ZipWriter};

libfuzzer_sys::fuzz_target!(init: allow_handled_panics(), |bytes: &[u8]| {
    match env::var("FORM").expect("FORM names a container").as_str() {
        "workbook" => {
            let is_ods = bytes.starts_with(b"mimetype");
            zipped(bytes).inspect(|book| show(if is_ods { "ods" } else { "xlsx" }, book));
        }
        extension => show(extension, bytes),
    }
});

/// The hook of libFuzzer aborts even on a panic that the job turns into an error.
fn allow_handled_panics() {
    let abort = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        if !is_panic_handled() {
            abort(info);
        }
    }));
}

fn zipped(parts: &[u8]) -> Option<Vec<u8>> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    let options = SimpleFileOptions::default().compression_method(zip::CompressionMethod::STORE);
    let mut parts = parts.split(|&byte| byte == 0);
    while let (Some(name), Some(content)) = (parts.next(), parts.next()) {
        archive.start_file(String::from_utf8_lossy(name), options).ok()?;
        archive.write_all(content).ok()?;
    }
    Some(archive.finish().ok()?.into_inner())
}

fn show(extension: &str, bytes: &[u8]) {
    let folder = tempfile::tempdir().unwrap();
    let (input, output) =
        (folder.path().join("in").with_extension(extension), folder.path().join("out"));
    fs::write(&input, bytes).unwrap();
    let job = Job { inputs: vec![input], output: Some(output), ..Job::default() };
    if let Ok(summary) = job.run(&Operation::Show, &|_: Event<'_>| {}) {
        assert!(summary.tally.records() > 0, "input was passed over in silence");
    }
}

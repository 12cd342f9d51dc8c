//! Any bytes, through every reader.
//!
//! `FORM=scf` and the like put each input into a link of that form, so that no mutation leaves its parser.
#![no_main]

use std::sync::LazyLock;

#[path = "../../crates/grid-core/tests/fuzzed/invariants.rs"]
mod invariants;

/// A form's name, the text before its payload, and whether lz-string compresses the payload.
type Form = (&'static str, &'static str, bool);

const FORMS: [Form; 4] = [
    ("fpuzzles", "https://www.f-puzzles.com/?load=", true),
    ("puzz-link", "https://puzz.link/p?", false),
    ("scf", "https://sudokupad.app/scf", false),
    ("sudokumaker", "https://sudokumaker.app/?puzzle=", true),
];

static FORM: LazyLock<Option<Form>> = LazyLock::new(|| {
    let name = std::env::var("FORM").ok()?;
    Some(FORMS.into_iter().find(|form| form.0 == name).expect("FORM is one of FORMS"))
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| match *FORM {
    None => invariants::hold_for(bytes),
    Some((_, start, false)) => invariants::hold_for(&[start.as_bytes(), bytes].concat()),
    Some((_, start, true)) => {
        let payload = lz_str::compress_to_encoded_uri_component(&*String::from_utf8_lossy(bytes));
        invariants::hold_for((start.to_owned() + &payload).as_bytes());
    }
});

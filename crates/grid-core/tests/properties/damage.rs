//! Damage to one record costs no other, and never passes in silence.

use grid_core::{Reader, Record};
use grid_testkit::Rng;

use crate::samples::{FORMATS, RECORDS, Sample, damaged};

#[test]
fn sound_files_read_whole_and_without_a_warning() {
    for (seed, format) in crate::trials(10).flat_map(|seed| FORMATS.map(|format| (seed, format))) {
        let sample = Sample::new(format, &mut Rng::new(seed));
        let text = sample.text();
        let mut reader = Reader::new(text.as_bytes());
        let read: Result<Vec<_>, _> = reader.by_ref().map(|it| it.map(Record::into_grid)).collect();
        assert_eq!((read, reader.take_warnings()), (Ok(sample.puzzles), vec![]), "\n{text}");
    }
}

/// Whether enough is left of `record` to be told from a title, a number or a comment.
fn is_still_a_record(record: &str, sound: &str) -> bool {
    let cells = |text: &str| text.bytes().filter(|byte| b"0123456789.".contains(byte)).count();
    let is_comment = |text: &str| text.trim_start().starts_with('#');
    cells(record) >= 24 && (!is_comment(record) || is_comment(sound))
}

#[test]
fn a_damaged_record_is_an_error_or_a_grid_and_the_others_read_unchanged() {
    let mut failures = Vec::new();
    for (seed, format) in crate::trials(300).flat_map(|seed| FORMATS.map(|format| (seed, format))) {
        let rng = &mut Rng::new(seed);
        let mut sample = Sample::new(format, rng);
        let nth = rng.below(RECORDS);
        let record = damaged(&sample.records[nth], rng);
        if !is_still_a_record(&record, &sample.records[nth]) {
            continue;
        }
        sample.records[nth] = record;
        let text = sample.text();
        let read: Vec<_> =
            Reader::new(text.as_bytes()).map(|it| it.map(Record::into_grid)).collect();

        let sound: Vec<_> = sample.puzzles.into_iter().map(Ok).collect();
        let (before, after) = (&sound[..nth], &sound[nth + 1..]);
        // A list that the damage leaves open is reported at the end.
        let last_errors = read.iter().rev().take_while(|it| it.is_err()).count();
        let kept = &read[..read.len() - if after.is_empty() { 0 } else { last_errors }];
        let own = kept.strip_prefix(before).and_then(|rest| rest.strip_suffix(after));
        let grids = |own: &[Result<_, _>]| own.iter().flatten().count();
        if !own.is_some_and(|own| !own.is_empty() && grids(own) <= 1) {
            let read: Vec<_> = read
                .iter()
                .map(|it| {
                    it.as_ref()
                        .map(|grid| sound.iter().flatten().position(|it| it == grid))
                        .map_err(ToString::to_string)
                })
                .collect();
            failures.push(format!(
                "seed {seed}, record {nth} of {format:?}:\n{}\n{read:?}",
                sample.records[nth]
            ));
        }
    }
    assert!(failures.is_empty(), "{} failures\n{}", failures.len(), failures.join("\n\n"));
}

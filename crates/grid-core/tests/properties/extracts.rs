//! Any choice of a file's records makes a file that holds just those.

use grid_core::{Extract, ReadOptions, Reader};
use grid_testkit::Rng;

use crate::samples::{FORMATS, Sample};

#[test]
fn an_extract_has_the_chosen_records_as_they_were_written() {
    for (seed, format) in crate::trials(8).flat_map(|seed| FORMATS.map(|format| (seed, format))) {
        let rng = &mut Rng::new(seed);
        let (mut extract, mut out, mut chosen) = (Extract::new(), Vec::new(), Vec::new());
        for sample in [Sample::new(format, rng), Sample::new(format, rng)] {
            let text = sample.text();
            let records = Reader::with_options(text.as_bytes(), ReadOptions::new().keep_text());
            for (record, written) in records.map(Result::unwrap).zip(&sample.records) {
                let is_wanted = chosen.is_empty() && seed == 0 || rng.below(3) > 0;
                extract.offer(record.origin(), is_wanted, &mut out).unwrap();
                chosen.extend(is_wanted.then(|| (record.into_grid(), written.clone())));
            }
        }
        extract.finish(&mut out).unwrap();

        let text = String::from_utf8(out).unwrap();
        let mut reader = Reader::new(text.as_bytes());
        let read: Result<Vec<_>, _> =
            reader.by_ref().map(|it| it.map(|it| it.into_grid())).collect();
        let (grids, written): (Vec<_>, Vec<_>) = chosen.into_iter().unzip();
        assert_eq!((read, reader.take_warnings()), (Ok(grids), vec![]), "\n{text}");
        assert!(written.iter().all(|record| text.contains(record.trim())), "\n{text}");
        if format[0].starts_with('[') || format[0].starts_with('{') {
            serde_json::from_str::<serde_json::Value>(&text).unwrap();
        }
    }
}

//! What holds for any input. The fuzz target shares this file.

use std::io::Read;

use grid_core::{Headings, InputFormat, Layout, ReadOptions, Reader, Setting};

pub(crate) fn hold_for(bytes: &[u8]) {
    let options = match bytes.len() % 16 {
        0 => ReadOptions::new().answer_column("solution"),
        1 => ReadOptions::new().symbols("0-F".parse().unwrap()),
        2 => ReadOptions::new().format(InputFormat::Json),
        3 => ReadOptions::new().format(InputFormat::Line),
        4 => ReadOptions::new().format(InputFormat::Pls),
        _ => ReadOptions::new(),
    };
    let records: Vec<_> = Reader::with_options(bytes, options.clone()).collect();
    // How much of a damaged gzip stream comes out is up to the decompressor.
    if !bytes.starts_with(b"\x1F\x8B") {
        let (start, end) = bytes.split_at(bytes.len() / 3);
        let in_pieces: Vec<_> = Reader::with_options(start.chain(end), options).collect();
        // A pause releases the puzzle before it. A rule that then follows is an error of its own.
        let mut errors = in_pieces.iter().filter_map(|record| record.as_ref().err());
        // It also releases an ISS string, which the next line could have gone on with.
        let pauses_after_string = (start.ends_with(b"\n") || start.ends_with(b"\r"))
            && start.array_windows().any(|it| matches!(it, [b'.', b'~' | b'A'..=b'Z']));
        if !pauses_after_string
            && !errors.any(|error| error.setting() == Some(Setting::KnownRulesOnly))
        {
            assert_eq!(records, in_pieces);
        }
    }
    assert!(!records.is_empty() || may_state_no_puzzles(bytes), "input was passed over in silence");
    for record in records.iter().take(8) {
        match record {
            Err(error) => {
                let span = error.span().expect("every error has a place");
                assert!(span.excerpt().get(span.fault()).is_some() && span.line() > 0);
            }
            Ok(record) => {
                // These layouts hold no pencil marks.
                let grid = &record.grid().clone().without_marks();
                assert!(grid.shape().constraints().iter().all(|it| !it.in_words().is_empty()));
                for layout in [Layout::Line, Layout::Rows, Layout::Boxed] {
                    let text = Headings::new().before(grid.shape(), layout) + &grid.to_text(layout);
                    assert_eq!(text.parse().as_ref(), Ok(grid), "\n{text}");
                }
            }
        }
    }
}

/// Whether `bytes` could be an empty list, `# no puzzles`, or the header of a table with no rows.
fn may_state_no_puzzles(bytes: &[u8]) -> bool {
    let text = String::from_utf8_lossy(bytes);
    let mut lines = text.split(['\n', '\r']).filter(|line| !line.trim().is_empty());
    let is_header = |line: &str| line.contains([',', ';', '\t', '|']) && !line.contains("://");
    text.replace(char::is_whitespace, "").contains("[]")
        || text.contains("# no puzzles")
        || text.contains("puzzle,")
        || lines.next_back().is_some_and(is_header) && lines.all(|line| !is_header(line))
}

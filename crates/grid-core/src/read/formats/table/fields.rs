//! Splitting the rows of a table into fields.

use csv_core::{ReadRecordResult, ReaderBuilder};

pub(super) struct Fields {
    csv: Box<csv_core::Reader>,
    bytes: Vec<u8>,
    ends: Vec<usize>,
    /// How much of `bytes` and `ends` the current row fills.
    filled: (usize, usize),
}

impl Fields {
    pub(super) fn new(delimiter: u8) -> Self {
        let csv = Box::new(ReaderBuilder::new().delimiter(delimiter).build());
        Self { csv, bytes: Vec::new(), ends: Vec::new(), filled: (0, 0) }
    }

    /// Starts a row with `text`. Returns whether that is all of it.
    pub(super) fn start(&mut self, text: &str) -> bool {
        self.csv.reset();
        self.filled = (0, 0);
        self.add(text)
    }

    /// Returns whether the line ends the row, as it does outside quotes.
    pub(super) fn add(&mut self, text: &str) -> bool {
        let room = text.len() + 2;
        self.bytes.resize(self.bytes.len().max(self.filled.0 + room), 0);
        self.ends.resize(self.ends.len().max(self.filled.1 + room), 0);
        // No bytes at all would mean the end of the input.
        [text.as_bytes(), b"\n"].into_iter().filter(|part| !part.is_empty()).any(|part| {
            let (bytes, ends) = (&mut self.bytes[self.filled.0..], &mut self.ends[self.filled.1..]);
            let (result, _, written, ended) = self.csv.read_record(part, bytes, ends);
            self.filled = (self.filled.0 + written, self.filled.1 + ended);
            result == ReadRecordResult::Record
        })
    }

    pub(super) fn len(&self) -> usize {
        self.filled.1
    }

    pub(super) fn get(&self, index: usize) -> Option<&str> {
        let end = *self.ends[..self.len()].get(index)?;
        let start = index.checked_sub(1).map_or(0, |before| self.ends[before]);
        str::from_utf8(&self.bytes[start..end]).ok()
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &str> {
        (0..self.len()).filter_map(|index| self.get(index))
    }
}

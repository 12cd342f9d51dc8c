//! UTF-16 to UTF-8, across any split of the input.

pub(super) struct Utf16 {
    unit: fn([u8; 2]) -> u16,
    /// An odd byte or half a surrogate pair, left by the last stretch.
    pending: Vec<u8>,
    text: String,
}

impl Utf16 {
    pub(super) fn new(unit: fn([u8; 2]) -> u16) -> Self {
        Self { unit, pending: Vec::new(), text: String::new() }
    }

    /// Whether the bytes so far stop in the middle of a character.
    pub(super) fn is_cut(&self) -> bool {
        !self.pending.is_empty()
    }

    pub(super) fn decode(&mut self, bytes: &[u8]) -> &[u8] {
        self.pending.extend_from_slice(bytes);
        let mut units = self.pending.as_chunks().0;
        if let [complete @ .., last] = units
            && (0xD800..0xDC00).contains(&(self.unit)(*last))
        {
            units = complete;
        }
        let characters = char::decode_utf16(units.iter().copied().map(self.unit));
        self.text.clear();
        self.text
            .extend(characters.map(|character| character.unwrap_or(char::REPLACEMENT_CHARACTER)));
        let used = units.len() * 2;
        self.pending.drain(..used);
        self.text.as_bytes()
    }
}

//! The metrics of Helvetica, which the layout uses. A PDF's font is scaled to match them.

/// The width and the height of every digit, as shares of the font's size.
pub(crate) const DIGIT_WIDTH: f32 = 0.556;
pub(crate) const DIGIT_HEIGHT: f32 = 0.71;

/// Regular text is about this much narrower than bold.
pub(crate) const REGULAR: f32 = 0.87;

/// A little more than the width of `text` in bold, as a share of the font's size.
pub(crate) fn generous_width(text: &str) -> f32 {
    let width = |character: char| match character {
        'i' | 'j' | 'l' | 'f' | 't' | 'I' | ' ' | '.' | ',' | ':' | '\'' => 0.34,
        'm' | 'w' | 'M' | 'W' | '%' | '@' | '—' | '…' | '\u{2E80}'.. => 1.0,
        _ if character.is_uppercase() => 0.78,
        _ => 0.62,
    };
    text.chars().map(width).sum()
}

/// `text` in lines of about this `width`, as a multiple of the size of a bold font.
pub(crate) fn wrap(text: &str, width: f32) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ').filter(|word| !word.is_empty()) {
        match lines.last_mut() {
            Some(line) if generous_width(&format!("{line} {word}")) <= width => {
                line.extend([" ", word])
            }
            _ => lines.push(word.into()),
        }
    }
    lines
}

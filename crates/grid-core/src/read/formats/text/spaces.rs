//! 9×9 grids with no frame, whose blanks are spaces.
//!
//! No line of such a grid says what it is: `3 5` might be two cells. The evidence is that the
//! digits stand in other columns from line to line, so these grids are found as wholes.

use std::collections::BTreeSet;

use super::rows::{Break, Entry};
use crate::{Grid, Shape};

pub(super) const ORDER: usize = 9;
/// Fewer uneven rows than this are slips in some other layout.
const MIN_PATTERNS: usize = 3;

/// Whether `entries`, and the lines `after` them, could be the start of such a grid.
pub(super) fn is_unfinished(entries: &[Entry], after: Break) -> bool {
    entries.len() < ORDER
        && Placed::new(entries, after).is_some_and(|it| it.lines < ORDER && it.patterns > 0)
}

/// The grids that `entries` make, with the lines `after` them, and where each starts.
pub(super) fn read(entries: &[Entry], after: Break) -> Option<Vec<(Grid, &Entry)>> {
    let placed = Placed::new(entries, after).filter(|placed| placed.patterns >= MIN_PATTERNS)?;
    // Lines of spaces around whole grids only part them from others.
    let (lead, lines) = match placed.span.is_multiple_of(ORDER) {
        true => (0, placed.span),
        false => (usize::from(entries[0].before.padded), placed.lines),
    };
    if !lines.is_multiple_of(ORDER) || lines > ORDER * entries.len() {
        return None;
    }
    let mut grids = vec![([0; ORDER * ORDER], None); lines / ORDER];
    for (entry, row) in entries.iter().zip(placed.rows) {
        let line = lead + (entry.row.line.number - entries[0].row.line.number) as usize;
        let (cells, first) = &mut grids[line / ORDER];
        cells.as_chunks_mut().0[line % ORDER] = row;
        first.get_or_insert(entry);
    }
    let grid =
        |(cells, first): ([u8; 81], _)| Some((Grid::from_legal(Shape::CLASSIC, &cells), first?));
    grids.into_iter().map(grid).collect()
}

struct Placed {
    rows: Vec<[u8; ORDER]>,
    /// The lines from the first row to the last, and the same with the lines of spaces around them.
    span: usize,
    lines: usize,
    /// How many different patterns of givens the rows have, leaving out those of full rows.
    patterns: usize,
}

impl Placed {
    fn new(entries: &[Entry], after: Break) -> Option<Self> {
        let place = |pitch| -> Option<Vec<_>> {
            entries.iter().map(|entry| cells(&entry.row.line.text, pitch)).collect()
        };
        let rows = place(2).or_else(|| place(1))?;
        let is_even = |entry: &Entry| {
            let text = entry.row.line.text.trim_end();
            !text.contains(' ') || text.split(' ').all(|word| word.len() == 1)
        };
        let uneven = entries.iter().zip(&rows).filter(|(entry, _)| !is_even(entry));
        let patterns: BTreeSet<_> = uneven.map(|(_, row)| row.map(|value| value > 0)).collect();
        let (first, last) = (entries.first()?, entries.last()?);
        let span = (last.row.line.number - first.row.line.number) as usize + 1;
        let lines = usize::from(first.before.padded) + span + usize::from(after.padded);
        Some(Self { rows, span, lines, patterns: patterns.len() })
    }
}

/// The cells of `text`, if each takes `pitch` columns.
fn cells(text: &str, pitch: usize) -> Option<[u8; ORDER]> {
    let mut cells = [0; ORDER];
    for (column, byte) in text.bytes().enumerate().filter(|&(_, byte)| byte != b' ') {
        let is_given = matches!(byte, b'1'..=b'9') && column.is_multiple_of(pitch);
        *cells.get_mut(column / pitch).filter(|_| is_given)? = byte.wrapping_sub(b'0');
    }
    Some(cells)
}

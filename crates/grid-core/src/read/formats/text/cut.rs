//! Cutting a run of rows into grids, headers and errors.
//!
//! Every way to cut has a cost, the sum over its pieces of how unlikely each
//! is, and the cheapest wins. Whole grids are cheap and errors dear, so a fault
//! is charged to as few records as can be; and grids that keep the rules are
//! cheaper than others, so the cut falls where a row really went missing.

use super::rows::{self, Break, Entry, Labels};
use crate::Shape;
use crate::read::cells::{MIN_PUZZLE_CELLS, Mark, Row, Scope, Token};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Piece {
    Grid(Labels),
    OneLine,
    /// A count, a size or a puzzle's number.
    Header,
    /// An empty row between grids, or column numbers above one-line puzzles.
    Skipped,
    /// Rows that make no grid.
    Broken,
}

/// What comes after the rows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ending {
    /// The end of the input, or of what a header here could belong to.
    Last,
    /// Perhaps a record, which a header here would belong to.
    BeforeRecord,
    /// More rows.
    Open,
}

mod cost {
    pub(super) const GRID: u32 = 1;
    /// Bands of a larger grid can often pass for these.
    pub(super) const TINY_GRID: u32 = 2;
    /// A sound grid beats a sound one inside labels, which beats a broken one.
    pub(super) const LABELS: u32 = 1;
    /// Dearer than a row of a grid, as a header is.
    pub(super) const UNLIKELY_PUZZLE: u32 = 2;
    pub(super) const SKIP: u32 = 2;
    /// For each kind of rule that a grid breaks.
    pub(super) const VIOLATION: u32 = 2;
    /// A grid whose blanks are spaces, in fewer cells than its rows seem to have.
    pub(super) const FAR_FETCHED: u32 = 4;
    /// A piece that spans a wider break than those around it.
    pub(super) const STRADDLE: u32 = 4;
    /// An error with the right number of rows. Even the worst grid is cheaper.
    pub(super) const RAGGED: u32 = 8;
    /// Any other error.
    pub(super) const BROKEN: u32 = 12;
    /// Rows that would make a grid but for a gap off its bands: dearer than two errors.
    pub(super) const TWO_SHORT_GRIDS: u32 = 2 * BROKEN + 1;
    /// For each row of an error whose width is not the usual one.
    pub(super) const ODD_ROW: u32 = 2;
    /// For each line taken as a row though it is likely a puzzle: more than an error of its own.
    pub(super) const PUZZLE_AS_ROW: u32 = 14;
}

/// Up to this order a grid is tiny, and a number of as many digits passes for one of its rows.
const TINY: usize = 3;

/// The pieces of `entries` in order, each with its number of rows. The first
/// grid must have the order `expected`, if that is given.
pub(super) fn plan(
    entries: &[Entry],
    expected: Option<usize>,
    ending: Ending,
) -> Vec<(Piece, usize)> {
    let count = entries.len();
    let is_one_grid = count > 1
        && expected.map_or(count < MIN_PUZZLE_CELLS, |order| order == count)
        && entries.iter().all(|entry| entry.row.width() == count)
        && !rows::heads(&entries[0].row, count - 1)
        && has_even_gaps(entries);
    if is_one_grid {
        return vec![(Piece::Grid(Labels::NONE), count)];
    }
    let cutter = Cutter { entries, ending, among_rows: among_rows(entries) };
    // best[start]: the cost of entries[start..], and its first piece.
    let mut best = vec![(0, Piece::Skipped, 0); count + 1];
    for start in (0..count).rev() {
        let mut choice = (u32::MAX, Piece::Broken, 1);
        let mut offer = |piece, length: usize, cost: u32| {
            let total = cost.saturating_add(best[start + length].0);
            // Ties go to whole records now and errors later: files get cut short at the end.
            if total < choice.0 || (total == choice.0 && choice.1 == Piece::Broken) {
                choice = (total, piece, length);
            }
        };
        let expected = expected.filter(|_| start == 0);
        if expected.is_none() {
            cutter.offer_lines(start, &mut offer);
        }
        cutter.offer_grids(start, expected, &mut offer);
        best[start] = choice;
    }
    let next = |&start: &usize| Some(start + best[start].2).filter(|&next| next < count);
    std::iter::successors(Some(0), next).take(count).map(|at| (best[at].1, best[at].2)).collect()
}

/// For each entry, whether most of the adjoining lines about as wide as it are surely rows.
fn among_rows(entries: &[Entry]) -> Vec<bool> {
    let adjoin = |above: &Entry, below: &Entry| {
        below.before.gaps == 0
            && above.row.width().abs_diff(below.row.width()) * 2 < above.row.width()
    };
    let of_run = |run: &[Entry]| {
        let rows = run.iter().filter(|entry| entry.row.scope == Scope::Row).count();
        std::iter::repeat_n(rows * 2 > run.len(), run.len())
    };
    entries.chunk_by(adjoin).flat_map(of_run).collect()
}

struct Cutter<'a> {
    entries: &'a [Entry],
    ending: Ending,
    among_rows: Vec<bool>,
}

impl Cutter<'_> {
    /// Offers what the line at `start` can be by itself.
    fn offer_lines(&self, start: usize, offer: &mut impl FnMut(Piece, usize, u32)) {
        let row = &self.entries[start].row;
        let next = self.entries.get(start + 1).map(|entry| &entry.row);
        if self.is_header(start) {
            offer(Piece::Header, 1, cost::SKIP);
        }
        let precedes_puzzle = next.is_none() && self.ending == Ending::BeforeRecord;
        let numbers_cells = || row.as_puzzle().is_some() && rows::heads(row, row.width());
        if row.filler.is_some() || (precedes_puzzle && numbers_cells()) {
            offer(Piece::Skipped, 1, cost::SKIP);
        }
        match row.scope {
            _ if row.as_puzzle().is_none() || self.among_rows[start] => {}
            Scope::LeansToRow => offer(Piece::OneLine, 1, cost::UNLIKELY_PUZZLE),
            Scope::LeansToPuzzle | Scope::LikelyPuzzle | Scope::Puzzle => {
                offer(Piece::OneLine, 1, 0)
            }
            Scope::Row | Scope::Oversized => {}
        }
    }

    /// Offers every grid and every error that can start at `start`.
    fn offer_grids(
        &self,
        start: usize,
        expected: Option<usize>,
        offer: &mut impl FnMut(Piece, usize, u32),
    ) {
        let entries = &self.entries[start..];
        let opening = self.break_before(start);
        let mut rows = Tally::default();
        for (length, entry) in (1..).zip(entries) {
            rows.add(entry, self.among_rows[start + length - 1]);
            // No piece spans more blank lines than part it from its neighbours.
            let most = expected.unwrap_or(rows.widest).min(Shape::MAX_ORDER) + 1;
            if length > most || rows.inner_gaps > opening.gaps {
                break;
            }
            let closing = self.break_before(start + length);
            if rows.inner_gaps > closing.gaps {
                continue;
            }
            let parting = opening.lines().min(closing.lines());
            let mut shared = if rows.inner_lines > parting { cost::STRADDLE } else { 0 };
            if length > 1 && expected.is_none() {
                shared += rows.likely_puzzles * cost::PUZZLE_AS_ROW;
            }

            for labels in Labels::ALL {
                let order = length - usize::from(labels.top);
                if expected.is_none_or(|expected| expected == order)
                    && (order > 1 || expected.is_some() || self.is_lone_cell())
                    && let Some(cost) = grid_cost(&entries[..length], labels)
                {
                    offer(Piece::Grid(labels), length, cost + shared);
                }
            }
            let may_go_on =
                self.ending == Ending::Open && length == entries.len() && length < rows.widest;
            // One row too many is a slip in a grid that stands apart; any more are a neighbour's.
            let stands_apart = parting > rows.inner_lines && rows.inner_gaps == 0;
            let base = match length.checked_sub(expected.unwrap_or(rows.usual)) {
                _ if may_go_on => 0,
                Some(0) if rows.inner_gaps > 0 && !has_even_gaps(&entries[..length]) => {
                    cost::TWO_SHORT_GRIDS
                }
                Some(0) => cost::RAGGED,
                Some(1) if stands_apart => cost::BROKEN,
                surplus => cost::BROKEN + cost::ODD_ROW * surplus.unwrap_or(0) as u32,
            };
            offer(Piece::Broken, length, base + shared + rows.odd * cost::ODD_ROW);
        }
    }

    /// Among other lines, a 1×1 grid needs a `# size:` line.
    fn is_lone_cell(&self) -> bool {
        matches!(self.entries, [only] if only.row.width() == 1)
    }

    fn break_before(&self, index: usize) -> Break {
        let pair = index.checked_sub(1).and_then(|above| self.entries.get(above..=index));
        let Some([above, below]) = pair else { return Break::EDGE };
        let heads = |one: &Row, other: &Row| {
            one.number.is_some() && one.width() <= TINY && other.width() > TINY
        };
        match heads(&above.row, &below.row) || heads(&below.row, &above.row) {
            true => Break::EDGE,
            false => below.before,
        }
    }

    /// Numbers are a header if something follows that they are no row of.
    fn is_header(&self, index: usize) -> bool {
        let row = &self.entries[index].row;
        let Some(Entry { row: next, .. }) = self.entries.get(index + 1) else {
            let is_square = row.sides().is_some_and(|[rows, columns]| rows == columns);
            return (row.number.is_some() || is_square) && self.ending != Ending::Last;
        };
        if row.number.is_some() {
            return row.width() <= TINY || next.width() != row.width();
        }
        row.sides().is_some_and(|[rows, columns]| {
            let fits = |order: u64| order > TINY as u64 && next.reading(order as usize).is_some();
            fits(rows.saturating_mul(columns)) || (rows == columns && fits(rows))
        })
    }
}

/// What is known of a piece's rows as it grows.
#[derive(Default)]
struct Tally {
    widest: usize,
    inner_gaps: u8,
    inner_lines: u8,
    likely_puzzles: u32,
    /// A running vote for the usual width: its leader and lead, and the rows that went against it.
    usual: usize,
    lead: usize,
    odd: u32,
}

impl Tally {
    fn add(&mut self, Entry { row, before }: &Entry, is_among_rows: bool) {
        if self.widest > 0 {
            self.inner_gaps = self.inner_gaps.max(before.gaps);
            self.inner_lines = self.inner_lines.max(before.lines());
        }
        self.widest = row.readings.iter().map(|it| it.tokens.len()).fold(self.widest, usize::max);
        self.likely_puzzles += u32::from(row.scope >= Scope::LikelyPuzzle && !is_among_rows);
        match self.lead {
            0 => (self.usual, self.lead) = (row.width(), 1),
            _ if row.reading(self.usual).is_some() => self.lead += 1,
            _ => (self.lead, self.odd) = (self.lead - 1, self.odd + 1),
        }
    }
}

fn grid_cost(entries: &[Entry], labels: Labels) -> Option<u32> {
    let rows = labels.cells(entries).filter(|rows| rows.len() <= Shape::MAX_ORDER)?;
    let base = if rows.len() > TINY { cost::GRID } else { cost::TINY_GRID };
    if labels == Labels::NONE {
        let is_widest =
            |entry: &Entry| entry.row.readings.iter().all(|it| it.tokens.len() <= rows.len());
        let is_likely = entries
            .iter()
            .any(|entry| entry.row.width() == rows.len() && rows.len() > TINY || is_widest(entry))
            || rows.iter().copied().flatten().all(|token| token.mark != Mark::SPACE);
        let doubt = if is_likely { 0 } else { cost::FAR_FETCHED };
        let violations = kinds_of_violation(&rows);
        return (violations == 0 || has_even_gaps(entries))
            .then_some(base + doubt + cost::VIOLATION * violations);
    }
    // Numbers from 1 along one edge may be cells of a grid with a line too many.
    let first = entries[0].row.readings[0].tokens[0].mark;
    let is_sure = (labels.top && labels.left) || first != Mark::Number(1);
    (is_sure || kinds_of_violation(&rows) == 0).then_some(base + cost::LABELS)
}

/// Whether blank lines, if any, could part bands. Elsewhere they more likely part two short grids.
fn has_even_gaps(entries: &[Entry]) -> bool {
    let gaps = (1..entries.len()).filter(|&row| entries[row].before.gaps > 0);
    gaps.clone().next().is_none_or(|band| {
        entries.len().is_multiple_of(band) && gaps.eq((band..entries.len()).step_by(band))
    })
}

/// How many of these a grid has: illegal values, repeats in a column, and repeats in a square block.
fn kinds_of_violation(rows: &[&[Token]]) -> u32 {
    let order = rows.len();
    let side = Some(order.isqrt()).filter(|side| side * side == order && order > 4);
    let (mut in_column, mut in_block) =
        (vec![0u128; order], vec![0u128; side.map_or(0, |_| order)]);
    let (mut illegal, mut column_repeats, mut block_repeats) = (false, false, false);
    for (row, tokens) in rows.iter().enumerate() {
        for (column, token) in tokens.iter().enumerate() {
            let bit = match token.mark {
                Mark::Number(0) | Mark::CROSS | Mark::Blank(_) | Mark::Stray => continue,
                Mark::Number(value) if !(1..=order as i64).contains(&value) => {
                    illegal = true;
                    continue;
                }
                Mark::Number(value) => 1 << (value - 1),
                Mark::Letter(letter) => 1 << letter,
            };
            column_repeats |= in_column[column] & bit != 0;
            in_column[column] |= bit;
            if let Some(side) = side {
                let block = &mut in_block[row / side * side + column / side];
                block_repeats |= *block & bit != 0;
                *block |= bit;
            }
        }
    }
    [illegal, column_repeats, block_repeats].into_iter().map(u32::from).sum()
}

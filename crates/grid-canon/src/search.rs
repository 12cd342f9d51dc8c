//! The least arrangement of any grid, by choosing one line at a time.
//!
//! A new row or column adds the cells where it crosses the lines chosen so far, and only lines
//! that add the least cells are followed. When a choice leads to the best grid over again, a
//! symmetry maps an earlier choice onto it, so all that lies below it is known without looking.
//! That keeps the empty grid as quick as any other, and counts the symmetries on the way.

use std::cmp::Ordering;

use grid_core::Shape;

use crate::arrangement::{Arrangement, Least, MAX_ORDER, Square};

/// The order in which cells are compared.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Reading {
    /// With blanks lowest: one row, every column, then the other rows.
    Rows,
    /// With blanks highest: rows and columns in turn. Givens come first, and bind both early,
    /// where a whole row of a Latin square would leave 9! orders of the columns tied.
    GrowingSquares,
}

const ROWS: usize = 0;
const COLUMNS: usize = 1;
/// The choice to transpose, and then each line.
const MAX_STEPS: usize = 1 + 2 * MAX_ORDER;

#[derive(Clone, Copy, Default)]
struct Partial {
    is_transposed: bool,
    /// For rows and for columns: those chosen, their number, and a bit for each.
    lines: [[u8; MAX_ORDER]; 2],
    counts: [usize; 2],
    used: [u16; 2],
    /// Four bits for each value, 0 if it has no name yet.
    names: u64,
    last_name: u64,
}

/// What the choices below a step have led to.
enum Found {
    /// So many ways to the best grid so far, which may be none.
    Ways(u64),
    /// The best grid over again, by a path that left the first one at this step.
    Repeat(usize),
}

struct Search<'a> {
    squares: &'a [Square; 2],
    order: usize,
    /// The lines in a band and in a stack.
    groups: [usize; 2],
    reading: Reading,
    /// The cells that each step adds to the best grid, as far as those are `known`.
    least: [u64; MAX_STEPS],
    known: usize,
    path: [usize; MAX_STEPS],
    best: Option<(Partial, [usize; MAX_STEPS])>,
    /// Goes up with each better grid, which voids the ways counted before.
    improvements: u64,
}

pub(crate) fn least(squares: &[Square; 2], shape: &Shape, reading: Reading) -> Least {
    let order = shape.order();
    let groups = shape.block_size().unwrap_or((order, order)).into();
    let (least, path, known, best, improvements) = Default::default();
    let mut search =
        Search { squares, order, groups, reading, least, known, path, best, improvements };
    let ways = match search.extend(&Partial::default(), 0) {
        Found::Ways(ways) => ways,
        Found::Repeat(_) => unreachable!("every path starts at the first step"),
    };
    let Partial { is_transposed, lines: [rows, columns], names, .. } =
        search.best.unwrap_or_default().0;
    let names = std::array::from_fn(|value| (names >> (4 * value) & 15) as u8);
    Least { arrangement: Arrangement { is_transposed, rows, columns, names }, ways }
}

impl Search<'_> {
    fn extend(&mut self, partial: &Partial, step: usize) -> Found {
        if step > 2 * self.order {
            return self.complete(partial);
        }
        let mut added = [u64::MAX; MAX_ORDER];
        let (axis, mut choices) = self.choices(partial, step);
        while choices != 0 {
            let line = choices.trailing_zeros() as usize;
            choices &= choices - 1;
            added[line] = if step == 0 { 0 } else { self.cells(partial, axis, line).0 };
        }
        let least = added.into_iter().min().unwrap_or(0);
        match if step < self.known { least.cmp(&self.least[step]) } else { Ordering::Less } {
            Ordering::Greater => return Found::Ways(0),
            Ordering::Equal => {}
            Ordering::Less => {
                (self.least[step], self.known, self.best) = (least, step + 1, None);
                self.improvements += 1;
            }
        }

        let (mut ways, mut ways_of_first) = (0, 0);
        for line in (0..MAX_ORDER).filter(|&line| added[line] == least) {
            self.path[step] = line;
            let improvements = self.improvements;
            match self.extend(&self.with(partial, step, axis, line), step + 1) {
                Found::Ways(more) if self.improvements > improvements => {
                    (ways, ways_of_first) = (more, more)
                }
                Found::Ways(_) => {}
                Found::Repeat(fork) if fork == step => ways += ways_of_first,
                repeat => return repeat,
            }
        }
        Found::Ways(ways)
    }

    fn complete(&mut self, partial: &Partial) -> Found {
        match &self.best {
            Some((_, path)) => {
                Found::Repeat(path.iter().zip(&self.path).take_while(|(a, b)| a == b).count())
            }
            None => {
                self.best = Some((*partial, self.path));
                self.improvements += 1;
                Found::Ways(1)
            }
        }
    }

    /// Whether `step` chooses a row or a column, and a bit for each that it may.
    fn choices(&self, partial: &Partial, step: usize) -> (usize, u16) {
        let axis = match self.reading {
            _ if step == 0 => {
                return (ROWS, if self.groups[ROWS] == self.groups[COLUMNS] { 0b11 } else { 1 });
            }
            Reading::Rows => usize::from((2..=self.order + 1).contains(&step)),
            // A row, two columns, and then a row and a column in turn, so that the last is a row.
            Reading::GrowingSquares => usize::from(step == 2 || (step > 1 && step % 2 == 1)),
        };
        let (count, group) = (partial.counts[axis], self.groups[axis]);
        let allowed = match count % group {
            0 => (1 << self.order) - 1,
            _ => {
                ((1 << group) - 1) << (usize::from(partial.lines[axis][count - 1]) / group * group)
            }
        };
        (axis, allowed & !partial.used[axis])
    }

    /// The cells that `line` adds, four bits each, and then the names and the last of them.
    #[inline]
    fn cells(&self, partial: &Partial, axis: usize, line: usize) -> (u64, u64, u64) {
        let values = &self.squares[usize::from(partial.is_transposed) ^ axis][line];
        let blank = if self.reading == Reading::Rows { 0 } else { 15 };
        let (mut cells, mut names, mut last_name) = (0, partial.names, partial.last_name);
        for &crossing in &partial.lines[1 - axis][..partial.counts[1 - axis]] {
            let shift = 4 * values[usize::from(crossing)];
            let is_new = u64::from(shift > 0 && names >> shift & 15 == 0);
            last_name += is_new;
            names |= (last_name * is_new) << shift;
            cells = cells << 4 | if shift == 0 { blank } else { names >> shift & 15 };
        }
        (cells, names, last_name)
    }

    fn with(&self, partial: &Partial, step: usize, axis: usize, line: usize) -> Partial {
        if step == 0 {
            return Partial { is_transposed: line == 1, ..*partial };
        }
        let (_, names, last_name) = self.cells(partial, axis, line);
        let mut next = Partial { names, last_name, ..*partial };
        next.lines[axis][partial.counts[axis]] = line as u8;
        next.counts[axis] += 1;
        next.used[axis] |= 1 << line;
        next
    }
}

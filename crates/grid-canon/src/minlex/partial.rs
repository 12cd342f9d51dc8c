//! The first rows of a minlex form, and the order of columns as far as they fix it.
//!
//! ```text
//! . . .   . . .   . . 1      a column is fixed once it has had a given;
//! . . .   . 2 3   . . .      the free ones lie to the left in their stacks,
//! └ free ┘ └ 1 free └ 2 free   and so do the stacks that are wholly free
//! ```
//!
//! Free columns are blank so far, so the next row may sort them as suits it. A value with no name
//! yet gets the next one, which is above all others. While rows are compared it counts as
//! [`UNNAMED`], and only the rows that win are tried in each order of such values.

use crate::arrangement::{Arrangement, Square};

const UNNAMED: u8 = 15;
const FACTORIAL: [u64; 4] = [1, 1, 2, 6];

#[derive(Clone, Copy)]
pub(super) struct Partial {
    is_transposed: bool,
    rows: [u8; 9],
    used_rows: u16,
    stacks: [Stack; 3],
    /// Longer than needed, so that an index needs no check.
    names: [u8; 16],
    last_name: u8,
}

#[derive(Clone, Copy)]
struct Stack {
    columns: [u8; 3],
    free: u8,
}

/// A row's values, padded as the names are.
pub(super) type Row = [u8; 16];

impl Partial {
    pub(super) fn new(is_transposed: bool) -> Self {
        let mut names = [UNNAMED; 16];
        names[0] = 0;
        let stacks =
            [0, 3, 6].map(|first| Stack { columns: [first, first + 1, first + 2], free: 3 });
        Self { is_transposed, rows: [0; 9], used_rows: 0, stacks, names, last_name: 0 }
    }

    /// With the two `rows` of a full grid, in this order of `columns`.
    pub(super) fn of_full(
        is_transposed: bool,
        square: &Square,
        rows: [u8; 2],
        columns: [u8; 9],
    ) -> Self {
        let mut partial = Self::new(is_transposed);
        for (stack, columns) in partial.stacks.iter_mut().zip(columns.as_chunks().0) {
            *stack = Stack { columns: *columns, free: 0 };
        }
        for (name, column) in (1..).zip(columns) {
            partial.names[usize::from(square[usize::from(rows[0])][usize::from(column)])] = name;
        }
        partial.rows[..2].copy_from_slice(&rows);
        Self { used_rows: 1 << rows[0] | 1 << rows[1], last_name: 9, ..partial }
    }

    #[inline]
    pub(super) fn is_transposed(&self) -> bool {
        self.is_transposed
    }

    /// A bit for each row that may come in place `depth`.
    #[inline]
    pub(super) fn choices(&self, depth: usize) -> u16 {
        let band =
            if depth.is_multiple_of(3) { 0o777 } else { 0o7 << (self.rows[depth - 1] / 3 * 3) };
        band & !self.used_rows
    }

    #[inline(always)]
    fn name(&self, row: &Row, column: u8) -> u32 {
        self.names[usize::from(row[usize::from(column & 15)] & 15)].into()
    }

    /// The least that `row` can read, four bits a cell.
    #[inline(always)]
    pub(super) fn least_reading(&self, row: &Row) -> u64 {
        let reading = |stack: &Stack| {
            let [a, b, c] = stack.columns;
            let [a, b, c] =
                sorted([self.name(row, a), self.name(row, b), self.name(row, c)], stack.free);
            a << 8 | b << 4 | c
        };
        let [a, b, c] = &self.stacks;
        let [a, b, c] = sorted([reading(a), reading(b), reading(c)], self.free_stacks());
        u64::from(a) << 24 | u64::from(b << 12 | c)
    }

    #[inline(always)]
    fn free_stacks(&self) -> u8 {
        self.stacks.iter().map(|stack| u8::from(stack.free == 3)).sum()
    }

    /// Adds to `out` each way in which `row`, the `index`th, has its least reading in place `depth`.
    #[inline]
    pub(super) fn extend(&self, depth: usize, index: usize, row: &Row, out: &mut Vec<Self>) {
        if *row == [0; 16] || self.stacks.iter().all(|stack| stack.free < 2) {
            // No columns can trade places.
            let mut next = *self;
            next.rows[depth] = index as u8;
            next.used_rows |= 1 << index;
            if self.last_name < 9 {
                next.name_values(row);
            }
            return out.push(next);
        }
        // Sorted with each item's own number below its key.
        let (mut stacks, mut keys, mut unnamed) = (self.stacks, [0; 3], [0; 3]);
        for (nth, stack) in stacks.iter_mut().enumerate() {
            let keyed = |column: u8| self.name(row, column) << 4 | u32::from(column);
            let [a, b, c] = stack.columns;
            let cells = sorted([keyed(a), keyed(b), keyed(c)], stack.free);
            let free_with = |name: u8| {
                (0..3)
                    .map(|it| {
                        u8::from((it < stack.free) & (cells[usize::from(it)] >> 4 == name.into()))
                    })
                    .sum()
            };
            unnamed[nth] = free_with(UNNAMED);
            keys[nth] = (cells[0] >> 4 << 8 | cells[1] >> 4 << 4 | cells[2] >> 4) << 2 | nth as u32;
            *stack = Stack {
                columns: [cells[0] as u8 & 15, cells[1] as u8 & 15, cells[2] as u8 & 15],
                free: free_with(0),
            };
        }
        let free_stacks = self.free_stacks();
        let keys = sorted(keys, free_stacks);
        let source = |place: usize| (keys[place] & 3).min(2) as usize;
        let mut next =
            Self { stacks: [stacks[source(0)], stacks[source(1)], stacks[source(2)]], ..*self };
        next.rows[depth] = index as u8;
        next.used_rows |= 1 << index;

        let start = out.len();
        out.push(next);
        // Unnamed values read alike in any order, and so do free stacks that have only such.
        for place in (0..3).filter(|&place| unnamed[source(place)] > 1) {
            let end = usize::from(self.stacks[source(place)].free);
            let first = end - usize::from(unnamed[source(place)]);
            permute(out, start, first..end, |it, a, b| it.stacks[place].columns.swap(a, b));
        }
        let is_tied = |place: usize| {
            place < free_stacks.into()
                && keys[place] >> 2 == keys[place - 1] >> 2
                && keys[place] >> 2 > 0
        };
        if is_tied(1) || is_tied(2) {
            let tied = usize::from(!is_tied(1))..2 + usize::from(is_tied(2));
            permute(out, start, tied, |it, a, b| it.stacks.swap(a, b));
        }
        if self.last_name < 9 {
            out[start..].iter_mut().for_each(|partial| partial.name_values(row));
        }
    }

    #[inline(always)]
    fn name_values(&mut self, row: &Row) {
        let mut fresh = 0u32;
        let column = |place: usize| self.stacks[place / 3].columns[place % 3];
        for place in 0..9 {
            fresh |= u32::from(self.name(row, column(place)) == UNNAMED.into()) << place;
        }
        while fresh != 0 {
            let value = row[usize::from(column(fresh.trailing_zeros() as usize) & 15)];
            fresh &= fresh - 1;
            self.last_name += 1;
            self.names[usize::from(value & 15)] = self.last_name;
        }
    }

    /// The orders of columns that this stands for, once every row is placed.
    pub(super) fn ways(&self) -> u64 {
        let of_stack = |stack: &Stack| FACTORIAL[usize::from(stack.free)];
        FACTORIAL[usize::from(self.free_stacks())]
            * self.stacks.iter().map(of_stack).product::<u64>()
    }

    pub(super) fn arrangement(&self) -> Arrangement {
        Arrangement {
            is_transposed: self.is_transposed,
            rows: self.rows,
            columns: std::array::from_fn(|place| self.stacks[place / 3].columns[place % 3]),
            names: std::array::from_fn(|value| self.names[value] % UNNAMED),
        }
    }
}

/// With the first `count` in order, and no branch to mispredict.
#[inline(always)]
fn sorted([a, b, c]: [u32; 3], count: u8) -> [u32; 3] {
    let order = |low: u32, high: u32, is_wanted: bool| {
        std::hint::select_unpredictable(is_wanted & (high < low), (high, low), (low, high))
    };
    let (a, b) = order(a, b, count > 1);
    let (b, c) = order(b, c, count > 2);
    let (a, b) = order(a, b, count > 2);
    [a, b, c]
}

/// Multiplies the partials from `start` on by every order of the items in `places`.
fn permute(
    out: &mut Vec<Partial>,
    start: usize,
    places: std::ops::Range<usize>,
    swap: impl Fn(&mut Partial, usize, usize),
) {
    for last in places.start + 1..places.end {
        for nth in start..out.len() {
            for other in places.start..last {
                let mut partial = out[nth];
                swap(&mut partial, other, last);
                out.push(partial);
            }
        }
    }
}

//! The minlex form of a 9×9 Sudoku that has no conflict, a row at a time.
//!
//! Every [`Partial`] that reads least so far is kept, and tried with each row that may come next.

mod full;
mod partial;

use self::partial::{Partial, Row};
use crate::arrangement::{Least, Square};

/// Enough for most puzzles, so that the lists seldom grow.
const USUAL_TIES: usize = 16;

pub(crate) fn least(squares: &[Square; 2], is_full: bool) -> Least {
    let mut rows = [[Row::default(); 9]; 2];
    let mut blank_rows = [0u16; 2];
    for (side, square) in squares.iter().enumerate() {
        for (index, row) in square.iter().enumerate() {
            rows[side][index][..9].copy_from_slice(row);
            blank_rows[side] |= u16::from(*row == [0; 9]) << index;
        }
    }
    let mut partials = Vec::with_capacity(USUAL_TIES);
    match is_full {
        true => partials = full::first_rows(squares),
        false => partials.extend([Partial::new(false), Partial::new(true)]),
    }
    // A full grid has its first two rows already.
    let first_rows = if is_full { [0; 2] } else { sparsest_rows(&rows) };
    let (mut next, mut winners) = (Vec::with_capacity(USUAL_TIES), Vec::with_capacity(USUAL_TIES));
    for depth in if is_full { 2 } else { 0 }..9 {
        let mut least = u64::MAX;
        for (nth, partial) in partials.iter().enumerate() {
            let side = usize::from(partial.is_transposed());
            let choices = if depth == 0 { first_rows[side] } else { partial.choices(depth) };
            let mut choices = without_twins(choices, blank_rows[side]);
            if partials.len() == 1 && choices.is_power_of_two() {
                winners.push((nth, choices.trailing_zeros() as usize));
                break;
            }
            while choices != 0 {
                let index = choices.trailing_zeros() as usize;
                choices &= choices - 1;
                let reading = partial.least_reading(&rows[side][index]);
                if reading <= least {
                    winners.truncate(if reading < least { 0 } else { usize::MAX });
                    winners.push((nth, index));
                    least = reading;
                }
            }
        }
        for (nth, index) in winners.drain(..) {
            let partial: &Partial = &partials[nth];
            partial.extend(
                depth,
                index,
                &rows[usize::from(partial.is_transposed())][index],
                &mut next,
            );
        }
        partials.clear();
        std::mem::swap(&mut partials, &mut next);
    }
    let ways = |partial: &Partial| {
        partial.ways() * orders_of_twins(blank_rows[usize::from(partial.is_transposed())])
    };
    Least { arrangement: partials[0].arrangement(), ways: partials.iter().map(ways).sum() }
}

/// A bit for each row that reads least in first place, where only the givens in each stack count.
fn sparsest_rows(rows: &[[Row; 9]; 2]) -> [u16; 2] {
    let key = |row: &Row| {
        let givens = |first: usize| row[first..first + 3].iter().map(|&it| u8::from(it > 0)).sum();
        let [a, b, c]: [u8; 3] = [givens(0), givens(3), givens(6)];
        // The emptiest stack weighs most, and the fullest least.
        let (least, most) = (a.min(b).min(c), a.max(b).max(c));
        least << 4 | (a + b + c - least - most) << 2 | most
    };
    let keys = rows.each_ref().map(|rows| rows.each_ref().map(key));
    let least = keys.as_flattened().iter().copied().min();
    keys.map(|keys| keys.iter().rfold(0, |bits, &key| bits << 1 | u16::from(Some(key) == least)))
}

/// The blank rows of a band are all alike, so only the first of them need be tried.
#[inline]
fn without_twins(choices: u16, blank_rows: u16) -> u16 {
    let blank = choices & blank_rows;
    choices & !(blank & (blank << 1 & 0o666 | blank << 2 & 0o444))
}

fn orders_of_twins(blank_rows: u16) -> u64 {
    [0, 3, 6]
        .map(|first| [1, 1, 2, 6][(blank_rows >> first & 7).count_ones() as usize])
        .into_iter()
        .product()
}

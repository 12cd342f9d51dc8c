//! Propagation for 9×9 Sudoku: singles, locked candidates and full triads, as in the [lanes](crate::lanes).

use fearless_simd::prelude::*;

use super::board::{
    BAND, Board, LANES, ROWS, Status, TRIADS, across_digits, band, blend, first_digit,
    rows_with_several,
};

/// All ones in the lanes that hold nothing.
static UNUSED: [u32; LANES] = {
    let mut unused = [0; LANES];
    let mut lane = 0;
    while lane < LANES {
        unused[lane] = if lane >= 36 || lane % 4 == 3 { u32::MAX } else { 0 };
        lane += 1;
    }
    unused
};

impl<S: Simd> Board<S> {
    /// Clears each given from the rest of its block, which saves a pass.
    #[inline(always)]
    pub(super) fn place_givens(&mut self) {
        let [_, several, _] = self.count_candidates();
        for places in &mut self.0[..Self::VECTORS] {
            *places = without_rivals::<S>(*places, several);
        }
    }

    /// Applies singles, locked candidates and full triads until nothing changes.
    #[inline(always)]
    pub(super) fn propagate(&mut self) -> Status {
        let simd = self.simd();
        let zero = S::u32s::splat(simd, 0);
        loop {
            let before = self.0;
            let mut loose = before;
            let mut claimed = zero;
            let mut emptiest = !zero;
            for three in self.0[..Self::VECTORS].chunks_mut(3) {
                lock_candidates::<S>(three);
            }
            for (nth, &places) in self.0[..Self::VECTORS].iter().enumerate() {
                loose[nth] = rows_with_several::<S>(places, zero | ROWS);
                claimed |= places & !loose[nth];
                emptiest = emptiest.min(places | Self::part(simd, &UNUSED, nth));
            }
            let [some, several, many] = self.count_candidates();
            let claimed = across_digits::<S>(claimed);

            let mut changes = zero;
            for nth in 0..Self::VECTORS {
                self.0[nth] = without_rivals::<S>(self.0[nth], several) & !(claimed & loose[nth]);
                changes |= self.0[nth] ^ before[nth];
            }
            let empty_cells = !(some | Self::part(simd, &UNUSED, 0)) & BAND;
            if (emptiest.simd_eq(0) | empty_cells.simd_ne(0)).any_true() {
                return Status::Dead;
            }
            if changes.simd_eq(0).all_true() {
                let (open, pairs) = (first_digit::<S>(several), first_digit::<S>(several & !many));
                if open == 0 {
                    return Status::Solved;
                } else if !self.clear_full_triads() {
                    return Status::Open { open, pairs };
                }
            }
        }
    }

    /// Where three digits have no other place in a block than one triad, takes the other digits from
    /// that triad. Returns whether it found any to take.
    #[inline(always)]
    fn clear_full_triads(&mut self) -> bool {
        let zero = S::u32s::splat(self.simd(), 0);
        let (mut confined, mut visiting) = ([zero; 9], [zero; 9]);
        for (nth, &places) in self.0[..Self::VECTORS].iter().enumerate() {
            let (triads, elsewhere) = triads_and_rivals::<S>(places);
            (confined[nth], visiting[nth]) = (triads & !elsewhere, triads & elsewhere);
        }
        let [_, _, full] = Self(confined).count_candidates();
        let mut any = zero;
        for &visiting in &visiting[..Self::VECTORS] {
            any |= visiting & full;
        }
        if any.simd_eq(0).all_true() {
            return false;
        }
        for (places, visiting) in self.0[..Self::VECTORS].iter_mut().zip(visiting) {
            *places &= !cells_of_triads::<S>(visiting & full);
        }
        true
    }
}

/// Pointing and claiming, for up to three vectors. A band has only nine triads along its rows and
/// nine along its columns, so those of all three vectors fit one, and share the work.
#[inline(always)]
fn lock_candidates<S: Simd>(vectors: &mut [S::u32s]) {
    let zero = S::u32s::splat(vectors[0].token(), 0);
    let (mut triads, mut columns) = (zero, zero);
    for (nth, &places) in (0u32..).zip(&*vectors) {
        // Adding carries into a triad's top bit if either of its lower bits is set.
        let tops = (((places & (3 * TRIADS)) + 3 * TRIADS) | places) & (4 * TRIADS);
        triads |= tops >> nth;
        columns |= ((places | places >> 9 | places >> 18) & 0o777) << (9 * nth);
    }
    let (triads, columns) = (allowed_by_band::<S>(triads), allowed_by_stacks::<S>(columns));
    for (nth, places) in (0u32..).zip(vectors) {
        let firsts = triads >> (2 - nth) & TRIADS;
        *places &= ((firsts << 3) - firsts) & ((columns >> (9 * nth) & 0o777) * ROWS);
    }
}

/// A triad along a row survives if the other two blocks of the band can take the other two rows.
#[inline(always)]
fn allowed_by_band<S: Simd>(triads: S::u32s) -> S::u32s {
    let next = blend::<S>(0o077 * ROWS, triads >> 3, triads << 6);
    let last = blend::<S>(0o007 * ROWS, triads >> 6, triads << 3);
    next_row::<S>((next & next_row::<S>(last)) | (last & next_row::<S>(next)))
}

/// The same along columns, where the other two blocks are in the other two lanes.
#[inline(always)]
fn allowed_by_stacks<S: Simd>(columns: S::u32s) -> S::u32s {
    let next = blend::<S>(0o333 * ROWS, columns >> 1, columns << 2);
    let last = blend::<S>(0o111 * ROWS, columns >> 2, columns << 1);
    (band::<S, 1>(next) & band::<S, 2>(last)) | (band::<S, 1>(last) & band::<S, 2>(next))
}

/// The triads in which a digit has a place, and those whose block has a place for it outside them.
///
/// Bits 0 to 8 are the triads along columns, and bits 9 to 17 those along rows. In both, the three
/// triads of a block make one octal digit.
#[inline(always)]
fn triads_and_rivals<S: Simd>(places: S::u32s) -> (S::u32s, S::u32s) {
    let firsts = (places | places >> 1 | places >> 2) & TRIADS;
    let along_rows = (firsts << 9 | firsts << 1 | firsts >> 7) & 0o777_000;
    let triads = along_rows | ((places | places >> 9 | places >> 18) & 0o777);
    let next = blend::<S>(3 * TRIADS, triads >> 1, triads << 2);
    let last = blend::<S>(TRIADS, triads >> 2, triads << 1);
    (triads, next | last)
}

/// The cells of `triads`, which are laid out as by [`triads_and_rivals`].
#[inline(always)]
fn cells_of_triads<S: Simd>(triads: S::u32s) -> S::u32s {
    let firsts = (triads >> 9 & 0o111) | (triads >> 1 & 0o111_000) | (triads << 7 & 0o111_000_000);
    ((firsts << 3) - firsts) | ((triads & 0o777) * ROWS)
}

/// Naked singles: a digit that is alone in a cell leaves the rest of the block.
#[inline(always)]
fn without_rivals<S: Simd>(places: S::u32s, several: S::u32s) -> S::u32s {
    let placed = places & !several;
    let columns = placed | placed >> 9 | placed >> 18;
    let blocks = (columns | columns >> 1 | columns >> 2) & 0o111;
    places & !(several & (blocks * (7 * ROWS)))
}

#[inline(always)]
fn next_row<S: Simd>(rows: S::u32s) -> S::u32s {
    blend::<S>(0o777_777, rows >> 9, rows << 18)
}

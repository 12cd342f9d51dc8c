//! Listing the templates of one digit.

use fearless_simd::prelude::*;
use fearless_simd::u32x16;

use super::{MAX_PLACES, MAX_TEMPLATES};
use crate::single::board::Cells;

/// The most ways to fill a digit's first rows. With more, it mostly has too many templates too.
const MAX_PARTIAL: usize = 256 - AT_ONCE;

/// Lists are read this many items at a time, and padded with templates that clash with every place.
const AT_ONCE: usize = 4;

/// Some cells of one digit. It has a bit for each column and each block that they take, and from
/// [`FIRST_PLACE`] on, a bit for each of the digit's [`places`](Digit::places).
type Template = u64;
const FIRST_PLACE: usize = 18;

/// Space for the ways to fill a digit's first rows, before and after one more row.
pub(super) type Lists = [[Template; MAX_PARTIAL + AT_ONCE]; 2];

#[derive(Clone, Copy)]
pub(super) struct Digit {
    /// The open cells that may take it, of which it has `place_count`.
    places: [u8; MAX_PLACES],
    place_count: usize,
    /// Each has a bit for each of its places.
    templates: [u32; MAX_TEMPLATES + 1],
    template_count: usize,
}

impl Digit {
    pub(super) const EMPTY: Self =
        Self { places: [0; _], place_count: 0, templates: [0; _], template_count: 0 };

    #[inline(always)]
    pub(super) fn places(&self) -> &[u8] {
        &self.places[..self.place_count]
    }

    #[inline(always)]
    pub(super) fn templates(&self) -> &[u32] {
        &self.templates[..self.template_count]
    }

    /// The cell of its `place`.
    #[inline(always)]
    pub(super) fn cell(&self, place: u32) -> usize {
        usize::from(self.places[place as usize % MAX_PLACES]) % 128
    }

    /// Lists the templates over `places`, a row at a time, unless there are too many.
    #[inline(always)]
    pub(super) fn fill(&mut self, mut places: Cells, lists: &mut Lists) -> Option<()> {
        let [old, new] = lists;
        let (mut old, mut new, mut count) = (old, new, 1);
        old[..AT_ONCE].fill(Template::MAX);
        old[0] = 0;
        self.place_count = 0;
        while places != 0 {
            let first = places.trailing_zeros();
            let row_start = first - first % 32 % 9;
            let (mut columns, mut kept) = ((places >> row_start) as u32 & 0o777, 0);
            places ^= Cells::from(columns) << row_start;
            while columns != 0 {
                let column = columns.trailing_zeros();
                columns &= columns - 1;
                let block = row_start / 32 * 3 + column / 3;
                let place = 1 << column | 1 << (9 + block) | 1 << (FIRST_PLACE + self.place_count);
                self.places[self.place_count % MAX_PLACES] = (row_start + column) as u8;
                self.place_count += 1;
                if kept + count > MAX_PARTIAL {
                    return None;
                }
                for &several in &old.as_chunks::<AT_ONCE>().0[..count.div_ceil(AT_ONCE)] {
                    for partial in several {
                        new[kept % new.len()] = partial | place;
                        kept += usize::from(partial & place == 0);
                    }
                }
            }
            new[kept..][..AT_ONCE].fill(Template::MAX);
            (old, new, count) = (new, old, kept);
        }
        for (template, whole) in self.templates.iter_mut().zip(&*old) {
            *template = (whole >> FIRST_PLACE) as u32;
        }
        self.template_count = count;
        (count <= MAX_TEMPLATES).then_some(())
    }

    /// A bit for each template that has this `place`, and some for templates that are not listed.
    #[inline(always)]
    pub(super) fn holders<S: Simd>(&self, simd: S, place: usize) -> u64 {
        let mut holders = 0;
        for (nth, sixteen) in self.templates.as_chunks::<16>().0.iter().enumerate() {
            let has_place = (u32x16::from_slice(simd, sixteen) & (1 << place)).simd_ne(0);
            holders |= has_place.to_bitmask() << (16 * nth);
            if 16 * (nth + 1) >= self.template_count {
                break;
            }
        }
        holders
    }
}

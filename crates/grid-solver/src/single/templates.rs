//! Counting solutions a digit at a time.
//!
//! A *template* is one way to put a digit in all nine of its cells. A solution is a template for
//! each digit, no two of which share a cell. Late in a search each digit has only a few dozen, so a
//! word has a bit for each, and choosing one template rules out the others with a single AND:
//!
//! ```text
//!                      digit A   digit B   digit C  …
//! still possible       01101     1110110   11011101
//! fits A's lowest      00000     0110010   10010100
//! after choosing it    00000     0110010   10010100
//! ```
//!
//! The digit with the fewest templates left is chosen next, and the last digit's are only counted.
//! Just eight digits are listed. The cells that they leave are one in each unit, so the ninth digit
//! fits them, as long as no guess or pencil mark has taken it from a cell.
//!
//! No loop here branches on whether an item is kept, since a CPU could not predict that. Every item
//! is written, and a count or a mask says which are wanted.

use std::cell::RefCell;

use fearless_simd::prelude::*;
use fearless_simd::{u16x32, u32x16, u64x4, u64x8};

use super::board::{Cells, Stored};

/// The digits whose templates are listed.
const LISTED: usize = 8;

/// The most templates of a digit: the bits of a word, but for [`UNCHOSEN`].
const MAX_TEMPLATES: usize = 63;

/// Is set in a digit's word until one of its templates is chosen.
const UNCHOSEN: u64 = 1 << MAX_TEMPLATES;

/// The most ways to fill a digit's first rows. With more, it mostly has too many templates too.
const MAX_PARTIAL: usize = 256 - AT_ONCE;

/// Lists are read this many items at a time, and padded with templates that clash with every place.
const AT_ONCE: usize = 4;

/// A digit with more places than this mostly has too many templates, so it is not worth listing.
const MAX_PLACES: usize = 32;

/// Choices go on to their next digit in groups of this many: the bits of a mask.
const GROUP: usize = 64;

/// For each listed digit, a bit for each of its templates.
type Choices = [u64; LISTED];

/// `fits[template][digit]`: the templates that share no cell with that one. The other way round,
/// the entries in use would lie 4 kB apart, and evict each other from the cache.
type Fits = [[Choices; LISTED]; 64];

/// Some cells of one digit. It has a bit for each column and each block that they take, and from
/// [`FIRST_PLACE`] on, a bit for each of the digit's [`places`](Digit::places).
type Template = u64;
const FIRST_PLACE: usize = 18;

#[derive(Clone, Copy)]
struct Digit {
    /// The open cells that may take it, of which it has `place_count`.
    places: [u8; MAX_PLACES],
    place_count: usize,
    /// Each has a bit for each of its places.
    templates: [u32; MAX_TEMPLATES + 1],
    template_count: usize,
}

#[repr(C, align(64))]
struct Workspace {
    partial: [[Template; MAX_PARTIAL + AT_ONCE]; 2],
    /// For each cell, the templates that have it.
    holders: [Choices; 128],
    fits: Fits,
    /// The choices that have made no, one, two, … digits' choice, and wait for the next.
    waiting: [Group; LISTED - 1],
    digits: [Digit; LISTED],
}

#[derive(Clone, Copy)]
struct Group {
    choices: [Choices; GROUP],
    /// For each of the choices, the digit that is being chosen, and its templates left to try.
    digits: [u16; GROUP],
    untried: [u64; GROUP],
}

thread_local! {
    /// Clearing this much memory would take a fifth of an average count.
    static WORKSPACE: RefCell<Box<Workspace>> = RefCell::new(Box::new(Workspace {
        digits: [Digit { places: [0; _], place_count: 0, templates: [0; _], template_count: 0 }; _],
        partial: [[0; _]; _],
        holders: [[0; _]; _],
        fits: [[[0; _]; _]; _],
        waiting: [Group { choices: [[0; _]; _], digits: [0; _], untried: [0; _] }; _],
    }));
}

/// The solutions of a propagated `board`, or at least `enough` of them. It is `None` if there are
/// too many templates. The digits in `denied` have been taken from a cell by a guess.
#[inline(never)]
pub(super) fn count<S: Simd>(
    simd: S,
    board: &Stored,
    open: Cells,
    denied: u32,
    enough: u64,
) -> Option<u64> {
    WORKSPACE.with_borrow_mut(|workspace| {
        simd.vectorize(
            #[inline(always)]
            || {
                workspace.list(board, open, denied)?;
                workspace.waiting[0].choices[0] = workspace.compare(simd);
                Some(())
            },
        )?;
        Some(choose(simd, &workspace.fits, &mut workspace.waiting, 1, enough))
    })
}

impl Workspace {
    /// Lists the templates of every digit but the one with the most places.
    #[inline(always)]
    fn list(&mut self, board: &Stored, open: Cells, denied: u32) -> Option<()> {
        let mut sizes = [0; 9];
        for (digit, size) in sizes.iter_mut().enumerate() {
            *size = (board.places(digit) & open).count_ones() as usize;
        }
        let implied = (0..9).filter(|it| denied >> it & 1 == 0).max_by_key(|&it| sizes[it])?;
        let listed = (0..9).filter(|&digit| digit != implied);
        if listed.clone().any(|digit| sizes[digit] > MAX_PLACES) {
            return None;
        }
        for (digit, list) in listed.zip(&mut self.digits) {
            list.fill(board.places(digit) & open, &mut self.partial)?;
        }
        Some(())
    }

    /// Fills `fits`, and returns all the templates.
    #[inline(always)]
    fn compare<S: Simd>(&mut self, simd: S) -> Choices {
        self.holders[..96].fill([0; LISTED]);
        let mut all = [0; LISTED];
        for (nth, digit) in self.digits.iter().enumerate() {
            let listed = (1 << digit.template_count) - 1;
            all[nth] = UNCHOSEN | listed;
            for (place, &cell) in digit.places[..digit.place_count].iter().enumerate() {
                self.holders[usize::from(cell) % 128][nth] = digit.holders(simd, place) & listed;
            }
        }
        for (nth, digit) in self.digits.iter().enumerate() {
            let own = u64x8::from_fn(simd, |other| if other == nth { u64::MAX } else { 0 });
            let templates = &digit.templates[..digit.template_count];
            for (&template, fits) in templates.iter().zip(&mut self.fits) {
                let (mut places, mut rivals) = (template, own);
                while places != 0 {
                    let cell = digit.places[places.trailing_zeros() as usize];
                    rivals |= u64x8::from_slice(simd, &self.holders[usize::from(cell) % 128]);
                    places &= places - 1;
                }
                (!rivals).store_slice(&mut fits[nth]);
            }
        }
        all
    }
}

impl Digit {
    /// Lists the templates over `places`, a row at a time, unless there are too many.
    #[inline(always)]
    fn fill(
        &mut self,
        mut places: Cells,
        lists: &mut [[Template; MAX_PARTIAL + AT_ONCE]; 2],
    ) -> Option<()> {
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
    fn holders<S: Simd>(&self, simd: S, place: usize) -> u64 {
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

impl Group {
    /// Finds the next digit of the first `filled` choices. Returns a bit for each of them that has
    /// a template left for every digit.
    #[inline(always)]
    fn line_up<S: Simd>(&mut self, simd: S, filled: usize) -> u64 {
        let fours = self.choices.as_chunks().0.iter().zip(self.digits.as_chunks_mut().0);
        for (choices, digits) in fours.take(filled.div_ceil(4)) {
            *digits = scarcest_digits(simd, choices);
        }
        let mut alive = 0;
        for slot in (0..filled.min(GROUP)).rev() {
            self.untried[slot] =
                self.choices[slot][usize::from(self.digits[slot]) % LISTED] ^ UNCHOSEN;
            alive = 2 * alive + u64::from(self.untried[slot] != 0);
        }
        alive
    }

    /// Tries one more template in each slot of `turns`, and gives `take` what that leaves.
    /// Returns the slots that have had their last.
    #[inline(always)]
    fn take_turns<S: Simd>(
        &mut self,
        simd: S,
        fits: &Fits,
        mut turns: u64,
        mut take: impl FnMut(u64x8<S>),
    ) -> u64 {
        let mut spent = 0;
        while turns != 0 {
            let slot = turns.trailing_zeros() as usize % GROUP;
            let (untried, digit) = (self.untried[slot], usize::from(self.digits[slot]) % LISTED);
            self.untried[slot] = untried & (untried - 1);
            spent |= u64::from(self.untried[slot] == 0) << slot;
            turns &= turns - 1;
            let fits = &fits[untried.trailing_zeros() as usize % 64][digit];
            take(u64x8::from_slice(simd, &self.choices[slot]) & u64x8::from_slice(simd, fits));
        }
        spent
    }
}

/// For each of four choices, its unchosen digit with the fewest templates. Each takes 16 bits of
/// every word, so that one search for the least serves all four.
#[inline(always)]
fn scarcest_digits<S: Simd>(simd: S, four: &[Choices; 4]) -> [u16; 4] {
    let mut counts = u64x8::splat(simd, 0);
    for (choices, shift) in four.iter().zip([3, 19, 35, 51]) {
        counts |= u64x8::from_slice(simd, choices).count_ones() << shift;
    }
    // A count, less 1 for `UNCHOSEN`, goes above the digit's number. So the empty word of a chosen
    // digit wraps round to a large key.
    let offsets = u16x32::from_fn(
        simd,
        #[inline(always)]
        |nth| (nth as u16 / 4).wrapping_sub(8),
    );
    let (low, high) = (counts.bitcast::<u16x32<S>>() + offsets).split();
    let (low, high) = low.min(high).split();
    let keys = low.min(high);
    let keys = keys.min(keys.slide::<4>(keys)) & 7;
    [keys[0], keys[1], keys[2], keys[3]]
}

/// Counts the ways to finish the first `filled` choices of `waiting[0]`, until there are `enough`.
/// The rest of `waiting` is space for each further digit.
fn choose<S: Simd>(simd: S, fits: &Fits, waiting: &mut [Group], filled: usize, enough: u64) -> u64 {
    let [own, later @ ..] = waiting else { return 0 };
    simd.vectorize(
        #[inline(always)]
        || {
            let mut alive = own.line_up(simd, filled);
            if later.is_empty() {
                // Only the last digit's word has any bits, so the two halves can share a count.
                let mut counts = u64x4::splat(simd, 0);
                while alive != 0 {
                    alive ^= own.take_turns(
                        simd,
                        fits,
                        alive,
                        #[inline(always)]
                        |left| {
                            counts += ((left.split().0 | left.split().1) & !UNCHOSEN).count_ones();
                        },
                    );
                }
                return counts.reduce_sum();
            }
            let mut solutions = 0;
            while alive != 0 && solutions < enough {
                let mut filled = 0;
                while alive != 0 && filled + alive.count_ones() as usize <= GROUP {
                    alive ^= own.take_turns(
                        simd,
                        fits,
                        alive,
                        #[inline(always)]
                        |left| {
                            left.store_slice(&mut later[0].choices[filled % GROUP]);
                            filled += 1;
                        },
                    );
                }
                solutions += choose(simd, fits, later, filled, enough - solutions);
            }
            solutions
        },
    )
}

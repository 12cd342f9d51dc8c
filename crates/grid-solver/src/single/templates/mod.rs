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

mod choosing;
mod digit;

use std::cell::RefCell;

use fearless_simd::prelude::*;
use fearless_simd::u64x8;

use self::choosing::{Group, choose};
use self::digit::{Digit, Lists};
use super::board::{Cells, Stored};

/// The digits whose templates are listed.
const LISTED: usize = 8;

/// The most templates of a digit: the bits of a word, but for [`UNCHOSEN`].
const MAX_TEMPLATES: usize = 63;

/// Is set in a digit's word until one of its templates is chosen.
const UNCHOSEN: u64 = 1 << MAX_TEMPLATES;

/// A digit with more places than this mostly has too many templates, so it is not worth listing.
const MAX_PLACES: usize = 32;

/// For each listed digit, a bit for each of its templates.
type Choices = [u64; LISTED];

/// `fits[template][digit]`: the templates that share no cell with that one. The other way round,
/// the entries in use would lie 4 kB apart, and evict each other from the cache.
type Fits = [[Choices; LISTED]; 64];

/// It is laid out so that each word of [`Choices`] shares a cache line with the other seven.
#[repr(C, align(64))]
struct Workspace {
    partial: Lists,
    /// For each cell, the templates that have it.
    holders: [Choices; 128],
    fits: Fits,
    /// The choices that have made no, one, two, … digits' choice, and wait for the next.
    waiting: [Group; LISTED - 1],
    digits: [Digit; LISTED],
}

thread_local! {
    /// Clearing this much memory would take a fifth of an average count.
    static WORKSPACE: RefCell<Box<Workspace>> = RefCell::new(Box::new(Workspace {
        digits: [Digit::EMPTY; _],
        partial: [[0; _]; _],
        holders: [[0; _]; _],
        fits: [[[0; _]; _]; _],
        waiting: [Group::EMPTY; _],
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
            let listed = (1 << digit.templates().len()) - 1;
            all[nth] = UNCHOSEN | listed;
            for (place, &cell) in digit.places().iter().enumerate() {
                self.holders[usize::from(cell) % 128][nth] = digit.holders(simd, place) & listed;
            }
        }
        for (nth, digit) in self.digits.iter().enumerate() {
            let own = u64x8::from_fn(simd, |other| if other == nth { u64::MAX } else { 0 });
            for (&template, fits) in digit.templates().iter().zip(&mut self.fits) {
                let (mut places, mut rivals) = (template, own);
                while places != 0 {
                    let cell = digit.cell(places.trailing_zeros());
                    rivals |= u64x8::from_slice(simd, &self.holders[cell]);
                    places &= places - 1;
                }
                (!rivals).store_slice(&mut fits[nth]);
            }
        }
        all
    }
}

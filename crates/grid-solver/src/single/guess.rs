//! The guesses in a 9×9 Sudoku: choosing one as the [lanes](crate::lanes) do, and its two outcomes.

use fearless_simd::prelude::*;

use super::board::{Board, Cells, ROWS, Stored, TRIADS, across_digits, first_digit};

/// The other cells that share a unit with a cell.
#[derive(Clone, Copy)]
struct Peers {
    all: Cells,
    /// Those in its block that share neither its row nor its column.
    diagonal: Cells,
}

static PEERS: [Peers; 128] = {
    let mut peers = [Peers { all: 0, diagonal: 0 }; 128];
    let mut cell = 0;
    while cell < 96 {
        let (band, bit) = (cell / 32 * 32, cell % 32);
        let block = (((7 * ROWS) << (bit % 9 / 3 * 3)) as Cells) << band;
        let column = (ROWS << (bit % 9)) as Cells * (1 | 1 << 32 | 1 << 64);
        let lines = column | 0o777 << (band + bit / 9 * 9);
        peers[cell] = Peers { all: (lines | block) & !(1 << cell), diagonal: block & !lines };
        cell += 1;
    }
    peers
};

#[derive(Clone, Copy)]
pub(super) struct Guess {
    cell: usize,
    digit: u32,
    /// A bit for each other candidate of the cell.
    others: u32,
}

impl Guess {
    /// The lowest of the digits `among`, which are some of the cell's `candidates`.
    #[inline(always)]
    fn new(cell: usize, among: u32, candidates: u32) -> Self {
        let digit = among.trailing_zeros();
        Self { cell, digit, others: candidates & !(1 << digit) }
    }

    /// The lowest digit of the first of `pairs`.
    #[inline(always)]
    pub(super) fn first_pair(board: &Stored, pairs: Cells) -> Self {
        let cell = pairs.trailing_zeros() as usize;
        let candidates = board.candidates(cell);
        Self::new(cell, candidates, candidates)
    }

    /// The guess that the lanes would make on `board`, which is also `stored`, if it is `among`
    /// all the open cells.
    #[inline(always)]
    pub(super) fn best<S: Simd>(
        board: &Board<S>,
        stored: &Stored,
        open: Cells,
        pairs: Cells,
        among: Cells,
    ) -> Self {
        let (mut isolated, mut isolating) = (Board::<S>(board.0), S::u32s::splat(board.simd(), 0));
        for places in &mut isolated.0[..Board::<S>::VECTORS] {
            *places &= !in_triads::<S>(*places);
            isolating |= *places;
        }
        let isolating = first_digit::<S>(across_digits::<S>(isolating));
        let (mut rest, mut best) = (preferring(preferring(among, isolating), pairs), 0);
        while rest != 0 {
            let cell = rest.trailing_zeros();
            best = best.max((open & PEERS[cell as usize % 128].diagonal).count_ones() << 8 | cell);
            rest &= rest - 1;
        }
        let cell = (best & 0xFF) as usize;
        let (candidates, isolated) = (stored.candidates(cell), isolated.store().candidates(cell));
        Self::new(cell, if isolated == 0 { candidates } else { isolated }, candidates)
    }

    /// The guessed digit as a bit, unless [denying](Self::deny) it places the only other one.
    #[inline(always)]
    pub(super) fn loose_digit(self) -> u32 {
        u32::from(!self.others.is_power_of_two()) << self.digit
    }

    /// Places the guessed digit.
    #[inline(always)]
    pub(super) fn assume<S: Simd>(self, board: &mut Board<S>) {
        board.remove(self.digit, PEERS[self.cell % 128].all, 1 << self.cell);
    }

    /// Takes the guessed digit from its cell. Placing the other of two at once saves a pass.
    #[inline(always)]
    pub(super) fn deny<S: Simd>(self, board: &mut Board<S>) {
        match self.others.is_power_of_two() {
            true => Self { digit: self.others.trailing_zeros(), ..self }.assume(board),
            false => board.remove(self.digit, 1 << self.cell, 0),
        }
    }
}

/// The open cells with two candidates, or else with three, or else all.
#[inline(always)]
pub(super) fn narrowest(board: &Stored, open: Cells, pairs: Cells) -> Cells {
    if pairs != 0 {
        return pairs;
    }
    let mut at_least = [0; 4];
    for digit in 0..9 {
        let ([one, two, three, four], places) = (at_least, board.places(digit));
        at_least = [one | places, two | one & places, three | two & places, four | three & places];
    }
    preferring(open, !at_least[3])
}

/// Those of `cells` that are `better`, or else all.
#[inline(always)]
fn preferring(cells: Cells, better: Cells) -> Cells {
    if cells & better == 0 { cells } else { cells & better }
}

/// The cells that share a triad with another of `places`, and some bits beyond the band.
#[inline(always)]
fn in_triads<S: Simd>(places: S::u32s) -> S::u32s {
    let before = (places >> 1 & (3 * TRIADS)) | (places >> 2 & TRIADS);
    let after = (places << 1 & (6 * TRIADS)) | (places << 2 & (4 * TRIADS));
    before | after | places >> 9 | places >> 18 | places << 9 | places << 18
}

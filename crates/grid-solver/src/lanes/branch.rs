//! Choosing the guess, for every lane at once.
//!
//! A candidate is *isolated* if neither triad of its cell has another place for that digit:
//!
//! ```text
//! d d .      X is isolated, and the digit's other places in the block are among the four cells d.
//! d d .      If the guess is right, the digit leaves four triads, and if it is wrong, two. So
//! . . X      both outcomes reach the rest of the band and of the stack.
//! ```
//!
//! The best cell has an isolated candidate, then just two candidates, and then most of those four
//! cells open. The guess is its lowest isolated digit, or else its lowest. The hardest puzzles take
//! 42 guesses so, against 60 for the best score that looks only at which cells are open.

use fearless_simd::Simd;

use super::frame::{Frame, Guesses};
use super::plane::{OTHERS, Plane, boxed, kernel};
use super::sudoku::{IN_BLOCK, first_cell, places_in_block};
use super::sums::{count_four, two_and_three};

/// How good a cell is to guess in: a plane for each binary digit, the lowest first.
type Rank<S> = [Plane<S>; 5];

pub(super) struct Picker<S: Simd> {
    guesses: Guesses<S>,
    /// For each cell, where it has several candidates, and where exactly two.
    open: Box<[Plane<S>; 81]>,
    pairs: Box<[Plane<S>; 81]>,
    /// For each cell, where it has an isolated candidate.
    isolating: Box<[Plane<S>; 81]>,
    /// For each cell, where it shares a triad with the cell that is picked.
    mates: Box<[Plane<S>; 81]>,
}

impl<S: Simd> Picker<S> {
    #[inline(always)]
    pub(super) fn new(simd: S) -> Self {
        let zeros = Plane::zeros(simd);
        let [cells, open, pairs, isolating, mates] = [(); 5].map(|()| boxed(zeros));
        Self { guesses: Guesses { cells, digits: [zeros; 9] }, open, pairs, isolating, mates }
    }

    /// Counts each cell's candidates. Returns the lanes in which no cell has more than two.
    #[inline(always)]
    pub(super) fn survey(&mut self, frame: &Frame<S>) -> Plane<S> {
        let (open, pairs) = (&mut *self.open, &mut *self.pairs);
        kernel(
            frame.simd(),
            #[inline(always)]
            || {
                let mut has_wider = Plane::zeros(frame.simd());
                for (cell, digits) in frame.used().iter().enumerate() {
                    let (two, three) = two_and_three(digits);
                    (open[cell], pairs[cell]) = (two, two ^ three);
                    has_wider |= three;
                }
                !has_wider
            },
        )
    }

    /// The best guess of a 9×9 Sudoku in each of `lanes`.
    #[inline(always)]
    pub(super) fn pick_best(&mut self, frame: &Frame<S>, lanes: Plane<S>) -> &Guesses<S> {
        kernel(
            lanes.simd(),
            #[inline(always)]
            || {
                self.find_isolated(frame);
                let has_isolated = self.pick_cells(lanes);
                self.find_mates();
                let mut digits = frame.digits_in(&self.guesses.cells);
                for (digit, nearby) in digits.iter_mut().zip(frame.digits_in(&self.mates)) {
                    *digit &= !(nearby & has_isolated);
                }
                self.guesses.digits = lowest(digits);
            },
        );
        &self.guesses
    }

    /// The same for other shapes: the lowest digit of the first cell with two candidates, or else
    /// of the first open one.
    #[inline(always)]
    pub(super) fn pick_first(&mut self, frame: &Frame<S>, mut seeking: Plane<S>) -> &Guesses<S> {
        let Guesses { cells, digits } = &mut self.guesses;
        for (pick, &pair) in cells.iter_mut().zip(self.pairs.iter()) {
            (*pick, seeking) = (pair & seeking, seeking & !pair);
        }
        for (pick, &open) in cells.iter_mut().zip(self.open.iter()) {
            (*pick, seeking) = (*pick | (open & seeking), seeking & !open);
        }
        *digits = lowest(frame.digits_in(cells));
        &self.guesses
    }

    #[inline(always)]
    fn find_isolated(&mut self, frame: &Frame<S>) {
        for block in 0..9 {
            let cells = &frame.cells[first_cell(block)..][..21];
            let mut isolating = [Plane::zeros(frame.simd()); 9];
            for digit in 0..9 {
                let places = places_in_block(cells, digit);
                for (nth, mates) in in_triads(&places).into_iter().enumerate() {
                    isolating[nth] |= places[nth] & !mates;
                }
            }
            write_block(&mut self.isolating, block, isolating);
        }
    }

    /// Picks the last of the best cells. Returns the lanes where that has an isolated candidate.
    #[inline(always)]
    fn pick_cells(&mut self, mut seeking: Plane<S>) -> Plane<S> {
        let mut best = [Plane::zeros(seeking.simd()); 5];
        // At first, this marks where a cell is the best so far.
        let leads = &mut self.guesses.cells;
        for row in 0..9 {
            let [above, below] = OTHERS[row % 3].map(|other| (row / 3 * 3 + other) * 9);
            let (above, below) = (&self.open[above..][..9], &self.open[below..][..9]);
            for stack in [0, 3, 6] {
                for (column, [left, right]) in OTHERS.into_iter().enumerate() {
                    let (cell, left, right) =
                        (row * 9 + stack + column, stack + left, stack + right);
                    let [a, b, c] =
                        count_four([above[left], above[right], below[left], below[right]]);
                    let rank = [a, b, c, self.pairs[cell], self.isolating[cell]];
                    leads[cell] = raise(&mut best, rank, self.open[cell]);
                }
            }
        }
        for lead in leads.iter_mut().rev() {
            (*lead, seeking) = (*lead & seeking, seeking & !*lead);
        }
        best[4]
    }

    #[inline(always)]
    fn find_mates(&mut self) {
        for block in 0..9 {
            let cells = &self.guesses.cells[first_cell(block)..][..21];
            let mut picks = [cells[0]; 9];
            for (pick, cell) in picks.iter_mut().zip(IN_BLOCK) {
                *pick = cells[cell];
            }
            write_block(&mut self.mates, block, in_triads(&picks));
        }
    }
}

#[inline(always)]
fn write_block<S: Simd>(cells: &mut [Plane<S>; 81], block: usize, planes: [Plane<S>; 9]) {
    let cells = &mut cells[first_cell(block)..][..21];
    for (plane, cell) in planes.into_iter().zip(IN_BLOCK) {
        cells[cell] = plane;
    }
}

/// For each cell of a block, where another cell of one of its two triads is set.
#[inline(always)]
fn in_triads<S: Simd>(block: &[Plane<S>; 9]) -> [Plane<S>; 9] {
    let mut mates = *block;
    for (row, [above, below]) in OTHERS.into_iter().enumerate() {
        for (column, [left, right]) in OTHERS.into_iter().enumerate() {
            mates[row * 3 + column] = (block[row * 3 + left] | block[row * 3 + right])
                | (block[above * 3 + column] | block[below * 3 + column]);
        }
    }
    mates
}

/// Keeps only each lane's lowest digit.
#[inline(always)]
fn lowest<S: Simd>(mut digits: [Plane<S>; 9]) -> [Plane<S>; 9] {
    let mut has_lower = Plane::zeros(digits[0].simd());
    for digit in &mut digits {
        (*digit, has_lower) = (*digit & !has_lower, has_lower | *digit);
    }
    digits
}

/// Sets `best` to `rank` in those `lanes` where `rank` is at least as high, and returns them.
#[inline(always)]
fn raise<S: Simd>(best: &mut Rank<S>, rank: Rank<S>, lanes: Plane<S>) -> Plane<S> {
    let mut leads = lanes;
    for (&new, &old) in rank.iter().zip(&*best) {
        leads = (new & !old) | (leads & !(new ^ old));
    }
    leads &= lanes;
    for (&new, old) in rank.iter().zip(best) {
        *old = leads.select(new, *old);
    }
    leads
}

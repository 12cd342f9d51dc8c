//! The search state of every lane, and the ways to copy it between lanes.

use fearless_simd::Simd;

use super::matching::Matching;
use super::numbers::Numbers;
use super::plane::{Plane, boxed, kernel};

pub(super) struct Frame<S: Simd> {
    /// Below order 9, the last cells and digits are unused, and those digits' planes stay zero.
    pub(super) order: usize,
    /// `cells[cell][digit]`: the lanes in which the digit is still a candidate there.
    pub(super) cells: Box<[[Plane<S>; 9]; 81]>,
    /// The index of each lane's puzzle.
    pub(super) owners: Box<Numbers<S>>,
}

/// A digit to try in one cell, for some of the lanes.
pub(super) struct Guesses<S: Simd> {
    /// For each cell, the lanes that guess there.
    pub(super) cells: Box<[Plane<S>; 81]>,
    /// For each digit, the lanes that guess it.
    pub(super) digits: [Plane<S>; 9],
}

impl<S: Simd> Frame<S> {
    #[inline(always)]
    pub(super) fn new(simd: S, order: usize) -> Self {
        let zeros = Plane::zeros(simd);
        Self { order, cells: boxed([zeros; 9]), owners: Box::new(Numbers::zeros(simd)) }
    }

    #[inline(always)]
    pub(super) fn simd(&self) -> S {
        self.owners.0[0].simd()
    }

    #[inline(always)]
    pub(super) fn used(&self) -> &[[Plane<S>; 9]] {
        &self.cells[..self.order * self.order]
    }

    #[inline(always)]
    pub(super) fn used_mut(&mut self) -> &mut [[Plane<S>; 9]] {
        &mut self.cells[..self.order * self.order]
    }

    /// For each digit, the lanes where it is a candidate in one of `cells`.
    #[inline(always)]
    pub(super) fn digits_in(&self, cells: &[Plane<S>; 81]) -> [Plane<S>; 9] {
        let mut found = [Plane::zeros(self.simd()); 9];
        for (digits, &cell) in self.used().iter().zip(cells) {
            for (found, &plane) in found.iter_mut().zip(digits) {
                *found |= plane & cell;
            }
        }
        found
    }

    /// Copies the matched lanes into `target`.
    #[inline(always)]
    pub(super) fn move_lanes(&self, matching: &Matching<S>, target: &mut Self) {
        kernel(
            self.simd(),
            #[inline(always)]
            || {
                let (matching, staying) = (*matching, !matching.filled());
                for (source, target) in self.used().iter().zip(target.cells.iter_mut()) {
                    for (&source, target) in source.iter().zip(target) {
                        *target = (*target & staying) | matching.moved(source);
                    }
                }
                for (&source, target) in self.owners.0.iter().zip(target.owners.0.iter_mut()) {
                    *target = (*target & staying) | matching.moved(source);
                }
            },
        );
    }

    /// Makes the `guesses`. The `forking` lanes among them put the other outcome in `untried`, and
    /// the `returning` lanes, which make no guess, take theirs from there.
    #[inline(always)]
    pub(super) fn guess_or_return(
        &mut self,
        guesses: &Guesses<S>,
        forking: Plane<S>,
        returning: Plane<S>,
        untried: &mut Self,
    ) {
        kernel(
            self.simd(),
            #[inline(always)]
            || {
                let (guessed, swapping) = (guesses.digits, forking | returning);
                let cells = self.used_mut().iter_mut().zip(&*guesses.cells);
                for ((digits, &pick), untried) in cells.zip(untried.cells.iter_mut()) {
                    for ((plane, untried), digit) in digits.iter_mut().zip(untried).zip(guessed) {
                        let (tried, differences) = (pick & digit, *plane ^ *untried);
                        *untried = *untried ^ (differences & swapping) ^ (tried & forking);
                        *plane = ((*plane ^ (differences & returning)) & !pick) | tried;
                    }
                }
            },
        );
    }

    /// Splits each lane that has one of the `guesses`. The lane keeps the guessed digit; a copy with
    /// the cell's other digits goes to its partner, and to `spill`.
    #[inline(always)]
    pub(super) fn split_lanes(
        &mut self,
        guesses: &Guesses<S>,
        matching: &Matching<S>,
        spill: Option<&mut Self>,
    ) {
        kernel(
            self.simd(),
            #[inline(always)]
            || {
                let (matching, staying) = (*matching, !matching.filled());
                let cells = self.used_mut().iter_mut().zip(&*guesses.cells);
                if let Some(spill) = spill {
                    for ((digits, &pick), rest) in cells.zip(spill.cells.iter_mut()) {
                        *rest = split_cell(digits, pick, &guesses.digits, &matching);
                    }
                    *spill.owners = *self.owners;
                } else {
                    for (digits, &pick) in cells {
                        split_cell(digits, pick, &guesses.digits, &matching);
                    }
                }
                for plane in self.owners.0.iter_mut() {
                    *plane = (*plane & staying) | matching.moved(*plane);
                }
            },
        );
    }
}

/// Returns the cell's digits without the `guessed` one in the lanes of `pick`.
#[inline(always)]
fn split_cell<S: Simd>(
    digits: &mut [Plane<S>; 9],
    pick: Plane<S>,
    guessed: &[Plane<S>; 9],
    matching: &Matching<S>,
) -> [Plane<S>; 9] {
    let (untouched, mut rest) = (!(pick | matching.filled()), [pick; 9]);
    for ((plane, rest), &digit) in digits.iter_mut().zip(&mut rest).zip(guessed) {
        let tried = pick & digit;
        *rest = *plane ^ tried;
        *plane = (*plane & untouched) | tried | matching.moved(*rest);
    }
    rest
}

//! Propagation for 9×9 Sudoku: singles, locked candidates and full triads.
//!
//! A *triad* is the three cells that a row or a column shares with a block. For
//! each block and digit, six planes say whether the digit can be in each triad.
//! The three blocks of a band put a digit in three different rows, so a row
//! triad survives only if the other two blocks can take the other two rows:
//!
//! ```text
//!          this   p    q
//! row 0     ?     .    .       ? survives if (p1 and q2) or (p2 and q1)
//! row 1     .     p1   q1
//! row 2     .     p2   q2
//! ```
//!
//! That one rule, and its twin for columns, is all of pointing and claiming,
//! and it also clears a placed digit from its row and column.
//!
//! A triad is *full* if three digits have no other place in its block. Its three cells are theirs,
//! so it loses every other digit. That saves a quarter of the guesses on hard puzzles that people
//! solve. Only the last sweep of a round looks for it: more often costs what it saves.

use fearless_simd::Simd;

use super::frame::Frame;
use super::plane::{OTHERS, Plane, any, kernel, majority};
use super::sums::seven;

/// Sweeps in a round. With two, the rest of the round costs too much; with four, stuck lanes idle.
/// Lanes that are `fresh` from their givens go longer before they are stuck, and get two more.
const SWEEPS: usize = 3;

/// The order of visits. Each block follows a neighbour, whose eliminations it can use at once.
static TOUR: [Stop; 9] = {
    let mut tour = [Stop::at(0); 9];
    let (blocks, mut nth) = ([0, 1, 2, 5, 3, 4, 7, 8, 6], 0);
    while nth < 9 {
        tour[nth] = Stop::at(blocks[nth]);
        nth += 1;
    }
    tour
};

/// The top left cell of a block.
pub(super) const fn first_cell(block: usize) -> usize {
    block / 3 * 27 + block % 3 * 3
}

/// How far each cell of a block lies from its first.
pub(super) const IN_BLOCK: [usize; 9] = [0, 1, 2, 9, 10, 11, 18, 19, 20];

/// The planes of `digit` in the block whose first cell starts `cells`.
#[inline(always)]
pub(super) fn places_in_block<S: Simd>(cells: &[[Plane<S>; 9]], digit: usize) -> [Plane<S>; 9] {
    let mut places = [cells[0][digit]; 9];
    for (place, cell) in places.iter_mut().zip(IN_BLOCK) {
        *place = cells[cell][digit];
    }
    places
}

/// A block, and the others of its band and of its stack.
#[derive(Clone, Copy)]
struct Stop {
    block: usize,
    first_cell: usize,
    in_band: [usize; 2],
    in_stack: [usize; 2],
}

impl Stop {
    const fn at(block: usize) -> Self {
        let (band, stack) = (block / 3, block % 3);
        Self {
            block,
            first_cell: first_cell(block),
            in_band: [band * 3 + (stack + 1) % 3, band * 3 + (stack + 2) % 3],
            in_stack: [(block + 3) % 9, (block + 6) % 9],
        }
    }
}

#[derive(Clone, Copy)]
struct Triads<S: Simd> {
    rows: [Plane<S>; 3],
    columns: [Plane<S>; 3],
}

/// What propagation has shown of each lane.
#[derive(Clone, Copy)]
pub(super) struct State<S: Simd> {
    pub(super) dead: Plane<S>,
    /// Some cell has several candidates. A lane that is neither dead nor open is solved.
    pub(super) open: Plane<S>,
    /// The last sweep still made progress.
    pub(super) changed: Plane<S>,
    /// It did so in so many places that the lane should not guess yet.
    pub(super) busy: Plane<S>,
}

pub(super) struct Propagator<S: Simd>(Box<Memory<S>>);

struct Memory<S: Simd> {
    /// `triads[block][digit]`.
    triads: [[Triads<S>; 9]; 9],
    /// The next three fields describe the current block, with the polarity that lets x86 use them
    /// straight from memory. This one: for each digit, the lanes where it has at most one place.
    tight: [Plane<S>; 9],
    /// For each cell, where it has at most one candidate.
    closed: [Plane<S>; 9],
    /// For each cell, where it is not the only place of any digit.
    unclaimed: [Plane<S>; 9],
}

impl<S: Simd> Propagator<S> {
    #[inline(always)]
    pub(super) fn new(simd: S) -> Self {
        let (three, nine) = ([Plane::zeros(simd); 3], [Plane::zeros(simd); 9]);
        let triads = [[Triads { rows: three, columns: three }; 9]; 9];
        Self(Box::new(Memory { triads, tight: nine, closed: nine, unclaimed: nine }))
    }

    #[inline(always)]
    pub(super) fn propagate(&mut self, frame: &mut Frame<S>, fresh: bool) -> State<S> {
        let simd = frame.simd();
        let zeros = Plane::zeros(simd);
        let mut state = State { dead: zeros, open: zeros, changed: zeros, busy: zeros };
        let (cells, memory) = (&mut *frame.cells, &mut *self.0);
        // Lanes have moved since the triads were last written.
        kernel(
            simd,
            #[inline(always)]
            || {
                for stop in &TOUR {
                    memory.recall(&Block::new(cells, stop), stop);
                }
            },
        );
        kernel(
            simd,
            #[inline(always)]
            || {
                for _ in 1..SWEEPS + 2 * usize::from(fresh) {
                    for stop in &TOUR {
                        memory.visit::<false>(&mut Block::new(cells, stop), stop, &mut state);
                    }
                }
            },
        );
        kernel(
            simd,
            #[inline(always)]
            || {
                // The lanes in which one, two and three blocks have changed.
                let (mut state, [mut one, mut two, mut three]) = (state, [zeros; 3]);
                for stop in &TOUR {
                    state.changed = zeros;
                    memory.visit::<true>(&mut Block::new(cells, stop), stop, &mut state);
                    let new = state.changed;
                    (one, two, three) = (one | new, two | (one & new), three | (two & new));
                }
                State { changed: one, busy: three, ..state }
            },
        )
    }
}

impl<S: Simd> Memory<S> {
    /// Writes the triads of a block, as they are once its naked singles are placed.
    #[inline(always)]
    fn recall(&mut self, block: &Block<'_, S>, stop: &Stop) {
        for (closed, digits) in self.closed.iter_mut().zip(block.cells()) {
            *closed = !some_and_several(digits).1;
        }
        for (digit, triads) in self.triads[stop.block].iter_mut().enumerate() {
            *triads = Triads::of(&without_rivals(block.read(digit), &self.closed));
        }
    }

    /// Brings one block up to date with its neighbours, and finds its singles.
    /// The `LAST` sweep also clears full triads, and adds what it sees to `state`.
    ///
    /// If no block of a sweep has an open cell or lacks a digit, each holds a
    /// permutation, and the last of each band and stack was checked against the
    /// other two. So the lane is a solution. If no triad changes, no rule can do more:
    /// a digit that gains a single loses a triad.
    #[inline(always)]
    fn visit<const LAST: bool>(
        &mut self,
        block: &mut Block<'_, S>,
        stop: &Stop,
        state: &mut State<S>,
    ) {
        let [left, right] = [&self.triads[stop.in_band[0]], &self.triads[stop.in_band[1]]];
        let [above, below] = [&self.triads[stop.in_stack[0]], &self.triads[stop.in_stack[1]]];
        let own = &self.triads[stop.block];
        let roomy = if LAST { Triads::not_full(own) } else { own[0] };
        for (digit, tight) in self.tight.iter_mut().enumerate() {
            let mut rows = allowed(&left[digit].rows, &right[digit].rows);
            let mut columns = allowed(&above[digit].columns, &below[digit].columns);
            if LAST {
                let elsewhere = own[digit].elsewhere();
                for nth in 0..3 {
                    rows[nth] &= roomy.rows[nth] | !elsewhere.rows[nth];
                    columns[nth] &= roomy.columns[nth] | !elsewhere.columns[nth];
                }
            }
            let mut places = block.read(digit);
            for (cell, place) in places.iter_mut().enumerate() {
                *place &= rows[cell / 3] & columns[cell % 3];
            }
            block.write(digit, &places);
            *tight = !some_and_several(&places).1;
        }

        for (nth, digits) in block.cells().into_iter().enumerate() {
            let (some, several) = some_and_several(digits);
            let mut claimed = digits[0] & self.tight[0];
            for (&place, &tight) in digits[1..].iter().zip(&self.tight[1..]) {
                claimed |= place & tight;
            }
            (self.closed[nth], self.unclaimed[nth]) = (!several, !claimed);
            if LAST {
                state.open |= several;
                state.dead |= !some;
            }
        }

        for (digit, triads) in self.triads[stop.block].iter_mut().enumerate() {
            let mut places = block.read(digit);
            for (place, &unclaimed) in places.iter_mut().zip(&self.unclaimed) {
                *place &= unclaimed | self.tight[digit];
            }
            let places = without_rivals(places, &self.closed);
            block.write(digit, &places);
            let own = Triads::of(&places);
            if LAST {
                for nth in 0..3 {
                    state.changed |= triads.rows[nth] ^ own.rows[nth];
                    state.changed |= triads.columns[nth] ^ own.columns[nth];
                }
                state.dead |= !any(own.rows);
            }
            *triads = own;
        }
    }
}

/// Where at least one of nine is set, and where at least two.
#[inline(always)]
fn some_and_several<S: Simd>(nine: &[Plane<S>; 9]) -> (Plane<S>, Plane<S>) {
    let Triads { rows, columns } = Triads::of(nine);
    (any(rows), majority(rows) | majority(columns))
}

/// The triads that a block may use, given those of the other two of its band or stack.
#[inline(always)]
fn allowed<S: Simd>(p: &[Plane<S>; 3], q: &[Plane<S>; 3]) -> [Plane<S>; 3] {
    [(p[1] & q[2]) | (p[2] & q[1]), (p[0] & q[2]) | (p[2] & q[0]), (p[0] & q[1]) | (p[1] & q[0])]
}

/// Naked singles: a digit that is alone in a cell leaves the block's cells that are not `closed`.
#[inline(always)]
fn without_rivals<S: Simd>(mut places: [Plane<S>; 9], closed: &[Plane<S>; 9]) -> [Plane<S>; 9] {
    let mut placed = places[0] & closed[0];
    for cell in 1..9 {
        placed |= places[cell] & closed[cell];
    }
    for cell in 0..9 {
        places[cell] &= !placed | closed[cell];
    }
    places
}

impl<S: Simd> Triads<S> {
    #[inline(always)]
    fn of(p: &[Plane<S>; 9]) -> Self {
        Self {
            rows: [p[0] | p[1] | p[2], p[3] | p[4] | p[5], p[6] | p[7] | p[8]],
            columns: [p[0] | p[3] | p[6], p[1] | p[4] | p[7], p[2] | p[5] | p[8]],
        }
    }

    /// For each triad, where the digit has a place in the rest of the block.
    #[inline(always)]
    fn elsewhere(&self) -> Self {
        let mut elsewhere = *self;
        for (nth, [one, other]) in OTHERS.into_iter().enumerate() {
            elsewhere.rows[nth] = self.rows[one] | self.rows[other];
            elsewhere.columns[nth] = self.columns[one] | self.columns[other];
        }
        elsewhere
    }

    /// For each triad of a block, where at most two of the `digits` are confined to it.
    #[inline(always)]
    fn not_full(digits: &[Self; 9]) -> Self {
        let mut not_full = digits[0];
        for nth in 0..3 {
            let [mut rows, mut columns] = [[digits[0].rows[0]; 9]; 2];
            for (digit, triads) in digits.iter().enumerate() {
                let elsewhere = triads.elsewhere();
                (rows[digit], columns[digit]) = (elsewhere.rows[nth], elsewhere.columns[nth]);
            }
            (not_full.rows[nth], not_full.columns[nth]) = (seven(&rows), seven(&columns));
        }
        not_full
    }
}

/// The cells of a frame from a block's first to its last.
struct Block<'a, S: Simd>(&'a mut [[Plane<S>; 9]]);

impl<'a, S: Simd> Block<'a, S> {
    #[inline(always)]
    fn new(cells: &'a mut [[Plane<S>; 9]; 81], stop: &Stop) -> Self {
        Self(&mut cells[stop.first_cell..][..21])
    }

    #[inline(always)]
    fn read(&self, digit: usize) -> [Plane<S>; 9] {
        places_in_block(self.0, digit)
    }

    #[inline(always)]
    fn write(&mut self, digit: usize, places: &[Plane<S>; 9]) {
        for (place, cell) in places.iter().zip(IN_BLOCK) {
            self.0[cell][digit] = *place;
        }
    }

    #[inline(always)]
    fn cells(&self) -> [&[Plane<S>; 9]; 9] {
        let mut cells = [&self.0[0]; 9];
        for (digits, cell) in cells.iter_mut().zip(IN_BLOCK) {
            *digits = &self.0[cell];
        }
        cells
    }
}

//! Puzzles into lanes and solutions out, by transposing bits.
//!
//! A lane's values are packed four bits each, sixteen cells to a word. The same
//! word of 64 lanes makes a 64×64 bit matrix, whose transpose is four planes for
//! each of those cells. All the words of a vector are transposed at once.
//!
//! ```text
//! byte i of a word:   bits 0-3: cell i    bits 4-7: cell i + 8
//! ```

use fearless_simd::Simd;

use super::frame::Frame;
use super::job::{Candidate, Job, Puzzles, Solution};
use super::ledger::Ledger;
use super::numbers::{Listed, Numbers};
use super::plane::{Plane, boxed, kernel};
use super::transpose::transpose_64;

const MATRICES: usize = 6;
const LOW_NIBBLES: u64 = 0x0F0F_0F0F_0F0F_0F0F;

pub(super) struct Transfer<S: Simd> {
    matrices: Box<[[Plane<S>; 64]; MATRICES]>,
    /// Space for one solution from each lane.
    solutions: Vec<Solution>,
}

impl<S: Simd> Transfer<S> {
    #[inline(always)]
    pub(super) fn new(simd: S) -> Self {
        Self {
            matrices: boxed([Plane::zeros(simd); 64]),
            solutions: vec![Solution::BLANK; Plane::<S>::LANES],
        }
    }

    /// Puts the job's next puzzles into `vacant` lanes, and returns those that got one.
    #[inline(always)]
    pub(super) fn load(
        &mut self,
        job: &mut Job<'_, '_>,
        ledger: &mut Ledger,
        vacant: Plane<S>,
        frame: &mut Frame<S>,
    ) -> Plane<S> {
        kernel(
            vacant.simd(),
            #[inline(always)]
            || {
                let mut owners = Listed::zeros(vacant.simd());
                let (mut loaded, order) = (vacant, frame.order);
                let mut cells = [0; 16 * MATRICES];
                for lane in vacant.lanes() {
                    let Some(member) = next_puzzle(job, &mut cells) else {
                        loaded.0[lane.word] ^= 1 << lane.bit;
                        continue;
                    };
                    ledger.open(usize::from(member));
                    owners.set(lane, member);
                    for (matrix, sixteen) in self.matrices.iter_mut().zip(cells.as_chunks::<16>().0)
                    {
                        let sixteen = u128::from_le_bytes(*sixteen);
                        matrix[lane.bit % 64].0[lane.word] =
                            sixteen as u64 | ((sixteen >> 64) as u64) << 4;
                    }
                }

                for (plane, &bits) in frame.owners.0.iter_mut().zip(&owners.sliced().0) {
                    *plane = loaded.select(bits, *plane);
                }
                let staying = !loaded;
                for (matrix, cells) in self.matrices.iter_mut().zip(frame.used_mut().chunks_mut(16))
                {
                    transpose_64(matrix);
                    for (nth, digits) in cells.iter_mut().enumerate() {
                        let [ones, twos, fours, eights] = matrix.as_chunks().0[nibble(nth)];
                        let low = [!ones & !twos, ones & !twos, !ones & twos, ones & twos];
                        let high = [loaded & !(fours | eights), loaded & fours, loaded & eights];
                        let blank = low[0] & high[0];
                        for (digit, plane) in (1..).zip(digits) {
                            *plane =
                                (*plane & staying) | blank | (low[digit % 4] & high[digit / 4]);
                        }
                    }
                }
                if order < 9 {
                    for digits in frame.used_mut() {
                        digits[order..].fill(Plane::zeros(loaded.simd()));
                    }
                }
                if let Puzzles::Grids(_, eliminated @ [_, ..]) = job.puzzles {
                    for lane in loaded.lanes() {
                        if let Some(Candidate { cell, digit }) =
                            eliminated[usize::from(owners.get(lane))]
                        {
                            frame.cells[usize::from(cell)][usize::from(digit)].0[lane.word] &=
                                !(1 << lane.bit);
                        }
                    }
                }
                loaded
            },
        )
    }

    /// Records the solutions in the `solved` lanes. Returns those whose puzzle has reached the limit.
    #[inline(always)]
    pub(super) fn unload(
        &mut self,
        job: &mut Job<'_, '_>,
        ledger: &mut Ledger,
        solved: Plane<S>,
        leftmost: Plane<S>,
        frame: &Frame<S>,
        doublings: &Numbers<S>,
    ) -> Plane<S> {
        kernel(
            solved.simd(),
            #[inline(always)]
            || {
                if job.keep.is_some() {
                    self.pack_values(frame);
                }
                let (owners, doublings) = (frame.owners.listed(), doublings.listed());
                let (mut finished, mut kept) = (Plane::zeros(solved.simd()), 0);
                for lane in solved.lanes() {
                    let (owner, weight) = (usize::from(owners.get(lane)), 1 << doublings.get(lane));
                    let solutions = ledger.add_solution(owner, weight);
                    finished.0[lane.word] |= u64::from(solutions >= job.limit) << lane.bit;
                    let is_leftmost = leftmost.has(lane);
                    if job.keep.is_none() || !(solutions == weight || is_leftmost) {
                        continue;
                    }
                    let Solution { cells, puzzle, is_first } = &mut self.solutions[kept];
                    (*puzzle, *is_first, kept) = (owner, is_leftmost, kept + 1);
                    for (matrix, sixteen) in self.matrices.iter().zip(cells.as_chunks_mut::<16>().0)
                    {
                        let word = matrix[lane.bit % 64].0[lane.word];
                        *sixteen = (u128::from(word & LOW_NIBBLES)
                            | u128::from(word >> 4 & LOW_NIBBLES) << 64)
                            .to_le_bytes();
                    }
                }
                if let Some(keep) = &mut job.keep {
                    keep(&self.solutions[..kept]);
                }
                finished
            },
        )
    }

    #[inline(always)]
    fn pack_values(&mut self, frame: &Frame<S>) {
        for (matrix, cells) in self.matrices.iter_mut().zip(frame.used().chunks(16)) {
            for (nth, digits) in cells.iter().enumerate() {
                let mut bits = [Plane::zeros(frame.simd()); 4];
                for (digit, &plane) in (1usize..).zip(digits) {
                    for (place, bit) in bits.iter_mut().enumerate() {
                        if digit >> place & 1 == 1 {
                            *bit |= plane;
                        }
                    }
                }
                matrix.as_chunks_mut().0[nibble(nth)] = bits;
            }
            transpose_64(matrix);
        }
    }
}

/// Copies the next puzzle that suits the lanes into `cells`, and returns its index.
#[inline(always)]
fn next_puzzle(job: &mut Job<'_, '_>, cells: &mut [u8; 16 * MATRICES]) -> Option<u16> {
    loop {
        let member = *job.members.split_off_first()?;
        if job.puzzles.copy(member.into(), cells) {
            return Some(member);
        }
    }
}

/// Which group of four bits of a word holds the `nth` of its cells.
#[inline(always)]
fn nibble(nth: usize) -> usize {
    nth % 8 * 2 + nth / 8 % 2
}

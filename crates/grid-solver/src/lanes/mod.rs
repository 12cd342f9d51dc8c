//! The lane engine: hundreds of searches at once, each in one bit of every vector.
//!
//! ```text
//!                     lane 0 1 2 3 …  511
//! cell 0, digit 1          1 0 1 1 …  0      a plane: one vector
//! cell 0, digit 2          0 0 1 0 …  1
//!   …                                        729 planes make a frame
//! cell 80, digit 9         1 1 0 1 …  0
//! puzzle index, 16 planes  0 1 1 0 …  1
//! ```
//!
//! Deduction is then plain AND and OR, with no shuffle and no branch. A round [propagates](sudoku)
//! in every lane, and lanes that are stuck then [guess](branch). The lanes search whole [`tree`]s,
//! or only [`dive`] for a few solutions. Puzzles come and go [transposed](transfer).
//!
//! For 9×9 Sudoku, a lane that never moves guesses only when stuck, exactly as the
//! [single](crate::single) engine does, and so finds that engine's first solution. Other lanes guess
//! as soon as propagation slows down, which saves 4% of the time. As in that engine, a *mirrored*
//! board, whose open cells all have two candidates, is not split but counted double.
//!
//! Every function that touches planes is inlined into a [`vectorize`](fearless_simd::Simd::vectorize)
//! call. One that is not, a closure included, silently loses its vector code.

mod branch;
mod dive;
mod engine;
mod frame;
mod job;
mod ledger;
mod matching;
mod numbers;
mod plane;
mod singles;
mod sudoku;
mod sums;
mod transfer;
mod transpose;
mod tree;

use grid_core::PlainShape;

use self::engine::Engine;
pub(crate) use self::job::{Candidate, Job, Keep, Puzzles, Reach, Solution};
use self::tree::Trees;
use crate::Backend;
use crate::backend::with_simd;

/// Whether the lanes can search grids of `shape`.
pub(crate) fn takes(shape: PlainShape) -> bool {
    (4..=9).contains(&shape.order())
}

/// Sets `found` to the number of solutions within reach, for each puzzle that the lanes can settle.
pub(crate) fn run(backend: Backend, job: Job<'_, '_>, found: &mut [Option<u64>]) {
    match job.reach {
        Reach::Whole => with_simd!(backend, simd => Trees::new(Engine::new(simd, job)).run(found)),
        Reach::Dive => with_simd!(backend, simd => dive::run(Engine::new(simd, job), found)),
    }
}

#[cfg(all(test, feature = "_testkit"))]
mod tests {
    use grid_testkit::{Rng, puzzles};

    use super::*;
    use crate::Limits;

    /// If lanes lost a puzzle, another engine would solve it, and only speed would suffer.
    #[test]
    fn the_lanes_settle_ordinary_puzzles_themselves() {
        let (shape, rng) = (PlainShape::CLASSIC, &mut Rng::new(1));
        let grids: Vec<_> = (0..1500)
            .map(|nth| {
                puzzles::with_holes(&puzzles::solved(&shape.into(), rng), 30 + nth % 28, rng)
            })
            .collect();
        let borrowed: Vec<_> = grids.iter().collect();
        let puzzles = Puzzles::Grids(&borrowed, &[]);
        let members: &[_] = &(0..1500).collect::<Vec<_>>();
        for (backend, limit) in Backend::available().into_iter().flat_map(|b| [(b, 2), (b, 50)]) {
            let mut found = vec![None; puzzles.len()];
            let limits = &Limits::new();
            let keep: Option<Keep<'_>> = Some(&mut |_| {});
            run(
                backend,
                Job { puzzles, shape, members, limit, limits, reach: Reach::Whole, keep },
                &mut found,
            );
            assert!(found.iter().all(|found| found.is_some_and(|solutions| solutions > 0)));
        }
    }
}

//! Batches of classic Sudokus as bare bytes, with no `Grid` on the way in or out.

use grid_core::{Grid, PlainShape};

use crate::batch::RUN;
use crate::lanes::{Puzzles, Solution};
use crate::tally::Use;
use crate::{Count, Solver};

impl Solver {
    /// Solves classic 9×9 Sudokus that have a byte for each cell, with 0 for a blank. For easy
    /// puzzles that is faster than making a [`Grid`] of each.
    ///
    /// Returns what [`count`](Self::count) would with a limit of 2, and the solution that
    /// [`solve`](Self::solve) would give. Where there is none, all its cells are 0.
    ///
    /// ```
    /// use grid_solver::{Count, Solver};
    ///
    /// let (counts, solutions) = Solver::new().solve_cells(&[[0; 81], [1; 81]]);
    /// assert_eq!(counts, [Count::AtLeast(2), Count::Exact(0)]);
    /// assert!(!solutions[0].contains(&0) && solutions[1] == [0; 81]);
    /// ```
    pub fn solve_cells(&self, puzzles: &[[u8; 81]]) -> (Vec<Count>, Vec<[u8; 81]>) {
        let mut counts = Vec::with_capacity(puzzles.len());
        let mut solutions = vec![[0; 81]; puzzles.len()];
        for (run, solutions) in puzzles.chunks(RUN).zip(solutions.chunks_mut(RUN)) {
            let (mut found, mut has_first) = (vec![None; run.len()], vec![false; run.len()]);
            let mut keep = |new: &[Solution]| {
                for solution in new {
                    solutions[solution.puzzle].copy_from_slice(&solution.cells[..81]);
                    has_first[solution.puzzle] = solution.is_first;
                }
            };
            let members = (0..run.len() as u16).collect();
            let (puzzles, shape) = (Puzzles::Cells(run), PlainShape::CLASSIC);
            self.run_lanes(puzzles, shape, members, 2, Some(&mut keep), &mut found);
            for (index, solution) in solutions.iter_mut().enumerate() {
                counts.push(match found[index] {
                    Some(found @ ..=1) => Count::Exact(found),
                    Some(_) if has_first[index] => Count::AtLeast(2),
                    _ => self.solve_cells_alone(&run[index], solution),
                });
            }
        }
        (counts, solutions)
    }

    fn solve_cells_alone(&self, puzzle: &[u8; 81], solution: &mut [u8; 81]) -> Count {
        let Some(puzzle) = Grid::classic(puzzle) else { return Count::Exact(0) };
        let mut first = None;
        let count = self.search(&puzzle, 2, Use::KeepFirst(&mut first));
        if !first.is_some_and(|first| first.copy_cells_to(solution)) {
            solution.fill(0);
        }
        count
    }
}

//! Large and hard grids, and the methods that only they reach.

use grid_core::{Cell, Verdict};
use grid_solver::{Count, Grid, Outcome, Shape, Solver};
use grid_testkit::{Rng, puzzles};

fn assert_solves(outcome: &Outcome, puzzle: &Grid) {
    let solution = outcome.solution().unwrap_or_else(|| panic!("{outcome:?} for {puzzle:?}"));
    assert_eq!(solution.check_against(puzzle).unwrap().verdict(), Verdict::Valid);
}

#[test]
fn large_grids_from_empty_to_nearly_full() {
    let shapes = [
        Shape::mudoku(40),
        Shape::mudoku(100),
        Shape::sudoku(5, 6),
        Shape::sudoku(9, 4),
        Shape::sudoku(8, 8),
    ];
    let mut rng = Rng::new(1);
    for shape in shapes.map(Result::unwrap) {
        let full = puzzles::solved(&shape, &mut rng);
        for percent in [100, 90, 10] {
            let puzzle = puzzles::with_holes(&full, shape.order().pow(2) * percent / 100, &mut rng);
            let outcome = Solver::new().solve(&puzzle);
            assert_solves(&outcome, &puzzle);
            assert!(percent == 10 || matches!(outcome, Outcome::Multiple(_)));
        }
    }
}

#[test]
fn squares_at_the_hardest_density_solve_the_same_way_every_time() {
    let mut rng = Rng::new(2);
    for (shape, holes) in
        [(Shape::mudoku(30), 380), (Shape::mudoku(33), 440), (Shape::sudoku(5, 5), 345)]
    {
        let puzzle =
            puzzles::with_holes(&puzzles::solved(&shape.unwrap(), &mut rng), holes, &mut rng);
        let outcome = Solver::new().solve(&puzzle);
        assert_solves(&outcome, &puzzle);
        assert_eq!(Solver::new().first(&puzzle).solution(), outcome.solution());
    }
}

#[test]
fn a_half_filled_sudoku_of_order_49_is_solved() {
    let mut rng = Rng::new(4);
    let full = puzzles::solved(&Shape::sudoku(7, 7).unwrap(), &mut rng);
    let puzzle = puzzles::with_holes(&full, 49 * 49 * 52 / 100, &mut rng);
    assert_solves(&Solver::new().first(&puzzle), &puzzle);
}

/// The first `crowd` cells of the top row can take only `crowd - 1` values, since
/// each of their columns holds all the others. By Hall's theorem there is no solution.
#[test]
fn a_hall_violation_is_refuted() {
    for (order, crowd) in [(8, 4), (24, 12), (60, 30)] {
        let mut puzzle = Grid::empty(Shape::mudoku(order).unwrap());
        let others = order - crowd + 1;
        for (row, column) in (0..others).flat_map(|row| (0..crowd).map(move |column| (row, column)))
        {
            puzzle
                .set(Cell::new(row + 1, column), (crowd + (row + column) % others) as i64)
                .unwrap();
        }
        let puzzle = puzzles::isomorph(&puzzle, &mut Rng::new(3));
        assert!(puzzle.is_consistent());
        assert_eq!(Solver::new().solve(&puzzle), Outcome::Unsolvable);
        assert_eq!(Solver::new().count(&puzzle, 10), Count::Exact(0));
    }
}

//! Variants, against published counts and against plain backtracking over the checker.

use std::ops::ControlFlow;

use grid_core::{Cell, Constraint, ConstraintKind as Kind};
use grid_solver::{Backend, Count, Grid, Limits, Outcome, Shape, Solver, Stop};
use grid_testkit::{Rng, puzzles, variants};

fn small_shape(rng: &mut Rng) -> Shape {
    ["2x2", "mudoku 4", "mudoku 5", "2x3", "3x2", "mudoku 3"][rng.below(6)].parse().unwrap()
}

/// Blanks `holes` cells, and returns the number of solutions once both solvers agree on them.
fn agreed_count(grid: &Grid, holes: usize, rng: &mut Rng) -> usize {
    let puzzle = puzzles::with_holes(grid, holes.min(grid.order().pow(2)), rng);
    let mut found = Vec::new();
    let count = Solver::new().visit(&puzzle, |solution| {
        found.push(solution.clone());
        ControlFlow::Continue(())
    });
    found.sort();
    let expected = variants::solutions(&puzzle);
    assert!(found == expected, "{count} against {} for {puzzle:?}", expected.len());
    assert_eq!(count, Count::Exact(expected.len() as u64));
    expected.len()
}

#[test]
fn each_rule_has_the_solutions_that_the_checker_allows() {
    let rng = &mut Rng::new(1);
    for &kind in Kind::ALL {
        let (mut solvable, mut narrowed) = (0, 0);
        for round in 0..60 {
            let plain = puzzles::solved(&small_shape(rng), rng);
            let Some(grid) = variants::with_random(&plain, kind, round % 2 == 0, rng) else {
                continue;
            };
            let holes = if plain.order() <= 4 { 16 } else { 21 };
            let seed = rng.below(1 << 30) as u64;
            let count = agreed_count(&grid, holes, &mut Rng::new(seed));
            let before =
                puzzles::with_holes(&plain, holes.min(plain.order().pow(2)), &mut Rng::new(seed));
            solvable += usize::from(count > 0);
            narrowed += usize::from(Solver::new().count(&before, u64::MAX).found() != count as u64);
        }
        // Random givens do not meet the negative rules, which have a test of their own.
        let negatives = [Kind::NonConsecutive, Kind::NegativeXv, Kind::NegativeRatio];
        assert!(solvable > 0 || negatives.contains(&kind), "{kind}");
        assert!(narrowed > 0 || kind == Kind::NegativeDifference, "{kind}");
    }
}

fn mixture(shape: &Shape, rules: usize, rng: &mut Rng) -> Grid {
    let mut grid = puzzles::solved(shape, rng);
    if rng.below(4) == 0 {
        grid = grid.clone().with_shape(variants::with_regions(&grid, rng)).unwrap();
    }
    for _ in 0..rules {
        let kind = Kind::ALL[rng.below(Kind::ALL.len())];
        grid = variants::with_random(&grid, kind, rng.below(20) > 0, rng).unwrap_or(grid);
    }
    grid
}

#[test]
fn mixtures_have_the_solutions_that_the_checker_allows() {
    let rng = &mut Rng::new(2);
    let count = |_| agreed_count(&mixture(&small_shape(rng), 1 + rng.below(5), rng), 20, rng);
    let counts: Vec<_> = (0..300).map(count).collect();
    assert!([0, 1, 2].iter().all(|count| counts.contains(count)));
}

#[test]
fn the_tiniest_grids_take_every_rule_that_fits() {
    let rng = &mut Rng::new(7);
    for (order, &kind) in
        [1, 2].into_iter().flat_map(|order| Kind::ALL.iter().map(move |it| (order, it)))
    {
        let plain = puzzles::solved(&Shape::mudoku(order).unwrap(), rng);
        if let Some(grid) = variants::with_random(&plain, kind, false, rng) {
            agreed_count(&grid, 4, rng);
        }
    }
}

#[test]
fn mixtures_on_large_grids_keep_their_solution() {
    let rng = &mut Rng::new(3);
    for shape in ["3x3", "2x5", "mudoku 11", "3x4", "4x4"].repeat(2) {
        let grid = mixture(&shape.parse().unwrap(), 6, rng);
        assert!(agreed_count(&grid, 3 * grid.order(), rng) > 0 || !grid.is_consistent());
    }
}

#[test]
fn negative_rules_spare_the_marked_pairs() {
    let rng = &mut Rng::new(4);
    let rules = [
        (Kind::Difference, [Kind::NonConsecutive, Kind::NegativeDifference]),
        (Kind::Ratio, [Kind::NegativeRatio; 2]),
        (Kind::Xv, [Kind::NegativeXv; 2]),
    ];
    for (mark, negatives) in rules.repeat(10) {
        let grid = puzzles::solved(&Shape::sudoku(2, 3).unwrap(), rng);
        let pairs = grid.shape().cells().flat_map(|it| {
            [[it, Cell::new(it.row() + 1, it.column())], [it, Cell::new(it.row(), it.column() + 1)]]
        });
        let marked = pairs.filter_map(|pair| {
            let (a, b) = (grid.get(pair[0])?, grid.get(pair[1])?);
            let value = match mark {
                Kind::Difference => ((a - b).abs() == 1).then_some(1),
                Kind::Ratio => (a == 2 * b || b == 2 * a).then_some(2),
                _ => Some((a + b) as u32).filter(|sum| [5, 10].contains(sum)),
            };
            Some(Constraint::new(mark, pair).with_values([value?]))
        });
        let all = marked.chain([negatives[rng.below(2)].into()]);
        let shape = grid.shape().clone().with_constraints(all).unwrap();
        assert!(agreed_count(&grid.with_shape(shape).unwrap(), 30, rng) > 0);
    }
}

/// OEIS A274806.
#[test]
fn diagonal_latin_squares_have_their_published_counts() {
    for (order, count) in (1..).zip([1, 0, 0, 48, 960, 92_160]) {
        let empty = Grid::empty(format!("mudoku {order} diagonal").parse().unwrap());
        assert_eq!(Solver::new().count(&empty, u64::MAX), Count::Exact(count));
    }
}

/// These searches are long, and their sum finds so few conflicts that it is often skipped. There are
/// 161,280 Latin squares of order 5 (OEIS A002860), and each has one total.
#[test]
fn the_counts_for_each_total_of_a_diagonal_add_up() {
    let count = |total: i64| {
        let sum = Constraint::new(Kind::LittleKiller, (0..5).map(|it| Cell::new(it, it)));
        let shape = Shape::mudoku(5).unwrap().with_constraints([sum.with_values([total as _])]);
        Solver::new().count(&Grid::empty(shape.unwrap()), u64::MAX).found()
    };
    assert_eq!((5..=25).map(count).sum::<u64>(), 161_280);
}

#[test]
fn a_batch_gives_no_variant_a_classic_answer_and_backends_agree() {
    let rng = &mut Rng::new(5);
    let plain = puzzles::unique(&Shape::CLASSIC, 40, rng);
    let crossed = plain.clone().with_shape("3x3 diagonal anti-knight".parse().unwrap()).unwrap();
    let outcomes = Solver::new().solve_batch([&plain, &crossed].repeat(100));
    assert!(outcomes.chunks(2).all(|it| matches!(it, [Outcome::Unique(_), Outcome::Unsolvable])));

    let open = Grid::empty("3x3 anti-king".parse().unwrap());
    let first = |backend| Solver::new().with_backend(backend).first(&open).into_solution().unwrap();
    assert!(Backend::available().into_iter().all(|it| first(it) == first(Backend::default())));
}

#[test]
fn limits_marks_and_illegal_values_hold() {
    let mut grid = Grid::empty("3x3 diagonal".parse().unwrap());
    let hasty = Solver::new().with_limits(Limits::new().guesses(5));
    assert_eq!(hasty.solve(&grid), Outcome::Stopped(Stop::Guesses));
    grid.set_candidates(Cell::new(4, 4), [7]).unwrap();
    assert_eq!(Solver::new().first(&grid).solution().unwrap().get(Cell::new(4, 4)), Some(7));
    grid.set(Cell::new(0, 0), 17).unwrap();
    assert_eq!(Solver::new().solve(&grid), Outcome::Unsolvable);
}

#[test]
fn true_candidates_are_the_values_of_all_solutions() {
    let rng = &mut Rng::new(6);
    for rules in [0, 1, 2].repeat(12) {
        let grid = mixture(&["2x2", "mudoku 4"][rng.below(2)].parse().unwrap(), rules, rng);
        let puzzle = puzzles::with_holes(&grid, 12 + rng.below(5), rng);
        let solutions = variants::solutions(&puzzle);
        let marked = Solver::new().true_candidates(&puzzle).unwrap();
        assert_eq!(marked.is_none(), solutions.is_empty());
        for cell in puzzle.shape().cells().filter(|&cell| puzzle.get(cell) == Some(0)) {
            let expected =
                (1..=4).filter(|&value| solutions.iter().any(|it| it.get(cell) == Some(value)));
            assert!(marked.iter().flat_map(|it| it.candidates(cell)).eq(expected), "{puzzle:?}");
        }
    }
    // Too many solutions to list: a thermometer of eight cells leaves each two values.
    let bulb = Constraint::new(Kind::Thermometer, (0..8).map(|column| Cell::new(0, column)));
    let puzzle = Grid::empty(Shape::CLASSIC.with_constraints([bulb]).unwrap());
    let marked = Solver::new().true_candidates(&puzzle).unwrap().unwrap();
    assert!(
        (0..8).all(|it| marked.candidates(Cell::new(0, it)).eq([it as i64 + 1, it as i64 + 2]))
    );
    assert_eq!(marked.candidates(Cell::new(8, 8)).count(), 9);
}

#[test]
fn every_windoku_fills_its_hidden_windows() {
    for (rules, count) in [("2x2", 3), ("mudoku 4", 3), ("3x3", 5), ("mudoku 9", 5), ("4x4", 7)] {
        let shape: Shape = format!("{rules} windoku").parse().unwrap();
        let solution = Solver::new().first(&Grid::empty(shape.clone())).into_solution().unwrap();
        assert!(solution.is_solved());
        assert_eq!(shape.hidden_windows().len(), count);
        for &window in shape.hidden_windows() {
            assert_eq!(shape.unit_cells(window).unwrap().count(), shape.order());
            assert!(solution.is_unit_consistent(window).unwrap(), "{window}");
        }
    }
}

/// The counts are of the 288 grids, by the arithmetic beside each rule.
#[test]
fn a_path_through_a_cell_twice_has_its_usual_meaning() {
    type Holds = fn(&[Vec<i64>]) -> bool;
    let cases: [(_, Holds); 4] = [
        ("arrow r1c1 r2c2 r2c2", |it| it[0][0] == 2 * it[1][1]),
        ("double-arrow r2c2 r2c3 r3c3 r2c2", |it| 2 * it[1][1] == it[1][2] + it[2][2]),
        ("renban r1c1 r1c2 r1c1", |it| (it[0][0] - it[0][1]).abs() == 1),
        ("region-sum r1c2 r1c3 r2c3 r2c2 r1c2", |it| it[0][1] + it[1][1] == it[0][2] + it[1][2]),
    ];
    let grids = grid_testkit::reference::solutions(&Grid::empty("2x2".parse().unwrap()), 288);
    for (rule, holds) in cases {
        let expected = grids.iter().filter(|grid| holds(&grid.to_rows())).count();
        let empty = Grid::empty(format!("2x2 {rule}").parse().unwrap());
        assert!(expected > 0);
        assert_eq!(agreed_count(&empty, 0, &mut Rng::new(1)), expected, "{rule}");
    }
}

#[test]
fn thousands_of_extra_regions_are_solved() {
    let rng = &mut Rng::new(8);
    let grid = puzzles::solved(&Shape::sudoku(4, 4).unwrap(), rng);
    let places = |value| grid.shape().cells().filter(|&it| grid.get(it) == Some(value)).collect();
    let places: Vec<Vec<_>> = (1..=16).map(places).collect();
    let region = |_| Constraint::new(Kind::ExtraRegion, places.iter().map(|it| it[rng.below(16)]));
    let shape = grid.shape().clone().with_constraints((0..4096).map(region)).unwrap();
    let grid = grid.with_shape(shape).unwrap();
    assert_eq!(Solver::new().solve(&puzzles::with_holes(&grid, 200, rng)), Outcome::Unique(grid));
}

//! Generated puzzles, against the reference solver.

use std::collections::{HashMap, HashSet};
use std::time::Duration;

use grid_core::Cell;
use grid_explain::Explainer;
use grid_generate::{Family, Generator, Grid, Level, Limits, Recipe, Shape, Symmetry, Technique};
use grid_solver::Solver;
use grid_testkit::reference;

fn generate(recipe: Recipe, count: usize) -> Vec<Grid> {
    Generator::new(recipe, 1).unwrap().take(count).collect()
}

fn is_unique(puzzle: &Grid) -> bool {
    reference::solutions(puzzle, 2).len() == 1
}

fn classic() -> Recipe {
    Recipe::new(Shape::CLASSIC)
}

#[test]
fn small_puzzles_are_unique_and_minimal() {
    let shapes = [
        Shape::sudoku(2, 2),
        Shape::sudoku(3, 2),
        Shape::sudoku(3, 3),
        Shape::mudoku(1),
        Shape::mudoku(2),
        Shape::mudoku(7),
    ];
    for puzzle in shapes.into_iter().flat_map(|shape| generate(Recipe::new(shape.unwrap()), 150)) {
        assert!(is_unique(&puzzle));
        for given in puzzle.shape().cells().filter(|&cell| puzzle.get(cell) != Some(0)) {
            let mut lesser = puzzle.clone();
            lesser.set(given, 0).unwrap();
            assert!(!is_unique(&lesser), "{puzzle:?}");
        }
    }
}

#[test]
fn large_puzzles_are_unique_at_their_level() {
    for shape in [Shape::sudoku(3, 4), Shape::sudoku(4, 4), Shape::mudoku(11)].map(Result::unwrap) {
        for puzzle in generate(Recipe::new(shape).level(Level::Medium), 2) {
            assert!(is_unique(&puzzle));
            assert_eq!(Explainer::new().rate(&puzzle).unwrap().level(), Level::Medium);
        }
    }
    for shape in [Shape::sudoku(5, 5), Shape::sudoku(2, 11), Shape::mudoku(25)].map(Result::unwrap)
    {
        let grids: HashSet<_> =
            generate(Recipe::new(shape).full(), 3).into_iter().filter(Grid::is_solved).collect();
        assert_eq!(grids.len(), 3);
    }
}

#[test]
fn grades_and_clue_counts_are_met() {
    let rate = |recipe| {
        generate(recipe, 8)
            .into_iter()
            .inspect(|puzzle| assert!(is_unique(puzzle)))
            .map(|puzzle| Explainer::new().rate(&puzzle).unwrap())
    };
    for level in [Level::Easy, Level::Medium, Level::Hard, Level::Diabolical] {
        assert!(rate(classic().level(level)).all(|difficulty| difficulty.level() == level));
    }
    for ratings in [("1.0", "1.0"), ("6.6", "7.1")]
        .map(|(low, high)| low.parse().unwrap()..=high.parse().unwrap())
    {
        assert!(
            rate(classic().ratings(ratings.clone()))
                .all(|difficulty| ratings.contains(&difficulty.rating()))
        );
    }
    assert!(
        rate(classic().technique(Technique::XyWing))
            .all(|difficulty| difficulty.technique() == Some(Technique::XyWing))
    );
    for clues in [22..=23, 40..=40] {
        assert!(
            generate(classic().clues(clues.clone()), 8)
                .iter()
                .all(|puzzle| clues.contains(&(81 - puzzle.blanks())))
        );
    }
}

#[test]
fn symmetries_hold() {
    type Image = fn(usize, usize) -> (usize, usize);
    let images: [(_, Image); 6] = [
        (Symmetry::Rotate180, |r, c| (8 - r, 8 - c)),
        (Symmetry::Rotate90, |r, c| (8 - c, r)),
        (Symmetry::MirrorLeftRight, |r, c| (r, 8 - c)),
        (Symmetry::MirrorTopBottom, |r, c| (8 - r, c)),
        (Symmetry::Diagonal, |r, c| (c, r)),
        (Symmetry::Antidiagonal, |r, c| (8 - c, 8 - r)),
    ];
    for (symmetry, image) in images {
        for puzzle in generate(classic().symmetry(symmetry), 10) {
            let is_blank = |(row, column)| puzzle.get(Cell::new(row, column)) == Some(0);
            let mut cells = puzzle.shape().cells().map(|cell| (cell.row(), cell.column()));
            assert!(
                is_unique(&puzzle) && cells.all(|(r, c)| is_blank((r, c)) == is_blank(image(r, c)))
            );
        }
    }
}

/// Of the 576 squares of order 4, the 144 in which any two rows split into two 2×2
/// squares are those that shuffling a cyclic square never reaches, and that a
/// walk which stops carelessly gets too seldom.
#[test]
fn latin_squares_of_order_4_are_uniform() {
    const EACH: f64 = 100.0;
    let mut counts = HashMap::<_, f64>::new();
    // One series repeats nothing, so each square is the first of its own.
    let first =
        |seed| Generator::new(Recipe::new(Shape::mudoku(4).unwrap()).full(), seed).unwrap().next();
    for square in (0..576 * EACH as u64).filter_map(first) {
        *counts.entry(square).or_default() += 1.0;
    }
    assert!(counts.len() == 576 && counts.keys().all(Grid::is_solved));
    // With 575 degrees of freedom, chance stays within this on all but one run in ten thousand.
    let chi_squared: f64 = counts.values().map(|count| (count - EACH).powi(2) / EACH).sum();
    assert!((450.0..720.0).contains(&chi_squared), "{chi_squared}");
}

#[test]
fn impossible_recipes_are_refused_and_unlikely_ones_stop() {
    let (latin, tiny) =
        (Recipe::new(Shape::mudoku(6).unwrap()), Recipe::new(Shape::sudoku(2, 2).unwrap()));
    let between = "1.3".parse().unwrap()..="1.4".parse().unwrap();
    for recipe in [
        classic().clues(0..=16),
        classic().clues(82..=90),
        classic().clues(26..=27).symmetry(Symmetry::Rotate90),
        classic().ratings(between),
        classic().level(Level::Easy).technique(Technique::XWing),
        latin.technique(Technique::Pointing),
        tiny.level(Level::Hard),
        Recipe::new(Shape::mudoku(26).unwrap()),
    ] {
        assert!(Generator::new(recipe.clone(), 1).is_err(), "{recipe:?}");
    }
    let limits = Limits::new().timeout(Duration::from_millis(50));
    assert_eq!(Generator::new(classic().clues(17..=17), 1).unwrap().with_limits(limits).count(), 0);
}

#[test]
fn different_recipes_with_one_seed_share_no_solution() {
    for shape in [Shape::CLASSIC, Shape::sudoku(2, 4).unwrap(), Shape::mudoku(7).unwrap()] {
        let any = || Recipe::new(shape.clone());
        let recipes = [
            any(),
            any().full(),
            any().level(Level::Medium),
            any().level(Level::Hard),
            any().ratings("1.5".parse().unwrap()..="2.3".parse().unwrap()),
            any().technique(Technique::HiddenSingle),
            any().clues(35..=40),
            any().clues(36..=40),
            any().symmetry(Symmetry::Rotate180),
            any().symmetry(Symmetry::Diagonal),
            any().family(Family::Futoshiki),
            any().family(Family::Killer),
        ];
        let solve = |puzzle| Solver::new().first(&puzzle).into_solution().unwrap().to_rows();
        let puzzles = recipes.into_iter().flat_map(|recipe| generate(recipe, 2));
        assert_eq!(puzzles.map(solve).collect::<HashSet<_>>().len(), 24, "{shape}");
    }
}

#[test]
fn what_a_caller_expects_changes_no_puzzle() {
    let series = || Generator::new(classic(), 5).unwrap();
    let plain: Vec<_> = series().take(300).collect();
    for expected in [0, 1, 100, 300, u64::MAX] {
        assert!(series().expecting(expected).take(300).eq(plain.iter().cloned()), "{expected}");
    }
}

#[test]
fn under_a_timeout_the_first_batches_are_small_whatever_is_expected() {
    let limits = Limits::new().timeout(Duration::from_secs(3600));
    let mut series = Generator::new(classic(), 5).unwrap().with_limits(limits).expecting(1_000_000);
    let threads = std::thread::available_parallelism().unwrap().get();
    assert!((1..=threads).contains(&series.next_batch().unwrap().len()));
}

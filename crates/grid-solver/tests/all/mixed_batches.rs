//! Batches that mix sparse, broken and proper grids, against the reference solver.
//!
//! Lanes share their fate with their neighbours, so what a batch holds, and in which order,
//! matters as much as any one puzzle.

use std::time::Duration;

use grid_core::{Cell, ReadOptions, Reader, Rules, Verdict};
use grid_solver::{Backend, Cancellation, Count, Grid, Limits, Outcome, Shape, Solver};
use grid_testkit::{Rng, puzzles, reference};

/// Solutions are counted this far.
const MOST: u64 = 6;

/// A puzzle, and its number of solutions up to [`MOST`].
type Known = (Grid, u64);

fn known(puzzle: Grid) -> Known {
    let count = reference::solutions(&puzzle, MOST as usize).len() as u64;
    (puzzle, count)
}

fn fixture(name: &str, rules: Rules) -> Vec<Grid> {
    let file = std::fs::File::open(grid_testkit::fixtures().join(name)).unwrap();
    let records = Reader::with_options(file, ReadOptions::new().rules(rules));
    records.map(|record| record.unwrap().into_grid()).collect()
}

/// Puzzles of one shape, by kind.
fn kinds(shape: &Shape, rng: &mut Rng) -> Vec<Vec<Known>> {
    let cells = shape.order().pow(2);
    let mut some = |count, make: &dyn Fn(&mut Rng) -> Grid| -> Vec<Known> {
        (0..count).map(|_| known(make(rng))).collect()
    };
    let with_clues = |clues: usize, rng: &mut Rng| {
        puzzles::with_holes(&puzzles::solved(shape, rng), cells - clues, rng)
    };
    // Just over a fifth of the cells is the least that the lanes take.
    let sparse = |rng: &mut Rng| with_clues(cells / 5 + rng.below(cells / 10 + 2), rng);
    let conflicting = |rng: &mut Rng| {
        let mut grid = sparse(rng);
        shape.cells().take(2).for_each(|cell| grid.set(cell, 1).unwrap());
        grid
    };
    let mut kinds = vec![
        some(4, &|rng| puzzles::unique(shape, cells * 2 / 3, rng)),
        some(4, &|rng| with_clues(cells - rng.below(cells / 3), rng)),
        some(20, &|rng| puzzles::varied(shape, rng)),
        some(20, &sparse),
        some(4, &conflicting),
    ];
    if *shape == Shape::CLASSIC {
        // These exhaust a budget, and would hang the reference. Their verdicts are CaDiCaL's.
        let text = std::fs::read_to_string(grid_testkit::fixtures().join("traps.txt")).unwrap();
        let traps = text.lines().skip(1).filter(|line| &line[82..83] != "2");
        kinds.push(
            traps
                .map(|line| (line[..81].parse().unwrap(), line[82..83].parse().unwrap()))
                .collect(),
        );
    }
    kinds
}

/// A batch of one to three shapes, in which each kind is absent, rare or common.
fn batch(shapes: &[Vec<Vec<Known>>], rng: &mut Rng) -> Vec<Known> {
    let mut urn = Vec::new();
    while urn.is_empty() {
        for _ in 0..=rng.below(3) * rng.below(2) {
            for kind in &shapes[rng.below(shapes.len())] {
                urn.extend(std::iter::repeat_n(kind, [0, 0, 1, 20][rng.below(4)]));
            }
        }
    }
    let around = [47, 50, 64, 100, 128, 256, 512, 1100][rng.below(8)];
    let draw = |_| {
        let kind = urn[rng.below(urn.len())];
        let (puzzle, count) = &kind[rng.below(kind.len())];
        // A disguise would mend an illegal value.
        let is_legal = puzzle.values().all(|value| value <= puzzle.order() as i64);
        (if is_legal { puzzles::isomorph(puzzle, rng) } else { puzzle.clone() }, *count)
    };
    (0..around + around % 7).map(draw).collect()
}

fn solves(solution: &Grid, puzzle: &Grid) -> bool {
    solution.check_against(puzzle).unwrap().verdict() == Verdict::Valid
}

/// With `may_stop`, a puzzle may be left open; it may never get a wrong verdict.
fn assert_right(solver: &Solver, batch: &[Known], limit: u64, may_stop: bool) {
    let puzzles: Vec<_> = batch.iter().map(|(puzzle, _)| puzzle.clone()).collect();
    let mut proofs = vec![solver.solve_batch(&puzzles)];
    let mut firsts = vec![solver.first_batch(&puzzles)];
    let mut counts = vec![solver.count_batch(&puzzles, limit)];
    if limit == 2 {
        proofs.push(solver.solve_stream(puzzles.clone()).collect());
    }
    for_pools(solver, &puzzles, limit, (&mut proofs, &mut firsts, &mut counts));

    let runs = proofs.iter().map(|run| (run, true)).chain(firsts.iter().map(|run| (run, false)));
    for (run, proves) in runs {
        assert_eq!(run.len(), batch.len());
        for (outcome, (puzzle, count)) in run.iter().zip(batch) {
            let is_right = match outcome {
                Outcome::Unsolvable => *count == 0,
                Outcome::Unique(grid) => proves && *count == 1 && solves(grid, puzzle),
                Outcome::Multiple(grid) => proves && *count > 1 && solves(grid, puzzle),
                Outcome::Solved(grid) => (may_stop || !proves) && solves(grid, puzzle),
                _ => may_stop,
            };
            assert!(is_right, "{solver:?}: {puzzle:?} has {count} solutions, not {outcome:?}");
        }
    }
    for run in counts {
        assert_eq!(run.len(), batch.len());
        for (found, (puzzle, count)) in run.iter().zip(batch) {
            let is_right = match *found {
                Count::Exact(found) => found == *count && found < limit,
                Count::AtLeast(found) => found == limit && *count >= limit,
                _ => may_stop && found.found() <= *count,
            };
            assert!(is_right, "{solver:?}: {puzzle:?} has {count} solutions, not {found:?}");
        }
    }
}

fn assert_same_as_bytes(solver: &Solver, batch: &[Known]) {
    let classic = || batch.iter().filter(|(puzzle, _)| *puzzle.shape() == Shape::CLASSIC);
    let bytes = |grid: &Grid| -> [u8; 81] {
        Vec::from_iter(grid.values().map(|it| it.min(255) as u8)).try_into().unwrap()
    };
    let (counts, solutions) = solver.solve_cells(&Vec::from_iter(classic().map(|it| bytes(&it.0))));
    assert!(counts.into_iter().eq(classic().map(|&(_, count)| up_to(2, count))));
    let outcomes = solver.solve_batch(classic().map(|(puzzle, _)| puzzle));
    assert!(
        solutions.into_iter().eq(outcomes.iter().map(|it| it.solution().map_or([0; 81], bytes)))
    );
}

fn up_to(limit: u64, count: u64) -> Count {
    if count < limit { Count::Exact(count) } else { Count::AtLeast(limit) }
}

type Runs<'a> = (&'a mut Vec<Vec<Outcome>>, &'a mut Vec<Vec<Outcome>>, &'a mut Vec<Vec<Count>>);

#[cfg(feature = "parallel")]
fn for_pools(solver: &Solver, puzzles: &[Grid], limit: u64, (proofs, firsts, counts): Runs<'_>) {
    if limit == 3 {
        proofs.push(solver.par_solve_batch(puzzles));
        firsts.push(solver.par_first_batch(puzzles));
        counts.push(solver.par_count_batch(puzzles, limit));
    }
}

#[cfg(not(feature = "parallel"))]
fn for_pools(_: &Solver, _: &[Grid], _: u64, _: Runs<'_>) {}

/// Checks random batches until `puzzles` have been drawn.
fn check_random_batches(seed: u64, puzzles: usize) {
    let rng = &mut Rng::new(seed);
    let sudokus =
        [(3, 3), (3, 3), (3, 3), (2, 2), (2, 3), (4, 2)].map(|(r, c)| Shape::sudoku(r, c));
    let shapes = sudokus.into_iter().chain([5, 7, 9].map(Shape::mudoku)).flatten();
    let shapes: Vec<_> = shapes.map(|shape| kinds(&shape, rng)).collect();
    let mut drawn = 0;
    while drawn < puzzles {
        let batch = batch(&shapes, rng);
        drawn += batch.len();
        let (limits, may_stop) = match rng.below(8) {
            0 => (Limits::new().timeout(Duration::from_secs(3600)), false),
            1 => (Limits::new().cancellation(Cancellation::new()), false),
            2 => (Limits::new().timeout(Duration::from_micros(20)), true),
            3 => (Limits::new().timeout(Duration::from_micros(500)).started(), true),
            4 if rng.below(2) == 0 => (Limits::new().guesses(5), true),
            _ => (Limits::new(), false),
        };
        let limit = 1 + rng.below(MOST as usize) as u64;
        for backend in Backend::available() {
            let solver = Solver::new().with_backend(backend).with_limits(limits.clone());
            assert_right(&solver, &batch, limit, may_stop);
            if !may_stop {
                assert_same_as_bytes(&solver, &batch);
            }
        }
    }
}

#[test]
fn random_mixtures_agree_with_the_reference() {
    check_random_batches(1, 40_000);
}

#[test]
#[ignore = "takes minutes; run it with --release after changing an engine"]
fn a_million_mixed_puzzles_agree_with_the_reference() {
    (100..140).for_each(|seed| check_random_batches(seed, 25_000));
}

#[test]
fn a_solution_that_waits_in_its_lane_outlasts_the_other_searches() {
    for (name, rules) in [
        ("unique-as-unsolvable.txt", Rules::Auto),
        ("multiple-as-unique.txt", Rules::Auto),
        ("mudoku-9-portable.txt", Rules::Mudoku),
    ] {
        let batch: Vec<_> =
            fixture(&format!("batches/{name}"), rules).into_iter().map(known).collect();
        for backend in Backend::available() {
            assert_right(&Solver::new().with_backend(backend), &batch, 2, false);
        }
    }
}

/// Such batches are dived into, and most of their solutions are counted without being seen.
#[test]
fn ambiguous_batches_get_true_counts_and_the_first_solution_of_each_puzzle_alone() {
    let rng = &mut Rng::new(2);
    for (shape, most_holes) in [(Shape::CLASSIC, 54), (Shape::mudoku(7).unwrap(), 31)] {
        let holes = |rng: &mut Rng| most_holes - rng.below(3) * rng.below(3);
        let grids: Vec<_> = (0..1200)
            .map(|_| puzzles::with_holes(&puzzles::solved(&shape, rng), holes(rng), rng))
            .map(|puzzle| (reference::solutions(&puzzle, 300).len() as u64, puzzle))
            .collect();
        // With those that have one solution last, where a sample misses them.
        let (mut batch, proper): (Vec<_>, Vec<_>) = grids.iter().partition(|it| it.0 > 1);
        batch.extend(proper.into_iter().take(50));
        let puzzles = || batch.iter().map(|(_, puzzle)| puzzle);
        for solver in Backend::available().into_iter().map(|it| Solver::new().with_backend(it)) {
            let alone: Vec<_> = puzzles().map(|puzzle| solver.solve(puzzle)).collect();
            assert_eq!(solver.solve_batch(puzzles()), alone);
            for limit in [1, 2, 3, 300] {
                for ((count, puzzle), found) in
                    batch.iter().zip(solver.count_batch(puzzles(), limit))
                {
                    let expected = up_to(limit, *count);
                    assert_eq!([found, solver.count(puzzle, limit)], [expected; 2], "{puzzle:?}");
                }
            }
        }
    }
}

#[test]
fn eliminating_a_value_leaves_the_solutions_that_lack_it() {
    let rng = &mut Rng::new(3);
    for shape in [Shape::CLASSIC, Shape::sudoku(2, 3).unwrap(), Shape::mudoku(7).unwrap()] {
        let order = shape.order();
        let mut trials = Vec::new();
        for _ in 0..12 {
            let proper = puzzles::unique(&shape, 0, rng);
            let known = &reference::solutions(&proper, 1)[0];
            for given in shape.cells().filter(|&cell| proper.get(cell) != Some(0)) {
                let (mut puzzle, value) = (proper.clone(), proper.get(given).unwrap());
                // Some of these are filled, and some values and cells are not in the grid.
                let other = Cell::new(rng.below(order + 1), rng.below(order));
                trials.push((proper.clone(), other, known.get(other).unwrap_or(1)));
                trials.push((proper.clone(), other, rng.below(order + 2) as i64));
                puzzle.set(given, 0).unwrap();
                trials.push((puzzle, given, value));
            }
        }
        let expected = trials.iter().map(|(puzzle, cell, value)| match puzzle.get(*cell) {
            Some(0) => (1..=order as i64)
                .filter(|other| other != value)
                .map(|other| {
                    let mut filled = puzzle.clone();
                    filled.set(*cell, other).unwrap();
                    reference::solutions(&filled, 3).len() as u64
                })
                .sum(),
            _ => 1,
        });
        let expected: Vec<u64> = expected.collect();
        for (backend, limit) in Backend::available().into_iter().flat_map(|it| [(it, 1), (it, 3)]) {
            // The shorter batch does not go to the lanes.
            for trials in [&trials[..], &trials[..30]] {
                let trials = trials.iter().map(|(puzzle, cell, value)| (puzzle, *cell, *value));
                let solver = Solver::new().with_backend(backend);
                let counts = solver.count_batch_eliminating(trials.clone(), limit);
                assert_eq!(counts.len(), trials.len());
                for ((count, &expected), trial) in counts.into_iter().zip(&expected).zip(trials) {
                    assert_eq!(count, up_to(limit, expected), "{trial:?}");
                }
            }
        }
    }
}

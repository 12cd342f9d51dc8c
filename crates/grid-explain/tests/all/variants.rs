//! Explanations of variants, against the solver's solution and against the checker.

use std::collections::HashSet;

use grid_core::{Constraint, ConstraintKind as Kind, Shape};
use grid_explain::{Basis, Candidate, Cell, Explainer, Grid, Hint, PencilMarks, Step, Technique};
use grid_solver::{Outcome, Solver};
use grid_testkit::{Rng, puzzles, variants};

/// `solution` with as few givens as still leave just that one.
fn dug(solution: &Grid, rng: &mut Rng) -> Grid {
    let (mut puzzle, cells) = (solution.clone(), Vec::from_iter(solution.shape().cells()));
    for cell in rng.permutation(cells.len()).into_iter().map(|nth| cells[nth]) {
        let mut fewer = puzzle.clone();
        fewer.set(cell, 0).unwrap();
        if matches!(Solver::new().solve(&fewer), Outcome::Unique(_)) {
            puzzle = fewer;
        }
    }
    puzzle
}

/// A full grid of `shape` that meets a rule of `kind`, and up to `more` others.
fn mixed(shape: &str, kind: Kind, more: usize, rng: &mut Rng) -> Option<Grid> {
    let shape: Shape = shape.parse().unwrap();
    let whole_grid = shape.clone().with_constraints([kind]).ok();
    let mut grid = match whole_grid {
        Some(shape) => Solver::new().first(&Grid::empty(shape)).into_solution()?,
        None if kind == Kind::Region => {
            let grid = puzzles::solved(&shape, rng);
            grid.clone().with_shape(variants::with_regions(&grid, rng)).unwrap()
        }
        None => variants::with_random(&puzzles::solved(&shape, rng), kind, true, rng)?,
    };
    for _ in 0..rng.below(more + 1) {
        let kind = if rng.below(2) == 0 { kind } else { Kind::ALL[rng.below(Kind::ALL.len())] };
        // Few grids meet a rule for the whole grid by chance, so the search for one is wasted.
        if shape.clone().with_constraints([kind]).is_err() {
            grid = variants::with_random(&grid, kind, true, rng).unwrap_or(grid);
        }
    }
    Some(grid)
}

/// Whether the `cells` can take candidates of `marks` that the checker accepts.
fn can_fill(grid: &Grid, cells: &[Cell], marks: &Grid) -> bool {
    let Some((&cell, rest)) = cells.split_first() else { return grid.is_consistent() };
    grid.is_consistent()
        && marks.candidates(cell).any(|value| {
            let mut next = grid.clone();
            next.set(cell, value).unwrap();
            can_fill(&next, rest, marks)
        })
}

/// Whether `step` follows from the `marks` that a reader has, if it is of a kind that can be checked
/// in a few cells. Steps that are left out as needless must leave the others standing.
fn follows(step: &Step, marks: &Grid) -> bool {
    use Technique::*;
    let has = |cell: Cell, value| {
        marks.get(cell) == Some(0) && marks.candidates(cell).any(|it| it == value)
    };
    match (step.technique(), step.placement()) {
        (HiddenSingle, Some(placed)) => {
            let cells = marks.shape().unit_cells(step.units()[0]).unwrap();
            cells.filter(|&cell| has(cell, placed.value())).eq([placed.cell()])
        }
        (NakedSingle | LastCandidate, Some(placed)) => marks.candidates(placed.cell()).count() == 1,
        (
            RestrictedCell | DotPartners | InequalityBounds | ThermometerBounds | CageCombinations
            | CageArrangements | RenbanRuns | QuadruplePlaces | CagePointing | SandwichFillings
            | SkyscraperViews,
            None,
        ) if step.units().is_empty() && step.cells().len() <= 4 => {
            step.eliminations().iter().all(|lost| {
                let mut grid = marks.clone().without_marks();
                grid.set(lost.cell(), lost.value()).unwrap();
                let others =
                    Vec::from_iter(step.cells().into_iter().filter(|&it| it != lost.cell()));
                !can_fill(&grid, &others, marks)
            })
        }
        _ => true,
    }
}

/// Replays the explanation of `puzzle`, and returns its steps.
fn assert_sound(puzzle: &Grid, solution: &Grid) -> Vec<Step> {
    let explainer = Explainer::new().without_nested_chains();
    let explanation = explainer.explain(puzzle).unwrap();
    let mut marks = PencilMarks::new(puzzle);
    let is_true = |it: &Candidate| solution.get(it.cell()) == Some(it.value());
    for step in explanation.steps() {
        let before = marks.to_grid();
        let context = || format!("{}: {step}\n{:#}\n{before}", step.technique(), puzzle.shape());
        assert!(step.placement().iter().all(is_true), "{}", context());
        assert!(!step.eliminations().iter().any(is_true), "{}", context());
        assert!(follows(step, &before), "{}", context());
        assert!(
            step.technique().ratings(puzzle.shape()).any(|it| it == step.rating()),
            "{}",
            context()
        );
        assert!(step.rating() <= explanation.difficulty().rating());
        let text = step.to_string();
        assert!(
            !text.contains("must hold") && !text.contains("  ,") && !text.contains("()"),
            "{text}"
        );
        assert!(
            !step.technique().needs_clues()
                || step.technique() == Technique::LastCandidate
                || !step.constraints().is_empty(),
            "{text}"
        );
        marks.apply(step);
    }
    assert!(explanation.difficulty().is_lower_bound() || marks.to_grid() == *solution);
    assert_eq!(explainer.rate(puzzle), Ok(explanation.difficulty()));
    explanation.steps().to_vec()
}

#[test]
fn steps_are_sound_on_mixes_of_every_kind() {
    let (rng, mut techniques, mut cited) = (&mut Rng::new(1), HashSet::new(), HashSet::new());
    let mut links_by_clues = 0;
    for &kind in Kind::ALL {
        for (shape, count) in [("2x2", 3), ("mudoku 5", 3), ("2x3", 8), ("mudoku 7", 1), ("3x3", 1)]
        {
            for _ in 0..count {
                let Some(solution) = mixed(shape, kind, 10, rng) else { continue };
                for step in assert_sound(&dug(&solution, rng), &solution) {
                    techniques.insert(step.technique());
                    cited.extend(
                        step.constraints()
                            .iter()
                            .map(|&it| solution.shape().constraints()[it].kind()),
                    );
                    let links = step.chains().iter().flatten();
                    links_by_clues +=
                        links.filter(|it| matches!(it.basis(), Basis::Clue { .. })).count();
                }
            }
        }
    }
    let unused = Technique::ALL.iter().filter(|it| it.needs_clues() && !techniques.contains(it));
    assert_eq!(Vec::from_iter(unused), [&Technique::LawOfLeftovers; 0]);
    assert_eq!(Vec::from_iter(Kind::ALL.iter().filter(|it| !cited.contains(it))), [&Kind::Cage; 0]);
    assert!(links_by_clues > 100, "{links_by_clues}");
}

/// The sentence of each step about a clue, for the first row `row` of a 9×9 under `rules`. The rest
/// of the grid is given only as far as one solution needs.
fn sentences(rules: &str, row: &str) -> Vec<String> {
    let shape: Shape = format!("sudoku 3x3; {rules}").parse().unwrap();
    let mut start = Grid::empty(shape);
    for (column, value) in row.bytes().enumerate() {
        start.set(Cell::new(0, column), i64::from(value - b'0')).unwrap();
    }
    let solution = Solver::new().first(&start).into_solution().unwrap();
    let rng = &mut Rng::new(1);
    let steps = (0..20).flat_map(|_| assert_sound(&dug(&solution, rng), &solution));
    steps
        .filter(|it| it.technique().needs_clues())
        .map(|it| format!("{}: {it}", it.technique()))
        .collect()
}

#[test]
fn a_step_names_its_clue_and_gives_its_reason() {
    for (rules, row, expected) in [
        (
            "cage 7 r1c1 r1c2 r1c3",
            "124",
            "The cage at r1c1 adds up to 7. The candidates of r1c1, r1c2 and r1c3 allow only 1+2+4, so",
        ),
        (
            "cage 10 r1c1 r1c2 r1c3 r1c4; cage 28 r1c5 r1c6 r1c7 r1c8",
            "123456897",
            "Innies and Outies: Row 1 adds up to 45, and the cages at r1c1 and r1c5 to 38. They differ only by r1c9, so r1c9 is 7.",
        ),
        (
            "ratio 2 r1c1 r1c2",
            "24",
            "Dot Partners: The black dot between r1c1 and r1c2 needs one digit to be 2 times the other",
        ),
        (
            "thermometer r1c1 r1c2 r1c3 r1c4",
            "1357",
            "Thermometer Bounds: The thermometer at r1c1 rises from r1c1 to r1c4.",
        ),
        ("arrow r1c1 r1c2 r1c3", "945", "Sum Bounds: The arrow at r1c1 makes r1c2 + r1c3 = r1c1."),
        (
            "anti-knight",
            "1",
            "Direct Exclusion: The anti-knight rule bars equal digits a knight's move apart, and r",
        ),
    ] {
        let sentences = sentences(rules, row);
        assert!(sentences.iter().any(|it| it.contains(expected)), "{expected}\n{sentences:#?}");
    }
}

#[test]
fn hints_lead_to_the_solution_from_values_and_from_marks() {
    let (explainer, rng) = (Explainer::new(), &mut Rng::new(2));
    for kind in [Kind::Cage, Kind::Thermometer, Kind::Arrow, Kind::Table, Kind::Skyscraper] {
        let solution = mixed("2x3", kind, 12, rng).unwrap();
        let puzzle = dug(&solution, rng);
        for keeps_marks in [false, true] {
            let mut position = puzzle.clone();
            while let Hint::Steps(steps) = explainer.hint(&position, Some(&puzzle)).unwrap() {
                let mut marks = PencilMarks::new(&position);
                for step in &steps {
                    assert!(follows(step, &marks.to_grid()), "{step}");
                    marks.apply(step);
                }
                assert_eq!(marks.to_grid().blanks() + 1, position.blanks());
                position =
                    if keeps_marks { marks.to_grid() } else { marks.to_grid().without_marks() };
            }
            assert_eq!(position, solution);
        }
    }
}

#[test]
fn extra_regions_past_those_that_are_units_still_count() {
    let rng = &mut Rng::new(3);
    let grid = puzzles::solved(&"mudoku 6".parse().unwrap(), rng);
    let region = |_| {
        let place = |value| {
            let cells = grid.shape().cells().filter(|&it| grid.get(it) == Some(value));
            Vec::from_iter(cells)[rng.below(6)]
        };
        Constraint::new(Kind::ExtraRegion, (1..=6).map(place))
    };
    let shape =
        grid.shape().clone().with_constraints(Vec::from_iter((0..300).map(region))).unwrap();
    let solution = grid.with_shape(shape).unwrap();
    assert!(!assert_sound(&dug(&solution, rng), &solution).is_empty());
}

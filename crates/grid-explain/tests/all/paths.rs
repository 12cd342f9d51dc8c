//! Whole explanations, against the reference solver.

use std::collections::HashSet;

use grid_core::Shape;
use grid_explain::{
    Cell, ExplainError, Explainer, Grid, Hint, Limits, PencilMarks, Stop, Technique, Unit,
};
use grid_solver::Cancellation;
use grid_testkit::{Rng, puzzles, reference};

const EASY: &str =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
/// Sudoku Explainer rates it 10.7.
const INKALA: &str =
    "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";

/// Replays the explanation of `puzzle`, and returns the techniques in it.
fn assert_sound(puzzle: &Grid) -> Vec<Technique> {
    let solutions = reference::solutions(&puzzle.clone().without_marks(), usize::MAX);
    let solution = solutions
        .into_iter()
        .find(|it| it.check_against(puzzle).unwrap().reasons().is_empty())
        .unwrap();
    let explanation = Explainer::new().explain(puzzle).unwrap();
    let mut marks = PencilMarks::new(puzzle);
    for step in explanation.steps() {
        let is_true = |candidate: &grid_explain::Candidate| {
            solution.get(candidate.cell()) == Some(candidate.value())
        };
        assert!(
            step.placement().iter().all(is_true) && !step.eliminations().iter().any(is_true),
            "{step} in {puzzle:?}"
        );
        let changes: Vec<_> = step.eliminations().iter().copied().chain(step.placement()).collect();
        let before = marks.to_grid();
        let mut named = changes.iter().chain(step.pattern());
        assert!(
            !changes.is_empty()
                && named.all(|c| before.candidates(c.cell()).any(|value| value == c.value())),
            "{step}"
        );
        assert!(step.units().iter().all(|&unit| puzzle.is_unit_consistent(unit).is_ok()));
        assert!(
            step.technique().ratings(puzzle.shape()).any(|rating| rating == step.rating()),
            "{step}"
        );
        marks.apply(step);
    }
    assert_eq!(marks.to_grid(), solution);
    assert_eq!(Explainer::new().rate(puzzle), Ok(explanation.difficulty()));
    explanation.steps().iter().map(|step| step.technique()).collect()
}

#[test]
fn steps_are_sound_on_every_shape_and_solve_the_puzzle() {
    let sudokus = [(2, 2, 20), (2, 3, 200), (3, 2, 200), (4, 2, 150), (3, 3, 600), (2, 5, 10)]
        .map(|(r, c, n)| (Shape::sudoku(r, c), n));
    let mudokus = [(1, 1), (2, 2), (4, 20), (5, 200), (6, 200), (7, 150), (8, 20)]
        .map(|(order, n)| (Shape::mudoku(order), n));
    let mut rng = Rng::new(1);
    let mut seen = [HashSet::new(), HashSet::new()];
    for (shape, count) in
        sudokus.into_iter().chain(mudokus).map(|(shape, count)| (shape.unwrap(), count))
    {
        for _ in 0..count {
            seen[usize::from(shape.block_size().is_some())].extend(assert_sound(&puzzles::unique(
                &shape,
                usize::MAX,
                &mut rng,
            )));
        }
    }
    assert_sound(&puzzles::unique(&Shape::sudoku(4, 4).unwrap(), 135, &mut rng));
    let [in_mudoku, in_sudoku] = seen;
    assert!(in_sudoku.len() >= 26 && in_mudoku.len() >= 12, "{in_sudoku:?}\n{in_mudoku:?}");
    assert!(!in_mudoku.iter().any(|technique| {
        ["Pointing", "Claiming"].iter().any(|name| technique.name().contains(name))
    }));
}

#[test]
fn a_ceiling_gives_a_lower_bound() {
    let puzzle = INKALA.parse().unwrap();
    assert!(assert_sound(&puzzle).contains(&Technique::NestedForcingChains));
    let quick = Explainer::new().with_ceiling(Technique::DynamicForcingChainsPlus.base_rating());
    let difficulty = quick.rate(&puzzle).unwrap();
    assert!(difficulty.is_lower_bound() && (95..=107).contains(&difficulty.rating().tenths()));
    let capped = Explainer::new().with_ceiling("4.9".parse().unwrap()).rate(&puzzle).unwrap();
    assert_eq!(capped.to_string(), ">=5.0 diabolical");
}

#[test]
fn solving_and_rating_at_once_agree_with_each_alone() {
    let knight = format!("# rules: sudoku; anti-knight\n{}", ".".repeat(81));
    for text in [EASY, &".".repeat(81), &EASY.replacen('.', "1", 1), &knight] {
        let puzzle = text.parse().unwrap();
        let apart = (grid_solver::Solver::new().solve(&puzzle), Explainer::new().rate(&puzzle));
        assert_eq!(Explainer::new().solve_and_rate(&puzzle), apart);
    }
}

#[test]
fn only_proper_puzzles_are_rated() {
    let rate = |text: &str| Explainer::new().rate(&text.parse().unwrap());
    assert_eq!(rate(&".".repeat(81)), Err(ExplainError::Multiple));
    assert_eq!(rate(&EASY.replacen('.', "1", 1)), Err(ExplainError::Unsolvable));
    let cancellation = Cancellation::new();
    cancellation.cancel();
    let stopped = Explainer::new().with_limits(Limits::new().cancellation(cancellation));
    assert_eq!(stopped.rate(&EASY.parse().unwrap()), Err(ExplainError::Stopped(Stop::Cancelled)));
}

#[test]
fn hints_find_quiet_mistakes_and_lead_to_the_solution() {
    let (explainer, puzzle): (_, Grid) = (Explainer::new(), EASY.parse().unwrap());
    let wrong: Grid = EASY.replacen('.', "1", 1).parse().unwrap();
    assert!(wrong.is_consistent() && wrong.is_unit_consistent(Unit::Row(0)).unwrap());
    assert_eq!(explainer.hint(&wrong, Some(&puzzle)), Ok(Hint::Mistakes(vec![Cell::new(0, 2)])));

    let mut rng = Rng::new(2);
    for puzzle in (0..20).map(|_| puzzles::unique(&Shape::CLASSIC, 81, &mut rng)) {
        let mut position = puzzle.clone();
        while let Hint::Steps(steps) = explainer.hint(&position, Some(&puzzle)).unwrap() {
            let placed = steps.last().unwrap().placement().unwrap();
            position.set(placed.cell(), placed.value()).unwrap();
        }
        assert!(position.is_solved());
    }
}

#[test]
fn ratings_are_those_of_sudoku_explainer() {
    let text = std::fs::read_to_string(grid_testkit::fixtures().join("rated.txt")).unwrap();
    let lines: Vec<Vec<_>> = text.lines().skip(1).map(|line| line.split(' ').collect()).collect();
    assert_eq!(lines.len(), 200);
    for fields in lines {
        let difficulty = Explainer::new().rate(&fields[0].parse().unwrap()).unwrap();
        assert_eq!(difficulty.rating().to_string(), fields[1], "{}", fields[0]);
    }
}

/// Striking a candidate can leave what looks like a deadly pattern, and is none.
#[test]
fn steps_are_sound_when_only_marks_make_the_solution_unique() {
    let (rng, mut seen) = (&mut Rng::new(3), HashSet::new());
    for _ in 0..600 {
        let solution = puzzles::solved(&Shape::CLASSIC, rng);
        let mut puzzle = puzzles::with_holes(&solution, 52, rng);
        for other in reference::solutions(&puzzle, usize::MAX) {
            let differences =
                puzzle.shape().cells().filter(|&it| other.get(it) != solution.get(it));
            let cells: Vec<_> = differences.collect();
            if !cells.is_empty() && other.check_against(&puzzle).unwrap().reasons().is_empty() {
                let cell = cells[rng.below(cells.len())];
                puzzle.eliminate(cell, other.get(cell).unwrap()).unwrap();
            }
        }
        seen.extend(assert_sound(&puzzle));
    }
    assert!(seen.contains(&Technique::UniqueRectangle), "{seen:?}");
    assert!(seen.contains(&Technique::BivalueUniversalGrave), "{seen:?}");
}

#[test]
fn hints_build_on_marks_and_point_out_a_struck_truth() {
    let (explainer, rng) = (Explainer::new(), &mut Rng::new(4));
    for puzzle in (0..12).map(|_| puzzles::unique(&Shape::CLASSIC, 81, rng)) {
        let mut marks = PencilMarks::new(&puzzle);
        for step in explainer.explain(&puzzle).unwrap().steps() {
            for original in [None, Some(&puzzle)] {
                let hint = explainer.hint(&marks.to_grid(), original).unwrap();
                assert!(matches!(&hint, Hint::Steps(steps) if steps[0] == *step), "{hint:?}");
                if let Some(truth) = step.placement() {
                    let mut position = marks.to_grid();
                    position.eliminate(truth.cell(), truth.value()).unwrap();
                    assert_eq!(explainer.hint(&position, original), Ok(Hint::Struck(vec![truth])));
                }
            }
            marks.apply(step);
        }
    }
}

#[test]
fn a_difficulty_is_stored_in_words() {
    let difficulty = Explainer::new().rate(&EASY.parse().unwrap()).unwrap();
    let text = r#"{"rating":"1.2","technique":"Hidden Single","is_lower_bound":false}"#;
    assert_eq!(serde_json::to_string(&difficulty).unwrap(), text);
    assert_eq!(serde_json::from_str::<grid_explain::Difficulty>(text).unwrap(), difficulty);
}

#[test]
fn a_step_is_written_with_the_names_of_its_methods() {
    let explanation = Explainer::new().explain(&INKALA.parse().unwrap()).unwrap();
    let step = explanation.steps().iter().find(|step| !step.inner().is_empty()).unwrap();
    let json = serde_json::to_value(step).unwrap();
    let keys = |value: &serde_json::Value| {
        value.as_object().unwrap().keys().cloned().collect::<Vec<_>>().join(" ")
    };
    let fields = "chains constraints eliminations inner pattern placement rating technique units";
    assert_eq!([keys(&json), keys(&json["inner"][0])], [fields; 2]);
    assert_eq!(keys(&json["chains"][0][0]), "basis candidate causes holds");
    assert_eq!(json["chains"][0][0]["basis"], "assumption");
}

#[test]
fn a_limit_of_effort_refuses_or_changes_nothing() {
    let puzzle: Grid = INKALA.parse().unwrap();
    let explainer = Explainer::new().with_ceiling("7.0".parse().unwrap());
    let within = |power: u32| explainer.clone().with_effort(2u64.pow(power)).rate(&puzzle);
    let mut results: Vec<_> = (0..24).map(within).collect();
    results.dedup();
    assert_eq!(results, [Err(ExplainError::Stopped(Stop::Guesses)), explainer.rate(&puzzle)]);
}

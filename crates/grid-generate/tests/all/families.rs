//! Variants made to a level, against a solver that knows their rules only through the checker.

use std::collections::BTreeSet;

use grid_core::{Cell, ConstraintKind as Kind, Rules};
use grid_explain::Explainer;
use grid_generate::{End, Family, Generator, Grid, Level, Recipe, Symmetry};
use grid_testkit::variants;

fn recipe(names: &str, order: usize) -> Recipe {
    Recipe::named(&Rules::Auto, Some(order), &Vec::from_iter(names.split(','))).unwrap()
}

fn made(recipe: Recipe, count: usize) -> Vec<Grid> {
    let puzzles = Vec::from_iter(Generator::new(recipe, 1).unwrap().take(count));
    assert_eq!(puzzles.len(), count);
    puzzles
}

/// `puzzle` without one given, or one constraint that is no cage or region, in every way.
fn with_one_clue_less(puzzle: &Grid) -> Vec<Grid> {
    let (shape, mut all) = (puzzle.shape(), Vec::new());
    for cell in shape.cells().filter(|&cell| puzzle.get(cell) != Some(0)) {
        all.push(puzzle.clone());
        all.last_mut().unwrap().set(cell, 0).unwrap();
    }
    for gone in
        shape.constraints().iter().filter(|it| !["cage", "region"].contains(&it.kind().noun()))
    {
        let kept = shape.constraints().iter().filter(|&it| it != gone).cloned();
        all.push(
            puzzle
                .clone()
                .with_shape(shape.without_constraints().with_constraints(kept).unwrap())
                .unwrap(),
        );
    }
    all
}

#[test]
fn each_family_and_mix_is_unique_and_needs_every_clue() {
    let mixes =
        ["thermo,kropki", "xv,arrow", "killer,thermo", "sandwich,skyscraper", "jigsaw,renban"];
    for names in Family::ALL.iter().map(Family::to_string).chain(mixes.map(String::from)) {
        for puzzle in made(recipe(&names, 4), 3) {
            assert_eq!(variants::solutions(&puzzle).len(), 1, "{puzzle:?}");
            assert!(
                with_one_clue_less(&puzzle).iter().all(|it| variants::solutions(it).len() > 1),
                "{puzzle:?}"
            );
            let kinds =
                BTreeSet::from_iter(puzzle.shape().constraints().iter().map(|it| it.kind()));
            assert!(kinds.len() >= names.split(',').count(), "{names}: {puzzle:?}");
        }
    }
}

#[test]
fn each_family_comes_at_each_level_with_no_clue_to_spare() {
    let explainer = Explainer::new().with_ceiling(*Level::Hard.ratings().end());
    for family in Family::ALL {
        for level in [Level::Easy, Level::Medium, Level::Hard] {
            let puzzle = made(recipe(&family.to_string(), 6).level(level), 1).remove(0);
            assert_eq!(explainer.rate(&puzzle).unwrap().level(), level, "{family}");
            let is_as_easy = |it: &Grid| explainer.rate(it).is_ok_and(|it| it.level() <= level);
            assert!(!with_one_clue_less(&puzzle).iter().any(is_as_easy), "{level} {puzzle:?}");
        }
    }
}

#[test]
fn lines_neither_meet_nor_cross_and_keep_the_symmetry() {
    for puzzle in made(
        recipe("thermo,arrow,renban,whispers", 9)
            .level(Level::Medium)
            .symmetry(Symmetry::Rotate180),
        2,
    ) {
        let (lines, mut points) = (puzzle.shape().constraints(), BTreeSet::new());
        for line in lines {
            // Twice the coordinates, so that the middle of a step is a point too.
            let doubled =
                |one: &Cell, other: &Cell| (one.row() + other.row(), one.column() + other.column());
            let steps = line.cells().windows(2).map(|it| doubled(&it[0], &it[1]));
            assert!(
                line.cells()
                    .iter()
                    .map(|it| doubled(it, it))
                    .chain(steps)
                    .all(|it| points.insert(it))
            );
            let turned = Vec::from_iter(
                line.cells().iter().map(|it| Cell::new(8 - it.row(), 8 - it.column())),
            );
            assert!(lines.iter().any(|it| it.kind() == line.kind() && it.cells() == turned));
        }
        assert!(BTreeSet::from_iter(lines.iter().map(|it| it.cells().len())).len() > 1);
    }
}

#[test]
fn dots_and_their_negative_rules_go_together() {
    let puzzle = made(recipe("kropki,non-consecutive", 4), 1).remove(0);
    assert!(puzzle.shape().constraints().iter().any(|it| it.kind() == Kind::Difference));
    assert_eq!(variants::solutions(&puzzle).len(), 1);
}

#[test]
fn marks_that_are_all_shown_leave_the_symmetry_to_the_givens() {
    let puzzle = made(recipe("xv,negative-xv", 6).symmetry(Symmetry::Rotate180), 1).remove(0);
    let is_given = Vec::from_iter(puzzle.values().map(|it| it != 0));
    assert!(is_given.iter().eq(is_given.iter().rev()));
}

#[test]
fn new_cages_keep_clear_of_a_drafts_own() {
    let draft = Grid::empty("sudoku 2x3; cage 7 r6c1 r6c2".parse().unwrap());
    let puzzle = made(Recipe::finishing(draft).family(Family::Killer), 1).remove(0);
    let cells = Vec::from_iter(puzzle.shape().constraints().iter().flat_map(|it| it.cells()));
    assert_eq!((cells.len(), BTreeSet::from_iter(cells).len()), (36, 36));
}

#[test]
fn a_finished_draft_keeps_all_that_it_had() {
    let draft: Grid =
        "# rules: sudoku; thermometer r1c1 r1c2 r2c2\n...4............".parse().unwrap();
    for puzzle in made(Recipe::finishing(draft.clone()), 4) {
        assert_eq!((puzzle.shape(), puzzle.get(Cell::new(0, 3))), (draft.shape(), Some(4)));
        assert_eq!(variants::solutions(&puzzle).len(), 1);
    }
    let broken = Recipe::finishing("# rules: sudoku\n44..............".parse().unwrap());
    assert!(Generator::new(broken, 1).unwrap_err().to_string().contains("no solution"));
}

#[test]
fn a_variant_that_cannot_be_made_ends_its_series() {
    let mut generator = Generator::new(
        recipe("killer", 4).ratings("9.0".parse().unwrap()..="9.5".parse().unwrap()),
        1,
    )
    .unwrap();
    assert!(generator.next().is_none() && matches!(generator.ended(), Some(End::NoneFound { .. })));
}

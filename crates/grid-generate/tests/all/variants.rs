//! Generated variants, and the explanations of those that only add units.

use std::collections::BTreeSet;

use grid_core::{Cell, Constraint, ConstraintKind as Kind, Rules, Shape};
use grid_explain::{Candidate, Explainer};
use grid_generate::{Generator, Grid, Level, Recipe, Symmetry};
use grid_solver::{Count, Solver};
use grid_testkit::variants;

fn made(names: &str, order: usize, count: usize) -> Vec<Grid> {
    let recipe = Recipe::named(&Rules::Auto, Some(order), &names.split(',').collect::<Vec<_>>());
    Generator::new(recipe.unwrap(), 7).unwrap().take(count).collect()
}

#[test]
fn each_kind_is_unique_seeded_and_has_its_rule() {
    for (names, kind, small) in [
        ("diagonal", Kind::RisingDiagonal, 4),
        ("windoku", Kind::Windoku, 4),
        ("anti-knight", Kind::AntiKnight, 4),
        ("anti-king", Kind::AntiKing, 5),
        ("disjoint", Kind::Disjoint, 4),
        ("non-consecutive", Kind::NonConsecutive, 5),
        ("jigsaw", Kind::Region, 5),
        ("killer", Kind::Cage, 4),
        ("kenken", Kind::SumCage, 5),
        ("futoshiki", Kind::Less, 4),
        ("killer,jigsaw,diagonal", Kind::Region, 5),
    ] {
        let puzzles = made(names, small, 4);
        assert!(puzzles.iter().all(|puzzle| variants::solutions(puzzle).len() == 1), "{names}");
        assert_eq!(puzzles, made(names, small, 4));
        let large = made(names, 9, 1).remove(0);
        assert!(large.shape().constraints().iter().any(|it| it.kind() == kind), "{names}");
        assert_eq!(Solver::new().count(&large, 2), Count::Exact(1));
        assert_eq!(large.blanks() == 81, names.contains("killer") || names == "kenken");
    }
}

#[test]
fn impossible_variants_are_refused() {
    let refusal = |order, names: &[&str], level: Option<Level>| {
        let recipe = level
            .into_iter()
            .fold(Recipe::named(&Rules::Auto, Some(order), names).unwrap(), Recipe::level);
        Generator::new(recipe, 1).unwrap_err().to_string()
    };
    assert!(refusal(3, &["diagonal"], None).contains("no 3x3 grid meets"));
    assert!(refusal(3, &["sandwich"], Some(Level::Easy)).contains("order 4 or more"));
    assert!(refusal(25, &["jigsaw"], None).contains("up to order 16"));
}

#[test]
fn explanations_use_the_extra_units_soundly() {
    let mut units = Vec::new();
    for names in ["jigsaw", "diagonal", "windoku", "disjoint", "jigsaw,diagonal"] {
        for puzzle in made(names, if names.contains(',') { 7 } else { 9 }, 6) {
            let solution = Solver::new().solve(&puzzle).into_solution().unwrap();
            let is_true = |it: &Candidate| solution.get(it.cell()) == Some(it.value());
            let explainer = Explainer::new().with_ceiling("9.0".parse().unwrap());
            for step in explainer.explain(&puzzle).unwrap().steps() {
                assert!(step.placement().iter().all(is_true), "{step}");
                assert!(!step.eliminations().iter().any(is_true), "{step}");
                units.extend(step.units().iter().map(|unit| unit.kind_name()));
            }
        }
    }
    assert!(
        ["region", "diagonal", "extra region", "disjoint group", "hidden window"]
            .iter()
            .all(|it| units.contains(it))
    );
}

#[test]
fn regions_cages_and_signs_have_the_symmetry() {
    type Image = fn(usize, usize, usize) -> (usize, usize);
    let images: [(_, Image); 6] = [
        (Symmetry::Rotate180, |r, c, last| (last - r, last - c)),
        (Symmetry::Rotate90, |r, c, last| (last - c, r)),
        (Symmetry::MirrorLeftRight, |r, c, last| (r, last - c)),
        (Symmetry::MirrorTopBottom, |r, c, last| (last - r, c)),
        (Symmetry::Diagonal, |r, c, _| (c, r)),
        (Symmetry::Antidiagonal, |r, c, last| (last - c, last - r)),
    ];
    let requests =
        ["killer", "kenken", "futoshiki", "jigsaw"].map(|it| [4, 5, 6, 9].map(|n| (it, n)));
    for ((name, order), (symmetry, image)) in
        requests.into_iter().flatten().flat_map(|request| images.map(|it| (request, it)))
    {
        let recipe = Recipe::named(&Rules::Auto, Some(order), &[name]).unwrap().symmetry(symmetry);
        let turns_rows_into_columns = image(0, 0, 1).0 != image(0, 1, 1).0;
        let is_refused = name == "jigsaw" && turns_rows_into_columns && [5, 6].contains(&order);
        let generator = Generator::new(recipe, 3);
        assert_eq!(generator.is_err(), is_refused, "{name} {order} {symmetry:?}");
        let Ok(mut generator) = generator else { continue };
        let puzzle = generator.next().unwrap();
        let areas = |place: &dyn Fn(usize, usize) -> (usize, usize)| -> BTreeSet<BTreeSet<_>> {
            let area = |it: &Constraint| {
                it.cells().iter().map(|it| place(it.row(), it.column())).collect()
            };
            puzzle.shape().constraints().iter().map(area).collect()
        };
        assert_eq!(areas(&|r, c| (r, c)), areas(&|r, c| image(r, c, order - 1)), "{puzzle:?}");
        assert_eq!(Solver::new().count(&puzzle, 2), Count::Exact(1));
    }
}

#[test]
fn cages_keep_the_clues_that_are_asked_for() {
    let recipe = Recipe::named(&Rules::Auto, Some(6), &["killer"]).unwrap().clues(5..=5);
    assert_eq!(Generator::new(recipe, 1).unwrap().next().unwrap().blanks(), 31);
}

#[test]
fn a_windoku_is_rated_as_if_its_hidden_windows_were_stated() {
    let bands = [[0, 4, 8], [1, 2, 3], [5, 6, 7]];
    let hidden = [(0, 0), (0, 1), (0, 2), (1, 0), (2, 0)].map(|(down, across)| {
        let cells = bands[down].map(|row| bands[across].map(|column| Cell::new(row, column)));
        Constraint::new(Kind::ExtraRegion, cells.concat())
    });
    let stated = "3x3 windoku".parse::<Shape>().unwrap().with_constraints(hidden).unwrap();
    let explainer = Explainer::new().with_ceiling("8.0".parse().unwrap());
    let mut text = String::new();
    for puzzle in made("windoku", 9, 10) {
        let twin = puzzle.clone().with_shape(stated.clone()).unwrap();
        assert_eq!(explainer.rate(&puzzle), explainer.rate(&twin));
        text.extend(explainer.explain(&puzzle).unwrap().steps().iter().map(|it| it.to_string()));
    }
    assert!(text.contains("Counting hidden window 2 (rows 1, 5, 9; columns 2, 3, 4), "), "{text}");
}

#[test]
fn auto_means_the_same_however_the_recipe_is_made() {
    for order in 4..=9 {
        let unstated = Recipe::new(Rules::Auto.shape(order).unwrap());
        let named = Recipe::named(&Rules::Auto, Some(order), &[""; 0]).unwrap();
        let [one, other] =
            [unstated, named].map(|it| Generator::new(it, 1).unwrap().next().unwrap());
        assert_eq!(one, other);
        assert_eq!(one.shape().block_size().is_some(), ![5, 7].contains(&order));
    }
}

#[test]
fn names_parse() {
    assert_eq!("Mirror".parse(), Ok(Symmetry::MirrorLeftRight));
    assert_eq!("kenken".parse(), Ok(grid_generate::Family::KenKen));
}

//! Audits, against a solver that knows the rules only through the checker.

use grid_core::{Cell, ConstraintKind as Kind, Rules};
use grid_generate::{Audit, Clue, Generator, Grid, Level, Limits, Recipe};
use grid_testkit::{Rng, puzzles, variants};

fn clues_of(puzzle: &Grid) -> Vec<Clue> {
    let givens = puzzle.shape().cells().zip(puzzle.values()).filter(|it| it.1 != 0);
    let constraints = (0..puzzle.shape().constraints().len()).map(Clue::Constraint);
    givens.map(|(cell, value)| Clue::Given(cell, value)).chain(constraints).collect()
}

/// The solutions of the `clues` of `puzzle`, but for any that is `left_out`.
fn solutions(puzzle: &Grid, clues: &[Clue], left_out: Option<Clue>) -> Vec<Grid> {
    let mut grid = Grid::empty(puzzle.shape().without_constraints());
    for &clue in clues.iter().filter(|&&it| Some(it) != left_out) {
        match clue {
            Clue::Given(cell, value) => grid.set(cell, value).unwrap(),
            Clue::Constraint(place) => {
                let shape = grid
                    .shape()
                    .clone()
                    .with_constraints([puzzle.shape().constraints()[place].clone()]);
                grid = grid.with_shape(shape.unwrap()).unwrap();
            }
        }
    }
    variants::solutions(&grid)
}

#[test]
fn every_claim_holds_on_random_drafts() {
    let (rng, mut seen) = (&mut Rng::new(1), [0; 4]);
    for round in 0..240 {
        let solved = puzzles::solved(&"2x2".parse().unwrap(), rng);
        let mut draft = solved.clone();
        for _ in 0..rng.below(4) {
            let kind = Kind::ALL[1 + rng.below(Kind::ALL.len() - 1)];
            draft = variants::with_random(&draft, kind, round % 4 > 0, rng).unwrap_or(draft);
        }
        draft = puzzles::with_holes(&draft, 8 + rng.below(7), rng);
        if round % 4 == 1 {
            draft.set(Cell::new(rng.below(4), rng.below(4)), 1 + rng.below(5) as i64).unwrap();
        }
        let all = clues_of(&draft);
        let each = |clues: &[Clue], wanted: fn(usize) -> bool| {
            Vec::from_iter(
                clues
                    .iter()
                    .copied()
                    .filter(|&it| wanted(solutions(&draft, clues, Some(it)).len())),
            )
        };
        let found = solutions(&draft, &all, None);
        match Audit::of(&draft, &Limits::new()).unwrap() {
            Audit::Unsolvable { conflict, suspects, corrections } => {
                assert!(
                    found.is_empty() && solutions(&draft, &conflict, None).is_empty(),
                    "{draft:?}"
                );
                assert_eq!(each(&conflict, |count| count > 0), conflict, "{draft:?}");
                assert_eq!(each(&all, |count| count > 0), suspects, "{draft:?}");
                for &(clue, value) in &corrections {
                    assert_eq!(
                        variants::solutions(&clue.renumbered(&draft, value).unwrap()).len(),
                        1
                    );
                }
                (seen[0], seen[3]) = (seen[0] + 1, seen[3] + corrections.len());
            }
            Audit::Multiple { open, add } => {
                let differs =
                    |&cell: &Cell| found.iter().any(|it| it.get(cell) != found[0].get(cell));
                assert_eq!(open, Vec::from_iter(draft.shape().cells().filter(differs)));
                let completed = [&all[..], &add].concat();
                assert_eq!(solutions(&draft, &completed, None).len(), 1);
                assert!(add.iter().all(|&it| solutions(&draft, &completed, Some(it)).len() > 1));
                seen[1] += 1;
            }
            Audit::Unique { needless } => {
                assert_eq!(
                    (found.len(), needless),
                    (1, each(&all, |count| count == 1)),
                    "{draft:?}"
                );
                seen[2] += 1;
            }
        }
    }
    assert!(seen.iter().all(|&count| count >= 20), "{seen:?}");
}

#[test]
fn the_mistyped_cage_of_a_killer_is_found_with_its_right_sum() {
    let recipe = Recipe::named(&Rules::Auto, None, &["killer"]).unwrap().level(Level::Medium);
    let killer = Generator::new(recipe, 1).unwrap().next().unwrap();
    for place in [0, 11, 20] {
        let (clue, sum) =
            (Clue::Constraint(place), i64::from(killer.shape().constraints()[place].values()[0]));
        let audit = Audit::of(&clue.renumbered(&killer, sum + 1).unwrap(), &Limits::new()).unwrap();
        assert!(
            matches!(&audit, Audit::Unsolvable { corrections, .. } if corrections.contains(&(clue, sum))),
            "{audit:?}"
        );
    }
}

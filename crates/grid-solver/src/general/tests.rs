//! The heavy machinery on small grids, which never need it, but where the reference solver can judge.

use std::collections::HashSet;
use std::ops::ControlFlow;

use grid_core::{Grid, Shape};
use grid_testkit::{Rng, puzzles, reference};

use super::beliefs::Beliefs;
use super::board::Board;
use super::cover::Cover;
use super::learning::{Learner, MAX_CLAUSES, Verdict};
use super::{matching, tree};
use crate::tally::{Tally, Use};
use crate::{Backend, Limits};

/// Puzzles that propagation alone does not refute, with all their solutions.
fn cases() -> Vec<(Grid, HashSet<Grid>)> {
    let mut rng = Rng::new(1);
    let mut cases = Vec::new();
    for shape in [
        Shape::mudoku(7),
        Shape::mudoku(9),
        Shape::mudoku(10),
        Shape::sudoku(2, 4),
        Shape::sudoku(3, 3),
    ]
    .map(Result::unwrap)
    {
        for puzzle in (0..400)
            .map(|_| puzzles::varied(&shape, &mut rng))
            .filter(|puzzle| board_of(puzzle).is_some())
        {
            let solutions = reference::solutions(&puzzle, 30);
            cases.extend(
                (solutions.len() < 30)
                    .then(|| (puzzle, solutions.into_iter().collect::<HashSet<_>>())),
            );
        }
    }
    let spoilt: Vec<_> =
        cases.iter().filter_map(|(puzzle, solutions)| spoil(puzzle, solutions)).collect();
    assert!(spoilt.len() >= 20, "{}", spoilt.len());
    cases.extend(spoilt.into_iter().map(|puzzle| (puzzle, HashSet::new())));
    cases
}

/// `puzzle` with one more given that no solution has, though propagation sees nothing wrong.
fn spoil(puzzle: &Grid, solutions: &HashSet<Grid>) -> Option<Grid> {
    let blanks = puzzle.shape().cells().filter(|&cell| puzzle.get(cell) == Some(0));
    let entries =
        blanks.flat_map(|cell| (1..=puzzle.order() as i64).map(move |value| (cell, value)));
    entries
        .filter(|&(cell, value)| solutions.iter().all(|solution| solution.get(cell) != Some(value)))
        .find_map(|(cell, value)| {
            let mut spoilt = puzzle.clone();
            spoilt.set(cell, value).unwrap();
            (spoilt.is_consistent() && board_of(&spoilt).is_some()).then_some(spoilt)
        })
}

#[test]
fn asking_the_portfolio_at_every_turn_finds_each_solution_once() {
    for (puzzle, mut expected) in cases() {
        let mut visit = |solution: &Grid| {
            assert!(expected.remove(solution), "{puzzle:?}");
            ControlFlow::Continue(())
        };
        let mut tally = Tally::new(puzzle.shape(), u64::MAX, Use::Visit(&mut visit));
        assert!(
            tree::enumerate(
                Backend::detect(),
                board_of(&puzzle).unwrap(),
                0,
                &Limits::new(),
                &mut tally
            )
            .is_ok()
        );
        assert!(expected.is_empty(), "{puzzle:?}");
    }
}

#[test]
fn clause_learning_alone_agrees_with_the_reference() {
    for (puzzle, solutions) in cases() {
        let board = board_of(&puzzle).unwrap();
        match Learner::new(&Cover::new(&board), MAX_CLAUSES, &Limits::new())
            .unwrap()
            .search(u64::MAX)
        {
            Verdict::Chosen(chosen) => {
                let values = board.values_with(&chosen);
                assert!(
                    solutions.contains(&Grid::from_cells(puzzle.shape().clone(), &values).unwrap())
                );
            }
            Verdict::Impossible => assert!(solutions.is_empty()),
            Verdict::Unknown => panic!("no limit was set"),
        }
    }
}

#[test]
fn beliefs_alone_find_a_solution_just_when_there_is_one() {
    for (puzzle, solutions) in cases() {
        let board = board_of(&puzzle).unwrap();
        let cover = Cover::new(&board);
        let mut beliefs = Beliefs::new(&cover);
        let readings = if solutions.is_empty() { 10 } else { 10_000 };
        beliefs.search(Backend::detect(), readings, &Limits::new()).unwrap();
        for backend in Backend::available() {
            let mut again = Beliefs::new(&cover);
            again.search(backend, readings, &Limits::new()).unwrap();
            assert_eq!(board.values_with(again.best()), board.values_with(beliefs.best()));
        }
        let values = board.values_with(beliefs.best());
        let grid = Grid::from_cells(puzzle.shape().clone(), &values).unwrap();
        assert_eq!(beliefs.blanks() == 0, !solutions.is_empty(), "{puzzle:?}");
        assert_eq!(beliefs.blanks() == 0, solutions.contains(&grid), "{puzzle:?}");
    }
}

#[test]
fn matching_removes_candidates_but_no_true_one() {
    let mut removed = 0;
    for (puzzle, solutions) in cases() {
        let mut board = board_of(&puzzle).unwrap();
        let before = board.mark();
        assert!(matching::filter(&mut board, &Limits::new()).unwrap() || solutions.is_empty());
        removed += board.mark() - before;
        for solution in solutions {
            assert!(
                board
                    .groups()
                    .zip(solution.values())
                    .all(|(cell, value)| board.mask(cell) >> (value - 1) & 1 == 1)
            );
        }
    }
    assert!(removed > 1000);
}

fn board_of(puzzle: &Grid) -> Option<Board<u64>> {
    Board::new(puzzle.shape().plain()?, puzzle)
}

#[test]
fn learning_from_some_of_the_clauses_refutes_only_what_has_no_solution() {
    let (mut refuted, mut undecided) = (0, 0);
    for (puzzle, solutions) in cases() {
        let board = board_of(&puzzle).unwrap();
        let (cover, half) = (Cover::new(&board), Learner::size(&board) / 2);
        match Learner::new(&cover, half, &Limits::new()).unwrap().search(u64::MAX) {
            Verdict::Chosen(_) => assert!(cover.sets.is_empty(), "{puzzle:?}"),
            Verdict::Impossible => {
                assert!(solutions.is_empty(), "{puzzle:?}");
                refuted += 1;
            }
            Verdict::Unknown => undecided += 1,
        }
    }
    assert!(refuted > 0 && undecided > 0, "{refuted} and {undecided}");
}

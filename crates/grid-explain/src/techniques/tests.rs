//! For each technique, a position where it fires and a near miss where it does not.

use grid_core::{Grid, Shape, Unit};
use grid_solver::{Limits, Solver};
use grid_testkit::{Rng, puzzles, reference};

use super::position::{Position, Setting};
use super::{grave, loops};
use crate::board::{Board, Group, Mark};
use crate::clues::Clues;
use crate::ladder::LADDER;
use crate::{Explainer, Step, Technique};

/// An empty grid with some groups narrowed: `r1c2=34` leaves a cell two values,
/// and `R1#5=34` leaves 5 two places in row 1; likewise `C` and `B`.
fn board(narrowings: &str) -> Board {
    let mut board = Board::new(&Grid::empty(Shape::CLASSIC));
    for narrowing in narrowings.split(' ').map(str::as_bytes) {
        let [first, second] = [1, 3].map(|at| usize::from(narrowing[at] - b'1'));
        let places = |unit| Group::Places {
            unit: board.units().find(|&u| board.unit(u) == unit).unwrap(),
            digit: second,
        };
        let group = match narrowing[0] {
            b'R' => places(Unit::Row(first)),
            b'C' => places(Unit::Column(first)),
            b'B' => places(Unit::Block(first)),
            _ => Group::Cell(first * 9 + second),
        };
        let kept = narrowing[5..].iter().fold(0, |kept, member| kept | 1 << (member - b'1'));
        let lost: Vec<_> = board.marks_of(group, board.mask(group) & !kept).collect();
        lost.into_iter().for_each(|mark| board.remove(mark));
    }
    board
}

/// What the rung of `technique` finds, taking any solution for the true one.
fn find(technique: Technique, board: &Board) -> Option<Step> {
    let rank = |technique| Technique::ALL.iter().position(|&t| t == technique);
    let (_, find) = LADDER.iter().rfind(|rung| rank(rung.0) <= rank(technique)).unwrap();
    run(*find, board)
}

fn run(find: fn(&Position<'_>) -> Option<Step>, board: &Board) -> Option<Step> {
    run_under(&Shape::CLASSIC, find, board)
}

fn run_under(
    shape: &Shape,
    find: fn(&Position<'_>) -> Option<Step>,
    board: &Board,
) -> Option<Step> {
    let clues = Clues::of(shape, board);
    let mut grid = Grid::empty(Shape::CLASSIC);
    for cell in board.cells().filter(|&cell| board.digits(cell) != 0) {
        let values = board.marks(Group::Cell(cell)).map(|mark| mark.digit as i64 + 1);
        grid.set_candidates(board.cell(cell), values).unwrap();
    }
    let solution = Solver::new().solve(&grid).into_solution().unwrap_or(grid);
    let solution: Vec<_> = solution.values().map(|value| value.max(1) as usize - 1).collect();
    let (limits, effort) = (&Limits::new(), &u64::MAX.into());
    let setting = Setting {
        solution: &solution,
        clues: clues.as_ref(),
        limits,
        effort,
        wants_accounts: true,
        is_unique: true,
    };
    find(&Position::new(board, setting))
}

/// A technique, what its positions share, what makes it fire, the near miss, the rating and the conclusion.
#[rustfmt::skip]
const CASES: &[(Technique, &str, &str, &str, &str, &str)] = {
    use Technique::*;
    &[
        (HiddenSingle, "r9c9=12", "B1#5=3", "B1#5=37", "1.2", "r1c3 is 5"),
        (HiddenSingle, "r9c9=12", "R1#5=3", "R1#5=37", "1.5", "r1c3 is 5"),
        (DirectPointing, "B1#5=12", "B2#5=14", "B2#5=147", "1.7", "r2c4 is 5"),
        (DirectClaiming, "R1#5=12", "R2#5=34", "R2#5=347", "1.9", "r2c4 is 5"),
        (DirectHiddenPair, "R1#1=14 R1#2=14", "R1#3=17", "R1#3=178", "2.0", "r1c7 is 3"),
        (NakedSingle, "r9c9=12", "r1c1=5", "r1c1=56", "2.3", "r1c1 is 5"),
        (DirectHiddenTriplet, "R1#1=145 R1#2=145 R1#3=145", "R1#4=19", "R1#4=189", "2.5", "r1c9 is 4"),
        (Pointing, "r9c9=12", "B1#5=12", "B1#5=15", "2.6", "remove 5 from r1c4, r1c5, r1c6, r1c7, r1c8 and r1c9"),
        (Claiming, "r9c9=12", "R1#5=12", "R1#5=14", "2.8", "remove 5 from r2c1, r2c2, r2c3, r3c1, r3c2 and r3c3"),
        (NakedPair, "r1c1=12", "r1c5=12", "r1c5=13", "3.0", "remove 1 from r1c2, r1c3, r1c4, r1c6,"),
        (XWing, "R1#5=15", "R5#5=15", "R5#5=159", "3.2", "remove 5 from r2c1, r3c1, r4c1, r6c1,"),
        (HiddenPair, "R1#1=15", "R1#2=15", "R1#2=16", "3.4", "remove 3 from r1c1 and r1c5; 4"),
        (NakedTriplet, "r1c1=12 r1c5=23", "r1c9=13", "r1c9=14", "3.6", "; 3 from r1c2, r1c3, r1c4, r1c6, r1c7 and r1c8"),
        (Swordfish, "R1#5=14 R4#5=47", "R7#5=17", "R7#5=18", "3.8", "remove 5 from r2c1, r3c1, r5c1,"),
        (HiddenTriplet, "R1#1=14 R1#2=47", "R1#3=17", "R1#3=18", "4.0", "remove 4 from r1c1, r1c4 and r1c7; 5"),
        (XyWing, "r1c1=12 r1c5=13", "r5c1=23", "r5c1=24", "4.2", "remove 3 from r5c5."),
        (XyzWing, "r1c1=123 r1c5=13", "r2c2=23", "r5c1=23", "4.4", "remove 3 from r1c2 and r1c3."),
        (UniqueRectangle, "r1c1=12 r1c4=12", "r2c1=12 r2c4=123", "r4c1=12 r4c4=123", "4.5", "remove 1 from r2c4; 2 from r2c4."),
        (UniqueRectangle, "r1c1=12 r1c4=12 r2c1=123", "r2c4=123", "r2c4=124", "4.5", "remove 3 from r2c2, r2c3, r2c5,"),
        (UniqueRectangle, "r1c1=12 r1c4=12 r2c1=123 r2c4=124", "r2c9=34", "r2c9=35", "4.6", "; 4 from r2c2, r2c3, r2c5,"),
        (UniqueRectangle, "r1c1=12 r1c4=12", "R2#1=14", "R2#1=147", "4.5", "remove 2 from r2c1 and r2c4."),
        (UniqueLoop, "r1c1=12 r1c4=12 r2c4=12 r2c7=12 r3c7=12 R2#1=345789 R3#1=12789 R1#1=12456", "r3c1=123", "r3c1=13", "4.6", "remove 1 from r3c1; 2 from r3c1."),
        (NakedQuad, "r1c1=12 r1c4=23 r1c7=34", "r1c9=14", "r1c9=15", "5.0", "; 4 from r1c2, r1c3, r1c5, r1c6 and r1c8"),
        (Jellyfish, "R1#5=14 R4#5=47 R7#5=79", "R9#5=19", "R9#5=29", "5.2", "remove 5 from r2c1, r3c1, r5c1,"),
        (HiddenQuad, "R1#1=14 R1#2=47 R1#3=79", "R1#4=19", "R1#4=29", "5.4", "remove 5 from r1c1, r1c4, r1c7 and r1c9; 6"),
        (AlignedPairExclusion, "r1c1=1256 r1c2=347 r1c5=13 r1c6=17", "r2c3=14", "r2c3=18", "6.2", "remove 1 from r1c1."),
        (XCycle, "R1#5=15", "R5#5=15", "R5#5=29", "6.5", "remove 5 from r2c1, r2c5, r3c1,"),
        (YCycle, "r1c1=12 r1c5=23 r5c5=34", "r5c1=14", "r5c1=15", "6.6", "remove 1 from r2c1, r3c1, r4c1,"),
        (XChain, "R1#5=15", "R5#5=16", "R5#5=169", "6.6", "remove 5 from r2c6."),
        (Cycle, "r1c1=12 r1c5=23 R5#3=59", "C9#1=15", "C9#1=159", "7.1", "remove 1 from r1c2,"),
        (ForcingChain, "r1c1=12 r1c5=13", "r5c1=23", "r5c1=24", "7.1", "remove 3 from r5c5."),
        (AlignedTripletExclusion, "r1c1=1289 r1c2=34 r1c3=56 r1c4=135 r1c7=136 r2c1=145", "r3c2=146", "r3c2=147", "7.5", "remove 1 from r1c1."),
        (Nishio, "R1#5=15", "R5#5=156", "R5#5=1569", "7.6", "remove 5 from r4c5."),
        (CellForcingChains, "r1c1=123 r1c5=14 r1c6=24", "r1c7=34", "r1c7=35", "8.3", "remove 4 from r1c4."),
        (RegionForcingChains, "R1#1=14 r5c1=12", "r5c4=12", "r5c4=13", "8.1", "remove 1 from r2c1."),
        (DynamicForcingChains, "r1c2=12 r1c3=13", "r1c1=123", "r1c1=1234", "8.7", "remove 2 from r2c1."),
        (DynamicForcingChainsPlus, "r1c1=123 r1c2=123", "r1c3=123", "r1c3=1245", "9.2", "remove 1 from r2c1."),
    ]
};

#[test]
fn each_technique_fires_and_narrowly_misses() {
    let mut faults = Vec::new();
    for &(technique, shared, hit, miss, rating, conclusion) in CASES {
        let [hit, miss] =
            [hit, miss].map(|last| find(technique, &board(&format!("{shared} {last}"))));
        let is_right = |step: &Step| {
            step.technique == technique
                && step.rating.to_string() == rating
                && step.to_string().contains(conclusion)
        };
        if !hit.as_ref().is_some_and(is_right) || miss.is_some() {
            let [hit, miss] = [hit, miss]
                .map(|step| step.map(|step| format!("{} {}: {step}", step.technique, step.rating)));
            faults.push(format!("{technique}: hit {hit:?}, miss {miss:?}"));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    let untested: Vec<_> = Technique::ALL
        .iter()
        .filter(|technique| !technique.is_nested() && !technique.needs_clues())
        .filter(|&&technique| CASES.iter().all(|case| case.0 != technique))
        .collect();
    assert_eq!(untested, [&Technique::BivalueUniversalGrave]);
}

/// A grave takes a whole grid, so one is sought among real puzzles.
#[test]
fn a_grave_needs_every_other_choice_to_be_a_pair() {
    let mut rng = Rng::new(1);
    let before_grave = |puzzle: Grid| {
        let steps = Explainer::new().explain(&puzzle).unwrap().steps().to_vec();
        let mut board = Board::new(&puzzle);
        steps
            [..steps.iter().position(|step| step.technique == Technique::BivalueUniversalGrave)?]
            .iter()
            .for_each(|step| board.apply(step));
        Some((board, reference::solutions(&puzzle, 1).remove(0)))
    };
    let (mut board, solution) =
        std::iter::repeat_with(|| puzzles::unique(&Shape::CLASSIC, 81, &mut rng))
            .find_map(before_grave)
            .unwrap();
    let find = |board: &Board| run(grave::find, board);
    assert!(
        find(&board)
            .unwrap()
            .eliminations
            .iter()
            .all(|lost| solution.get(lost.cell()) != Some(lost.value()))
    );

    let blank = board.cells().find(|&cell| board.digits(cell) != 0).unwrap();
    let touched = format!("sudoku 3x3; odd {}", board.cell(blank)).parse().unwrap();
    assert_eq!(run_under(&touched, grave::find, &board), None);

    let pair = board.cells().find(|&cell| board.digits(cell).count_ones() == 2).unwrap();
    let in_a_pair: Mark = board.marks(Group::Cell(pair)).next().unwrap();
    board.remove(in_a_pair);
    assert_eq!(find(&board), None);
}

#[test]
fn a_unique_rectangle_keeps_away_from_other_rules() {
    let board = board("r1c1=12 r1c4=12 r2c1=12 r2c4=123");
    let fires = |rule| {
        run_under(&format!("sudoku 3x3; {rule}").parse().unwrap(), loops::find, &board).is_some()
    };
    assert!(fires("thermometer r5c5 r6c6"));
    for rule in ["thermometer r2c1 r3c1", "anti-king", "maximum r1c2", "non-consecutive"] {
        assert!(!fires(rule), "{rule}");
    }
}

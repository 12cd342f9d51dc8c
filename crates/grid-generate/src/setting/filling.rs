//! A random solved grid for a variant, with the regions and lines that it was found for.

use grid_core::{Constraint, ConstraintKind as Kind};
use grid_solver::Solver;

use super::areas::{self, Area};
use super::{Orbit, lines};
use crate::random::Random;
use crate::{Family, Grid, Limits, Recipe, Shape, sudoku};

/// The most guesses for each cell to complete a grid from a few random values, before trying other
/// values. The solver follows this many branches at once.
pub(super) const GUESSES_FOR_EACH_CELL: u64 = 256;
/// A draft may be a hard puzzle already, and gets so many times more.
const PATIENCE_WITH_A_DRAFT: u64 = 200;
/// Swaps tried for each cell of a jigsaw.
const TRADES: usize = 12;
/// Above this order, random regions are hard to fill. So a regular grid is filled first, and only
/// cells with equal values are swapped.
const MAX_ORDER_TO_TRADE_FIRST: usize = 9;

/// A solution in the recipe's shape with any regions, and its lines. It is `None` if the search gave up.
pub(super) fn solved(
    recipe: &Recipe,
    limits: &Limits,
    random: &mut Random,
) -> Option<(Grid, Vec<Orbit>)> {
    let (order, symmetry) = (recipe.shape.order(), recipe.symmetry);
    let regular = areas::first_regions(&recipe.shape, symmetry)
        .filter(|_| recipe.families.contains(&Family::Jigsaw));
    let (tries, trades_first) = (order * order * TRADES, order <= MAX_ORDER_TO_TRADE_FIRST);
    let mut regions = match regular.clone() {
        Some(regular) if trades_first => {
            areas::traded(regular, symmetry, tries, |_, _| true, random)
        }
        Some(regular) if recipe.shape.block_size().is_none() => regular.areas(),
        _ => Vec::new(),
    };
    let with_regions = |shape: Shape, regions: &[Area]| {
        shape
            .with_constraints(
                regions.iter().map(|it| Constraint::new(Kind::Region, areas::cells(it, order))),
            )
            .ok()
    };
    let start =
        recipe.start().with_shape(with_regions(without_lifted_rules(recipe)?, &regions)?).ok()?;
    let (lines, start) = lines::laid(recipe, start, limits, random)?;
    let solution = fill(&start, limits, random)?;
    if let Some(regular) = regular.filter(|_| !trades_first) {
        let values = Vec::from_iter(solution.values());
        regions = areas::traded(
            regular,
            symmetry,
            tries,
            |one, other| values[one] == values[other],
            random,
        );
    }
    Some((solution.with_shape(with_regions(recipe.shape.clone(), &regions)?).ok()?, lines))
}

/// The recipe's shape without the rules that hold only where a family puts no mark.
fn without_lifted_rules(recipe: &Recipe) -> Option<Shape> {
    let is_lifted = |constraint: &Constraint| match constraint.kind() {
        Kind::NonConsecutive | Kind::NegativeDifference | Kind::NegativeRatio => {
            recipe.families.contains(&Family::Kropki)
        }
        kind => kind == Kind::NegativeXv && recipe.families.contains(&Family::Xv),
    };
    let kept = recipe.shape.constraints().iter().filter(|it| !is_lifted(it));
    recipe.shape.without_constraints().with_constraints(kept.cloned()).ok()
}

/// A random solution of `start`.
fn fill(start: &Grid, limits: &Limits, random: &mut Random) -> Option<Grid> {
    let (order, is_empty) =
        (start.order(), start.blanks() == start.order().pow(2) && !start.has_marks());
    if let Some(plain) = start.shape().plain().filter(|_| is_empty) {
        return Grid::from_cells(start.shape().clone(), &sudoku::random_cells(plain, random)).ok();
    }
    let guesses = GUESSES_FOR_EACH_CELL * order.pow(2) as u64;
    let solver = Solver::new().with_limits(limits.clone().guesses(guesses));
    // The tighter the rules, the fewer random values leave a solution.
    let seeded = (1..=order + order / 2).rev().find_map(|seeds| {
        let mut grid = start.clone();
        let cells = random.permutation(order * order);
        for cell in areas::cells(&cells, order).filter(|&it| start.get(it) == Some(0)).take(seeds) {
            grid.set(cell, random.choose(grid.candidates(cell)).unwrap_or(0)).ok()?;
        }
        solver.first(&grid).into_solution()
    });
    let guesses = if is_empty { guesses } else { guesses * PATIENCE_WITH_A_DRAFT };
    seeded.or_else(|| {
        Solver::new().with_limits(limits.clone().guesses(guesses)).first(start).into_solution()
    })
}

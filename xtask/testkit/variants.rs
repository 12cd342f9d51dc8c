//! Random variants, and a solver that knows their rules only through the checker.

use grid_core::{Automaton, Cell, Constraint, ConstraintKind, Grid, Shape, Transition};

use crate::Rng;

/// `grid` with one more constraint of `kind`, which it meets if it `must`. There may be none such.
pub fn with_random(grid: &Grid, kind: ConstraintKind, must: bool, rng: &mut Rng) -> Option<Grid> {
    const TRIES: usize = 3000;
    let order = grid.order();
    (0..TRIES).find_map(|_| {
        let shape = grid.shape().clone().with_constraints([random(kind, order, rng)]).ok()?;
        grid.clone().with_shape(shape).ok().filter(|it| !must || it.is_consistent())
    })
}

/// A constraint of `kind` with random cells and data, which may not be valid.
fn random(kind: ConstraintKind, order: usize, rng: &mut Rng) -> Constraint {
    let cells = cells(order, rng);
    let value = |rng: &mut Rng| 1 + rng.below(order) as u8;
    let constraint = match kind {
        ConstraintKind::Table => {
            let cells = &cells[..cells.len().min(3)];
            let rows =
                (0..rng.below(40)).map(|_| cells.iter().map(|_| value(rng)).collect::<Vec<_>>());
            Constraint::table(cells.to_vec(), rows)
        }
        ConstraintKind::WeightedSum => {
            let total = rng.below(30) as i32 - 10;
            Constraint::weighted_sum(
                cells.into_iter().map(|it| (rng.below(7) as i32 - 3, it)),
                total,
            )
        }
        ConstraintKind::Automaton => {
            let transition = |_| Transition {
                from: rng.below(3) as u32,
                value: value(rng),
                to: rng.below(3) as u32,
            };
            let transitions = (0..4 * order).map(transition).collect();
            Constraint::automaton(cells, Automaton::new(transitions, vec![rng.below(3) as u32]))
        }
        ConstraintKind::AnyOf => {
            let inner = |rng: &mut Rng| loop {
                let inner =
                    random(ConstraintKind::ALL[rng.below(ConstraintKind::ALL.len())], order, rng);
                let alone = Constraint::any_of([vec![inner.clone()]]);
                let shape = Shape::sudoku_of_order(order).or_else(|_| Shape::mudoku(order));
                if shape.and_then(|it| it.with_constraints([alone])).is_ok() {
                    return inner;
                }
            };
            Constraint::any_of(
                (0..=rng.below(3)).map(|_| (0..=rng.below(2)).map(|_| inner(rng)).collect()),
            )
        }
        _ => {
            let bound = [order, 4 * order, order * order][rng.below(3)] + 1;
            let values = (0..[0, 1, 1, 1, 2, 3][rng.below(6)]).map(|_| rng.below(bound) as u32);
            Constraint::new(kind, cells).with_values(values)
        }
    };
    match rng.below(3) {
        0 => constraint.named("odd; \"one\" or end, 100%").described("Für r1c1 gilt: <b> = 1+1."),
        _ => constraint,
    }
}

/// None, a straight run from an edge, or a walk that may cross itself.
fn cells(order: usize, rng: &mut Rng) -> Vec<Cell> {
    let step = |cell: Cell, (rows, columns): (isize, isize)| {
        let cell = Cell::new(
            cell.row().checked_add_signed(rows)?,
            cell.column().checked_add_signed(columns)?,
        );
        Some(cell).filter(|cell| cell.row().max(cell.column()) < order)
    };
    let direction = |rng: &mut Rng| {
        let nth = [0, 1, 2, 3, 5, 6, 7, 8][rng.below(8)];
        (nth / 3 - 1, nth % 3 - 1)
    };
    let mut cells = vec![Cell::new(rng.below(order), rng.below(order))];
    match rng.below(8) {
        0 => cells.clear(),
        1..=3 => {
            let (rows, columns) = direction(rng);
            let edge =
                std::iter::successors(cells.pop(), |&cell| step(cell, (-rows, -columns))).last();
            cells.extend(std::iter::successors(edge, |&cell| step(cell, (rows, columns))));
        }
        _ => (0..rng.below(order + 4))
            .for_each(|_| cells.extend(step(cells[cells.len() - 1], direction(rng)))),
    }
    cells
}

/// The shape of `grid`, with regions that its full values fit in place of any blocks.
pub fn with_regions(grid: &Grid, rng: &mut Rng) -> Shape {
    let (shape, order) = (grid.shape(), grid.order());
    let mut regions = vec![Vec::new(); order];
    for value in 1..=order as i64 {
        let places = shape.cells().filter(|&cell| grid.get(cell) == Some(value));
        places.zip(rng.permutation(order)).for_each(|(cell, region)| regions[region].push(cell));
    }
    let region = |cells| Constraint::new(ConstraintKind::Region, cells);
    shape
        .clone()
        .with_constraints(regions.into_iter().map(region))
        .expect("the regions tile the grid")
}

/// Every solution of `puzzle`, sorted, by trying each value in each blank.
pub fn solutions(puzzle: &Grid) -> Vec<Grid> {
    if !puzzle.is_consistent() {
        return Vec::new();
    }
    let Some(cell) = puzzle.shape().cells().find(|&cell| puzzle.get(cell) == Some(0)) else {
        return vec![puzzle.clone()];
    };
    let filled = |value| {
        let mut next = puzzle.clone();
        next.set(cell, value).expect("the cell is in the grid");
        solutions(&next)
    };
    (1..=puzzle.order() as i64).flat_map(filled).collect()
}

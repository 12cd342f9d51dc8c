//! Thermometers, arrows, renbans and whispers. They are laid before the solution is chosen, since a
//! random solution has room for few long ones.

use grid_core::{Constraint, ConstraintKind as Kind};
use grid_solver::Solver;

use super::Orbit;
use super::areas::{self, Area};
use super::filling::GUESSES_FOR_EACH_CELL;
use crate::random::Random;
use crate::{Family, Grid, Limits, Recipe};

/// Lines are laid until they cover so many cells in a hundred. More look crowded.
const COVERAGE: usize = 58;
/// How many lines are drawn for each cell of the grid, to find those that fit.
const TRIES_FOR_EACH_CELL: usize = 4;
/// Laying ends once so many lines for each row have left no solution. Each costs a search.
const REFUSALS_FOR_EACH_ROW: usize = 2;
/// A step goes to a side so many times as often as to a corner.
const SIDES_FOR_EACH_CORNER: usize = 3;

/// The lengths of a family's lines in a 9×9, each as often as it is listed.
fn lengths(family: Family) -> &'static [usize] {
    match family {
        Family::Thermo => &[3, 4, 4, 5, 5, 6, 6, 7],
        Family::Arrow => &[3, 3, 3, 4, 4, 4, 5],
        Family::Renban => &[3, 3, 4, 4, 5, 5, 6],
        _ => &[3, 4, 5, 5, 6, 7, 8],
    }
}

/// The lines of the recipe's families, and `start` with them. It is `None` if `start` seems to have
/// no solution.
pub(super) fn laid(
    recipe: &Recipe,
    mut start: Grid,
    limits: &Limits,
    random: &mut Random,
) -> Option<(Vec<Orbit>, Grid)> {
    let families = Vec::from_iter(recipe.families.iter().copied().filter(|it| it.has_lines()));
    let (order, mut lines) = (start.order(), Vec::<Orbit>::new());
    if families.is_empty() {
        return Some((lines, start));
    }
    let solver = Solver::new()
        .with_limits(limits.clone().guesses(GUESSES_FOR_EACH_CELL * order.pow(2) as u64));
    solver.first(&start).into_solution()?;
    let (mut sheet, mut refusals) = (Sheet::new(&start), 0);
    for _ in 0..TRIES_FOR_EACH_CELL * order * order {
        let covered = sheet.taken.iter().filter(|&&it| it).count();
        if covered * 100 >= COVERAGE * order * order || refusals >= REFUSALS_FOR_EACH_ROW * order {
            break;
        }
        let family = families[lines.len() % families.len()];
        // An arrow's shaft and a thermometer must leave their digits some choice.
        let longest = if family == Family::Arrow { order / 2 + 1 } else { order - order / 4 };
        let length = (*random.choose(lengths(family))?).min(longest.max(2));
        let Some(path) = sheet.walk(length, random) else { continue };
        let paths = recipe.symmetry.images(&path, order);
        let Some(drawn) = sheet.with(&paths).filter(|_| paths.len() == recipe.symmetry.copies())
        else {
            continue;
        };
        let constraints = Vec::from_iter(paths.iter().map(|path| constraint(family, path, order)));
        let shape = start.shape().clone().with_constraints(constraints.clone()).ok()?;
        let trial = start.clone().with_shape(shape).ok()?;
        if solver.first(&trial).into_solution().is_some() {
            (start, sheet) = (trial, drawn);
            lines.push(Orbit { family, constraints });
        } else {
            refusals += 1;
        }
    }
    Some((lines, start))
}

fn constraint(family: Family, path: &[usize], order: usize) -> Constraint {
    let cells = areas::cells(path, order);
    match family {
        Family::Thermo => Constraint::new(Kind::Thermometer, cells),
        Family::Arrow => Constraint::new(Kind::Arrow, cells),
        Family::Renban => Constraint::new(Kind::Renban, cells),
        _ => Constraint::new(Kind::Whispers, cells).with_values([order.div_ceil(2) as u32]),
    }
}

/// Where lines have been drawn.
#[derive(Clone)]
struct Sheet {
    order: usize,
    taken: Vec<bool>,
    /// For each cell, whether a line passes diagonally through its bottom right corner.
    crossed: Vec<bool>,
}

impl Sheet {
    /// The cells of a draft's own constraints are taken, unless those are areas.
    fn new(draft: &Grid) -> Self {
        let order = draft.order();
        let mut sheet =
            Self { order, taken: vec![false; order * order], crossed: vec![false; order * order] };
        let is_area = |it: &&Constraint| {
            matches!(it.kind(), Kind::Region | Kind::ExtraRegion)
                || it.kind().is_cage()
                || it.direction().is_some()
        };
        for constraint in draft.shape().constraints().iter().filter(|it| !is_area(it)) {
            let path =
                Vec::from_iter(constraint.cells().iter().map(|it| it.row() * order + it.column()));
            path.iter().for_each(|&cell| sheet.taken[cell] = true);
            let corners =
                Vec::from_iter(path.windows(2).filter_map(|it| sheet.corner(it[0], it[1])));
            corners.into_iter().for_each(|corner| sheet.crossed[corner] = true);
        }
        sheet
    }

    /// The rows and the columns between two cells.
    fn distance(&self, one: usize, other: usize) -> (usize, usize) {
        (
            (one / self.order).abs_diff(other / self.order),
            (one % self.order).abs_diff(other % self.order),
        )
    }

    /// For a diagonal step, the cell whose bottom right corner it passes.
    fn corner(&self, from: usize, to: usize) -> Option<usize> {
        let column = (from % self.order).min(to % self.order);
        (self.distance(from, to) == (1, 1)).then(|| from.min(to) / self.order * self.order + column)
    }

    /// With `paths` drawn too, unless one meets or crosses another line.
    fn with(&self, paths: &[Area]) -> Option<Self> {
        let mut sheet = self.clone();
        let is_new = |flag: &mut bool| !std::mem::replace(flag, true);
        let fits = |path: &Area| {
            let mut corners = path.windows(2).filter_map(|it| self.corner(it[0], it[1]));
            path.iter().all(|&cell| is_new(&mut sheet.taken[cell]))
                && corners.all(|it| is_new(&mut sheet.crossed[it]))
        };
        paths.iter().all(fits).then_some(sheet)
    }

    /// A random path over free cells. It never runs beside itself, which also rules out sharp turns.
    fn walk(&self, length: usize, random: &mut Random) -> Option<Area> {
        let free = (0..self.taken.len()).filter(|&cell| !self.taken[cell]);
        let mut path = vec![random.choose(free.clone())?];
        while path.len() < length {
            let (&last, earlier) = path.split_last()?;
            let weight = |cell: usize| match self.distance(last, cell) {
                _ if earlier
                    .iter()
                    .any(|&it| matches!(self.distance(it, cell), (0, 0 | 1) | (1, 0))) =>
                {
                    0
                }
                (0, 1) | (1, 0) => SIDES_FOR_EACH_CORNER,
                _ => usize::from(self.corner(last, cell).is_some_and(|it| !self.crossed[it])),
            };
            path.push(
                random.choose(
                    free.clone().flat_map(|cell| std::iter::repeat_n(cell, weight(cell))),
                )?,
            );
        }
        Some(path)
    }
}

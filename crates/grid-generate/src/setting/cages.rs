//! The cages of a killer or a KenKen, which tile the grid.
//!
//! Random cages are split wherever the techniques get stuck, until those solve the puzzle. Then
//! neighbours are joined again while the puzzle is too easy, or has cages of one cell.

use std::collections::BTreeMap;

use grid_core::{Constraint, ConstraintKind as Kind};

use super::areas::{self, Area};
use super::{Failure, Work};
use crate::grade::{Grader, Verdict};
use crate::random::Random;
use crate::{Family, Grid};

/// The sizes that cages grow to, each as often as it is listed. These are usual in newspapers.
const KILLER_SIZES: [usize; 8] = [2, 2, 2, 3, 3, 3, 4, 5];
const KENKEN_SIZES: [usize; 7] = [2, 2, 2, 2, 3, 3, 4];

struct Tiling<'a> {
    solution: &'a Grid,
    family: Family,
    /// The cells of a draft's own cages. Each stays an area by itself, which gets no clue.
    drafted: Area,
    /// A cage keeps its clue while others change.
    clues: BTreeMap<Area, Constraint>,
}

/// Gives `work` cages that make it unique and not too hard.
pub(super) fn fit(
    work: &mut Work<'_>,
    family: Family,
    grader: &Grader<'_>,
    random: &mut Random,
) -> Result<(), Failure> {
    let (order, symmetry) = (work.solution.order(), work.recipe.symmetry);
    let own = work.solution.shape().constraints().iter().filter(|it| it.kind().is_cage());
    let drafted =
        own.flat_map(Constraint::cells).map(|it| it.row() * order + it.column()).collect();
    let mut tiling = Tiling { solution: work.solution, family, drafted, clues: BTreeMap::new() };
    let mut cages = areas::cages(order, symmetry, tiling.sizes(), |it| tiling.allows(it), random);
    let mut position: Option<Grid> = None;
    loop {
        work.cages = tiling.constraints(&cages, random);
        let puzzle = work.puzzle().ok_or(Failure::Miss)?;
        // The techniques go on from where they were. A KenKen's new clues may say less than the old,
        // so the last run starts afresh.
        let is_afresh = position.is_none();
        let start =
            position.take().map_or(Ok(puzzle.clone()), |it| it.with_shape(puzzle.shape().clone()));
        let reached = grader.advance(&start.map_err(|_| Failure::Miss)?, work.solution)?;
        match reached.blanks() {
            0 if is_afresh => break,
            0 => continue,
            _ => {}
        }
        cages = areas::cut(
            cages.clone(),
            &cells_to_split_off(&cages, &reached, random).ok_or(Failure::Miss)?,
            symmetry,
            order,
        );
        position = Some(reached);
    }
    join(work, cages, &mut tiling, grader, random)?;
    // A cage of one cell is a given in disguise. KenKens usually have some, and killers hardly any.
    let most_singles = if family == Family::KenKen { order } else { order.div_ceil(2) };
    if work.cages.iter().filter(|it| it.cells().len() == 1).count() <= most_singles {
        Ok(())
    } else {
        Err(Failure::Miss)
    }
}

/// Two neighbouring blanks of the cage that has the most, or one if it has fewer than four cells.
fn cells_to_split_off(cages: &[Area], reached: &Grid, random: &mut Random) -> Option<Area> {
    let (order, values) = (reached.order(), Vec::from_iter(reached.values()));
    let blanks = |cage: &Area| Vec::from_iter(cage.iter().copied().filter(|&it| values[it] == 0));
    let shuffled = random.permutation(cages.len()).into_iter().map(|nth| &cages[nth]);
    let cage = shuffled.filter(|it| it.len() > 1).max_by_key(|it| blanks(it).len())?;
    let first = random.choose(blanks(cage))?;
    let partner = areas::neighbours(first, order).find(|it| cage.len() > 3 && cage.contains(it));
    Some([first].into_iter().chain(partner).collect())
}

/// Joins neighbours among `cages`, the smallest first.
fn join(
    work: &mut Work<'_>,
    mut cages: Vec<Area>,
    tiling: &mut Tiling<'_>,
    grader: &Grader<'_>,
    random: &mut Random,
) -> Result<(), Failure> {
    let (order, symmetry) = (work.solution.order(), work.recipe.symmetry);
    let size_at =
        |cages: &[Area], cell| cages.iter().find(|it| it.contains(&cell)).map_or(0, Vec::len);
    let cells = random.permutation(order * order).into_iter();
    let mut pairs = Vec::from_iter(
        cells.flat_map(|cell| areas::neighbours(cell, order).map(move |it| [cell, it])),
    );
    pairs.sort_by_cached_key(|pair| size_at(&cages, pair[0]) > 1);
    // Other clues are needed only once the cages alone no longer solve the puzzle.
    let has_other_clues = !work.clues.is_empty();
    let (mut verdict, mut tried) = (work.adopt(work.clone(), grader)?, Vec::new());
    for pair in pairs {
        if verdict == Verdict::Fits && !has_other_clues && size_at(&cages, pair[0]) > 1 {
            continue;
        }
        let joined = areas::joined(&cages, pair, symmetry, order);
        let cage = joined.iter().find(|it| it.contains(&pair[0])).ok_or(Failure::Miss)?;
        if joined.len() == cages.len()
            || tried.contains(cage)
            || !joined.iter().all(|it| tiling.allows(it))
        {
            continue;
        }
        tried.push(cage.clone());
        let larger = Work { cages: tiling.constraints(&joined, random), ..work.clone() };
        let outcome = work.adopt(larger, grader)?;
        if outcome.is_solvable() {
            (cages, verdict) = (joined, outcome);
        }
    }
    Ok(())
}

impl Tiling<'_> {
    fn sizes(&self) -> &'static [usize] {
        if self.family == Family::Killer { &KILLER_SIZES } else { &KENKEN_SIZES }
    }

    fn values(&self, cage: &[usize]) -> Vec<u32> {
        let cells = areas::cells(cage, self.solution.order());
        cells.filter_map(|cell| self.solution.get(cell)).map(|it| it as u32).collect()
    }

    fn allows(&self, cage: &[usize]) -> bool {
        let values = self.values(cage);
        let repeats = (1..values.len()).any(|nth| values[..nth].contains(&values[nth]));
        (cage.len() == 1 || cage.iter().all(|it| !self.drafted.contains(it)))
            && Some(&cage.len()) <= self.sizes().last()
            && !(repeats && self.family == Family::Killer)
    }

    fn constraints(&mut self, cages: &[Area], random: &mut Random) -> Vec<Constraint> {
        let new = Vec::from_iter(cages.iter().filter(|it| !self.drafted.contains(&it[0])));
        let constraint = |cage: &Area| {
            let (mut key, values) = (cage.clone(), self.values(cage));
            key.sort_unstable();
            let choose = || {
                let (kind, value) = match self.family {
                    Family::Killer => (Kind::Cage, values.iter().sum()),
                    _ => operation(&values, random),
                };
                Constraint::new(kind, areas::cells(cage, self.solution.order()))
                    .with_values([value])
            };
            self.clues.entry(key).or_insert_with(choose).clone()
        };
        let mut constraints = Vec::from_iter(new.into_iter().map(constraint));
        constraints.sort_by_key(|it| it.cells()[0]);
        constraints
    }
}

/// A KenKen clue that `values` meet.
fn operation(values: &[u32], random: &mut Random) -> (Kind, u32) {
    let mut clues = vec![(Kind::SumCage, values.iter().sum())];
    clues.extend((values.len() > 1).then(|| (Kind::ProductCage, values.iter().product())));
    if let &[a, b] = values {
        let (low, high) = (a.min(b), a.max(b));
        // Only two-cell cages can have these operations, so favour them there.
        clues.extend([(Kind::DifferenceCage, high - low); 2]);
        clues.extend([(Kind::QuotientCage, high / low); 4].into_iter().filter(|_| high % low == 0));
    }
    clues[random.below(clues.len())]
}

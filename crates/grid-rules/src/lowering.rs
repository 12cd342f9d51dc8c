//! Some fifty kinds of constraint, lowered to a few primitives.

use std::collections::BTreeSet;
use std::hash::Hash;

use grid_core::{
    Automaton, Cell, Constraint, ConstraintKind as Kind, CustomRule, Shape, Transition, Unit,
};

use crate::{Area, Linear, Primitive, Relation, Values, Var};

/// For all the automata that one shape's constraints are lowered to: a hundred times what published
/// puzzles need, and made in a tenth of a second.
const MAX_TRANSITIONS: usize = 2_000_000;

pub(crate) struct Lowering<'a> {
    shape: &'a Shape,
    order: usize,
    primitives: Vec<Primitive>,
    transitions: usize,
    /// Whether no rule has been left out, as unknown or too large.
    pub(crate) is_complete: bool,
}

impl<'a> Lowering<'a> {
    pub(crate) fn new(shape: &'a Shape) -> Self {
        Self {
            shape,
            order: shape.order(),
            primitives: Vec::new(),
            transitions: 0,
            is_complete: true,
        }
    }

    /// The primitives that together mean what `constraints` do, apart from any units that they add.
    pub(crate) fn primitives_of(&mut self, constraints: &[Constraint]) -> Vec<Primitive> {
        let start = self.primitives.len();
        constraints.iter().for_each(|constraint| self.lower(constraint));
        self.primitives.split_off(start)
    }

    fn lower(&mut self, constraint: &Constraint) {
        let shape = self.shape;
        let cells: Vec<_> = constraint.cells().iter().map(|&cell| self.index(cell)).collect();
        let (area, count): (Area, _) = (cells.iter().copied().collect(), cells.len());
        // Cap the clue: one this large is never met anyway, and sums then cannot overflow.
        let value = constraint.values().first().copied();
        let (clue, order) = (value.unwrap_or(0).min(1 << 20) as i32, self.order as i32);
        let has_ratio = |ratio| move |a, b| a * ratio == b || b * ratio == a;
        let dots = [Kind::Difference, Kind::Ratio];
        match constraint.kind() {
            Kind::AntiKnight => self.differ_at(&[(1, -2), (1, 2), (2, -1), (2, 1)]),
            Kind::AntiKing => self.differ_at(&[(1, -1), (1, 1)]),
            Kind::NonConsecutive => self.unmarked(&dots, |a, b| (a - b).abs() != 1),
            Kind::NegativeDifference => {
                let shown = clues(shape, Kind::Difference);
                self.unmarked(&dots, |a, b| !shown.contains(&(a - b).abs()));
            }
            Kind::NegativeRatio => {
                let shown = Some(clues(shape, Kind::Ratio)).filter(|it| !it.is_empty());
                let shown = shown.unwrap_or([2].into());
                self.unmarked(&dots, |a, b| !shown.iter().any(|&it| has_ratio(it)(a, b)));
            }
            Kind::NegativeXv => self.unmarked(&[Kind::Xv], |a, b| a + b != 5 && a + b != 10),
            Kind::ExtraRegion if count == self.order => {}
            Kind::ExtraRegion | Kind::Cage => {
                self.differ(area);
                value.iter().for_each(|_| self.sum(&[(&cells, 1)], clue));
            }
            Kind::SumCage | Kind::LittleKiller | Kind::Xv => self.sum(&[(&cells, 1)], clue),
            Kind::ProductCage => {
                let target = u64::from(value.unwrap_or(0));
                let step = |product: u64, value| {
                    let product = product.max(1) * value as u64;
                    (product <= target && target % product == 0).then_some(product)
                };
                self.automaton(cells, step, |product| product == target);
            }
            Kind::Difference | Kind::DifferenceCage => {
                self.along(&cells, 1, |a, b| (a - b).abs() == clue)
            }
            Kind::Ratio | Kind::QuotientCage => self.along(&cells, 1, has_ratio(clue)),
            Kind::Less | Kind::Thermometer => {
                self.differ(area);
                self.along(&cells, 1, |a, b| a < b);
            }
            Kind::SlowThermometer => self.along(&cells, 1, |a, b| a <= b),
            Kind::Odd => self.allow(cells[0], |value| value % 2 == 1),
            Kind::Even => self.allow(cells[0], |value| value % 2 == 0),
            kind @ (Kind::Minimum | Kind::Maximum) => {
                let marks: Area =
                    of_kind(shape, kind).map(|it| self.index(it.cells()[0])).collect();
                let sides = self.pairs_from(cells[0], &[(-1, 0), (0, -1), (0, 1), (1, 0)]);
                let open = sides.filter(|it| !marks.contains(it[1]));
                self.relate(open, |a, b| if kind == Kind::Minimum { a < b } else { a > b });
            }
            Kind::Quadruple => {
                let values = constraint.values().iter().map(|&value| value as u8).collect();
                self.primitives.push(Primitive::Contains(cells, values));
            }
            Kind::Clone => self.along(&cells, count / 2, |a, b| a == b),
            Kind::Palindrome => {
                self.relate((0..count / 2).map(|at| [cells[at], cells[count - 1 - at]]), |a, b| {
                    a == b
                });
            }
            Kind::Whispers => self.along(&cells, 1, |a, b| (a - b).abs() >= clue),
            Kind::Nabner => {
                // So many cells cannot all be apart, and any further ones would only add work.
                let area: Area = area.cells().take(self.order + 1).collect();
                let pairs = area
                    .cells()
                    .flat_map(|a| area.cells().filter(move |&b| a < b).map(move |b| [a, b]));
                self.relate(pairs, |a, b| (a - b).abs() >= 2);
            }
            Kind::Renban => {
                self.differ(area);
                let step = |(low, high): (i32, i32), value: i32| {
                    let (low, high) =
                        (if low == 0 { value } else { low.min(value) }, high.max(value));
                    (high - low < area.len() as i32).then_some((low, high))
                };
                self.automaton(area.cells().collect(), step, |_| true);
            }
            Kind::Entropic => {
                let third = (order + 1) / 3;
                self.cycle(&cells, |value| {
                    i32::from(value > third) + i32::from(value > order - third)
                });
            }
            Kind::Modular => self.cycle(&cells, |value| value % 3),
            Kind::Between => self.bounded(&cells, 0, |low, it, high| low < it && it < high),
            Kind::Lockout => self.bounded(&cells, order / 2, |low, it, high| it < low || high < it),
            Kind::Arrow => {
                let (head, shaft) = cells.split_at(clue.max(1) as usize);
                let digits = head.rchunks(1).zip([-1, -10, -100, -1000]);
                self.sum(&digits.chain([(shaft, 1)]).collect::<Vec<_>>(), 0);
            }
            Kind::DoubleArrow => self.sum(&[(&cells, 1), (&[cells[0], cells[count - 1]], -2)], 0),
            Kind::RegionSum => {
                let region = |&cell: &Cell| shape.region_of(cell);
                let mut path = constraint.cells().to_vec();
                // Start a loop at a region's border, so that no visit is split in two.
                if path.first() == path.last() {
                    path.pop();
                    let border = path.iter().position(|it| region(it) != region(&path[0]));
                    path.rotate_left(border.unwrap_or(0));
                }
                let visits = path.chunk_by(|a, b| region(a) == region(b));
                let visits = visits.filter(|visit| region(&visit[0]).is_some());
                let indexes = |visit: &[Cell]| visit.iter().map(|&it| self.index(it)).collect();
                self.equal_sums(visits.map(indexes).collect());
            }
            Kind::Zipper => {
                let ends = |at: usize| [cells[at], cells[count - 1 - at]];
                let part = |at: usize| ends(at)[..(count - 2 * at).min(2)].to_vec();
                self.equal_sums((0..count.div_ceil(2)).map(part).collect());
            }
            Kind::Sandwich | Kind::XSum | Kind::Skyscraper if clue > order * order => {
                self.allow(cells[0], |_| false);
            }
            Kind::Sandwich => {
                let step = |(crusts, sum): (i32, i32), value| {
                    let found = i32::from(value == 1) + i32::from(value == order);
                    let sum = if crusts == 1 && found == 0 { sum + value } else { sum };
                    (crusts + found <= 2 && (sum == clue || (sum < clue && crusts + found < 2)))
                        .then_some((crusts + found, sum))
                };
                self.automaton(cells, step, |(crusts, _)| crusts == 2);
            }
            Kind::XSum => {
                let step = |(left, sum): (i32, i32), value| {
                    let left = if sum == 0 { value } else { left };
                    let (left, sum) = if left > 0 { (left - 1, sum + value) } else { (0, sum) };
                    (sum == clue || (sum < clue && left > 0)).then_some((left, sum))
                };
                self.automaton(cells, step, |(_, sum)| sum == clue);
            }
            Kind::Skyscraper => {
                let step = |(top, seen): (i32, i32), value: i32| {
                    let (top, seen) = (top.max(value), seen + i32::from(value > top));
                    // The highest value is always seen, and each one above `top` may be.
                    let to_come = i32::from(top < order)..=order - top;
                    to_come.contains(&(clue - seen)).then_some((top, seen))
                };
                self.automaton(cells, step, |state| state == (order, clue));
            }
            kind @ (Kind::RowIndexer | Kind::ColumnIndexer | Kind::BoxIndexer) => {
                let cell = constraint.cells()[0];
                let unit = match kind {
                    Kind::RowIndexer => Some(Unit::Column(cell.column())),
                    Kind::ColumnIndexer => Some(Unit::Row(cell.row())),
                    _ => shape.region_of(cell),
                };
                let house = unit.map(|unit| self.indexes_of(unit)).unwrap_or_default();
                let place = house.partition_point(|&it| it <= cells[0]) as i32;
                for (nth, target) in (1..).zip(house) {
                    self.relate([[cells[0], target]], |a, b| (a == nth) == (b == place));
                }
            }
            // The shape lists the units of these.
            Kind::Region | Kind::FallingDiagonal | Kind::RisingDiagonal => {}
            Kind::Windoku | Kind::Disjoint => {}
            _ => self.lower_custom(constraint.rule(), cells),
        }
    }

    fn lower_custom(&mut self, rule: Option<&CustomRule>, cells: Vec<Var>) {
        match (rule, &cells[..]) {
            (Some(CustomRule::Table(rows)), &[cell]) => {
                self.allow(cell, |it| rows.contains(&vec![it as u8]))
            }
            (Some(CustomRule::Table(rows)), &[one, other]) => {
                let rows: BTreeSet<_> =
                    rows.iter().map(|row| (row[0].into(), row[1].into())).collect();
                self.relate([[one, other]], |a, b| rows.contains(&(a, b)));
            }
            (Some(CustomRule::Table(rows)), _) => {
                self.primitives.push(Primitive::Automaton(cells, tree_of(rows)))
            }
            (Some(CustomRule::WeightedSum { weights, total }), _) => {
                self.sum(&cells.chunks(1).zip(weights.iter().copied()).collect::<Vec<_>>(), *total);
            }
            (Some(CustomRule::Automaton(it)), _) => {
                self.primitives.push(Primitive::Automaton(cells, it.clone()))
            }
            (Some(CustomRule::AnyOf(options)), _) => {
                let options = options.iter().map(|option| self.primitives_of(option)).collect();
                self.primitives.push(Primitive::Any(options));
            }
            // A kind that is newer than this crate.
            _ => self.is_complete = false,
        }
    }

    fn allow(&mut self, cell: Var, allows: impl Fn(i32) -> bool) {
        let values = (1..=self.order as i32).filter(|&value| allows(value));
        self.primitives
            .push(Primitive::Allowed(cell, values.map(|it| 1 << (it - 1)).sum::<Values>()));
    }

    fn differ(&mut self, area: Area) {
        self.primitives.push(Primitive::Differ(area.cells().collect()));
    }

    fn relate(
        &mut self,
        pairs: impl IntoIterator<Item = [Var; 2]>,
        holds: impl Fn(i32, i32) -> bool,
    ) {
        let relation = Relation::new(self.order, holds);
        self.primitives.extend(pairs.into_iter().map(|[one, other]| match one == other {
            true => Primitive::Allowed(one, relation.equal_values()),
            false => Primitive::Pair([one, other], relation),
        }));
    }

    /// Adds an automaton over `cells`, whose first state is the default.
    fn automaton<S: Copy + Eq + Hash + Default>(
        &mut self,
        cells: Vec<Var>,
        step: impl Fn(S, i32) -> Option<S>,
        accepts: impl Fn(S) -> bool,
    ) {
        let build = || {
            Automaton::from_fn(
                self.order,
                S::default(),
                |&it, value| step(it, value.into()),
                |&it| accepts(it),
            )
        };
        match (self.transitions < MAX_TRANSITIONS).then(build) {
            Some(Ok(automaton)) => {
                self.transitions += automaton.transitions().len();
                self.primitives.push(Primitive::Automaton(cells, automaton));
            }
            _ => (self.is_complete, self.transitions) = (false, MAX_TRANSITIONS),
        }
    }

    fn index(&self, cell: Cell) -> Var {
        (cell.row() * self.order + cell.column()) as Var
    }

    pub(crate) fn indexes_of(&self, unit: Unit) -> Vec<Var> {
        self.shape.unit_cells(unit).into_iter().flatten().map(|cell| self.index(cell)).collect()
    }

    /// `cell` with each cell of the grid that is one of `steps` away, in rows and columns.
    fn pairs_from<'s>(
        &self,
        cell: Var,
        steps: &'s [(isize, isize)],
    ) -> impl Iterator<Item = [Var; 2]> + use<'s> {
        let (order, from) = (self.order, usize::from(cell));
        let along = move |line: usize, step| line.checked_add_signed(step).filter(|&it| it < order);
        steps.iter().filter_map(move |&(rows, columns)| {
            Some([
                cell,
                (along(from / order, rows)? * order + along(from % order, columns)?) as Var,
            ])
        })
    }

    /// The same for every cell.
    fn pairs_at(&self, steps: &[(isize, isize)]) -> Vec<[Var; 2]> {
        (0..self.order.pow(2) as Var).flat_map(|cell| self.pairs_from(cell, steps)).collect()
    }

    fn differ_at(&mut self, steps: &[(isize, isize)]) {
        self.pairs_at(steps).into_iter().for_each(|pair| self.differ(Area::from_iter(pair)));
    }

    /// Relates each pair of cells that are `apart` places from each other on a path.
    fn along(&mut self, path: &[Var], apart: usize, holds: impl Fn(i32, i32) -> bool) {
        self.relate(path.windows(apart + 1).map(|cells| [cells[0], cells[apart]]), holds);
    }

    /// Relates the neighbours that have none of the `marks` between them.
    fn unmarked(&mut self, marks: &[Kind], holds: impl Fn(i32, i32) -> bool) {
        let marks = marks.iter().flat_map(|&kind| of_kind(self.shape, kind));
        let marked: BTreeSet<Area> =
            marks.map(|mark| mark.cells().iter().map(|&cell| self.index(cell)).collect()).collect();
        let neighbours = self.pairs_at(&[(0, 1), (1, 0)]).into_iter();
        self.relate(neighbours.filter(|&pair| !marked.contains(&Area::from_iter(pair))), holds);
    }

    /// Requires a path to cycle through three classes of values.
    fn cycle(&mut self, path: &[Var], class: impl Fn(i32) -> i32) {
        (1..=3).for_each(|apart| {
            self.along(path, apart, |a, b| (class(a) == class(b)) == (apart == 3))
        });
    }

    fn sum(&mut self, parts: &[(&[Var], i32)], total: i32) {
        self.primitives.push(Primitive::Linear(Linear::new(parts, total)));
    }

    /// Requires equal sums. Short parts filter best, so each is equated with the few shortest.
    fn equal_sums(&mut self, mut parts: Vec<Vec<Var>>) {
        const SHORTEST: usize = 8;
        parts.sort_by_key(Vec::len);
        let anchors = if parts.first().is_some_and(|it| it.len() == 1) { 1 } else { SHORTEST };
        for (nth, anchor) in parts.iter().enumerate().take(anchors) {
            parts[nth + 1..].iter().for_each(|part| self.sum(&[(part, 1), (anchor, -1)], 0));
        }
    }

    /// The ends of a path are at least a `gap` apart, and bound each inner value.
    fn bounded(&mut self, path: &[Var], gap: i32, holds: impl Fn(i32, i32, i32) -> bool) {
        let ends_first = [&path[path.len() - 1..], &path[..path.len() - 1]].concat();
        let step = |(low, high): (i32, i32), value: i32| match (low, high) {
            (0, _) => Some((value, 0)),
            (_, 0) => ((value - low).abs() >= gap).then_some((low.min(value), low.max(value))),
            _ => holds(low, value, high).then_some((low, high)),
        };
        self.automaton(ends_first, step, |_| true);
    }
}

/// An automaton that accepts just `rows`. Rows that start alike share their first states.
fn tree_of(rows: &[Vec<u8>]) -> Automaton {
    let mut rows: Vec<_> = rows.iter().collect();
    rows.sort_unstable();
    let (mut transitions, mut accepting) = (Vec::new(), Vec::new());
    // The last row, and the state after each of its values.
    let (mut last, mut path): (&[u8], _) = (&[], vec![0]);
    for row in rows {
        let shared = row.iter().zip(last).take_while(|(new, old)| new == old).count();
        path.truncate(shared + 1);
        for &value in &row[shared..] {
            let to = transitions.len() as u32 + 1;
            transitions.push(Transition { from: path[path.len() - 1], value, to });
            path.push(to);
        }
        accepting.extend(path.last());
        last = row;
    }
    Automaton::new(transitions, accepting)
}

fn of_kind(shape: &Shape, kind: Kind) -> impl Iterator<Item = &Constraint> {
    shape.constraints().iter().filter(move |constraint| constraint.kind() == kind)
}

/// The clue values of all constraints of a `kind`, capped at 17, which no two cells can meet.
fn clues(shape: &Shape, kind: Kind) -> BTreeSet<i32> {
    of_kind(shape, kind).flat_map(Constraint::values).map(|&clue| clue.min(17) as i32).collect()
}

//! A simple check of each constraint. It shares no code with the solver, so each tests the other.
//!
//! With blanks, only what is already broken is reported. An illegal value counts as a blank.

use std::collections::BTreeSet;

use super::custom;
use crate::error::counted;
use crate::{Cell, Constraint, ConstraintKind as Kind, Grid, Shape, Unit};

/// A sentence that says what is wrong, and the cells involved.
pub(super) type Breach = (String, Vec<Cell>);

/// Every way in which `grid` breaks `constraint`, apart from duplicates in the units that it adds.
pub(super) fn breaches(grid: &Grid, constraint: &Constraint) -> Vec<Breach> {
    let mut checker = Checker {
        grid,
        constraint,
        cells: constraint.cells(),
        clue: constraint.values().first().map_or(0, |&value| value.into()),
        order: grid.order() as i64,
        breaches: Vec::new(),
    };
    checker.check();
    checker.breaches
}

struct Checker<'a> {
    grid: &'a Grid,
    constraint: &'a Constraint,
    cells: &'a [Cell],
    /// The constraint's first value.
    clue: i64,
    order: i64,
    breaches: Vec<Breach>,
}

impl Checker<'_> {
    fn check(&mut self) {
        let (cells, clue, order) = (self.cells, self.clue, self.order);
        let (row, column) = cells.first().map_or((0, 0), |cell| (cell.row(), cell.column()));
        match self.constraint.kind() {
            Kind::Region | Kind::FallingDiagonal | Kind::RisingDiagonal => {}
            Kind::Windoku | Kind::Disjoint => {}
            Kind::ExtraRegion if cells.len() == self.grid.order() => {}
            Kind::ExtraRegion => self.no_repeats(),
            Kind::AntiKnight => self.unequal_at(Cell::KNIGHTS_MOVE, "a knight's move"),
            Kind::AntiKing => self.unequal_at(Cell::CORNER, "a king's move"),
            Kind::NonConsecutive => self.undotted("are consecutive", |a, b| (a - b).abs() == 1),
            Kind::NegativeDifference => {
                for &gap in self.values_of(Kind::Difference).range(..order) {
                    self.undotted(&format!("differ by {gap}"), |a, b| (a - b).abs() == gap);
                }
            }
            Kind::NegativeRatio => {
                let shown = self.values_of(Kind::Ratio);
                let ratios = if shown.is_empty() { [2].into() } else { shown };
                for &ratio in ratios.range(..=order) {
                    self.undotted(&format!("have a ratio of {ratio}"), |a, b| {
                        has_ratio(a, b, ratio)
                    });
                }
            }
            Kind::NegativeXv => {
                let is_marked = |a, b| a + b == 5 || a + b == 10;
                self.unmarked(&[Kind::Xv], "sum to 5 or 10, with no X or V", is_marked);
            }
            Kind::Cage => {
                self.no_repeats();
                if !self.constraint.values().is_empty() {
                    self.sums_to(cells, clue);
                }
            }
            Kind::SumCage | Kind::LittleKiller | Kind::Xv => self.sums_to(cells, clue),
            Kind::ProductCage => self.product(),
            Kind::Difference | Kind::DifferenceCage => {
                self.steps(1, &format!("do not differ by {clue}"), |a, b| (a - b).abs() == clue);
            }
            Kind::Ratio | Kind::QuotientCage => {
                self.steps(1, &format!("have no ratio of {clue}"), |a, b| has_ratio(a, b, clue));
            }
            Kind::Less | Kind::Thermometer => self.steps(1, "do not rise", |a, b| a < b),
            Kind::SlowThermometer => self.steps(1, "fall", |a, b| a <= b),
            Kind::Odd => self.parity(1),
            Kind::Even => self.parity(0),
            Kind::Minimum => self.extreme("do not rise", |own, other| own < other),
            Kind::Maximum => self.extreme("do not fall", |own, other| own > other),
            Kind::Quadruple => self.quadruple(),
            Kind::Clone => self.steps(cells.len() / 2, "differ", |a, b| a == b),
            Kind::Palindrome => self.pairs(mirrored(cells), "differ", |a, b| a == b),
            Kind::Whispers => {
                self.steps(1, &format!("differ by less than {clue}"), |a, b| (a - b).abs() >= clue);
            }
            Kind::Nabner => self.nabner(),
            Kind::Renban => self.renban(),
            Kind::Entropic => {
                let third = (order + 1) / 3;
                let level = |value| (value > third, value > order - third);
                self.alternates("are both low, middle or high", |a, b| level(a) != level(b));
            }
            Kind::Modular => self.alternates("are equal modulo 3", |a, b| a % 3 != b % 3),
            Kind::Between => self.inner("between", |low, it, high| low < it && it < high),
            Kind::Lockout => {
                let (ends, gap) = ((cells[0], cells[cells.len() - 1]), order / 2);
                self.pairs([ends], &format!("differ by less than {gap}"), |a, b| {
                    (a - b).abs() >= gap
                });
                self.inner("outside", |low, it, high| it < low || high < it);
            }
            Kind::Arrow => {
                let (head, shaft) = self.constraint.head_and_shaft();
                if let Some(digits) = self.filled(head) {
                    self.sums_to(shaft, digits.iter().fold(0, |number, digit| number * 10 + digit));
                }
            }
            Kind::DoubleArrow => {
                if let Some(ends) = self.filled(&[cells[0], cells[cells.len() - 1]]) {
                    self.sums_to(&cells[1..cells.len() - 1], ends.iter().sum());
                }
            }
            Kind::RegionSum => self.region_sum(),
            Kind::Zipper => {
                let middle = (cells.len() % 2 == 1).then(|| vec![cells[cells.len() / 2]]);
                let pairs = mirrored(cells).map(|(a, b)| vec![a, b]);
                self.equal_sums(middle.into_iter().chain(pairs).collect());
            }
            Kind::Sandwich => {
                let place = |value| cells.iter().position(|&cell| self.value(cell) == Some(value));
                if let (Some(one), Some(top)) = (place(1), place(order)) {
                    self.sums_to(cells[one.min(top)..one.max(top)].get(1..).unwrap_or(&[]), clue);
                }
            }
            Kind::XSum => {
                if let Some(count) = self.value(cells[0]) {
                    self.sums_to(&cells[..count as usize], clue);
                }
            }
            Kind::Skyscraper => self.skyscraper(),
            Kind::RowIndexer => self.indexes(Unit::Column(column)),
            Kind::ColumnIndexer => self.indexes(Unit::Row(row)),
            Kind::BoxIndexer => self.region(cells[0]).into_iter().for_each(|it| self.indexes(it)),
            Kind::Table | Kind::WeightedSum | Kind::Automaton | Kind::AnyOf => {
                let fault = |rule| custom::fault(self.grid, self.constraint, rule);
                self.constraint.rule().and_then(fault).iter().for_each(|it| self.fail(it, cells));
            }
        }
    }

    fn value(&self, cell: Cell) -> Option<i64> {
        self.grid.get(cell).filter(|value| (1..=self.order).contains(value))
    }

    fn filled(&self, cells: &[Cell]) -> Option<Vec<i64>> {
        cells.iter().map(|&cell| self.value(cell)).collect()
    }

    fn region(&self, cell: Cell) -> Option<Unit> {
        self.grid.shape().region_of(cell)
    }

    fn others(&self, kind: Kind) -> impl Iterator<Item = &Constraint> {
        self.grid.shape().constraints().iter().filter(move |other| other.kind() == kind)
    }

    fn values_of(&self, kind: Kind) -> BTreeSet<i64> {
        self.others(kind).flat_map(Constraint::values).map(|&value| value.into()).collect()
    }

    /// Reports a violation: the constraint's title, followed by `predicate`.
    fn fail(&mut self, predicate: &str, cells: &[Cell]) {
        self.breaches.push((format!("{} {predicate}", self.constraint.title()), cells.to_vec()));
    }

    /// Reports each pair of filled cells for which `holds` is false, described by `fault`.
    fn pairs(
        &mut self,
        pairs: impl IntoIterator<Item = (Cell, Cell)>,
        fault: &str,
        holds: impl Fn(i64, i64) -> bool,
    ) {
        for (one, other) in pairs {
            if let (Some(a), Some(b)) = (self.value(one), self.value(other))
                && !holds(a, b)
            {
                let pair = format!("{a} at {one} and {b} at {other}");
                let sentence = match self.cells {
                    [] => format!("{pair} {fault}"),
                    _ => format!("{} has {pair}, which {fault}", self.constraint.title()),
                };
                self.breaches.push((sentence, vec![one, other]));
            }
        }
    }

    /// Checks each pair of cells that are `apart` places from each other on the path.
    fn steps(&mut self, apart: usize, fault: &str, holds: impl Fn(i64, i64) -> bool) {
        let cells = self.cells.iter().copied();
        self.pairs(cells.clone().zip(cells.skip(apart)), fault, holds);
    }

    fn alternates(&mut self, fault: &str, differ: impl Fn(i64, i64) -> bool) {
        (1..=2).for_each(|apart| self.steps(apart, fault, &differ));
    }

    /// Each pair of cells in the grid whose squared distance is `distance`.
    fn pairs_at(&self, distance: isize) -> impl Iterator<Item = (Cell, Cell)> + use<> {
        let order = self.grid.order();
        self.grid.shape().cells().flat_map(move |one| {
            one.at_distance(distance, order).filter(move |&it| one < it).map(move |it| (one, it))
        })
    }

    fn unequal_at(&mut self, distance: isize, apart: &str) {
        self.pairs(self.pairs_at(distance), &format!("are {apart} apart"), |a, b| a != b);
    }

    fn undotted(&mut self, fault: &str, needs_dot: impl Fn(i64, i64) -> bool) {
        let has_dots = self.others(Kind::Difference).chain(self.others(Kind::Ratio)).count() > 0;
        let fault = if has_dots { &format!("{fault}, with no dot") } else { fault };
        self.unmarked(&[Kind::Difference, Kind::Ratio], fault, needs_dot);
    }

    fn unmarked(&mut self, marks: &[Kind], fault: &str, needs_mark: impl Fn(i64, i64) -> bool) {
        let marks = marks.iter().flat_map(|&kind| self.others(kind)).map(Constraint::cells);
        let marked: BTreeSet<_> = marks.map(|it| (it[0].min(it[1]), it[0].max(it[1]))).collect();
        let pairs = self.pairs_at(Cell::SIDE).filter(|pair| !marked.contains(pair));
        self.pairs(pairs, fault, |a, b| !needs_mark(a, b));
    }

    fn no_repeats(&mut self) {
        let cells: BTreeSet<_> = self.cells.iter().copied().collect();
        for value in 1..=self.order {
            let holders = cells.iter().copied().filter(|&cell| self.value(cell) == Some(value));
            if holders.clone().count() > 1 {
                self.fail(&format!("repeats {value}"), &holders.collect::<Vec<_>>());
            }
        }
    }

    /// Reports it if `cells`, some or all of the constraint's, cannot sum to `target`.
    fn sums_to(&mut self, cells: &[Cell], target: i64) {
        let sum: i64 = cells.iter().filter_map(|&cell| self.value(cell)).sum();
        let blanks = cells.iter().filter(|&&cell| self.value(cell).is_none()).count();
        let most = sum + blanks as i64 * self.order;
        let predicate = match blanks {
            0 if sum != target => format!("sums to {sum}, not {target}"),
            _ if sum + blanks as i64 > target => {
                format!(
                    "must sum to {target}, but has {sum} already and {} to fill",
                    counted(blanks, "cell")
                )
            }
            _ if most < target => format!("must sum to {target}, but can reach at most {most}"),
            _ => return,
        };
        self.fail(&predicate, self.cells);
    }

    fn equal_sums(&mut self, parts: Vec<Vec<Cell>>) {
        let sum = |part: Vec<Cell>| Some((self.filled(&part)?.iter().sum::<i64>(), part));
        let sums: Vec<_> = parts.into_iter().filter_map(sum).collect();
        let at = |part: &[Cell]| part.iter().map(Cell::to_string).collect::<Vec<_>>().join("+");
        for (sum, part) in sums.iter().filter(|(sum, _)| *sum != sums[0].0) {
            let (first_sum, first) = &sums[0];
            let predicate = format!("has {first_sum} at {}, but {sum} at {}", at(first), at(part));
            self.fail(&predicate, &[&first[..], part].concat());
        }
    }

    fn region_sum(&mut self) {
        let visits = self.cells.chunk_by(|&a, &b| self.region(a) == self.region(b));
        let mut visits: Vec<_> = visits.map(<[_]>::to_vec).collect();
        // On a loop, the last visit to a region and the first are one visit.
        if visits.len() > 1 && self.cells.first() == self.cells.last() {
            let last = visits.pop().unwrap_or_default();
            visits[0].splice(..1, last);
        }
        visits.retain(|visit| self.region(visit[0]).is_some());
        self.equal_sums(visits);
    }

    fn nabner(&mut self) {
        /// Any this many values include two that are too close, so more cells add nothing.
        const ENOUGH: usize = Shape::MAX_VARIANT_ORDER / 2 + 1;
        let cells: BTreeSet<_> = self.cells.iter().copied().collect();
        let filled = cells.into_iter().filter(|&cell| self.value(cell).is_some());
        let filled: Vec<_> = filled.take(ENOUGH).collect();
        self.pairs(all_pairs(&filled), "differ by less than 2", |a, b| (a - b).abs() >= 2);
    }

    fn product(&mut self) {
        let values = self.cells.iter().filter_map(|&cell| self.value(cell));
        let (product, clue) = (values.fold(1, i64::saturating_mul), self.clue);
        let predicate = match self.filled(self.cells) {
            _ if product == i64::MAX => format!("multiplies to more than {clue}"),
            Some(_) if product != clue => format!("multiplies to {product}, not {clue}"),
            None if clue % product != 0 => {
                format!("multiplies to {product} so far, which does not divide {clue}")
            }
            _ => return,
        };
        self.fail(&predicate, self.cells);
    }

    fn parity(&mut self, remainder: i64) {
        if let Some(value) = self.value(self.cells[0]).filter(|value| value % 2 != remainder) {
            self.fail(&format!("holds {value}"), self.cells);
        }
    }

    fn extreme(&mut self, fault: &str, holds: impl Fn(i64, i64) -> bool) {
        let (own, kind) = (self.cells[0], self.constraint.kind());
        let is_unmarked = |cell: &Cell| self.others(kind).all(|other| other.cells() != [*cell]);
        let neighbours = own.at_distance(Cell::SIDE, self.grid.order()).filter(is_unmarked);
        self.pairs(neighbours.map(|it| (own, it)).collect::<Vec<_>>(), fault, holds);
    }

    fn quadruple(&mut self) {
        let mut missing: Vec<i64> = self.constraint.values().iter().map(|&it| it.into()).collect();
        let mut blanks = 0;
        for &cell in self.cells {
            let value = self.value(cell);
            blanks += usize::from(value.is_none());
            if let Some(found) = missing.iter().position(|&it| Some(it) == value) {
                missing.remove(found);
            }
        }
        if missing.len() > blanks {
            let missing: Vec<_> = missing.iter().map(ToString::to_string).collect();
            self.fail(&format!("has no room for {}", missing.join(" and ")), self.cells);
        }
    }

    fn renban(&mut self) {
        self.no_repeats();
        let length = self.cells.iter().collect::<BTreeSet<_>>().len();
        let values = self.cells.iter().filter_map(|&cell| self.value(cell));
        if let (Some(low), Some(high)) = (values.clone().min(), values.max())
            && high - low >= length as i64
        {
            let predicate = format!("holds {low} and {high}, which no run of {length} values does");
            self.fail(&predicate, self.cells);
        }
    }

    /// `holds` takes the lower end, an inner value and the higher end.
    fn inner(&mut self, relation: &str, holds: impl Fn(i64, i64, i64) -> bool) {
        let [first, ref inner @ .., last] = *self.cells else { return };
        let (Some(a), Some(b)) = (self.value(first), self.value(last)) else { return };
        for &cell in inner {
            if let Some(value) = self.value(cell).filter(|&it| !holds(a.min(b), it, a.max(b))) {
                let predicate =
                    format!("has {value} at {cell}, which is not {relation} {a} and {b}");
                self.fail(&predicate, &[first, cell, last]);
            }
        }
    }

    fn skyscraper(&mut self) {
        let (mut seen, mut highest) = (0, 0);
        for value in self.cells.iter().map_while(|&cell| self.value(cell)) {
            seen += i64::from(value > highest);
            highest = highest.max(value);
        }
        let is_settled = highest == self.order || self.filled(self.cells).is_some();
        if seen > self.clue || (is_settled && seen != self.clue) {
            let bound = if is_settled { "" } else { "at least " };
            self.fail(&format!("sees {bound}{seen}, not {}", self.clue), self.cells);
        }
    }

    fn indexes(&mut self, unit: Unit) {
        let own = self.cells[0];
        let cells: Vec<_> = self.grid.shape().unit_cells(unit).into_iter().flatten().collect();
        let place = cells.iter().take_while(|&&cell| cell != own).count() as i64 + 1;
        let Some(target) = self.value(own).map(|value| cells[value as usize - 1]) else { return };
        if let Some(found) = self.value(target).filter(|&found| found != place) {
            let predicate = format!("points to {target}, which holds {found}, not {place}");
            self.fail(&predicate, &[own, target]);
        }
    }
}

fn has_ratio(a: i64, b: i64, ratio: i64) -> bool {
    a * ratio == b || b * ratio == a
}

/// The pairs that lie equally far from the two ends.
fn mirrored(cells: &[Cell]) -> impl Iterator<Item = (Cell, Cell)> {
    cells.iter().copied().zip(cells.iter().copied().rev()).take(cells.len() / 2)
}

fn all_pairs(cells: &[Cell]) -> BTreeSet<(Cell, Cell)> {
    let pairs = cells.iter().flat_map(|&one| cells.iter().map(move |&other| (one, other)));
    pairs.filter(|(one, other)| one < other).collect()
}

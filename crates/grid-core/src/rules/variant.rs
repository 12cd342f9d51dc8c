//! The constraints of a shape, and the units and peers that they add.

use std::collections::{BTreeMap, HashSet};

use super::constraint::Constraint;
use super::kind::ConstraintKind as Kind;
use super::plain::PlainShape;
use super::windoku::{hidden_windows, windows};
use crate::{Cell, Error, Unit};

/// With this limit, a cell's candidates fit in 16 bits.
pub(super) const MAX_ORDER: usize = 16;
/// Allows several for each pair of neighbours in a 16×16, and bounds the work a link can cause.
const MAX_CONSTRAINTS: usize = 4096;
/// The total over all constraints: a row's worth for each. Real puzzles list under a thousand
/// cells, and the work to solve, check or draw a puzzle grows with the number.
const MAX_LISTED_CELLS: usize = MAX_CONSTRAINTS * MAX_ORDER;
/// For the tables, automata and options together. With this many, they still fit one `# rules:` line.
const MAX_CUSTOM_SIZE: usize = 250_000;

#[derive(Debug, Default, Eq, PartialOrd, Ord, Hash)]
#[expect(clippy::derived_hash_with_manual_eq, reason = "it compares what a derived one would")]
pub(super) struct Variant {
    /// In the order of their kinds, each once.
    pub(super) constraints: Vec<Constraint>,
    /// The units other than rows, columns and blocks.
    units: Vec<(Unit, Vec<Cell>)>,
    pub(super) hidden_windows: Vec<Unit>,
    /// The cells of the units and the hidden windows, for quick look-up.
    cells: BTreeMap<Unit, Vec<Cell>>,
}

impl PartialEq for Variant {
    // Kept out of line, so that the comparison of plain shapes is small enough to inline.
    #[inline(never)]
    fn eq(&self, other: &Self) -> bool {
        self.constraints == other.constraints && self.units == other.units
    }
}

impl Variant {
    /// `plain` must have no blocks if there are regions.
    pub(super) fn new(plain: PlainShape, mut constraints: Vec<Constraint>) -> Result<Self, Error> {
        let order = plain.order();
        // This comes first, since many constraints may share one large rule.
        let take = |room: usize, constraint: &Constraint| room.checked_sub(constraint.size());
        if constraints.iter().try_fold(MAX_CUSTOM_SIZE, take).is_none() {
            return Err(Error::limit(format!(
                "the custom rules of a variant may hold {MAX_CUSTOM_SIZE} numbers in all"
            )));
        }
        let mut seen = HashSet::new();
        constraints.retain(|constraint| seen.insert(constraint.clone()));
        constraints.sort_by_key(Constraint::kind);
        if order > MAX_ORDER || constraints.len() > MAX_CONSTRAINTS {
            let message = format!(
                "a variant is limited to order {MAX_ORDER} and {MAX_CONSTRAINTS} constraints, but this has order {order} and {}",
                constraints.len()
            );
            return Err(Error::limit(message));
        }
        constraints.iter().try_for_each(|constraint| constraint.validate(order))?;
        let listed: usize = constraints.iter().map(|it| it.cells().len()).sum();
        if listed > MAX_LISTED_CELLS {
            let message = format!(
                "the constraints of a variant may list {MAX_LISTED_CELLS} cells in all, but these list {listed}"
            );
            return Err(Error::limit(message));
        }
        let mut variant = Self::default();
        for constraint in &constraints {
            variant.add_units(plain, constraint).map_err(|fault| constraint.error(&fault))?;
        }
        for part in constraints.iter().flat_map(Constraint::with_parts) {
            variant.check_regions_of(part, plain)?;
        }
        variant.cells = variant.units.iter().cloned().collect();
        variant.add_hidden_windows(order);
        Ok(Self { constraints, ..variant })
    }

    /// Regions come first, so that the other kinds can rely on them.
    fn add_units(&mut self, plain: PlainShape, constraint: &Constraint) -> Result<(), String> {
        let (order, cells) = (plain.order(), constraint.cells());
        let diagonal = |column: fn(usize, usize) -> usize| {
            (0..order).map(|row| Cell::new(row, column(row, order))).collect()
        };
        match constraint.kind() {
            Kind::Region => {
                if let Some(cell) = cells.iter().find(|&&cell| self.region_of(cell).is_some()) {
                    return Err(format!("shares {cell} with another"));
                }
                self.add(Unit::Region, cells.to_vec());
            }
            Kind::FallingDiagonal => self.units.push((Unit::Diagonal(0), diagonal(|row, _| row))),
            Kind::RisingDiagonal => {
                self.units.push((Unit::Diagonal(1), diagonal(|row, order| order - 1 - row)));
            }
            Kind::Windoku if !has_room_for_windows(order) => {
                return Err(format!("needs a grid of order 4, 9 or 16, not {order}"));
            }
            Kind::Windoku => windows(order).for_each(|cells| self.add(Unit::ExtraRegion, cells)),
            Kind::ExtraRegion if cells.len() == order => {
                self.add(Unit::ExtraRegion, cells.to_vec())
            }
            Kind::Disjoint => {
                let regions = self.regions(plain);
                if regions.len() < order {
                    return Err("needs every cell to be in a block or a region".into());
                }
                for place in 0..order {
                    let mut cells: Vec<_> = regions.iter().map(|cells| cells[place]).collect();
                    cells.sort_unstable();
                    self.add(Unit::DisjointGroup, cells);
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// Refuses a rule that refers to blocks or regions if it meets none, since it would always hold.
    fn check_regions_of(&self, constraint: &Constraint, plain: PlainShape) -> Result<(), Error> {
        let is_outside = matches!(constraint.kind(), Kind::BoxIndexer | Kind::RegionSum)
            && plain.block_size().is_none()
            && constraint.cells().iter().all(|&cell| self.region_of(cell).is_none());
        if is_outside { Err(constraint.error("is in no block or region")) } else { Ok(()) }
    }

    /// Adds the next unit of a `kind`.
    fn add(&mut self, kind: fn(usize) -> Unit, cells: Vec<Cell>) {
        let last = self.units().rfind(|unit| *unit == kind(unit.index()));
        self.units.push((kind(last.map_or(0, |unit| unit.index() + 1)), cells));
    }

    /// If every window is a unit, adds the hidden windows that are not already units.
    fn add_hidden_windows(&mut self, order: usize) {
        let is_unit = |wanted: &[Cell]| self.units.iter().any(|(_, cells)| cells == wanted);
        if has_room_for_windows(order) && windows(order).all(|cells| is_unit(&cells)) {
            for (unit, cells) in hidden_windows(order).filter(|(_, cells)| !is_unit(cells)) {
                self.hidden_windows.push(unit);
                self.cells.insert(unit, cells);
            }
        }
    }

    /// The cells of each block, or of each region.
    fn regions(&self, plain: PlainShape) -> Vec<Vec<Cell>> {
        let blocks = (0..plain.order()).filter_map(|block| plain.unit_cells(Unit::Block(block)));
        let regions = self.units.iter().filter(|(unit, _)| matches!(unit, Unit::Region(_)));
        blocks.map(Iterator::collect).chain(regions.map(|(_, cells)| cells.clone())).collect()
    }

    pub(super) fn units(&self) -> impl DoubleEndedIterator<Item = Unit> {
        self.units.iter().map(|&(unit, _)| unit)
    }

    pub(super) fn cells_of(&self, unit: Unit) -> Option<&[Cell]> {
        self.cells.get(&unit).map(Vec::as_slice)
    }

    pub(super) fn region_of(&self, cell: Cell) -> Option<Unit> {
        let mut regions = self.units.iter().take_while(|(unit, _)| matches!(unit, Unit::Region(_)));
        regions.find(|(_, cells)| cells.contains(&cell)).map(|&(unit, _)| unit)
    }

    pub(super) fn units_of(&self, cell: Cell) -> impl Iterator<Item = Unit> {
        self.units.iter().filter(move |(_, cells)| cells.contains(&cell)).map(|&(unit, _)| unit)
    }

    /// The cells that a constraint other than a unit forbids to equal `cell`. May include `cell`.
    pub(super) fn further_peers(&self, cell: Cell, order: usize) -> Vec<Cell> {
        let peers = |constraint: &Constraint| match constraint.kind() {
            _ if cell.row().max(cell.column()) >= order => Vec::new(),
            Kind::AntiKnight => cell.at_distance(Cell::KNIGHTS_MOVE, order).collect(),
            Kind::AntiKing => cell.at_distance(Cell::CORNER, order).collect(),
            Kind::Cage | Kind::ExtraRegion | Kind::Renban | Kind::Nabner
                if constraint.cells().contains(&cell) =>
            {
                constraint.cells().to_vec()
            }
            _ => Vec::new(),
        };
        self.constraints.iter().flat_map(peers).collect()
    }
}

fn has_room_for_windows(order: usize) -> bool {
    order >= 4 && order.isqrt().pow(2) == order
}

//! Which cells lie in which units, as tables. Cells, digits and units are numbers from 0 here.

use std::ops::Range;
use std::sync::{Arc, LazyLock};

use grid_core::{Cell, Shape, Unit};

use crate::mask::Mask;
use crate::sketch::{BITS, Sketch, sketch};

/// The most extra regions that count as units, since the work grows with the square of that. Real
/// puzzles have a dozen or so. Any further ones are clues.
const MAX_EXTRA_REGIONS: usize = 128;

pub(crate) struct Layout {
    pub(crate) order: usize,
    /// How many kinds of unit cover the grid: 3 for a Sudoku or a jigsaw, and 2 for a Mudoku.
    kinds: usize,
    /// Any blocks or regions, the columns, the rows, the extra units of a variant, then any hidden
    /// windows: the order in which they are searched.
    units: Vec<Unit>,
    cells: Vec<Cell>,
    cells_of_units: Vec<usize>,
    /// For each cell, its units and its place in each.
    units_of_cells: Vec<Vec<(usize, usize)>>,
    most_units_of_a_cell: usize,
    /// For each cell, its block, column and row again, in a form that is quick to compare.
    addresses: Vec<[u16; 3]>,
    /// The table behind [`overlap`](Self::overlap).
    overlaps: Vec<Mask>,
    peers: Vec<Sketch>,
}

impl Layout {
    pub(crate) fn of(shape: &Shape) -> Arc<Self> {
        static CLASSIC: LazyLock<Arc<Layout>> =
            LazyLock::new(|| Arc::new(Layout::new(&Shape::CLASSIC)));
        if *shape == Shape::CLASSIC { Arc::clone(&CLASSIC) } else { Arc::new(Self::new(shape)) }
    }

    fn new(shape: &Shape) -> Self {
        let order = shape.order();
        let has_room = |unit: &Unit| !matches!(unit, Unit::ExtraRegion(MAX_EXTRA_REGIONS..));
        let mut units: Vec<_> =
            shape.units().filter(has_room).chain(shape.hidden_windows().iter().copied()).collect();
        let has_blocks = shape.cells().all(|cell| shape.region_of(cell).is_some());
        let kinds = 2 + usize::from(has_blocks);
        units[..kinds * order].rotate_left(2 * order);
        let cells = units.iter().filter_map(|&unit| shape.unit_cells(unit)).flatten();
        let cells_of_units: Vec<_> = cells.map(|cell| cell.row() * order + cell.column()).collect();
        let mut units_of_cells = vec![Vec::new(); order * order];
        for (unit, cells) in cells_of_units.chunks(order).enumerate() {
            for (place, &cell) in cells.iter().enumerate() {
                units_of_cells[cell].push((unit, place));
            }
        }
        let address =
            |units: &Vec<(usize, usize)>| [0, 1, kinds - 1].map(|kind| units[kind].0 as u16);
        let layout = Self {
            order,
            kinds,
            units,
            cells: shape.cells().collect(),
            cells_of_units,
            most_units_of_a_cell: units_of_cells.iter().map(Vec::len).max().unwrap_or(0),
            addresses: units_of_cells.iter().map(address).collect(),
            units_of_cells,
            overlaps: Vec::new(),
            peers: Vec::new(),
        };
        Self { overlaps: layout.find_overlaps(), peers: layout.find_peers(), ..layout }
    }

    fn find_overlaps(&self) -> Vec<Mask> {
        let mut overlaps = Vec::new();
        for unit in self.units() {
            let crossings = || self.cells_in(unit).iter().map(|&cell| self.units_of(cell));
            let mut shared = vec![0; self.units.len()];
            for (place, crossing) in crossings().enumerate() {
                crossing.iter().for_each(|&(other, _)| shared[other] |= 1 << place);
            }
            for crossing in crossings() {
                let places =
                    |nth| crossing.get(nth).map_or(0, |&(other, _): &(usize, _)| shared[other]);
                overlaps.extend((0..self.most_units_of_a_cell).map(places));
            }
        }
        overlaps
    }

    fn find_peers(&self) -> Vec<Sketch> {
        let units =
            Vec::from_iter(self.units().map(|it| sketch(self.cells_in(it).iter().copied())));
        let peers = |cell| {
            let near = self.units_of(cell).iter().fold(0, |all, &(unit, _)| all | units[unit]);
            // Where cells share bits, a peer may have this cell's.
            if self.cells.len() <= BITS { near ^ sketch([cell]) } else { near }
        };
        self.cells().map(peers).collect()
    }

    /// The cells that see `cell`.
    pub(crate) fn peers(&self, cell: usize) -> Sketch {
        self.peers[cell]
    }

    pub(crate) fn cells(&self) -> Range<usize> {
        0..self.cells.len()
    }

    pub(crate) fn units(&self) -> Range<usize> {
        0..self.units.len()
    }

    pub(crate) fn blocks(&self) -> Range<usize> {
        0..(self.kinds - 2) * self.order
    }

    pub(crate) fn columns(&self) -> Range<usize> {
        self.blocks().end..self.blocks().end + self.order
    }

    pub(crate) fn rows(&self) -> Range<usize> {
        self.columns().end..self.columns().end + self.order
    }

    pub(crate) fn extras(&self) -> Range<usize> {
        self.rows().end..self.units.len()
    }

    pub(crate) fn has_unit(&self, unit: Unit) -> bool {
        self.units.contains(&unit)
    }

    pub(crate) fn is_hidden_window(&self, unit: usize) -> bool {
        matches!(self.units[unit], Unit::HiddenWindow { .. })
    }

    pub(crate) fn cells_in(&self, unit: usize) -> &[usize] {
        &self.cells_of_units[unit * self.order..][..self.order]
    }

    /// The cell's units, each with its place there.
    pub(crate) fn units_of(&self, cell: usize) -> &[(usize, usize)] {
        &self.units_of_cells[cell]
    }

    pub(crate) fn most_units_of_a_cell(&self) -> usize {
        self.most_units_of_a_cell
    }

    /// The places of `unit` that lie in the `nth` unit of the cell at `place`.
    pub(crate) fn overlap(&self, unit: usize, place: usize, nth: usize) -> Mask {
        self.overlaps[(unit * self.order + place) * self.most_units_of_a_cell + nth]
    }

    /// The units that hold all of `cells`, of which there must be some.
    pub(crate) fn shared_units<'a>(
        &'a self,
        cells: &'a [usize],
    ) -> impl Iterator<Item = usize> + 'a {
        let units = self.units_of(cells[0]).iter().map(|&(unit, _)| unit);
        units.filter(|&unit| cells.iter().all(|&cell| self.holds(unit, cell)))
    }

    pub(crate) fn holds(&self, unit: usize, cell: usize) -> bool {
        self.units_of(cell).iter().any(|&(own, _)| own == unit)
    }

    #[inline]
    pub(crate) fn sees(&self, one: usize, other: usize) -> bool {
        let (a, b) = (self.addresses[one], self.addresses[other]);
        let shares_extra = self.most_units_of_a_cell > self.kinds && self.shares_extra(one, other);
        (one != other) & ((a[0] == b[0]) | (a[1] == b[1]) | (a[2] == b[2]) | shares_extra)
    }

    /// Kept out of line, so that [`sees`](Self::sees) is small enough to inline.
    #[inline(never)]
    fn shares_extra(&self, one: usize, other: usize) -> bool {
        self.units_of(one)[self.kinds..].iter().any(|&(unit, _)| self.holds(unit, other))
    }

    pub(crate) fn cell(&self, cell: usize) -> Cell {
        self.cells[cell]
    }

    pub(crate) fn unit(&self, unit: usize) -> Unit {
        self.units[unit]
    }
}

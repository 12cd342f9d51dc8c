//! Whether a given is needless, as far as the other givens show without a search.
//!
//! It is if they make its cell a single. In a 9×9 Sudoku that settles half of the givens.

use grid_core::PlainShape;

/// A set of cells, by their indexes in reading order.
type Cells = u128;

/// The largest order whose cells fit in [`Cells`], and that the solver searches in batches.
const MAX_ORDER: usize = 9;

/// The units of each cell of a shape.
pub(crate) struct Units(Vec<CellUnits>);

/// A cell's row, column and block. A Mudoku has the row again for a block.
struct CellUnits {
    numbers: [u8; 3],
    cells: [Cells; 3],
    own: Cells,
}

impl Units {
    pub(crate) fn new(shape: PlainShape) -> Option<Self> {
        let order = Some(shape.order()).filter(|&order| order <= MAX_ORDER)?;
        let sizes = [(1, order), (order, 1), shape.block_size().unwrap_or((1, order))];
        let of_cell = |cell: usize| {
            let (row, column) = (cell / order, cell % order);
            let cells = sizes.map(|(rows, columns)| {
                let (top, left) = (row - row % rows, column - column % columns);
                (top..top + rows).map(|row| ((1 << columns) - 1) << (row * order + left)).sum()
            });
            let numbers = sizes
                .map(|(rows, columns)| (row / rows * (order / columns) + column / columns) as u8);
            CellUnits { numbers, cells, own: 1 << cell }
        };
        Some(Self((0..order * order).map(of_cell).collect()))
    }
}

/// The givens of a solved grid that is losing some.
pub(crate) struct Givens<'a> {
    units: &'a Units,
    blanks: Cells,
    /// For each row, each column and each block, a bit for each value that it lacks.
    missing: [[u16; MAX_ORDER]; 3],
    /// For each value, the cells of the rows, of the columns and of the blocks that lack it.
    lacking: [[Cells; 3]; MAX_ORDER],
}

impl<'a> Givens<'a> {
    /// With no cell blank yet.
    pub(crate) fn new(units: &'a Units) -> Self {
        Self { units, blanks: 0, lacking: [[0; _]; _], missing: [[0; _]; _] }
    }

    /// Removes the given `value` from `cell`, or puts it back. Returns whether the cell is then a
    /// naked or a hidden single.
    #[inline]
    pub(crate) fn toggle(&mut self, cell: usize, value: u8) -> bool {
        let (units, digit) = (&self.units.0[cell], usize::from(value - 1));
        self.blanks ^= units.own;
        let (mut candidates, mut other_places) = (u16::MAX, self.blanks ^ units.own);
        for kind in 0..3 {
            let missing = &mut self.missing[kind][usize::from(units.numbers[kind])];
            *missing ^= 1 << digit;
            candidates &= *missing;
            self.lacking[digit][kind] ^= units.cells[kind];
            other_places &= self.lacking[digit][kind];
        }
        let is_naked = candidates == 1 << digit;
        units.cells.iter().fold(is_naked, |is, unit| is | (unit & other_places == 0))
    }
}

//! A grid's values.

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::fmt;

use crate::error::counted;
use crate::values::Values;
use crate::{Cell, Error, ErrorKind, Shape};

/// A square of values under the rules of a [`Shape`].
///
/// A blank is 0; -1 is accepted for one too. Any other number outside 1..=N is
/// kept, and [`check`](Self::check) reports it. `Display` prints rows of
/// space-separated numbers, and `FromStr` reads any format that a
/// [`Reader`](crate::Reader) does. Grids are ordered by shape, then by their values in reading
/// order, then by their [pencil marks](Self::candidates).
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Grid {
    shape: Shape,
    storage: Storage,
}

/// Equal grids have equal storage: `Inline` is used whenever it can be.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Storage {
    /// Up to 9×9, with no illegal value or pencil mark. Batches of these need no allocation.
    Inline([u8; INLINE_CELLS]),
    Heap(Box<HeapCells>),
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct HeapCells {
    bytes: Vec<u8>,
    /// The values of the cells whose byte is [`ILLEGAL`].
    illegal: BTreeMap<usize, i64>,
    /// The candidates of the blank cells that are marked.
    marks: BTreeMap<usize, Values>,
}

const INLINE_CELLS: usize = 81;

/// The byte stored for a value outside 0..=N.
const ILLEGAL: u8 = u8::MAX;

impl Grid {
    /// A grid of blanks.
    pub fn empty(shape: Shape) -> Self {
        let storage = match shape.order().pow(2) {
            ..=INLINE_CELLS => Storage::Inline([0; INLINE_CELLS]),
            cells => Storage::on_heap(vec![0; cells]),
        };
        Self { shape, storage }
    }

    /// A grid from its rows, whose rules are [unstated](Shape::unstated).
    /// [`with_shape`](Self::with_shape) states them.
    ///
    /// # Errors
    /// If the rows do not make a square of a supported order.
    pub fn from_rows<T: Copy + Into<i64>>(
        rows: impl IntoIterator<Item = impl AsRef<[T]>>,
    ) -> Result<Self, Error> {
        let rows: Vec<_> = rows.into_iter().collect();
        let shape = Shape::unstated(rows.len())?;
        if let Some(ragged) = rows.iter().position(|row| row.as_ref().len() != rows.len()) {
            let (cells, all) =
                (counted(rows[ragged].as_ref().len(), "cell"), counted(rows.len(), "row"));
            let message = format!("row {} has {cells}, but the grid has {all}", ragged + 1);
            return Err(Error::new(ErrorKind::Dimensions, message));
        }
        Ok(Self::from_values(shape, rows.iter().flat_map(AsRef::as_ref).map(|&value| value.into())))
    }

    /// A grid from one byte a cell, in reading order.
    ///
    /// # Errors
    /// If `cells` does not have the shape's number of cells.
    #[inline(always)]
    pub fn from_cells(shape: Shape, cells: &[u8]) -> Result<Self, Error> {
        let order = shape.order();
        if cells.len() != order * order {
            return Err(wrong_cell_count(order, cells.len()));
        }
        let largest = cells.iter().fold(0, |largest, &value| largest.max(value));
        Ok(if usize::from(largest) <= order {
            Self::from_legal(shape, cells)
        } else {
            Self::from_values(shape, cells.iter().map(|&value| i64::from(value)))
        })
    }

    /// A classic 9×9 from one byte a cell, or `None` if a value is above 9. It builds the grid in
    /// place, which makes a batch of easy puzzles faster than [`from_cells`](Self::from_cells) does.
    #[inline(always)]
    #[expect(clippy::unnecessary_lazy_evaluations, reason = "`then_some` would copy the grid")]
    pub fn classic(cells: &[u8; 81]) -> Option<Self> {
        let is_legal = cells.iter().fold(0, |largest, &value| largest.max(value)) <= 9;
        is_legal.then(|| Self { shape: Shape::CLASSIC, storage: Storage::Inline(*cells) })
    }

    /// `cells` must fill the shape and lie in 0..=N.
    #[inline(always)]
    pub(crate) fn from_legal(shape: Shape, cells: &[u8]) -> Self {
        let storage = if cells.len() <= INLINE_CELLS {
            let mut inline = [0; INLINE_CELLS];
            inline[..cells.len()].copy_from_slice(cells);
            Storage::Inline(inline)
        } else {
            Storage::on_heap(cells.to_vec())
        };
        Self { shape, storage }
    }

    /// There must be no more `values` than the shape has cells.
    pub(crate) fn from_values(shape: Shape, values: impl IntoIterator<Item = i64>) -> Self {
        let mut grid = Self::empty(shape);
        for (index, value) in values.into_iter().enumerate() {
            grid.set_at(index, value);
        }
        grid
    }

    /// The same values under other rules.
    ///
    /// # Errors
    /// If `shape` has another order.
    #[inline]
    pub fn with_shape(self, shape: Shape) -> Result<Self, Error> {
        if shape.order() != self.order() {
            return Err(wrong_cell_count(shape.order(), self.order().pow(2)));
        }
        Ok(Self { shape, ..self })
    }

    /// The grid's size and rules.
    #[inline]
    pub fn shape(&self) -> &Shape {
        &self.shape
    }

    /// The number of rows, of columns and of values.
    #[inline]
    pub fn order(&self) -> usize {
        self.shape.order()
    }

    /// The value at `cell`, 0 for a blank, or `None` outside the grid.
    #[inline]
    pub fn get(&self, cell: Cell) -> Option<i64> {
        self.index_of(cell).map(|index| self.value_at(index))
    }

    /// Puts `value` at `cell`. Setting a blank cell to blank keeps its pencil marks.
    ///
    /// # Errors
    /// If `cell` is outside the grid.
    #[inline(always)]
    pub fn set(&mut self, cell: Cell, value: i64) -> Result<(), Error> {
        let index = self.index_of(cell).ok_or_else(|| self.lacks(cell))?;
        match &mut self.storage {
            Storage::Inline(bytes) if (0..=self.shape.order() as i64).contains(&value) => {
                bytes[index] = value as u8
            }
            _ => self.set_at(index, value),
        }
        Ok(())
    }

    /// Every value, in reading order.
    pub fn values(&self) -> impl ExactSizeIterator<Item = i64> + '_ {
        (0..self.bytes().len()).map(|index| self.value_at(index))
    }

    /// The values, a row at a time.
    pub fn to_rows(&self) -> Vec<Vec<i64>> {
        let mut values = self.values();
        (0..self.order()).map(|_| values.by_ref().take(self.order()).collect()).collect()
    }

    /// Copies the values into `cells` in reading order: the fast inverse of
    /// [`from_cells`](Self::from_cells).
    ///
    /// Returns `false`, and copies nothing, if `cells` has the wrong length or
    /// the grid holds an illegal value.
    #[inline]
    #[must_use]
    pub fn copy_cells_to(&self, cells: &mut [u8]) -> bool {
        let bytes = self.bytes();
        let fits = bytes.len() == cells.len() && !self.has_illegal_values();
        if fits {
            cells.copy_from_slice(bytes);
        }
        fits
    }

    /// The number of blank cells.
    #[inline]
    pub fn blanks(&self) -> usize {
        // Byte-wide sums vectorise far better than one wide count.
        let in_chunk =
            |chunk: &[u8]| chunk.iter().fold(0, |sum, &value| sum + u8::from(value == 0));
        match &self.storage {
            Storage::Inline(bytes) => {
                usize::from(in_chunk(bytes)) + self.order().pow(2) - INLINE_CELLS
            }
            Storage::Heap(heap) => heap.bytes.chunks(128).map(in_chunk).map(usize::from).sum(),
        }
    }

    /// Whether any cell has [pencil marks](Self::candidates).
    #[inline]
    pub fn has_marks(&self) -> bool {
        matches!(&self.storage, Storage::Heap(heap) if !heap.marks.is_empty())
    }

    /// The same values, with no pencil marks.
    #[must_use]
    pub fn without_marks(mut self) -> Self {
        if let Storage::Heap(heap) = &mut self.storage {
            heap.marks.clear();
        }
        self.shrink();
        self
    }

    /// The marked cells, by index.
    pub(crate) fn marks(&self) -> impl Iterator<Item = (usize, Values)> + '_ {
        let heap = if let Storage::Heap(heap) = &self.storage { Some(heap) } else { None };
        heap.into_iter().flat_map(|heap| &heap.marks).map(|(&index, &marks)| (index, marks))
    }

    pub(crate) fn marks_at(&self, index: usize) -> Option<Values> {
        let Storage::Heap(heap) = &self.storage else { return None };
        heap.marks.get(&index).copied()
    }

    /// Setting marks also clears the cell's value.
    pub(crate) fn set_marks_at(&mut self, index: usize, marks: Option<Values>) {
        if let (Storage::Inline(_), Some(_)) = (&self.storage, marks) {
            self.storage = Storage::on_heap(self.bytes().to_vec());
        }
        let Storage::Heap(heap) = &mut self.storage else { return };
        if let Some(marks) = marks {
            heap.marks.insert(index, marks);
            self.set_at(index, 0);
        } else {
            heap.marks.remove(&index);
            self.shrink();
        }
    }

    /// Switches back to inline storage if the grid now fits it.
    fn shrink(&mut self) {
        if let Storage::Heap(heap) = &self.storage
            && heap.bytes.len() <= INLINE_CELLS
            && heap.illegal.is_empty()
            && heap.marks.is_empty()
        {
            *self = Self::from_legal(self.shape.clone(), &heap.bytes);
        }
    }

    #[inline]
    pub(crate) fn bytes(&self) -> &[u8] {
        match &self.storage {
            Storage::Inline(bytes) => &bytes[..self.order().pow(2)],
            Storage::Heap(heap) => &heap.bytes,
        }
    }

    #[inline]
    pub(crate) fn has_illegal_values(&self) -> bool {
        matches!(&self.storage, Storage::Heap(heap) if !heap.illegal.is_empty())
    }

    #[inline]
    pub(crate) fn value_at(&self, index: usize) -> i64 {
        match (&self.storage, self.bytes()[index]) {
            (Storage::Heap(heap), ILLEGAL) => heap.illegal[&index],
            (_, byte) => i64::from(byte),
        }
    }

    pub(crate) fn lacks(&self, part: impl fmt::Display) -> Error {
        let (order, rules) = (self.order(), self.shape.rules_name());
        Error::new(ErrorKind::OutOfBounds, format!("a {order}x{order} {rules} has no {part}"))
    }

    #[inline]
    pub(crate) fn index_of(&self, cell: Cell) -> Option<usize> {
        let order = self.order();
        (cell.row() < order && cell.column() < order).then(|| cell.row() * order + cell.column())
    }

    fn set_at(&mut self, index: usize, value: i64) {
        let value = if value == -1 { 0 } else { value };
        let legal = u8::try_from(value).ok().filter(|&byte| usize::from(byte) <= self.order());
        match (&mut self.storage, legal) {
            (Storage::Inline(bytes), Some(byte)) => bytes[index] = byte,
            (Storage::Inline(_), None) => {
                self.storage = Storage::on_heap(self.bytes().to_vec());
                self.set_at(index, value);
            }
            (Storage::Heap(heap), _) => {
                heap.bytes[index] = legal.unwrap_or(ILLEGAL);
                heap.illegal.remove(&index);
                heap.illegal.extend(legal.is_none().then_some((index, value)));
                if value != 0 {
                    heap.marks.remove(&index);
                }
                self.shrink();
            }
        }
    }
}

impl Storage {
    fn on_heap(bytes: Vec<u8>) -> Self {
        Self::Heap(Box::new(HeapCells { bytes, illegal: BTreeMap::new(), marks: BTreeMap::new() }))
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Grid({}, {:?}", self.shape, self.to_rows())?;
        self.marks().try_for_each(|(index, marks)| write!(f, ", {index}: {marks:#b}"))?;
        f.write_str(")")
    }
}

impl Ord for Grid {
    fn cmp(&self, other: &Self) -> Ordering {
        (self.shape.cmp(&other.shape))
            .then_with(|| self.values().cmp(other.values()))
            .then_with(|| self.marks().cmp(other.marks()))
    }
}

impl PartialOrd for Grid {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

#[cold]
fn wrong_cell_count(order: usize, found: usize) -> Error {
    let message =
        format!("a {order}x{order} grid has {}, not {found}", counted(order * order, "cell"));
    Error::new(ErrorKind::Dimensions, message)
}

//! The size of a grid and all its rules.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use super::constraint::Constraint;
use super::kind::ConstraintKind;
use super::plain::PlainShape;
use super::source::Provenance;
use super::text::{parse_list, split_rules};
use super::variant::{self, Variant};
use crate::error::quoted;
use crate::{Cell, Error, Unit};

/// A Mudoku of some order, or a Sudoku with blocks of some size, and any further [`Constraint`]s.
///
/// It displays as `mudoku` or `sudoku 2x3`, the words of a `# rules:` line. With `{:#}` a Mudoku
/// has its order too, as in `mudoku 5`. It parses from that form, and from `sudoku 6` and `2x3`.
/// Constraints follow, as in `sudoku 3x3; anti-king; cage 3 r1c1 r1c2`.
///
/// A shape also records whether its rules are [certain](Self::is_certain). Comparisons ignore that.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Shape {
    base: PlainShape,
    /// Shared, since every grid has a copy of its shape.
    variant: Option<Arc<Variant>>,
    pub(super) provenance: Provenance,
}

impl Shape {
    /// The largest order. Later releases may raise it.
    pub const MAX_ORDER: usize = 128;

    /// The largest order of a shape with constraints.
    pub const MAX_VARIANT_ORDER: usize = variant::MAX_ORDER;

    /// The classic 9×9 Sudoku.
    pub const CLASSIC: Self =
        Self { base: PlainShape::CLASSIC, variant: None, provenance: Provenance::STATED };

    /// A Latin square with `order` rows and columns.
    ///
    /// # Errors
    /// If `order` is 0 or above [`MAX_ORDER`](Self::MAX_ORDER).
    pub fn mudoku(order: usize) -> Result<Self, Error> {
        let most = Self::MAX_ORDER;
        match order {
            0 => Err(Error::dimensions("a grid needs at least one row")),
            1..=Self::MAX_ORDER => Ok(Self::from(PlainShape { order: order as u8, block_rows: 0 })),
            _ => Err(Error::limit(format!("order {order} is above the limit of {most}"))),
        }
    }

    /// A Sudoku whose blocks have `rows` × `columns` cells.
    ///
    /// # Errors
    /// If a side is below 2, or the order would be too large.
    pub fn sudoku(rows: usize, columns: usize) -> Result<Self, Error> {
        if rows < 2 || columns < 2 {
            let message =
                format!("a block needs at least 2 rows and 2 columns, not {rows}x{columns}");
            return Err(Error::dimensions(message));
        }
        let latin = Self::mudoku(rows.saturating_mul(columns))?.base;
        Ok(Self::from(PlainShape { block_rows: rows as u8, ..latin }))
    }

    /// The Sudoku of `order` with the most nearly square block that is no
    /// taller than wide: 2×3 for order 6.
    ///
    /// # Errors
    /// If `order` is 1, prime or out of range.
    pub fn sudoku_of_order(order: usize) -> Result<Self, Error> {
        Self::mudoku(order)?;
        let Some(rows) = (2..=order.isqrt()).rfind(|&rows| order.is_multiple_of(rows)) else {
            let message = format!("a {order}x{order} grid has no blocks, so it cannot be a sudoku");
            return Err(Error::dimensions(message));
        };
        Self::sudoku(rows, order / rows)
    }

    /// The same shape with these `constraints` too. [Regions](ConstraintKind::Region) take the
    /// place of any blocks.
    ///
    /// # Errors
    /// If one lacks the cells or values that its kind takes, or the order is above
    /// [`MAX_VARIANT_ORDER`](Self::MAX_VARIANT_ORDER).
    pub fn with_constraints(
        self,
        constraints: impl IntoIterator<Item = impl Into<Constraint>>,
    ) -> Result<Self, Error> {
        let mut all = self.constraints().to_vec();
        all.extend(constraints.into_iter().map(Into::into));
        if all.len() == self.constraints().len() {
            return Ok(self);
        }
        let base =
            if has_regions(&all) { PlainShape { block_rows: 0, ..self.base } } else { self.base };
        Ok(Self { base, variant: Some(Arc::new(Variant::new(base, all)?)), ..self })
    }

    /// The same rows, columns and blocks, with no constraints. A jigsaw has no blocks.
    #[must_use]
    pub fn without_constraints(&self) -> Self {
        Self { variant: None, ..*self }
    }

    /// The same constraints, with the rows, columns and blocks of `base`.
    ///
    /// # Errors
    /// If the constraints do not fit `base`.
    pub fn with_base(&self, base: PlainShape) -> Result<Self, Error> {
        Self { base, variant: None, ..*self }.with_constraints(self.constraints().iter().cloned())
    }

    /// Its constraints, each once, in the order of their kinds.
    #[inline]
    pub fn constraints(&self) -> &[Constraint] {
        self.variant.as_ref().map_or(&[], |variant| &variant.constraints)
    }

    /// Its rules, if they are only rows, columns and blocks.
    #[inline]
    pub fn plain(&self) -> Option<PlainShape> {
        self.variant.is_none().then_some(self.base)
    }

    /// The number of rows, of columns and of values.
    #[inline]
    pub fn order(&self) -> usize {
        self.base.order()
    }

    /// The rows and columns of a block, or `None` for a Mudoku or a jigsaw. There may be further
    /// rules, unless the shape is [`plain`](Self::plain).
    #[inline]
    pub fn block_size(&self) -> Option<(usize, usize)> {
        self.base.block_size()
    }

    /// `"sudoku"` if it has blocks or regions, and otherwise `"mudoku"`.
    #[inline]
    pub fn rules_name(&self) -> &'static str {
        let is_sudoku = self.base.block_rows > 0 || has_regions(self.constraints());
        if is_sudoku { "sudoku" } else { "mudoku" }
    }

    /// Every cell, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let order = self.order();
        (0..order).flat_map(move |row| (0..order).map(move |column| Cell::new(row, column)))
    }

    /// Every unit: the columns, the rows, any blocks, then those that constraints add.
    pub fn units(&self) -> impl Iterator<Item = Unit> + use<> {
        let added = self.variant.iter().flat_map(|variant| variant.units());
        self.base.units().chain(added.collect::<Vec<_>>())
    }

    /// A Windoku's hidden windows: other groups of cells that must hold each value once, five in a
    /// 9×9. They are implied by the windows, so [`units`](Self::units) omits them. Windows given as
    /// extra regions imply them too.
    pub fn hidden_windows(&self) -> &[Unit] {
        self.variant.as_ref().map_or(&[], |variant| &variant.hidden_windows)
    }

    /// The units of `cell`, ordered as in [`units`](Self::units). Outside the grid it has none.
    pub fn units_of(&self, cell: Cell) -> impl Iterator<Item = Unit> + use<> {
        let added = self.variant.iter().flat_map(|variant| variant.units_of(cell));
        self.base.units_of(cell).chain(added.collect::<Vec<_>>())
    }

    /// The block or the jigsaw region of `cell`, if it has one.
    pub fn region_of(&self, cell: Cell) -> Option<Unit> {
        let block = self.base.units_of(cell).find(|unit| matches!(unit, Unit::Block(_)));
        block.or_else(|| self.variant.as_ref()?.region_of(cell))
    }

    /// The cells that must differ from `cell`, through a shared unit or a rule such as a cage or
    /// anti-knight. Each comes once, in reading order.
    pub fn peers(&self, cell: Cell) -> impl Iterator<Item = Cell> + use<> {
        let cells = self.units_of(cell).filter_map(|unit| self.unit_cells(unit)).flatten();
        let further = self.variant.iter().flat_map(|it| it.further_peers(cell, self.order()));
        let mut peers: Vec<_> = cells.chain(further).filter(|&peer| peer != cell).collect();
        peers.sort_unstable();
        peers.dedup();
        peers.into_iter()
    }

    /// The cells of `unit` in reading order, or `None` if the shape lacks it.
    pub fn unit_cells(&self, unit: Unit) -> Option<impl Iterator<Item = Cell> + use<>> {
        let (plain, listed) = match self.base.unit_cells(unit) {
            None => (None, self.variant.as_ref()?.cells_of(unit)?.to_vec()),
            plain => (plain, Vec::new()),
        };
        Some(plain.into_iter().flatten().chain(listed))
    }
}

pub(crate) fn has_regions(constraints: &[Constraint]) -> bool {
    constraints.iter().any(|constraint| constraint.kind() == ConstraintKind::Region)
}

impl From<PlainShape> for Shape {
    #[inline]
    fn from(base: PlainShape) -> Self {
        Self { base, variant: None, provenance: Provenance::STATED }
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.rules_name())?;
        match self.block_size() {
            Some((rows, columns)) => write!(f, " {rows}x{columns}"),
            None if f.alternate() || self.variant.is_some() => write!(f, " {}", self.order()),
            None => Ok(()),
        }?;
        self.constraints().iter().try_for_each(|constraint| write!(f, "; {constraint}"))
    }
}

impl FromStr for Shape {
    type Err = Error;

    fn from_str(written: &str) -> Result<Self, Error> {
        let (text, constraints) = split_rules(written.trim());
        let (text, constraints) = (text.to_lowercase(), parse_list(constraints)?);
        let (name, size) = text.split_at(text.find(|c: char| c.is_ascii_digit()).unwrap_or(0));
        let sides: Vec<_> = size.split(['x', '×']).map(|side| side.trim().parse()).collect();
        let base = match (name.trim(), &sides[..]) {
            ("sudoku", &[Ok(order)]) if has_regions(&constraints) => Self::mudoku(order),
            ("auto", &[Ok(order)]) => Self::unstated(order),
            ("mudoku" | "latin", &[Ok(order)]) => Self::mudoku(order),
            ("sudoku", &[Ok(order)]) => Self::sudoku_of_order(order),
            ("sudoku" | "", &[Ok(rows), Ok(columns)]) => Self::sudoku(rows, columns),
            _ => {
                let expected = "expected one like `sudoku 2x3` or `mudoku 5`";
                let message = format!("unknown shape {}: {expected}", quoted(written));
                Err(Error::syntax(message))
            }
        };
        base?.with_constraints(constraints)
    }
}

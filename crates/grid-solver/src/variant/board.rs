//! The candidates of many positions at once.

use super::plane::{Census, Plane};
use grid_rules::Var;

/// The largest order of a variant.
pub(super) const MAX_ORDER: usize = grid_core::Shape::MAX_VARIANT_ORDER;

/// The bit of a `value` in a set of them.
pub(super) fn bit(value: i32) -> grid_rules::Values {
    1 << (value - 1)
}

/// A plane for each value of each cell.
pub(super) struct Board<'a> {
    pub(super) planes: &'a mut [Plane],
    pub(super) order: usize,
}

impl Board<'_> {
    /// The planes of `cell`, by value.
    #[inline(always)]
    pub(super) fn of(&mut self, cell: Var) -> &mut [Plane] {
        &mut self.planes[usize::from(cell) * self.order..][..self.order]
    }

    /// The lanes in which some cell has several candidates.
    #[inline(always)]
    pub(super) fn open_lanes(&self) -> Plane {
        let mut open = Plane::NONE;
        for planes in self.planes.chunks_exact(self.order) {
            open |= Census::of(planes).twice;
        }
        open
    }

    /// For each value, the lanes in which any of `cells` can take it.
    #[inline(always)]
    pub(super) fn union(&mut self, cells: &[Var]) -> [Plane; MAX_ORDER] {
        let mut union = [Plane::NONE; MAX_ORDER];
        for &cell in cells {
            self.of(cell).iter().zip(&mut union).for_each(|(&plane, union)| *union |= plane);
        }
        union
    }
}

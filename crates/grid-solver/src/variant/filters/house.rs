//! Filters for units, and for areas that hold the same values.

use crate::variant::board::{Board, MAX_ORDER};
use crate::variant::plane::{Census, Plane};
use grid_rules::Var;

/// A unit: as many cells as values, all different.
pub(in crate::variant) struct House(pub(in crate::variant) Vec<Var>);

impl House {
    /// Naked and hidden singles.
    #[inline(always)]
    pub(in crate::variant) fn filter(&self, board: &mut Board<'_>) -> Plane {
        let (cells, mut failed) = (&self.0[..board.order], Plane::NONE);
        let (mut open, mut taken) = ([Plane::NONE; MAX_ORDER], [Plane::NONE; MAX_ORDER]);
        for (&cell, open) in cells.iter().zip(&mut open) {
            let planes = board.of(cell);
            let census = Census::of(planes);
            *open = census.twice;
            failed |= !census.once;
            for (&plane, taken) in planes.iter().zip(&mut taken) {
                failed |= *taken & plane & !*open;
                *taken |= plane & !*open;
            }
        }
        let mut places = [Census::EMPTY; MAX_ORDER];
        for (&cell, open) in cells.iter().zip(open) {
            for ((plane, taken), places) in board.of(cell).iter_mut().zip(&taken).zip(&mut places) {
                *plane &= !(*taken & open);
                places.add(*plane);
            }
        }
        for places in &places[..board.order] {
            failed |= !places.once;
        }
        for &cell in cells {
            let (planes, mut is_needed) = (board.of(cell), Plane::NONE);
            for (&plane, places) in planes.iter().zip(&places) {
                is_needed |= plane & !places.twice;
            }
            for (plane, places) in planes.iter_mut().zip(&places) {
                *plane &= !(is_needed & places.twice);
            }
        }
        failed
    }
}

/// Two areas that hold the same values.
pub(in crate::variant) struct Twins(pub(in crate::variant) [Vec<Var>; 2]);

impl Twins {
    #[inline(always)]
    pub(in crate::variant) fn filter(&self, board: &mut Board<'_>) -> Plane {
        let mut shared = [!Plane::NONE; MAX_ORDER];
        for cells in &self.0 {
            let union = board.union(cells);
            shared[..board.order]
                .iter_mut()
                .zip(union)
                .for_each(|(shared, union)| *shared &= union);
        }
        for &cell in self.0.iter().flatten() {
            board.of(cell).iter_mut().zip(&shared).for_each(|(plane, &shared)| *plane &= shared);
        }
        Plane::NONE
    }
}

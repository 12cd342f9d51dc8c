//! The candidates of a position, indexed both by cell and by unit.
//!
//! A *group* is a set of candidates of which exactly one is true: the digits of
//! a cell, or the places of a digit in a unit. Each has a bitmask, which is empty
//! once the group is settled.

use std::ops::Deref;
use std::sync::Arc;

use grid_core::Grid;
use grid_rules::Values;

use crate::candidate::Candidate;
use crate::layout::Layout;
use crate::link::Basis;
use crate::mask::{Mask, has_at_most, has_exactly, members, single};
use crate::sketch::{BITS, Sketch};
use crate::step::Step;
use crate::words::{distinct, list};

/// A candidate: a digit in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Mark {
    pub(crate) cell: usize,
    pub(crate) digit: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Group {
    Cell(usize),
    Places { unit: usize, digit: usize },
}

impl Group {
    pub(crate) fn unit(self) -> Option<usize> {
        if let Self::Places { unit, .. } = self { Some(unit) } else { None }
    }
}

/// A time in a board's history, so that a technique can skip what has not changed since.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
pub(crate) struct Moment(usize);

#[derive(Clone)]
struct UnitState {
    lacking: Mask,
    /// The digits that have one place.
    lone: Mask,
    changed: Moment,
}

#[derive(Clone, Copy)]
struct CellState {
    /// Its digit, as a set, once it is filled.
    placed: Values,
    changed: Moment,
}

#[derive(Clone)]
pub(crate) struct Board {
    layout: Arc<Layout>,
    masks: Vec<Mask>,
    /// For each run of [`BITS`] cells, those that have each digit.
    holders: Vec<Sketch>,
    states: Vec<UnitState>,
    /// Only clues need these, so a plain grid has none.
    cell_states: Vec<CellState>,
    digits_changed: Vec<Moment>,
    now: Moment,
}

impl Deref for Board {
    type Target = Layout;

    fn deref(&self) -> &Layout {
        &self.layout
    }
}

impl Board {
    /// Illegal values count as blanks.
    pub(crate) fn new(grid: &Grid) -> Self {
        let (order, layout) = (grid.order(), Layout::of(grid.shape()));
        let (units, all) = (layout.units().len(), Mask::MAX >> (Mask::BITS as usize - order));
        // Everything is new to a technique that has not looked yet.
        let now = Moment(1);
        let is_given = |value: &i64| (1..=order as i64).contains(value);
        let cell_state = |value| CellState {
            placed: if is_given(&value) { 1 << (value - 1) } else { 0 },
            changed: now,
        };
        let is_variant = grid.shape().plain().is_none();
        let mut board = Self {
            layout,
            cell_states: if is_variant {
                grid.values().map(cell_state).collect()
            } else {
                Vec::new()
            },
            masks: vec![0; order * (order + units)],
            holders: vec![0; (order * order).div_ceil(BITS) * order],
            states: vec![UnitState { lacking: all, lone: 0, changed: now }; units],
            digits_changed: vec![now; order],
            now,
        };
        for (cell, value) in grid.values().enumerate().filter(|(_, value)| is_given(value)) {
            for &(unit, _) in board.layout.units_of(cell) {
                board.states[unit].lacking &= !single(value as usize - 1);
            }
        }
        for (cell, _) in grid.values().enumerate().filter(|(_, value)| !is_given(value)) {
            let at = board.cell(cell);
            let marked = || grid.candidates(at).fold(0, |digits, value| digits | 1 << (value - 1));
            let allowed = if grid.is_marked(at) { marked() } else { all };
            let units = board.units_of(cell).iter();
            let digits = units.fold(allowed, |digits, &(unit, _)| digits & board.lacking(unit));
            board.masks[cell] = digits;
            for digit in members(digits) {
                board.holders[cell / BITS * order + digit] |= single(cell % BITS);
                for &(unit, place) in board.layout.units_of(cell) {
                    board.masks[(order + unit) * order + digit] |= single(place);
                }
            }
        }
        for unit in board.units() {
            let is_lone = |&digit: &usize| has_exactly(board.places(unit)[digit], 1);
            let lone = members(board.lacking(unit)).filter(is_lone);
            board.states[unit].lone = lone.fold(0, |lone, digit| lone | single(digit));
        }
        board
    }

    pub(crate) fn is_full(&self) -> bool {
        self.states.iter().all(|unit| unit.lacking == 0)
    }

    pub(crate) fn now(&self) -> Moment {
        self.now
    }

    pub(crate) fn units_changed(&self, since: Moment) -> impl Iterator<Item = usize> {
        self.units().filter(move |&unit| self.has_changed(unit, since))
    }

    pub(crate) fn has_changed(&self, unit: usize, since: Moment) -> bool {
        self.states[unit].changed > since
    }

    pub(crate) fn digits_changed(&self, since: Moment) -> Mask {
        self.digits_changed.iter().rfold(0, |digits, &it| digits << 1 | Mask::from(it > since))
    }

    pub(crate) fn digits(&self, cell: usize) -> Mask {
        self.masks[cell]
    }

    /// In a variant, the digits of `cell`, or the one that fills it.
    pub(crate) fn values(&self, cell: usize) -> Values {
        self.masks[cell] as Values | self.cell_states[cell].placed
    }

    /// Only for a variant.
    pub(crate) fn has_cell_changed(&self, cell: usize, since: Moment) -> bool {
        self.cell_states[cell].changed > since
    }

    /// The digits that `unit` still lacks.
    pub(crate) fn lacking(&self, unit: usize) -> Mask {
        self.states[unit].lacking
    }

    /// The digits that have one place in `unit`.
    pub(crate) fn lone(&self, unit: usize) -> Mask {
        self.states[unit].lone
    }

    /// The places of each digit in `unit`.
    pub(crate) fn places(&self, unit: usize) -> &[Mask] {
        &self.masks[(self.order + unit) * self.order..][..self.order]
    }

    /// The cells that have `digit`.
    pub(crate) fn holders(&self, digit: usize) -> Sketch {
        self.holders[digit..].iter().step_by(self.order).fold(0, |all, run| all | run)
    }

    /// The cells that have `count` digits, which is from 1 to 3.
    pub(crate) fn cells_with(&self, count: usize) -> Vec<usize> {
        let mut cells = Vec::new();
        for (run, holders) in self.holders.chunks(self.order).enumerate() {
            let more_than = holders.iter().fold([0; 4], |[none, one, two, three], it| {
                [none | it, one | none & it, two | one & it, three | two & it]
            });
            let exactly = more_than[count - 1] & !more_than[count];
            cells.reserve(exactly.count_ones() as usize);
            cells.extend(members(exactly).map(|bit| run * BITS + bit));
        }
        cells
    }

    pub(crate) fn mask(&self, group: Group) -> Mask {
        self.masks[self.index(group)]
    }

    /// How many groups there are, settled or not.
    pub(crate) fn group_count(&self) -> usize {
        self.masks.len()
    }

    /// The place of `group` in a table of [`group_count`](Self::group_count) entries.
    pub(crate) fn index(&self, group: Group) -> usize {
        match group {
            Group::Cell(cell) => cell,
            Group::Places { unit, digit } => (self.order + unit) * self.order + digit,
        }
    }

    /// The marks that `mask` stands for in `group`.
    pub(crate) fn marks_of(
        &self,
        group: Group,
        mask: Mask,
    ) -> impl Iterator<Item = Mark> + Clone + '_ {
        members(mask).map(move |member| match group {
            Group::Cell(cell) => Mark { cell, digit: member },
            Group::Places { unit, digit } => Mark { cell: self.cells_in(unit)[member], digit },
        })
    }

    pub(crate) fn marks(&self, group: Group) -> impl Iterator<Item = Mark> + Clone + '_ {
        self.marks_of(group, self.mask(group))
    }

    /// The groups of `mark`, its cell first.
    pub(crate) fn groups_of(&self, Mark { cell, digit }: Mark) -> impl Iterator<Item = Group> + '_ {
        let in_units =
            self.units_of(cell).iter().map(move |&(unit, _)| Group::Places { unit, digit });
        std::iter::once(Group::Cell(cell)).chain(in_units)
    }

    /// The marks of `digit` that see all of `cells`, of which there must be some.
    pub(crate) fn seeing_all(&self, cells: &[usize], digit: usize) -> Vec<Mark> {
        if cells.iter().fold(self.holders(digit), |all, &cell| all & self.peers(cell)) == 0 {
            return Vec::new();
        }
        let near = self
            .groups_of(Mark { cell: cells[0], digit })
            .skip(1)
            .flat_map(|group| self.marks(group));
        distinct(near.filter(|mark| cells.iter().all(|&cell| self.sees(cell, mark.cell))))
    }

    /// Removes `mark`, which must be present.
    fn strike(&mut self, Mark { cell, digit }: Mark) {
        let (order, bit) = (self.order, single(digit));
        self.now.0 += 1;
        self.digits_changed[digit] = self.now;
        self.masks[cell] ^= bit;
        if let Some(state) = self.cell_states.get_mut(cell) {
            state.changed = self.now;
        }
        self.holders[cell / BITS * order + digit] ^= single(cell % BITS);
        // Slices, unlike the fields, need not be read again after each write.
        let (masks, states) = (&mut self.masks[order * order + digit..], &mut self.states[..]);
        for &(unit, place) in self.layout.units_of(cell) {
            let (places, state) = (&mut masks[unit * order], &mut states[unit]);
            // With one place left the digit becomes lone, and with none it stops being so.
            *places ^= single(place);
            state.lone ^= if has_at_most(*places, 1) { bit } else { 0 };
            state.changed = self.now;
        }
    }

    pub(crate) fn remove(&mut self, mark: Mark) {
        if self.digits(mark.cell) & single(mark.digit) != 0 {
            self.strike(mark);
        }
    }

    pub(crate) fn place(&mut self, Mark { cell, digit }: Mark) {
        members(self.digits(cell)).for_each(|digit| self.strike(Mark { cell, digit }));
        if let Some(state) = self.cell_states.get_mut(cell) {
            state.placed = 1 << digit;
        }
        for kind in 0..self.units_of(cell).len() {
            let unit = self.units_of(cell)[kind].0;
            self.states[unit].lacking &= !single(digit);
            for place in members(self.places(unit)[digit]) {
                self.strike(Mark { cell: self.cells_in(unit)[place], digit });
            }
        }
    }

    /// Applies `step`, ignoring any candidate outside the grid.
    pub(crate) fn apply(&mut self, step: &Step) {
        let order = self.order;
        let mark = |candidate: &Candidate| {
            let (row, column, digit) =
                (candidate.cell.row(), candidate.cell.column(), usize::from(candidate.value - 1));
            (row.max(column).max(digit) < order)
                .then_some(Mark { cell: row * order + column, digit })
        };
        step.eliminations.iter().filter_map(mark).for_each(|mark| self.remove(mark));
        step.placement.iter().filter_map(mark).for_each(|mark| self.place(mark));
    }

    // From numbers to the public types, and to words.

    /// The basis of a link between two candidates of `group`.
    pub(crate) fn basis(&self, group: Group) -> Basis {
        match group {
            Group::Cell(_) => Basis::Cell,
            Group::Places { unit, .. } => Basis::Unit(self.unit(unit)),
        }
    }

    pub(crate) fn candidate(&self, mark: Mark) -> Candidate {
        Candidate { cell: self.cell(mark.cell), value: mark.digit as u8 + 1 }
    }

    pub(crate) fn candidates(&self, marks: impl IntoIterator<Item = Mark>) -> Vec<Candidate> {
        marks.into_iter().map(|mark| self.candidate(mark)).collect()
    }

    /// Every candidate of `cells`.
    pub(crate) fn candidates_in(&self, cells: &[usize]) -> Vec<Candidate> {
        self.candidates(cells.iter().flat_map(|&cell| self.marks(Group::Cell(cell))))
    }

    pub(crate) fn name_cells(
        &self,
        cells: impl IntoIterator<Item = usize>,
        conjunction: &str,
    ) -> String {
        list(cells.into_iter().map(|cell| self.cell(cell)), conjunction)
    }
}

pub(crate) fn name_digits(digits: Mask, conjunction: &str) -> String {
    list(members(digits).map(|digit| digit + 1), conjunction)
}

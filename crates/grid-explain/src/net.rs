//! A board's candidates, numbered, and their groups as lists. Chains are searched on this.

use std::cell::OnceCell;
use std::rc::Rc;

use crate::Basis;
use crate::board::{Board, Group, Mark};
use crate::clues::Clues;
use crate::foes::{Foe, foes};
use crate::mask::{has_at_most, members};
use crate::techniques::chains::clue_links;
use crate::words::{distinct, select};

/// A claim that candidate number `self.0 / 2` is true, if `self.0` is odd, or else false.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Claim(u32);

impl Claim {
    pub(crate) fn new(candidate: u32, holds: bool) -> Self {
        Self(2 * candidate + u32::from(holds))
    }

    pub(crate) fn candidate(self) -> u32 {
        self.0 / 2
    }

    pub(crate) fn holds(self) -> bool {
        self.0 & 1 == 1
    }

    pub(crate) fn opposite(self) -> Self {
        Self(self.0 ^ 1)
    }

    /// Its place in a table of [`Net::claims`] entries.
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

/// The count and sum of some candidates' numbers. When one is left, the sum is its number.
#[derive(Clone, Copy, Default)]
pub(crate) struct Tally {
    count: u32,
    sum: u32,
}

impl Tally {
    pub(crate) fn without(self, candidate: u32) -> Self {
        Self { count: self.count - 1, sum: self.sum - candidate }
    }

    pub(crate) fn only(self) -> Option<u32> {
        (self.count == 1).then_some(self.sum)
    }
}

/// Many short lists of numbers, end to end.
struct Lists {
    items: Vec<u32>,
    /// Where each list starts, and then where the last one ends.
    starts: Vec<u32>,
}

impl Lists {
    fn get(&self, list: u32) -> &[u32] {
        let bounds = &self.starts[list as usize..][..2];
        &self.items[bounds[0] as usize..bounds[1] as usize]
    }

    /// For each number, the lists that hold it, ascending. `counts` says how many do.
    fn inverted(&self, counts: impl Iterator<Item = u32>) -> Self {
        // Each list is filled from its end, which leaves its cursor at its start.
        let mut end = 0;
        let ends = counts.chain([0]).map(|count| {
            end += count;
            end
        });
        let (mut starts, mut items): (Vec<_>, _) = (ends.collect(), vec![0; self.items.len()]);
        for list in (0..self.starts.len() as u32 - 1).rev() {
            for &item in self.get(list) {
                starts[item as usize] -= 1;
                items[starts[item as usize] as usize] = list;
            }
        }
        Self { items, starts }
    }
}

pub(crate) struct Net {
    pub(crate) board: Board,
    pub(crate) clues: Option<Rc<Clues>>,
    /// Those of each candidate. It is empty if there are no clues.
    foes: Vec<Vec<Foe>>,
    watchers: OnceCell<Vec<Vec<u32>>>,
    /// In reading order.
    marks: Vec<Mark>,
    /// The candidate number of each digit in each cell.
    numbers: Vec<u32>,
    /// The groups with several candidates: first the cells, then the places in units.
    groups: Vec<Group>,
    cell_groups: usize,
    /// The groups that have two candidates.
    pairs: Vec<u32>,
    members: Lists,
    tallies: Vec<Tally>,
    /// The groups of each candidate.
    memberships: Lists,
}

impl Net {
    pub(crate) fn new(board: Board, clues: Option<Rc<Clues>>) -> Self {
        let (order, cells) = (board.order, board.cells().len());
        let (mut marks, mut numbers) = (Vec::with_capacity(3 * cells), vec![0; cells * order]);
        for cell in board.cells() {
            for digit in members(board.digits(cell)) {
                numbers[cell * order + digit] = marks.len() as u32;
                marks.push(Mark { cell, digit });
            }
        }
        let mut groups = Vec::with_capacity(board.group_count());
        let open = select(board.cells(), |cell| !has_at_most(board.digits(cell), 1));
        groups.extend(open.into_iter().map(Group::Cell));
        let cell_groups = groups.len();
        for unit in board.units() {
            let digits = members(board.lacking(unit) & !board.lone(unit));
            digits.for_each(|digit| groups.push(Group::Places { unit, digit }));
        }
        let mut group_numbers = vec![None; board.group_count()];
        (0..).zip(&groups).for_each(|(nth, &group)| group_numbers[board.index(group)] = Some(nth));
        // Going by candidates is quicker than by groups, since nearly all have equally many groups.
        let mut tallies = vec![Tally::default(); groups.len()];
        let mut items = Vec::with_capacity(marks.len() * (1 + board.most_units_of_a_cell()));
        let mut starts = vec![0; marks.len() + 1];
        for (number, &mark) in marks.iter().enumerate() {
            board.groups_of(mark).filter_map(|it| group_numbers[board.index(it)]).for_each(
                |group| {
                    items.push(group);
                    let Tally { count, sum } = &mut tallies[group as usize];
                    (*count, *sum) = (*count + 1, *sum + number as u32);
                },
            );
            starts[number + 1] = items.len() as u32;
        }
        let memberships = Lists { items, starts };
        let members = memberships.inverted(tallies.iter().map(|tally| tally.count));
        let pairs = select(0..groups.len() as u32, |group| tallies[group as usize].count == 2);
        let number = |mark: Mark| numbers[mark.cell * order + mark.digit];
        let foes = clues.as_ref().map_or(Vec::new(), |it| foes(&board, it, marks.len(), number));
        let watchers = OnceCell::new();
        Self {
            board,
            clues,
            foes,
            watchers,
            marks,
            numbers,
            groups,
            cell_groups,
            pairs,
            members,
            tallies,
            memberships,
        }
    }

    /// The candidates that a clue sets against `candidate`.
    pub(crate) fn foes(&self, candidate: u32) -> &[Foe] {
        self.foes.get(candidate as usize).map_or(&[], Vec::as_slice)
    }

    /// The clues that a dynamic chain tries when `cell` loses a candidate.
    pub(crate) fn watchers(&self, cell: usize) -> &[u32] {
        let Some(clues) = &self.clues else { return &[] };
        &self.watchers.get_or_init(|| clue_links::watchers(self, clues))[cell]
    }

    /// Why two candidates cannot both be true, if they cannot.
    pub(crate) fn basis_of_conflict(&self, one: u32, other: u32) -> Option<Basis> {
        match self.groups_of(other).iter().find(|&&group| self.members(group).contains(&one)) {
            Some(&group) => Some(self.board.basis(self.group(group))),
            None => {
                self.basis_of_clue(self.foes(one).iter().find(|it| it.candidate == other)?.clue)
            }
        }
    }

    pub(crate) fn basis_of_clue(&self, clue: u32) -> Option<Basis> {
        let clues = self.clues.as_ref()?;
        let clue = &clues.all[clue as usize];
        let constraints = distinct(clue.constraints());
        Some(Basis::Clue { constraints, statement: clues.brief_statement(clue) })
    }

    pub(crate) fn candidates(&self) -> std::ops::Range<u32> {
        0..self.marks.len() as u32
    }

    pub(crate) fn claims(&self) -> usize {
        2 * self.marks.len()
    }

    pub(crate) fn mark(&self, candidate: u32) -> Mark {
        self.marks[candidate as usize]
    }

    /// The candidate number of `mark`, which must be on the board.
    pub(crate) fn number(&self, mark: Mark) -> u32 {
        self.numbers[mark.cell * self.board.order + mark.digit]
    }

    pub(crate) fn groups(&self) -> std::ops::Range<u32> {
        0..self.groups.len() as u32
    }

    /// The groups that are cells. The others are places in units.
    pub(crate) fn cell_groups(&self) -> std::ops::Range<u32> {
        0..self.cell_groups as u32
    }

    pub(crate) fn unit_groups(&self) -> std::ops::Range<u32> {
        self.cell_groups().end..self.groups().end
    }

    /// Those of `groups` that have two candidates.
    pub(crate) fn pairs(&self, groups: std::ops::Range<u32>) -> &[u32] {
        let before = |bound| self.pairs.partition_point(|&group| group < bound);
        &self.pairs[before(groups.start)..before(groups.end)]
    }

    pub(crate) fn group(&self, group: u32) -> Group {
        self.groups[group as usize]
    }

    pub(crate) fn members(&self, group: u32) -> &[u32] {
        self.members.get(group)
    }

    /// The members of `group` besides `own`. They ascend, so no branch is needed to skip it.
    pub(crate) fn others(&self, group: u32, own: u32) -> impl Iterator<Item = u32> {
        self.members(group).windows(2).map(move |pair| pair[usize::from(pair[0] >= own)])
    }

    /// One for each group.
    pub(crate) fn tallies(&self) -> &[Tally] {
        &self.tallies
    }

    /// The groups of `candidate`, its cell first. One that is known to be true has none.
    pub(crate) fn groups_of(&self, candidate: u32) -> &[u32] {
        self.memberships.get(candidate)
    }

    /// The groups of `candidate` without its cell.
    pub(crate) fn unit_groups_of(&self, candidate: u32) -> &[u32] {
        let groups = self.groups_of(candidate);
        let has_cell = groups.first().is_some_and(|first| self.cell_groups().contains(first));
        &groups[usize::from(has_cell)..]
    }
}

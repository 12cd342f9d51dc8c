//! The techniques for the [clues](crate::clues) of a variant.

mod conflicts;
mod narrowing;
mod overlaps;
mod pairing;
mod placed;
mod reasons;

use self::narrowing::Look::{Fully, OneSet, Roughly, Sets};
use self::narrowing::Narrowing;
use super::position::Position;
use crate::clues::Style::{self, *};
use crate::clues::{Clue, Clues};
use crate::step::{Account, Phrases};
use crate::words::{capitalised, distinct};
use crate::{Rating, Step};

/// One search among clues.
pub(crate) enum Rung {
    Narrow(Narrowing),
    Find(fn(&Position<'_>, &Clues) -> Option<Step>),
}

/// No limit on the blanks of a clue, or on the units that it is derived from.
const ANY: usize = usize::MAX;
/// The clues that a puzzle states about several cells, beyond that they differ.
const STATED: &[Style] = &[Cage, Pair, Thermometer, Sum, Line];

/// The searches in the order tried, each with its rating in tenths. `docs/ratings.md` gives the reasons.
#[rustfmt::skip]
pub(crate) const RUNGS: [(u8, Rung); 28] = {
    const fn narrow(styles: &'static [Style], looks: &'static [narrowing::Look], blanks: usize, units: usize) -> Rung {
        Rung::Narrow(Narrowing { styles, looks, blanks, units })
    }
    [
        (12, narrow(&[Restriction, Cage, Sum, Line], &[Fully], 1, 0)),
        (12, Rung::Find(placed::exclusion)),
        (12, narrow(&[Pair], &[Fully], 1, 0)),
        (13, Rung::Find(placed::last_candidate)),
        (13, narrow(&[Thermometer, Pair], &[Fully], ANY, 0)),
        (14, narrow(&[Innies], &[Fully], 1, 1)),
        (14, narrow(&[Cage], &[OneSet], ANY, 0)),
        (14, narrow(&[Cage], &[Sets], 2, 0)),
        (14, narrow(&[Sum, Line], &[Roughly], 4, 0)),
        (16, narrow(&[Cage], &[Sets], ANY, 0)),
        (18, narrow(&[Sum, Line], &[Roughly], ANY, 0)),
        (22, narrow(&[Innies], &[Fully], 1, 3)),
        (24, narrow(&[Cage, Sum], &[Fully], 2, 0)),
        (24, narrow(&[Innies], &[Sets, Fully], 2, 1)),
        (24, narrow(&[Cage, Sum, Line], &[Fully], 3, 0)),
        (25, narrow(&[Innies], &[Fully], 1, ANY)),
        (27, narrow(&[Cage, Sum, Line], &[Fully], ANY, 0)),
        (29, Rung::Find(|at, clues| overlaps::pointing(at, clues, STATED, ANY))),
        (29, Rung::Find(|at, clues| overlaps::claiming(at, clues, STATED, ANY))),
        (31, narrow(&[Innies], &[Sets, Roughly, Fully], 3, 3)),
        (31, narrow(&[Differ], &[Fully], ANY, 0)),
        (33, narrow(&[Leftovers], &[Fully], ANY, 6)),
        (35, Rung::Find(conflicts::find)),
        (39, narrow(&[Innies], &[Sets, Roughly, Fully], 5, ANY)),
        (39, narrow(&[Leftovers], &[Fully], ANY, ANY)),
        (41, Rung::Find(|at, clues| overlaps::pointing(at, clues, &[Innies, Leftovers], 5))),
        (41, Rung::Find(|at, clues| overlaps::claiming(at, clues, &[Innies, Leftovers], 5))),
        (43, Rung::Find(pairing::find)),
    ]
};

/// The first step that the rung at this `index` finds.
pub(crate) fn find(index: usize, position: &Position<'_>, clues: &Clues) -> Option<Step> {
    let (tenths, rung) = &RUNGS[index];
    let step = match rung {
        Rung::Narrow(narrowing) => narrowing.find(position, clues),
        Rung::Find(find) => find(position, clues),
    };
    step.map(|step| step.rated(Rating::from_tenths(*tenths)))
}

/// The account of a step that rests on the clues `used`. Its sentence starts with the statement of
/// the first, and goes on with `rest`.
fn account(position: &Position<'_>, clues: &Clues, used: &[&Clue], rest: &str) -> Account {
    let cells = distinct(used.iter().flat_map(|clue| clue.cells.iter().copied()));
    let reason = capitalised(&clues.statement(used[0])) + rest;
    Account {
        units: used[0].units.clone(),
        constraints: used.iter().flat_map(|clue| clue.constraints()).collect(),
        phrases: Some(Phrases { location: clues.title(used[0]), conclusion: None }),
        ..Account::new(position.board.candidates_in(&cells), reason)
    }
}

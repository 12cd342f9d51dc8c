//! Why a clue loses candidates, in words. Each reason goes on from the clue's statement.

use grid_core::ConstraintKind as Kind;
use grid_rules::Values;

use super::narrowing::{Change, Look, is_unordered};
use crate::board::Board;
use crate::clues::{Clue, Clues, Condition, Style};
use crate::mask::members;
use crate::words::{capitalised, distinct, list};

/// The most cases that a sentence lists.
const MOST_LISTED: usize = 10;
/// The most fillings that are gone through to find those cases.
const MOST_FILLINGS: usize = 1500;

pub(super) fn of(change: &Change<'_>, clues: &Clues) -> String {
    let (clue, kind) = (change.clue, clues.constraint(change.clue).map(|it| it.kind()));
    let reason = match (clue.style, change.look, clue.filter.condition()) {
        (Style::Restriction, ..) => return String::new(),
        (Style::Leftovers, ..) => leftovers(change, clues),
        _ if change.blanks.len() == 1 => return given(change, clues),
        (Style::Thermometer, ..) => thermometer(change, clues),
        (Style::Pair, ..) => partners(change, clues),
        (_, Look::Sets | Look::OneSet, _) => sets(change, clues, kind),
        (_, Look::Roughly, Condition::Sum { .. }) if change.blanks.len() > 2 => {
            bounds(change, clues)
        }
        (.., Condition::Sum { weights, total }) if change.is_about_one_cell() => {
            remainder(change, clues, weights, *total)
        }
        (.., Condition::Contains(values)) => places(change, clues, values),
        _ if change.blanks.len() == 2 && clue.cells.len() == 2 => partners(change, clues),
        _ => ways(change, clues, kind),
    };
    match filled(change, clues, "=") {
        Some(filled) => format!(". With {filled}, {reason}"),
        None => format!(". {}", capitalised(&reason)),
    }
}

/// The reason where there is one blank.
pub(super) fn given(change: &Change<'_>, clues: &Clues) -> String {
    filled(change, clues, " is ").map_or(String::new(), |filled| format!(", and {filled}"))
}

/// What each changed cell of `clue` is left with, or what it loses if that is shorter.
pub(super) fn conclusion(
    clue: &Clue,
    before: &[Values],
    after: &[Values],
    clues: &Clues,
) -> String {
    let mut groups: Vec<(String, Vec<_>)> = Vec::new();
    for (&cell, (&before, &after)) in clue.cells.iter().zip(before.iter().zip(after)) {
        let words = match before & !after {
            0 => continue,
            _ if after.is_power_of_two() => format!("must be {}", name(after)),
            lost if lost.count_ones() * 2 < after.count_ones() => {
                format!("cannot be {}", name(lost))
            }
            _ => format!("can only be {}", name(after)),
        };
        match groups.iter_mut().find(|group| group.0 == words) {
            Some((_, cells)) => cells.push(clues.cell(cell)),
            None => groups.push((words, vec![clues.cell(cell)])),
        }
    }
    let clause = |(words, cells): (String, Vec<_>)| format!("{} {words}", list(cells, "and"));
    groups.into_iter().map(clause).collect::<Vec<_>>().join("; ")
}

/// `1, 2 or 4`, or `3 to 7`.
fn name(digits: Values) -> String {
    let (count, low) = (digits.count_ones(), digits.trailing_zeros());
    if count > 3 && digits.ilog2() - low + 1 == count {
        return format!("{} to {}", low + 1, low + count);
    }
    list(values(digits), "or")
}

fn values(digits: Values) -> impl Iterator<Item = usize> {
    members(digits.into()).map(|digit| digit + 1)
}

/// `digits`, as values with `sign` between them.
pub(super) fn joined(digits: impl IntoIterator<Item = usize>, sign: &str) -> String {
    Vec::from_iter(digits.into_iter().map(|digit| (digit + 1).to_string())).join(sign)
}

impl Change<'_> {
    fn name_cells(
        &self,
        places: impl IntoIterator<Item = usize>,
        clues: &Clues,
        conjunction: &str,
    ) -> String {
        list(places.into_iter().map(|place| clues.cell(self.clue.cells[place])), conjunction)
    }

    fn name_blanks(&self, clues: &Clues) -> String {
        self.name_cells(self.blanks.iter().copied(), clues, "and")
    }

    fn changed(&self) -> impl Iterator<Item = usize> {
        (0..self.before.len()).filter(|&place| self.before[place] != self.after[place])
    }

    fn fillings(&self) -> Option<Vec<Vec<usize>>> {
        self.clue.filter.fillings(&self.before, MOST_FILLINGS)
    }
}

/// The clue's filled cells, if it has any: `r1c1=3 and r1c2=4`.
fn filled(change: &Change<'_>, clues: &Clues, sign: &str) -> Option<String> {
    let places = (0..change.before.len()).filter(|it| !change.blanks.contains(it));
    let cell = |place| {
        format!("{}{sign}{}", clues.cell(change.clue.cells[place]), name(change.before[place]))
    };
    Some(list(places.map(cell), "and")).filter(|it| !it.is_empty())
}

fn thermometer(change: &Change<'_>, clues: &Clues) -> String {
    let range = |&place: &usize| {
        let (digits, cell) = (change.before[place], clues.cell(change.clue.cells[place]));
        (cell, digits.trailing_zeros() + 1, digits.ilog2() + 1)
    };
    // A cell limits the next only where it has not itself been limited in that direction.
    let mut limits = Vec::new();
    for pair in Vec::from_iter(0..change.before.len()).windows(2) {
        let has_risen = |place: usize| {
            change.after[place].trailing_zeros() > change.before[place].trailing_zeros()
        };
        let has_fallen = |place: usize| {
            change.after[place].leading_zeros() > change.before[place].leading_zeros()
        };
        if has_risen(pair[1]) && !has_risen(pair[0]) && change.blanks.contains(&pair[0]) {
            let (cell, low, _) = range(&pair[0]);
            limits.push(format!("{cell} is at least {low}"));
        }
        if has_fallen(pair[0]) && !has_fallen(pair[1]) && change.blanks.contains(&pair[1]) {
            let (cell, _, high) = range(&pair[1]);
            limits.push(format!("{cell} is at most {high}"));
        }
    }
    limits.push("each cell limits the next".into());
    list(limits, "and")
}

fn partners(change: &Change<'_>, clues: &Clues) -> String {
    let clause = |place: usize| {
        let [cell, other] = [place, 1 - place].map(|it| clues.cell(change.clue.cells[it]));
        let lost = list(values(change.before[place] & !change.after[place]), "or");
        format!("{other} ({}) has no partner for {lost} in {cell}", name(change.before[1 - place]))
    };
    Vec::from_iter(change.changed().map(clause)).join(", and ")
}

fn sets(change: &Change<'_>, clues: &Clues, kind: Option<Kind>) -> String {
    let set = |filling: Vec<usize>| {
        let mut digits = Vec::from_iter(change.blanks.iter().map(|&place| filling[place]));
        digits.sort_unstable();
        digits
    };
    let sets = change.fillings().map(|all| distinct(all.into_iter().map(set)));
    let spelled = |set: Vec<usize>| match (kind, change.clue.filter.condition()) {
        (_, Condition::Sum { .. }) => joined(set, "+"),
        (Some(Kind::ProductCage), _) => joined(set, "×"),
        _ => format!("{{{}}}", joined(set, ",")),
    };
    let cells = change.name_blanks(clues);
    match sets.filter(|sets| sets.len() <= MOST_LISTED) {
        Some(sets) => format!(
            "the candidates of {cells} allow only {}",
            list(sets.into_iter().map(spelled), "or")
        ),
        None => {
            let lost =
                change.changed().fold(0, |all, it| all | change.before[it] & !change.after[it]);
            format!("no combination that fits {cells} has {}", list(values(lost), "or"))
        }
    }
}

fn bounds(change: &Change<'_>, clues: &Clues) -> String {
    let side = |is_positive| {
        let cells = Some(clues.side(change.clue, is_positive)).filter(|it| !it.is_empty())?;
        let (low, high) = change.clue.filter.range_of_side(&change.before, is_positive);
        Some(if low == high {
            format!("{cells} is {low}")
        } else {
            format!("{cells} is from {low} to {high}")
        })
    };
    let sides = list([true, false].into_iter().filter_map(side), "and");
    format!("the candidates say that {sides}. A digit that puts the sum out of reach must go")
}

fn remainder(change: &Change<'_>, clues: &Clues, weights: &[i64], total: i64) -> String {
    let place = change.changed().next().unwrap_or_default();
    let value = |place: usize| i64::from(change.before[place].trailing_zeros() + 1);
    let known = (0..weights.len()).filter(|it| !change.blanks.contains(it));
    let left = total - known.map(|it| weights[it] * value(it)).sum::<i64>();
    let mut others = Vec::from_iter(change.blanks.iter().copied().filter(|&it| it != place));
    let lost = change.before[place] & !change.after[place];
    let needed = |value: usize| left - weights[place] * value as i64;
    // Of a sum and its negative, the one that comes out positive reads better.
    let has_sign = |sign: i64| others.iter().any(|&it| sign * weights[it] > 0);
    let is_negative = !has_sign(1) || (has_sign(-1) && values(lost).all(|it| needed(it) < 0));
    let sign = if is_negative { -1 } else { 1 };
    others.sort_by_key(|&it| sign * weights[it] < 0);
    let mut rest = String::new();
    for other in others {
        let (weight, cell) = (sign * weights[other], clues.cell(change.clue.cells[other]));
        rest += if rest.is_empty() {
            ""
        } else if weight < 0 {
            " − "
        } else {
            " + "
        };
        rest += &if weight.abs() == 1 {
            cell.to_string()
        } else {
            format!("{} × {cell}", weight.abs())
        };
    }
    let totals = values(lost).map(|value| sign * needed(value));
    format!(
        "{} in {} would need {rest} to be {}, which their candidates cannot then make",
        list(values(lost), "or"),
        clues.cell(change.clue.cells[place]),
        list(totals, "or"),
    )
}

fn places(change: &Change<'_>, clues: &Clues, wanted: &[u8]) -> String {
    let clause = |value: u8| {
        let places =
            (0..change.before.len()).filter(|&it| change.before[it] >> (value - 1) & 1 == 1);
        format!("{value} can only be in {}", change.name_cells(places, clues, "or"))
    };
    Vec::from_iter(distinct(wanted.iter().copied()).into_iter().map(clause)).join("; ")
}

fn leftovers(change: &Change<'_>, clues: &Clues) -> String {
    let half = change.before.len() / 2;
    let clause = |place: usize| {
        let others = if place < half { half..2 * half } else { 0..half };
        let possible = others.clone().fold(0, |all, it| all | change.before[it]);
        match change.before[place] & !possible {
            absent if change.after[place] == change.before[place] & !absent => {
                format!("{} cannot be {}", change.name_cells(others, clues, "and"), name(absent))
            }
            _ => format!(
                "only {} can match the {}",
                clues.cell(change.clue.cells[place]),
                name(change.after[place])
            ),
        }
    };
    distinct(change.changed().map(clause)).join("; ")
}

/// The fillings, or for a clue outside the grid, their parts that matter to it.
fn ways(change: &Change<'_>, clues: &Clues, kind: Option<Kind>) -> String {
    let (top, fillings) = (clues.shape.order() - 1, change.fillings().unwrap_or_default());
    let cell = |place: usize| clues.cell(change.clue.cells[place]);
    let sum = |digits: &[usize]| joined(distinct(digits.iter().copied()), "+");
    let case = |filling: &Vec<usize>| {
        let place_of = |digit| filling.iter().position(|&it| it == digit).unwrap_or(0);
        match kind {
            Some(Kind::Sandwich) => {
                let (first, last) =
                    (place_of(0).min(place_of(top)), place_of(0).max(place_of(top)));
                let ends = format!("{} and {}", cell(first), cell(last));
                match &filling[first + 1..last] {
                    [] => format!("1 and {} side by side in {ends}", top + 1),
                    between => format!("{} between {ends}", sum(between)),
                }
            }
            Some(Kind::XSum) => {
                format!("X = {} with {}", filling[0] + 1, sum(&filling[..=filling[0]]))
            }
            Some(Kind::Skyscraper) => joined(filling[..=place_of(top)].iter().copied(), "-"),
            _ => joined(change.blanks.iter().map(|&place| filling[place]), "-"),
        }
    };
    let cases = distinct(fillings.iter().map(case));
    if !(1..=MOST_LISTED).contains(&cases.len()) {
        return why_not(change, clues, kind);
    }
    let (cells, cases) = (change.name_blanks(clues), list(cases, "or"));
    match kind {
        Some(Kind::Sandwich | Kind::XSum) => format!("the candidates allow only {cases}"),
        Some(Kind::Skyscraper) => format!("the candidates let the line start only with {cases}"),
        _ if is_unordered(change.clue) => {
            format!("the candidates let {cells} be arranged only as {cases}")
        }
        _ => format!("the candidates let {cells}, in that order, be only {cases}"),
    }
}

/// Where the fillings are too many to list, what goes wrong with the candidates that are in none.
fn why_not(change: &Change<'_>, clues: &Clues, kind: Option<Kind>) -> String {
    let clause = |place: usize| {
        let lost = change.before[place] & !change.after[place];
        format!("{} in {}", name(lost), clues.cell(change.clue.cells[place]))
    };
    let lost = Vec::from_iter(change.changed().map(clause)).join(", or ");
    let outcome = match (kind, clues.constraint(change.clue).and_then(|it| it.values().first())) {
        (Some(Kind::Sandwich), Some(&sum)) => {
            let (order, sum) = (clues.shape.order(), sum as usize);
            let fits = |&count: &usize| {
                ((2..count + 2).sum()..=(order - count..order).sum()).contains(&sum)
            };
            let counts = list((0..order - 1).filter(fits), "or");
            format!("there is no place for a filling of {counts} cells with that sum")
        }
        (Some(Kind::Skyscraper), _) => "too many or too few would be seen".into(),
        (Some(Kind::XSum), _) => "the first X cells cannot make that sum".into(),
        (Some(Kind::Between), _) => "some cell of the line has no digit between the ends".into(),
        (Some(Kind::Lockout), _) => {
            "the ends are too close, or some cell has no digit outside them".into()
        }
        (Some(Kind::Renban), _) => "the other cells cannot complete a run".into(),
        _ => "the candidates of its other cells cannot complete it".into(),
    };
    format!("given {lost}, {outcome}")
}

/// The subject of a sentence about all the fillings of `clue`, which it lists if they are few.
pub(super) fn every_filling(clue: &Clue, board: &Board, clues: &Clues) -> String {
    let blanks = clue.blank_places(board);
    let fillings = clue.filter.fillings(&clue.candidates(board), MOST_LISTED).unwrap_or_default();
    let cases = fillings.iter().map(|filling| joined(blanks.iter().map(|&it| filling[it]), "-"));
    let cells = list(blanks.iter().map(|&place| clues.cell(clue.cells[place])), "and");
    match fillings.len() {
        0 => format!(". Every way to fill {cells} from their candidates"),
        _ => format!(". Every way to fill {cells} ({})", list(cases, "or")),
    }
}

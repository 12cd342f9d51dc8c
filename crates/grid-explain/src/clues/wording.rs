//! What a clue is called and what it demands, as parts of a sentence.

use grid_core::{Cell, Constraint, ConstraintKind as Kind, Unit};

use super::{Clue, Clues, Condition, Style};
use crate::words::{distinct, list};

/// The demand of a kind that is newer than this crate.
const UNKNOWN: &str = "must hold";

impl Clues {
    /// Where `clue` is: `the cage at r1c1`, or the units that it is derived from.
    pub(crate) fn title(&self, clue: &Clue) -> String {
        self.constraint(clue).map_or_else(|| name_units(&clue.units), title)
    }

    /// What `clue` says, as a clause: `the cage at r1c1 adds up to 7`.
    pub(crate) fn statement(&self, clue: &Clue) -> String {
        let statement = match self.constraint(clue) {
            Some(constraint) => format!("{} {}", title(constraint), self.demand(constraint, clue)),
            None if clue.style == Style::Innies => self.innies(clue),
            None => self.leftovers(clue),
        };
        let separators = clue.separators.iter().map(|&it| title(&self.shape.constraints()[it]));
        match clue.separators[..] {
            [] => statement,
            _ => format!("{statement} (with no repeat under {})", list(separators, "or")),
        }
    }

    /// The same in fewer words, for a link of a chain.
    pub(crate) fn brief_statement(&self, clue: &Clue) -> String {
        match clue.style {
            Style::Innies => {
                format!("{} by the total of {}", self.equation(clue), self.title(clue))
            }
            _ => self.statement(clue),
        }
    }

    pub(crate) fn cell(&self, cell: usize) -> Cell {
        Cell::new(cell / self.shape.order(), cell % self.shape.order())
    }

    /// One side of a sum: its cells of positive weight, or else the others.
    pub(crate) fn side(&self, clue: &Clue, is_positive: bool) -> String {
        let Condition::Sum { weights, .. } = clue.filter.condition() else { return String::new() };
        let terms = clue.cells.iter().zip(weights).filter(|(_, it)| (**it > 0) == is_positive);
        let term = |(&cell, weight): (&usize, &i64)| match weight.abs() {
            1 => self.cell(cell).to_string(),
            times => format!("{times} × {}", self.cell(cell)),
        };
        terms.map(term).collect::<Vec<_>>().join(" + ")
    }

    /// A sum with no minus sign: `r1c2 + r1c3 = r1c1 + 4`.
    fn equation(&self, clue: &Clue) -> String {
        let Condition::Sum { total, .. } = *clue.filter.condition() else { return String::new() };
        let with = |cells: String, number: i64| match number {
            _ if cells.is_empty() => number.max(0).to_string(),
            ..=0 => cells,
            _ => format!("{cells} + {number}"),
        };
        let (left, right) =
            (with(self.side(clue, true), -total), with(self.side(clue, false), total));
        if left.starts_with('r') || !right.starts_with('r') {
            format!("{left} = {right}")
        } else {
            format!("{right} = {left}")
        }
    }

    fn innies(&self, clue: &Clue) -> String {
        let order = self.shape.order();
        let total = clue.units.len() * order * (order + 1) / 2;
        let verb = if clue.units.len() == 1 { "adds" } else { "add" };
        let cages = Vec::from_iter(clue.sources.iter().map(|&it| &self.shape.constraints()[it]));
        let are_cages = cages.iter().all(|it| matches!(it.kind(), Kind::Cage | Kind::SumCage));
        let names = match cages[..] {
            [_, _, ..] if are_cages => {
                format!(
                    "the cages at {}",
                    list(distinct(cages.iter().map(|it| it.cells()[0])), "and")
                )
            }
            _ => list(cages.iter().map(|&it| title(it)), "and"),
        };
        let sum = |cage: &&Constraint| cage.values().first().map(|&it| u64::from(it));
        let is_plain = cages.iter().all(|it| it.kind() != Kind::Arrow);
        let (units, equation) = (name_units(&clue.units), self.equation(clue));
        match cages.iter().map(sum).sum::<Option<u64>>().filter(|_| is_plain) {
            Some(sum) if clue.cells.len() == 1 => {
                let cell = self.cell(clue.cells[0]);
                format!(
                    "{units} {verb} up to {total}, and {names} to {sum}. They differ only by {cell}"
                )
            }
            Some(sum) => format!(
                "{units} {verb} up to {total}, and {names} to {sum}, which leaves {equation}"
            ),
            None => format!("{units} {verb} up to {total}, which with {names} leaves {equation}"),
        }
    }

    fn leftovers(&self, clue: &Clue) -> String {
        let (lines, regions): (Vec<_>, Vec<_>) =
            clue.units.iter().partition(|it| matches!(it, Unit::Row(_) | Unit::Column(_)));
        let (first, second) = clue.cells.split_at(clue.cells.len() / 2);
        let [one, other] =
            [first, second].map(|half| list(half.iter().map(|&it| self.cell(it)), "and"));
        format!(
            "{} hold the same digits as {}, and without the cells that they share, {one} must match {other}",
            name_units(&lines),
            name_units(&regions),
        )
    }

    /// What follows the title of `constraint`, for its part `clue`.
    fn demand(&self, constraint: &Constraint, clue: &Clue) -> String {
        let (value, order) = (constraint.values().first().unwrap_or(&0), self.shape.order());
        let [one, other] = [0, clue.cells.len() - 1].map(|place| self.cell(clue.cells[place]));
        match constraint.kind() {
            _ if let Some(sentence) = constraint.sentence() => format!("says \"{sentence}\""),
            Kind::AntiKnight => "bars equal digits a knight's move apart".into(),
            Kind::AntiKing => "bars equal digits a king's move apart".into(),
            _ if clue.style == Style::Differ => "repeats no digit".into(),
            Kind::NonConsecutive => "bars consecutive neighbours".into(),
            Kind::NegativeDifference => {
                "bars a white dot's difference where there is no dot".into()
            }
            Kind::NegativeRatio => "bars a black dot's ratio where there is no dot".into(),
            Kind::NegativeXv => "bars a sum of 5 or 10 where there is no V or X".into(),
            Kind::Cage | Kind::SumCage | Kind::Xv => format!("adds up to {value}"),
            Kind::ProductCage => format!("multiplies to {value}"),
            Kind::Difference | Kind::DifferenceCage => format!("needs a difference of {value}"),
            Kind::Ratio | Kind::QuotientCage => {
                format!("needs one digit to be {value} times the other")
            }
            Kind::Less | Kind::Minimum => format!("makes {one} less than {other}"),
            Kind::Maximum => format!("makes {one} greater than {other}"),
            Kind::Odd => "holds an odd digit".into(),
            Kind::Even => "holds an even digit".into(),
            Kind::Quadruple => format!("needs {} around it", list(constraint.values(), "and")),
            Kind::Clone | Kind::Palindrome => format!("makes {one} equal to {other}"),
            Kind::Thermometer => format!("rises from {one} to {other}"),
            Kind::SlowThermometer => format!("never falls from {one} to {other}"),
            Kind::Arrow
            | Kind::DoubleArrow
            | Kind::RegionSum
            | Kind::Zipper
            | Kind::LittleKiller
            | Kind::WeightedSum => format!("makes {}", self.equation(clue)),
            Kind::Between => "keeps its digits strictly between those of its ends".into(),
            Kind::Lockout => format!(
                "has ends that differ by at least {}, and keeps its digits outside their range",
                order / 2
            ),
            Kind::Renban => "holds a run of digits in any order".into(),
            Kind::Nabner => format!("makes {one} and {other} differ by at least 2"),
            Kind::Whispers => format!("makes {one} and {other} differ by at least {value}"),
            Kind::Entropic | Kind::Modular => {
                let is_same =
                    matches!(clue.filter.condition(), Condition::Path(it) if it[0] & 1 == 1);
                let class = match (constraint.kind(), is_same) {
                    (Kind::Entropic, true) => "in the same third: low, middle or high",
                    (Kind::Entropic, false) => "in different thirds: low, middle or high",
                    (_, true) => "in the same class modulo 3",
                    (_, false) => "in different classes modulo 3",
                };
                format!("puts {one} and {other} {class}")
            }
            Kind::Sandwich => format!("needs a sum of {value} between the 1 and the {order}"),
            Kind::XSum => {
                format!("needs the first X digits to add up to {value}, where X is {one}")
            }
            Kind::Skyscraper => {
                format!("sees {value}, counting each digit that is higher than all before it")
            }
            Kind::RowIndexer => format!("names the row of the {} in its column", one.row() + 1),
            Kind::ColumnIndexer => {
                format!("names the column of the {} in its row", one.column() + 1)
            }
            Kind::BoxIndexer => {
                "names the place in its box that holds its own place's number".into()
            }
            Kind::Table => "allows only its listed rows".into(),
            Kind::Automaton => "allows only the sequences that it accepts".into(),
            Kind::AnyOf => "needs one of its options to hold".into(),
            _ => UNKNOWN.into(),
        }
    }
}

/// A name by which a reader can find `constraint` in the drawing.
pub(crate) fn title(constraint: &Constraint) -> String {
    let (kind, cells) = (constraint.kind(), constraint.cells());
    let noun = match (kind, constraint.values()) {
        (Kind::Xv, [5]) => "V",
        (Kind::Xv, _) => "X",
        _ => constraint.name().unwrap_or(kind.noun()),
    };
    match (kind, cells) {
        (_, []) => format!("the {noun}"),
        (Kind::Less | Kind::Difference | Kind::Ratio | Kind::Xv, [one, other]) => {
            format!("the {noun} between {} and {}", one.min(other), one.max(other))
        }
        (Kind::Sandwich | Kind::XSum | Kind::Skyscraper, [first, ..]) => {
            let (row, column) = (Unit::Row(first.row()), Unit::Column(first.column()));
            match constraint.direction() {
                Some((0, 1)) => format!("the {noun} left of {row}"),
                Some((0, _)) => format!("the {noun} right of {row}"),
                Some((1, _)) => format!("the {noun} above {column}"),
                _ => format!("the {noun} below {column}"),
            }
        }
        (_, [first, ..]) => format!("the {noun} at {first}"),
    }
}

/// `row 1`, or `rows 1, 2 and 3`.
fn name_units(units: &[Unit]) -> String {
    let units = distinct(units.iter().copied());
    match units[..] {
        [first, .., last] if first.kind_name() == last.kind_name() => {
            format!("{}s {}", first.kind_name(), list(units.iter().map(|it| it.index() + 1), "and"))
        }
        _ => list(units, "and"),
    }
}

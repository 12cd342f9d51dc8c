//! A constraint in plain English, with its cells and its data, for a reader who sees no drawing.

use crate::{Automaton, Cell, Constraint, ConstraintKind as Kind, CustomRule};

/// A table or an automaton is spelled out only up to this many numbers. Nobody could play from more.
const MAX_SPELLED_OUT: usize = 200;
/// Likewise, the characters of an any-of.
const MAX_CHOICE: usize = 1500;
/// A reason repeats a rule only up to this many numbers and cells, which fill about a line.
const MAX_IN_REASON: usize = 24;

impl Constraint {
    /// The rule for a player. A custom rule has no sign of its own, so its words name its cells.
    /// They have its own [sentence](Self::described), or else its data: `Either r1c1 is odd, or
    /// r1c2 is 2 or 4.`
    pub fn in_words(&self) -> String {
        match (self.rule(), self.name(), self.sentence()) {
            // The usual forms of these need fewer words than the kind as a whole.
            (None, ..) => match (self.kind(), self.values()) {
                (Kind::Difference, [1]) => "Digits at a white dot differ by 1.",
                (Kind::Ratio, [2]) => "At a black dot, one digit is twice the other.",
                (Kind::Arrow, [] | [1]) => "An arrow sums to the digit in its circle.",
                (kind, _) => kind.sentence(),
            }
            .into(),
            (_, _, Some(sentence)) => format!("The {}: {sentence}", self.located()),
            (_, Some(name), _) => format!("Rule \"{name}\": {}.", self.clause()),
            _ => {
                let mut sentence = self.clause() + ".";
                // The name of a cell keeps its small letters.
                if !sentence.starts_with('r') {
                    sentence.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
                }
                sentence
            }
        }
    }

    /// What a reason says of a custom rule that is broken.
    pub(crate) fn reminder(&self) -> Option<String> {
        let is_short = || self.size() + self.cells().len() <= MAX_IN_REASON;
        let own = self.sentence().map(String::from);
        own.or_else(|| is_short().then(|| format!("rule: {}", self.clause())))
    }

    /// `lunchbox at r1c1 and r1c2`.
    fn located(&self) -> String {
        format!("{} at {}", self.name().unwrap_or("rule"), cells(self.cells()))
    }

    /// The rule as a part of a sentence.
    fn clause(&self) -> String {
        let is_large = self.size() > MAX_SPELLED_OUT;
        let too_long = |what| format!("the {} is {what} that is too long to state", self.located());
        match self.rule() {
            _ if let Some(it) = self.sentence() => format!("the {} holds ({it})", self.located()),
            None => self.clause_of_kind(),
            Some(CustomRule::Table(_)) if is_large => too_long("a table"),
            Some(CustomRule::Table(rows)) => table(self.cells(), rows),
            Some(CustomRule::WeightedSum { weights, total }) => sum(self.cells(), weights, *total),
            Some(CustomRule::Automaton(_)) if is_large => too_long("an automaton"),
            Some(CustomRule::Automaton(it)) => automaton(self.cells(), it),
            Some(CustomRule::AnyOf(options)) => Some(any_of(options))
                .filter(|it| it.len() <= MAX_CHOICE)
                .unwrap_or_else(|| too_long("a choice")),
        }
    }

    pub(crate) fn clause_of_kind(&self) -> String {
        let (all, values) = (self.cells(), self.values());
        let head = match self.kind() {
            Kind::Arrow => values.first().map_or(1, |&length| length as usize),
            Kind::Clone => all.len() / 2,
            _ => 1,
        };
        let (first, rest) = all.split_at(head.min(all.len()));
        // `@` is all the cells, `<` the first or the head, `>` the others, and `#` the values.
        let pattern = match self.kind() {
            Kind::Cage | Kind::SumCage | Kind::ProductCage | Kind::LittleKiller
                if rest.is_empty() && !values.is_empty() =>
            {
                "@ is #"
            }
            Kind::Cage if values.is_empty() => "no digit repeats in @",
            Kind::Cage => "@ differ and sum to #",
            Kind::SumCage | Kind::Xv | Kind::LittleKiller => "@ sum to #",
            Kind::ProductCage => "@ multiply to #",
            Kind::Difference | Kind::DifferenceCage => "@ differ by #",
            Kind::Ratio | Kind::QuotientCage => "one of @ is # times the other",
            Kind::Less => "< is lower than >",
            Kind::Odd => "@ is odd",
            Kind::Even => "@ is even",
            Kind::Minimum => "@ is lower than each neighbour with no drawn minimum",
            Kind::Maximum => "@ is higher than each neighbour with no drawn maximum",
            Kind::Quadruple => "the digits in @ include #",
            Kind::Clone => "the digits in < repeat, in order, in >",
            Kind::Thermometer => "@ rise in that order",
            Kind::SlowThermometer => "@ never fall in that order",
            Kind::Arrow if head > 1 => "<, read as one number, are the sum of >",
            Kind::Arrow => "< is the sum of >",
            Kind::DoubleArrow => "the first and last of @ have the same sum as the others",
            Kind::Palindrome => "@ read the same from both ends",
            Kind::Between => "the inner digits of @ lie between the first and the last",
            Kind::Lockout => {
                "the first and last of @ differ by at least half the grid's size, rounded down, with the others outside their range"
            }
            Kind::Renban => "@ hold a run of digits in any order",
            Kind::Nabner => "any two of @ differ by 2 or more",
            Kind::Whispers => "successive digits of @ differ by at least #",
            Kind::RegionSum => "the path through @ has the same sum on each visit to a box",
            Kind::Entropic => "any three in a row of @ are low, middle and high",
            Kind::Modular => "any three in a row of @ differ modulo 3",
            Kind::Zipper => {
                "pairs equally far from the middle of @ have one sum, which is any middle digit"
            }
            Kind::Sandwich => "the digits between the lowest and the highest of @ sum to #",
            Kind::XSum => "the first X of @ sum to #, where X is <",
            Kind::Skyscraper => "the number of digits in @ that are higher than all before is #",
            Kind::RowIndexer => "@ names the row in which its column holds its own row's number",
            Kind::ColumnIndexer => {
                "@ names the column in which its row holds its own column's number"
            }
            Kind::BoxIndexer => "@ names the place in its box that holds its own place's number",
            // A valid any-of has no other kind.
            kind => kind.sentence(),
        };
        let fill = |sign| match sign {
            '@' => cells(all),
            '<' => cells(first),
            '>' => cells(rest),
            '#' => list(values.iter().map(u32::to_string).collect(), " and "),
            letter => letter.into(),
        };
        pattern.chars().map(fill).collect()
    }
}

/// `a, b and c`, with the `last` word.
pub(crate) fn list(mut words: Vec<String>, last: &str) -> String {
    let end = words.pop().unwrap_or_default();
    if words.is_empty() { end } else { words.join(", ") + last + &end }
}

pub(crate) fn cells(cells: &[Cell]) -> String {
    list(cells.iter().map(Cell::to_string).collect(), " and ")
}

pub(crate) fn table(places: &[Cell], rows: &[Vec<u8>]) -> String {
    let row = |row: &Vec<u8>| row.iter().map(u8::to_string).collect::<Vec<_>>().join("-");
    let verb = match places {
        _ if rows.is_empty() => "can hold nothing",
        [_] => "is ",
        _ => "are, in that order, ",
    };
    format!("{} {verb}{}", cells(places), list(rows.iter().map(row).collect(), " or "))
}

pub(crate) fn sum(places: &[Cell], weights: &[i32], total: i32) -> String {
    let mut text = String::new();
    for (cell, weight) in places.iter().zip(weights) {
        text += match (text.is_empty(), *weight < 0) {
            (true, false) => "",
            (true, true) => "-",
            (false, false) => " + ",
            (false, true) => " - ",
        };
        text += &match weight.unsigned_abs() {
            1 => cell.to_string(),
            times => format!("{times} × {cell}"),
        };
    }
    format!("{text} equals {total}")
}

pub(crate) fn automaton(places: &[Cell], automaton: &Automaton) -> String {
    if automaton.accepting().is_empty() || automaton.transitions().is_empty() {
        return table(places, &[]);
    }
    let mut states = Vec::new();
    for leaving in automaton.transitions().chunk_by(|one, next| one.from == next.from) {
        let mut targets: Vec<_> = leaving.iter().map(|it| it.to).collect();
        targets.sort_unstable();
        targets.dedup();
        let step = |to: &u32| {
            let values = leaving.iter().filter(|it| it.to == *to).map(|it| it.value.to_string());
            format!("{} leads to state {to}", list(values.collect(), " or "))
        };
        let steps = list(targets.iter().map(step).collect(), ", and ");
        states.push(format!("in state {}, digit {steps}", leaving[0].from));
    }
    format!(
        "the digits in {}, read in turn, lead from state 0 to state {} ({})",
        cells(places),
        list(automaton.accepting().iter().map(u32::to_string).collect(), " or "),
        states.join("; ")
    )
}

fn any_of(options: &[Vec<Constraint>]) -> String {
    let part = |it: &Constraint| match it.kind() {
        Kind::AnyOf => format!("({})", it.clause()),
        _ => it.clause(),
    };
    let option = |parts: &Vec<Constraint>| match &parts[..] {
        [] => "anything goes".into(),
        _ => parts.iter().map(part).collect::<Vec<_>>().join(" and "),
    };
    let options: Vec<_> = options.iter().map(option).collect();
    // A comma would not stand out from those of a list.
    let or = if options.iter().any(|it| it.contains(',')) { "; or " } else { ", or " };
    let start = if options.len() > 1 { "either " } else { "" };
    start.to_owned() + &options.join(or)
}

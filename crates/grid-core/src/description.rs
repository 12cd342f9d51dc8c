//! A whole puzzle in plain English, exactly enough to solve it with no picture.

use std::collections::BTreeSet;

use crate::clauses::{automaton, cells, list, sum, table};
use crate::{Cell, Constraint, ConstraintKind as Kind, CustomRule, Grid, Shape, Unit};

impl Grid {
    /// All of its rules, clues, givens and pencil marks, as lines of plain English.
    ///
    /// ```
    /// let puzzle: grid_core::Grid = "# rules: mudoku; less r1c1 r1c2\n0 0\n0 0".parse()?;
    /// assert!(puzzle.describe().contains("- Inequality: r1c1 is lower than r1c2."));
    /// # Ok::<(), grid_core::Error>(())
    /// ```
    pub fn describe(&self) -> String {
        let (shape, order) = (self.shape(), self.order());
        let mut lines = vec![
            format!(
                "Fill a grid of {order} rows and {order} columns with numbers from 1 to {order}. \
                 Rows count from the top and columns from the left: r1c2 is row 1, column 2."
            ),
            "Rules:".into(),
            "- No number repeats in a row or in a column.".into(),
        ];
        if let Some((rows, columns)) = shape.block_size() {
            lines.push(format!(
                "- The grid is cut into boxes that are {rows} rows tall and {columns} columns wide. No number repeats in a box."
            ));
        }
        let added = shape
            .units()
            .filter(|it| !matches!(it, Unit::Row(_) | Unit::Column(_) | Unit::Block(_)));
        for unit in added {
            let members = Vec::from_iter(shape.unit_cells(unit).into_iter().flatten());
            lines.push(format!("- No number repeats in {unit}: {}.", cells(&members)));
        }
        lines.extend(
            shape
                .constraints()
                .iter()
                .filter(|it| !adds_units(it, order))
                .map(|it| line(it, shape)),
        );
        if shape.plain().is_none() {
            lines.push("No other rule applies. In particular, a pair of cells with no clue is limited only as stated above.".into());
        }
        lines.extend(self.givens_in_words());
        lines.join("\n")
    }

    fn givens_in_words(&self) -> Vec<String> {
        let word = |value: &i64| if *value == 0 { "_".into() } else { value.to_string() };
        let row = |(nth, values): (usize, Vec<i64>)| {
            format!("Row {nth}: {}", Vec::from_iter(values.iter().map(word)).join(" "))
        };
        let mut lines = vec!["No number is given.".to_owned()];
        if self.blanks() < self.order().pow(2) {
            lines = vec!["These numbers are given, and must stay. _ is an empty cell.".into()];
            lines.extend((1..).zip(self.to_rows()).map(row));
        }
        let marked = self.shape().cells().filter(|&cell| self.is_marked(cell));
        lines.extend(marked.map(|cell| match numbers(self.candidates(cell), " or ") {
            none if none.is_empty() => format!("{cell} can hold nothing."),
            values => format!("{cell} must be {values}."),
        }));
        lines
    }
}

fn adds_units(constraint: &Constraint, order: usize) -> bool {
    match constraint.kind() {
        Kind::ExtraRegion => constraint.cells().len() == order,
        kind => matches!(
            kind,
            Kind::Region
                | Kind::FallingDiagonal
                | Kind::RisingDiagonal
                | Kind::Windoku
                | Kind::Disjoint
        ),
    }
}

fn numbers<N: ToString>(values: impl IntoIterator<Item = N>, last: &str) -> String {
    list(values.into_iter().map(|it| it.to_string()).collect(), last)
}

fn line(constraint: &Constraint, shape: &Shape) -> String {
    let mut name = constraint.name().unwrap_or(constraint.kind().noun()).to_owned();
    name.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
    let own =
        constraint.sentence().map(|it| format!(" In its setter's words: {it}")).unwrap_or_default();
    format!("- {name}: {}.{own}", clause(constraint, shape))
}

/// What `constraint` demands, with nothing left to the reader's knowledge or left out for its length.
fn clause(constraint: &Constraint, shape: &Shape) -> String {
    let (places, order) = (constraint.cells(), shape.order());
    let (all, clue) = (cells(places), constraint.values().first().copied().unwrap_or(0));
    let undotted = "two cells that share a side, and have no white or black dot between them,";
    let shown =
        |kind| BTreeSet::from_iter(of_kind(shape, kind).flat_map(|it| it.values()).copied());
    match (constraint.rule(), constraint.kind()) {
        (Some(CustomRule::Table(rows)), _) => table(places, rows),
        (Some(CustomRule::WeightedSum { weights, total }), _) => sum(places, weights, *total),
        (Some(CustomRule::Automaton(it)), _) => {
            format!("{}, where a digit that is not listed for a state is not allowed in it", automaton(places, it))
        }
        (Some(CustomRule::AnyOf(options)), _) => {
            let option = |parts: &Vec<Constraint>| match &parts[..] {
                [] => "[anything]".into(),
                _ => format!("[{}]", Vec::from_iter(parts.iter().map(|it| clause(it, shape))).join("; and ")),
            };
            format!("at least one of these holds: {}", Vec::from_iter(options.iter().map(option)).join(" or "))
        }
        (_, Kind::AntiKnight) => "two cells that are one row and two columns apart, or two rows and one column apart, differ".into(),
        (_, Kind::AntiKing) => "two cells that touch at a corner differ".into(),
        (_, Kind::NonConsecutive) => format!("{undotted} never differ by 1"),
        (_, Kind::NegativeDifference) if shown(Kind::Difference).is_empty() => "it forbids nothing here".into(),
        (_, Kind::NegativeDifference) => format!("{undotted} never differ by {}", numbers(shown(Kind::Difference), " or ")),
        (_, Kind::NegativeRatio) => {
            let ratios = Some(shown(Kind::Ratio)).filter(|it| !it.is_empty()).unwrap_or([2].into());
            format!("of {undotted} neither is {} times the other", numbers(ratios, " or "))
        }
        (_, Kind::NegativeXv) => "two cells that share a side, and have no XV mark between them, never sum to 5 or 10".into(),
        (_, Kind::ExtraRegion) => format!("no number repeats in {all}"),
        (_, kind @ (Kind::Minimum | Kind::Maximum)) => {
            let is_open = |cell: &Cell| of_kind(shape, kind).all(|it| it.cells() != [*cell]);
            let sides = [(-1, 0), (0, -1), (0, 1), (1, 0)].into_iter();
            let others = Vec::from_iter(sides.filter_map(|(rows, columns)| places[0].step(rows, columns, order)).filter(is_open));
            let relation = if kind == Kind::Minimum { "lower" } else { "higher" };
            if others.is_empty() { format!("{all} is free") } else { format!("{all} is {relation} than {}", cells(&others)) }
        }
        (_, Kind::SumCage | Kind::LittleKiller | Kind::ProductCage) if places.len() > 2 => {
            constraint.clause_of_kind() + ", and may repeat a number where the other rules allow"
        }
        (_, Kind::Quadruple) => constraint.clause_of_kind() + ", each at least as often as it is listed",
        (_, Kind::Thermometer) => format!("each of {all} is higher than the one before it"),
        (_, Kind::SlowThermometer) => format!("each of {all} is at least as high as the one before it"),
        (_, Kind::Between) => format!("on the line {all}, each inner number is strictly between the first and the last"),
        (_, Kind::Lockout) => format!(
            "on the line {all}, the first and last numbers differ by at least {}, and each inner one is higher than both or lower than both",
            order / 2
        ),
        (_, Kind::Renban) => format!("{} hold different numbers that are consecutive, in any order", each_once(places)),
        (_, Kind::Nabner) => format!("any two of {} differ by 2 or more", each_once(places)),
        (_, Kind::RegionSum) => {
            let path = match places {
                [first, rest @ ..] if rest.last() == Some(first) => {
                    format!("the closed loop {}, whose last cell joins its first,", cells(rest))
                }
                _ => format!("the line {all}"),
            };
            format!(
                "the borders of boxes or regions cut {path} into stretches, and all stretches that lie in a box or region have the same sum"
            )
        }
        (_, Kind::Entropic) => {
            let third = (order + 1) / 3;
            format!(
                "numbers up to {third} are low, those from {} are high, and the rest are middle; on the line {all}, cells one or two places apart are of different kinds",
                order - third + 1
            )
        }
        (_, Kind::Modular) => format!("on the line {all}, cells one or two places apart have different remainders when divided by 3"),
        (_, Kind::Zipper) => format!(
            "on the line {all}, the first and the last cell, the second and the second last, and so on, all have one sum{}",
            if places.len() % 2 == 1 { ", which is the number in the middle cell" } else { "" }
        ),
        (_, Kind::Sandwich) => format!("in {}, the numbers strictly between the 1 and the {order} sum to {clue}", edge(constraint).0),
        (_, Kind::XSum) => {
            let (line, side) = edge(constraint);
            format!("in {line}, the first X numbers from the {side} sum to {clue}, where X is the number in {}", places[0])
        }
        (_, Kind::Skyscraper) => {
            let (line, side) = edge(constraint);
            format!("in {line}, read from the {side}, exactly {clue} of the numbers, counting the first, are higher than all before them")
        }
        (_, Kind::RowIndexer) => {
            format!("if {all} is X, then row X, column {} is {}", places[0].column() + 1, places[0].row() + 1)
        }
        (_, Kind::ColumnIndexer) => {
            format!("if {all} is X, then row {}, column X is {}", places[0].row() + 1, places[0].column() + 1)
        }
        (_, Kind::BoxIndexer) => {
            let region = Vec::from_iter(shape.region_of(places[0]).and_then(|it| shape.unit_cells(it)).into_iter().flatten());
            let place = region.partition_point(|&it| it <= places[0]);
            format!("if {all} is X, then cell number X among {} is {place}", cells(&region))
        }
        _ => constraint.clause_of_kind(),
    }
}

/// The cells of a path that may return to one, for a rule that counts it once.
fn each_once(path: &[Cell]) -> String {
    let mut seen = BTreeSet::new();
    cells(&Vec::from_iter(path.iter().copied().filter(|&cell| seen.insert(cell))))
}

fn of_kind(shape: &Shape, kind: Kind) -> impl Iterator<Item = &Constraint> {
    shape.constraints().iter().filter(move |it| it.kind() == kind)
}

/// The line of a clue outside the grid, and the side that the clue is on.
fn edge(clue: &Constraint) -> (Unit, &'static str) {
    let first = clue.cells()[0];
    match clue.direction() {
        Some((0, 1)) => (Unit::Row(first.row()), "left"),
        Some((0, _)) => (Unit::Row(first.row()), "right"),
        Some((1, _)) => (Unit::Column(first.column()), "top"),
        _ => (Unit::Column(first.column()), "bottom"),
    }
}

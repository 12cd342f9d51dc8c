//! Rules that are data, so that a setter can state one that has no kind of its own.

use std::sync::Arc;

use super::automaton::Automaton;
use super::constraint::Constraint;
use super::kind::{ConstraintKind as Kind, Extent};
use crate::error::counted;
use crate::{Cell, Error};

/// The most combinations that [`Constraint::table_from_fn`] tries: six cells of a 9×9.
const MAX_COMBINATIONS: usize = 600_000;

/// With these, no sum over a whole grid can overflow 32 bits.
const MAX_WEIGHT: u32 = 10_000;
const MAX_TOTAL: u32 = 100_000_000;

/// How deep one any-of may lie in others. Published puzzles need two levels.
pub(crate) const MAX_NESTING: usize = 8;

/// The data of a custom [`Constraint`], from [`Constraint::rule`].
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum CustomRule {
    /// The cells hold one of these rows of values.
    Table(Vec<Vec<u8>>),
    /// The cells, each times its weight, add up to a total.
    WeightedSum {
        /// One for each cell.
        weights: Vec<i32>,
        /// What they add up to.
        total: i32,
    },
    /// It accepts the values of the cells, in their order.
    Automaton(Automaton),
    /// All the constraints of at least one of these options hold.
    AnyOf(Vec<Vec<Constraint>>),
}

/// A rule with its setter's words. Constraints that differ only in their cells share one.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Custom {
    rule: CustomRule,
    name: Option<String>,
    sentence: Option<String>,
}

/// Custom rules.
///
/// ```
/// use grid_core::{Cell, Constraint, Grid, Shape};
///
/// let cells = [Cell::new(0, 0), Cell::new(0, 1), Cell::new(0, 2)];
/// let rule = Constraint::table_from_fn(cells, 4, |it| it[1] > it[0].max(it[2]))?.named("peak");
/// let grid: Grid = "1 2 3 4\n. . . .\n. . . .\n. . . .".parse()?;
/// let grid = grid.with_shape(Shape::sudoku(2, 2)?.with_constraints([rule])?)?;
/// assert_eq!(grid.check().reasons()[0], "the peak at r1c1 does not allow 1, 2, 3");
/// # Ok::<(), grid_core::Error>(())
/// ```
impl Constraint {
    /// `cells` hold one of these `rows` of values.
    pub fn table(
        cells: impl IntoIterator<Item = Cell>,
        rows: impl IntoIterator<Item = impl Into<Vec<u8>>>,
    ) -> Self {
        Self::of_rule(CustomRule::Table(rows.into_iter().map(Into::into).collect()), cells)
    }

    /// `cells` hold values from 1 to `order` that the function `allows`.
    ///
    /// # Errors
    /// If there are more than 600,000 combinations to try. Use an [`automaton`](Self::automaton) then.
    pub fn table_from_fn(
        cells: impl IntoIterator<Item = Cell>,
        order: usize,
        mut allows: impl FnMut(&[u8]) -> bool,
    ) -> Result<Self, Error> {
        let cells: Vec<_> = cells.into_iter().collect();
        Ok(Self::table(cells.iter().copied(), rows_where(cells.len(), order, &mut allows)?))
    }

    /// The cells of `terms`, each times its weight, add up to `total`.
    pub fn weighted_sum(terms: impl IntoIterator<Item = (i32, Cell)>, total: i32) -> Self {
        let (weights, cells): (_, Vec<_>) = terms.into_iter().unzip();
        Self::of_rule(CustomRule::WeightedSum { weights, total }, cells)
    }

    /// `automaton` accepts the values of `cells`, in their order.
    pub fn automaton(cells: impl IntoIterator<Item = Cell>, automaton: Automaton) -> Self {
        Self::of_rule(CustomRule::Automaton(automaton), cells)
    }

    /// All the constraints of at least one of the `options` hold. None may be a region, an extra
    /// region, or a rule for the whole grid.
    pub fn any_of(options: impl IntoIterator<Item = Vec<Self>>) -> Self {
        let options: Vec<_> = options.into_iter().collect();
        let mut cells: Vec<_> = options.iter().flatten().flat_map(Self::cells).copied().collect();
        cells.sort_unstable();
        cells.dedup();
        Self::of_rule(CustomRule::AnyOf(options), cells)
    }

    pub(crate) fn of_rule(rule: CustomRule, cells: impl IntoIterator<Item = Cell>) -> Self {
        let kind = match rule {
            CustomRule::Table(_) => Kind::Table,
            CustomRule::WeightedSum { .. } => Kind::WeightedSum,
            CustomRule::Automaton(_) => Kind::Automaton,
            CustomRule::AnyOf(_) => Kind::AnyOf,
        };
        let custom = Some(Arc::new(Custom { rule, name: None, sentence: None }));
        Self { custom, ..Self::new(kind, cells) }
    }

    /// The same rule for other `cells`. An any-of keeps its own, which are those of its options.
    #[must_use]
    pub fn on(&self, cells: impl IntoIterator<Item = Cell>) -> Self {
        match self.kind {
            Kind::AnyOf => self.clone(),
            kind => Self { cells: Self::new(kind, cells).cells, ..self.clone() },
        }
    }

    /// The same custom rule, which messages call by this `name`. Other kinds keep their own.
    #[must_use]
    pub fn named(mut self, name: impl Into<String>) -> Self {
        if let Some(custom) = &mut self.custom {
            Arc::make_mut(custom).name = words(name.into());
        }
        self
    }

    /// The same custom rule, which this `sentence` states for people. Other kinds keep their own.
    #[must_use]
    pub fn described(mut self, sentence: impl Into<String>) -> Self {
        if let Some(custom) = &mut self.custom {
            Arc::make_mut(custom).sentence = words(sentence.into());
        }
        self
    }

    /// The data of a custom rule.
    pub fn rule(&self) -> Option<&CustomRule> {
        Some(&self.custom.as_ref()?.rule)
    }

    /// The name that a custom rule was [given](Self::named).
    pub fn name(&self) -> Option<&str> {
        self.custom.as_ref()?.name.as_deref()
    }

    /// The sentence that a custom rule was [given](Self::described).
    pub fn sentence(&self) -> Option<&str> {
        self.custom.as_ref()?.sentence.as_deref()
    }

    /// Itself and the constraints in its options, at any depth.
    pub(super) fn with_parts(&self) -> Vec<&Self> {
        let mut all = vec![self];
        if let Some(CustomRule::AnyOf(options)) = self.rule() {
            all.extend(options.iter().flatten().flat_map(Self::with_parts));
        }
        all
    }

    /// Whether it refers to blocks, so that a grid with unstated rules must be a Sudoku.
    pub(crate) fn implies_blocks(&self) -> bool {
        self.with_parts().iter().any(|it| it.kind.implies_blocks())
    }

    /// How many numbers and characters a custom rule holds, with the cells of any options.
    pub(crate) fn size(&self) -> usize {
        let text =
            [self.name(), self.sentence()].into_iter().flatten().map(str::len).sum::<usize>();
        text + match self.rule() {
            Some(CustomRule::Table(rows)) => rows.iter().map(Vec::len).sum(),
            Some(CustomRule::Automaton(it)) => 3 * it.transitions().len() + it.accepting().len(),
            Some(CustomRule::AnyOf(options)) => {
                let own = |it: &Self| 1 + it.cells().len() + it.size();
                options.len() + options.iter().flatten().map(own).sum::<usize>()
            }
            Some(CustomRule::WeightedSum { .. }) | None => 0,
        }
    }

    /// Whether the data of a custom rule fits its cells, in a grid of `order` and at this `depth` of any-ofs.
    pub(super) fn validate_rule(&self, order: usize, depth: usize) -> Result<(), Error> {
        let is_illegal = |value: &u8| !(1..=order).contains(&usize::from(*value));
        let illegal = |value| format!("has the value {value}, expected 1 to {order}");
        let fault = match self.rule() {
            None => self.kind.is_custom().then(|| "lacks its data".into()),
            Some(CustomRule::Table(rows)) => {
                match rows.iter().find(|it| it.len() != self.cells.len()) {
                    Some(row) => Some(format!(
                        "has a row of {}, expected one for each cell",
                        counted(row.len(), "value")
                    )),
                    None => rows.iter().flatten().copied().find(is_illegal).map(illegal),
                }
            }
            Some(CustomRule::WeightedSum { weights, .. }) if weights.len() != self.cells.len() => {
                Some("needs a total, and then a weight for each cell".into())
            }
            Some(CustomRule::WeightedSum { weights, total }) => {
                let is_large = weights.iter().any(|it| it.unsigned_abs() > MAX_WEIGHT)
                    || total.unsigned_abs() > MAX_TOTAL;
                is_large.then(|| {
                    format!("is limited to weights of ±{MAX_WEIGHT} and a total of ±{MAX_TOTAL}")
                })
            }
            Some(CustomRule::Automaton(it)) => {
                it.transitions().iter().map(|it| it.value).find(is_illegal).map(illegal)
            }
            Some(CustomRule::AnyOf(_)) if depth == MAX_NESTING => {
                Some(format!("lies in more than {MAX_NESTING} others"))
            }
            Some(CustomRule::AnyOf(options)) => {
                let mut inner = options.iter().flatten();
                inner.clone().try_for_each(|it| it.validate_at(order, depth + 1))?;
                let adds_units = |kind: Kind| {
                    kind.extent() == Extent::Grid
                        || matches!(kind, Kind::Region | Kind::ExtraRegion)
                };
                inner
                    .find(|it| adds_units(it.kind))
                    .map(|it| format!("cannot have the rule {} in an option", it.kind))
            }
        };
        fault.map_or(Ok(()), |fault| Err(self.error(&fault)))
    }
}

/// `text` on one line, with no character that a terminal would obey, unless that leaves nothing.
fn words(text: String) -> Option<String> {
    let words =
        text.split(|c: char| c.is_whitespace() || c.is_control()).filter(|it| !it.is_empty());
    Some(words.collect::<Vec<_>>().join(" ")).filter(|it| !it.is_empty())
}

/// The rows of so many values from 1 to `order` that the function `allows`.
fn rows_where(
    length: usize,
    order: usize,
    allows: &mut dyn FnMut(&[u8]) -> bool,
) -> Result<Vec<Vec<u8>>, Error> {
    let count = order
        .checked_pow(length.min(64) as u32)
        .filter(|&it| it <= MAX_COMBINATIONS && order <= u8::MAX.into());
    let count = count.ok_or_else(|| {
        Error::limit(format!("a table is limited to {MAX_COMBINATIONS} combinations to try"))
    })?;
    let row = |mut number: usize| {
        let mut row = vec![0; length];
        for value in row.iter_mut().rev() {
            (*value, number) = ((number % order) as u8 + 1, number / order);
        }
        row
    };
    Ok((0..count).map(row).filter(|row| allows(row)).collect())
}

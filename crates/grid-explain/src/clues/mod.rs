//! The rules of a variant, as *clues*: facts about a few cells, beyond what the units say.
//!
//! They come from the [`Model`] of `grid-rules`, so the techniques know each primitive and no rule.
//! Only the wording tells one kind of rule from another.

mod bounds;
mod condition;
mod filter;
mod search;
pub(crate) mod wording;

use std::rc::Rc;

use grid_core::{Constraint, ConstraintKind as Kind, Shape, Unit};
use grid_rules::{Fact, Model, Primitive, Source, Values};
use rustc_hash::FxHashMap;

pub(crate) use self::condition::Condition;
use self::filter::Filter;
use crate::board::{Board, Mark, Moment};
use crate::layout::Layout;
use crate::mask::members;
use crate::words::distinct;

/// How people reason about a clue.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Style {
    /// One cell is limited to some digits.
    Restriction,
    /// Its cells differ.
    Differ,
    /// Each digit of one cell needs a partner in the other.
    Pair,
    Thermometer,
    /// What matters is which digits it holds, in any order.
    Cage,
    /// A sum that is not a cage's, such as an arrow.
    Sum,
    /// Any other rule about several cells.
    Line,
    /// The sum of the cells that some cages leave of some units.
    Innies,
    /// Two groups hold the same digits, by the law of leftovers.
    Leftovers,
}

impl Style {
    pub(crate) const COUNT: usize = Self::Leftovers as usize + 1;
}

pub(crate) struct Clue {
    pub(crate) cells: Vec<usize>,
    pub(crate) filter: Filter,
    pub(crate) style: Style,
    /// The constraint that states it, or the cages that it is derived from.
    pub(crate) sources: Vec<usize>,
    /// The units that it is derived from.
    pub(crate) units: Vec<Unit>,
    /// Further constraints by which some of its cells differ.
    pub(crate) separators: Vec<usize>,
}

pub(crate) struct Clues {
    pub(crate) shape: Shape,
    /// The stated ones, and then the derived.
    pub(crate) all: Vec<Clue>,
    of_style: [Vec<usize>; Style::COUNT],
    of_cell: Vec<Vec<usize>>,
    /// Whether they say all that the rules do.
    is_complete: bool,
}

/// For two cells in no common unit, the lower first, a constraint by which they differ.
type Separators = FxHashMap<(usize, usize), usize>;

impl Clues {
    /// The clues of `shape`, unless it has only units to reason about.
    pub(crate) fn of(shape: &Shape, layout: &Layout) -> Option<Rc<Self>> {
        let model = Model::new(Some(shape).filter(|it| it.plain().is_none())?)?;
        let model = model.with_facts_for_people();
        let stated = stated_facts(shape, layout, &model);
        let separators = separators(&stated, layout);
        let builder = Builder { shape, layout, separators };
        let mut all = builder.stated(&stated);
        all.extend(model.facts().iter().filter_map(|fact| builder.derived(fact, &model)));
        all.retain(|clue| !clue.cells.is_empty());

        let mut of_style: [Vec<_>; _] = Default::default();
        let mut of_cell = vec![Vec::new(); layout.cells().len()];
        for (nth, clue) in all.iter().enumerate() {
            of_style[clue.style as usize].push(nth);
            distinct(clue.cells.iter()).into_iter().for_each(|&cell| of_cell[cell].push(nth));
        }
        let (shape, is_complete) = (shape.clone(), model.is_complete());
        (!all.is_empty() || !is_complete)
            .then(|| Rc::new(Self { shape, all, of_style, of_cell, is_complete }))
    }

    pub(crate) fn of_style(&self, style: Style) -> impl Iterator<Item = &Clue> {
        self.of_style[style as usize].iter().map(|&nth| &self.all[nth])
    }

    /// The numbers of the clues that `cell` is in.
    pub(crate) fn of_cell(&self, cell: usize) -> &[usize] {
        &self.of_cell[cell]
    }

    /// The clues of `cell` that the puzzle states.
    pub(crate) fn stated_at(&self, cell: usize) -> impl Iterator<Item = &Clue> {
        self.of_cell[cell].iter().map(|&nth| &self.all[nth]).take_while(|it| it.units.is_empty())
    }

    /// Whether a rule besides the units may depend on `cell`.
    pub(crate) fn touch(&self, cell: usize) -> bool {
        !self.is_complete || self.stated_at(cell).next().is_some()
    }

    /// The constraint that states `clue`, unless it is derived.
    pub(crate) fn constraint(&self, clue: &Clue) -> Option<&Constraint> {
        clue.units.is_empty().then(|| &self.shape.constraints()[clue.sources[0]])
    }
}

impl Clue {
    /// The candidates of each cell on `board`. A filled cell has its digit.
    pub(crate) fn candidates(&self, board: &Board) -> Vec<Values> {
        self.cells.iter().map(|&cell| board.values(cell)).collect()
    }

    pub(crate) fn blanks(&self, board: &Board) -> usize {
        self.cells.iter().filter(|&&cell| board.digits(cell) != 0).count()
    }

    /// The places of its blanks among its cells.
    pub(crate) fn blank_places(&self, board: &Board) -> Vec<usize> {
        (0..self.cells.len()).filter(|&place| board.digits(self.cells[place]) != 0).collect()
    }

    pub(crate) fn has_changed(&self, board: &Board, since: Moment) -> bool {
        self.cells.iter().any(|&cell| board.has_cell_changed(cell, since))
    }

    /// The marks of its cells that are in `before`, and not in `after`.
    pub(crate) fn lost(&self, before: &[Values], after: &[Values]) -> Vec<Mark> {
        let cells = self.cells.iter().zip(before.iter().zip(after));
        distinct(cells.flat_map(|(&cell, (before, after))| {
            members((before & !after).into()).map(move |digit| Mark { cell, digit })
        }))
    }

    /// All the constraints that it rests on.
    pub(crate) fn constraints(&self) -> impl Iterator<Item = usize> {
        self.sources.iter().chain(&self.separators).copied()
    }
}

/// The constraint that adds `unit` to `shape`, if one does.
pub(crate) fn source_of(unit: Unit, shape: &Shape) -> Option<usize> {
    let constraints = shape.constraints();
    let of_kind = |kind| constraints.iter().position(|it| it.kind() == kind);
    let with_cells = |kind| {
        let cells: Vec<_> = shape.unit_cells(unit)?.collect();
        constraints.iter().position(|it| it.kind() == kind && it.cells() == cells)
    };
    match unit {
        Unit::Region(_) => with_cells(Kind::Region),
        Unit::Diagonal(0) => of_kind(Kind::FallingDiagonal),
        Unit::Diagonal(_) => of_kind(Kind::RisingDiagonal),
        Unit::DisjointGroup(_) => of_kind(Kind::Disjoint),
        Unit::ExtraRegion(_) => with_cells(Kind::ExtraRegion).or_else(|| of_kind(Kind::Windoku)),
        Unit::HiddenWindow { .. } => of_kind(Kind::Windoku),
        _ => None,
    }
}

/// The primitives that constraints state, each with its constraint, and the units that `layout`
/// had no room for.
fn stated_facts<'a>(
    shape: &Shape,
    layout: &Layout,
    model: &'a Model,
) -> Vec<(&'a Primitive, usize)> {
    let source = |fact: &Fact| match *fact.source() {
        Source::Constraint(place) => Some(place),
        Source::Unit(unit) if !layout.has_unit(unit) => source_of(unit, shape),
        _ => None,
    };
    model.facts().iter().filter_map(|fact| Some((fact.primitive(), source(fact)?))).collect()
}

fn separators(stated: &[(&Primitive, usize)], layout: &Layout) -> Separators {
    let mut separators = Separators::default();
    for &(primitive, source) in stated {
        let Primitive::Differ(cells) = primitive else { continue };
        for (nth, &later) in cells.iter().enumerate() {
            let pairs = cells[..nth].iter().map(|&earlier| (earlier.into(), later.into()));
            for pair in pairs.filter(|&(one, other)| !layout.sees(one, other)) {
                separators.entry(pair).or_insert(source);
            }
        }
    }
    separators
}

struct Builder<'a> {
    shape: &'a Shape,
    layout: &'a Layout,
    separators: Separators,
}

impl Builder<'_> {
    fn separator(&self, one: usize, other: usize) -> Option<usize> {
        self.separators.get(&(one.min(other), one.max(other))).copied()
    }

    fn differ(&self, one: usize, other: usize) -> bool {
        self.layout.sees(one, other) || self.separator(one, other).is_some()
    }

    fn clue(
        &self,
        (cells, condition): (Vec<usize>, Condition),
        style: Style,
        sources: Vec<usize>,
    ) -> Clue {
        // The cells of these differ by their own rule, if that matters at all.
        let is_own = matches!(style, Style::Differ | Style::Thermometer | Style::Leftovers)
            || (style == Style::Cage
                && matches!(
                    self.shape.constraints()[sources[0]].kind(),
                    Kind::Cage | Kind::Renban
                ));
        let mut separators = Vec::new();
        for (nth, &later) in
            cells.iter().enumerate().filter(|_| !is_own && !self.separators.is_empty())
        {
            separators.extend(cells[..nth].iter().filter_map(|&it| self.separator(it, later)));
        }
        let separators = distinct(separators.into_iter().filter(|it| !sources.contains(it)));
        let differ = |one, other| style != Style::Thermometer && self.differ(one, other);
        let filter = Filter::new(condition, &cells, &differ);
        Clue { cells, filter, style, sources, units: Vec::new(), separators }
    }

    fn stated(&self, facts: &[(&Primitive, usize)]) -> Vec<Clue> {
        let mut clues = Vec::new();
        for &(primitive, source) in facts {
            let constraint = &self.shape.constraints()[source];
            let (mut cells, condition) = Condition::of(primitive, &|a, b| self.differ(a, b));
            let style = style_of(constraint.kind(), &condition);
            if style == Style::Thermometer {
                // Its pairs all have one relation, so a single clue takes the whole line.
                if clues.last().is_some_and(|it: &Clue| it.style == style && it.sources == [source])
                {
                    continue;
                }
                let order = self.layout.order;
                cells =
                    constraint.cells().iter().map(|it| it.row() * order + it.column()).collect();
            }
            let is_within_unit =
                style == Style::Differ && self.layout.shared_units(&cells).next().is_some();
            if !is_within_unit {
                clues.push(self.clue((cells, condition), style, vec![source]));
            }
        }
        clues
    }

    fn derived(&self, fact: &Fact, model: &Model) -> Option<Clue> {
        let Source::Derived(premises) = fact.source() else { return None };
        let (mut units, mut sources) = (Vec::new(), Vec::new());
        for &premise in premises {
            match *model.facts()[premise].source() {
                Source::Unit(unit) => units.push(unit),
                Source::Constraint(place) => sources.push(place),
                Source::Derived(_) => return None,
            }
        }
        let style = match fact.primitive() {
            Primitive::Linear(_) => Style::Innies,
            // With regular blocks, the leftovers say no more than pointing and claiming.
            Primitive::SameValues(_) if units.iter().any(|it| matches!(it, Unit::Region(_))) => {
                Style::Leftovers
            }
            _ => return None,
        };
        let condition = Condition::of(fact.primitive(), &|a, b| self.differ(a, b));
        (!units.is_empty())
            .then(|| Clue { units, ..self.clue(condition, style, distinct(sources.into_iter())) })
    }
}

fn style_of(kind: Kind, condition: &Condition) -> Style {
    match (kind, condition) {
        (_, Condition::Allowed(_)) => Style::Restriction,
        (_, Condition::Differ) => Style::Differ,
        (Kind::Cage | Kind::SumCage | Kind::ProductCage | Kind::Renban, _) => Style::Cage,
        (Kind::DifferenceCage | Kind::QuotientCage, _) => Style::Cage,
        (Kind::Thermometer | Kind::SlowThermometer, _) => Style::Thermometer,
        (Kind::Xv, _) | (_, Condition::Path(_)) => Style::Pair,
        (_, Condition::Sum { .. }) => Style::Sum,
        _ => Style::Line,
    }
}

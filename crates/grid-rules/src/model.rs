//! The facts of a shape.

use grid_core::{Shape, Unit};

use crate::implied::User;
use crate::lowering::Lowering;
use crate::{Primitive, implied};

/// All the rules of a shape, as facts about its cells. The default has none, and is not complete.
#[derive(Clone, Debug, Default)]
pub struct Model {
    order: usize,
    facts: Vec<Fact>,
    is_complete: bool,
}

/// Something that holds in every solution, and why.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fact {
    pub(crate) primitive: Primitive,
    pub(crate) source: Source,
}

/// A fact's place in [`Model::facts`].
pub type FactId = usize;

/// Where a [`Fact`] comes from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    /// A row, a column, a block or a unit that a constraint adds.
    Unit(Unit),
    /// The one at this place in [`Shape::constraints`], from 0.
    Constraint(usize),
    /// These earlier facts imply it.
    Derived(Vec<FactId>),
}

impl Fact {
    /// What holds.
    pub fn primitive(&self) -> &Primitive {
        &self.primitive
    }

    /// Why it does.
    pub fn source(&self) -> &Source {
        &self.source
    }
}

impl Model {
    /// The facts that `shape` states, unless it is larger than [a variant may be](Shape::MAX_VARIANT_ORDER).
    pub fn new(shape: &Shape) -> Option<Self> {
        let order = Some(shape.order()).filter(|&order| order <= Shape::MAX_VARIANT_ORDER)?;
        let mut lowering = Lowering::new(shape);
        let of_unit = |unit| Fact {
            primitive: Primitive::Differ(lowering.indexes_of(unit)),
            source: Source::Unit(unit),
        };
        let mut facts: Vec<_> = shape.units().map(of_unit).collect();
        for (place, constraint) in shape.constraints().chunks(1).enumerate() {
            let fact = |primitive| Fact { primitive, source: Source::Constraint(place) };
            facts.extend(lowering.primitives_of(constraint).into_iter().map(fact));
        }
        Some(Self { order, facts, is_complete: lowering.is_complete })
    }

    /// The same model, with [derived](Source::Derived) facts that help a search: hidden
    /// units, the law of leftovers, and the sums of innies and outies.
    #[must_use]
    pub fn with_implied_facts(mut self) -> Self {
        implied::add(self.order, &mut self.facts, User::Search);
        self
    }

    /// The same model, with the [derived](Source::Derived) facts that a person would use. Unlike
    /// [those for a search](Self::with_implied_facts), they include innies and outies apart as well
    /// as together, and each sum comes from as few units as it can.
    #[must_use]
    pub fn with_facts_for_people(mut self) -> Self {
        implied::add(self.order, &mut self.facts, User::Person);
        self
    }

    /// Its facts: those of the units first, then those of each constraint, then any derived ones.
    pub fn facts(&self) -> &[Fact] {
        &self.facts
    }

    /// Whether the facts allow only solutions. They allow more if a shape has so many large clues
    /// that some were left out.
    pub fn is_complete(&self) -> bool {
        self.is_complete
    }
}

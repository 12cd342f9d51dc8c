//! Rules that do not yet know a grid's size.

use std::str::FromStr;

use crate::error::quoted;
use crate::rules::{has_regions, parse_list, split_rules};
use crate::{Constraint, Error, ErrorKind, RulesSource, Shape};

/// How to choose the [`Shape`] of each grid that is read.
///
/// It parses from `auto`, `mudoku` (or `latin`), `sudoku`, and whatever a [`Shape`] does.
/// Constraints may follow those words or stand alone, as in `diagonal, anti-knight`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rules {
    /// Follow the input where it says. Otherwise the rules are [unstated](Shape::unstated).
    #[default]
    Auto,
    /// Rows and columns only.
    Mudoku,
    /// Sudoku, with the blocks that the input gives or else the default ones.
    Sudoku,
    /// This shape and no other.
    Exactly(Shape),
    /// Those rules, and these constraints too. Constraints that the input states are always kept.
    With(Box<Self>, Vec<Constraint>),
}

impl Rules {
    /// The shape that these rules give a grid of `order`.
    ///
    /// # Errors
    /// If they cannot apply to that order.
    pub fn shape(&self, order: usize) -> Result<Shape, Error> {
        match self {
            Self::Auto => Shape::unstated(order),
            Self::Mudoku => Shape::mudoku(order),
            Self::Sudoku => Shape::sudoku_of_order(order),
            Self::With(rules, constraints) => {
                let rules = match **rules {
                    Self::Auto | Self::Sudoku if has_regions(constraints) => &Self::Mudoku,
                    Self::Auto if constraints.iter().any(Constraint::implies_blocks) => {
                        &Self::Sudoku
                    }
                    _ => rules,
                };
                rules.shape(order)?.with_constraints(constraints.iter().cloned())
            }
            Self::Exactly(shape) if shape.order() == order => Ok(shape.clone()),
            Self::Exactly(shape) => {
                let (side, plain) = (shape.order(), shape.without_constraints());
                let message =
                    format!("this grid is {order}x{order}, expected a {side}x{side} ({plain})");
                Err(Error::dimensions(message))
            }
        }
    }

    /// The shape that these rules make of one that a grid already has, as they would of a file's.
    ///
    /// # Errors
    /// If they cannot apply to its order.
    pub fn over(&self, shape: &Shape) -> Result<Shape, Error> {
        self.or(&Self::Exactly(shape.clone())).shape(shape.order())
    }

    /// These rules, and the constraints with these `names`, such as `diagonal` and `anti-knight`.
    ///
    /// # Errors
    /// If one is unknown.
    pub fn with_variants(self, names: &[impl AsRef<str>]) -> Result<Self, Error> {
        let lists = names.iter().map(|name| parse_list(name.as_ref()));
        Ok(self.with(lists.collect::<Result<Vec<_>, _>>()?.concat()))
    }

    /// These rules, with what they leave open taken from `weaker`.
    #[inline]
    pub(crate) fn or(&self, weaker: &Self) -> Self {
        match (self, weaker) {
            (Self::Auto, Self::Auto) => Self::Auto,
            (Self::Auto, rules) | (rules, Self::Auto) => rules.clone(),
            _ => self.merged(weaker),
        }
    }

    fn merged(&self, weaker: &Self) -> Self {
        let ((own, mut constraints), (other, further)) = (self.parts(), weaker.parts());
        constraints.extend(further);
        match (own, other) {
            (Self::Auto, other) => other,
            (Self::Sudoku, Self::Exactly(shape)) if shape.block_size().is_some() => {
                Self::Exactly(shape.with_source(RulesSource::Stated))
            }
            (own, _) => own,
        }
        .with(constraints)
    }

    /// What they say of blocks, and their constraints.
    pub(crate) fn parts(&self) -> (Self, Vec<Constraint>) {
        match self {
            Self::Exactly(shape) => {
                (Self::Exactly(shape.without_constraints()), shape.constraints().to_vec())
            }
            Self::With(rules, constraints) => {
                let (plain, inner) = rules.parts();
                (plain, [&inner[..], constraints].concat())
            }
            plain => (plain.clone(), Vec::new()),
        }
    }

    #[inline]
    pub(crate) fn with(self, constraints: Vec<Constraint>) -> Self {
        if constraints.is_empty() { self } else { Self::With(Box::new(self), constraints) }
    }

    /// Whether they have constraints, and name no size.
    pub(crate) fn suit_any_order(&self) -> bool {
        matches!(self, Self::With(rules, _) if !matches!(rules.parts().0, Self::Exactly(_)))
    }

    /// Whether they leave the blocks to a guess.
    #[inline]
    pub(crate) fn are_open(&self) -> bool {
        match self {
            Self::With(rules, constraints) => rules.are_open() && !has_regions(constraints),
            rules => matches!(rules, Self::Auto),
        }
    }
}

impl FromStr for Rules {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (written, (plain, constraints)) = (text.trim(), split_rules(text.trim()));
        // No setting can stand in for constraints, and the kind tells the reader so.
        let is_variant = !constraints.is_empty();
        let unsupported = |error: Error| {
            if is_variant { Error::unsupported(error.message()) } else { error }
        };
        let constraints = parse_list(constraints).map_err(unsupported)?;
        match (plain.to_lowercase().as_str(), written.parse::<Shape>()) {
            ("", _) if !constraints.is_empty() => Ok(Self::Auto.with(constraints)),
            ("auto", _) => Ok(Self::Auto.with(constraints)),
            ("mudoku" | "latin" | "latin square", _) => Ok(Self::Mudoku.with(constraints)),
            ("sudoku", _) => Ok(Self::Sudoku.with(constraints)),
            (_, Ok(shape)) => Ok(Self::Exactly(shape)),
            (_, Err(error)) if error.kind() != ErrorKind::Syntax => Err(error),
            _ => {
                let expected = "expected `mudoku`, `sudoku`, or blocks as in `sudoku 2x3`, and then any variants";
                let message = format!("unknown rules {}: {expected}", quoted(written));
                Err(Error::syntax(message))
            }
        }.map_err(unsupported)
    }
}

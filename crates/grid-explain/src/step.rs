//! One deduction, as data and as a sentence.

use std::fmt;

use grid_core::{Cell, Shape, Unit};

use crate::clues::source_of;
use crate::words::{distinct, list};
use crate::{Basis, Candidate, Link, Rating, Technique};

/// One deduction. It displays as a sentence, then any chains, then any inner steps.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Step {
    pub(crate) technique: Technique,
    pub(crate) rating: Rating,
    pub(crate) units: Vec<Unit>,
    pub(crate) pattern: Vec<Candidate>,
    pub(crate) placement: Option<Candidate>,
    pub(crate) eliminations: Vec<Candidate>,
    pub(crate) chains: Vec<Vec<Link>>,
    pub(crate) inner: Vec<Step>,
    pub(crate) constraints: Vec<usize>,
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(crate) phrases: Option<Box<Phrases>>,
    /// The sentence before its conclusion. Most singles have none, and build it when displayed.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(crate) reason: Option<String>,
}

/// The words of a step about a clue, where they differ from those of other steps.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Phrases {
    pub(crate) location: String,
    pub(crate) conclusion: Option<String>,
}

/// The explanation of a [`Step`]. Rating a puzzle does not need it.
#[derive(Default)]
pub(crate) struct Account {
    pub(crate) units: Vec<Unit>,
    pub(crate) pattern: Vec<Candidate>,
    pub(crate) chains: Vec<Vec<Link>>,
    pub(crate) inner: Vec<Step>,
    pub(crate) constraints: Vec<usize>,
    pub(crate) phrases: Option<Phrases>,
    pub(crate) reason: Option<String>,
}

impl Account {
    pub(crate) fn new(pattern: Vec<Candidate>, reason: String) -> Self {
        Self { pattern, reason: Some(reason), ..Self::default() }
    }

    pub(crate) fn concluding(mut self, conclusion: String) -> Self {
        self.phrases.iter_mut().for_each(|it| it.conclusion = Some(conclusion.clone()));
        self
    }
}

impl Step {
    pub(crate) fn removing(technique: Technique, eliminations: Vec<Candidate>) -> Self {
        let (units, pattern, placement, chains, inner, constraints, phrases, reason) =
            Default::default();
        let rating = technique.base_rating();
        Self {
            technique,
            rating,
            units,
            pattern,
            placement,
            eliminations,
            chains,
            inner,
            constraints,
            phrases,
            reason,
        }
    }

    pub(crate) fn placing(technique: Technique, candidate: Candidate) -> Self {
        Self { placement: Some(candidate), ..Self::removing(technique, Vec::new()) }
    }

    /// The step that makes `candidate` true if it `holds`, and else false.
    pub(crate) fn concluding(technique: Technique, candidate: Candidate, holds: bool) -> Self {
        if holds {
            Self::placing(technique, candidate)
        } else {
            Self::removing(technique, vec![candidate])
        }
    }

    pub(crate) fn rated(self, rating: Rating) -> Self {
        Self { rating, ..self }
    }

    pub(crate) fn with(self, account: Account) -> Self {
        let Account { units, pattern, chains, inner, constraints, phrases, reason } = account;
        let phrases = phrases.map(Box::new);
        Self { units, pattern, chains, inner, constraints, phrases, reason, ..self }
    }

    /// Adds to its constraints those that its units, links and inner steps rest on.
    pub(crate) fn complete_constraints(&mut self, shape: &Shape) {
        let (mut units, mut all) = (self.units.clone(), self.constraints.clone());
        for link in self.chains.iter().flatten() {
            match &link.basis {
                Basis::Unit(unit) => units.push(*unit),
                Basis::Pattern { units: own, .. } => units.extend(own),
                Basis::Clue { constraints, .. } => all.extend(constraints),
                _ => {}
            }
        }
        for inner in &mut self.inner {
            inner.complete_constraints(shape);
            all.extend(&inner.constraints);
        }
        all.extend(
            distinct(units.into_iter()).into_iter().filter_map(|unit| source_of(unit, shape)),
        );
        self.constraints = distinct(all.into_iter());
    }

    /// The technique used.
    pub fn technique(&self) -> Technique {
        self.technique
    }

    /// How hard this use of it is.
    pub fn rating(&self) -> Rating {
        self.rating
    }

    /// The units to look in, if the pattern lies in particular ones.
    pub fn units(&self) -> &[Unit] {
        &self.units
    }

    /// The candidates that form the pattern.
    pub fn pattern(&self) -> &[Candidate] {
        &self.pattern
    }

    /// The cells of the pattern, each once, in reading order.
    pub fn cells(&self) -> Vec<Cell> {
        distinct(self.pattern.iter().map(|candidate| candidate.cell))
    }

    /// The value that the step places. The candidates that this excludes are not listed separately.
    pub fn placement(&self) -> Option<Candidate> {
        self.placement
    }

    /// The candidates that the step removes.
    pub fn eliminations(&self) -> &[Candidate] {
        &self.eliminations
    }

    /// For chain techniques, the consequences of each assumption.
    pub fn chains(&self) -> &[Vec<Link>] {
        &self.chains
    }

    /// For nested chains, the steps that hold only under an assumption. [Links](crate::Basis::Inner) cite them.
    pub fn inner(&self) -> &[Step] {
        &self.inner
    }

    /// The constraints that it rests on, as their places in [`Shape::constraints`], ascending.
    pub fn constraints(&self) -> &[usize] {
        &self.constraints
    }

    /// Where to look, without giving the step away: `block 5`, `r1c2 and r4c2`, or `the cage at r1c1`.
    pub fn location(&self) -> String {
        if let Some(phrases) = &self.phrases {
            return phrases.location.clone();
        }
        if self.units.is_empty() { list(self.cells(), "and") } else { list(&self.units, "and") }
    }

    fn write_conclusion(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(Candidate { cell, value }) = self.placement {
            return write!(f, "{cell} is {value}");
        }
        if let Some(conclusion) = self.phrases.as_ref().and_then(|it| it.conclusion.as_ref()) {
            return f.write_str(conclusion);
        }
        let mut removed = self.eliminations.clone();
        removed.sort_by_key(|candidate| candidate.value);
        let clause = |same: &[Candidate]| {
            format!("{} from {}", same[0].value, list(same.iter().map(|c| c.cell), "and"))
        };
        let clauses: Vec<_> = removed.chunk_by(|a, b| a.value == b.value).map(clause).collect();
        write!(f, "remove {}", clauses.join("; "))
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.reason, self.placement, self.units.first()) {
            (Some(reason), ..) => write!(f, "{reason}, so ")?,
            (_, Some(placed), Some(unit)) => {
                write!(f, "{} has only one place in {unit}, so ", placed.value)?
            }
            _ => write!(f, "Every other value is ruled out there, so ")?,
        }
        self.write_conclusion(f)?;
        f.write_str(".")?;
        for chain in &self.chains {
            for (nth, link) in chain.iter().enumerate() {
                let causes = || list(link.causes.iter().map(|&cause| &chain[cause]), "and");
                match link.causes[..] {
                    [] => write!(f, "\n  if {link}")?,
                    [cause] if cause + 1 == nth => {
                        write!(f, "\n     → {link} ({})", link.reason())?
                    }
                    _ => write!(f, "\n     {} → {link} ({})", causes(), link.reason())?,
                }
            }
        }
        for (number, step) in (1..).zip(&self.inner) {
            let text = step.to_string().replace('\n', "\n  ");
            write!(f, "\n  Inner step {number}, {}: {text}", step.technique)?;
        }
        Ok(())
    }
}

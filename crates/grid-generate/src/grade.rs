//! Judging puzzles by a recipe's difficulty.

use grid_core::PlainShape;
use grid_explain::{Difficulty, ExplainError, Explainer};
use grid_solver::{Count, Solver};

use crate::dig::Dig;
use crate::{Grid, Level, Limits, Rating, Recipe, Stop, Technique};

/// The most guesses to prove a variant unique, up to order 9 and above it. Puzzles that take more are
/// far too hard for people.
const PROVING_GUESSES: u64 = 50_000;
const PROVING_GUESSES_IF_LARGE: u64 = 100;
/// The same above order 9 for cages, which need some guesses however easy they are.
const PROVING_GUESSES_IF_CAGED: u64 = 2_000;

/// The plain puzzle that `dig` yields for `recipe`, if any.
pub(crate) fn select(
    dig: &Dig<'_>,
    recipe: &Recipe,
    limits: &Limits,
) -> Result<Option<Grid>, Stop> {
    let fits = |puzzle: &Grid| recipe.clues.contains(&(puzzle.order().pow(2) - puzzle.blanks()));
    let mut puzzle = dig.puzzle_at(dig.depth());
    if !fits(&puzzle) || !recipe.is_graded() {
        return Ok(Some(puzzle).filter(fits));
    }
    let grader = Grader::proving_fully(recipe, limits);
    let mut verdict = grader.verdict(&puzzle)?;

    // Minimal 9×9 Sudokus come in every difficulty but the very lowest. Other shapes are mostly too
    // hard when fully dug, so bisect for an earlier stage that is easy enough.
    let stays_minimal =
        recipe.plain() == Some(PlainShape::CLASSIC) && grader.ceiling >= Rating::from_tenths(12);
    if !stays_minimal && !verdict.is_solvable() {
        let (mut easy_enough, mut too_hard) = (0, dig.depth());
        while too_hard - easy_enough > 1 {
            let middle = easy_enough.midpoint(too_hard);
            if grader.verdict(&dig.puzzle_at(middle))?.is_solvable() {
                easy_enough = middle;
            } else {
                too_hard = middle;
            }
        }
        puzzle = dig.puzzle_at(easy_enough);
        verdict = grader.verdict(&puzzle)?;
    }
    Ok((fits(&puzzle) && verdict == Verdict::Fits).then_some(puzzle))
}

impl Recipe {
    /// Whether `puzzle` has one solution, and the ratings and technique that this asks for.
    ///
    /// # Errors
    /// If a limit is reached first.
    pub fn fits_difficulty(&self, puzzle: &Grid, limits: &Limits) -> Result<bool, Stop> {
        let any = self.clone().ratings(Rating::from_tenths(0)..=Rating::from_tenths(u8::MAX));
        let grader = Grader::proving_fully(if self.is_graded() { self } else { &any }, limits);
        match grader.explainer.rate(puzzle) {
            Ok(difficulty) => Ok(grader.judge(difficulty) == Verdict::Fits),
            Err(ExplainError::Stopped(stop)) => Err(stop),
            Err(_) => Ok(false),
        }
    }
}

/// How a puzzle compares with a recipe.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Verdict {
    Fits,
    /// It is unique and not too hard, but too easy or of another technique.
    TooEasy,
    /// It is too hard, or not unique.
    TooHard,
    /// The guesses ran out before it was proved unique.
    Undecided,
}

impl Verdict {
    pub(crate) fn is_solvable(self) -> bool {
        matches!(self, Self::Fits | Self::TooEasy)
    }
}

pub(crate) struct Grader<'a> {
    recipe: &'a Recipe,
    limits: Limits,
    explainer: Explainer,
    /// The highest rating that could be accepted.
    ceiling: Rating,
    /// Whether rating stops at the lowest wanted rating, so that a lower bound is acceptable.
    stops_at_floor: bool,
}

impl<'a> Grader<'a> {
    /// A grader for variants, which gives up on proofs that take many guesses.
    pub(crate) fn new(recipe: &'a Recipe, limits: &Limits) -> Self {
        let guesses = match recipe.shape.order() {
            ..=9 => PROVING_GUESSES,
            _ if recipe.families.iter().any(|it| it.has_cages()) => PROVING_GUESSES_IF_CAGED,
            _ => PROVING_GUESSES_IF_LARGE,
        };
        Self::proving_fully(recipe, &limits.clone().guesses(guesses))
    }

    fn proving_fully(recipe: &'a Recipe, limits: &Limits) -> Self {
        let of_technique =
            recipe.technique.and_then(|technique| recipe.ratings_of(technique).max());
        let ceilings = recipe.ratings.iter().map(|ratings| *ratings.end()).chain(of_technique);
        let ceiling = ceilings.min().unwrap_or(Rating::from_tenths(u8::MAX));
        let floor = recipe.ratings.as_ref().map(|ratings| *ratings.start());
        let floor = floor.filter(|_| ceiling.tenths() == u8::MAX);
        let below_floor = floor.map(|it| Rating::from_tenths(it.tenths().saturating_sub(1)));
        // A technique about clues is tried at several ratings, and any other only at its lowest.
        let lowest = recipe.technique.filter(|it| !it.needs_clues()).map(Technique::base_rating);
        let explainer = Explainer::new().with_limits(limits.clone());
        let explainer = explainer.with_ceiling(below_floor.or(lowest).unwrap_or(ceiling));
        Self { recipe, limits: limits.clone(), explainer, ceiling, stops_at_floor: floor.is_some() }
    }

    pub(crate) fn verdict(&self, puzzle: &Grid) -> Result<Verdict, Stop> {
        let outcome = match self.recipe.is_graded() {
            true => self.explainer.rate(puzzle).map(|it| self.judge(it)),
            false => match Solver::new().with_limits(self.limits.clone()).count(puzzle, 2) {
                Count::Exact(1) => Ok(Verdict::Fits),
                Count::Stopped(_, stop) => Err(ExplainError::Stopped(stop)),
                _ => Ok(Verdict::TooHard),
            },
        };
        match outcome {
            Ok(verdict) => Ok(verdict),
            Err(ExplainError::Stopped(Stop::Guesses)) => Ok(Verdict::Undecided),
            Err(ExplainError::Stopped(stop)) => Err(stop),
            Err(_) => Ok(Verdict::TooHard),
        }
    }

    /// `None` if a clue that stays for this `verdict` may be needless. Up to order 9 that is allowed
    /// only under a ceiling, which a puzzle so hard to prove would be above.
    pub(crate) fn require_decided(&self, verdict: Verdict) -> Option<()> {
        let has_ceiling = self.ceiling.tenths() < u8::MAX;
        (verdict != Verdict::Undecided || has_ceiling || self.recipe.shape.order() > 9)
            .then_some(())
    }

    /// How far the allowed techniques get from `position`, with no chains.
    pub(crate) fn advance(&self, position: &Grid, solution: &Grid) -> Result<Grid, Stop> {
        let ceiling = self.ceiling.min(*Level::Hard.ratings().end());
        let explainer = Explainer::new().with_limits(self.limits.clone()).with_ceiling(ceiling);
        match explainer.advance(position, solution) {
            Err(ExplainError::Stopped(stop)) => Err(stop),
            reached => Ok(reached.unwrap_or_else(|_| position.clone())),
        }
    }

    fn judge(&self, difficulty: Difficulty) -> Verdict {
        let Recipe { ratings, technique, .. } = self.recipe;
        let is_stuck = difficulty.is_lower_bound() && !self.stops_at_floor;
        if difficulty.rating() > self.ceiling || is_stuck {
            return Verdict::TooHard;
        }
        let fits = ratings.as_ref().is_none_or(|it| it.contains(&difficulty.rating()))
            && technique.is_none_or(|it| difficulty.technique() == Some(it));
        if fits { Verdict::Fits } else { Verdict::TooEasy }
    }
}

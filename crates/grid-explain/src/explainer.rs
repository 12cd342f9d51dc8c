//! Climbing the ladder through a whole puzzle, or to its next value.

use std::fmt;

use grid_core::{Cell, Grid};
use grid_solver::{Limits, Outcome, Solver, Stop};

use crate::board::Board;
use crate::clues::Clues;
use crate::ladder::Climber;
use crate::techniques::position::Setting;
use crate::techniques::singles;
use crate::{Candidate, Difficulty, PencilMarks, Rating, Step, Technique, pruning};

/// Rates, explains and hints. It can be shared among threads.
///
/// Every method first proves that the puzzle has exactly one solution, which
/// some techniques rely on. They start from a grid's [pencil marks](Grid::candidates), and
/// uniqueness is proved within those, so it does not matter why a candidate is missing.
#[derive(Clone, Debug, Default)]
pub struct Explainer {
    limits: Limits,
    ceiling: Option<Rating>,
    effort: Option<u64>,
}

/// The steps that solve a puzzle, or as many as were found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Explanation {
    steps: Vec<Step>,
    difficulty: Difficulty,
}

/// What a player should do next.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Hint {
    /// Mend these cells: each holds a wrong value, or has lost its given.
    Mistakes(Vec<Cell>),
    /// The steps up to the next value that can be placed, which the last one places.
    Steps(Vec<Step>),
    /// No value can be placed without a step at least this hard.
    Beyond(Rating),
    /// The grid is full and right.
    Solved,
    /// Put these back among the pencil marks: each is the true value of its cell.
    Struck(Vec<Candidate>),
}

/// Why a puzzle got no rating, explanation or hint.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ExplainError {
    /// It has no solution.
    Unsolvable,
    /// It has several solutions.
    Multiple,
    /// A limit was reached.
    Stopped(Stop),
    /// The position and its puzzle differ in size.
    Mismatch,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Wanted {
    Rating,
    AllSteps,
    NextValue,
    /// The position that the steps reach, where the solution may not be unique.
    Position,
}

impl Explainer {
    /// An explainer with every technique and no limits.
    pub fn new() -> Self {
        Self::default()
    }

    /// The same explainer under `limits`. A timeout covers one whole call.
    #[must_use]
    pub fn with_limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// The same explainer without the techniques that start above `ceiling`.
    /// Puzzles that need them get a lower bound, far sooner than a rating.
    #[must_use]
    pub fn with_ceiling(self, ceiling: Rating) -> Self {
        Self { ceiling: Some(ceiling), ..self }
    }

    /// The same explainer with a limit of `effort` for the techniques, past which a call is refused
    /// with [`Stop::Guesses`]. Each try of a technique counts 1, and so does each branch of its
    /// search. Unlike time, this limit falls in the same place on every run and every CPU, though
    /// not in every release.
    #[must_use]
    pub fn with_effort(self, effort: u64) -> Self {
        Self { effort: Some(effort), ..self }
    }

    /// The same explainer with a [ceiling](Self::with_ceiling) just below nested chains, which are slow.
    #[must_use]
    pub fn without_nested_chains(self) -> Self {
        self.with_ceiling(Technique::DynamicForcingChainsPlus.base_rating())
    }

    /// How hard `puzzle` is.
    ///
    /// # Errors
    /// If it has not exactly one solution, or if a limit is reached.
    pub fn rate(&self, puzzle: &Grid) -> Result<Difficulty, ExplainError> {
        let limits = self.limits.started();
        let walk = self.walk(puzzle, &solve(puzzle, &limits)?, &limits, Wanted::Rating)?;
        Ok(walk.difficulty)
    }

    /// The outcome of solving `puzzle`, and its [rating](Self::rate), for the cost of solving it once.
    pub fn solve_and_rate(&self, puzzle: &Grid) -> (Outcome, Result<Difficulty, ExplainError>) {
        let limits = self.limits.started();
        let outcome = Solver::new().with_limits(limits.clone()).solve(puzzle);
        let walk = only_solution(outcome.clone(), &limits)
            .and_then(|solution| self.walk(puzzle, &solution, &limits, Wanted::Rating));
        (outcome, walk.map(|it| it.difficulty))
    }

    /// The whole path from `puzzle` to its solution.
    ///
    /// # Errors
    /// As for [`rate`](Self::rate).
    pub fn explain(&self, puzzle: &Grid) -> Result<Explanation, ExplainError> {
        let limits = self.limits.started();
        self.walk(puzzle, &solve(puzzle, &limits)?, &limits, Wanted::AllSteps)
    }

    /// The next move in `position`, a grid that a player has partly filled. Given
    /// the original `puzzle`, it first finds wrong entries, even those that conflict
    /// with nothing yet. Without it, such a position is just unsolvable.
    ///
    /// The move starts from the position's pencil marks, unless a true candidate is missing from
    /// them. That shows without the `puzzle` too, if the values alone have one solution.
    ///
    /// # Errors
    /// As for [`rate`](Self::rate), or if the two grids differ in size.
    pub fn hint(&self, position: &Grid, puzzle: Option<&Grid>) -> Result<Hint, ExplainError> {
        let (limits, values) = (self.limits.started(), position.clone().without_marks());
        let original = puzzle.unwrap_or(&values);
        let position = within_marks_of(original, position).map_err(|_| ExplainError::Mismatch)?;
        let solution = match solve(original, &limits) {
            // The marks are part of the puzzle, as in a Sukaku.
            Err(ExplainError::Multiple | ExplainError::Stopped(Stop::UncertainRules))
                if puzzle.is_none() && position.has_marks() =>
            {
                solve(&position, &limits)?
            }
            solution => solution?,
        };
        let is_wrong =
            |&cell: &Cell| ![solution.get(cell), original.get(cell)].contains(&position.get(cell));
        let mistakes: Vec<_> = original.shape().cells().filter(is_wrong).collect();
        if !mistakes.is_empty() {
            return Ok(Hint::Mistakes(mistakes));
        }
        let struck = struck_truths(&position, &solution);
        if !struck.is_empty() {
            return Ok(Hint::Struck(struck));
        }
        let Explanation { steps, difficulty } =
            self.walk(&position, &solution, &limits, Wanted::NextValue)?;
        Ok(match steps.is_empty() {
            _ if difficulty.is_lower_bound => Hint::Beyond(difficulty.rating),
            true => Hint::Solved,
            false => Hint::Steps(steps),
        })
    }

    /// How far the techniques get from `position`, as its values and pencil marks. `solution` must
    /// be one of its solutions. There may be others, so techniques that rely on there being just one
    /// are left out: if the result is full, that proves it unique.
    ///
    /// # Errors
    /// If `solution` is not a full grid that keeps the givens, marks and rules, or a limit is reached.
    pub fn advance(&self, position: &Grid, solution: &Grid) -> Result<Grid, ExplainError> {
        let report = solution.check_against(position).map_err(|_| ExplainError::Mismatch)?;
        if !report.reasons().is_empty() {
            return Err(ExplainError::Unsolvable);
        }
        let mut marks = PencilMarks::new(position);
        let walk =
            self.walk_as_it_is(position, solution, &self.limits.started(), Wanted::Position)?;
        walk.steps.iter().for_each(|step| marks.apply(step));
        Ok(marks.to_grid())
    }

    /// Walks `grid` under the rules of its `solution`, since solving has settled any that nothing stated.
    fn walk(
        &self,
        grid: &Grid,
        solution: &Grid,
        limits: &Limits,
        wanted: Wanted,
    ) -> Result<Explanation, ExplainError> {
        let grid = grid.clone().with_shape(solution.shape().clone());
        self.walk_as_it_is(&grid.map_err(|_| ExplainError::Mismatch)?, solution, limits, wanted)
    }

    fn walk_as_it_is(
        &self,
        grid: &Grid,
        solution: &Grid,
        limits: &Limits,
        wanted: Wanted,
    ) -> Result<Explanation, ExplainError> {
        let solution: Vec<_> = solution.values().map(|value| value as usize - 1).collect();
        let ceiling = self.ceiling.unwrap_or(Rating::from_tenths(u8::MAX));
        let wants_accounts = matches!(wanted, Wanted::AllSteps | Wanted::NextValue);
        let is_unique = wanted != Wanted::Position;
        let effort = &self.effort.unwrap_or(u64::MAX).into();
        let (mut board, mut steps) = (Board::new(grid), Vec::new());
        let clues = Clues::of(grid.shape(), &board);
        let setting = Setting {
            solution: &solution,
            clues: clues.as_ref(),
            limits,
            effort,
            wants_accounts,
            is_unique,
        };
        let mut climber = Climber::new(setting, ceiling);
        while !board.is_full()
            && let Some(step) = climber.next(&board).map_err(ExplainError::Stopped)?
        {
            board.apply(&step);
            let is_last = wanted == Wanted::NextValue && step.placement.is_some();
            if wanted != Wanted::Rating {
                steps.push(step);
            } else if setting.takes_shortcuts() {
                singles::place_hidden(&mut board, climber.difficulty.rating);
            }
            if is_last {
                break;
            }
        }
        if wants_accounts && clues.is_some() && !climber.difficulty.is_lower_bound {
            steps = pruning::needed(steps, &board);
        }
        if wants_accounts && grid.shape().plain().is_none() {
            steps.iter_mut().for_each(|step| step.complete_constraints(grid.shape()));
        }
        Ok(Explanation { steps, difficulty: climber.difficulty })
    }
}

/// `position` under the rules of `puzzle`, and with no candidate that the puzzle's own marks lack.
/// Uniqueness holds only within those.
fn within_marks_of(puzzle: &Grid, position: &Grid) -> Result<Grid, grid_core::Error> {
    let mut position = position.clone().with_shape(puzzle.shape().clone())?;
    for cell in puzzle.shape().cells().filter(|&cell| puzzle.is_marked(cell)) {
        if position.get(cell) == Some(0) {
            let is_allowed = |value: &i64| puzzle.candidates(cell).any(|it| it == *value);
            position.set_candidates(cell, position.candidates(cell).filter(is_allowed))?;
        }
    }
    Ok(position)
}

fn struck_truths(position: &Grid, solution: &Grid) -> Vec<Candidate> {
    let is_struck = |&(cell, value): &(Cell, i64)| {
        position.is_marked(cell) && position.candidates(cell).all(|it| it != value)
    };
    let truths = position.shape().cells().zip(solution.values());
    truths.filter(is_struck).map(|(cell, value)| Candidate { cell, value: value as u8 }).collect()
}

fn solve(puzzle: &Grid, limits: &Limits) -> Result<Grid, ExplainError> {
    only_solution(Solver::new().with_limits(limits.clone()).solve(puzzle), limits)
}

fn only_solution(outcome: Outcome, limits: &Limits) -> Result<Grid, ExplainError> {
    match outcome {
        Outcome::Unique(solution) => Ok(solution),
        Outcome::Multiple(_) => Err(ExplainError::Multiple),
        Outcome::Unsolvable => Err(ExplainError::Unsolvable),
        Outcome::Stopped(stop) => Err(ExplainError::Stopped(stop)),
        _ => Err(ExplainError::Stopped(limits.check().err().unwrap_or(Stop::Guesses))),
    }
}

impl Explanation {
    /// The steps, in order. They solve the puzzle unless the difficulty is only a lower bound.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// How hard the puzzle is.
    pub fn difficulty(&self) -> Difficulty {
        self.difficulty
    }
}

impl fmt::Display for ExplainError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Unsolvable => "the puzzle has no solution",
            Self::Multiple => "the puzzle has several solutions",
            Self::Stopped(stop) => return stop.fmt(f),
            Self::Mismatch => "the position and its puzzle differ in size",
        })
    }
}

impl std::error::Error for ExplainError {}

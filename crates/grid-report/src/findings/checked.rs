//! The result of checking a grid, or of marking an answer.

use std::io;

use grid_core::{Error, Grid, Report, RulesSource, ViolationKind};
use grid_solver::Outcome;

use super::violations;
use crate::finding::{Finding, Sink};
use crate::status::Status;
use crate::value::Value;

/// A grid, and every reason why it is not solved.
#[derive(Clone, Debug)]
pub struct Checked<'a> {
    grid: &'a Grid,
    /// The answer that came with the grid, which is then its puzzle.
    answer: Option<&'a Grid>,
    report: Report,
    /// Whether it was checked against a puzzle.
    is_answer: bool,
    /// The blanks that it fills correctly, and those that the puzzle has.
    tally: Option<(usize, usize)>,
    /// The blocks that it was checked by are only assumed.
    is_assumed: bool,
}

impl<'a> Checked<'a> {
    /// Checks `grid`, as an answer to `puzzle` if there is one.
    ///
    /// # Errors
    /// If the two differ in size.
    #[inline]
    pub fn new(grid: &'a Grid, puzzle: Option<&Grid>) -> Result<Self, Error> {
        let report =
            puzzle.map_or_else(|| Ok(grid.check()), |puzzle| grid.check_against(puzzle))?;
        let is_assumed = puzzle.unwrap_or(grid).shape().source() == RulesSource::Assumed;
        Ok(Self {
            grid,
            answer: None,
            report,
            is_answer: puzzle.is_some(),
            tally: None,
            is_assumed,
        })
    }

    /// Keeps the `puzzle` that the grid was checked against. The record then shows both, and can
    /// be [scored](Self::scored).
    #[must_use]
    pub fn with_puzzle(self, puzzle: &'a Grid) -> Self {
        Self { grid: puzzle, answer: Some(self.examined()), ..self }
    }

    /// How many blanks the answer fills correctly, if it was [scored](Self::scored).
    pub fn cells_right(&self) -> Option<usize> {
        self.tally.map(|(right, _)| right)
    }

    /// The mark of an answer: 1 if it is right, and 0 if it alters a given. Otherwise it is the share
    /// of the blanks that are right, which is known only once it is [scored](Self::scored).
    pub fn score(&self) -> Option<f64> {
        let mut kinds = self.report.violations().iter().map(|it| it.kind());
        match self.tally {
            _ if !self.is_answer => None,
            _ if self.status() == Status::Valid => Some(1.0),
            _ if kinds.any(|it| matches!(it, ViolationKind::AlteredGiven { .. })) => Some(0.0),
            tally => tally.map(|(right, blanks)| right as f64 / blanks.max(1) as f64),
        }
    }

    /// Scores the answer cell by cell, if the `outcome` of solving its puzzle is the only solution.
    #[must_use]
    pub fn scored(self, outcome: &Outcome) -> Self {
        let puzzle = self.grid;
        if self.answer.is_some() { self.scored_against(puzzle, outcome) } else { self }
    }

    /// The same for an answer that does not [keep](Self::with_puzzle) its `puzzle`.
    #[must_use]
    pub fn scored_against(self, puzzle: &Grid, outcome: &Outcome) -> Self {
        let Outcome::Unique(solution) = outcome else { return self };
        let cells = puzzle.values().zip(self.examined().values().zip(solution.values()));
        let right = cells.filter(|&(given, (found, correct))| given == 0 && found == correct);
        Self { tally: Some((right.count(), puzzle.blanks())), ..self }
    }

    /// The grid that was examined: the answer, if there is one.
    pub fn examined(&self) -> &'a Grid {
        self.answer.unwrap_or(self.grid)
    }

    /// What is wrong with that grid.
    pub fn report(&self) -> &Report {
        &self.report
    }
}

impl Finding for Checked<'_> {
    const COLUMNS: &'static [&'static str] =
        &["answer", "blanks", "violations", "message", "column"];

    #[inline]
    fn status(&self) -> Status {
        // If the blocks were only assumed and nothing else is wrong, it may be a valid Mudoku.
        match self.is_assumed && self.report.fails_on_blocks_alone() {
            true => Status::Error,
            false => self.report.verdict().into(),
        }
    }

    fn write_fields(&self, sink: &mut impl Sink) -> io::Result<()> {
        sink.puzzle(self.grid)?;
        if let Some(answer) = self.answer {
            sink.field("answer", Value::Grid(answer))?;
        }
        sink.field("blanks", Value::count(self.report.blanks()))?;
        sink.field("violations", violations::list(&self.report))?;
        if self.is_answer {
            sink.field("cells_right", self.cells_right().map_or(Value::Null, Value::count))?;
            sink.field("score", self.score().map_or(Value::Null, Value::Share))?;
        }
        Ok(())
    }
}

//! Removing the candidates that one clue does not allow.

use grid_core::ConstraintKind as Kind;
use grid_rules::Values;

use super::{account, reasons};
use crate::board::{Board, Mark};
use crate::clues::{Clue, Clues, Condition, Style};
use crate::techniques::position::Position;
use crate::{Step, Technique};

/// How closely to look at a clue.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Look {
    /// At the bounds of a sum, or with no regard to which cells must differ.
    Roughly,
    /// At which digits it can hold, where that leaves just one set.
    OneSet,
    /// At which digits it can hold, in any order.
    Sets,
    /// At which digits each cell can hold.
    Fully,
}

pub(crate) struct Narrowing {
    pub(super) styles: &'static [Style],
    /// In the order tried.
    pub(super) looks: &'static [Look],
    /// The most blanks that the clue may have.
    pub(super) blanks: usize,
    /// The most units that it may be derived from.
    pub(super) units: usize,
}

/// A clue's candidates, before and after a `look`.
pub(super) struct Change<'a> {
    pub(super) clue: &'a Clue,
    pub(super) look: Look,
    /// The places of its blanks.
    pub(super) blanks: Vec<usize>,
    pub(super) before: Vec<Values>,
    pub(super) after: Vec<Values>,
}

impl Narrowing {
    pub(super) fn find(&self, position: &Position<'_>, clues: &Clues) -> Option<Step> {
        let board = position.board;
        let is_wanted = |clue: &&Clue| {
            clue.units.len() <= self.units
                && clue.has_changed(board, position.since)
                && (1..=self.blanks).contains(&clue.blanks(board))
        };
        let wanted = self.styles.iter().flat_map(|&style| clues.of_style(style)).filter(is_wanted);
        wanted.take_while(|_| position.has_time()).find_map(|clue| {
            self.looks
                .iter()
                .find_map(|&look| Change::new(clue, look, board, clues)?.step(position, clues))
        })
    }
}

impl<'a> Change<'a> {
    fn new(clue: &'a Clue, look: Look, board: &Board, clues: &Clues) -> Option<Self> {
        let before = clue.candidates(board);
        let blanks = clue.blank_places(board);
        let mut after = match look {
            Look::Roughly => {
                let rough =
                    Some(clue.filter.roughly_narrowed(&before)).filter(|it| *it != before)?;
                // The reason then lists the fillings, so the step draws all that follows from those.
                // A skyscraper clue has too many.
                let is_skyscraper =
                    clues.constraint(clue).is_some_and(|it| it.kind() == Kind::Skyscraper);
                let lists_fillings =
                    blanks.len() <= 2 || (clue.style == Style::Line && !is_skyscraper);
                if lists_fillings { clue.filter.narrowed(&before).to_vec() } else { rough }
            }
            Look::Sets | Look::OneSet if !is_unordered(clue) => return None,
            _ => clue.filter.narrowed(&before).to_vec(),
        };
        if matches!(look, Look::Sets | Look::OneSet) {
            let digits = blanks.iter().fold(0, |all, &place| all | after[place]);
            if look == Look::OneSet && digits.count_ones() as usize > blanks.len() {
                return None;
            }
            blanks.iter().for_each(|&place| after[place] = before[place] & digits);
        }
        let mut change = Self { clue, look, blanks, before, after };
        if change.is_about_one_cell() {
            let first =
                (0..change.before.len()).find(|&it| change.before[it] != change.after[it])?;
            change.after[first + 1..].copy_from_slice(&change.before[first + 1..]);
        }
        Some(change)
    }

    /// Whether it narrows one cell at a time: a long sum can be followed only so.
    pub(super) fn is_about_one_cell(&self) -> bool {
        let is_sum = matches!(self.clue.filter.condition(), Condition::Sum { .. });
        is_sum && self.look == Look::Fully && self.blanks.len() > 2
    }

    fn step(&self, position: &Position<'_>, clues: &Clues) -> Option<Step> {
        let (board, forced) = (position.board, self.forced(position.board));
        if forced.is_none() && self.before == self.after {
            return None;
        }
        let technique = self.technique(clues);
        if let Some(placed) = forced.map(|mark| board.candidate(mark)) {
            return Some(position.told(Step::placing(technique, placed), || {
                let mut account =
                    account(position, clues, &[self.clue], &reasons::given(self, clues));
                account.pattern = vec![placed];
                account
            }));
        }
        let lost = board.candidates(self.clue.lost(&self.before, &self.after));
        Some(position.told(Step::removing(technique, lost), || {
            let account = account(position, clues, &[self.clue], &reasons::of(self, clues));
            account.concluding(reasons::conclusion(self.clue, &self.before, &self.after, clues))
        }))
    }

    /// The digit of the only blank, if the clue would allow no other whatever the pencil marks.
    fn forced(&self, board: &Board) -> Option<Mark> {
        let [place] = self.blanks[..] else { return None };
        let mut unmarked =
            Some(self.before.clone()).filter(|_| self.after[place].is_power_of_two())?;
        unmarked[place] = Values::MAX >> (Values::BITS as usize - board.order);
        let (cell, digit) = (self.clue.cells[place], self.after[place].trailing_zeros() as usize);
        (self.clue.filter.narrowed(&unmarked)[place] == self.after[place])
            .then_some(Mark { cell, digit })
    }

    fn technique(&self, clues: &Clues) -> Technique {
        let kind = clues.constraint(self.clue).map(|it| it.kind());
        match (self.clue.style, kind) {
            (Style::Restriction, _) => Technique::RestrictedCell,
            (Style::Innies, _) => Technique::InniesAndOuties,
            (Style::Leftovers, _) => Technique::LawOfLeftovers,
            (Style::Thermometer, _) => Technique::ThermometerBounds,
            (Style::Pair, Some(Kind::Difference | Kind::Ratio | Kind::Xv)) => {
                Technique::DotPartners
            }
            (Style::Pair, Some(Kind::Less | Kind::Minimum | Kind::Maximum)) => {
                Technique::InequalityBounds
            }
            (Style::Pair, _) => Technique::PartnerDigits,
            (Style::Differ, _) => Technique::CageArrangements,
            _ if self.blanks.len() == 1 => Technique::LastCell,
            (_, Some(Kind::Renban)) => Technique::RenbanRuns,
            (Style::Cage, _) if self.look == Look::Fully => Technique::CageArrangements,
            (Style::Cage, _) => Technique::CageCombinations,
            (Style::Sum, _) if self.look == Look::Roughly => Technique::SumBounds,
            (Style::Sum, _) => Technique::SumCombinations,
            (_, Some(Kind::Sandwich)) => Technique::SandwichFillings,
            (_, Some(Kind::Skyscraper)) => Technique::SkyscraperViews,
            (_, Some(Kind::Quadruple)) => Technique::QuadruplePlaces,
            _ => Technique::ClueFillings,
        }
    }
}

/// Whether the clue is about a set of digits, whichever cell has which.
pub(super) fn is_unordered(clue: &Clue) -> bool {
    match clue.filter.condition() {
        Condition::Sum { weights, .. } => weights.iter().all(|&it| it == weights[0]),
        _ => clue.style == Style::Cage,
    }
}

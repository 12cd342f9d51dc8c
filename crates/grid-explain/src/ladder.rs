//! The order in which techniques are tried.

use grid_solver::Stop;

use crate::board::{Board, Moment};
use crate::techniques::chains::power::Power;
use crate::techniques::chains::{forcing, single};
use crate::techniques::position::{Position, Setting};
use crate::techniques::{clues, exclusion, grave, intersections, loops, sets, singles, wings};
use crate::{Difficulty, Rating, Step, Technique, lookahead};

type Finder = fn(&Position<'_>) -> Option<Step>;

/// The searches, or *rungs*, in the order tried. Each is listed with its easiest technique.
pub(crate) const LADDER: [(Technique, Finder); 33] = {
    use Technique::*;
    [
        (HiddenSingle, singles::hidden),
        (DirectPointing, |at| intersections::find(at, DirectPointing)),
        (DirectClaiming, |at| intersections::find(at, DirectClaiming)),
        (DirectHiddenPair, |at| sets::direct_hidden::<2>(at, DirectHiddenPair)),
        (NakedSingle, singles::naked),
        (DirectHiddenTriplet, |at| sets::direct_hidden::<3>(at, DirectHiddenTriplet)),
        (Pointing, |at| intersections::find(at, Pointing)),
        (Claiming, |at| intersections::find(at, Claiming)),
        (NakedPair, |at| sets::in_a_unit::<2>(at, NakedPair)),
        (XWing, |at| sets::fish::<2>(at, XWing)),
        (HiddenPair, |at| sets::in_a_unit::<2>(at, HiddenPair)),
        (NakedTriplet, |at| sets::in_a_unit::<3>(at, NakedTriplet)),
        (Swordfish, |at| sets::fish::<3>(at, Swordfish)),
        (HiddenTriplet, |at| sets::in_a_unit::<3>(at, HiddenTriplet)),
        (XyWing, |at| wings::find(at, XyWing)),
        (XyzWing, |at| wings::find(at, XyzWing)),
        (UniqueRectangle, loops::find),
        (NakedQuad, |at| sets::in_a_unit::<4>(at, NakedQuad)),
        (Jellyfish, |at| sets::fish::<4>(at, Jellyfish)),
        (HiddenQuad, |at| sets::in_a_unit::<4>(at, HiddenQuad)),
        (BivalueUniversalGrave, grave::find),
        (AlignedPairExclusion, exclusion::pair),
        (XCycle, single::find),
        (AlignedTripletExclusion, exclusion::triplet),
        (Nishio, |at| forcing::find(at, Power::Nishio)),
        (CellForcingChains, |at| forcing::find(at, Power::Multiple)),
        (DynamicForcingChains, |at| forcing::find(at, Power::Dynamic)),
        (DynamicForcingChainsPlus, |at| forcing::find(at, Power::Plus)),
        (NestedForcingChains, |at| forcing::find(at, Power::NestedSingle)),
        (NestedMultipleChains, |at| forcing::find(at, Power::NestedMultiple)),
        (NestedDynamicChains, |at| forcing::find(at, Power::NestedDynamic)),
        (NestedDynamicChains, |at| forcing::find(at, Power::NestedPlus)),
        (NestedDynamicChains, |at| forcing::find(at, Power::NestedTwice)),
    ]
};

/// In a variant, nested chains stop once they have tried this many assumptions, which takes some
/// tens of seconds in a 9×9. An empty grid has far more candidates than any plain puzzle.
const NESTED_EFFORT_AMONG_CLUES: u64 = 10_000;
/// The last so many rungs would take hours there, and are not tried.
const RUNGS_TOO_SLOW_AMONG_CLUES: usize = 2;

/// Finds each step of a puzzle, by trying the rungs in order.
pub(crate) struct Climber<'a> {
    setting: Setting<'a>,
    ceiling: Rating,
    /// When each rung last found nothing.
    fruitless: [Moment; LADDER.len()],
    fruitless_among_clues: [Moment; clues::RUNGS.len()],
    /// The difficulty of the steps so far.
    pub(crate) difficulty: Difficulty,
    last_cell: usize,
    /// What nested chains have spent so far.
    nested_effort: u64,
    /// Whether a step since the last [`lookahead`] gives another a chance: one that raised the rating,
    /// or a forcing chain, which it cannot find itself.
    should_look_ahead: bool,
    /// Whether looking ahead has shown that the difficulty is final.
    is_final: bool,
}

impl<'a> Climber<'a> {
    pub(crate) fn new(setting: Setting<'a>, ceiling: Rating) -> Self {
        let (fruitless, difficulty) = ([Moment::default(); _], Difficulty::default());
        Self {
            setting,
            ceiling,
            fruitless,
            fruitless_among_clues: [Moment::default(); _],
            difficulty,
            last_cell: 0,
            nested_effort: 0,
            should_look_ahead: false,
            is_final: false,
        }
    }

    /// A climber that carries on from here with no rung above `technique`.
    pub(crate) fn up_to(&self, technique: Technique) -> Self {
        Self { ceiling: technique.base_rating(), ..*self }
    }

    /// The next step on `board`. If there is none, the difficulty becomes a lower bound. A rating also
    /// gets none once its difficulty is known to be final.
    pub(crate) fn next(&mut self, board: &Board) -> Result<Option<Step>, Stop> {
        let step = self.climb(board)?;
        let hardest = &mut self.difficulty;
        if let Some(step) = &step {
            self.should_look_ahead |= self.setting.takes_shortcuts()
                && step.rating >= Technique::XChain.base_rating()
                && (step.rating > hardest.rating || step.rating >= Technique::Nishio.base_rating());
            if step.rating > hardest.rating {
                (hardest.rating, hardest.technique) = (step.rating, Some(step.technique));
            }
            let is_slow = step.technique.is_nested()
                || (self.setting.clues.is_some()
                    && step.technique == Technique::DynamicForcingChains);
            if let Some(changed) = step.eliminations.first().filter(|_| is_slow) {
                self.last_cell = changed.cell.row() * board.order + changed.cell.column();
            }
        } else if !self.is_final {
            let bases = LADDER.iter().map(|(technique, _)| technique.base_rating());
            let of_clues = clues::RUNGS.iter().filter(|_| self.setting.clues.is_some());
            let bases = bases.chain(of_clues.map(|&(tenths, _)| Rating::from_tenths(tenths)));
            let beyond = bases.clone().filter(|&base| base > self.ceiling).min().or(bases.max());
            let rating = hardest.rating.max(beyond.unwrap_or_default());
            *hardest = Difficulty { rating, technique: None, is_lower_bound: true };
        }
        Ok(step)
    }

    /// The first step that the rungs up to the ceiling find.
    pub(crate) fn climb(&mut self, board: &Board) -> Result<Option<Step>, Stop> {
        let mut position = Position::new(board, self.setting);
        (position.hardest, position.last_cell) = (self.difficulty.rating, self.last_cell);
        let mut tried_early = None;
        let too_slow = if self.setting.clues.is_some() { RUNGS_TOO_SLOW_AMONG_CLUES } else { 0 };
        for (rung, (technique, _)) in LADDER[..LADDER.len() - too_slow].iter().enumerate() {
            if let Some(step) = self.try_clues(technique.base_rating(), &mut position)? {
                return Ok(Some(step));
            }
            if technique.base_rating() > self.ceiling {
                break;
            }
            if self.can_skip(*technique) {
                continue;
            }
            // The rungs from here on are slow, so a rating first tries to do without them.
            if *technique == Technique::UniqueRectangle
                && std::mem::take(&mut self.should_look_ahead)
            {
                self.is_final = lookahead::finishes(&position, self)?;
                if self.is_final {
                    break;
                }
            }
            // First retry the hardest nested technique used so far: the slow rungs below it mostly fail.
            if *technique == Technique::DynamicForcingChainsPlus
                && let Some(needed) = self.nested_rung()
            {
                match self.try_rung(needed, &mut position)? {
                    Some(step) if step.rating <= position.hardest => return Ok(Some(step)),
                    step => tried_early = Some((needed, step)),
                }
            }
            let step = match tried_early.take_if(|(early, _)| *early == rung) {
                Some((_, step)) => step,
                None => self.try_rung(rung, &mut position)?,
            };
            if let Some(step) = step {
                // A hidden single in a line is harder than the easiest steps about clues.
                return Ok(Some(self.try_clues(step.rating, &mut position)?.unwrap_or(step)));
            }
        }
        Ok(None)
    }

    /// The first step about a clue that is rated `below` this, and is within the ceiling.
    #[inline]
    fn try_clues(
        &mut self,
        below: Rating,
        position: &mut Position<'_>,
    ) -> Result<Option<Step>, Stop> {
        let Some(all) = self.setting.clues else { return Ok(None) };
        for (rung, &(tenths, _)) in clues::RUNGS.iter().enumerate() {
            let fruitless = &mut self.fruitless_among_clues[rung];
            if tenths >= below.tenths() || tenths > self.ceiling.tenths() {
                break;
            }
            if *fruitless < position.board.now() {
                position.since = *fruitless;
                let step = clues::find(rung, position, all);
                self.setting.spend()?;
                if step.is_some() {
                    return Ok(step);
                }
                *fruitless = position.board.now();
            }
        }
        Ok(None)
    }

    /// Whether a rating can do without `technique`, since the puzzle has already needed a harder one
    /// that does the same in two steps. Singles, locked candidates, sets and fish lead to the same
    /// position in any order, so the harder steps stay the same.
    fn can_skip(&self, technique: Technique) -> bool {
        let indirect = match technique {
            Technique::DirectPointing => Technique::Pointing,
            Technique::DirectClaiming => Technique::Claiming,
            Technique::DirectHiddenPair => Technique::HiddenPair,
            Technique::DirectHiddenTriplet => Technique::HiddenTriplet,
            _ => return false,
        };
        self.setting.takes_shortcuts() && self.difficulty.rating >= indirect.base_rating()
    }

    /// The rung of the hardest step so far, if that was a nested chain.
    fn nested_rung(&self) -> Option<usize> {
        let hardest = self.difficulty.technique.filter(|technique| technique.is_nested())?;
        LADDER.iter().position(|&(technique, _)| technique == hardest)
    }

    fn try_rung(&mut self, rung: usize, position: &mut Position<'_>) -> Result<Option<Step>, Stop> {
        position.since = self.fruitless[rung];
        let (technique, find) = LADDER[rung];
        let (effort, step) = (self.setting.effort.get(), find(position));
        if self.setting.clues.is_some() && technique.is_nested() {
            self.nested_effort += effort - self.setting.effort.get();
            if self.nested_effort > NESTED_EFFORT_AMONG_CLUES {
                self.ceiling = self.ceiling.min(Technique::DynamicForcingChainsPlus.base_rating());
            }
        }
        // A search that was cut short may have missed a step, or an easier one.
        self.setting.spend()?;
        if step.is_none() {
            self.fruitless[rung] = position.board.now();
        }
        Ok(step)
    }
}

//! The steps that every way of searching takes: puzzles in, a round of propagation, solutions out.

use fearless_simd::Simd;
use grid_core::PlainShape;

use super::branch::Picker;
use super::frame::{Frame, Guesses};
use super::job::Job;
use super::ledger::Ledger;
use super::numbers::Numbers;
use super::plane::Plane;
use super::sudoku::State;
use super::transfer::Transfer;
use super::{singles, sudoku};

/// Rounds between checks of the limits and of each puzzle's budget.
pub(super) const AUDIT_INTERVAL: u32 = 8;

enum Rules<S: Simd> {
    Classic(sudoku::Propagator<S>),
    Other(singles::Propagator),
}

pub(super) struct Engine<'a, 'k, S: Simd> {
    pub(super) job: Job<'a, 'k>,
    pub(super) ledger: Ledger,
    pub(super) frame: Frame<S>,
    rules: Rules<S>,
    picker: Picker<S>,
    transfer: Transfer<S>,
    /// A lane's solution counts 2 to this power. A lane where it is not 0 never moves.
    doublings: Numbers<S>,
    /// The lanes under search.
    pub(super) active: Plane<S>,
    /// Lanes that hold a solution not yet taken.
    solved: Plane<S>,
    /// Lanes that have guessed just as the one-puzzle engine does, where that matters.
    pub(super) leftmost: Plane<S>,
    /// Lanes that have made no guess.
    roots: Plane<S>,
}

/// The lanes that are to guess.
pub(super) struct Guessers<S: Simd> {
    /// Both outcomes of their guess must be searched.
    pub(super) forking: Plane<S>,
    /// One outcome stands for both.
    pub(super) mirrored: Plane<S>,
}

impl<'a, 'k, S: Simd> Engine<'a, 'k, S> {
    // A pass over a frame costs the same however few lanes it serves, so lanes
    // wait until there are this many.
    const WORTH_FILLING: usize = Plane::<S>::LANES / 8;
    const WORTH_READING: usize = Plane::<S>::LANES / 16;

    /// Lanes wait to guess until one in this many is ready to.
    const WORTH_GUESSING: usize = 4;

    #[inline(always)]
    pub(super) fn new(simd: S, job: Job<'a, 'k>) -> Self {
        let zeros = Plane::zeros(simd);
        Self {
            ledger: Ledger::new(job.puzzles.len(), job.limit, job.limits.has_timeout()),
            frame: Frame::new(simd, job.shape.order()),
            rules: match job.shape == PlainShape::CLASSIC {
                true => Rules::Classic(sudoku::Propagator::new(simd)),
                false => Rules::Other(singles::Propagator::new(&job.shape.into())),
            },
            job,
            picker: Picker::new(simd),
            transfer: Transfer::new(simd),
            doublings: Numbers::zeros(simd),
            active: zeros,
            solved: zeros,
            leftmost: zeros,
            roots: zeros,
        }
    }

    /// Whether no lane is under search or holds a solution, and no puzzle is waiting.
    #[inline(always)]
    pub(super) fn is_drained(&self) -> bool {
        (self.active | self.solved).is_empty() && self.job.members.is_empty()
    }

    #[inline(always)]
    pub(super) fn vacant(&self) -> Plane<S> {
        !(self.active | self.solved)
    }

    #[inline(always)]
    pub(super) fn is_worth_filling(&self) -> bool {
        self.vacant().count() >= Self::WORTH_FILLING
    }

    /// Drops the lanes of finished puzzles, except one that may still find the first solution.
    #[inline(always)]
    pub(super) fn charge_active(&mut self, rounds: u32) {
        self.active = self.ledger.charge(&self.frame, self.active, self.leftmost, rounds);
        self.forget_vacant();
    }

    #[inline(always)]
    pub(super) fn forget_vacant(&mut self) {
        self.doublings.retain(!self.vacant());
        self.leftmost &= !self.vacant();
        self.roots &= !self.vacant();
    }

    /// Puts new puzzles into the vacant lanes, once that is worth it. Returns those that got one.
    #[inline(always)]
    pub(super) fn load(&mut self) -> Plane<S> {
        let vacant = self.vacant();
        if self.job.members.is_empty() || !self.is_worth_filling() {
            return Plane::zeros(vacant.simd());
        }
        let loaded = self.transfer.load(&mut self.job, &mut self.ledger, vacant, &mut self.frame);
        self.active |= loaded;
        self.roots |= loaded;
        if self.job.keep.is_some() && matches!(self.rules, Rules::Classic(_)) {
            self.leftmost |= loaded;
        }
        loaded
    }

    /// Propagates in every lane. Those that are then dead or solved are no longer active.
    #[inline(always)]
    pub(super) fn propagate(&mut self) -> State<S> {
        let mut state = match &mut self.rules {
            Rules::Classic(rules) => {
                let mostly_fresh = 2 * self.roots.count() > self.active.count();
                rules.propagate(&mut self.frame, mostly_fresh)
            }
            Rules::Other(rules) => rules.propagate(&mut self.frame),
        };
        state.dead &= self.active;
        self.ledger.add_contradictions(state.dead);
        self.active &= !state.dead;
        self.solved |= self.active & !state.open;
        self.active &= state.open;
        state
    }

    /// Records the solutions that lanes hold, once that is worth it. Returns those lanes, and the
    /// ones among them whose puzzle has now reached the limit.
    #[inline(always)]
    pub(super) fn take_solutions(&mut self) -> (Plane<S>, Plane<S>) {
        let zeros = Plane::zeros(self.frame.simd());
        // Reading out values is slow. Counting is cheap.
        let can_wait = self.job.keep.is_some() && !self.active.is_empty();
        if self.solved.count() < if can_wait { Self::WORTH_READING } else { 1 } {
            return (zeros, zeros);
        }
        let solved = std::mem::replace(&mut self.solved, zeros);
        let (job, ledger) = (&mut self.job, &mut self.ledger);
        let finished =
            self.transfer.unload(job, ledger, solved, self.leftmost, &self.frame, &self.doublings);
        (solved, finished)
    }

    /// The lanes that are to guess now, unless they are too few.
    #[inline(always)]
    pub(super) fn guessers(&mut self, state: State<S>) -> Option<Guessers<S>> {
        let stuck = self.active & !state.changed;
        let eager = self.active & !(state.busy | self.roots | self.leftmost);
        let ready = (stuck | eager).count();
        if ready == 0 || ready * Self::WORTH_GUESSING < self.active.count() {
            return None;
        }
        let only_pairs = self.picker.survey(&self.frame);
        let mirrored = stuck & only_pairs;
        self.doublings.increment(mirrored);
        Some(Guessers { forking: (stuck | eager) & !only_pairs, mirrored })
    }

    /// The guess for each of `lanes`, and the frame to make it in.
    #[inline(always)]
    pub(super) fn pick(&mut self, lanes: Plane<S>) -> (&Guesses<S>, &mut Frame<S>) {
        self.roots &= !lanes;
        let guesses = match self.rules {
            Rules::Classic(_) => self.picker.pick_best(&self.frame, lanes),
            Rules::Other(_) => self.picker.pick_first(&self.frame, lanes),
        };
        (guesses, &mut self.frame)
    }
}

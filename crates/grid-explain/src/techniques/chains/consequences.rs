//! Everything that follows from one assumption, and by which rule.

use std::ops::ControlFlow;

use grid_solver::Limits;

use super::clue_links::Watch;
use super::patterns::{self, Pattern};
use super::power::Power;
use super::sweep::{Larger, Sweep, Until};
use crate::board::{Board, Moment};
use crate::net::{Claim, Net, Tally};

/// Most assumptions in a 9×9 Sudoku lead to fewer claims than this.
const USUAL_CLAIMS: usize = 128;

/// How a claim follows.
#[derive(Clone, Copy)]
pub(super) enum Rule {
    Assumption,
    /// It follows within `group` from the claim at index `cause`.
    Group {
        group: u32,
        cause: u32,
    },
    /// The claim at index `cause` makes its foe by this `clue` true.
    Foe {
        clue: u32,
        cause: u32,
    },
    /// This `clue` rules it out, given the first `stall` claims.
    Clue {
        clue: u32,
        stall: u32,
    },
    /// It follows from the pattern at this index.
    Pattern(u32),
    /// An inner chain of this `power` proves it, on the board left by the first `stall` claims. Few
    /// such chains are ever shown, so they are not stored but traced again on demand.
    Inner {
        stall: u32,
        power: Power,
    },
}

#[derive(Clone, Copy)]
pub(super) struct Inference {
    pub(super) claim: Claim,
    pub(super) rule: Rule,
    /// The length of one path from the assumption: a lower bound on the claims that it depends on.
    pub(super) depth: u32,
}

pub(super) struct Consequences {
    /// In the order derived. The first is the assumption.
    pub(super) inferences: Vec<Inference>,
    pub(super) patterns: Vec<Pattern>,
    /// For each claim, 1 plus its index among the inferences, or 0 if it was not derived.
    places: Vec<u32>,
    /// The indexes of two opposite claims, if the derivation stopped at a contradiction.
    pub(super) contradiction: Option<[usize; 2]>,
}

impl Consequences {
    /// The consequences of `assumption`. They are incomplete if a limit is reached.
    pub(super) fn of(assumption: Claim, power: Power, net: &Net, limits: &Limits) -> Self {
        let found = Self {
            inferences: Vec::with_capacity(USUAL_CLAIMS),
            patterns: Vec::new(),
            places: vec![0; net.claims()],
            contradiction: None,
        };
        let left = net.tallies().to_vec();
        let clues = net.clues.as_deref().filter(|_| power >= Power::Dynamic);
        let watch = clues.map(|clues| Watch::new(net, clues));
        let mut drawing = Drawing { found, power, net, limits, left, watch, next: 0 };
        let _ = drawing.run(assumption);
        drawing.found
    }

    pub(super) fn size(&self) -> usize {
        size_of_val(&self.places[..]) + size_of_val(&self.inferences[..])
    }

    pub(super) fn index_of(&self, claim: Claim) -> Option<usize> {
        (self.places[claim.index()] as usize).checked_sub(1)
    }

    /// Removes from `board` what the claims at `indexes` deny.
    pub(super) fn strike(&self, indexes: std::ops::Range<usize>, net: &Net, board: &mut Board) {
        for Inference { claim, .. } in
            self.inferences[indexes].iter().filter(|it| !it.claim.holds())
        {
            board.remove(net.mark(claim.candidate()));
        }
    }
}

struct Drawing<'a> {
    found: Consequences,
    power: Power,
    net: &'a Net,
    limits: &'a Limits,
    /// Each group without the candidates that were found false and followed up.
    left: Vec<Tally>,
    /// Only for a dynamic chain in a variant.
    watch: Option<Watch<'a>>,
    /// The index of the next claim to follow up.
    next: usize,
}

impl<'a> Drawing<'a> {
    /// Breaks at a contradiction.
    fn run(&mut self, assumption: Claim) -> ControlFlow<()> {
        self.add(assumption, Rule::Assumption, 1)?;
        if assumption.holds() {
            self.follow_weak(0)?;
        }
        self.follow_links_and_clues()?;
        if self.power < Power::Plus {
            return ControlFlow::Continue(());
        }
        let mut board = self.net.board.clone();
        let (mut searched, mut struck) = ([board.now(); patterns::KINDS.len()], 0);
        while struck < self.found.inferences.len() && self.limits.check().is_ok() {
            self.found.strike(struck..self.found.inferences.len(), self.net, &mut board);
            struck = self.found.inferences.len();
            self.apply_patterns(&board, &mut searched)?;
            if struck == self.found.inferences.len() && self.power > Power::Plus {
                self.apply_inner_chains(&Net::new(board.clone(), self.net.clues.clone()))?;
            }
            self.follow_links_and_clues()?;
        }
        ControlFlow::Continue(())
    }

    /// Follows the links, and whenever they stall, the next clue that rules anything out.
    fn follow_links_and_clues(&mut self) -> ControlFlow<()> {
        self.follow_links()?;
        while let Some((clue, lost)) = self.watch.as_mut().and_then(|it| it.next(&self.found)) {
            let rule = Rule::Clue { clue, stall: self.found.inferences.len() as u32 };
            for mark in lost {
                self.add(Claim::new(self.net.number(mark), false), rule, 2)?;
            }
            self.follow_links()?;
        }
        ControlFlow::Continue(())
    }

    /// Follows up each true claim at once, and the false ones in the order drawn.
    fn follow_links(&mut self) -> ControlFlow<()> {
        while let Some(&Inference { claim, .. }) = self.found.inferences.get(self.next) {
            let known = self.found.inferences.len();
            if !claim.holds() {
                self.follow_strong(self.next)?;
                (known..self.found.inferences.len())
                    .try_for_each(|index| self.follow_weak(index))?;
            }
            self.next += 1;
        }
        ControlFlow::Continue(())
    }

    fn groups_of(&self, claim: Claim) -> &'a [u32] {
        let groups = self.net.groups_of(claim.candidate());
        groups.get(usize::from(self.power == Power::Nishio)..).unwrap_or_default()
    }

    fn follow_weak(&mut self, cause: usize) -> ControlFlow<()> {
        let Inference { claim, depth, .. } = self.found.inferences[cause];
        for &group in self.groups_of(claim) {
            let rule = Rule::Group { group, cause: cause as u32 };
            for member in self.net.others(group, claim.candidate()) {
                self.add(Claim::new(member, false), rule, depth + 1)?;
            }
        }
        if self.power != Power::Nishio {
            for foe in self.net.foes(claim.candidate()) {
                let rule = Rule::Foe { clue: foe.clue, cause: cause as u32 };
                self.add(Claim::new(foe.candidate, false), rule, depth + 1)?;
            }
        }
        ControlFlow::Continue(())
    }

    fn follow_strong(&mut self, cause: usize) -> ControlFlow<()> {
        let Inference { claim, depth, .. } = self.found.inferences[cause];
        for &group in self.groups_of(claim) {
            let left = self.left[group as usize].without(claim.candidate());
            if !self.power.is_static() {
                self.left[group as usize] = left;
            }
            if let Some(last) = left.only() {
                let rule = Rule::Group { group, cause: cause as u32 };
                self.add(Claim::new(last, true), rule, depth + 1)?;
            }
        }
        ControlFlow::Continue(())
    }

    /// Applies the easiest kind of pattern that the claims so far have created on `board`.
    fn apply_patterns(&mut self, board: &Board, searched: &mut [Moment]) -> ControlFlow<()> {
        let (net, known) = (self.net, self.found.inferences.len());
        for (kind, searched) in patterns::KINDS.into_iter().zip(searched) {
            for pattern in Pattern::all(kind, board, std::mem::replace(searched, board.now())) {
                let denial = |mark| Claim::new(net.number(mark), false);
                let causes =
                    pattern.obstacles(&net.board).filter_map(|it| self.found.index_of(denial(it)));
                let Some(depth) = causes.map(|cause| self.found.inferences[cause].depth).max()
                else {
                    continue;
                };
                let rule = Rule::Pattern(self.found.patterns.len() as u32);
                let flow = pattern
                    .confinement
                    .eliminations(board)
                    .try_for_each(|mark| self.add(denial(mark), rule, depth + 1));
                self.found.patterns.push(pattern);
                flow?;
            }
            if self.found.inferences.len() > known {
                break;
            }
        }
        ControlFlow::Continue(())
    }

    /// Applies the easiest kind of chain that refutes anything in `inner`.
    fn apply_inner_chains(&mut self, inner: &Net) -> ControlFlow<()> {
        let stall = self.found.inferences.len() as u32;
        for &power in self.power.inner() {
            let refuted = refuted(inner, power, self.limits);
            for &candidate in &refuted {
                let claim = Claim::new(self.net.number(inner.mark(candidate)), false);
                self.add(claim, Rule::Inner { stall, power }, 2)?;
            }
            if !refuted.is_empty() {
                break;
            }
        }
        ControlFlow::Continue(())
    }

    #[inline(always)]
    fn add(&mut self, claim: Claim, rule: Rule, depth: u32) -> ControlFlow<()> {
        let found = &mut self.found;
        if found.index_of(claim).is_some() {
            return ControlFlow::Continue(());
        }
        let index = found.inferences.len();
        found.inferences.push(Inference { claim, rule, depth });
        if let Some(opposite) = found.index_of(claim.opposite()) {
            found.contradiction = Some([opposite, index]);
            return ControlFlow::Break(());
        }
        found.places[claim.index()] = index as u32 + 1;
        ControlFlow::Continue(())
    }
}

/// The candidates that chains of `power` show to be false, roughly from the shortest chain.
fn refuted(net: &Net, power: Power, limits: &Limits) -> Vec<u32> {
    let open = net.candidates().filter(|&candidate| !net.groups_of(candidate).is_empty());
    let larger = match power {
        Power::Single => Larger::Nothing,
        Power::Multiple => Larger::Refute,
        Power::Dynamic => Larger::Force,
        _ => {
            let refutation = |candidate| {
                let found = Consequences::of(Claim::new(candidate, true), power, net, limits);
                Some((found.contradiction?[1], candidate))
            };
            let open = open.take_while(|_| limits.check().is_ok());
            let mut refuted: Vec<_> = open.filter_map(refutation).collect();
            refuted.sort_unstable();
            return refuted.into_iter().map(|(_, candidate)| candidate).collect();
        }
    };
    let sweep = Sweep { net, groups: net.groups(), larger, until: Until::End, limits };
    sweep.refuted(&open.collect::<Vec<_>>())
}

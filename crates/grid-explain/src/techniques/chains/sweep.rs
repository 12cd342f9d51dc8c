//! Tests many assumptions at once. It finds which are refuted, but not by what chain.
//!
//! Each assumption is one bit, its *lane*. A stage follows the weak links of the candidates that
//! have just become true, or else every strong link.

use std::ops::{BitAnd, BitOr, BitOrAssign, Not, Range};

use grid_solver::Limits;

use crate::mask::members;
use crate::net::Net;
use crate::words::select;

/// Enough words for the candidates of a hard 9×9 Sudoku.
const WIDE: usize = 4;
/// Enough for the false candidates of most, at half the cost.
const NARROW: usize = 2;
const WORD: usize = u64::BITS as usize;

#[derive(Clone, Copy)]
struct Lanes<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Lanes<WORDS> {
    const NONE: Self = Self([0; WORDS]);

    fn single(lane: usize) -> Self {
        Self(std::array::from_fn(|nth| u64::from(nth == lane / WORD) << (lane % WORD)))
    }

    fn any(self) -> bool {
        self.0.into_iter().fold(0, |all, word| all | word) != 0
    }

    fn each(self, mut visit: impl FnMut(usize)) {
        for (nth, word) in self.0.into_iter().enumerate() {
            members(word.into()).for_each(|bit| visit(nth * WORD + bit));
        }
    }
}

impl<const WORDS: usize> BitOr for Lanes<WORDS> {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|nth| self.0[nth] | other.0[nth]))
    }
}

impl<const WORDS: usize> BitOrAssign for Lanes<WORDS> {
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl<const WORDS: usize> BitAnd for Lanes<WORDS> {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|nth| self.0[nth] & other.0[nth]))
    }
}

impl<const WORDS: usize> Not for Lanes<WORDS> {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0.map(|word| !word))
    }
}

/// What the groups of more than two candidates do, besides giving weak links.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Larger {
    Nothing,
    /// They refute an assumption that leaves them no candidate.
    Refute,
    /// They also make their last remaining candidate true.
    Force,
}

/// When to stop, if there is still something to follow.
#[derive(Clone, Copy)]
pub(super) enum Until {
    /// After the first stage that refutes anything.
    Refutation,
    /// When every single chain of this many nodes has been followed.
    Nodes(usize),
    End,
}

pub(super) struct Sweep<'a> {
    pub(super) net: &'a Net,
    pub(super) groups: Range<u32>,
    pub(super) larger: Larger,
    pub(super) until: Until,
    pub(super) limits: &'a Limits,
}

/// What the assumptions have led to so far.
struct State<const WORDS: usize> {
    /// For each candidate, the lanes in which it is true.
    holds: Vec<Lanes<WORDS>>,
    /// For each candidate, the lanes in which it is not false.
    open: Vec<Lanes<WORDS>>,
    /// For each group, the lanes in which it has a true candidate.
    taken: Vec<Lanes<WORDS>>,
    /// For each candidate, the lanes in which a foe is true. It is empty if there are no clues.
    barred: Vec<Lanes<WORDS>>,
    /// The candidates that have just become true, and in which lanes.
    news: Vec<(u32, Lanes<WORDS>)>,
}

impl<const WORDS: usize> State<WORDS> {
    fn new(net: &Net, assumed: &[u32]) -> Self {
        let count = net.candidates().len();
        let (mut holds, mut news) = (vec![Lanes::NONE; count], Vec::with_capacity(count));
        for (lane, &candidate) in assumed.iter().enumerate() {
            holds[candidate as usize] = Lanes::single(lane);
            news.push((candidate, Lanes::single(lane)));
        }
        let (open, taken) = (vec![!Lanes::NONE; count], vec![Lanes::NONE; net.groups().len()]);
        let barred = vec![Lanes::NONE; if net.clues.is_some() { count } else { 0 }];
        Self { holds, open, taken, barred, news }
    }
}

impl Sweep<'_> {
    /// Those of `candidates` that cannot be true, from the soonest refuted.
    pub(super) fn refuted(&self, candidates: &[u32]) -> Vec<u32> {
        if candidates.len() <= NARROW * WORD {
            self.run::<NARROW>(candidates)
        } else {
            self.run::<WIDE>(candidates)
        }
    }

    fn run<const WORDS: usize>(&self, candidates: &[u32]) -> Vec<u32> {
        let net = self.net;
        let strong = match self.larger {
            Larger::Nothing => net.pairs(self.groups.clone()).to_vec(),
            _ => self.groups.clone().collect(),
        };
        // Only in a strong group does it matter that a candidate is false.
        let mut is_watched = vec![false; net.candidates().len()];
        for &member in strong.iter().flat_map(|&group| net.members(group)) {
            is_watched[member as usize] = true;
        }
        let watched = select(net.candidates(), |it| is_watched[it as usize]);
        let mut refuted = Vec::new();
        for assumed in candidates.chunks(WORDS * WORD).take_while(|_| self.limits.check().is_ok()) {
            let mut state = State::<WORDS>::new(net, assumed);
            let mut dead = Lanes::NONE;
            for stage in 0.. {
                let clashes = match stage % 2 {
                    0 => self.follow_weak(&mut state),
                    _ => self.follow_strong((&strong, &watched), &mut state, dead),
                };
                (clashes & !dead).each(|lane| refuted.push((stage, assumed[lane])));
                dead |= clashes;
                let is_done = stage % 2 == 1 && state.news.is_empty();
                let is_enough = match self.until {
                    Until::Refutation => dead.any(),
                    // A chain is followed from both ends, so each stage adds two nodes.
                    Until::Nodes(most) => 2 * (stage + 1) >= most,
                    Until::End => false,
                };
                if is_done || is_enough {
                    break;
                }
            }
        }
        refuted.sort_unstable();
        refuted.into_iter().map(|(_, candidate)| candidate).collect()
    }

    /// For each group, the fewest nodes of single chains by which all its candidates refute the same
    /// one of `candidates`, or `u16::MAX`. Links hold both ways, so the chains are followed from there.
    pub(super) fn shortest_splits(&self, candidates: &[u32]) -> Vec<u16> {
        let net = self.net;
        let (pairs, all) = (net.pairs(net.groups()), Vec::from_iter(net.candidates()));
        let mut shortest = vec![u16::MAX; net.groups().len()];
        for assumed in candidates.chunks(NARROW * WORD).take_while(|_| self.limits.check().is_ok())
        {
            let mut state = State::<NARROW>::new(net, assumed);
            let (mut lengths, mut nodes) = (vec![[u16::MAX; NARROW * WORD]; all.len()], 0u16);
            while !state.news.is_empty() {
                let was_open = state.open.clone();
                self.follow_weak(&mut state);
                self.follow_strong((pairs, &all), &mut state, Lanes::NONE);
                nodes = nodes.saturating_add(2);
                for ((lengths, was), &is) in lengths.iter_mut().zip(was_open).zip(&state.open) {
                    (was & !is).each(|lane| lengths[lane] = nodes);
                }
            }
            for (group, shortest) in net.groups().zip(&mut shortest) {
                let mut sums = [0u16; NARROW * WORD];
                for lengths in net.members(group).iter().map(|&it| &lengths[it as usize]) {
                    sums.iter_mut()
                        .zip(lengths)
                        .for_each(|(sum, &it)| *sum = sum.saturating_add(it));
                }
                *shortest = sums.into_iter().fold(*shortest, u16::min);
            }
        }
        shortest
    }

    /// Returns the lanes in which some group gets a second true candidate, or two foes are true.
    fn follow_weak<const WORDS: usize>(
        &self,
        State { holds, taken, barred, news, .. }: &mut State<WORDS>,
    ) -> Lanes<WORDS> {
        let mut twice = Lanes::NONE;
        // Chains of one digit use neither cells nor foes.
        if !barred.is_empty() && self.groups.start == 0 {
            for &(candidate, lanes) in news.iter() {
                for foe in self.net.foes(candidate).iter().map(|it| it.candidate as usize) {
                    twice |= holds[foe] & lanes;
                    barred[foe] |= lanes;
                }
            }
        }
        for (candidate, lanes) in news.drain(..) {
            let groups = self.net.groups_of(candidate);
            // Only the cell, which comes first, can be outside the groups in use.
            let skipped = groups.first().is_some_and(|&cell| cell < self.groups.start);
            for &group in &groups[usize::from(skipped)..] {
                twice |= taken[group as usize] & lanes;
                taken[group as usize] |= lanes;
            }
        }
        twice
    }

    /// Returns the lanes in which some group has no candidate left. Nothing is drawn in `dead` lanes.
    fn follow_strong<const WORDS: usize>(
        &self,
        (groups, watched): (&[u32], &[u32]),
        State { holds, open, taken, barred, news }: &mut State<WORDS>,
        dead: Lanes<WORDS>,
    ) -> Lanes<WORDS> {
        let (holds, open, taken) = (&mut holds[..], &mut open[..], &taken[..]);
        for &candidate in watched {
            let groups = self.net.groups_of(candidate).iter();
            let taken = groups.fold(Lanes::NONE, |all, &group| all | taken[group as usize]);
            open[candidate as usize] = holds[candidate as usize] | !taken;
        }
        for ((open, &holds), &barred) in open.iter_mut().zip(&*holds).zip(&*barred) {
            *open = holds | *open & !barred;
        }
        let mut emptied = Lanes::NONE;
        for &group in groups {
            let members = self.net.members(group);
            let (once, twice) = match *members {
                [one, other] => (
                    open[one as usize] | open[other as usize],
                    open[one as usize] & open[other as usize],
                ),
                _ => members.iter().fold((Lanes::NONE, Lanes::NONE), |(once, twice), &it| {
                    (once | open[it as usize], twice | once & open[it as usize])
                }),
            };
            emptied |= !once;
            let last = once & !(twice | taken[group as usize] | dead);
            if (members.len() == 2 || self.larger == Larger::Force) && last.any() {
                for &member in members {
                    let forced = last & open[member as usize] & !holds[member as usize];
                    if forced.any() {
                        holds[member as usize] |= forced;
                        news.push((member, forced));
                    }
                }
            }
        }
        emptied
    }
}

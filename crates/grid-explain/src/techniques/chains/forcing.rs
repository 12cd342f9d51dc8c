//! Forcing chains: an assumption that contradicts itself, or cases that cover
//! every possibility and agree.

use std::ops::ControlFlow;
use std::rc::Rc;

use super::argument::{Argument, Case, Form};
use super::power::Power;
use super::sweep::{Larger, Sweep, Until};
use crate::Step;
use crate::board::Group;
use crate::mask::has_at_most;
use crate::net::{Claim, Net};
use crate::techniques::position::Position;
use crate::words::distinct;

/// The most bytes of consequences to cache.
const CACHE: usize = 32 << 20;

struct Search<'a> {
    position: &'a Position<'a>,
    net: &'a Rc<Net>,
    power: Power,
    /// For each candidate, the case in which it is true, while the cache has room.
    cache: Vec<Option<Rc<Case>>>,
    cached_bytes: usize,
    /// The best argument so far, with the rank of its form.
    best: Option<(Argument, usize)>,
}

/// The shortest argument that `power` allows. Where they are [slow](Search::is_slow) to find, it
/// takes the first that is no harder than an earlier step.
pub(crate) fn find(position: &Position<'_>, power: Power) -> Option<Step> {
    let net = position.net();
    let cache = vec![None; net.candidates().len()];
    let mut search = Search { position, net, power, cache, cached_bytes: 0, best: None };
    let _ = search.run();
    let (argument, _) = search.best?;
    Some(position.told(argument.step(), || argument.account()))
}

/// Breaks ties between equally long arguments: the lowest rank wins.
fn rank(form: Form) -> usize {
    match form {
        Form::EitherWay => 0,
        Form::Split(Group::Cell(_)) => 1,
        Form::Split(_) => 2,
        Form::Contradiction => 3,
    }
}

/// The groups whose first candidate is `candidate`.
fn groups_led_by(net: &Net, candidate: u32) -> impl Iterator<Item = u32> {
    net.groups_of(candidate).iter().copied().filter(move |&it| net.members(it)[0] == candidate)
}

impl Search<'_> {
    /// Whether the chains are nested, or go through the fillings of clues.
    fn is_slow(&self) -> bool {
        self.power > Power::Plus || (self.power >= Power::Dynamic && self.net.clues.is_some())
    }

    fn run(&mut self) -> ControlFlow<()> {
        let (net, power) = (self.net, self.power);
        let has_at_most =
            |candidate: u32, most| has_at_most(net.board.digits(net.mark(candidate).cell), most);
        let mut candidates: Vec<_> = net.candidates().collect();
        if self.is_slow() {
            // The candidates that gave nothing last time are tried last.
            let tried =
                candidates.partition_point(|&it| net.mark(it).cell < self.position.last_cell);
            candidates.rotate_left(tried);
        }
        if power == Power::Nishio {
            candidates = self.nishio_starts();
        }
        if power == Power::Multiple {
            candidates.retain(|&candidate| !has_at_most(candidate, 2));
            let groups = candidates.iter().flat_map(|&it| groups_led_by(net, it)).collect();
            return self.worth_splitting(groups).into_iter().try_for_each(|it| self.split(it));
        }
        candidates.iter().try_for_each(|&candidate| self.refute(candidate))?;
        // In a variant the splits take several times as long, and are seldom shorter.
        if power == Power::Nishio || (net.clues.is_some() && self.best.is_some()) {
            return ControlFlow::Continue(());
        }
        for &candidate in &candidates {
            groups_led_by(net, candidate).try_for_each(|group| self.split(group))?;
            if !has_at_most(candidate, 2) {
                let cases = [
                    self.case(Claim::new(candidate, true))?,
                    self.case(Claim::new(candidate, false))?,
                ];
                self.compare(Form::EitherWay, &cases)?;
            }
        }
        ControlFlow::Continue(())
    }

    /// The candidates that Nishio may decide. One sweep finds them, so that only these are traced.
    fn nishio_starts(&self) -> Vec<u32> {
        let (net, limits) = (&**self.net, self.position.setting.limits);
        let groups = net.unit_groups();
        let sweep = Sweep { net, groups, larger: Larger::Force, until: Until::End, limits };
        let refuted = sweep.refuted(&self.position.false_candidates());
        // If a candidate cannot be false, the others of its groups cannot be true.
        let groups = refuted.iter().flat_map(|&it| net.unit_groups_of(it));
        let truths = groups.flat_map(|&group| net.members(group));
        let truths = truths.filter(|&&it| self.position.is_true(net.mark(it)));
        distinct(truths.chain(&refuted).copied())
    }

    /// Those of `groups` that may give the shortest cell or region chains.
    fn worth_splitting(&self, mut groups: Vec<u32>) -> Vec<u32> {
        let (net, limits) = (&**self.net, self.position.setting.limits);
        let sweep =
            Sweep { net, groups: net.groups(), larger: Larger::Nothing, until: Until::End, limits };
        let lengths = sweep.shortest_splits(&self.position.false_candidates());
        let shortest = groups.iter().map(|&it| lengths[it as usize]).min().unwrap_or(0);
        // Chains that prove a candidate true refute its rivals with one more node each.
        groups.retain(|&group| {
            let length = lengths[group as usize];
            length < u16::MAX && usize::from(length - shortest) <= net.members(group).len()
        });
        groups
    }

    /// Breaks if a limit is reached.
    fn case(&mut self, claim: Claim) -> ControlFlow<(), Rc<Case>> {
        if self.position.is_stopped() {
            return ControlFlow::Break(());
        }
        let known = &mut self.cache[claim.candidate() as usize];
        if let Some(known) = known.as_ref().filter(|_| claim.holds()) {
            return ControlFlow::Continue(Rc::clone(known));
        }
        let case = Case::new(claim, self.power, self.net, self.position.setting.limits);
        if claim.holds() && self.power != Power::Nishio && self.cached_bytes < CACHE {
            self.cached_bytes += case.found.size();
            *known = Some(Rc::clone(&case));
        }
        ControlFlow::Continue(case)
    }

    fn refute(&mut self, candidate: u32) -> ControlFlow<()> {
        let truth = Claim::new(candidate, self.position.is_true(self.net.mark(candidate)));
        let case = self.case(truth.opposite())?;
        let Some(ends) = case.found.contradiction else { return ControlFlow::Continue(()) };
        self.offer(Form::Contradiction, truth, ends.into_iter().map(|end| (&case, end)))
    }

    /// Tries each candidate of `group` in turn.
    fn split(&mut self, group: u32) -> ControlFlow<()> {
        let mut cases = Vec::new();
        for &member in self.net.members(group) {
            cases.push(self.case(Claim::new(member, true))?);
        }
        self.compare(Form::Split(self.net.group(group)), &cases)
    }

    /// Offers each claim on which all the `cases` agree.
    fn compare(&mut self, form: Form, cases: &[Rc<Case>]) -> ControlFlow<()> {
        let claims = cases[0].found.inferences.iter().map(|inference| inference.claim);
        let mut agreed: Vec<_> = claims
            .filter(|&claim| cases.iter().rev().all(|case| case.found.index_of(claim).is_some()))
            .collect();
        agreed.sort_by_key(|claim| !claim.holds());
        agreed.into_iter().try_for_each(|claim| {
            self.offer(
                form,
                claim,
                cases.iter().filter_map(|case| Some((case, case.found.index_of(claim)?))),
            )
        })
    }

    /// Keeps the argument if it is the best so far. Breaks if it is good enough to end the search.
    fn offer<'c>(
        &mut self,
        form: Form,
        conclusion: Claim,
        ends: impl Iterator<Item = (&'c Rc<Case>, usize)> + Clone,
    ) -> ControlFlow<()> {
        let most = self.best.as_ref().map_or(usize::MAX, |(best, best_rank)| {
            best.nodes - usize::from(rank(form) >= *best_rank)
        });
        let limits = self.position.setting.limits;
        let Some(argument) = Argument::new((self.power, form, conclusion), ends, most, limits)
        else {
            return ControlFlow::Continue(());
        };
        let will_do = self.is_slow() && argument.rating() <= self.position.hardest;
        self.best = Some((argument, rank(form)));
        if will_do { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}

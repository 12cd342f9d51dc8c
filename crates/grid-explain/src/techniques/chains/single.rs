//! Single chains and cycles.
//!
//! A chain alternates weak and strong links. One that leads from an assumption to its
//! opposite refutes it; one that leads back to it is a cycle, which holds in one
//! direction or the other.

use super::cycles::Trips;
use super::graph::{Graph, Links};
use super::sweep::{Larger, Sweep, Until};
use crate::board::Mark;
use crate::net::{Claim, Net};
use crate::step::Account;
use crate::techniques::position::Position;
use crate::words::distinct;
use crate::{Basis, Link, Rating, Step, Technique};

/// Easier chains come first, then shorter ones, simpler ones, those that start earlier, and cycles.
type Rank = (Rating, usize, Links, u32, bool);

struct Search<'a> {
    net: &'a Net,
    /// Whether each candidate is in the solution.
    is_true: &'a [bool],
    best: Option<(Rank, Technique, Vec<Claim>)>,
    /// The claims reached, each with the index of its cause.
    queue: Vec<(Claim, u32)>,
    /// Whether each claim has been reached, or is of no use.
    is_spent: Vec<bool>,
    /// Whether each claim forces the goal.
    is_closer: Vec<bool>,
}

pub(crate) fn find(position: &Position<'_>) -> Option<Step> {
    let net = position.net();
    let is_true: &[_] = &Vec::from_iter(net.candidates().map(|it| position.is_true(net.mark(it))));
    let trips = Trips::new(net, is_true);
    let mut search = Search {
        net,
        is_true,
        best: None,
        queue: vec![Default::default(); net.claims() + 1],
        is_spent: vec![false; net.claims()],
        is_closer: vec![false; net.claims()],
    };
    for (links, cycle, chain) in [
        (Links::Units, Technique::XCycle, Some(Technique::XChain)),
        (Links::Cells, Technique::YCycle, None),
        (Links::Both, Technique::Cycle, Some(Technique::ForcingChain)),
    ] {
        if search.could_win((cycle.base_rating(), SHORTEST_CYCLE, links, 0, false)) {
            search.try_all(position, (&Graph::new(net, links), &trips), cycle, chain);
        }
    }
    let ((rating, ..), technique, path) = search.best.as_ref()?;
    let step = if path.first() == path.last() {
        Step::removing(*technique, net.board.candidates(search.seen_both_ways(path)))
    } else {
        Step::concluding(*technique, net.board.candidate(search.mark(path[0])), !path[0].holds())
    };
    Some(position.told(step.rated(*rating), || search.account(path)))
}

const SHORTEST_CYCLE: usize = 4;

/// Everything that chains rated at most `hardest` refute, without the chains.
pub(crate) fn all_refuted(position: &Position<'_>, hardest: Rating) -> Vec<Mark> {
    let (net, limits) = (&**position.net(), position.setting.limits);
    let (links, chain) = if hardest < Technique::ForcingChain.base_rating() {
        (Links::Units, Technique::XChain)
    } else {
        (Links::Both, Technique::ForcingChain)
    };
    let is_easy = |&nodes: &usize| chain.base_rating().plus_length(nodes) <= hardest;
    let until = Until::Nodes((0..=net.claims()).step_by(2).take_while(is_easy).last().unwrap_or(0));
    let sweep = Sweep { net, groups: links.weak(net), larger: Larger::Nothing, until, limits };
    sweep.refuted(&position.false_candidates()).into_iter().map(|it| net.mark(it)).collect()
}

impl Search<'_> {
    fn try_all(
        &mut self,
        position: &Position<'_>,
        (graph, trips): (&Graph<'_>, &Trips),
        cycle: Technique,
        chain: Option<Technique>,
    ) -> Option<()> {
        // Chains go first, since their length bounds the search for a cycle.
        if let Some(chain) = chain {
            // Anything that a cycle removes is also refuted by a chain, so no chain means no cycle.
            let starts = self.chain_starts(position, graph.links)?;
            for &candidate in starts.iter().rev().take_while(|_| !position.is_stopped()) {
                let fact = Claim::new(candidate, self.is_true[candidate as usize]);
                self.explore(graph, (fact.opposite(), fact), chain);
            }
        }
        let will_do = |nodes| {
            self.could_win((cycle.base_rating().plus_length(nodes), nodes, graph.links, 0, false))
                && !position.is_stopped()
        };
        // Starting cycles only from true candidates would be faster, but changes ratings.
        let starts = trips.starts(graph, will_do);
        for &candidate in starts.iter().take_while(|_| !position.is_stopped()) {
            let truth = Claim::new(candidate, true);
            self.explore(graph, (truth, truth), cycle);
        }
        Some(())
    }

    /// The candidates that may start the first of the shortest chains of `links`, if there is any
    /// chain. The last of them does start a shortest one.
    fn chain_starts(&self, position: &Position<'_>, links: Links) -> Option<Vec<u32>> {
        let (net, limits) = (self.net, position.setting.limits);
        let groups = links.weak(net);
        let sweep =
            Sweep { net, groups, larger: Larger::Nothing, until: Until::Refutation, limits };
        let refuted = sweep.refuted(&position.false_candidates());
        let first = *refuted.first()?;
        // A chain that proves a candidate true begins and ends with two of its strong links. It
        // refutes the candidates at their other ends just as quickly.
        let groups = refuted.iter().flat_map(|&it| net.groups_of(it));
        let pairs = groups.filter_map(|&it| <[u32; 2]>::try_from(net.members(it)).ok());
        let oriented =
            pairs.map(
                |[one, other]| if self.is_true[one as usize] { (one, other) } else { (other, one) },
            );
        let links = distinct(oriented.filter(|&(truth, _)| truth < first));
        let truths = links.chunk_by(|a, b| a.0 == b.0).filter(|own| own.len() > 1);
        Some(truths.map(|own| own[0].0).chain([first]).collect())
    }

    fn could_win(&self, rank: Rank) -> bool {
        self.best.as_ref().is_none_or(|(best, ..)| rank < *best)
    }

    /// Searches breadth first from `start` for a way to `goal`: itself, or its opposite.
    fn explore(&mut self, graph: &Graph<'_>, (start, goal): (Claim, Claim), technique: Technique) {
        let is_cycle = start == goal;
        for (candidate, is_spent) in self.net.candidates().zip(self.is_spent.chunks_exact_mut(2)) {
            // A true claim never forces a false one, so a cycle's claims are all true or all false.
            let holds =
                self.is_true[candidate as usize] == self.is_true[start.candidate() as usize];
            is_spent[0] = !graph.is_linked(candidate) | is_cycle & holds;
            is_spent[1] = is_cycle & !holds;
        }
        self.is_spent[start.index()] = true;
        self.queue[0] = (start, 0);
        // Links hold both ways, so the opposite of the goal forces the opposites of its closers.
        self.is_closer.fill(false);
        graph.each_forced(goal.opposite(), |claim| self.is_closer[claim.opposite().index()] = true);
        let (mut next, mut end, mut length) = (0, 1, 1);
        // Each pass adds one claim to the paths, and the goal may follow that.
        while next < end {
            let nodes = (length + 2 - usize::from(is_cycle)).next_multiple_of(2);
            let rating = technique.base_rating().plus_length(nodes);
            let rank = (rating, nodes, graph.links, start.candidate(), !is_cycle);
            if !self.could_win(rank) {
                return;
            }
            for cause in std::mem::replace(&mut next, end)..next {
                let mut closers = Vec::new();
                let (queue, is_spent) = (&mut self.queue[..], &mut self.is_spent[..]);
                graph.each_forced(queue[cause].0, |claim| {
                    if self.is_closer[claim.index()] && length >= 2 {
                        closers.push(claim);
                    }
                    // Written without a branch, which would be mispredicted half the time.
                    queue[end] = (claim, cause as u32);
                    end += usize::from(!std::mem::replace(&mut is_spent[claim.index()], true));
                });
                if closers.into_iter().any(|it| self.offer(cause, [it, goal], technique, rank)) {
                    return;
                }
            }
            length += 1;
        }
    }

    /// Keeps the path through `cause` and on to `ending`, unless it is a cycle that removes nothing.
    fn offer(
        &mut self,
        cause: usize,
        ending: [Claim; 2],
        technique: Technique,
        rank: Rank,
    ) -> bool {
        let causes = std::iter::successors(Some(cause), |&index| {
            (index > 0).then(|| self.queue[index].1 as usize)
        });
        let claims = causes.map(|index| self.queue[index].0);
        if claims.clone().any(|claim| claim == ending[0]) {
            return false;
        }
        let mut path = Vec::with_capacity(16);
        path.extend(ending.into_iter().rev().chain(claims));
        path.reverse();
        if path[0] == ending[1] && self.seen_both_ways(&path).is_empty() {
            return false;
        }
        self.best = Some((rank, technique, path));
        true
    }

    fn mark(&self, claim: Claim) -> Mark {
        self.net.mark(claim.candidate())
    }

    /// The candidates outside a cycle that see a true candidate in both of its directions.
    fn seen_both_ways(&self, cycle: &[Claim]) -> Vec<Mark> {
        let (board, mut removed) = (&self.net.board, Vec::new());
        let side = |holds: bool| {
            cycle[1..].iter().filter(move |claim| claim.holds() == holds).map(|&it| self.mark(it))
        };
        for one in side(false) {
            for other in side(true).filter(|other| other.digit == one.digit) {
                removed.extend(board.seeing_all(&[one.cell, other.cell], one.digit));
            }
        }
        removed.retain(|mark| cycle.iter().all(|&claim| self.mark(claim).cell != mark.cell));
        distinct(removed.into_iter())
    }

    /// The basis of a link: the first group or clue by which `cause` forces `effect`.
    fn basis(&self, cause: Claim, effect: Claim) -> Option<Basis> {
        let net = self.net;
        if !effect.holds() {
            return net.basis_of_conflict(cause.candidate(), effect.candidate());
        }
        let links = |&&group: &&u32| {
            net.members(group).len() == 2 && net.members(group).contains(&cause.candidate())
        };
        let group = net.groups_of(effect.candidate()).iter().find(links)?;
        Some(net.board.basis(net.group(*group)))
    }

    fn account(&self, path: &[Claim]) -> Account {
        let link = |(nth, &claim): (usize, &Claim)| Link {
            candidate: self.net.board.candidate(self.mark(claim)),
            holds: claim.holds(),
            causes: nth.checked_sub(1).into_iter().collect(),
            basis: nth
                .checked_sub(1)
                .and_then(|cause| self.basis(path[cause], claim))
                .unwrap_or(Basis::Assumption),
        };
        let chain: Vec<_> = path.iter().enumerate().map(link).collect();
        let pattern = chain[1..].iter().map(Link::candidate).collect();
        let reason = if path.first() == path.last() {
            "This loop holds either as written or with every link reversed".to_owned()
        } else {
            format!("Assuming {} leads to its opposite", chain[0])
        };
        Account { chains: vec![chain], ..Account::new(pattern, reason) }
    }
}

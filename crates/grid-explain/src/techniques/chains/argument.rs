//! From consequences to an argument: the claims that a conclusion depends on, and their number.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use grid_solver::Limits;

use super::clue_links;
use super::consequences::{Consequences, Inference, Rule};
use super::power::Power;
use crate::board::{Group, Mark};
use crate::net::{Claim, Net};
use crate::step::Account;
use crate::words::distinct;
use crate::{Basis, Link, Rating, Step, Technique};

#[derive(Clone, Copy)]
pub(super) enum Form {
    /// The conclusion follows whether a candidate is true or false.
    EitherWay,
    /// The conclusion follows from each candidate of a group.
    Split(Group),
    Contradiction,
}

/// An assumption and its consequences.
pub(super) struct Case {
    net: Rc<Net>,
    pub(super) found: Consequences,
    /// The boards on which inner chains were traced, keyed by the number of claims made before.
    stalls: RefCell<BTreeMap<u32, Rc<Net>>>,
    /// The inner chains traced so far, keyed by the index of their conclusion.
    inner: RefCell<BTreeMap<usize, Rc<Argument>>>,
    /// The causes found so far of the claims that follow from clues, keyed likewise.
    clue_causes: RefCell<BTreeMap<usize, Vec<usize>>>,
}

/// One claim of a case, and all the claims that it depends on.
struct Chain {
    case: Rc<Case>,
    /// In order.
    indexes: Vec<usize>,
}

pub(super) struct Argument {
    power: Power,
    form: Form,
    conclusion: Claim,
    chains: Vec<Chain>,
    /// The number of its claims, plus those of each distinct inner argument.
    pub(super) nodes: usize,
    /// Its distinct inner arguments.
    inner: Vec<Rc<Argument>>,
    /// For an inner argument, the groups that must have no other candidates for it to hold.
    premises: Vec<Group>,
}

impl Case {
    pub(super) fn new(assumption: Claim, power: Power, net: &Rc<Net>, limits: &Limits) -> Rc<Self> {
        let (stalls, inner, clue_causes) = Default::default();
        let found = Consequences::of(assumption, power, net, limits);
        Rc::new(Self { net: Rc::clone(net), found, stalls, inner, clue_causes })
    }

    /// The argument for the claim at `index`, if it has an inner one and no limit is reached.
    fn inner(&self, index: usize, limits: &Limits) -> Option<Rc<Argument>> {
        let Inference { claim, rule: Rule::Inner { stall, power }, .. } =
            self.found.inferences[index]
        else {
            return None;
        };
        if let Some(known) = self.inner.borrow().get(&index) {
            return Some(Rc::clone(known));
        }
        let net = Rc::clone(self.stalls.borrow_mut().entry(stall).or_insert_with(|| {
            let mut board = self.net.board.clone();
            self.found.strike(0..stall as usize, &self.net, &mut board);
            Rc::new(Net::new(board, self.net.clues.clone()))
        }));
        let candidate = net.number(self.net.mark(claim.candidate()));
        let argument = Rc::new(Argument::against(candidate, power, &net, limits)?);
        self.inner.borrow_mut().insert(index, Rc::clone(&argument));
        Some(argument)
    }

    /// Visits the index of each claim that the one at `index` follows from directly.
    fn each_cause(&self, index: usize, inner: Option<&Argument>, mut visit: impl FnMut(usize)) {
        let (net, Inference { claim, rule, .. }) = (&self.net, self.found.inferences[index]);
        let denied = |candidate: u32| self.found.index_of(Claim::new(candidate, false));
        let denied_mark = |mark: Mark| denied(net.number(mark));
        match rule {
            Rule::Assumption => {}
            Rule::Group { group, cause } => {
                visit(cause as usize);
                if claim.holds() {
                    let others = net.members(group).iter().filter(|&&it| it != claim.candidate());
                    others
                        .filter_map(|&it| denied(it))
                        .filter(|&it| it != cause as usize)
                        .for_each(visit);
                }
            }
            Rule::Foe { cause, .. } => visit(cause as usize),
            Rule::Clue { clue, stall } => {
                let Some(clues) = &net.clues else { return };
                let (clue, victim) = (&clues.all[clue as usize], net.mark(claim.candidate()));
                let find = || clue_links::causes(clue, victim, net, &self.found, stall as usize);
                let mut known = self.clue_causes.borrow_mut();
                known.entry(index).or_insert_with(find).iter().copied().for_each(visit);
            }
            Rule::Pattern(nth) => {
                let obstacles = self.found.patterns[nth as usize].obstacles(&net.board);
                obstacles.filter_map(denied_mark).for_each(visit);
            }
            Rule::Inner { stall, .. } => {
                let premises = inner.iter().flat_map(|inner| &inner.premises);
                let causes = premises.flat_map(|&it| net.board.marks(it)).filter_map(denied_mark);
                causes.filter(|&cause| cause < stall as usize).for_each(visit);
            }
        }
    }
}

impl Chain {
    /// Each index, with any inner argument.
    fn nodes(&self) -> impl Iterator<Item = (usize, Option<Rc<Argument>>)> {
        self.indexes.iter().map(|&index| (index, self.case.inner.borrow().get(&index).cloned()))
    }

    fn claims(&self) -> impl Iterator<Item = (Mark, bool)> {
        let claims = self.indexes.iter().map(|&index| self.case.found.inferences[index].claim);
        claims.map(|claim| (self.case.net.mark(claim.candidate()), claim.holds()))
    }

    fn links(&self, distinct_inner: &[Rc<Argument>]) -> Vec<Link> {
        let Case { net, found, .. } = &*self.case;
        let link = |(index, inner): (usize, Option<Rc<Argument>>)| {
            let (Inference { claim, rule, .. }, mut causes) = (found.inferences[index], Vec::new());
            self.case.each_cause(index, inner.as_deref(), |cause| {
                causes.extend(self.indexes.binary_search(&cause));
            });
            let basis = match (rule, inner) {
                (_, Some(inner)) => {
                    causes = distinct(causes.into_iter());
                    Basis::Inner(distinct_inner.iter().take_while(|it| !it.is_same(&inner)).count())
                }
                (Rule::Group { group, .. }, _) => net.board.basis(net.group(group)),
                (Rule::Pattern(nth), _) => found.patterns[nth as usize].basis(&net.board),
                (Rule::Foe { clue, .. } | Rule::Clue { clue, .. }, _) => {
                    net.basis_of_clue(clue).unwrap_or(Basis::Assumption)
                }
                _ => Basis::Assumption,
            };
            let candidate = net.board.candidate(net.mark(claim.candidate()));
            Link { candidate, holds: claim.holds(), causes, basis }
        };
        self.nodes().map(link).collect()
    }
}

impl Argument {
    /// The argument whose chains have these `ends`, unless it has more than `most` nodes.
    pub(super) fn new<'a>(
        (power, form, conclusion): (Power, Form, Claim),
        ends: impl Iterator<Item = (&'a Rc<Case>, usize)> + Clone,
        most: usize,
        limits: &Limits,
    ) -> Option<Self> {
        let depths = ends.clone().map(|(case, end)| case.found.inferences[end].depth as usize);
        if depths.sum::<usize>() > most {
            return None;
        }
        let (mut nodes, mut chains, mut counted) = (0, Vec::new(), Vec::<Rc<Self>>::new());
        for (case, end) in ends {
            let (mut is_needed, mut indexes) = (vec![false; end + 1], Vec::new());
            is_needed[end] = true;
            let earlier = counted.len();
            while let Some(index) = is_needed.iter().rposition(|&is_needed| is_needed) {
                is_needed.truncate(index);
                indexes.push(index);
                let is_inner = matches!(case.found.inferences[index].rule, Rule::Inner { .. });
                let inner = if is_inner { Some(case.inner(index, limits)?) } else { None };
                case.each_cause(index, inner.as_deref(), |cause| is_needed[cause] = true);
                let inner = inner.filter(|inner| counted.iter().all(|it| !it.is_same(inner)));
                nodes += 1 + inner.as_ref().map_or(0, |inner| inner.nodes);
                counted.extend(inner);
                if nodes > most {
                    return None;
                }
            }
            indexes.reverse();
            counted[earlier..].reverse();
            chains.push(Chain { case: Rc::clone(case), indexes });
        }
        Some(Self { power, form, conclusion, chains, nodes, inner: counted, premises: Vec::new() })
    }

    /// An inner argument that `candidate` is false.
    fn against(candidate: u32, power: Power, net: &Rc<Net>, limits: &Limits) -> Option<Self> {
        let conclusion = Claim::new(candidate, false);
        let case = Case::new(conclusion.opposite(), power, net, limits);
        let mut argument = if let Some(ends) = case.found.contradiction {
            let ends = ends.into_iter().map(|end| (&case, end));
            Self::new((power, Form::Contradiction, conclusion), ends, usize::MAX, limits)?
        } else {
            // Static links work in reverse: if `candidate` empties a group, each member refutes it.
            let depth = |&member: &u32| {
                Some(case.found.inferences[case.found.index_of(Claim::new(member, false))?].depth)
            };
            let length =
                |group| Some((net.members(group).iter().map(depth).sum::<Option<u32>>()?, group));
            let (_, group) = net.groups().filter_map(length).min()?;
            let case = |&member: &u32| Case::new(Claim::new(member, true), power, net, limits);
            let cases: Vec<_> = net.members(group).iter().map(case).collect();
            let ends = cases.iter().map(|case| Some((case, case.found.index_of(conclusion)?)));
            let ends: Vec<_> = ends.collect::<Option<_>>()?;
            let form = Form::Split(net.group(group));
            Self::new((power, form, conclusion), ends.into_iter(), usize::MAX, limits)?
        };
        // A single chain was traced as two halves, which count the contradiction twice.
        argument.nodes -= usize::from(power == Power::Single);
        argument.premises = argument.find_premises();
        Some(argument)
    }

    fn find_premises(&self) -> Vec<Group> {
        let mut premises = Vec::new();
        if let Form::Split(group) = self.form {
            premises.push(group);
        }
        for chain in &self.chains {
            let Case { net, found, .. } = &*chain.case;
            for (index, inner) in chain.nodes() {
                let Inference { claim, rule, .. } = found.inferences[index];
                match rule {
                    Rule::Group { group, .. } if claim.holds() => premises.push(net.group(group)),
                    Rule::Pattern(nth) => {
                        premises.extend(&found.patterns[nth as usize].confinement.bases)
                    }
                    Rule::Foe { clue, .. } | Rule::Clue { clue, .. } => {
                        let cells = net.clues.iter().flat_map(|it| &it.all[clue as usize].cells);
                        premises.extend(cells.map(|&cell| Group::Cell(cell)));
                    }
                    _ => premises.extend(inner.iter().flat_map(|inner| &inner.premises)),
                }
            }
        }
        premises
    }

    fn is_same(&self, other: &Self) -> bool {
        let (ours, theirs) = (self.chains.iter(), other.chains.iter());
        (self.nodes, &self.premises) == (other.nodes, &other.premises)
            && ours.flat_map(Chain::claims).eq(theirs.flat_map(Chain::claims))
    }

    fn technique(&self) -> Technique {
        match (self.power, self.form) {
            (Power::Nishio, _) => Technique::Nishio,
            (Power::Single, _) => Technique::ForcingChain,
            (Power::Multiple, Form::Split(Group::Cell(_))) => Technique::CellForcingChains,
            (Power::Multiple, _) => Technique::RegionForcingChains,
            (Power::Dynamic, _) => Technique::DynamicForcingChains,
            _ if self.inner.is_empty() => Technique::DynamicForcingChainsPlus,
            (Power::NestedSingle, _) => Technique::NestedForcingChains,
            (Power::NestedMultiple, _) => Technique::NestedMultipleChains,
            _ => Technique::NestedDynamicChains,
        }
    }

    pub(super) fn rating(&self) -> Rating {
        self.technique().base_rating().plus_length(self.nodes)
    }

    pub(super) fn step(&self) -> Step {
        let net = &self.chains[0].case.net;
        let concluded = net.board.candidate(net.mark(self.conclusion.candidate()));
        Step::concluding(self.technique(), concluded, self.conclusion.holds()).rated(self.rating())
    }

    pub(super) fn account(&self) -> Account {
        let chains: Vec<_> = self.chains.iter().map(|chain| chain.links(&self.inner)).collect();
        let (start, end) = (&chains[0][0], &chains[0][chains[0].len() - 1]);
        let (cell, value) = (start.candidate.cell, start.candidate.value);
        let reason = match self.form {
            Form::Contradiction => {
                format!("Assuming {start} leads both to {end} and to its opposite")
            }
            Form::EitherWay => format!("Whether or not {cell} is {value}, {end} follows"),
            Form::Split(Group::Cell(_)) => format!("Whatever {cell} is, {end} follows"),
            Form::Split(Group::Places { unit, .. }) => {
                let unit = self.chains[0].case.net.board.unit(unit);
                format!("Wherever {value} goes in {unit}, {end} follows")
            }
        };
        let pattern = distinct(chains.iter().flatten().map(|link| link.candidate));
        let inner = self.inner.iter().map(|inner| inner.step().with(inner.account())).collect();
        Account { chains, inner, ..Account::new(pattern, reason) }
    }
}

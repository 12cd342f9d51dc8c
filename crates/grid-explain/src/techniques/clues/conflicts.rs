//! A candidate is false if it conflicts with every digit of some cell, or with every place of a digit
//! in some unit. This is pointing, with a clue in place of a unit for some of the conflicts.

use crate::board::Group;
use crate::clues::Clues;
use crate::net::Net;
use crate::step::Account;
use crate::techniques::position::Position;
use crate::words::distinct;
use crate::{Basis, Link, Step, Technique};

/// The most cases that a person would go through.
const MOST_CASES: usize = 4;

pub(super) fn find(position: &Position<'_>, _: &Clues) -> Option<Step> {
    let net = position.net();
    let conflicts = |victim: u32, other: u32| {
        other != victim
            && (net.foes(victim).iter().any(|foe| foe.candidate == other)
                || net.groups_of(victim).iter().any(|it| net.groups_of(other).contains(it)))
    };
    let refutations = position.false_candidates().into_iter().flat_map(|victim| {
        let groups = net.foes(victim).iter().flat_map(|foe| net.groups_of(foe.candidate));
        let small = groups.filter(|&&group| net.members(group).len() <= MOST_CASES);
        let refuting =
            small.filter(move |&&group| net.members(group).iter().all(|&it| conflicts(victim, it)));
        refuting.map(move |&group| (net.members(group).len(), group, victim))
    });
    let (_, group, victim) = refutations.min()?;
    let removed = net.board.candidate(net.mark(victim));
    Some(position.told(Step::removing(Technique::SharedConflict, vec![removed]), || {
        account(net, group, victim)
    }))
}

fn account(net: &Net, group: u32, victim: u32) -> Account {
    let candidate = |number| net.board.candidate(net.mark(number));
    let case = |&member: &u32| {
        let start = Link {
            candidate: candidate(member),
            holds: true,
            causes: Vec::new(),
            basis: Basis::Assumption,
        };
        let basis = net.basis_of_conflict(member, victim).unwrap_or(Basis::Cell);
        vec![start, Link { candidate: candidate(victim), holds: false, causes: vec![0], basis }]
    };
    let chains: Vec<_> = net.members(group).iter().map(case).collect();
    let (first, end) = (chains[0][0].candidate, &chains[0][1]);
    let reason = match net.group(group) {
        Group::Cell(_) => format!("Whatever {} is, {end} follows", first.cell),
        Group::Places { unit, .. } => {
            format!("Wherever {} goes in {}, {end} follows", first.value, net.board.unit(unit))
        }
    };
    let pattern = distinct(chains.iter().flatten().map(|link| link.candidate));
    let units = Vec::from_iter(net.group(group).unit().map(|unit| net.board.unit(unit)));
    Account { chains, units, ..Account::new(pattern, reason) }
}

//! The links that single chains and cycles follow.

use std::ops::Range;

use crate::net::{Claim, Net};

/// The groups that strong links may come from.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Links {
    Units,
    Cells,
    Both,
}

impl Links {
    fn strong(self, net: &Net) -> Range<u32> {
        if self == Self::Cells { net.cell_groups() } else { self.weak(net) }
    }

    pub(super) fn weak(self, net: &Net) -> Range<u32> {
        if self == Self::Units { net.unit_groups() } else { net.groups() }
    }
}

pub(super) struct Graph<'a> {
    pub(super) net: &'a Net,
    pub(super) links: Links,
    strong_groups: &'a [u32],
    /// Whether each candidate has a strong link. Without one, a false candidate is a dead end.
    is_linked: Vec<bool>,
}

impl<'a> Graph<'a> {
    pub(super) fn new(net: &'a Net, links: Links) -> Self {
        let strong_groups = net.pairs(links.strong(net));
        let mut is_linked = vec![false; net.candidates().len()];
        for &member in strong_groups.iter().flat_map(|&group| net.members(group)) {
            is_linked[member as usize] = true;
        }
        Self { net, links, strong_groups, is_linked }
    }

    pub(super) fn strong_groups(&self) -> &[u32] {
        self.strong_groups
    }

    /// The groups in which `candidate` has weak links.
    pub(super) fn weak_groups(&self, candidate: u32) -> &'a [u32] {
        let groups = self.net.groups_of(candidate);
        if self.links == Links::Units { self.net.unit_groups_of(candidate) } else { groups }
    }

    pub(super) fn is_linked(&self, candidate: u32) -> bool {
        self.is_linked[candidate as usize]
    }

    /// Visits what `claim` forces by one link.
    #[inline(always)]
    pub(super) fn each_forced(&self, claim: Claim, mut visit: impl FnMut(Claim)) {
        let (net, own) = (self.net, claim.candidate());
        for &group in self.weak_groups(own) {
            match *net.members(group) {
                _ if claim.holds() => {
                    net.others(group, own).for_each(|it| visit(Claim::new(it, false)))
                }
                [one, other] if self.links.strong(net).contains(&group) => {
                    visit(Claim::new(one ^ other ^ own, true));
                }
                _ => {}
            }
        }
        if claim.holds() && self.links == Links::Both {
            net.foes(own).iter().for_each(|foe| visit(Claim::new(foe.candidate, false)));
        }
    }
}

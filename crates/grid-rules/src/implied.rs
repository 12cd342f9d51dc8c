//! Facts that follow from the stated ones, and that no one of those shows by itself.
//!
//! Any k disjoint units hold each value k times. Cover them almost exactly with other units or with
//! cages: the few cells left over inside and outside must then have equal values, or a known sum.

use std::collections::{BTreeMap, BTreeSet};

use crate::{Area, Fact, FactId, Linear, Primitive, Source, Var};

/// The most cells in a leftover. Larger ones nearly always allow every value on both sides.
const MAX_TWIN: usize = 6;
/// The most cells of an implied sum: if they all differ, and otherwise. Larger ones save fewer
/// guesses than they cost. A person gets the larger ones in either case, and uses them once most of
/// their cells are filled.
const MAX_DIFFERING_CELLS: usize = 8;
const MAX_MIXED_CELLS: usize = 6;
/// Only this many blocks are combined in every way, since each one doubles the combinations.
const MAX_JOINED_BLOCKS: usize = 9;
/// The most blocks that a person adds up. In a 9×9 killer, more give the same sums as the rest do.
const MAX_BLOCKS_BY_HAND: usize = 4;
/// Only the first this many units are compared, since the work is quadratic. A 16×16 Windoku with
/// diagonals and disjoint groups has 82.
const MAX_HOUSES: usize = 128;

/// Some cells, and the fact about them.
type Piece = (Area, FactId);

struct Derivation<'a> {
    order: usize,
    facts: &'a mut Vec<Fact>,
    /// The first [`MAX_HOUSES`] units, which start with the columns and the rows.
    houses: Vec<Piece>,
    /// The areas that are known to hold the same values.
    twins: BTreeSet<[Area; 2]>,
}

/// Who will use the facts.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum User {
    Search,
    Person,
}

/// Adds to the `facts` of a grid of `order`.
pub(crate) fn add(order: usize, facts: &mut Vec<Fact>, user: User) {
    // A 1×1 grid's row and column are the same unit.
    if order <= 1 {
        return;
    }
    let mut houses: Vec<Piece> = Vec::new();
    for (id, fact) in facts.iter().enumerate() {
        if let Primitive::Differ(cells) = fact.primitive()
            && let area = cells.iter().copied().collect()
            && cells.len() == order
            && houses.len() < MAX_HOUSES
            && houses.iter().all(|&(known, _)| known != area)
        {
            houses.push((area, id));
        }
    }
    let mut derivation = Derivation { order, facts, houses, twins: BTreeSet::new() };
    derivation.leftovers();
    if user == User::Search {
        // Again, since a Windoku's last hidden window follows from those that the first round finds.
        derivation.leftovers();
        derivation.crossings();
    }
    derivation.innies_and_outies(user);
}

/// How much of a piece must lie inside an area to be used in covering it.
#[derive(Clone, Copy)]
enum Inside {
    /// This leaves only innies.
    All,
    Most,
    /// Where the pieces fill the grid, this leaves only outies.
    Some,
}

/// Greedily covers `whole` with disjoint `pieces` that lie enough `inside` it. Returns the uncovered
/// cells inside, the covered cells outside, and the pieces used.
fn tile(whole: Area, pieces: &[Piece], inside: Inside) -> ([Area; 2], Vec<FactId>) {
    let gain = |piece: Area| 2 * (piece & whole).len() as isize - piece.len() as isize;
    let fits = |&&(piece, _): &&Piece| match inside {
        Inside::All => (piece - whole).is_empty(),
        Inside::Most => gain(piece) > 0,
        Inside::Some => !(piece & whole).is_empty(),
    };
    let mut fitting: Vec<_> = pieces.iter().filter(fits).collect();
    fitting.sort_by_cached_key(|(piece, _)| -gain(*piece));
    let (mut covered, mut taken) = (Area::default(), Vec::new());
    for (piece, id) in fitting {
        if (covered & *piece).is_empty() {
            covered = covered | *piece;
            taken.push(*id);
        }
    }
    ([whole - covered, covered - whole], taken)
}

/// Each run of successive `lines`.
fn runs(lines: &[Piece]) -> impl Iterator<Item = Area> {
    (0..lines.len()).flat_map(move |first| {
        lines[first..].iter().scan(Area::default(), |run, &(line, _)| {
            *run = *run | line;
            Some(*run)
        })
    })
}

/// Those `lines` that cross `area`.
fn crossing(lines: &[Piece], area: Area) -> impl Iterator<Item = &Piece> {
    lines.iter().filter(move |&&(line, _)| !(line & area).is_empty())
}

fn ids_across(lines: &[Piece], area: Area) -> Vec<FactId> {
    crossing(lines, area).map(|&(_, id)| id).collect()
}

impl Derivation<'_> {
    fn derive(&mut self, primitive: Primitive, premises: Vec<FactId>) {
        self.facts.push(Fact { primitive, source: Source::Derived(premises) });
    }

    fn derive_twins(&mut self, [one, other]: [Area; 2], premises: impl FnOnce() -> Vec<FactId>) {
        let twins = [one.min(other), one.max(other)];
        if self.twins.insert(twins) {
            self.derive(Primitive::SameValues(twins.map(|it| it.cells().collect())), premises());
        }
    }

    /// The law of leftovers, and implied units such as hidden windows.
    fn leftovers(&mut self) {
        let (order, houses) = (self.order, self.houses.clone());
        let (lines, others) = houses.split_at(2 * order);
        // A cover needs disjoint pieces, so sort the units into disjoint families and try each.
        let mut families: Vec<Vec<Piece>> = Vec::new();
        for &piece in others {
            match families.iter_mut().find(|family| crossing(family, piece.0).next().is_none()) {
                Some(family) => family.push(piece),
                None => families.push(vec![piece]),
            }
        }
        for lines in lines.chunks(order) {
            let span =
                |&(house, _): &Piece| crossing(lines, house).fold(house, |all, it| all | it.0);
            for whole in runs(lines).chain(others.iter().map(span)).filter(|it| it.len() > order) {
                for family in &families {
                    let ([inside, outside], pieces) = tile(whole, family, Inside::Most);
                    let premises = || [ids_across(lines, whole), pieces].concat();
                    if outside.is_empty() && inside.len() == order {
                        if self.houses.len() < MAX_HOUSES
                            && self.houses.iter().all(|it| it.0 != inside)
                        {
                            self.houses.push((inside, self.facts.len()));
                            self.derive(Primitive::Differ(inside.cells().collect()), premises());
                        }
                    } else if inside.len() == outside.len()
                        && (1..=MAX_TWIN).contains(&inside.len())
                    {
                        self.derive_twins([inside, outside], premises);
                    }
                }
            }
        }
    }

    /// Two units that overlap hold the same values in the cells that they do not share.
    fn crossings(&mut self) {
        let houses = self.houses.clone();
        for (nth, &(one, id)) in houses.iter().enumerate() {
            for &(other, other_id) in houses[..nth].iter().filter(|it| (one & it.0).len() > 1) {
                self.derive_twins([one - other, other - one], || vec![other_id, id]);
            }
        }
    }

    /// The areas that some units cover exactly, each with those units.
    fn wholes(&self, user: User) -> Vec<(Area, Vec<FactId>)> {
        let most_blocks = if user == User::Person { MAX_BLOCKS_BY_HAND } else { usize::MAX };
        let (lines, others) = self.houses.split_at(2 * self.order);
        // Unions of the blocks or regions.
        let mut wholes = BTreeMap::from([(Area::default(), Vec::new())]);
        for &(house, id) in others.iter().take(self.order.min(MAX_JOINED_BLOCKS)) {
            let disjoint =
                wholes.iter().filter(|it| (*it.0 & house).is_empty() && it.1.len() < most_blocks);
            let unions: Vec<_> =
                disjoint.map(|(&area, ids)| (area | house, [ids, &[id][..]].concat())).collect();
            wholes.extend(unions);
        }
        for lines in lines.chunks(self.order) {
            wholes.extend(runs(lines).map(|run| (run, ids_across(lines, run))));
        }
        wholes.extend(others.iter().map(|&(house, id)| (house, vec![id])));
        let mut wholes = Vec::from_iter(wholes);
        if user == User::Person {
            // Several wholes may give one sum, and the first is kept.
            wholes.sort_by_key(|(_, units)| units.len());
        }
        wholes
    }

    fn innies_and_outies(&mut self, user: User) {
        let mut peers = vec![Area::default(); self.order.pow(2)];
        let (mut cages, mut totals, mut known) = (Vec::new(), BTreeMap::new(), BTreeSet::new());
        for (id, fact) in self.facts.iter().enumerate() {
            fact.primitive.add_peers(&mut peers);
            if let Primitive::Linear(sum) = &fact.primitive
                && known.insert(sum.clone())
                && sum.weights().values().all(|&weight| weight == 1)
            {
                cages.push((sum.weights().keys().copied().collect(), id));
                totals.insert(id, i64::from(sum.total()));
            }
        }
        if cages.is_empty() {
            return;
        }
        let covers: &[_] = match user {
            User::Search => &[Inside::Most],
            User::Person => &[Inside::All, Inside::Some, Inside::Most],
        };
        let wholes = self.wholes(user);
        for (&(whole, ref units), &cover) in
            wholes.iter().flat_map(|whole| covers.iter().map(move |cover| (whole, cover)))
        {
            let ([inside, outside], taken) = tile(whole, &cages, cover);
            let total = (whole.len() * (self.order + 1) / 2) as i64
                - taken.iter().map(|id| totals[id]).sum::<i64>();
            let rest = inside | outside;
            let is_one_group =
                || (inside.is_empty() || outside.is_empty()) && rest.all_differ(&peers);
            let is_small = rest.len() <= MAX_MIXED_CELLS
                || (rest.len() <= MAX_DIFFERING_CELLS && (user == User::Person || is_one_group()));
            // A total this far out is never met, and with this cap it cannot overflow.
            let total = total.clamp(-1 << 20, 1 << 20) as i32;
            if !taken.is_empty() && is_small {
                let [inside, outside]: [Vec<Var>; 2] =
                    [inside, outside].map(|it| it.cells().collect());
                let sign = if (inside.len(), &inside) < (outside.len(), &outside) { -1 } else { 1 };
                let sum = Linear::new(&[(&inside, sign), (&outside, -sign)], sign * total);
                if known.insert(sum.clone()) {
                    self.derive(Primitive::Linear(sum), [&units[..], &taken].concat());
                }
            }
        }
    }
}

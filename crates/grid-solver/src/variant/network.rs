//! The filters of a shape.

use std::collections::BTreeMap;

use super::board::Board;
use super::demands::Demands;
use super::filters::{Any, Choice, Circuit, House, Links, Shadow, Twins, Wires};
use super::plane::Plane;
use grid_rules::{Area, Relation, Values, Var};

pub(super) enum Filter {
    Links(Links),
    Circuit(Circuit),
    House(House),
    Twins(Twins),
    Any(Any),
}

impl Filter {
    #[inline(always)]
    pub(super) fn apply(&self, board: &mut Board<'_>, wires: &mut Wires) -> Plane {
        match self {
            Self::Links(links) => links.filter(board),
            Self::Circuit(circuit) => circuit.filter(board, wires),
            Self::House(house) => house.filter(board),
            Self::Twins(twins) => twins.filter(board),
            Self::Any(any) => any.filter(board, wires),
        }
    }

    /// Its size, if it is a circuit.
    pub(super) fn gates(&self) -> Option<usize> {
        match self {
            Self::Circuit(circuit) => Some(circuit.gates.len()),
            _ => None,
        }
    }

    /// The cells that are to blame when it meets a conflict.
    pub(super) fn cells(&self) -> &[Var] {
        match self {
            Self::Links(links) => std::slice::from_ref(&links.cell),
            Self::Circuit(circuit) => &circuit.cells,
            Self::House(house) => &house.0,
            Self::Twins(_) => &[],
            Self::Any(any) => &any.cells,
        }
    }
}

pub(super) struct Network {
    pub(super) order: usize,
    pub(super) candidates: Vec<Values>,
    pub(super) houses: Vec<Vec<Var>>,
    pub(super) filters: Vec<Filter>,
    /// Whether some rule has no filter, so that each solution must be checked.
    pub(super) is_partial: bool,
}

impl Network {
    pub(super) fn new(mut demands: Demands) -> Self {
        let cells = |area: Area| area.cells().collect::<Vec<_>>();
        let houses: Vec<_> = demands.houses.iter().map(|&house| cells(house)).collect();
        let mut filters: Vec<_> =
            houses.iter().map(|it| Filter::House(House(it.clone()))).collect();
        filters.extend(demands.twins.iter().map(|twins| Filter::Twins(Twins(twins.map(cells)))));
        filters.extend(links(&demands).map(Filter::Links));
        for circuit in std::mem::take(&mut demands.circuits) {
            let (shadows, remainders) =
                (shadows(&circuit, &demands), remainders(&circuit, &demands));
            filters.push(Filter::Circuit(Circuit { shadows, remainders, ..circuit }));
        }
        for options in std::mem::take(&mut demands.choices) {
            filters.push(Filter::Any(any(options)));
        }
        let Demands { order, candidates, is_partial, .. } = demands;
        Self { order, candidates, houses, filters, is_partial }
    }
}

fn any(options: Vec<Demands>) -> Any {
    let mut cells = Area::default();
    let choice = |option: Demands| {
        let all = (1u32 << option.order) - 1;
        let restricted =
            (0..).zip(option.candidates.clone()).filter(|&(_, values)| u32::from(values) != all);
        let candidates: Vec<(Var, Values)> = restricted.collect();
        let filters = Network::new(option).filters;
        let filtered = filters.iter().flat_map(Filter::cells).copied();
        cells = cells | filtered.chain(candidates.iter().map(|it| it.0)).collect();
        Choice { candidates, filters }
    };
    let options = options.into_iter().map(choice).collect();
    Any { options, cells: cells.cells().collect() }
}

fn links(demands: &Demands) -> impl Iterator<Item = Links> {
    let unequal = Relation::new(demands.order, |a, b| a != b);
    let links = (0..=Var::MAX).zip(&demands.peers).map(move |(cell, &peers)| {
        let own = demands.relations.range((cell, 0)..=(cell, Var::MAX));
        let relations = own.map(|(&(_, other), &relation)| {
            (other, if peers.contains(other) { relation.and(unequal) } else { relation })
        });
        let houses = demands.houses.iter().filter(|house| house.contains(cell));
        let peers = houses.fold(peers, |peers, &house| peers - house).cells().collect();
        Links { cell, relations: relations.collect(), peers }
    });
    links.filter(|links| !links.relations.is_empty() || !links.peers.is_empty())
}

/// Outside cells that see two or more of the circuit's cells, grouped by the ones they do not see.
fn shadows(circuit: &Circuit, demands: &Demands) -> Vec<Shadow> {
    let area: Area = circuit.cells.iter().copied().collect();
    let mut shadows = BTreeMap::<Area, Vec<Var>>::new();
    if circuit.goals.iter().any(|&(_, held)| held != 0) && area.len() < demands.order {
        for (cell, &peers) in (0..=Var::MAX).zip(&demands.peers) {
            if !area.contains(cell) && (area & peers).len() > 1 {
                shadows.entry(area - peers).or_default().push(cell);
            }
        }
    }
    let shadow = |(unseen, cells): (Area, _)| Shadow { cells, unseen: unseen.cells().collect() };
    shadows.into_iter().map(shadow).collect()
}

/// The other cells of each unit that has two or more of the circuit's, if its goals list their values.
fn remainders(circuit: &Circuit, demands: &Demands) -> Vec<Vec<Var>> {
    let area: Area = circuit.cells.iter().copied().collect();
    let lists_values =
        circuit.goals.iter().all(|&(_, held)| held != 0) && area.len() < demands.order;
    let houses = demands.houses.iter().filter(|&&house| lists_values && (house & area).len() > 1);
    houses.map(|&house| (house - area).cells().collect()).collect()
}

//! Where to guess: at a cell with few values, or a value with two places in a unit. Each conflict
//! adds *blame* to the cells and candidates involved, and the most blamed are guessed first.

use super::board::Board;
use super::network::{Filter, Network};
use super::plane::{Census, LANES, Plane};
use grid_rules::Var;

/// A cell's number times the order, plus a value from 0.
pub(super) type Candidate = u16;

/// Cells are told apart by their number of candidates up to this.
const SIZES: usize = 5;

// These were tuned together on the benchmark, where halving or doubling one changes little.
/// Blame fades over about this many conflicts.
const MEMORY: f32 = 5000.0;
/// While most lanes are busy, ranking more often would cost more than it gains.
const CONFLICTS_BETWEEN_RANKINGS: f32 = 400.0;
/// The initial blame that each filter's cells share, so that the search starts among the clues.
const FIRST_BLAME: u32 = 10;
/// Blame for a value that a failed guess forced, and for a failed filter's cell. The guess gets 1.
const SHARE_OF_SETTLED: f32 = 0.3;
const SHARE_OF_CELL: f32 = 0.1;
/// The weight of a value with two places in a unit, relative to a cell with two values.
const SHARE_OF_PLACES: f32 = 1.1;
/// The same if circuits find all the conflicts: they gain little from a value's leaving one cell.
const SHARE_OF_PLACES_AMONG_CIRCUITS: f32 = 0.1;

/// Candidates of which exactly one is true.
#[derive(Clone, Copy)]
enum Options {
    /// A cell's candidates, in the lanes where it has `size` of them.
    Cell {
        cell: Var,
        size: u8,
    },
    Places {
        house: u16,
        value: u8,
    },
}

pub(super) struct Guesser<'a> {
    network: &'a Network,
    /// The blame of each candidate, and of each cell.
    of_candidate: Vec<f32>,
    of_cell: Vec<f32>,
    ranking: Vec<(f32, Options)>,
    /// The conflicts since the last ranking.
    conflicts: f32,
    /// All the conflicts that circuits have found, and that other filters have.
    by_circuits: u64,
    by_others: u64,
}

impl<'a> Guesser<'a> {
    pub(super) fn new(network: &'a Network) -> Self {
        let (order, cells) = (network.order, network.order.pow(2));
        let sizes =
            |cell| (2..=SIZES as u8).map(move |size| Options::Cell { cell: cell as Var, size });
        let places = |house| (0..order as u8).map(move |value| Options::Places { house, value });
        let options =
            (0..cells).flat_map(sizes).chain((0..network.houses.len() as u16).flat_map(places));
        let mut guesser = Self {
            network,
            of_candidate: vec![0.0; cells * order],
            of_cell: vec![1.0; cells],
            ranking: options.map(|options| (0.0, options)).collect(),
            conflicts: 0.0,
            by_circuits: 1,
            by_others: 1,
        };
        network.filters.iter().for_each(|filter| guesser.blame_cells(filter.cells(), FIRST_BLAME));
        guesser
    }

    #[inline(always)]
    pub(super) fn blame_filter(&mut self, filter: &Filter, conflicts: u32) {
        match filter {
            Filter::Circuit(_) => self.by_circuits += u64::from(conflicts),
            _ => self.by_others += u64::from(conflicts),
        }
        self.blame_cells(filter.cells(), conflicts);
    }

    #[inline(always)]
    fn blame_cells(&mut self, cells: &[Var], conflicts: u32) {
        let share = conflicts as f32 / cells.len() as f32;
        cells.iter().for_each(|&cell| self.of_cell[usize::from(cell)] += share);
    }

    pub(super) fn blame_guess(&mut self, guess: Candidate) {
        self.of_candidate[usize::from(guess)] += 1.0;
        self.conflicts += 1.0;
    }

    /// Blames the values that the `failed` lanes had forced in `planes`, in cells that `were_open`.
    #[inline(always)]
    pub(super) fn blame_settled(&mut self, planes: &[Plane], were_open: &[Plane], failed: Plane) {
        let order = self.network.order;
        let cells = planes.chunks_exact(order).zip(self.of_candidate.chunks_exact_mut(order));
        for ((planes, blame), &was_open) in cells.zip(were_open) {
            let settled = was_open & failed & !Census::of(planes).twice;
            if !settled.is_empty() {
                for (&plane, blame) in planes.iter().zip(blame) {
                    *blame += SHARE_OF_SETTLED * (plane & settled).count() as f32;
                }
            }
        }
    }

    fn rank(&mut self) {
        let (order, houses) = (self.network.order, &self.network.houses);
        let fading = 1.0 / (1.0 + std::mem::take(&mut self.conflicts) / MEMORY);
        self.of_candidate
            .iter_mut()
            .chain(&mut self.of_cell)
            .for_each(|it| *it = (*it * fading).max(f32::EPSILON));
        let weight = |cell: Var, value: usize| {
            let cell = usize::from(cell);
            self.of_candidate[cell * order + value] + SHARE_OF_CELL * self.of_cell[cell]
        };
        let (by_circuits, by_others) = (self.by_circuits as f32, self.by_others as f32);
        let share_of_places = (SHARE_OF_PLACES_AMONG_CIRCUITS * by_circuits
            + SHARE_OF_PLACES * by_others)
            / (by_circuits + by_others);
        for (score, options) in &mut self.ranking {
            *score = match *options {
                Options::Cell { cell, size } => {
                    (0..order).map(|value| weight(cell, value)).sum::<f32>() / f32::from(size - 1)
                }
                Options::Places { house, value } => {
                    share_of_places
                        * houses[usize::from(house)]
                            .iter()
                            .map(|&cell| weight(cell, value.into()))
                            .sum::<f32>()
                }
            };
        }
        // Scores are positive, so their bits sort as they do.
        self.ranking.sort_by_key(|(score, _)| !score.to_bits());
    }

    /// Puts a candidate in `guesses` for each of the `lanes`, which must have open cells.
    #[inline(always)]
    pub(super) fn choose(
        &mut self,
        board: &Board<'_>,
        mut lanes: Plane,
        guesses: &mut [Candidate; LANES],
    ) {
        if self.conflicts >= CONFLICTS_BETWEEN_RANKINGS || lanes.count() < LANES as u32 / 4 {
            self.rank();
        }
        let (order, mut members) = (board.order, Vec::new());
        for &(_, options) in &self.ranking {
            members.clear();
            let size = match options {
                Options::Cell { cell, size } => {
                    members.extend((0..order).map(|value| usize::from(cell) * order + value));
                    usize::from(size)
                }
                Options::Places { house, value } => {
                    let cells = &self.network.houses[usize::from(house)];
                    members.extend(
                        cells.iter().map(|&it| usize::from(it) * order + usize::from(value)),
                    );
                    2
                }
            };
            let mut at_least = [Plane::NONE; SIZES + 2];
            at_least[0] = lanes;
            for &member in &members {
                for count in (1..=SIZES).rev() {
                    at_least[count] |= at_least[count - 1] & board.planes[member];
                }
            }
            let mut chosen = at_least[size] & !at_least[size + 1];
            if chosen.is_empty() {
                continue;
            }
            lanes &= !chosen;
            members.sort_by(|&a, &b| self.of_candidate[b].total_cmp(&self.of_candidate[a]));
            for &member in &members {
                (chosen & board.planes[member])
                    .for_each(|lane| guesses[lane] = member as Candidate);
                chosen &= !board.planes[member];
            }
            if lanes.is_empty() {
                return;
            }
        }
    }
}

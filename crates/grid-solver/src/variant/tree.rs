//! Depth-first search, a few hundred positions at a time.

use grid_core::Grid;

use super::board::Board;
use super::budget::Budget;
use super::filters::Wires;
use super::guess::{Candidate, Guesser};
use super::network::Network;
use super::plane::{Census, LANES, Plane};
use super::stack::{Positions, Unloaded};
use crate::Limits;
use crate::tally::{Halt, Tally};

/// Once at most one lane in this many still changes, refilling is faster than another pass.
const LANES_FOR_EACH_BUSY: u32 = 4;

/// The first guesses matter most, and are made before there is any blame. So a search that has no
/// solution yet starts again after this many guesses. Later restarts lose more than they gain.
const RESTARTS: [u64; 2] = [1500, 3000];

#[inline(always)]
pub(super) fn enumerate(
    network: &Network,
    puzzle: &Grid,
    limits: &Limits,
    tally: &mut Tally<'_>,
) -> Result<(), Halt> {
    let order = network.order;
    let mut waiting = Positions::new(order);
    let mut root = vec![0; waiting.words()];
    candidates(network, puzzle).for_each(|it| root[it / 64] |= 1 << (it % 64));
    let mut restarts = &RESTARTS[..];
    waiting.push(root.iter().copied(), 0);

    let mut planes = vec![Plane::NONE; waiting.words() * 64];
    let (before, open_at_start, wires) = Default::default();
    let (guesser, budget) = (Guesser::new(network), Budget::new(&network.filters));
    let mut round = Round { network, guesser, budget, before, wires, open_at_start };
    let (mut guesses, mut guess_count) = ([0; LANES], 0);
    while let count @ 1.. = waiting.pop_into(&mut planes, &mut guesses) {
        let (lanes, mut board) =
            (Plane::first(count), Board { planes: &mut planes[..order.pow(3)], order });
        let (alive, busy) = match order {
            // Loops of a known length are unrolled.
            9 => round.settle(
                &mut Board { planes: &mut board.planes[..9 * 81], order: 9 },
                lanes,
                limits,
            ),
            _ => round.settle(&mut board, lanes, limits),
        }?;
        (lanes & !alive).for_each(|lane| round.guesser.blame_guess(guesses[lane]));
        let stuck = alive & board.open_lanes() & !busy;
        guess_count += u64::from(stuck.count());
        limits.check_guess(guess_count)?;
        if !stuck.is_empty() {
            round.guesser.choose(&board, stuck, &mut guesses);
        }
        let unloaded = Unloaded::new(&mut planes);
        for lane in (0..count).filter(|&lane| alive.has(lane)) {
            let position = unloaded.position(lane);
            if stuck.has(lane) {
                split(position, guesses[lane], order, &mut waiting);
            } else if busy.has(lane) {
                waiting.push(position, guesses[lane]);
            } else {
                report(&Vec::from_iter(position), network, puzzle, limits, tally)?;
                // Starting again would count this solution twice.
                restarts = &[];
            }
        }
        if let [due, later @ ..] = restarts
            && guess_count > *due
            && !waiting.is_empty()
        {
            (waiting, restarts) = (Positions::new(order), later);
            waiting.push(root.iter().copied(), 0);
        }
    }
    Ok(())
}

/// The candidates that both the puzzle and the network allow.
fn candidates(network: &Network, puzzle: &Grid) -> impl Iterator<Item = usize> {
    let order = network.order;
    let cells = puzzle.shape().cells().zip(puzzle.values()).zip(&network.candidates).enumerate();
    cells.flat_map(move |(index, ((cell, given), allowed))| {
        let is_possible = move |value: i64| match given {
            0 => !puzzle.is_marked(cell) || puzzle.candidates(cell).any(|it| it == value),
            _ => given == value,
        };
        let values =
            (0..order).filter(move |&it| allowed >> it & 1 == 1 && is_possible(it as i64 + 1));
        values.map(move |value| index * order + value)
    })
}

/// Adds `position` without the `guess`, and then with it.
#[inline(always)]
fn split(
    position: impl Iterator<Item = u64> + Clone,
    guess: Candidate,
    order: usize,
    waiting: &mut Positions,
) {
    let (candidate, first) = (usize::from(guess), usize::from(guess) / order * order);
    waiting.push(position.clone(), guess)[candidate / 64] &= !(1 << (candidate % 64));
    let assumed = waiting.push(position, guess);
    // The cell's candidates lie in at most two words.
    let others = ((1u128 << order) - 1 - (1 << (candidate - first))) << (first % 64);
    assumed[first / 64] &= !others as u64;
    assumed[(first + order - 1) / 64] &= !(others >> 64) as u64;
}

fn report(
    solution: &[u64],
    network: &Network,
    puzzle: &Grid,
    limits: &Limits,
    tally: &mut Tally<'_>,
) -> Result<(), Halt> {
    let order = network.order;
    let cells = || {
        let chosen = (0..order.pow(3)).filter(|it| solution[it / 64] >> (it % 64) & 1 == 1);
        chosen.map(|candidate| (candidate % order + 1) as u8).collect::<Vec<_>>()
    };
    if network.is_partial {
        // The checker is slow and may run for every lane, so check the limits first.
        limits.check()?;
        if !Grid::from_cells(puzzle.shape().clone(), &cells()).is_ok_and(|it| it.is_solved()) {
            return Ok(());
        }
    }
    tally.add(1, cells)
}

/// What is kept from one filling of the lanes to the next.
struct Round<'a> {
    network: &'a Network,
    guesser: Guesser<'a>,
    budget: Budget,
    /// The planes at the start of a pass.
    before: Vec<Plane>,
    wires: Wires,
    /// For each cell, the lanes in which it was open before the first pass.
    open_at_start: Vec<Plane>,
}

impl Round<'_> {
    /// Remembers the board, and returns the lanes that have changed since it last did. Lanes that
    /// are not `alive` are emptied, since circuits skip what no lane can use.
    #[inline(always)]
    fn start_pass(&mut self, board: &mut Board<'_>, alive: Plane) -> Plane {
        let mut changed = Plane::NONE;
        for (now, before) in board.planes.iter_mut().zip(&mut self.before) {
            *now &= alive;
            changed |= *now ^ *before;
            *before = *now;
        }
        changed & alive
    }

    /// Applies the filters until few of the `lanes` still change. Returns the lanes with no
    /// conflict, and those of them that are still changing.
    #[inline(always)]
    fn settle(
        &mut self,
        board: &mut Board<'_>,
        lanes: Plane,
        limits: &Limits,
    ) -> Result<(Plane, Plane), Halt> {
        let (mut alive, mut may_skip, count) = (lanes, true, lanes.count());
        self.open_at_start.clear();
        for planes in board.planes.chunks_exact(board.order) {
            self.open_at_start.push(Census::of(planes).twice);
        }
        self.before.resize(board.planes.len(), Plane::NONE);
        self.start_pass(board, alive);
        loop {
            limits.check()?;
            let (was_alive, mut has_skipped) = (alive, false);
            for (nth, filter) in self.network.filters.iter().enumerate() {
                if may_skip && !self.budget.allows(nth) {
                    has_skipped = true;
                    continue;
                }
                let failed = filter.apply(board, &mut self.wires) & alive;
                self.budget.charge(nth, count, failed.count());
                if !failed.is_empty() {
                    self.guesser.blame_filter(filter, failed.count());
                    alive &= !failed;
                }
            }
            if was_alive != alive {
                self.guesser.blame_settled(&self.before, &self.open_at_start, was_alive & !alive);
            }
            let busy = self.start_pass(board, alive);
            if busy.count() * LANES_FOR_EACH_BUSY <= count {
                // A full grid is a solution only once every filter has passed it.
                if !has_skipped || (alive & !busy & !board.open_lanes()).is_empty() {
                    return Ok((alive, busy));
                }
                may_skip = false;
            }
        }
    }
}

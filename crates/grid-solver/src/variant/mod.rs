//! The engine for shapes with constraints. Each of 256 positions of one search is a bit of every
//! vector, so that filters run without a branch, and can afford to be exact.
//!
//! ```text
//! tree, guess, stack   the search
//! budget               which circuits run in a pass
//! network              the filters of a shape
//! demands              the primitives of `grid-rules`, merged
//! equation, wiring     sums and automata as circuits
//! filters/             houses, pairs, circuits and choices
//! board, plane         bits
//! ```

mod board;
mod budget;
mod demands;
mod equation;
mod filters;
mod guess;
mod network;
mod plane;
mod stack;
mod tree;
mod wiring;

use std::cell::Cell;
use std::rc::Rc;

use grid_core::{Grid, Shape};
use grid_rules::{Fact, Model};

use self::demands::Demands;
use self::network::Network;
use crate::backend::with_simd;
use crate::tally::{Halt, Tally};
use crate::{Backend, Limits};

pub(crate) fn search(
    backend: Backend,
    puzzle: &Grid,
    limits: &Limits,
    tally: &mut Tally<'_>,
) -> Result<(), Halt> {
    let network = network_of(puzzle.shape(), limits)?;
    with_simd!(backend, _simd => tree::enumerate(&network, puzzle, limits, tally))
}

/// Caches the last network: building one can take longer than a search, and shapes often repeat.
fn network_of(shape: &Shape, limits: &Limits) -> Result<Rc<Network>, Halt> {
    thread_local!(static LAST: Cell<Option<(Shape, Rc<Network>)>> = const { Cell::new(None) });
    let network = match LAST.take() {
        Some((last, network)) if last == *shape => network,
        _ => {
            let model = Model::new(shape).unwrap_or_default().with_implied_facts();
            let primitives: Vec<_> = model.facts().iter().map(Fact::primitive).collect();
            let mut demands = Demands::new(shape.order(), &primitives, limits)?;
            demands.is_partial |= !model.is_complete();
            Rc::new(Network::new(demands))
        }
    };
    LAST.set(Some((shape.clone(), Rc::clone(&network))));
    Ok(network)
}

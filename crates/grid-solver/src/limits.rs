//! When to give up.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use crate::Stop;
use crate::clock::Moment;

/// Bounds on a search. By default there are none, and no clock is read.
///
/// ```
/// use std::time::Duration;
///
/// use grid_solver::{Cancellation, Grid, Limits, Outcome, Shape, Solver, Stop};
///
/// let cancellation = Cancellation::new();
/// let limits = Limits::new().timeout(Duration::from_secs(5)).cancellation(cancellation.clone());
/// let solver = Solver::new().with_limits(limits);
///
/// cancellation.cancel();
/// assert_eq!(solver.solve(&Grid::empty(Shape::CLASSIC)), Outcome::Stopped(Stop::Cancelled));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Limits {
    timeout: Option<Duration>,
    deadline: Option<Moment>,
    cancellation: Option<Cancellation>,
    /// Ends the parts of a shared count, once they have found enough together.
    shared_end: Option<Cancellation>,
    guesses: Option<u64>,
}

impl Limits {
    /// No bounds.
    pub fn new() -> Self {
        Self::default()
    }

    /// Gives each puzzle this long.
    ///
    /// `wasm32-unknown-unknown` has a clock only with the feature `js`. Without it, time is
    /// estimated from the work done, and may be out by a large factor.
    #[must_use]
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout: Some(timeout), ..self }
    }

    /// Stops all work at this moment.
    #[must_use]
    pub fn deadline(self, deadline: Instant) -> Self {
        Self { deadline: Some(Moment::of(deadline)), ..self }
    }

    /// Stops all work once `cancellation` is triggered.
    #[must_use]
    pub fn cancellation(self, cancellation: Cancellation) -> Self {
        Self { cancellation: Some(cancellation), ..self }
    }

    /// Gives each puzzle this many guesses of plain backtracking; `u64::MAX` is no limit.
    ///
    /// Unlike a timeout, this limit stops at the same point on every run and every CPU, though that
    /// may change between releases. With it, the puzzles of a batch are solved one at a time.
    #[must_use]
    pub fn guesses(self, guesses: u64) -> Self {
        Self { guesses: Some(guesses).filter(|&guesses| guesses < u64::MAX), ..self }
    }

    /// These limits for a task that starts now: the timeout becomes a deadline.
    #[must_use]
    pub fn started(&self) -> Self {
        let timed_out = self.timeout.and_then(|timeout| Moment::now().after(timeout));
        let deadline = self.deadline.into_iter().chain(timed_out).min();
        Self { timeout: None, deadline, ..self.clone() }
    }

    /// The [`timeout`](Self::timeout), unless it has been [`started`](Self::started).
    pub fn time_for_each(&self) -> Option<Duration> {
        self.timeout
    }

    /// Whether there is a timeout or a deadline.
    pub fn are_timed(&self) -> bool {
        self.timeout.is_some() || self.deadline.is_some()
    }

    /// Whether work may go on. A timeout counts only once it is [`started`](Self::started).
    ///
    /// # Errors
    /// With the limit that has been reached.
    #[inline]
    pub fn check(&self) -> Result<(), Stop> {
        let is_set =
            |flag: &Option<Cancellation>| flag.as_ref().is_some_and(|it| it.is_cancelled());
        if is_set(&self.cancellation) || is_set(&self.shared_end) {
            Err(Stop::Cancelled)
        } else if self.deadline.is_some_and(|deadline| Moment::now() >= deadline) {
            Err(Stop::Timeout)
        } else {
            Ok(())
        }
    }

    /// Whether a search may make its `nth` guess.
    #[inline]
    pub(crate) fn check_guess(&self, nth: u64) -> Result<(), Stop> {
        if self.guesses.is_some_and(|most| nth > most) { Err(Stop::Guesses) } else { Ok(()) }
    }

    /// These limits, which also stop at `end`.
    #[cfg(feature = "parallel")]
    pub(crate) fn ending_at(self, end: Cancellation) -> Self {
        Self { shared_end: Some(end), ..self }
    }

    pub(crate) fn counts_guesses(&self) -> bool {
        self.guesses.is_some()
    }

    pub(crate) fn has_timeout(&self) -> bool {
        self.timeout.is_some()
    }
}

/// A flag that stops searches from any thread. Its clones share the flag.
#[derive(Clone, Debug, Default)]
pub struct Cancellation(Arc<AtomicBool>);

impl Cancellation {
    /// A flag that is not yet set.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the flag. This cannot be undone.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether the flag is set.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

//! The limits that a caller sets, and the deadline through which a domain checks them.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::clock::Stopwatch;
use super::memory::{MemoryAccount, Reservation};
use crate::error::{Fault, LimitReached};
use crate::outcome::Limit;

/// When to give up. By default, never.
///
/// ```
/// let mut limits = search_core::Limits::default();
/// limits.max_visits = Some(1_000_000);
/// limits.max_memory = Some(512 << 20);
/// ```
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct Limits {
    /// The most nodes to visit.
    pub max_visits: Option<u64>,
    /// The longest time to run.
    pub max_time: Option<Duration>,
    /// The most bytes to hold in nodes, tables, solutions and the observer; kept to within a quarter.
    pub max_memory: Option<u64>,
    /// A flag that another thread sets to end the run.
    pub cancel: Option<Arc<AtomicBool>>,
    /// Called with the number of visits so far, about ten times a second.
    pub progress: Option<Arc<dyn Fn(u64) + Send + Sync>>,
    /// For the crates of this workspace: an account that the run shares with other work.
    #[doc(hidden)]
    pub account: Option<MemoryAccount>,
}

impl Limits {
    /// A new reservation in the shared account, or else in an account of its own.
    pub(crate) fn reservation(&self) -> Reservation {
        self.account.as_ref().map(MemoryAccount::reservation).unwrap_or_default()
    }

    /// The bytes that the account of `held` has left, or `None` if it is over the limit.
    #[inline]
    pub(crate) fn room_beside(&self, held: &Reservation) -> Option<u64> {
        self.max_memory.map_or(Some(u64::MAX), |max| max.checked_sub(held.total()))
    }
}

impl fmt::Debug for Limits {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Limits")
            .field("max_visits", &self.max_visits)
            .field("max_time", &self.max_time)
            .field("max_memory", &self.max_memory)
            .field("cancel", &self.cancel)
            .finish_non_exhaustive()
    }
}

/// The limits and cancel flag of a run, for a domain to poll during long work of its own.
/// The default never passes.
#[derive(Clone, Debug, Default)]
pub struct Deadline {
    /// The clock, and the time that is allowed.
    time: Option<(Stopwatch, Duration)>,
    max_memory: Option<u64>,
    cancel: Option<Arc<AtomicBool>>,
}

impl Deadline {
    /// Starts the clock on `limits`.
    pub fn start(limits: &Limits) -> Self {
        let time = limits.max_time.map(|allowed| (Stopwatch::start(), allowed));
        Self { time, max_memory: limits.max_memory, cancel: limits.cancel.clone() }
    }

    /// The limit that has been reached, if any. It reads the clock, which takes some 30 ns.
    pub fn passed(&self) -> Option<Limit> {
        if self.cancel.as_ref().is_some_and(|flag| flag.load(Ordering::Relaxed)) {
            Some(Limit::Interrupt)
        } else {
            let is_late = self.time.is_some_and(|(clock, allowed)| clock.elapsed() >= allowed);
            is_late.then_some(Limit::Seconds)
        }
    }

    /// The time until it passes, if there is a limit on time.
    pub(crate) fn time_left(&self) -> Option<Duration> {
        self.time.map(|(clock, allowed)| allowed.saturating_sub(clock.elapsed()))
    }

    /// [`Deadline::passed`], for use with `?` in a `try_` method of [`Problem`](crate::Problem).
    ///
    /// # Errors
    /// Once the deadline has passed, a fault that ends the run as `Stopped`, not as an error.
    pub fn check(&self) -> Result<(), Fault> {
        self.passed().map_or(Ok(()), |limit| Err(Fault::new(LimitReached(limit))))
    }

    /// For a domain that is about to take `bytes` for tables of its own.
    ///
    /// # Errors
    /// If they pass the memory limit, a fault that ends the run as `Stopped`, not as an error.
    pub fn check_memory(&self, bytes: usize) -> Result<(), Fault> {
        let over = self.max_memory.is_some_and(|max| bytes as u64 > max);
        if over { Err(Fault::new(LimitReached(Limit::Memory))) } else { Ok(()) }
    }
}

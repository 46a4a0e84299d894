//! Limits on a run, and the one place where they are checked.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use crate::error::{Fault, Halt, Overdue};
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
    end: Option<Instant>,
    max_memory: Option<u64>,
    cancel: Option<Arc<AtomicBool>>,
}

impl Deadline {
    /// Starts the clock on `limits`.
    pub fn start(limits: &Limits) -> Self {
        let end = limits.max_time.and_then(|time| Instant::now().checked_add(time));
        Self { end, max_memory: limits.max_memory, cancel: limits.cancel.clone() }
    }

    /// The limit that has been reached, if any. It reads the clock, which takes some 30 ns.
    pub fn passed(&self) -> Option<Limit> {
        if self.cancel.as_ref().is_some_and(|flag| flag.load(Ordering::Relaxed)) {
            Some(Limit::Interrupt)
        } else {
            self.end.is_some_and(|end| Instant::now() >= end).then_some(Limit::Seconds)
        }
    }

    /// [`Deadline::passed`], for use with `?` in a `try_` method of [`Problem`](crate::Problem).
    ///
    /// # Errors
    /// Once the deadline has passed, a fault that ends the run as `Stopped`, not as an error.
    pub fn check(&self) -> Result<(), Fault> {
        self.passed().map_or(Ok(()), |limit| Err(Fault::new(Overdue(limit))))
    }

    /// For a domain that is about to take `bytes` for tables of its own.
    ///
    /// # Errors
    /// If they pass the memory limit, a fault that ends the run as `Stopped`, not as an error.
    pub fn check_memory(&self, bytes: usize) -> Result<(), Fault> {
        let over = self.max_memory.is_some_and(|max| bytes as u64 > max);
        if over { Err(Fault::new(Overdue(Limit::Memory))) } else { Ok(()) }
    }
}

const LONGEST_STRIDE: u64 = 1024;
const PAUSE_BETWEEN_CHECKS: Duration = Duration::from_millis(1);
const PAUSE_BETWEEN_REPORTS: Duration = Duration::from_millis(100);

/// Checks the limits about once a millisecond, at the price of one comparison a visit.
pub(crate) struct Meter<'a> {
    limits: &'a Limits,
    deadline: &'a Deadline,
    /// The number of visits at which to look next.
    due: u64,
    stride: u64,
    /// The bytes that were left at the last check.
    room: u64,
    checked: Instant,
    reported: Instant,
}

impl<'a> Meter<'a> {
    pub(crate) fn new(limits: &'a Limits, deadline: &'a Deadline) -> Self {
        let now = Instant::now();
        Self { limits, deadline, due: 0, stride: 1, room: u64::MAX, checked: now, reported: now }
    }

    /// Whether [`Meter::check`] must be called before one more visit.
    #[inline(always)]
    pub(crate) fn is_due(&self, visited: u64) -> bool {
        visited >= self.due
    }

    /// Whether `bytes` more would have been within the limit at the last check.
    pub(crate) fn has_room_for(&self, bytes: usize) -> bool {
        bytes as u64 <= self.room
    }

    /// Makes the next visit check the limits.
    pub(crate) fn hurry(&mut self) {
        self.due = 0;
    }

    /// Says whether one more visit may follow, with `bytes` in use.
    #[cold]
    pub(crate) fn check(&mut self, visited: u64, bytes: usize) -> Result<(), Halt> {
        let max_visits = self.limits.max_visits.unwrap_or(u64::MAX);
        if visited >= max_visits {
            return Err(Halt::stopped(Limit::Visits));
        }
        self.check_memory(bytes)?;
        if let Some(limit) = self.deadline.passed() {
            return Err(Halt::stopped(limit));
        }
        let now = Instant::now();
        let quick = now - self.checked < PAUSE_BETWEEN_CHECKS;
        self.stride =
            if quick { (self.stride * 2).min(LONGEST_STRIDE) } else { (self.stride / 8).max(1) };
        if let Some(max) = self.limits.max_memory {
            self.room = max - bytes as u64;
            // At the rate so far, a stride takes no more than a sixteenth of the limit.
            let bytes_per_visit = bytes as u64 / visited.max(1);
            self.stride = self.stride.min(max / 16 / bytes_per_visit.max(1)).max(1);
        }
        self.checked = now;
        self.due = visited.saturating_add(self.stride).min(max_visits);
        if let Some(progress) = &self.limits.progress
            && now - self.reported >= PAUSE_BETWEEN_REPORTS
        {
            self.reported = now;
            progress(visited);
        }
        Ok(())
    }

    /// Says whether `bytes` may be in use.
    pub(crate) fn check_memory(&self, bytes: usize) -> Result<(), Halt> {
        let over = self.limits.max_memory.is_some_and(|max| bytes as u64 > max);
        if over { Err(Halt::stopped(Limit::Memory)) } else { Ok(()) }
    }
}

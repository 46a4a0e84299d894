//! The one place where a running engine checks its limits.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use super::clock::Stopwatch;
use super::deadline::{Deadline, Limits};
use super::memory::Reservation;
use crate::error::Halt;
use crate::outcome::Limit;

const MOST_VISITS_BETWEEN_CHECKS: u64 = 1024;
const TIME_BETWEEN_CHECKS: Duration = Duration::from_millis(1);
pub(crate) const TIME_BETWEEN_REPORTS: Duration = Duration::from_millis(100);

/// Checks the limits about once a millisecond. Between checks, it costs one comparison a visit.
pub(crate) struct LimitChecker {
    pub(crate) limits: Limits,
    pub(crate) deadline: Deadline,
    /// Where threads share numbered parts of a search: this one's part, and the last that is needed.
    pub(crate) turn: Option<(usize, Arc<AtomicUsize>)>,
    held: Reservation,
    /// The number of visits at which to check next.
    due: u64,
    visits_between_checks: u64,
    /// The bytes that were left at the last check.
    room: u64,
    last_check: Stopwatch,
    last_report: Stopwatch,
}

impl LimitChecker {
    pub(crate) fn new(limits: &Limits, deadline: Deadline) -> Self {
        let now = Stopwatch::start();
        Self {
            limits: limits.clone(),
            deadline,
            turn: None,
            held: limits.reservation(),
            due: 0,
            visits_between_checks: 1,
            room: u64::MAX,
            last_check: now,
            last_report: now,
        }
    }

    /// Whether [`Self::check`] must be called before one more visit.
    #[inline(always)]
    pub(crate) fn is_due(&self, visited: u64) -> bool {
        visited >= self.due
    }

    /// Whether `bytes` more would have been within the limit at the last check.
    pub(crate) fn has_room_for(&self, bytes: usize) -> bool {
        bytes as u64 <= self.room
    }

    pub(crate) fn check_at_next_visit(&mut self) {
        self.due = 0;
    }

    /// Says whether one more visit may follow, when the run holds `bytes`.
    #[cold]
    pub(crate) fn check(&mut self, visited: u64, bytes: usize) -> Result<(), Halt> {
        let max_visits = self.limits.max_visits.unwrap_or(u64::MAX);
        if visited >= max_visits {
            return Err(Halt::stopped(Limit::Visits));
        }
        self.held.set(bytes);
        self.room =
            self.limits.room_beside(&self.held).ok_or_else(|| Halt::stopped(Limit::Memory))?;
        if let Some(limit) = self.deadline.passed() {
            return Err(Halt::stopped(limit));
        }
        if self.turn.as_ref().is_some_and(|(own, last)| *own > last.load(Relaxed)) {
            return Err(Halt::stopped(Limit::Interrupt));
        }
        let mut visits = if self.last_check.elapsed() < TIME_BETWEEN_CHECKS {
            (self.visits_between_checks * 2).min(MOST_VISITS_BETWEEN_CHECKS)
        } else {
            self.visits_between_checks / 8
        };
        if let Some(max) = self.limits.max_memory {
            // At the rate so far, no more than a sixteenth of the limit is taken before the next check.
            visits = visits.min(max / 16 / (bytes as u64 / visited.max(1)).max(1));
        }
        (self.visits_between_checks, self.last_check) = (visits.max(1), Stopwatch::start());
        self.due = visited.saturating_add(self.visits_between_checks).min(max_visits);
        if let Some(progress) = &self.limits.progress
            && self.last_report.elapsed() >= TIME_BETWEEN_REPORTS
        {
            self.last_report = self.last_check;
            progress(visited);
        }
        Ok(())
    }
}

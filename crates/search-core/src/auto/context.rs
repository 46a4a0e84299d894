//! The limits, threads and memory that a domain's own method works with.

use std::sync::Mutex;

use crate::error::Error;
use crate::outcome::Limit;
use crate::settings::{Deadline, Limits, Reservation, Stopwatch, TIME_BETWEEN_REPORTS};
use crate::threads;

/// What [`Problem::solve_optimally`](crate::Problem::solve_optimally) may use. Threads can share it.
#[derive(Debug)]
pub struct AutoContext {
    /// They always have an account, so that all the work of the run draws on the same one.
    limits: Limits,
    deadline: Deadline,
    threads: usize,
    last_report: Mutex<Stopwatch>,
}

impl AutoContext {
    pub(crate) fn new(mut limits: Limits, deadline: Deadline, threads: Option<u32>) -> Self {
        limits.account.get_or_insert_default();
        let threads = threads::available_threads(threads);
        Self { limits, deadline, threads, last_report: Mutex::new(Stopwatch::start()) }
    }

    /// The limit on time and the cancel flag. Poll it about once a millisecond, on every thread.
    pub fn deadline(&self) -> &Deadline {
        &self.deadline
    }

    /// The run's limits, with the time that is left now. Give them to each [`Search`](crate::Search)
    /// that the method runs, so that it shares the memory and reports its progress.
    ///
    /// `max_visits` is for the whole run. A method that runs several searches divides it among them.
    pub fn limits(&self) -> Limits {
        Limits { max_time: self.deadline.time_left(), ..self.limits.clone() }
    }

    /// The most threads that the method should keep busy, the calling thread included. At least 1.
    pub fn threads(&self) -> usize {
        self.threads
    }

    /// Calls `work` with each number below `count`, at the same time, and gives the results in order.
    ///
    /// Number 0 runs on the calling thread. If a thread cannot be started, the calling thread takes that
    /// number afterwards. So one call of `work` must never wait for another to begin.
    pub fn on_threads<R: Send>(&self, count: usize, work: impl Fn(usize) -> R + Sync) -> Vec<R> {
        threads::on_threads(count, work)
    }

    /// The bytes that can still be held. With no limit on memory, it is `usize::MAX`.
    pub fn memory_left(&self) -> usize {
        let room = self.limits.room_beside(&self.limits.reservation());
        usize::try_from(room.unwrap_or(0)).unwrap_or(usize::MAX)
    }

    /// Counts `bytes` toward the limit on memory, until the result is dropped. Call it before the
    /// memory is allocated.
    ///
    /// # Errors
    /// [`Error::Stopped`], if they do not fit.
    pub fn hold(&self, bytes: usize) -> Result<HeldMemory, Error> {
        let max_memory = self.limits.max_memory.unwrap_or(u64::MAX);
        let mut held = HeldMemory { reservation: self.limits.reservation(), max_memory };
        held.resize(bytes).map(|()| held)
    }

    /// Tells the caller how many states have been visited in all. It may be called often: only about
    /// ten reports a second are passed on.
    pub fn report_progress(&self, visited: u64) {
        if let Some(progress) = &self.limits.progress
            && let Ok(mut last_report) = self.last_report.try_lock()
            && last_report.elapsed() >= TIME_BETWEEN_REPORTS
        {
            *last_report = Stopwatch::start();
            progress(visited);
        }
    }
}

/// Bytes that count toward a run's limit on memory. Dropping it gives them back.
/// [`AutoContext::hold`] makes one.
#[derive(Debug)]
#[must_use = "the bytes are given back when this is dropped"]
pub struct HeldMemory {
    reservation: Reservation,
    max_memory: u64,
}

impl HeldMemory {
    /// Holds exactly `bytes` from now on.
    ///
    /// # Errors
    /// [`Error::Stopped`], if they are more than before and do not fit. It then holds what it held before.
    pub fn resize(&mut self, bytes: usize) -> Result<(), Error> {
        let before = self.reservation.bytes();
        let fits = |total: u64| bytes <= before || total <= self.max_memory;
        // The first test keeps a request that cannot fit from stopping other threads. The second finds
        // that another thread has taken the room meanwhile.
        if fits(self.reservation.total().saturating_add(bytes.saturating_sub(before) as u64)) {
            self.reservation.set(bytes);
            if fits(self.reservation.total()) {
                return Ok(());
            }
            self.reservation.set(before);
        }
        Err(Error::Stopped(Limit::Memory))
    }
}

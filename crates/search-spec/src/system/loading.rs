//! The clock that loading runs against.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use super::Stopwatch;

#[derive(Debug)]
pub(crate) struct LoadingClock {
    started: Stopwatch,
    allowed: Duration,
    /// A domain may keep its monitor, and must not be told during a search that loading is late.
    has_ended: AtomicBool,
    was_late: AtomicBool,
}

impl LoadingClock {
    pub(crate) fn start(allowed: Duration) -> Self {
        let (has_ended, was_late) = Default::default();
        Self { started: Stopwatch::start(), allowed, has_ended, was_late }
    }

    pub(crate) fn is_late(&self) -> bool {
        let is_late = !self.has_ended.load(Relaxed) && self.started.elapsed() >= self.allowed;
        if is_late {
            self.was_late.store(true, Relaxed);
        }
        is_late
    }

    /// Ends the loading, and says whether the domain was told to stop.
    pub(crate) fn end(&self) -> bool {
        self.has_ended.store(true, Relaxed);
        self.was_late.load(Relaxed)
    }
}

//! Whether a search is running. A search obeys its limits itself, so a caller times only the rest.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::Stopwatch;

/// The number of searches that are running, and when the last one ended.
#[derive(Debug, Default)]
pub(crate) struct Activity(Mutex<(usize, Option<Stopwatch>)>);

impl Activity {
    pub(crate) fn during<T>(&self, search: impl FnOnce() -> T) -> T {
        self.state().0 += 1;
        let result = search();
        let mut state = self.state();
        *state = (state.0 - 1, Some(Stopwatch::start()));
        result
    }

    /// How long no search has been running. `None` before the first one.
    pub(crate) fn idle_time(&self) -> Option<Duration> {
        match *self.state() {
            (0, ended) => ended.map(Stopwatch::elapsed),
            _ => Some(Duration::ZERO),
        }
    }

    fn state(&self) -> MutexGuard<'_, (usize, Option<Stopwatch>)> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

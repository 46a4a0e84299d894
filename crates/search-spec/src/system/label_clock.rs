//! The time that is left for turning a result into labels, which a domain may be slow to make.

use std::time::Duration;

use search_core::{Deadline, Limit, Limits};

use super::Stopwatch;

/// Even a run that was stopped gets this long to show what it found.
const LEAST_TIME: Duration = Duration::from_millis(500);

pub(crate) struct LabelClock {
    deadline: Deadline,
    started: Stopwatch,
}

impl LabelClock {
    /// Starts the clock of a run.
    pub(crate) fn start(limits: &Limits) -> Self {
        Self { deadline: Deadline::start(limits), started: Stopwatch::start() }
    }

    /// The same clock, for labels that are made from now on.
    pub(crate) fn for_labels(&self) -> Self {
        Self { deadline: self.deadline.clone(), started: Stopwatch::start() }
    }

    /// Says whether one more label may be made.
    pub(crate) fn check(&self) -> Result<(), Limit> {
        self.deadline.passed().filter(|_| self.started.elapsed() >= LEAST_TIME).map_or(Ok(()), Err)
    }
}

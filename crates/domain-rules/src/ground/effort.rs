//! How much work grounding may do, and why it gives up.

use std::fmt;

use search_core::Deadline;

use crate::task::MOST_VALUES;

const STEPS_BETWEEN_POLLS: u64 = 100_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum GaveUp {
    TooManyValues,
    TooManyBits,
    TooManyMoves,
    /// More steps might have been enough.
    OutOfSteps,
    /// The deadline has passed.
    Stopped,
}

impl fmt::Display for GaveUp {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooManyValues => write!(out, "a cell may have more than {MOST_VALUES} values"),
            Self::TooManyBits => out.write_str("the state is too large"),
            Self::TooManyMoves | Self::OutOfSteps => out.write_str("the moves have too many cases"),
            Self::Stopped => out.write_str("the run was stopped"),
        }
    }
}

/// The steps that are left. They are counted, not timed, so that the result is always the same.
pub(super) struct Effort<'a> {
    pub(super) left: u64,
    until_poll: u64,
    deadline: &'a Deadline,
    end: Option<GaveUp>,
}

impl<'a> Effort<'a> {
    pub(super) fn new(steps: u64, deadline: &'a Deadline) -> Self {
        Self { left: steps, until_poll: STEPS_BETWEEN_POLLS, deadline, end: None }
    }

    pub(super) fn spend(&mut self, steps: usize) {
        let steps = steps as u64;
        if steps >= self.left {
            self.give_up();
        }
        self.left = self.left.saturating_sub(steps);
        self.until_poll = self.until_poll.checked_sub(steps).unwrap_or_else(|| {
            if self.deadline.passed().is_some() {
                self.end = Some(GaveUp::Stopped);
            }
            STEPS_BETWEEN_POLLS
        });
    }

    pub(super) fn give_up(&mut self) {
        self.end.get_or_insert(GaveUp::OutOfSteps);
    }

    /// Once this fails, no result of the evaluation under way means anything.
    pub(super) fn check(&self) -> Result<(), GaveUp> {
        self.end.map_or(Ok(()), Err)
    }
}

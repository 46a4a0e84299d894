//! How a command ends.

use search_spec::{Error, Status};

/// The exit codes. Of several, the highest is the command's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Exit {
    /// Solved, traversed, finished, or what was asked holds.
    #[default]
    Success = 0,
    /// There is no solution, or what was asked does not hold.
    No = 1,
    /// Bad input or usage.
    BadInput = 2,
    /// Cut off, stuck, or stopped by a limit.
    GaveUp = 3,
    /// Ctrl-C.
    Interrupted = 130,
}

impl Exit {
    /// For a question that has an answer of yes or no, unless a limit came first.
    pub(crate) fn of(stopped: Option<search_core::Limit>, holds: bool) -> Self {
        match (stopped, holds) {
            (Some(_), _) => Self::GaveUp,
            (None, true) => Self::Success,
            (None, false) => Self::No,
        }
    }
}

impl From<&Error> for Exit {
    fn from(error: &Error) -> Self {
        if error.is_stop() { Self::GaveUp } else { Self::BadInput }
    }
}

impl From<Status> for Exit {
    fn from(status: Status) -> Self {
        match status {
            Status::Solved | Status::Traversed | Status::Finished => Self::Success,
            Status::NoSolution => Self::No,
            _ => Self::GaveUp,
        }
    }
}

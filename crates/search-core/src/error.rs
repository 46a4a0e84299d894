//! What can go wrong in a run.

use std::fmt;
use std::sync::Arc;

use crate::cost::Cost;
use crate::outcome::Limit;

/// Why a search could not give an answer.
///
/// For a [`Search`](crate::Search), reaching a limit is no error: see [`Status`](crate::Status).
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The settings contradict each other, or do not suit the problem.
    #[error("{message}")]
    #[non_exhaustive]
    Settings {
        /// The key to change, such as `beam_width` or `algorithm`.
        key: &'static str,
        /// What is wrong, and how to fix it.
        message: String,
    },
    /// The cost of a path does not fit the cost type.
    #[error(
        "the cost of a path through {state} is too large to hold; use smaller costs or a wider cost type"
    )]
    #[non_exhaustive]
    CostOverflow {
        /// The label of the state that the path had reached.
        state: String,
    },
    /// A step's cost is negative, infinite or NaN.
    #[error("a step to {state} costs {cost}; a step's cost must be finite and 0 or more")]
    #[non_exhaustive]
    BadCost {
        /// The label of the state that the step leads to.
        state: String,
        /// The cost, as it prints.
        cost: String,
    },
    /// A heuristic is negative or NaN.
    #[error("the heuristic of {state} is {value}; a heuristic must be 0 or more")]
    #[non_exhaustive]
    BadHeuristic {
        /// The state's label.
        state: String,
        /// The heuristic, as it prints.
        value: String,
    },
    /// The value of a game, or of a state in local search, is NaN.
    #[error("the value of {state} is not a number")]
    #[non_exhaustive]
    BadValue {
        /// The state's label.
        state: String,
    },
    /// A game's players, weights or values do not fit together.
    #[error("{message}")]
    #[non_exhaustive]
    BadGame {
        /// What is wrong, and how to fix it.
        message: String,
    },
    /// [`Problem::index`](crate::Problem::index) is not below `index_len`.
    #[error("the index of {state} is {index}, which is not below index_len, {len}")]
    #[non_exhaustive]
    BadIndex {
        /// The state's label.
        state: String,
        /// Its index.
        index: usize,
        /// What `index_len` gave.
        len: usize,
    },
    /// The domain raised a fault of its own.
    #[error(transparent)]
    Fault(Fault),
    /// A limit was reached before the answer was complete. Only the calls that have no
    /// [`Status`](crate::Status) give this, such as [`distances_with_limits`](crate::distances_with_limits).
    #[error("stopped by the limit on {0} before the answer was complete")]
    Stopped(Limit),
}

impl Error {
    pub(crate) fn settings(key: &'static str, message: impl Into<String>) -> Self {
        Self::Settings { key, message: message.into() }
    }

    #[cold]
    pub(crate) fn bad_game(message: String) -> Self {
        Self::BadGame { message }
    }

    /// Why the cost of a step to `state` could not be added to the cost of a path.
    #[cold]
    pub(crate) fn bad_step<C: Cost>(state: String, step: C) -> Self {
        if C::ZERO.finite_sum(step).is_some() {
            return Self::CostOverflow { state };
        }
        let cost = if C::IS_TUPLE { step.to_string() } else { step.to_number().to_string() };
        Self::BadCost { state, cost }
    }
}

/// A domain's own error, raised in a `try_` method of [`Problem`](crate::Problem). It ends the run.
#[derive(Clone, Debug)]
pub struct Fault(Arc<dyn std::error::Error + Send + Sync>);

impl Fault {
    /// Wraps an error, or a message.
    pub fn new(error: impl Into<Box<dyn std::error::Error + Send + Sync>>) -> Self {
        Self(error.into().into())
    }

    /// The wrapped error, if it is an `E`.
    pub fn downcast_ref<E: std::error::Error + 'static>(&self) -> Option<&E> {
        self.0.downcast_ref()
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(out)
    }
}

impl std::error::Error for Fault {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        self.0.source()
    }
}

/// The fault by which a domain hands back a deadline that has passed.
#[derive(Debug, thiserror::Error)]
#[error("stopped by the limit on {0}")]
pub(crate) struct LimitReached(pub(crate) Limit);

/// Why an engine leaves its loop before OPEN is empty. It is boxed so that the `Result` of each step
/// of a hot loop is one register.
#[derive(Debug)]
pub(crate) struct Halt(Box<Reason>);

#[derive(Debug)]
pub(crate) enum Reason {
    /// Enough solutions are in.
    Solved,
    Stopped(Limit),
    Failed(Error),
}

impl Halt {
    #[cold]
    pub(crate) fn solved() -> Self {
        Self(Box::new(Reason::Solved))
    }

    #[cold]
    pub(crate) fn stopped(limit: Limit) -> Self {
        Self(Box::new(Reason::Stopped(limit)))
    }

    /// The reason for which `result` is a halt, if it is one.
    pub(crate) fn reason_of<T>(result: &Result<T, Self>) -> Option<&Reason> {
        result.as_ref().err().map(|halt| &*halt.0)
    }

    /// The error for a call that has no status. Such a call never halts as solved.
    pub(crate) fn into_error(self) -> Error {
        match self.limit() {
            Ok(limit) => Error::Stopped(limit.unwrap_or(Limit::Interrupt)),
            Err(error) => error,
        }
    }

    /// The limit that was reached, if any, or the error.
    pub(crate) fn limit(self) -> Result<Option<Limit>, Error> {
        match *self.0 {
            Reason::Solved => Ok(None),
            Reason::Stopped(limit) => Ok(Some(limit)),
            Reason::Failed(error) => Err(error),
        }
    }
}

impl From<Error> for Halt {
    #[cold]
    fn from(error: Error) -> Self {
        Self(Box::new(Reason::Failed(error)))
    }
}

impl From<Fault> for Halt {
    #[cold]
    fn from(fault: Fault) -> Self {
        match fault.downcast_ref() {
            Some(&LimitReached(limit)) => Self::stopped(limit),
            None => Error::Fault(fault).into(),
        }
    }
}

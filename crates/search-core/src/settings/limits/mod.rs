//! Limits on a run, and the clock and the memory account that they are checked against.

mod budget;
mod checker;
mod clock;
mod deadline;
mod memory;

pub(crate) use budget::Budget;
pub(crate) use checker::{LimitChecker, TIME_BETWEEN_REPORTS};
pub use clock::Stopwatch;
pub use deadline::{Deadline, Limits};
pub use memory::{MemoryAccount, Reservation, allocated_bytes};

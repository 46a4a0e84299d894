//! Limits on a run, and the clock and the memory account that they are checked against.

mod checker;
mod clock;
mod deadline;
mod memory;

pub(crate) use checker::LimitChecker;
pub use clock::Stopwatch;
pub use deadline::{Deadline, Limits};
pub use memory::{MemoryAccount, Reservation, allocated_bytes};

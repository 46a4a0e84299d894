//! How a search is set up: the table of algorithms, the table of conventions, and the limits.

mod algorithms;
mod alphabetical;
mod conventions;
mod limits;
mod resolved;
mod value;
mod warnings;

pub use algorithms::{Algorithm, AlgorithmInfo, Priority};
pub(crate) use alphabetical::Alphabetical;
pub use conventions::{
    BeamCut, Children, GoalTest, OnCheaper, PruneChild, PrunePop, Solutions, Tie,
};
pub use conventions::{CONVENTIONS, Convention, Conventions, SetBy};
pub(crate) use conventions::{Settings, with_conventions};
pub(crate) use limits::{Budget, LimitChecker, TIME_BETWEEN_REPORTS};
pub use limits::{Deadline, Limits, MemoryAccount, Reservation, Stopwatch, allocated_bytes};
pub use value::{Value, ValueKind};
pub(crate) use value::{number_pair, numbers};

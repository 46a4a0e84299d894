//! How a search is set up: the table of algorithms, the table of conventions, and the limits.

mod algorithms;
mod alphabetical;
mod conventions;
mod key_types;
mod limits;
mod refusals;
mod resolved;
mod schedule;
mod value;
mod warnings;

pub use algorithms::{Algorithm, AlgorithmInfo, Kind, Priority};
pub(crate) use alphabetical::Alphabetical;
pub use alphabetical::alphabetical_key;
pub use conventions::{
    BeamCut, Children, GoalTest, OnCheaper, PruneChild, PrunePop, Solutions, Tie,
};
pub use conventions::{CONVENTIONS, Convention, Conventions, SetBy};
pub(crate) use conventions::{Settings, with_conventions};
pub(crate) use key_types::labels;
pub use key_types::{Childless, Choose, Combine, Starts, Trials, Untried};
pub(crate) use limits::{Budget, LimitChecker, TIME_BETWEEN_REPORTS};
pub use limits::{Deadline, Limits, MemoryAccount, Reservation, Stopwatch, allocated_bytes};
pub use schedule::Schedule;
pub use value::{Value, ValueKind};
pub(crate) use value::{number_pair, numbers};

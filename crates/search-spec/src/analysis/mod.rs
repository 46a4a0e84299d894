//! Audits, explorations and comparisons, in labels and numbers.

mod asking;
mod audit;
mod compare;
mod explore;
mod positions;

pub(crate) use audit::audit;
pub use audit::{Audit, Inconsistency, Overestimate};
pub use compare::{Compared, Comparison};
pub use explore::Exploration;
pub(crate) use explore::explore;
pub(crate) use positions::Positions;

use search_core::Limit;

/// The `status` of an analysis in JSON.
pub(crate) fn status(stopped: Option<Limit>) -> &'static str {
    if stopped.is_some() { "stopped" } else { "complete" }
}

//! Questions about the whole reachable space, rather than about one search of it.

mod audit;
mod budget;
mod checker;
mod count;
mod edges;
mod explore;
mod optimal;
mod space;
mod zero_cost_component;

pub use audit::{Audit, Inconsistency, Overestimate, audit};
pub(crate) use budget::Budget;
pub use checker::{Flaw, FlawKind, check};
pub use count::PathCount;
pub(crate) use count::count_and_mark;
pub(crate) use edges::{Edges, Ordered, narrow};
pub use explore::{Exploration, ExplorationOf, explore};
pub(crate) use optimal::{Listing, Optimal};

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
pub use checker::{Flaw, FlawKind, check};
pub use count::PathCount;
pub use explore::{Exploration, ExplorationOf, explore};

//! Questions about the whole reachable space, rather than about one search of it.

mod audit;
mod budget;
mod count;
mod edges;
mod explore;
mod optimal;
mod space;
mod tangle;

pub use audit::{Audit, Inconsistency, Overestimate, audit};
pub use count::PathCount;
pub use explore::{Exploration, ExplorationOf, explore};

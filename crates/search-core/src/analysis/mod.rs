//! Questions about the whole reachable space, rather than about one search of it.

mod audit;
mod checker;
mod count;
mod explore;
mod numbers;
mod optimal;
mod shared_layer;
mod space;
mod zero_cost_component;

pub use audit::{Audit, HeuristicRanges, Inconsistency, Overestimate, audit};
pub use checker::{Flaw, FlawKind, check};
pub use count::PathCount;
pub(crate) use count::count_and_mark;
pub use explore::{Exploration, ExplorationOf, explore, explore_parallel};
pub(crate) use optimal::{Listing, Optimal};

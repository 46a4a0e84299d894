//! Questions about a whole space: its states by cost, its distances, and its best paths.

mod best_paths;
mod dijkstra;
mod distances;
mod reach;
mod records;
mod shortest_paths;

pub use best_paths::{BestPaths, BestPathsOf, best_paths, best_paths_with_limits};
pub use distances::{Distances, DistancesOf, distances, distances_with_limits};
pub use reach::{Reach, reach, reach_with_limits};
pub use shortest_paths::{ShortestPaths, shortest_paths, shortest_paths_with_limits};

//! Searches that take closures and return one path.
//!
//! They have small loops of their own, with no conventions, limits or observer, so that a program
//! compiles only the loop that it calls. Tests hold each one to the engine that defines it.

mod best_first;
mod breadth_first;
mod costs;
mod depth_first;
mod reached;

pub use best_first::{astar, dijkstra};
pub use breadth_first::{bfs, bfs_bidirectional};
pub use depth_first::{dfs, idastar};

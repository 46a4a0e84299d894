//! Missionaries and cannibals as a search problem.
//!
//! Everyone must cross a river in a small boat that needs someone to row it, and on neither bank
//! may cannibals outnumber the missionaries who are there.
//!
//! ```
//! use domain_river::River;
//! use search_core::{Algorithm, Search};
//!
//! let outcome = Search::new(Algorithm::Bfs).run(&River::new(3, 3, 2)?)?;
//! assert_eq!(outcome.solution().map(|solution| solution.actions().len()), Some(11));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The `spec` feature, on by default, adds `RiverDomain`, which reads the puzzle from TOML specs.

mod error;
mod limits;
mod river;
#[cfg(feature = "spec")]
mod spec;
mod state;

pub use error::Error;
pub use river::{Heuristic, River};
#[cfg(feature = "spec")]
pub use spec::RiverDomain;
pub use state::{Group, State};

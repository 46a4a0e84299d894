//! Mazes and grid maps as search problems.
//!
//! A [`Grid`] holds walls, terrain and the legal moves; a [`Maze`] adds a start and goals.
//!
//! ```
//! use domain_maze::Maze;
//! use search_core::{Algorithm, Search};
//!
//! let maze: Maze = "S#G\n.#.\n...".parse()?;
//! let outcome = Search::new(Algorithm::AStar).run(&maze)?;
//! assert_eq!(outcome.solution().map(|solution| solution.actions().len()), Some(6));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The `spec` feature, on by default, adds `MazeDomain`, which reads mazes from TOML specs.

mod cells;
mod error;
mod formats;
mod grid;
mod heuristic;
mod legend;
mod limits;
mod maze;
mod moves;
mod prepared;
mod random;
#[cfg(feature = "spec")]
mod spec;
mod steps;
mod tile_map;
mod watch;

pub use error::{Error, TextError};
pub use formats::scenarios::Scenario;
pub use grid::{Cell, Grid};
pub use heuristic::Heuristic;
pub use maze::Maze;
pub use moves::{Diagonals, Move, Position};
#[cfg(feature = "spec")]
pub use spec::MazeDomain;
pub use tile_map::Tile;

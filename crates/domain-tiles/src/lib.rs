//! Sliding-tile puzzles for statewalk: the 8-puzzle, the 15-puzzle and any rectangle up to 25 cells.
//!
//! ```
//! use domain_tiles::{Board, Move, Tiles};
//! use search_core::{Algorithm, Search};
//!
//! let start = Board::new(&[[2, 8, 3], [1, 6, 4], [7, 0, 5]])?;
//! let goal = Board::new(&[[1, 2, 3], [8, 0, 4], [7, 6, 5]])?;
//! let puzzle = Tiles::new(&start, &goal)?;
//! assert!(puzzle.is_solvable());
//!
//! let outcome = Search::new(Algorithm::AStar).run(&puzzle)?;
//! let moves = outcome.solution().expect("solvable").actions();
//! assert_eq!(moves, [Move::Up, Move::Up, Move::Left, Move::Down, Move::Right]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The default feature `spec` adds `TilesDomain`, which reads `domain = "tiles"`.

mod board;
mod error;
mod heuristic;
mod limits;
mod moves;
mod patterns;
mod puzzle;
mod rank;
#[cfg(feature = "spec")]
mod spec;
mod subtrees;
mod word;

pub use board::Board;
pub use error::Error;
pub use heuristic::Heuristic;
pub use moves::Move;
pub use puzzle::Tiles;
#[cfg(feature = "spec")]
pub use spec::TilesDomain;
pub use word::Word;

//! Games for statewalk: a tree written out by hand, and tic-tac-toe.
//!
//! ```
//! use domain_games::TicTacToe;
//! use search_core::{Algorithm, Decimal, Search};
//!
//! let outcome = Search::new(Algorithm::AlphaBeta).play(&TicTacToe::new("X.O/.O./..X".parse()?))?;
//! assert_eq!(outcome.value(), Some(Decimal::ONE));
//! assert_eq!(outcome.states()[1].to_string(), "X.O/.O./X.X");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The default feature `spec` adds `GameTreeDomain` and `TicTacToeDomain`, which read
//! `domain = "game-tree"` and `domain = "tic-tac-toe"`.

mod board;
#[cfg(feature = "spec")]
mod spec;
mod tic_tac_toe;
mod tree;
mod tree_builder;

pub use board::{Board, BoardError};
#[cfg(feature = "spec")]
pub use spec::{GameTreeDomain, TicTacToeDomain};
pub use tic_tac_toe::{Evaluation, TicTacToe};
pub use tree::{GameTree, Position};
pub use tree_builder::{GameTreeBuilder, TreeError};

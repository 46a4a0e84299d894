//! The two game domains of specs: `domain = "game-tree"` and `domain = "tic-tac-toe"`.

mod game_tree;
mod nodes;
mod picture;
mod score;
mod statement;
mod tic_tac_toe;

pub use game_tree::GameTreeDomain;
pub use tic_tac_toe::TicTacToeDomain;

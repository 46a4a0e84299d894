//! Where the OPEN/CLOSED loop keeps its nodes, and how it finds the node of a state.

mod table;
mod tree;

pub use table::Scratch;
pub(crate) use table::{Hashed, Indexed, Table};
pub(crate) use tree::{Mark, NodeId, Price, Tree};

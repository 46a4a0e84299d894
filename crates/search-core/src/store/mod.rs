//! Where the engines keep their nodes, and how they find the node of a state.

mod closed;
mod edges;
mod hashed;
mod indexed;
mod path_set;
mod reached;
mod seen;
mod state_marks;
mod table;
mod tree;

pub(crate) use closed::{Change, ClosedList, ClosedNodes};
pub(crate) use edges::{Edges, Ordered, narrow};
pub(crate) use hashed::{Hashed, hash};
pub use indexed::Scratch;
pub(crate) use indexed::{Indexed, NodeAndCost, PAGE_BYTES};
pub(crate) use path_set::PathSet;
pub(crate) use reached::{HashedOrIndexed, Reached};
pub(crate) use seen::Seen;
pub(crate) use state_marks::StateMarks;
pub(crate) use table::{Found, Table};
pub(crate) use tree::{CompareBy, Mark, NodeId, Tree};

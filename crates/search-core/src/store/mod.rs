//! Where the OPEN/CLOSED loop keeps its nodes, and how it finds the node of a state: by hash for
//! any problem, by index for those that offer one.

mod hashed;
mod indexed;
mod tree;

pub(crate) use hashed::Hashed;
pub(crate) use indexed::Indexed;
pub use indexed::Scratch;
pub(crate) use tree::{Mark, NodeId, Price, Tree};

use crate::error::Halt;
use crate::problem::Problem;

/// What a table knows of one state.
#[derive(Clone, Copy)]
pub(crate) struct Found {
    /// Where the state's node is, or is to go. It holds until the table next changes.
    place: usize,
    /// The part of its hash that is kept with the node.
    tag: u32,
    pub(crate) node: Option<NodeId>,
}

/// A table from a state to its node.
pub(crate) trait Table<P: Problem> {
    /// Whether a look-up costs so little that it is not worth avoiding.
    const IS_CHEAP: bool;
    /// Whether it keeps each state's price, so that the tree need not.
    const IS_PRICED: bool = false;

    fn find(&self, problem: &P, tree: &Tree<P>, state: &P::State) -> Result<Found, Halt>;

    /// Whether a table that keeps prices has reached `state` at `price` or less.
    fn has_as_cheap(&self, _problem: &P, _state: &P::State, _price: u64) -> bool {
        false
    }

    /// Makes `node` the node of the state that was found.
    fn set(&mut self, tree: &mut Tree<P>, found: Found, node: NodeId, price: u64);

    fn bytes(&self, tree: &Tree<P>) -> usize;

    /// Hands back whatever was borrowed from `scratch`.
    fn release(self, problem: &P, tree: &Tree<P>, scratch: &mut Scratch);
}

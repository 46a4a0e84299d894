//! Where the OPEN/CLOSED loop keeps its nodes, and how it finds the node of a state: by hash for
//! any problem, by index for those that offer one.

mod hashed;
mod indexed;
mod tree;

pub(crate) use hashed::{Hashed, STIR};
pub use indexed::Scratch;
pub(crate) use indexed::{Bare, Indexed, Priced, Slot};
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
    /// Whether a key is an index, which no other state shares.
    const IS_INDEXED: bool;
    /// Whether it keeps each state's price, so that the tree need not.
    const IS_PRICED: bool = false;

    /// The state's hash or index.
    fn key(problem: &P, state: &P::State) -> u64;

    fn find_by(
        &self,
        key: u64,
        problem: &P,
        tree: &Tree<P>,
        state: &P::State,
    ) -> Result<Found, Halt>;

    fn find(&self, problem: &P, tree: &Tree<P>, state: &P::State) -> Result<Found, Halt> {
        self.find_by(Self::key(problem, state), problem, tree, state)
    }

    /// Whether one look shows that a state was reached at `price` or less; with no price, at all.
    /// A table that keeps prices always knows. Another may say no.
    fn has_as_cheap(&self, _key: u64, _price: Option<u64>) -> bool {
        false
    }

    /// Asks the processor to bring the key's slot into the cache. Any key will do.
    fn prefetch(&self, key: u64);

    /// Once the key's slot is there, does the same for the node that a look-up will compare with.
    fn prefetch_node(&self, _key: u64, _tree: &Tree<P>) {}

    /// Makes `node` the node of the state that was found.
    fn set(&mut self, tree: &mut Tree<P>, found: Found, node: NodeId, price: Option<u64>);

    fn bytes(&self, tree: &Tree<P>) -> usize;

    /// Hands back whatever was borrowed from `scratch`.
    fn release(self, problem: &P, tree: &Tree<P>, scratch: &mut Scratch);
}

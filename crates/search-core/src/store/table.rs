//! What the fast loops need from a table of reached states, whether it is hashed or indexed.

use super::tree::{NodeId, Tree};
use crate::error::Halt;
use crate::problem::Problem;

/// What a table knows of one state.
#[derive(Clone, Copy)]
pub(crate) struct Found {
    /// Where the state's node is, or is to go. It holds until the table next changes.
    pub(super) place: usize,
    /// The part of its hash that is kept with the node.
    pub(super) tag: u32,
    pub(crate) node: Option<NodeId>,
}

/// A table from a state to its node.
pub(crate) trait Table<P: Problem> {
    /// Whether a key is an index, which no other state shares. Otherwise it is a hash.
    const IS_INDEXED: bool;

    /// The state's hash or index.
    fn key(problem: &P, state: &P::State) -> u64;

    fn find_by(
        &self,
        key: u64,
        problem: &P,
        tree: &Tree<P>,
        state: &P::State,
    ) -> Result<Found, Halt>;

    /// Whether one look at the key's slot shows that its state was reached at `cost` or less. A table
    /// with an index always knows this, and a hashed table always says no.
    fn has_as_cheap(&self, _key: u64, _cost: u64) -> bool {
        false
    }

    /// Asks the processor to bring the key's slot into the cache. Any key will do.
    fn prefetch(&self, key: u64);

    /// Once the key's slot is there, does the same for the node that a look-up will compare with.
    fn prefetch_node(&self, _key: u64, _tree: &Tree<P>) {}

    /// Makes `node` the node of the state that was found.
    fn set(&mut self, tree: &mut Tree<P>, found: Found, node: NodeId, cost: u64);

    fn bytes(&self, tree: &Tree<P>) -> usize;
}

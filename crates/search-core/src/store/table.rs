//! Tables from a state to its node: by hash for any problem, by index for those that offer one.

use std::hash::BuildHasher;
use std::mem::take;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use super::tree::{Mark, NodeId, Tree};
use crate::error::{Error, Halt};
use crate::problem::Problem;

/// Buffers that [`Search::run_with`](crate::Search::run_with) keeps between runs. One scratch may
/// serve any problems, one at a time.
#[derive(Debug, Default)]
pub struct Scratch {
    /// All zeros.
    slots: Vec<u32>,
}

pub(crate) trait Table<P: Problem> {
    /// Whether a look-up costs so little that it is not worth avoiding.
    const IS_CHEAP: bool;

    /// The place of `state`, which is for [`Table::set`], and its node if it has one.
    fn find(
        &self,
        problem: &P,
        tree: &Tree<P>,
        state: &P::State,
    ) -> Result<(u64, Option<NodeId>), Halt>;

    /// Makes `new` the node of its state, given what [`Table::find`] said.
    fn set(&mut self, tree: &mut Tree<P>, found: (u64, Option<NodeId>), new: NodeId);

    fn bytes(&self, tree: &Tree<P>) -> usize;

    /// Hands back whatever was borrowed from `scratch`.
    fn release(self, problem: &P, tree: &Tree<P>, scratch: &mut Scratch);
}

/// Holds only node ids; the states stay in the tree.
pub(crate) struct Hashed {
    nodes: HashTable<NodeId>,
    /// The mark of the nodes that it holds.
    mark: Mark,
}

impl Hashed {
    pub(crate) fn new(mark: Mark) -> Self {
        Self { nodes: HashTable::new(), mark }
    }

    /// Rebuilds the table from the tree. That reads the states in order, where rehashing would jump
    /// about, and it never holds the old table beside the new.
    #[cold]
    fn grow<P: Problem>(&mut self, tree: &Tree<P>) {
        let capacity = (take(&mut self.nodes).capacity() * 2).max(100);
        self.nodes = HashTable::with_capacity(capacity);
        for (node, state) in tree.marked(self.mark) {
            self.insert(tree, FxBuildHasher.hash_one(state), node);
        }
    }

    #[inline(always)]
    fn insert<P: Problem>(&mut self, tree: &Tree<P>, hash: u64, node: NodeId) {
        self.nodes.insert_unique(hash, node, |&node| FxBuildHasher.hash_one(tree.state(node)));
    }
}

impl<P: Problem> Table<P> for Hashed {
    const IS_CHEAP: bool = false;

    #[inline(always)]
    fn find(&self, _: &P, tree: &Tree<P>, state: &P::State) -> Result<(u64, Option<NodeId>), Halt> {
        let hash = FxBuildHasher.hash_one(state);
        Ok((hash, self.nodes.find(hash, |&node| tree.state(node) == state).copied()))
    }

    #[inline(always)]
    fn set(&mut self, tree: &mut Tree<P>, (hash, old): (u64, Option<NodeId>), new: NodeId) {
        if let Some(old) = old {
            tree.unmark(old, self.mark);
            if let Some(slot) = self.nodes.find_mut(hash, |&node| node == old) {
                *slot = new;
            }
        } else {
            if self.nodes.len() == self.nodes.capacity() {
                self.grow(tree);
            }
            self.insert(tree, hash, new);
        }
        tree.mark(new, self.mark);
    }

    fn bytes(&self, _: &Tree<P>) -> usize {
        // Halfway to its next size, so that doubling cannot take a run far past its limit.
        self.nodes.allocation_size() / 2 * 3
    }

    fn release(self, _: &P, _: &Tree<P>, _: &mut Scratch) {}
}

/// For each index, the node's id plus one, so that fresh pages from the system are an empty table.
pub(crate) struct Indexed {
    slots: Vec<u32>,
}

impl Indexed {
    /// Past this, a search that reaches few states would pay more for the array than it gains.
    const MOST_SLOTS: usize = 1 << 28;

    /// A table for `problem`, if it has an index that leaves most of `max_memory` to the nodes.
    pub(crate) fn new<P: Problem>(
        problem: &P,
        max_memory: Option<u64>,
        scratch: Option<&mut Scratch>,
    ) -> Option<Self> {
        let len = problem.index_len().filter(|&len| len <= Self::MOST_SLOTS)?;
        if max_memory.is_some_and(|max| (len * size_of::<u32>()) as u64 > max / 4) {
            return None;
        }
        let mut slots = scratch.map(|scratch| take(&mut scratch.slots)).unwrap_or_default();
        if slots.len() < len {
            slots = vec![0; len];
        }
        slots.truncate(len);
        Some(Self { slots })
    }

    #[cold]
    #[expect(
        clippy::needless_pass_by_value,
        reason = "lets the hot path keep the state in a register"
    )]
    fn bad_index<P: Problem>(&self, problem: &P, state: P::State) -> Halt {
        Error::BadIndex {
            state: problem.label(&state),
            index: problem.index(&state),
            len: self.slots.len(),
        }
        .into()
    }
}

impl<P: Problem> Table<P> for Indexed {
    const IS_CHEAP: bool = true;

    #[inline(always)]
    fn find(
        &self,
        problem: &P,
        _: &Tree<P>,
        state: &P::State,
    ) -> Result<(u64, Option<NodeId>), Halt> {
        let index = problem.index(state);
        match self.slots.get(index) {
            Some(slot) => Ok((index as u64, slot.checked_sub(1))),
            None => Err(self.bad_index(problem, state.clone())),
        }
    }

    #[inline(always)]
    #[expect(clippy::cast_possible_truncation, reason = "the place was an index")]
    fn set(&mut self, _: &mut Tree<P>, (index, _): (u64, Option<NodeId>), new: NodeId) {
        self.slots[index as usize] = new + 1;
    }

    fn bytes(&self, tree: &Tree<P>) -> usize {
        // A node touches at most one page.
        size_of_val(&*self.slots).min(tree.states().len().saturating_mul(4096))
    }

    fn release(mut self, problem: &P, tree: &Tree<P>, scratch: &mut Scratch) {
        if tree.states().len() > self.slots.len() / 16 {
            self.slots.fill(0);
        } else {
            for state in tree.states() {
                if let Some(slot) = self.slots.get_mut(problem.index(state)) {
                    *slot = 0;
                }
            }
        }
        scratch.slots = self.slots;
    }
}

//! The tables of reached states for the loops that define the algorithms.

use std::mem::needs_drop;

use super::hashed::Hashed;
use super::indexed::{Indexed, NodeOnly};
use super::table::Table;
use super::tree::{Mark, NodeId, Tree};
use crate::error::Halt;
use crate::problem::Problem;
use crate::settings::Limits;

/// Clearing this many slots takes about as long as hashing one state.
const SLOTS_FOR_A_NODE: usize = 64;

/// A table from a state to the node that stands for it.
pub(crate) trait Reached<P: Problem> {
    fn empty(problem: &P, limits: &Limits) -> Self;

    fn node(&self, problem: &P, tree: &Tree<P>, state: &P::State) -> Option<NodeId>;

    /// Makes `node` stand for its state.
    fn enter(&mut self, problem: &P, tree: &mut Tree<P>, node: NodeId) -> Result<(), Halt>;

    fn held_bytes(&self, tree: &Tree<P>) -> usize;
}

impl<P: Problem> Reached<P> for Hashed {
    fn empty(_: &P, _: &Limits) -> Self {
        Self::new(Mark::InReached)
    }

    fn node(&self, _: &P, tree: &Tree<P>, state: &P::State) -> Option<NodeId> {
        self.get(tree, state)
    }

    fn enter(&mut self, _: &P, tree: &mut Tree<P>, node: NodeId) -> Result<(), Halt> {
        self.insert(tree, node);
        Ok(())
    }

    fn held_bytes(&self, tree: &Tree<P>) -> usize {
        self.bytes(tree)
    }
}

/// It begins as a hash table, so that a short run on a large space does not pay for clearing an array.
/// If the problem has an index, it becomes an array once the run has grown.
pub(crate) enum HashedOrIndexed {
    /// With the length of the array that may follow.
    Hashed(Hashed, Option<usize>),
    Indexed(Indexed<NodeOnly>),
}

impl<P: Problem> Reached<P> for HashedOrIndexed {
    fn empty(problem: &P, limits: &Limits) -> Self {
        Self::Hashed(Hashed::new(Mark::InReached), Indexed::<NodeOnly>::len_for(problem, limits))
    }

    /// An index that is out of range is left to `enter` to report.
    #[inline(always)]
    fn node(&self, problem: &P, tree: &Tree<P>, state: &P::State) -> Option<NodeId> {
        match self {
            Self::Hashed(table, _) => table.get(tree, state),
            Self::Indexed(table) => table.get(problem.index(state)),
        }
    }

    #[inline(always)]
    fn enter(&mut self, problem: &P, tree: &mut Tree<P>, node: NodeId) -> Result<(), Halt> {
        match self {
            Self::Indexed(table) => return table.insert(problem, tree.state(node), node),
            Self::Hashed(table, len) => {
                table.insert(tree, node);
                if let Some(len) = len.filter(|len| len / SLOTS_FOR_A_NODE <= tree.len()) {
                    *self = Self::indexed(problem, tree, len)?;
                }
            }
        }
        Ok(())
    }

    fn held_bytes(&self, tree: &Tree<P>) -> usize {
        match self {
            Self::Hashed(table, _) => table.bytes(tree),
            Self::Indexed(table) => table.bytes(tree),
        }
    }
}

impl HashedOrIndexed {
    #[cold]
    fn indexed<P: Problem>(problem: &P, tree: &Tree<P>, len: usize) -> Result<Self, Halt> {
        let mut table = Indexed::with_len(len);
        for (node, state) in tree.marked(Mark::InReached) {
            table.insert(problem, state, node)?;
        }
        Ok(Self::Indexed(table))
    }

    /// Asks the processor for the places of states that are about to be looked up,
    /// so that the cache misses overlap. A state with parts on the heap is too slow to hash twice.
    #[inline(always)]
    pub(crate) fn prefetch<'s, P: Problem<State: 's>>(
        &self,
        problem: &P,
        tree: &Tree<P>,
        states: impl Iterator<Item = &'s P::State>,
    ) {
        match self {
            Self::Hashed(..) if needs_drop::<P::State>() => {}
            Self::Hashed(table, _) => {
                states.for_each(|state| table.prefetch_node(Hashed::key(problem, state), tree));
            }
            Self::Indexed(table) => {
                for state in states {
                    Table::<P>::prefetch(table, problem.index(state) as u64);
                }
            }
        }
    }
}

//! The table for a problem with a perfect index: an array with a slot for each state.

use std::mem::take;

use prefetch_index::prefetch_index;

use super::table::{Found, Table};
use super::tree::{NodeId, Tree};
use crate::error::{Error, Halt};
use crate::problem::Problem;
use crate::settings::Limits;

/// Past this, a search that reaches few states would pay more for the array than it gains.
const MOST_SLOTS: usize = 1 << 28;
pub(crate) const PAGE_BYTES: usize = 4096;

/// Buffers that [`Search::run_with`](crate::Search::run_with) keeps between runs. One scratch may
/// serve any problems, one at a time.
#[derive(Debug, Default)]
pub struct Scratch {
    /// Every bit is clear.
    pub(super) seen: Vec<u64>,
    nodes_and_costs: Vec<NodeAndCost>,
    /// Whether some of those slots may not be empty.
    has_old_slots: bool,
}

/// What is kept for a state. An empty slot is all zeros, so fresh pages from the system are an empty table.
pub(crate) trait Slot: Copy + Default {
    fn new(node: NodeId, cost: u64) -> Self;

    fn node(self) -> Option<NodeId>;

    /// See [`Table::has_as_cheap`].
    fn is_as_cheap(self, cost: u64) -> bool;
}

/// The node, plus one.
pub(crate) type NodeOnly = u32;

impl Slot for NodeOnly {
    #[inline(always)]
    fn new(node: NodeId, _: u64) -> Self {
        node + 1
    }

    #[inline(always)]
    fn node(self) -> Option<NodeId> {
        self.checked_sub(1)
    }

    #[inline(always)]
    fn is_as_cheap(self, _: u64) -> bool {
        self != 0
    }
}

/// The two halves of the cost's complement, and then a [`NodeOnly`] slot: all in one cache miss.
pub(crate) type NodeAndCost = [u32; 3];

impl Slot for NodeAndCost {
    #[inline(always)]
    #[expect(clippy::cast_possible_truncation, reason = "both halves are kept")]
    fn new(node: NodeId, cost: u64) -> Self {
        let complement = !cost;
        [complement as u32, (complement >> 32) as u32, NodeOnly::new(node, 0)]
    }

    #[inline(always)]
    fn node(self) -> Option<NodeId> {
        self[2].node()
    }

    #[inline(always)]
    fn is_as_cheap(self, cost: u64) -> bool {
        u64::from(self[0]) | u64::from(self[1]) << 32 >= !cost
    }
}

pub(crate) struct Indexed<S> {
    slots: Vec<S>,
}

#[inline(always)]
#[expect(clippy::cast_possible_truncation, reason = "the key was an index")]
pub(super) fn place(key: u64) -> usize {
    key as usize
}

impl Indexed<NodeAndCost> {
    /// A table for `problem`, if it has an index that is worth its room and its clearing. A search that
    /// reads only the slots that it has written does not need them to be empty.
    pub(crate) fn new<P: Problem>(
        problem: &P,
        limits: &Limits,
        scratch: Option<&mut Scratch>,
        needs_empty_slots: bool,
    ) -> Option<Self> {
        let len = Self::len_for(problem, limits)?;
        let scratch = scratch.filter(|scratch| !(scratch.has_old_slots && needs_empty_slots));
        let mut slots = scratch.map(|it| take(&mut it.nodes_and_costs)).unwrap_or_default();
        slots.truncate(len);
        Some(if slots.len() < len { Self::with_len(len) } else { Self { slots } })
    }

    /// Keeps the slots in `scratch` if there is one. They are emptied only for a search that needed that.
    pub(crate) fn release<P: Problem>(
        mut self,
        problem: &P,
        tree: &Tree<P>,
        scratch: Option<&mut Scratch>,
        needs_empty_slots: bool,
    ) {
        let Some(scratch) = scratch else { return };
        scratch.has_old_slots = !needs_empty_slots;
        if needs_empty_slots {
            self.clear(problem, tree);
        }
        scratch.nodes_and_costs = self.slots;
    }

    fn clear<P: Problem>(&mut self, problem: &P, tree: &Tree<P>) {
        if tree.len() > self.slots.len() / 8 {
            self.slots.fill(NodeAndCost::default());
        } else {
            for state in tree.states() {
                self.slots.get_mut(problem.index(state)).map(take);
            }
        }
    }
}

impl<S: Slot> Indexed<S> {
    /// The length of the table, if there should be one.
    pub(super) fn len_for<P: Problem>(problem: &P, limits: &Limits) -> Option<usize> {
        let len = problem.index_len().filter(|&len| len <= MOST_SLOTS)?;
        let is_short_run = limits.max_visits.is_some_and(|visits| visits < len as u64 / 128);
        let takes_too_much =
            limits.max_memory.is_some_and(|max| len as u64 * size_of::<S>() as u64 > max / 4);
        (!is_short_run && !takes_too_much).then_some(len)
    }

    pub(super) fn with_len(len: usize) -> Self {
        Self { slots: vec![S::default(); len] }
    }

    #[inline(always)]
    pub(super) fn get(&self, index: usize) -> Option<NodeId> {
        self.slots.get(index)?.node()
    }

    /// Makes `node` stand for `state`, at no cost.
    #[inline(always)]
    pub(super) fn insert<P: Problem>(
        &mut self,
        problem: &P,
        state: &P::State,
        node: NodeId,
    ) -> Result<(), Halt> {
        let len = self.slots.len();
        let slot = self.slots.get_mut(problem.index(state));
        *slot.ok_or_else(|| bad_index(problem, state.clone(), len))? = S::new(node, 0);
        Ok(())
    }
}

#[cold]
#[expect(clippy::needless_pass_by_value, reason = "lets the hot path keep the state in a register")]
pub(super) fn bad_index<P: Problem>(problem: &P, state: P::State, len: usize) -> Halt {
    Error::BadIndex { state: problem.label(&state), index: problem.index(&state), len }.into()
}

impl<P: Problem, S: Slot> Table<P> for Indexed<S> {
    const IS_INDEXED: bool = true;

    #[inline(always)]
    fn key(problem: &P, state: &P::State) -> u64 {
        problem.index(state) as u64
    }

    #[inline(always)]
    fn find_by(&self, key: u64, problem: &P, _: &Tree<P>, state: &P::State) -> Result<Found, Halt> {
        match self.slots.get(place(key)) {
            Some(slot) => Ok(Found { place: place(key), tag: 0, node: slot.node() }),
            None => Err(bad_index(problem, state.clone(), self.slots.len())),
        }
    }

    #[inline(always)]
    fn has_as_cheap(&self, key: u64, cost: u64) -> bool {
        self.slots.get(place(key)).is_some_and(|slot| slot.is_as_cheap(cost))
    }

    #[inline(always)]
    fn prefetch(&self, key: u64) {
        prefetch_index(&self.slots, place(key));
        if size_of::<S>() > size_of::<NodeOnly>() {
            // Such a slot may reach into the next cache line.
            prefetch_index(&self.slots, place(key).wrapping_add(1));
        }
    }

    #[inline(always)]
    fn set(&mut self, _: &mut Tree<P>, found: Found, node: NodeId, cost: u64) {
        self.slots[found.place] = S::new(node, cost);
    }

    fn bytes(&self, tree: &Tree<P>) -> usize {
        // A node touches about one page at most.
        size_of_val(&*self.slots).min(tree.len().saturating_mul(PAGE_BYTES))
    }
}

//! The table for a problem with a perfect index: an array with a slot for each state.

use std::mem::take;

use prefetch_index::prefetch_index;

use super::{Found, NodeId, Table, Tree};
use crate::error::{Error, Halt};
use crate::limits::Limits;
use crate::problem::Problem;

/// Past this, a search that reaches few states would pay more for the array than it gains.
const MOST_SLOTS: usize = 1 << 28;
const PAGE_BYTES: usize = 4096;

/// Buffers that [`Search::run_with`](crate::Search::run_with) keeps between runs. One scratch may
/// serve any problems, one at a time.
#[derive(Debug, Default)]
pub struct Scratch {
    // Every slot is empty.
    bare: Vec<Bare>,
    priced: Vec<Priced>,
}

/// What is kept for a state. An empty slot is all zeros, so fresh pages from the system are an empty table.
pub(crate) trait Slot: Copy + Default {
    const IS_PRICED: bool;

    fn new(node: NodeId, price: Option<u64>) -> Self;

    fn node(self) -> Option<NodeId>;

    /// See [`Table::has_as_cheap`].
    fn is_as_cheap(self, price: Option<u64>) -> bool;

    fn buffer(scratch: &mut Scratch) -> &mut Vec<Self>;
}

/// The node, plus one.
pub(crate) type Bare = u32;

impl Slot for Bare {
    const IS_PRICED: bool = false;

    #[inline(always)]
    fn new(node: NodeId, _: Option<u64>) -> Self {
        node + 1
    }

    #[inline(always)]
    fn node(self) -> Option<NodeId> {
        self.checked_sub(1)
    }

    #[inline(always)]
    fn is_as_cheap(self, price: Option<u64>) -> bool {
        price.is_none() && self != 0
    }

    fn buffer(scratch: &mut Scratch) -> &mut Vec<Self> {
        &mut scratch.bare
    }
}

/// The two halves of the price's complement, and then a [`Bare`] slot: all in one cache miss.
pub(crate) type Priced = [u32; 3];

impl Slot for Priced {
    const IS_PRICED: bool = true;

    #[inline(always)]
    #[expect(clippy::cast_possible_truncation, reason = "both halves are kept")]
    fn new(node: NodeId, price: Option<u64>) -> Self {
        let complement = !price.unwrap_or(0);
        [complement as u32, (complement >> 32) as u32, Bare::new(node, None)]
    }

    #[inline(always)]
    fn node(self) -> Option<NodeId> {
        self[2].node()
    }

    #[inline(always)]
    fn is_as_cheap(self, price: Option<u64>) -> bool {
        u64::from(self[0]) | u64::from(self[1]) << 32 >= !price.unwrap_or(0)
    }

    fn buffer(scratch: &mut Scratch) -> &mut Vec<Self> {
        &mut scratch.priced
    }
}

pub(crate) struct Indexed<S> {
    slots: Vec<S>,
}

#[inline(always)]
#[expect(clippy::cast_possible_truncation, reason = "the key was an index")]
fn place(key: u64) -> usize {
    key as usize
}

impl<S: Slot> Indexed<S> {
    /// A table for `problem`, if it has an index that is worth its room and its clearing.
    pub(crate) fn new<P: Problem>(
        problem: &P,
        limits: &Limits,
        scratch: Option<&mut Scratch>,
    ) -> Option<Self> {
        let len = problem.index_len().filter(|&len| len <= MOST_SLOTS)?;
        let is_short_run = limits.max_visits.is_some_and(|visits| visits < len as u64 / 128);
        let crowds_nodes =
            limits.max_memory.is_some_and(|max| len as u64 * size_of::<S>() as u64 > max / 4);
        if is_short_run || crowds_nodes {
            return None;
        }
        let mut slots = scratch.map(|scratch| take(S::buffer(scratch))).unwrap_or_default();
        if slots.len() < len {
            slots = vec![S::default(); len];
        }
        slots.truncate(len);
        Some(Self { slots })
    }

    #[cold]
    #[expect(
        clippy::needless_pass_by_value,
        reason = "lets the hot path keep the state in a register"
    )]
    fn bad_index<P: Problem>(problem: &P, state: P::State, len: usize) -> Halt {
        Error::BadIndex { state: problem.label(&state), index: problem.index(&state), len }.into()
    }
}

impl<P: Problem, S: Slot> Table<P> for Indexed<S> {
    const IS_INDEXED: bool = true;
    const IS_PRICED: bool = S::IS_PRICED;

    #[inline(always)]
    fn key(problem: &P, state: &P::State) -> u64 {
        problem.index(state) as u64
    }

    #[inline(always)]
    fn find_by(&self, key: u64, problem: &P, _: &Tree<P>, state: &P::State) -> Result<Found, Halt> {
        match self.slots.get(place(key)) {
            Some(slot) => Ok(Found { place: place(key), tag: 0, node: slot.node() }),
            None => Err(Self::bad_index(problem, state.clone(), self.slots.len())),
        }
    }

    #[inline(always)]
    fn has_as_cheap(&self, key: u64, price: Option<u64>) -> bool {
        self.slots.get(place(key)).is_some_and(|slot| slot.is_as_cheap(price))
    }

    #[inline(always)]
    fn prefetch(&self, key: u64) {
        prefetch_index(&self.slots, place(key));
        if S::IS_PRICED {
            // Such a slot may reach into the next cache line.
            prefetch_index(&self.slots, place(key).wrapping_add(1));
        }
    }

    #[inline(always)]
    fn set(&mut self, _: &mut Tree<P>, found: Found, node: NodeId, price: Option<u64>) {
        self.slots[found.place] = S::new(node, price);
    }

    fn bytes(&self, tree: &Tree<P>) -> usize {
        // A node touches about one page at most.
        size_of_val(&*self.slots).min(tree.len().saturating_mul(PAGE_BYTES))
    }

    fn release(mut self, problem: &P, tree: &Tree<P>, scratch: &mut Scratch) {
        if tree.len() > self.slots.len() / 8 {
            self.slots.fill(S::default());
        } else {
            for state in tree.states() {
                self.slots.get_mut(problem.index(state)).map(take);
            }
        }
        *S::buffer(scratch) = self.slots;
    }
}

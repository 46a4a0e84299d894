//! The table for any problem: open addressing over node ids, while the states stay in the tree.
//!
//! A large search spends its time waiting for memory. One word holds both a node's id and some bits of
//! its hash, so a new state costs one cache miss and a known one two. A general hash table, with its
//! control bytes apart from its items, costs one more.

use std::hash::{BuildHasher, Hash};
use std::hint::select_unpredictable;
use std::mem::take;

use prefetch_index::prefetch_index;
use rustc_hash::FxBuildHasher;

use super::table::{Found, Table};
use super::tree::{Mark, NodeId, Tree};
use crate::error::Halt;
use crate::problem::Problem;

const EMPTY: u32 = 0;
/// How many nodes are entered at a time when the table is rebuilt.
const BATCH: usize = 64;
/// 2⁶⁴ divided by the golden ratio. Multiplying by it mixes every bit of a hash into the high ones.
pub(super) const HASH_MULTIPLIER: u64 = 0x9E37_79B9_7F4A_7C15;

#[inline(always)]
pub(crate) fn hash(state: &impl Hash) -> u64 {
    FxBuildHasher.hash_one(state).wrapping_mul(HASH_MULTIPLIER)
}

pub(crate) struct Hashed {
    /// A power of two in number, and never full. A slot has a node's id plus one in the bits of
    /// `id_mask`, and a tag in the others.
    slots: Vec<u32>,
    id_mask: u32,
    /// What takes a hash down to a place.
    shift: u32,
    /// The first id that calls for a larger table.
    room: usize,
    /// The mark of the nodes that it holds.
    mark: Mark,
}

impl Hashed {
    pub(crate) fn new(mark: Mark) -> Self {
        Self::empty(Vec::new(), 64, mark)
    }

    /// The node that stands for `state`.
    #[inline(always)]
    pub(crate) fn get<P: Problem>(&self, tree: &Tree<P>, state: &P::State) -> Option<NodeId> {
        self.probe(hash(state), |node| tree.state(node) == state).node
    }

    /// Makes `node` stand for its state.
    #[inline]
    pub(crate) fn insert<P: Problem>(&mut self, tree: &mut Tree<P>, node: NodeId) {
        let state = tree.state(node);
        let found = self.probe(hash(state), |other| tree.state(other) == state);
        self.set(tree, found, node, 0);
    }

    /// A table of `count` slots. Growing the old buffer leaves no hole in the heap, as freeing it would.
    fn empty(mut slots: Vec<u32>, count: usize, mark: Mark) -> Self {
        slots.clear();
        slots.resize(count, EMPTY);
        let id_mask = u32::try_from(count - 1).unwrap_or(u32::MAX);
        Self { slots, id_mask, shift: u64::BITS - count.ilog2(), room: count / 16 * 13, mark }
    }

    #[inline(always)]
    #[expect(clippy::cast_possible_truncation, reason = "the shift leaves a place")]
    fn home(&self, hash: u64) -> usize {
        (hash >> self.shift) as usize
    }

    #[inline(always)]
    #[expect(clippy::cast_possible_truncation, reason = "the tag is some bits of the hash")]
    fn tag(&self, hash: u64) -> u32 {
        hash as u32 & !self.id_mask
    }

    /// The first slot from the hash's home that is empty, or has a node that `is_it` accepts.
    #[inline(always)]
    fn probe(&self, hash: u64, is_it: impl Fn(NodeId) -> bool) -> Found {
        let (mut place, tag) = (self.home(hash), self.tag(hash));
        loop {
            let slot = self.slots[place];
            if slot == EMPTY {
                return Found { place, tag, node: None };
            }
            if slot & !self.id_mask == tag && is_it((slot ^ tag) - 1) {
                return Found { place, tag, node: Some((slot ^ tag) - 1) };
            }
            place = (place + 1) & (self.slots.len() - 1);
        }
    }

    /// Rebuilds the table from the tree. That reads the states in order, where rehashing would jump
    /// about, and it never holds the old table beside the new.
    #[cold]
    fn grow<P: Problem>(&mut self, tree: &Tree<P>) {
        let count = (tree.len() / 2 * 3).next_power_of_two();
        *self = Self::empty(take(&mut self.slots), count, self.mark);
        let mut nodes = tree.marked(self.mark).map(|(node, state)| (node, hash(state)));
        let mut batch = Vec::with_capacity(BATCH);
        loop {
            // Asking for many slots before using any lets the cache misses overlap.
            let fetch = |&(_, hash): &(NodeId, u64)| prefetch_index(&self.slots, self.home(hash));
            batch.extend(nodes.by_ref().take(BATCH).inspect(fetch));
            if batch.is_empty() {
                return;
            }
            for (node, hash) in batch.drain(..) {
                let found = self.probe(hash, |_| false);
                self.slots[found.place] = found.tag | (node + 1);
            }
        }
    }
}

impl<P: Problem> Table<P> for Hashed {
    const IS_INDEXED: bool = false;

    #[inline(always)]
    fn key(_: &P, state: &P::State) -> u64 {
        hash(state)
    }

    #[inline(always)]
    fn find_by(&self, key: u64, _: &P, tree: &Tree<P>, state: &P::State) -> Result<Found, Halt> {
        Ok(self.probe(key, |node| tree.state(node) == state))
    }

    #[inline(always)]
    fn prefetch(&self, key: u64) {
        prefetch_index(&self.slots, self.home(key));
    }

    #[inline(always)]
    fn prefetch_node(&self, key: u64, tree: &Tree<P>) {
        // Only at the home, and with no branch: another state's slot gives the root.
        let slot = self.slots[self.home(key)] ^ self.tag(key);
        tree.prefetch(select_unpredictable(slot <= self.id_mask, slot, 1).wrapping_sub(1));
    }

    #[inline(always)]
    fn set(&mut self, tree: &mut Tree<P>, found: Found, node: NodeId, _: u64) {
        if let Some(old) = found.node {
            tree.unmark(old, self.mark);
        }
        tree.mark(node, self.mark);
        if (node as usize) < self.room {
            self.slots[found.place] = found.tag | (node + 1);
        } else {
            self.grow(tree);
        }
    }

    fn bytes(&self, _: &Tree<P>) -> usize {
        // Halfway to its next size, so that doubling cannot take a run far past its limit.
        size_of_val(&*self.slots) / 2 * 3
    }
}

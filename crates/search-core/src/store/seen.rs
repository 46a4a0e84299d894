//! The table for a problem with a perfect index, where the first path to a state wins: a bit a state.
//!
//! It is 32 times smaller than a table of nodes, so much more of it stays in the cache.

use std::mem::take;

use prefetch_index::prefetch_index;

use super::indexed::{Indexed, NodeOnly, PAGE_BYTES, Scratch, bad_index, place};
use super::table::{Found, Table};
use super::tree::{NodeId, Tree};
use crate::error::Halt;
use crate::problem::Problem;
use crate::settings::Limits;

const WORD: usize = u64::BITS as usize;

/// Knows whether a state has a node, but not which: it gives node 0 for each.
pub(crate) struct Seen {
    words: Vec<u64>,
    len: usize,
}

impl Seen {
    /// A table for `problem`, if it has an index that is worth using.
    pub(crate) fn new<P: Problem>(
        problem: &P,
        limits: &Limits,
        scratch: Option<&mut Scratch>,
    ) -> Option<Self> {
        let len = Indexed::<NodeOnly>::len_for(problem, limits)?;
        let mut words = scratch.map(|scratch| take(&mut scratch.seen)).unwrap_or_default();
        if words.len() < len.div_ceil(WORD) {
            words = vec![0; len.div_ceil(WORD)];
        }
        words.truncate(len.div_ceil(WORD));
        Some(Self { words, len })
    }

    /// Clears the bits, and keeps them in `scratch` if there is one.
    pub(crate) fn release<P: Problem>(
        mut self,
        problem: &P,
        tree: &Tree<P>,
        scratch: Option<&mut Scratch>,
    ) {
        let Some(scratch) = scratch else { return };
        if tree.len() > self.words.len() / 8 {
            self.words.fill(0);
        } else {
            for state in tree.states() {
                self.words.get_mut(problem.index(state) / WORD).map(take);
            }
        }
        scratch.seen = self.words;
    }

    /// Sets a state's bit. If the state is new, gives what any table with an index would find for it.
    #[inline(always)]
    pub(crate) fn insert(&mut self, key: u64) -> Option<Found> {
        let index = Some(place(key)).filter(|&index| index < self.len && !self.has(index))?;
        self.words[index / WORD] |= 1 << (index % WORD);
        Some(Found { place: index, tag: 0, node: None })
    }

    #[inline(always)]
    fn has(&self, index: usize) -> bool {
        self.words.get(index / WORD).is_some_and(|word| word >> (index % WORD) & 1 == 1)
    }
}

impl<P: Problem> Table<P> for Seen {
    const IS_INDEXED: bool = true;

    #[inline(always)]
    fn key(problem: &P, state: &P::State) -> u64 {
        problem.index(state) as u64
    }

    #[inline(always)]
    fn find_by(&self, key: u64, problem: &P, _: &Tree<P>, state: &P::State) -> Result<Found, Halt> {
        if place(key) >= self.len {
            return Err(bad_index(problem, state.clone(), self.len));
        }
        Ok(Found { place: place(key), tag: 0, node: self.has(place(key)).then_some(0) })
    }

    #[inline(always)]
    fn has_as_cheap(&self, key: u64, _: u64) -> bool {
        self.has(place(key))
    }

    #[inline(always)]
    fn prefetch(&self, key: u64) {
        prefetch_index(&self.words, place(key) / WORD);
    }

    #[inline(always)]
    fn set(&mut self, _: &mut Tree<P>, found: Found, _: NodeId, _: u64) {
        self.words[found.place / WORD] |= 1 << (found.place % WORD);
    }

    fn bytes(&self, tree: &Tree<P>) -> usize {
        // A node touches about one page at most.
        size_of_val(&*self.words).min(tree.len().saturating_mul(PAGE_BYTES))
    }
}

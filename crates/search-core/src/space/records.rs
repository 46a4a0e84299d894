//! One record for each state that is reached, with the cheapest known path to it.
//!
//! The engines' tables belong to a problem type, and add a node for each cheaper path. This one changes
//! the record instead, and its type does not name the problem, so a caller can keep it and return it.

use std::hash::{BuildHasher, Hash};
use std::iter::successors;

use prefetch_index::prefetch_index;
use rustc_hash::FxBuildHasher;

use crate::cost::Cost;
use crate::outcome::Solution;
use crate::store::narrow;

const EMPTY: u32 = 0;
const FIRST_SLOTS: usize = 64;
/// How far ahead the slots are prefetched when the table is rebuilt.
const AHEAD: usize = 32;

#[inline(always)]
pub(super) fn hash(state: &impl Hash) -> u64 {
    // 2⁶⁴ divided by the golden ratio, which mixes every bit into the high ones.
    FxBuildHasher.hash_one(state).wrapping_mul(0x9E37_79B9_7F4A_7C15)
}

/// The place where a state that has no record would go. It holds until the table next changes.
pub(super) struct Vacancy {
    place: usize,
    tag: u32,
}

#[derive(Clone)]
pub(super) struct Records<S, A, C> {
    /// All that a look-up reads, side by side.
    states: Vec<(S, C)>,
    /// The record before each one on its path, and the action from there. `None` for a start.
    parents: Vec<Option<(u32, A)>>,
    /// A power of two in number, and never full. A slot has a record's number plus one in the bits of
    /// `number_mask`, and some bits of its hash in the others.
    slots: Vec<u32>,
    number_mask: u32,
    /// What takes a hash down to a place.
    shift: u32,
}

impl<S: Clone + Eq + Hash, A: Clone, C: Cost> Records<S, A, C> {
    pub(super) fn new() -> Self {
        let (states, parents, slots) = Default::default();
        let mut records = Self { states, parents, slots, number_mask: 0, shift: 0 };
        records.rebuild(FIRST_SLOTS);
        records
    }

    pub(super) fn len(&self) -> usize {
        self.states.len()
    }

    #[inline(always)]
    pub(super) fn get(&self, number: u32) -> (&S, C) {
        let (state, cost) = &self.states[number as usize];
        (state, *cost)
    }

    #[inline(always)]
    #[expect(
        clippy::cast_possible_truncation,
        reason = "the place and the tag are parts of the hash"
    )]
    fn home(&self, hash: u64) -> Vacancy {
        Vacancy { place: (hash >> self.shift) as usize, tag: hash as u32 & !self.number_mask }
    }

    /// The first record from the hash's home that `is_it` accepts, or else the first empty slot.
    #[inline(always)]
    fn probe(&self, hash: u64, is_it: impl Fn(u32) -> bool) -> Result<u32, Vacancy> {
        let Vacancy { mut place, tag } = self.home(hash);
        loop {
            let slot = self.slots[place];
            if slot == EMPTY {
                return Err(Vacancy { place, tag });
            }
            if slot & !self.number_mask == tag && is_it((slot ^ tag) - 1) {
                return Ok((slot ^ tag) - 1);
            }
            place = (place + 1) & (self.slots.len() - 1);
        }
    }

    /// The number of the state's record.
    #[inline(always)]
    pub(super) fn find(&self, hash: u64, state: &S) -> Result<u32, Vacancy> {
        self.probe(hash, |number| self.get(number).0 == state)
    }

    /// Asks the processor to bring the hash's slot into the cache.
    #[inline(always)]
    pub(super) fn prefetch_slot(&self, hash: u64) {
        prefetch_index(&self.slots, self.home(hash).place);
    }

    /// Once the slot is there, does the same for the record that a look-up will compare with.
    #[inline(always)]
    pub(super) fn prefetch_record(&self, hash: u64) {
        if let Ok(number) = self.probe(hash, |_| true) {
            prefetch_index(&self.states, number as usize);
        }
    }

    /// Adds a record and gives its number, or `None` if the numbers have run out.
    #[inline(always)]
    pub(super) fn add(
        &mut self,
        vacancy: &Vacancy,
        state: S,
        cost: C,
        parent: Option<(u32, A)>,
    ) -> Option<u32> {
        let number = u32::try_from(self.len()).ok().filter(|&number| number < u32::MAX)?;
        self.states.push((state, cost));
        self.parents.push(parent);
        self.slots[vacancy.place] = vacancy.tag | (number + 1);
        if self.len() > self.slots.len() / 4 * 3 {
            self.rebuild(self.slots.len() * 2);
        }
        Some(number)
    }

    /// Records a cheaper path.
    pub(super) fn improve(&mut self, number: u32, cost: C, parent: Option<(u32, A)>) {
        self.states[number as usize].1 = cost;
        self.parents[number as usize] = parent;
    }

    /// Makes a table of `count` slots from the records, without holding the old one beside it.
    #[cold]
    fn rebuild(&mut self, count: usize) {
        self.slots.clear();
        self.slots.resize(count, EMPTY);
        self.number_mask = u32::try_from(count - 1).unwrap_or(u32::MAX);
        self.shift = u64::BITS - count.ilog2();
        for first in (0..self.len()).step_by(AHEAD) {
            let mut hashes = [0; AHEAD];
            for (slot, (state, _)) in hashes.iter_mut().zip(&self.states[first..]) {
                *slot = hash(state);
                self.prefetch_slot(*slot);
            }
            for (number, hash) in (first..self.len()).zip(hashes) {
                if let Err(Vacancy { place, tag }) = self.probe(hash, |_| false) {
                    self.slots[place] = tag | (narrow(number) + 1);
                }
            }
        }
    }

    /// The path from a start to the record's state.
    pub(super) fn path(&self, number: u32) -> Solution<S, A, C> {
        let parent = |number: u32| self.parents[number as usize].as_ref();
        let mut numbers: Vec<_> = successors(Some(number), |&it| Some(parent(it)?.0)).collect();
        numbers.reverse();
        Solution {
            states: numbers.iter().map(|&it| self.get(it).0.clone()).collect(),
            actions: numbers.iter().filter_map(|&it| Some(parent(it)?.1.clone())).collect(),
            cost: self.get(number).1,
        }
    }

    /// Without what the states own.
    pub(super) fn bytes(&self) -> usize {
        // The slots count as halfway to their next size, so that doubling cannot go far past a limit.
        size_of_val(&*self.states) + size_of_val(&*self.parents) + size_of_val(&*self.slots) / 2 * 3
    }
}

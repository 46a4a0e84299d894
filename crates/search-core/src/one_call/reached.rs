//! The states that a one-call search has reached, numbered from 0, each with its parent.

use std::hash::{BuildHasher, Hash};

use rustc_hash::FxBuildHasher;

use crate::error::{Error, Fault};
use crate::outcome::Solution;

/// What a one-call function returns.
pub(super) type Answer<S, C> = Result<Option<Solution<S, (), C>>, Error>;

/// The path through `states`, of which there is at least one.
pub(super) fn solution<S, C>(states: Vec<S>, cost: C) -> Solution<S, (), C> {
    Solution { actions: vec![(); states.len() - 1], states, cost }
}

/// The same, where each step costs 1.
pub(super) fn solution_by_steps<S>(states: Vec<S>) -> Solution<S, (), usize> {
    let steps = states.len() - 1;
    solution(states, steps)
}

#[cold]
pub(super) fn too_many_states() -> Error {
    Error::Fault(Fault::new("the search has more nodes than it can count in 32 bits"))
}

pub(super) struct Reached<S> {
    /// Each state with its parent's number. A root is its own parent.
    nodes: Vec<(S, u32)>,
    table: Table,
}

impl<S: Clone + Eq + Hash> Reached<S> {
    /// Only `root`, which has the number 0.
    pub(super) fn new(root: S) -> Self {
        let mut table = Table::new();
        table.put(table.home(hash(&root)), hash(&root), 0);
        Self { nodes: vec![(root, 0)], table }
    }

    #[inline]
    #[expect(clippy::cast_possible_truncation, reason = "`add` stops at the last number")]
    pub(super) fn len(&self) -> u32 {
        self.nodes.len() as u32
    }

    #[inline]
    pub(super) fn state(&self, number: u32) -> &S {
        &self.nodes[number as usize].0
    }

    /// The state's number, and whether it is new. A state that is known keeps its parent.
    #[inline]
    pub(super) fn add(&mut self, state: S, parent: u32) -> Result<(u32, bool), Error> {
        let hash = hash(&state);
        let mut place = self.table.home(hash);
        while let Some((number, its_hash)) = self.table.get(place) {
            if its_hash == hash && *self.state(number) == state {
                return Ok((number, false));
            }
            place = self.table.next(place);
        }
        let number = self.len();
        if number == Table::MOST_STATES {
            return Err(too_many_states());
        }
        self.nodes.push((state, parent));
        self.table.put(place, hash, number);
        Ok((number, true))
    }

    /// A root is its own parent.
    #[inline]
    pub(super) fn parent(&self, number: u32) -> u32 {
        self.nodes[number as usize].1
    }

    #[inline]
    pub(super) fn set_parent(&mut self, number: u32, parent: u32) {
        self.nodes[number as usize].1 = parent;
    }

    /// Forgets the state that was added last.
    #[inline]
    pub(super) fn pop(&mut self) {
        if let Some((state, _)) = self.nodes.pop() {
            self.table.remove_last(hash(&state), self.len());
        }
    }

    /// The states from a root to the state with this number.
    pub(super) fn path(&self, mut number: u32) -> Vec<S> {
        let mut states = Vec::new();
        loop {
            let (state, parent) = &self.nodes[number as usize];
            states.push(state.clone());
            if *parent == number {
                states.reverse();
                return states;
            }
            number = *parent;
        }
    }
}

#[inline]
fn hash(state: &impl Hash) -> u32 {
    // The multiplier is 2⁶⁴ divided by the golden ratio. It mixes every bit into the high ones.
    (FxBuildHasher.hash_one(state).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32) as u32
}

/// Open addressing over numbers. It keeps each state's hash, so that it can grow without knowing
/// the type of the states, and is compiled only once.
struct Table {
    /// A power of two in number. A slot has a hash, and a state's number plus one, or else 0.
    slots: Vec<[u32; 2]>,
    /// What takes a hash down to a place.
    shift: u32,
}

impl Table {
    /// With one more, the table would need more places than a hash can name.
    const MOST_STATES: u32 = 3 << 30;

    fn new() -> Self {
        Self { slots: vec![[0; 2]; 64], shift: u32::BITS - 6 }
    }

    #[inline]
    fn home(&self, hash: u32) -> usize {
        (hash >> self.shift) as usize
    }

    #[inline]
    fn next(&self, place: usize) -> usize {
        (place + 1) & (self.slots.len() - 1)
    }

    /// The number and the hash in a slot that is not empty.
    #[inline]
    fn get(&self, place: usize) -> Option<(u32, u32)> {
        let [hash, number] = self.slots[place];
        Some((number.checked_sub(1)?, hash))
    }

    /// Fills an empty slot with the next number.
    #[inline]
    fn put(&mut self, place: usize, hash: u32, number: u32) {
        self.slots[place] = [hash, number + 1];
        if number as usize >= self.slots.len() / 4 * 3 {
            self.grow();
        }
    }

    /// The slots are in the order of their hashes, or nearly, so both tables are passed through once.
    #[cold]
    fn grow(&mut self) {
        let larger = vec![[0; 2]; self.slots.len() * 2];
        self.shift -= 1;
        for slot in std::mem::replace(&mut self.slots, larger) {
            if slot[1] != 0 {
                self.refill(slot);
            }
        }
    }

    #[inline]
    fn refill(&mut self, slot: [u32; 2]) {
        let mut place = self.home(slot[0]);
        while self.get(place).is_some() {
            place = self.next(place);
        }
        self.slots[place] = slot;
    }

    /// Empties the slot of `number`. The slots that follow it are filled again, so that none of them
    /// is left behind a gap.
    fn remove_last(&mut self, hash: u32, number: u32) {
        let mut place = self.home(hash);
        while self.get(place).is_some_and(|(other, _)| other != number) {
            place = self.next(place);
        }
        self.slots[place] = [0; 2];
        place = self.next(place);
        while self.get(place).is_some() {
            let slot = std::mem::take(&mut self.slots[place]);
            self.refill(slot);
            place = self.next(place);
        }
    }
}

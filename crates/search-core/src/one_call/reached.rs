//! The states that a one-call search has reached, numbered from 0, each with its parent.

use std::hash::Hash;

use crate::error::{Error, Fault};
use crate::outcome::Solution;
use crate::store;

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
    #[inline(always)]
    pub(super) fn add(&mut self, state: S, parent: u32) -> Result<(u32, bool), Error> {
        let hash = hash(&state);
        let mut place = self.table.home(hash);
        while let Some((number, may_be_it)) = self.table.get(place, hash) {
            if may_be_it && *self.state(number) == state {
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
        self.nodes.pop();
        self.table.remove_last(self.len());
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
    (store::hash(state) >> 32) as u32
}

/// Open addressing over numbers. It keeps each state's hash, so that it can grow without knowing
/// the type of the states, and is compiled only once.
struct Table {
    /// A power of two in number. A slot is 0, or has a state's number plus one in the bits of `mask`, and
    /// some bits of its hash in the others.
    slots: Vec<u32>,
    mask: u32,
    /// What takes a hash down to a place.
    shift: u32,
    /// By the numbers of the states.
    hashes: Vec<u32>,
    /// The number of states at which it grows.
    room: usize,
}

impl Table {
    /// With one more, the table would need more places than a hash can name.
    const MOST_STATES: u32 = 3 << 30;

    /// A table with fewer slots stays in the cache. Its time goes to collisions and to growing, so it is
    /// kept emptier and grows in larger steps.
    const SMALL: usize = 1 << 16;

    fn new() -> Self {
        Self { slots: vec![0; 64], mask: 63, shift: u32::BITS - 6, hashes: Vec::new(), room: 16 }
    }

    #[inline]
    fn home(&self, hash: u32) -> usize {
        (hash >> self.shift) as usize
    }

    #[inline]
    fn next(&self, place: usize) -> usize {
        (place + 1) & self.mask as usize
    }

    /// The bits of a hash that do not choose its home.
    #[inline]
    fn tag(&self, hash: u32) -> u32 {
        hash.wrapping_mul(self.mask.wrapping_add(1))
    }

    /// The number in a slot that is not empty, and whether its state may have this hash.
    #[inline]
    fn get(&self, place: usize, hash: u32) -> Option<(u32, bool)> {
        let slot = self.slots[place];
        Some(((slot & self.mask).checked_sub(1)?, slot & !self.mask == self.tag(hash)))
    }

    /// Fills an empty slot with the next number.
    #[inline]
    fn put(&mut self, place: usize, hash: u32, number: u32) {
        self.slots[place] = self.tag(hash) | (number + 1);
        self.hashes.push(hash);
        if self.hashes.len() > self.room {
            self.grow();
        }
    }

    #[cold]
    fn grow(&mut self) {
        let doublings = if self.slots.len() < Self::SMALL { 2 } else { 1 };
        let len = self.slots.len() << doublings;
        // The old slots are freed first.
        self.slots = Vec::new();
        self.slots = vec![0; len];
        self.shift -= doublings;
        self.mask = u32::MAX >> self.shift;
        self.room = if len < Self::SMALL { len / 4 } else { len / 4 * 3 };
        for (number, &hash) in (0..).zip(&self.hashes) {
            let place = self.place_of(hash, None);
            self.slots[place] = self.tag(hash) | (number + 1);
        }
    }

    /// The slot of a number, or with `None` the empty slot where the hash belongs.
    #[inline]
    fn place_of(&self, hash: u32, number: Option<u32>) -> usize {
        let mut place = self.home(hash);
        while self.get(place, hash).is_some_and(|(other, _)| Some(other) != number) {
            place = self.next(place);
        }
        place
    }

    /// Forgets the last number. Slots are filled in the order of their numbers, so no other has had to
    /// pass its slot.
    fn remove_last(&mut self, number: u32) {
        if let Some(hash) = self.hashes.pop() {
            let place = self.place_of(hash, Some(number));
            self.slots[place] = 0;
        }
    }
}

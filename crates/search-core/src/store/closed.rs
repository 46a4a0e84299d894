//! CLOSED as an observer sees it: states in the order of their closing.

use std::hash::{BuildHasher, Hash};

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

pub(crate) struct ClosedList<S> {
    /// Oldest first. A state that is reopened leaves a gap.
    states: Vec<Option<S>>,
    /// The indices of the states that are closed now.
    places: HashTable<usize>,
    /// What those states own on the heap.
    owned_bytes: usize,
}

impl<S> ClosedList<S> {
    pub(crate) fn new() -> Self {
        Self { states: Vec::new(), places: HashTable::new(), owned_bytes: 0 }
    }

    pub(crate) fn len(&self) -> usize {
        self.places.len()
    }

    /// The newest `most` states, oldest first.
    pub(crate) fn last(&self, most: usize) -> Vec<&S> {
        let mut last: Vec<_> = self.states.iter().rev().flatten().take(most).collect();
        last.reverse();
        last
    }

    pub(crate) fn bytes(&self) -> usize {
        size_of_val(self.states.as_slice()) + self.places.allocation_size() + self.owned_bytes
    }
}

impl<S: Clone + Eq + Hash> ClosedList<S> {
    /// A state that is closed already keeps its place.
    pub(crate) fn insert(&mut self, state: &S, owned_bytes: usize) {
        let (states, hash) = (&mut self.states, FxBuildHasher.hash_one(Some(state)));
        if self.places.find(hash, |&place| states[place].as_ref() == Some(state)).is_none() {
            let rehash = |&place: &usize| FxBuildHasher.hash_one(states[place].as_ref());
            self.places.insert_unique(hash, states.len(), rehash);
            states.push(Some(state.clone()));
            self.owned_bytes += owned_bytes;
        }
    }

    pub(crate) fn remove(&mut self, state: &S, owned_bytes: usize) {
        let is_state = |&place: &usize| self.states[place].as_ref() == Some(state);
        if let Ok(entry) = self.places.find_entry(FxBuildHasher.hash_one(Some(state)), is_state) {
            self.states[entry.remove().0] = None;
            self.owned_bytes = self.owned_bytes.saturating_sub(owned_bytes);
        }
    }
}

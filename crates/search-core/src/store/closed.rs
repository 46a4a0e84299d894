//! CLOSED as an observer sees it: states in the order of their closing.

use std::hash::{BuildHasher, Hash};
use std::sync::{Mutex, PoisonError};

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use super::tree::{NodeId, Tree};
use crate::problem::Problem;

/// Items in the order of their insertion, no two of which stand for the same state.
struct OrderedSet<T> {
    /// Oldest first. An item that is removed leaves a gap.
    items: Vec<Option<T>>,
    /// The indices of the items that are there now.
    places: HashTable<usize>,
}

impl<T> OrderedSet<T> {
    fn new() -> Self {
        Self { items: Vec::new(), places: HashTable::new() }
    }

    /// Adds an item, unless `is_same` accepts an older one. Says whether it did.
    fn insert(
        &mut self,
        (hash, is_same): (u64, impl Fn(&T) -> bool),
        item: impl FnOnce() -> T,
        hash_of: impl Fn(&T) -> u64,
    ) -> bool {
        let Self { items, places } = self;
        let is_new = places.find(hash, |&at| items[at].as_ref().is_some_and(&is_same)).is_none();
        if is_new {
            places.insert_unique(hash, items.len(), |&at| items[at].as_ref().map_or(0, &hash_of));
            items.push(Some(item()));
        }
        is_new
    }

    /// Says whether there was an item to remove.
    fn remove(&mut self, (hash, is_same): (u64, impl Fn(&T) -> bool)) -> bool {
        let Self { items, places } = self;
        let entry = places.find_entry(hash, |&at| items[at].as_ref().is_some_and(&is_same));
        entry.map(|entry| items[entry.remove().0] = None).is_ok()
    }

    /// The states of the newest `most` items, oldest first, and the number of all items.
    fn last<'a, S>(&'a self, most: usize, state: impl Fn(&'a T) -> S) -> (Vec<S>, usize) {
        let mut last: Vec<_> = self.items.iter().rev().flatten().take(most).map(state).collect();
        last.reverse();
        (last, self.places.len())
    }

    fn bytes(&self) -> usize {
        size_of_val(self.items.as_slice()) + self.places.allocation_size()
    }
}

fn hash(state: &impl Hash) -> u64 {
    FxBuildHasher.hash_one(state)
}

/// CLOSED as copies of the states, for the engines that have no one tree.
pub(crate) struct ClosedList<S> {
    states: OrderedSet<S>,
    /// What those states own on the heap.
    owned_bytes: usize,
}

impl<S: Clone + Eq + Hash> ClosedList<S> {
    pub(crate) fn new() -> Self {
        Self { states: OrderedSet::new(), owned_bytes: 0 }
    }

    /// A state that is closed already keeps its place.
    pub(crate) fn insert(&mut self, state: &S, owned_bytes: usize) {
        if self.states.insert((hash(state), |old| old == state), || state.clone(), hash) {
            self.owned_bytes += owned_bytes;
        }
    }

    /// The newest `most` states, oldest first, and the number of all.
    pub(crate) fn last(&self, most: usize) -> (Vec<&S>, usize) {
        self.states.last(most, |state| state)
    }

    pub(crate) fn bytes(&self) -> usize {
        self.states.bytes() + self.owned_bytes
    }
}

/// What happens to the state of a node.
#[derive(Clone, Copy)]
pub(crate) enum Change {
    Closed,
    Reopened,
}

/// CLOSED as nodes of a tree. A change is only noted, and is carried out when the list is next read.
///
/// Reading thus writes. The lock allows that in a search that threads may share, and a note needs none.
pub(crate) struct ClosedNodes(Mutex<Noted>);

struct Noted {
    nodes: OrderedSet<NodeId>,
    changes: Vec<(NodeId, Change)>,
}

impl ClosedNodes {
    pub(crate) fn new() -> Self {
        Self(Mutex::new(Noted { nodes: OrderedSet::new(), changes: Vec::new() }))
    }

    #[inline]
    pub(crate) fn note(&mut self, node: NodeId, change: Change) {
        self.0.get_mut().unwrap_or_else(PoisonError::into_inner).changes.push((node, change));
    }

    /// The newest `most` states, oldest first, and the number of all.
    pub(crate) fn last<'t, P: Problem>(
        &self,
        tree: &'t Tree<P>,
        most: usize,
    ) -> (Vec<&'t P::State>, usize) {
        let Noted { nodes, changes } = &mut *self.0.lock().unwrap_or_else(PoisonError::into_inner);
        for (node, change) in changes.drain(..) {
            let state = tree.state(node);
            let wanted = (hash(state), |&old: &NodeId| tree.state(old) == state);
            match change {
                Change::Closed => nodes.insert(wanted, || node, |&old| hash(tree.state(old))),
                Change::Reopened => nodes.remove(wanted),
            };
        }
        nodes.last(most, |&node| tree.state(node))
    }

    pub(crate) fn bytes(&self) -> usize {
        let noted = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        noted.nodes.bytes() + size_of_val(noted.changes.as_slice())
    }
}

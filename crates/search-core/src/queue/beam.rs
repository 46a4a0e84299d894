//! The OPEN of beam search, which loses nodes at both ends.

use std::collections::BTreeMap;

use super::open::{Entry, Queue};
use super::order::{Key, Order};
use crate::cost::Cost;
use crate::settings::{Alphabetical, BeamCut};

pub(crate) struct Beam<C: Cost> {
    order: Order,
    entries: BTreeMap<Key<C::Ranks>, Entry<C>>,
    width: usize,
    when: BeamCut,
    /// The most bytes that a key has had on the heap.
    longest_key: usize,
}

impl<C: Cost> Beam<C> {
    pub(super) fn new(order: Order, width: u32, when: BeamCut) -> Self {
        Self { order, entries: BTreeMap::new(), width: width as usize, when, longest_key: 0 }
    }
}

impl<C: Cost> Queue<C> for Beam<C> {
    fn push(&mut self, entry: Entry<C>, label: impl FnOnce() -> String) {
        self.push_with_path(entry, label, None);
    }

    fn push_with_path(
        &mut self,
        entry: Entry<C>,
        label: impl FnOnce() -> String,
        path: Option<Alphabetical>,
    ) {
        let key = self.order.key(&entry, label, path);
        self.longest_key = self.longest_key.max(key.heap_bytes());
        self.entries.insert(key, entry);
    }

    fn pop(&mut self) -> Option<Entry<C>> {
        self.entries.pop_first().map(|(_, entry)| entry)
    }

    fn cut(&mut self, depth: u32) -> Option<Entry<C>> {
        let is_time = self.when == BeamCut::Open || self.entries.first_key_value()?.1.depth > depth;
        if is_time && self.entries.len() > self.width {
            self.entries.pop_last().map(|(_, entry)| entry)
        } else {
            None
        }
    }

    fn first(&self, most: usize, is_live: &dyn Fn(&Entry<C>) -> bool) -> Vec<Entry<C>> {
        self.entries.values().copied().filter(is_live).take(most).collect()
    }

    fn bytes(&self) -> usize {
        // A B-tree's nodes are about two thirds full.
        self.entries.len() * (size_of::<(Key<C::Ranks>, Entry<C>)>() / 2 * 3 + self.longest_key)
    }
}

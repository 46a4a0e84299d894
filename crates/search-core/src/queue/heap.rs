//! A binary heap for any order.
//!
//! It moves its items exactly as Python's `heapq` does, which is what `ties = ["heapq"]` promises:
//! a pop sinks the hole to a leaf, preferring the right child on a tie, and lets the last item rise from there.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::iter::from_fn;

use super::open::{Entry, Queue};
use super::order::{Key, Order};
use crate::cost::Cost;
use crate::settings::{Alphabetical, Tie};

#[derive(Clone)]
pub(crate) struct Heap<C: Cost> {
    order: Order,
    items: Vec<(Key<C::Ranks>, Entry<C>)>,
    name_bytes: usize,
}

impl<C: Cost> Heap<C> {
    pub(super) fn new(order: Order) -> Self {
        Self { order, items: Vec::new(), name_bytes: 0 }
    }

    fn rise(&mut self, mut place: usize) {
        while place > 0 && self.items[place].0 < self.items[(place - 1) / 2].0 {
            self.items.swap(place, (place - 1) / 2);
            place = (place - 1) / 2;
        }
    }

    /// Sinks the root to a leaf, and says which.
    fn sink_root(&mut self) -> usize {
        let mut place = 0;
        while let Some(left) = self.items.get(2 * place + 1) {
            let go_right = self.items.get(2 * place + 2).is_some_and(|right| right.0 <= left.0);
            let child = 2 * place + 1 + usize::from(go_right);
            self.items.swap(place, child);
            place = child;
        }
        place
    }
}

impl<C: Cost> Queue<C> for Heap<C> {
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
        self.name_bytes += key.heap_bytes();
        self.items.push((key, entry));
        self.rise(self.items.len() - 1);
    }

    fn pop(&mut self) -> Option<Entry<C>> {
        if self.items.is_empty() {
            return None;
        }
        let (key, entry) = self.items.swap_remove(0);
        self.name_bytes -= key.heap_bytes();
        let leaf = self.sink_root();
        self.rise(leaf);
        Some(entry)
    }

    fn first(&self, most: usize, is_live: &dyn Fn(&Entry<C>) -> bool) -> Vec<Entry<C>> {
        if !matches!(self.order.last_tie, Tie::Fifo | Tie::Lifo) {
            // Keys may be equal, and then only popping shows the order.
            let mut rest = self.clone();
            return from_fn(|| rest.pop()).filter(is_live).take(most).collect();
        }
        // The next item is always a child of one that was listed before it.
        let at = |place: usize| self.items.get(place).map(|(key, _)| Reverse((key, place)));
        let mut candidates: BinaryHeap<_> = at(0).into_iter().collect();
        let next = || {
            let Reverse((_, place)) = candidates.pop()?;
            candidates.extend([2 * place + 1, 2 * place + 2].into_iter().filter_map(at));
            Some(self.items[place].1)
        };
        from_fn(next).filter(is_live).take(most).collect()
    }

    fn bytes(&self) -> usize {
        size_of_val(&*self.items) + self.name_bytes
    }
}

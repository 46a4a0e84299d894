//! The queue of breadth-first search and the stack of depth-first search.

use std::collections::VecDeque;

use super::open::{Entry, Queue};
use super::order::{Order, SortBy};
use crate::cost::Cost;
use crate::settings::Tie;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Discipline {
    Queue,
    Stack,
    /// A stack on which the first child lies on top, as recursion would take them.
    Recursion,
}

pub(crate) struct Deque<C> {
    entries: VecDeque<Entry<C>>,
    discipline: Discipline,
}

impl<C> Deque<C> {
    /// A deque that pops in this order, if there is one.
    pub(super) fn new(order: &Order) -> Option<Self> {
        let discipline = match (order.priority, &*order.first_ties, order.last_tie) {
            (SortBy::Shallowest, [], Tie::Fifo) => Discipline::Queue,
            (SortBy::Deepest, [], Tie::Lifo) => Discipline::Stack,
            (SortBy::Deepest, [], Tie::Fifo) => Discipline::Recursion,
            _ => return None,
        };
        Some(Self { entries: VecDeque::new(), discipline })
    }

    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.entries.len()
    }

    #[inline(always)]
    pub(crate) fn is_first_in_first_out(&self) -> bool {
        self.discipline == Discipline::Queue
    }
}

impl<C: Cost> Queue<C> for Deque<C> {
    #[inline(always)]
    fn push(&mut self, entry: Entry<C>, _: impl FnOnce() -> String) {
        self.entries.push_back(entry);
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<Entry<C>> {
        if self.discipline == Discipline::Queue {
            self.entries.pop_front()
        } else {
            self.entries.pop_back()
        }
    }

    #[inline(always)]
    fn end_siblings(&mut self, count: usize) {
        if self.discipline == Discipline::Recursion {
            // A stack never wraps round, so this moves nothing.
            let entries = self.entries.make_contiguous();
            let first = entries.len() - count;
            entries[first..].reverse();
        }
    }

    fn first(&self, most: usize, is_live: &dyn Fn(&Entry<C>) -> bool) -> Vec<Entry<C>> {
        let entries = self.entries.iter().copied().filter(is_live);
        if self.discipline == Discipline::Queue {
            entries.take(most).collect()
        } else {
            entries.rev().take(most).collect()
        }
    }

    fn bytes(&self) -> usize {
        // A queue goes round its whole buffer; a stack touches only what it holds.
        let touched = if self.discipline == Discipline::Queue {
            self.entries.capacity()
        } else {
            self.entries.len()
        };
        touched * size_of::<Entry<C>>()
    }
}

//! The queue of breadth-first search and the stack of depth-first search.

use std::collections::VecDeque;

use super::order::Priority;
use super::{Entry, Order, Queue};
use crate::conventions::Tie;
use crate::cost::Cost;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Discipline {
    Queue,
    Stack,
    /// A stack on which the first child lies on top, as recursion would take them.
    Recursion,
}

pub(crate) struct Line<C> {
    entries: VecDeque<Entry<C>>,
    discipline: Discipline,
}

impl<C> Line<C> {
    /// A line that pops in this order, if there is one.
    pub(super) fn new(order: &Order) -> Option<Self> {
        let discipline = match (order.priority, &*order.first_ties, order.last_tie) {
            (Priority::Shallowest, [], Tie::Fifo) => Discipline::Queue,
            (Priority::Deepest, [], Tie::Lifo) => Discipline::Stack,
            (Priority::Deepest, [], Tie::Fifo) => Discipline::Recursion,
            _ => return None,
        };
        Some(Self { entries: VecDeque::new(), discipline })
    }
}

impl<C: Cost> Queue<C> for Line<C> {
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
    fn is_first_in_first_out(&self) -> bool {
        self.discipline == Discipline::Queue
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

    fn list(&self) -> Vec<Entry<C>> {
        let entries = self.entries.iter().copied();
        if self.discipline == Discipline::Queue {
            entries.collect()
        } else {
            entries.rev().collect()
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

//! The OPEN of the one-call functions `dijkstra` and `astar`.
//!
//! For a cost that is one number, it holds only ranks. That code is not generic, so it is compiled
//! once, in this crate, and not again in each program that searches.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::buckets::BucketQueue;
use super::integer_order::IntegerOrder;
use super::open::{Entry, Queue};
use crate::cost::Cost;

/// Pops the lowest f, then the lowest h, and then the oldest entry or the newest.
pub(crate) struct RankQueue<C: Cost> {
    numbers: Buckets,
    tuples: BinaryHeap<Reverse<TupleEntry<C::Ranks>>>,
    pushed: u32,
    is_newest_first: bool,
}

/// f, h, the age, and the state's number.
type TupleEntry<R> = (R, R, u32, u32);

impl<C: Cost> RankQueue<C> {
    pub(crate) fn new(is_newest_first: bool) -> Self {
        let (numbers, tuples) = (Buckets::new(is_newest_first), BinaryHeap::new());
        Self { numbers, tuples, pushed: 0, is_newest_first }
    }

    /// Gives `None` once it has taken more entries than it can count.
    #[inline]
    pub(crate) fn push(&mut self, state: u32, f: C, h: C) -> Option<()> {
        self.pushed = self.pushed.checked_add(1)?;
        if C::IS_TUPLE {
            let age = if self.is_newest_first { !self.pushed } else { self.pushed };
            self.tuples.push(Reverse((f.ranks(), h.ranks(), age, state)));
        } else {
            self.numbers.push(self.pushed, state, f.rank(), h.rank());
        }
        Some(())
    }

    /// The number of the next state. `f` gives a state's f now; entries with an older f are skipped.
    #[inline]
    pub(crate) fn pop(&mut self, f: impl Fn(u32) -> C) -> Option<u32> {
        loop {
            let (state, is_current) = if C::IS_TUPLE {
                let Reverse((ranks, _, _, state)) = self.tuples.pop()?;
                (state, ranks == f(state).ranks())
            } else {
                let (state, rank) = self.numbers.pop()?;
                (state, rank == f(state).rank())
            };
            if is_current {
                return Some(state);
            }
        }
    }
}

/// In each entry, `g` is the rank of f, and `depth` is the state's number.
struct Buckets(BucketQueue<u64>);

impl Buckets {
    fn new(is_newest_first: bool) -> Self {
        Self(BucketQueue::with_order(IntegerOrder::by_g_then_h(is_newest_first)))
    }

    fn push(&mut self, age: u32, state: u32, f: u64, h: u64) {
        self.0.push(Entry { id: age, depth: state, g: f, h }, String::new);
    }

    fn pop(&mut self) -> Option<(u32, u64)> {
        self.0.pop().map(|entry| (entry.depth, entry.g))
    }
}

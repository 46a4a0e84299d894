//! The orders that the bucket queue can keep, as keys of plain integers.

use std::cmp::Reverse;

use super::open::Entry;
use super::order::{Order, SortBy};
use crate::cost::Cost;
use crate::settings::Tie;

/// The priority, the tie and the age of an entry: the lowest is popped first.
pub(super) type Key = (u64, u64, u32);

/// Which of g and h are added up, as masks of all ones or none.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Masks {
    g: u64,
    h: u64,
}

impl Masks {
    const NOTHING: Self = Self { g: 0, h: 0 };
    const G: Self = Self { g: u64::MAX, h: 0 };
    const H: Self = Self { g: 0, h: u64::MAX };
    const SUM: Self = Self { g: u64::MAX, h: u64::MAX };

    /// For all but the sum.
    #[inline(always)]
    fn one<C: Cost>(self, entry: &Entry<C>) -> u64 {
        (entry.g.rank() & self.g) | (entry.h.rank() & self.h)
    }
}

#[derive(Clone, Copy)]
pub(super) struct IntegerOrder {
    is_sum: bool,
    priority: Masks,
    tie: Masks,
    /// All ones for lifo, to reverse the order of ids.
    flip: u32,
}

impl IntegerOrder {
    pub(super) fn new(order: &Order) -> Option<Self> {
        let priority = match order.priority {
            SortBy::G => Masks::G,
            SortBy::H => Masks::H,
            SortBy::GPlusH => Masks::SUM,
            _ => return None,
        };
        let tie = match *order.first_ties {
            [] => Masks::NOTHING,
            [Tie::G] => Masks::G,
            [Tie::H] => Masks::H,
            _ => return None,
        };
        let flip = match order.last_tie {
            Tie::Fifo => 0,
            Tie::Lifo => u32::MAX,
            _ => return None,
        };
        Some(Self { is_sum: priority == Masks::SUM, priority, tie, flip })
    }

    pub(super) fn by_g_then_h(is_newest_first: bool) -> Self {
        let flip = if is_newest_first { u32::MAX } else { 0 };
        Self { is_sum: false, priority: Masks::G, tie: Masks::H, flip }
    }

    #[inline(always)]
    pub(super) fn priority<C: Cost>(self, entry: &Entry<C>) -> u64 {
        if self.is_sum { entry.g.plus(entry.h).rank() } else { self.priority.one(entry) }
    }

    #[inline(always)]
    pub(super) fn tie<C: Cost>(self, entry: &Entry<C>) -> u64 {
        self.tie.one(entry)
    }

    pub(super) fn is_fifo(self) -> bool {
        self.flip == 0
    }

    #[inline(always)]
    pub(super) fn key<C: Cost>(self, entry: &Entry<C>) -> Key {
        (self.priority(entry), self.tie(entry), entry.id ^ self.flip)
    }

    /// Sorts entries of one priority, given oldest first, so that the next to pop is last.
    pub(super) fn sort_ties<C: Cost>(self, entries: &mut [Entry<C>]) {
        if self.is_fifo() {
            entries.reverse();
        }
        match self.tie {
            Masks::G => entries.sort_by_key(|entry| Reverse(entry.g.rank())),
            Masks::H => entries.sort_by_key(|entry| Reverse(entry.h.rank())),
            _ => {}
        }
    }
}

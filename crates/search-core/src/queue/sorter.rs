//! Sorts a small bucket of the bucket queue by way of one integer for each entry.
//!
//! Such integers are sorted with no branch on their values, which the processor could not foresee.
//! From its highest bit down, each holds the part of the priority in which a bucket's entries may
//! differ, the tie, and the entry's place in the bucket.

use std::cmp::Reverse;

use super::integer_order::IntegerOrder;
use super::open::Entry;
use crate::cost::Cost;

const PLACE_BITS: u32 = 8;
/// The most entries that can be sorted at once.
pub(super) const MOST_ENTRIES: usize = 1 << PLACE_BITS;
/// The most bits in which their priorities may differ.
pub(super) const MOST_BITS: u32 = u64::BITS - 1 - PLACE_BITS;
/// Up to this length, the standard sort branches on each comparison.
const SHORT: usize = 20;

pub(super) struct Sorter {
    keys: Box<[u64; MOST_ENTRIES]>,
}

impl Sorter {
    pub(super) fn new() -> Self {
        Self { keys: Box::new([0; MOST_ENTRIES]) }
    }

    /// Puts the entries that are not stale on an empty `stack`, the next to pop on top. They are given
    /// oldest first, and their priorities differ only in the lowest `bits`.
    #[inline(always)]
    #[expect(clippy::cast_possible_truncation, reason = "only the place's bits are wanted")]
    pub(super) fn sort<C: Cost>(
        &mut self,
        order: IntegerOrder,
        (entries, bits): (&[Entry<C>], u32),
        is_stale: impl Fn(&Entry<C>) -> bool,
        stack: &mut Vec<Entry<C>>,
    ) {
        // Turns a key over, so that the lowest is sorted last. Under lifo, places are so already.
        let flip = if order.is_fifo() { u64::MAX } else { u64::MAX << PLACE_BITS };
        let tie_mask = (1 << (MOST_BITS - bits)) - 1;
        let (mut kept, mut ties) = (0, 0);
        for (entry, place) in entries.iter().zip(0..) {
            let (priority, tie) =
                (order.priority(entry) << (u64::BITS - 1 - bits), order.tie(entry));
            self.keys[kept % MOST_ENTRIES] =
                (priority | (tie & tie_mask) << PLACE_BITS | place) ^ flip;
            kept += usize::from(!is_stale(entry));
            ties |= tie;
        }
        let keys = &mut self.keys[..kept];
        sort_integers(keys);
        stack.extend(keys.iter().map(|key| entries[(key ^ flip) as usize % MOST_ENTRIES]));
        if ties > tie_mask {
            // Some tie was cut short, as a float's is.
            stack.sort_unstable_by_key(|entry| Reverse(order.key(entry)));
        }
    }
}

#[inline(always)]
fn sort_integers(keys: &mut [u64]) {
    if keys.len() > SHORT {
        return keys.sort_unstable();
    }
    for last in 1..keys.len() {
        let mut highest = keys[last];
        for key in &mut keys[..last] {
            (*key, highest) = (highest.min(*key), highest.max(*key));
        }
        keys[last] = highest;
    }
}

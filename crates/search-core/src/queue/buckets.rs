//! The fast queue of ucs, greedy and A*: buckets for the far future, a sorted stack for the near.
//!
//! An entry whose priority is above `floor` goes unsorted into a bucket, picked by the highest digit
//! (in base 64) in which the two differ. When nothing at or below the floor is left, the lowest
//! bucket is sorted on to the stack if it is small, or else spread over finer buckets. An entry at or
//! below the floor joins the stack, or a heap if its place is deep down. So the order is exact for
//! any input, and most entries are never compared when priorities rise steadily.

use std::cmp::{Ordering, Reverse};
use std::collections::BinaryHeap;
use std::mem::{replace, take};

use itertools::Itertools;

use super::integer_order::{IntegerOrder, Key};
use super::open::{Entry, Queue};
use super::order::Order;
use super::packed::{BLOCK, Block};
use super::sorter::{MOST_BITS, MOST_ENTRIES, Sorter};
use crate::cost::Cost;
use crate::store::NodeId;

const DIGIT_BITS: u32 = 6;
const BASE: usize = 1 << DIGIT_BITS;
const LEVELS: usize = u64::BITS.div_ceil(DIGIT_BITS) as usize;
/// A level's last bucket may span all priorities to come, so it is sorted whole only up to this size.
const FEW: usize = 16;
/// An entry is slid at most this far down the stack.
const REACH: usize = 32;
/// The data of this many nodes will still be in the cache when their turn comes.
const SOON: usize = 64;
/// An emptied buffer is kept for reuse only up to this many entries.
const KEPT_CAPACITY: usize = 4096;

/// `Vec::retain` without a branch on what is kept, which the processor could not foresee.
#[inline(always)]
fn keep_only<T: Copy>(items: &mut Vec<T>, mut keeps: impl FnMut(&T) -> bool) {
    let (slots, mut kept) = (items.as_mut_slice(), 0);
    for place in 0..slots.len() {
        let item = slots[place];
        slots[kept] = item;
        kept += usize::from(keeps(&item));
    }
    items.truncate(kept);
}

/// An entry in the heap, where the lowest key is the greatest item.
struct Keyed<C>(Reverse<Key>, Entry<C>);

impl<C> PartialEq for Keyed<C> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<C> Eq for Keyed<C> {}

impl<C> PartialOrd for Keyed<C> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<C> Ord for Keyed<C> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.cmp(&other.0)
    }
}

pub(crate) struct BucketQueue<C> {
    order: IntegerOrder,
    floor: u64,
    /// Entries at or below the floor, the next to pop on top.
    stack: Vec<Entry<C>>,
    /// How many entries at the bottom of the stack have yet to be named as coming soon.
    unannounced: usize,
    /// The other entries at or below the floor.
    heap: BinaryHeap<Keyed<C>>,
    /// `BASE` buckets for each level. Each holds its entries oldest first.
    buckets: Box<[Vec<Entry<C>>; LEVELS * BASE]>,
    /// For each bucket, the entries that are older than those in `buckets`. It ends at the last bucket
    /// that has had any.
    blocks: Vec<Vec<Block<C>>>,
    /// For each level, a bit for each bucket that is not empty.
    filled: [u64; LEVELS],
    sorter: Sorter,
}

impl<C: Cost> BucketQueue<C> {
    /// A bucket queue that pops in this order, if there is one.
    pub(super) fn new(order: &Order) -> Option<Self> {
        IntegerOrder::new(order).filter(|_| !C::IS_TUPLE).map(Self::with_order)
    }

    #[expect(clippy::large_stack_arrays, reason = "17 kB, and a fixed length spares a check")]
    pub(super) fn with_order(order: IntegerOrder) -> Self {
        Self {
            order,
            floor: 0,
            stack: Vec::new(),
            unannounced: 0,
            heap: BinaryHeap::new(),
            buckets: Box::new([const { Vec::new() }; LEVELS * BASE]),
            blocks: Vec::new(),
            filled: [0; LEVELS],
            sorter: Sorter::new(),
        }
    }

    #[inline(always)]
    #[expect(clippy::cast_possible_truncation, reason = "only the lowest digit is wanted")]
    fn put_in_bucket(&mut self, priority: u64, entry: Entry<C>) {
        let level = ((priority ^ self.floor) | 1).ilog2() / DIGIT_BITS;
        let digit = (priority >> (level * DIGIT_BITS)) as usize % BASE;
        self.filled[level as usize] |= 1 << digit;
        let place = level as usize * BASE + digit;
        self.buckets[place].push(entry);
        if self.buckets[place].len() == BLOCK {
            self.pack(place);
        }
    }

    /// Moves the entries of a bucket into a block, if a block can hold them.
    #[cold]
    #[inline(never)]
    fn pack(&mut self, place: usize) {
        if let Some(block) = Block::of(&self.buckets[place]) {
            self.blocks.resize_with(self.blocks.len().max(place + 1), Vec::new);
            self.blocks[place].push(block);
            self.buckets[place].clear();
        }
    }

    /// Takes an entry that belongs below the top of the stack. It comes in parts, in registers: to
    /// copy it whole from memory just after its fields were written would stall the processor.
    #[inline(never)]
    fn put_below(&mut self, id: NodeId, depth: u32, g: C, h: C) {
        let (order, mut place, entry) = (self.order, self.stack.len(), Entry { id, depth, g, h });
        let key = order.key(&entry);
        let goes_below = |other: &Entry<C>| order.key(other) < key;
        if place > REACH && goes_below(&self.stack[place - REACH]) {
            self.heap.push(Keyed(Reverse(key), entry));
        } else {
            self.stack.push(entry);
            while place > 0 && goes_below(&self.stack[place - 1]) {
                self.stack[place] = self.stack[place - 1];
                place -= 1;
            }
            self.stack[place] = entry;
        }
    }

    /// Raises the floor into the lowest bucket, and moves what is then at or below it to the empty
    /// stack. Stale entries are dropped, so the stack may stay empty.
    #[inline(never)]
    fn raise_floor(&mut self, is_stale: impl Fn(&Entry<C>) -> bool) -> Option<()> {
        let (filled, level) = self.filled.iter_mut().zip(0..).find(|(bits, _)| **bits != 0)?;
        let (place, bits) =
            (level as usize * BASE + filled.trailing_zeros() as usize, level * DIGIT_BITS);
        *filled &= *filled - 1;
        let lowest = &mut self.buckets[place];
        if self.blocks.get(place).is_some_and(|blocks| !blocks.is_empty()) {
            self.spread_blocks(place, is_stale);
        } else if lowest.len() <= if *filled == 0 { FEW } else { MOST_ENTRIES } && bits <= MOST_BITS
        {
            self.sorter.sort(self.order, (lowest, bits), is_stale, &mut self.stack);
            lowest.clear();
            self.floor = self.stack.first().map_or(self.floor, |entry| self.order.priority(entry));
        } else {
            keep_only(lowest, |entry| !is_stale(entry));
            self.spread(place);
        }
        Some(())
    }

    /// Raises the floor to the least priority in a bucket, and puts all above it into finer buckets.
    #[inline(never)]
    fn spread(&mut self, place: usize) {
        let order = self.order;
        let priorities = self.buckets[place].iter().map(|entry| order.priority(entry));
        let (least, most) =
            priorities.fold((u64::MAX, 0), |(least, most), it| (least.min(it), most.max(it)));
        let spare = Some(take(&mut self.stack)).filter(|spare| spare.capacity() <= KEPT_CAPACITY);
        let mut lowest = replace(&mut self.buckets[place], spare.unwrap_or_default());
        if lowest.is_empty() {
            return;
        }
        self.floor = least;
        if least < most {
            keep_only(&mut lowest, |entry| {
                let priority = order.priority(entry);
                if priority > least {
                    self.put_in_bucket(priority, *entry);
                }
                priority == least
            });
        }
        order.sort_ties(&mut lowest);
        self.stack = lowest;
    }

    /// Does the same for a bucket that has blocks, one block at a time.
    #[inline(never)]
    fn spread_blocks(&mut self, place: usize, is_stale: impl Fn(&Entry<C>) -> bool) {
        let (order, blocks) = (self.order, take(&mut self.blocks[place]));
        let newest = take(&mut self.buckets[place]);
        let all = blocks.iter().flat_map(Block::entries).chain(newest.iter().copied());
        self.floor = all.map(|entry| order.priority(&entry)).min().unwrap_or(self.floor);
        for mut part in blocks.into_iter().map(|it| it.entries().collect_vec()).chain([newest]) {
            keep_only(&mut part, |entry| !is_stale(entry));
            for entry in part {
                match order.priority(&entry) {
                    priority if priority > self.floor => self.put_in_bucket(priority, entry),
                    _ => self.stack.push(entry),
                }
            }
        }
        order.sort_ties(&mut self.stack);
    }

    /// Pops, and may drop stale entries on the way. `soon` is given the entries that will be popped soon.
    #[inline(always)]
    pub(crate) fn pop_with(
        &mut self,
        is_stale: impl Fn(&Entry<C>) -> bool + Copy,
        soon: impl Fn(&[Entry<C>]),
    ) -> Option<Entry<C>> {
        if !self.heap.is_empty() {
            return self.pop_beside_heap();
        }
        if self.stack.len() <= self.unannounced {
            while self.stack.is_empty() {
                self.raise_floor(is_stale)?;
            }
            self.unannounced = self.stack.len().saturating_sub(SOON);
            soon(&self.stack[self.unannounced..]);
        }
        self.stack.pop()
    }

    fn pop_beside_heap(&mut self) -> Option<Entry<C>> {
        let Reverse(key) = self.heap.peek()?.0;
        self.stack
            .pop_if(|top| self.order.key(top) < key)
            .or_else(|| self.heap.pop().map(|keyed| keyed.1))
    }
}

impl<C: Cost> Queue<C> for BucketQueue<C> {
    #[inline(always)]
    fn push(&mut self, entry: Entry<C>, _: impl FnOnce() -> String) {
        let priority = self.order.priority(&entry);
        if priority > self.floor {
            self.put_in_bucket(priority, entry);
        } else if self.stack.last().is_some_and(|top| self.order.key(top) < self.order.key(&entry))
        {
            self.put_below(entry.id, entry.depth, entry.g, entry.h);
        } else {
            self.stack.push(entry);
        }
    }

    fn pop(&mut self) -> Option<Entry<C>> {
        self.pop_with(|_| false, |_| {})
    }

    fn first(&self, most: usize, is_live: &dyn Fn(&Entry<C>) -> bool) -> Vec<Entry<C>> {
        let stack = self.stack.iter().rev().copied().filter(is_live).take(most);
        let mut first =
            stack.chain(self.heap.iter().map(|keyed| keyed.1).filter(is_live)).collect_vec();
        // Each bucket comes wholly before the next one.
        for (place, bucket) in self.buckets.iter().enumerate() {
            if first.len() >= most {
                break;
            }
            let older = self.blocks.get(place).into_iter().flatten().flat_map(Block::entries);
            first.extend(older.chain(bucket.iter().copied()).filter(is_live));
        }
        if first.len() > most {
            first.select_nth_unstable_by_key(most, |entry| self.order.key(entry));
            first.truncate(most);
        }
        first.sort_unstable_by_key(|entry| self.order.key(entry));
        first
    }

    fn bytes(&self) -> usize {
        let filled = (0..LEVELS).filter(|&level| self.filled[level] != 0);
        let far: usize =
            filled.flat_map(|level| &self.buckets[level * BASE..][..BASE]).map(Vec::len).sum();
        // Sorting a bucket takes half as much again.
        (far / 2 * 3 + self.stack.len()) * size_of::<Entry<C>>()
            + self.blocks.iter().map(Vec::len).sum::<usize>() * Block::<C>::BYTES
            + self.heap.len() * size_of::<Keyed<C>>()
    }
}

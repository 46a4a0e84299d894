//! The table from a state to its number, which several threads can fill at once.
//!
//! It is open addressing over the numbers, while the states stay in a list. As in `store/hashed.rs`, a
//! slot also holds some bits of the hash, so that most other states are passed without a look at them.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use prefetch_index::prefetch_index;

use crate::error::Halt;
use crate::settings::Budget;
use crate::store::{PAGE_BYTES, narrow};

const EMPTY: u32 = 0;
const SLOTS_IN_A_PAGE: usize = PAGE_BYTES / size_of::<AtomicU32>();

#[derive(Default)]
pub(super) struct Numbers {
    /// A power of two in number, and never full. A slot has a number plus one in the bits of `mask`.
    slots: Vec<AtomicU32>,
    mask: u32,
    /// What takes a hash down to a place.
    shift: u32,
}

impl Numbers {
    /// The lowest number that it has no room for.
    pub(super) fn room(&self) -> usize {
        self.slots.len() / 4 * 3
    }

    /// Empties the table, and makes room for the numbers below `count`.
    pub(super) fn clear_for(&mut self, count: usize, budget: &mut Budget<'_>) -> Result<(), Halt> {
        self.free(budget);
        let len = (count + count.div_ceil(3)).next_power_of_two().max(16);
        budget.hold(len.saturating_mul(size_of::<u32>()))?;
        self.slots = (0..len).map(|_| AtomicU32::new(EMPTY)).collect();
        self.mask = u32::try_from(len - 1).unwrap_or(u32::MAX);
        self.shift = u64::BITS - len.ilog2();
        Ok(())
    }

    /// Writes to one of so many `parts` of an empty table. A fresh page that is read first must be replaced
    /// when it is written, and that interrupts the other threads.
    pub(super) fn touch(&self, part: usize, parts: usize) {
        let own = self.slots.chunks(self.slots.len().div_ceil(parts)).nth(part);
        for slot in own.unwrap_or_default().iter().step_by(SLOTS_IN_A_PAGE) {
            slot.store(EMPTY, Relaxed);
        }
    }

    pub(super) fn free(&mut self, budget: &mut Budget<'_>) {
        budget.free(std::mem::take(&mut self.slots));
    }

    /// The number for which `is_it` holds, or else the empty place where the hash belongs.
    #[inline(always)]
    pub(super) fn find(&self, hash: u64, is_it: impl Fn(usize) -> bool) -> Result<usize, usize> {
        let place = self.probe(self.home(hash), hash, is_it);
        self.number_at(place).ok_or(place)
    }

    #[inline(always)]
    pub(super) fn number_at(&self, place: usize) -> Option<usize> {
        ((self.slots[place].load(Relaxed) & self.mask) as usize).checked_sub(1)
    }

    #[inline(always)]
    pub(super) fn set(&self, place: usize, hash: u64, number: usize) {
        self.slots[place].store(self.slot(hash, number), Relaxed);
    }

    /// Enters a number while other threads may do the same, and returns its place. Of the numbers for
    /// which `is_it` holds, the lowest stays there.
    #[inline(always)]
    pub(super) fn claim(&self, hash: u64, number: usize, is_it: impl Fn(usize) -> bool) -> usize {
        let (mut place, own) = (self.home(hash), self.slot(hash, number));
        loop {
            place = self.probe(place, hash, &is_it);
            let Err(slot) = self.slots[place].compare_exchange(EMPTY, own, Relaxed, Relaxed) else {
                return place;
            };
            // If it is not the same state, another thread has just taken the empty place.
            if self.holds(slot, hash, &is_it) {
                self.slots[place].fetch_min(own, Relaxed);
                return place;
            }
        }
    }

    /// Asks the processor for the first place that a look-up will read.
    #[inline(always)]
    pub(super) fn prefetch(&self, hash: u64) {
        self.prefetch_place(self.home(hash));
    }

    #[inline(always)]
    pub(super) fn prefetch_place(&self, place: usize) {
        prefetch_index(&self.slots, place);
    }

    /// The first place from this one on that is empty, or has a number for which `is_it` holds.
    #[inline(always)]
    fn probe(&self, mut place: usize, hash: u64, is_it: impl Fn(usize) -> bool) -> usize {
        loop {
            let slot = self.slots[place].load(Relaxed);
            if slot == EMPTY || self.holds(slot, hash, &is_it) {
                return place;
            }
            place = (place + 1) & (self.slots.len() - 1);
        }
    }

    #[inline(always)]
    fn holds(&self, slot: u32, hash: u64, is_it: impl Fn(usize) -> bool) -> bool {
        slot & !self.mask == self.tag(hash) && is_it((slot & self.mask) as usize - 1)
    }

    #[inline(always)]
    fn slot(&self, hash: u64, number: usize) -> u32 {
        self.tag(hash) | (narrow(number) + 1)
    }

    #[inline(always)]
    #[expect(clippy::cast_possible_truncation, reason = "the shift leaves a place")]
    fn home(&self, hash: u64) -> usize {
        (hash >> self.shift) as usize
    }

    #[inline(always)]
    #[expect(clippy::cast_possible_truncation, reason = "the tag is some bits of the hash")]
    fn tag(&self, hash: u64) -> u32 {
        hash as u32 & !self.mask
    }
}

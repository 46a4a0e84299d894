//! Random choices that are the same on every machine and in every release.

use std::ops::RangeInclusive;

use rand_core::RngCore;
use rand_pcg::Pcg32;

pub(super) struct Random(Pcg32);

impl Random {
    pub(super) fn new(seed: u64) -> Self {
        /// The default stream of the PCG reference code.
        const STREAM: u64 = 0x0a02_bdbf_7bb3_c0a7;
        Self(Pcg32::new(seed, STREAM))
    }

    /// A number from 0 to `end - 1`.
    pub(super) fn below(&mut self, end: usize) -> usize {
        usize::try_from((u64::from(self.0.next_u32()) * end as u64) >> 32).unwrap_or_default()
    }

    pub(super) fn within(&mut self, range: RangeInclusive<usize>) -> usize {
        range.start() + self.below(range.end() + 1 - range.start())
    }

    pub(super) fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }

    /// Swaps two of the items, which may be the same one.
    pub(super) fn swap<T>(&mut self, items: &mut [T]) {
        if !items.is_empty() {
            items.swap(self.below(items.len()), self.below(items.len()));
        }
    }
}

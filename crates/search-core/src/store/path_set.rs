//! A hash set of the states on a path.
//!
//! They leave in the order opposite to that in which they came. So each bucket is a chain, and a
//! removal only restores the head that the insertion covered.

use std::hash::{Hash, Hasher};
use std::mem::replace;

use rustc_hash::FxHasher;

use super::hashed::HASH_MULTIPLIER;

const NEAR_BITS: u32 = 8;

/// Leaves the low bits of a state's last number unmixed. Along a very long path it is mostly those
/// that change, and so the next bucket is in the cache already.
#[derive(Default)]
struct NearHasher {
    earlier: FxHasher,
    last: u64,
}

macro_rules! write_as_u64 {
    ($($write:ident: $integer:ty),*) => {$(
        #[inline(always)]
        fn $write(&mut self, number: $integer) {
            self.write_u64(number.into());
        }
    )*};
}

impl Hasher for NearHasher {
    write_as_u64!(write_u8: u8, write_u16: u16, write_u32: u32);

    #[inline(always)]
    fn write_usize(&mut self, number: usize) {
        self.write_u64(number as u64);
    }

    #[inline(always)]
    fn write_u64(&mut self, number: u64) {
        self.earlier.write_u64(replace(&mut self.last, number));
    }

    #[inline(always)]
    fn write_u128(&mut self, number: u128) {
        self.earlier.write_u128(number);
    }

    #[inline(always)]
    fn write(&mut self, bytes: &[u8]) {
        self.earlier.write(bytes);
    }

    #[inline(always)]
    fn finish(&self) -> u64 {
        let mut mixed = self.earlier.clone();
        mixed.write_u64(self.last >> NEAR_BITS);
        (mixed.finish().wrapping_mul(HASH_MULTIPLIER) >> 32) ^ (self.last % (1 << NEAR_BITS))
    }
}

#[inline(always)]
#[expect(clippy::cast_possible_truncation, reason = "only the low bits are wanted")]
fn short_hash(state: &impl Hash) -> u32 {
    let mut hasher = NearHasher::default();
    state.hash(&mut hasher);
    hasher.finish() as u32
}

pub(crate) struct PathSet {
    /// For each bucket, the depth of its deepest step, plus one.
    heads: Vec<u32>,
    /// For each step, its state's hash and the head that it covered.
    links: Vec<(u32, u32)>,
}

impl PathSet {
    pub(crate) fn new() -> Self {
        Self { heads: vec![0; 512], links: Vec::new() }
    }

    #[inline(always)]
    fn bucket(&self, hash: u32) -> usize {
        hash as usize & (self.heads.len() - 1)
    }

    /// Whether `state` is in the set. `is_at` says whether it is the state at a depth.
    #[inline(always)]
    pub(crate) fn contains(&self, state: &impl Hash, is_at: impl Fn(usize) -> bool) -> bool {
        let hash = short_hash(state);
        let mut head = self.heads[self.bucket(hash)];
        while let Some(depth) = (head as usize).checked_sub(1) {
            let (other, covered) = self.links[depth];
            if other == hash && is_at(depth) {
                return true;
            }
            head = covered;
        }
        false
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, state: &impl Hash) {
        if self.links.len() == self.heads.len() {
            self.grow();
        }
        let hash = short_hash(state);
        let covered = self.make_head(hash, self.links.len());
        self.links.push((hash, covered));
    }

    /// Makes the step at `depth` the head of its bucket, and gives the head that it covers.
    #[inline(always)]
    #[expect(clippy::cast_possible_truncation, reason = "a depth is a u32")]
    fn make_head(&mut self, hash: u32, depth: usize) -> u32 {
        let bucket = self.bucket(hash);
        replace(&mut self.heads[bucket], (depth + 1) as u32)
    }

    #[cold]
    fn grow(&mut self) {
        self.heads = vec![0; self.heads.len() * 2];
        for depth in 0..self.links.len() {
            self.links[depth].1 = self.make_head(self.links[depth].0, depth);
        }
    }

    #[inline(always)]
    pub(crate) fn truncate(&mut self, len: usize) {
        while self.links.len() > len
            && let Some((hash, covered)) = self.links.pop()
        {
            let bucket = self.bucket(hash);
            self.heads[bucket] = covered;
        }
    }

    pub(crate) fn bytes(&self) -> usize {
        size_of_val(&*self.heads) + size_of_val(&*self.links)
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    /// How many states share a state's bucket, on average. Chance alone gives under 2.
    fn crowding<S: Hash>(state: impl Fn(u64) -> S) -> usize {
        const STATES: usize = 1 << 16;
        let buckets = (0..STATES as u64).map(|step| short_hash(&state(step)) as usize % STATES);
        buckets.counts().values().map(|count| count * count).sum::<usize>() / STATES
    }

    #[test]
    fn regular_paths_spread_over_the_buckets() {
        for shift in [0, 4, 8, 16, 32, 47] {
            assert!(crowding(|step| step << shift) <= 3, "{shift}");
            assert!(crowding(|step| u128::from(step) << (64 + shift)) <= 3, "{shift}");
        }
        for width in [1, 3, 256, 1000] {
            assert!(crowding(|step| (step / width, step % width)) <= 3, "{width}");
            assert!(crowding(|step| (step % width, step / width)) <= 3, "{width}");
        }
        assert!(crowding(|step| (step, step)) <= 3);
        assert!(crowding(|step| step.to_string()) <= 3);
    }
}

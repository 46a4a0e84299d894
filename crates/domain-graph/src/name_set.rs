//! A set of names, numbered in the order in which they were added.
//!
//! Loading a large graph is mostly waiting for memory, twice for each edge. A short name is therefore
//! kept in its slot of the hash table, where one cache miss finds it, and a slot can be prefetched.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

/// A name of up to this many bytes is its own key.
const SHORT: usize = 11;
/// The bit that marks the key of a longer name, which is its hash.
const LONG: u128 = 1 << 95;
const EMPTY: u128 = 0;

#[derive(Clone, Debug, Default)]
pub(crate) struct NameSet {
    /// All the names, one after another.
    text: String,
    ends: Vec<usize>,
    /// Each has a key above the 32 bits of a name's number. A name is in the first slot that was
    /// empty from its home on. The length is zero or a power of two.
    slots: Vec<u128>,
}

/// Never zero.
fn key_of(name: &str) -> u128 {
    if name.len() <= SHORT {
        // The 1 in front shows the length.
        name.bytes().fold(1, |key, byte| key << 8 | u128::from(byte))
    } else {
        LONG | u128::from(FxBuildHasher.hash_one(name))
    }
}

impl NameSet {
    pub(crate) fn len(&self) -> usize {
        self.ends.len()
    }

    pub(crate) fn get(&self, number: u32) -> Option<&str> {
        let end = *self.ends.get(number as usize)?;
        let start = number.checked_sub(1).map_or(0, |before| self.ends[before as usize]);
        self.text.get(start..end)
    }

    pub(crate) fn find(&self, name: &str) -> Option<u32> {
        self.look_up(key_of(name), name)
    }

    /// The number of the name, which is added if it is new. Numbers saturate, since a graph that large
    /// is refused when it is built.
    pub(crate) fn insert(&mut self, name: &str) -> u32 {
        let key = key_of(name);
        if let Some(number) = self.look_up(key, name) {
            return number;
        }
        if self.len() >= self.slots.len() / 4 * 3 {
            let larger = vec![EMPTY; (self.slots.len() * 2).max(8)];
            let old = std::mem::replace(&mut self.slots, larger);
            old.into_iter().filter(|&slot| slot != EMPTY).for_each(|slot| self.put(slot));
        }
        let number = u32::try_from(self.len()).unwrap_or(u32::MAX);
        self.put(key << 32 | u128::from(number));
        self.text.push_str(name);
        self.ends.push(self.text.len());
        number
    }

    /// Asks the processor for the name's slot, before the name is looked up.
    #[cfg(feature = "spec")]
    pub(crate) fn prefetch(&self, name: &str) {
        prefetch_index::prefetch_index(&self.slots, self.home(key_of(name)));
    }

    /// The highest bits of the key's hash, so that a table that grows is filled from front to back.
    #[expect(clippy::cast_possible_truncation, reason = "it is less than the length")]
    fn home(&self, key: u128) -> usize {
        const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
        let hash = FxBuildHasher.hash_one(key).wrapping_mul(GOLDEN_RATIO);
        ((u128::from(hash) * self.slots.len() as u128) >> u64::BITS) as usize
    }

    fn after(&self, place: usize) -> usize {
        (place + 1) & (self.slots.len() - 1)
    }

    #[expect(clippy::cast_possible_truncation, reason = "the number is in the lowest bits")]
    fn look_up(&self, key: u128, name: &str) -> Option<u32> {
        let mut place = self.home(key);
        loop {
            let slot = *self.slots.get(place).filter(|&&slot| slot != EMPTY)?;
            if slot >> 32 == key && (key < LONG || self.get(slot as u32) == Some(name)) {
                return Some(slot as u32);
            }
            place = self.after(place);
        }
    }

    fn put(&mut self, slot: u128) {
        let mut place = self.home(slot >> 32);
        while self.slots[place] != EMPTY {
            place = self.after(place);
        }
        self.slots[place] = slot;
    }
}

#[cfg(test)]
mod tests {
    use indexmap::IndexSet;
    use proptest::prelude::*;
    use proptest::sample::select;
    use proptest::test_runner::RngSeed;

    use super::*;

    /// They are short and long, and many are alike.
    fn names() -> impl Strategy<Value = String> {
        let ending = prop::collection::vec(select(vec!['\0', '\u{1}', 'a', '北']), 0..5);
        (select(vec!["", "\u{1}", "Station 1", "Station number "]), ending)
            .prop_map(|(beginning, ending)| beginning.chars().chain(ending).collect())
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 100,
            rng_seed: RngSeed::Fixed(16),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn names_get_the_numbers_that_an_index_set_gives(names in prop::collection::vec(names(), 0..300)) {
            let (mut set, mut expected) = (NameSet::default(), IndexSet::new());
            for name in &names {
                prop_assert_eq!(set.find(name).map(|it| it as usize), expected.get_index_of(name));
                prop_assert_eq!(set.insert(name) as usize, expected.insert_full(name.clone()).0);
            }
            let kept: Vec<_> = (0..).map_while(|number| set.get(number)).collect();
            prop_assert_eq!(kept, Vec::from_iter(&expected));
        }
    }
}

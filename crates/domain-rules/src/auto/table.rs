//! A hash table whose keys are packed states. It holds them in its slots, so a look-up reads one place.
//!
//! The table is split into parts that grow one at a time. Growing therefore needs little extra memory,
//! and never takes long. Threads can also fill different parts at the same time.

use std::mem::take;

use prefetch_index::prefetch_index;

use super::search::{Key, NoRoom, Room};

const PART_BITS: u32 = 8;
const PARTS: usize = 1 << PART_BITS;
const FIRST_SLOTS: usize = 8;

/// A slot whose key is 0 is empty, so the state 0 has a place of its own.
pub(super) struct Table<W, V> {
    parts: Box<[Part<W, V>; PARTS]>,
    zero: Option<V>,
    slots: usize,
}

/// Open addressing with linear probing. At least a quarter of the slots are empty.
#[derive(Default)]
struct Part<W, V> {
    slots: Box<[(W, V)]>,
    /// How many more keys it takes before it must grow.
    free: usize,
}

#[inline(always)]
#[expect(clippy::cast_possible_truncation, reason = "the halves of the numbers are wanted")]
fn hash<W: Key>(state: W) -> u64 {
    let mix = |bits: u64| {
        let product = u128::from(bits) * 0x9e37_79b9_7f4a_7c15;
        product as u64 ^ (product >> 64) as u64
    };
    let bits: u128 = state.into();
    mix(bits as u64 ^ mix((bits >> 64) as u64)).wrapping_mul(0xd6e8_feb8_6659_fd93)
}

#[inline(always)]
fn part_of(hash: u64) -> usize {
    (hash >> (u64::BITS - PART_BITS)) as usize
}

/// Which of the `count` tables from [`Table::split`] a state belongs in.
#[inline(always)]
pub(super) fn owner<W: Key>(state: W, count: usize) -> usize {
    part_of(hash(state)) * count / PARTS
}

impl<W: Key, V: Copy + Default> Part<W, V> {
    /// The first slot to try. It rises with the hash, so growing copies the keys nearly in order.
    #[inline(always)]
    #[expect(clippy::cast_possible_truncation, reason = "it is below the number of slots")]
    fn home(&self, hash: u64) -> usize {
        ((u128::from(hash << PART_BITS) * self.slots.len() as u128) >> 64) as usize
    }

    /// The slot of the state, or the empty slot where it belongs.
    #[inline(always)]
    fn find(&self, state: W, hash: u64) -> Result<usize, usize> {
        let mut slot = self.home(hash);
        loop {
            match self.slots.get(slot) {
                Some(&(key, _)) if key == state => return Ok(slot),
                Some(&(key, _)) if key != W::default() => slot += 1,
                None if slot > 0 => slot = 0,
                _ => return Err(slot),
            }
        }
    }

    #[inline(always)]
    fn fill(&mut self, slot: usize, state: W, value: V) {
        self.slots[slot] = (state, value);
        self.free -= 1;
    }

    fn entries(&self) -> impl Iterator<Item = (W, V)> {
        self.slots.iter().copied().filter(|&(key, _)| key != W::default())
    }
}

impl<W: Key, V: Copy + Default> Table<W, V> {
    const EMPTY_BYTES: usize = size_of::<[Part<W, V>; PARTS]>();

    pub(super) fn new(room: &mut Room) -> Result<Self, NoRoom> {
        room.take(Self::EMPTY_BYTES)?;
        Ok(Self::empty())
    }

    fn empty() -> Self {
        Self { parts: Box::new(std::array::from_fn(|_| Part::default())), zero: None, slots: 0 }
    }

    /// Moves the states to `count` tables, by their [`owner`]. No state is copied.
    pub(super) fn split(&mut self, count: usize) -> Vec<Self> {
        let mut tables: Vec<_> = (0..count).map(|_| Self::empty()).collect();
        for (index, part) in self.parts.iter_mut().enumerate() {
            let table = &mut tables[index * count / PARTS];
            table.slots += part.slots.len();
            table.parts[index] = take(part);
        }
        tables[owner(W::default(), count)].zero = self.zero.take();
        self.slots = 0;
        tables
    }

    /// Takes back one of the tables from [`Table::split`].
    pub(super) fn join(&mut self, mut table: Self) {
        for (own, part) in self.parts.iter_mut().zip(table.parts.iter_mut()) {
            if !part.slots.is_empty() {
                *own = take(part);
            }
        }
        self.zero = self.zero.or(table.zero);
        self.slots += table.slots;
    }

    /// About the most that the table grows by when it gets `more` states. Its parts grow at different
    /// times, so only a few of them double.
    pub(super) fn growth(&self, more: usize) -> usize {
        self.bytes() / 4 + 4 * more * size_of::<(W, V)>()
    }

    pub(super) fn bytes(&self) -> usize {
        Self::EMPTY_BYTES + self.slots * size_of::<(W, V)>()
    }

    /// Starts to load the memory that a look-up of this state will read.
    #[inline(always)]
    pub(super) fn prefetch(&self, state: W) {
        let hash = hash(state);
        let part = &self.parts[part_of(hash)];
        let home = part.home(hash);
        prefetch_index(&part.slots, home);
        // The probes often run on into the next line of the cache.
        prefetch_index(&part.slots, home + 3);
    }

    #[inline(always)]
    pub(super) fn get(&self, state: W) -> Option<V> {
        if state == W::default() {
            return self.zero;
        }
        let hash = hash(state);
        let part = &self.parts[part_of(hash)];
        part.find(state, hash).ok().map(|slot| part.slots[slot].1)
    }

    /// Sets the value of a state. Returns whether the state is new.
    #[inline(always)]
    pub(super) fn insert(&mut self, state: W, value: V, room: &mut Room) -> Result<bool, NoRoom> {
        if state == W::default() {
            return Ok(self.zero.replace(value).is_none());
        }
        let hash = hash(state);
        let part = &mut self.parts[part_of(hash)];
        match part.find(state, hash) {
            Ok(slot) => {
                part.slots[slot].1 = value;
                return Ok(false);
            }
            Err(slot) if part.free > 0 => part.fill(slot, state, value),
            Err(_) => self.grow_and_insert(state, value, room)?,
        }
        Ok(true)
    }

    #[inline(never)]
    fn grow_and_insert(&mut self, state: W, value: V, room: &mut Room) -> Result<(), NoRoom> {
        let index = part_of(hash(state));
        let part = &mut self.parts[index];
        let old = part.slots.len();
        // The parts start at different sizes, so that they do not all grow at the same moment.
        let new = if old == 0 { FIRST_SLOTS + FIRST_SLOTS * index / PARTS } else { 2 * old };
        room.take(new * size_of::<(W, V)>())?;
        let mut grown = Part { slots: vec![Default::default(); new].into(), free: new * 3 / 4 };
        for (key, value) in part.entries().chain([(state, value)]) {
            let (Ok(slot) | Err(slot)) = grown.find(key, hash(key));
            grown.fill(slot, key, value);
        }
        *part = grown;
        self.slots += new - old;
        room.give_back(old * size_of::<(W, V)>());
        room.count_work(old);
        Ok(())
    }

    pub(super) fn states(&self) -> impl Iterator<Item = W> {
        let others = self.parts.iter().flat_map(Part::entries).map(|(state, _)| state);
        self.zero.map(|_| W::default()).into_iter().chain(others)
    }
}

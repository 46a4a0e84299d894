//! The states that a breadth-first search has reached: a hash table, or one bit for each possible state.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use prefetch_index::prefetch_index;

use super::tree::Child;
use crate::auto::search::{Key, NoRoom, Room};
use crate::auto::table::{Table, owner};

/// The memory for a child is requested this many children before it is needed.
const AHEAD: usize = 24;

pub(super) enum Reached<W> {
    Hashed(Table<W, ()>),
    /// Threads may share the words, but only one of them writes to each.
    Bits(Arc<[AtomicU64]>),
}

/// The word and the bit of a state.
#[inline(always)]
fn place<W: Key>(state: W) -> (usize, u64) {
    let number: u128 = state.into();
    ((number / 64) as usize, 1 << (number % 64))
}

/// Sets the bit of a state. Returns whether the state is new.
#[inline(always)]
fn insert<W: Key>(words: &[AtomicU64], state: W) -> bool {
    let (word, bit) = place(state);
    let old = words[word].load(Relaxed);
    words[word].store(old | bit, Relaxed);
    old & bit == 0
}

impl<W: Key> Reached<W> {
    pub(super) fn new(states: &[W], room: &mut Room) -> Result<Self, NoRoom> {
        let mut table = Table::new(room)?;
        for &state in states {
            table.insert(state, (), room)?;
        }
        Ok(Self::Hashed(table))
    }

    pub(super) fn bytes(&self) -> usize {
        match self {
            Self::Hashed(table) => table.bytes(),
            Self::Bits(words) => size_of_val(&**words),
        }
    }

    /// About the most that it grows by when it gets `more` states.
    pub(super) fn growth(&self, more: usize) -> usize {
        match self {
            Self::Hashed(table) => table.growth(more),
            Self::Bits(_) => 0,
        }
    }

    /// A part for each of `count` threads. A state may be added only to the part of its [`Reached::owner`].
    pub(super) fn split(&mut self, count: usize) -> Vec<Self> {
        match self {
            Self::Hashed(table) => table.split(count).into_iter().map(Self::Hashed).collect(),
            Self::Bits(words) => (0..count).map(|_| Self::Bits(Arc::clone(words))).collect(),
        }
    }

    /// Takes back one of the parts from [`Reached::split`].
    pub(super) fn join(&mut self, part: Self) {
        if let (Self::Hashed(table), Self::Hashed(part)) = (self, part) {
            table.join(part);
        }
    }

    #[inline(always)]
    pub(super) fn owner(&self, state: W, count: usize) -> usize {
        match self {
            Self::Hashed(_) => owner(state, count),
            // The states of 16 words have one owner, so that two threads seldom write to one line of the cache.
            Self::Bits(_) => owner(state.low() >> 10, count),
        }
    }

    /// Changes to bits if they fit, and take no more memory than the table would after it doubles.
    pub(super) fn use_bits_if_smaller(&mut self, state_bits: u32, room: &mut Room) {
        let Self::Hashed(table) = self else { return };
        let Some(bytes) = 8_usize.checked_shl(state_bits.saturating_sub(6)) else { return };
        if bytes == 0 || bytes / 2 > table.bytes() || room.take(bytes).is_err() {
            return;
        }
        let words: Arc<[_]> = (0..bytes / 8).map(|_| AtomicU64::new(0)).collect();
        table.states().for_each(|state| _ = insert(&words, state));
        room.give_back(table.bytes());
        room.count_work(table.bytes() / size_of::<W>());
        *self = Self::Bits(words);
    }

    #[inline(always)]
    fn prefetch(&self, child: Option<&Child<W>>) {
        match (self, child) {
            (Self::Hashed(table), Some(child)) => table.prefetch(child.state),
            (Self::Bits(words), Some(child)) => prefetch_index(words, place(child.state).0),
            (_, None) => {}
        }
    }

    #[inline(always)]
    pub(super) fn contains(&self, state: W) -> bool {
        match self {
            Self::Hashed(table) => table.get(state).is_some(),
            Self::Bits(words) => words[place(state).0].load(Relaxed) & place(state).1 != 0,
        }
    }

    /// Adds the children, and moves those that are new to the front, in order. Returns how many are
    /// new. If the room runs out, the other children are not added.
    pub(super) fn add(
        &mut self,
        children: &mut [Child<W>],
        room: &mut Room,
    ) -> (usize, Result<(), NoRoom>) {
        (0..AHEAD).for_each(|index| self.prefetch(children.get(index)));
        let mut new = 0;
        for index in 0..children.len() {
            self.prefetch(children.get(index + AHEAD));
            let child = children[index];
            let is_new = match self {
                Self::Hashed(table) => match table.insert(child.state, (), room) {
                    Ok(is_new) => is_new,
                    Err(NoRoom) => return (new, Err(NoRoom)),
                },
                Self::Bits(words) => insert(words, child.state),
            };
            // Writing it in any case avoids a branch that the processor cannot predict.
            children[new] = child;
            new += usize::from(is_new);
        }
        (new, Ok(()))
    }

    /// The first of the children that has been reached.
    pub(super) fn first_of(&self, children: &[Child<W>]) -> Option<W> {
        (0..AHEAD).for_each(|index| self.prefetch(children.get(index)));
        children.iter().enumerate().find_map(|(index, child)| {
            self.prefetch(children.get(index + AHEAD));
            self.contains(child.state).then_some(child.state)
        })
    }
}

//! A pattern database: the distance to the goal for each state of a few variables.
//!
//! It is filled by uniform-cost search backward from the goal, a slice of work at a time.

use itertools::Itertools;

use super::projection::{Pattern, Projection};
use super::view::{Values, View};

/// The entry of a state from which the goal cannot be reached.
pub(super) const DEAD_END: u16 = u16::MAX;

/// The queue is made of blocks of this many states, so that it grows in small steps.
const BLOCK: usize = 256;
const BLOCK_BYTES: usize = BLOCK * size_of::<u32>() + 64;

pub(super) struct Database {
    /// Each variable, and what its value is multiplied by in an index.
    strides: Vec<(u8, u32)>,
    pub(super) distances: Vec<u16>,
}

impl Database {
    #[inline(always)]
    pub(super) fn distance(&self, values: &Values) -> u16 {
        let parts = self.strides.iter().map(|&(it, by)| u32::from(values[usize::from(it)]) * by);
        self.distances[parts.sum::<u32>() as usize]
    }

    pub(super) fn variables(&self) -> usize {
        self.strides.len()
    }

    pub(super) fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(&*self.strides) + size_of_val(&*self.distances)
    }
}

/// It needs more memory than it may take.
pub(super) struct TooLarge;

/// The states that wait at each distance. One stays behind when a shorter way to it is found.
#[derive(Default)]
struct Queue {
    buckets: Vec<Vec<Vec<u32>>>,
    least: usize,
    blocks: usize,
}

impl Queue {
    #[inline(always)]
    fn push(&mut self, distance: u16, index: u32) {
        let distance = usize::from(distance);
        if self.buckets.len() <= distance {
            self.buckets.resize(distance + 1, Vec::new());
        }
        match self.buckets[distance].last_mut() {
            Some(block) if block.len() < BLOCK => block.push(index),
            _ => {
                let mut block = Vec::with_capacity(BLOCK);
                block.push(index);
                self.buckets[distance].push(block);
                self.blocks += 1;
            }
        }
    }

    fn pop_block(&mut self) -> Option<(u16, Vec<u32>)> {
        loop {
            if let Some(block) = self.buckets.get_mut(self.least)?.pop() {
                self.blocks -= 1;
                return Some((u16::try_from(self.least).ok()?, block));
            }
            self.least += 1;
        }
    }
}

/// A database that is not yet complete.
pub(super) struct Filling {
    pub(super) database: Database,
    projection: Projection,
    queue: Queue,
    /// How many states of the last goal case have been put in the queue.
    seeded: usize,
}

impl Filling {
    pub(super) fn new(
        view: &View,
        pattern: &Pattern,
        room: usize,
        work: &mut u64,
    ) -> Result<Self, TooLarge> {
        let entries = pattern.entries(view);
        let room = room.checked_sub(entries * size_of::<u16>()).ok_or(TooLarge)?;
        let projection = Projection::new(view, pattern, room, work).ok_or(TooLarge)?;
        let variables = pattern.variables.iter().filter_map(|&it| u8::try_from(it).ok());
        let strides = variables.zip(projection.strides.iter().copied()).collect_vec();
        let database = Database { strides, distances: vec![DEAD_END; entries] };
        *work += entries as u64;
        Ok(Self { database, projection, queue: Queue::default(), seeded: 0 })
    }

    pub(super) fn bytes(&self) -> usize {
        let queue = self.queue.blocks * BLOCK_BYTES + size_of_val(&*self.queue.buckets);
        self.database.bytes() + self.projection.bytes() + queue
    }

    /// Goes on until `work` reaches `until`. Returns whether the database is complete.
    pub(super) fn fill(
        &mut self,
        work: &mut u64,
        until: u64,
        room: usize,
    ) -> Result<bool, TooLarge> {
        let most_blocks = self.queue.blocks + room / BLOCK_BYTES;
        while *work < until {
            if self.queue.blocks >= most_blocks {
                return Err(TooLarge);
            }
            if self.projection.goals.is_empty() {
                let Some((distance, block)) = self.queue.pop_block() else { return Ok(true) };
                self.expand(distance, &block, work);
            } else {
                self.seed();
                *work += 20;
            }
        }
        Ok(false)
    }

    /// Puts the next goal state in the queue.
    fn seed(&mut self) {
        let Some(case) = self.projection.goals.last() else { return };
        let (mut rest, mut index) = (self.seeded, 0);
        for (values, stride) in case.iter().zip(&self.projection.strides) {
            index += u32::from(values[rest % values.len()]) * stride;
            rest /= values.len();
        }
        self.seeded += 1;
        if rest > 0 {
            self.projection.goals.pop();
            self.seeded = 0;
        } else if std::mem::take(&mut self.database.distances[index as usize]) != 0 {
            self.queue.push(0, index);
        }
    }

    fn expand(&mut self, distance: u16, block: &[u32], work: &mut u64) {
        let distances = &mut self.database.distances[..];
        // All the parents are listed first, so that their look-ups overlap.
        let mut parents = Vec::with_capacity(4 * BLOCK);
        for states in block.chunks(16) {
            for &index in states.iter().filter(|&&it| distances[it as usize] == distance) {
                *work += self.projection.parents(index, |parent, cost| {
                    prefetch_index::prefetch_index(&*distances, parent as usize);
                    parents.push((parent, distance.saturating_add(cost).min(DEAD_END - 1)));
                });
            }
            for (parent, distance) in parents.drain(..) {
                if distance < distances[parent as usize] {
                    distances[parent as usize] = distance;
                    self.queue.push(distance, parent);
                }
            }
        }
    }
}

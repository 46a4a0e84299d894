//! One side of a uniform-cost search: the best known way to each state, and the frontier.

use std::collections::BTreeMap;

use search_core::Decimal;
use search_core::internal::map_on_threads;

use super::ends::Moves;
use crate::auto::search::{BLOCK_BYTES, CHILDREN_A_THREAD, Key, NoRoom, Room, Stop};
use crate::auto::table::{Table, owner};

/// The cost of a path in millionths. Sums saturate, far above the largest cost that a solution may have.
pub(super) type Cost = u64;

/// How many states are expanded together, so that the look-ups of their children overlap.
pub(super) const BATCH_PARENTS: usize = 16;

/// The memory of a bucket without its states, if the nodes of the map are half full.
const BUCKET_BYTES: usize = 2 * size_of::<(Cost, Vec<u8>)>() + BLOCK_BYTES;

/// The best known way to a state. A root is its own parent.
#[derive(Clone, Copy, Default)]
pub(super) struct Label<W> {
    cost: Cost,
    parent: W,
}

pub(super) struct Side<W> {
    pub(super) labels: Table<W, Label<W>>,
    /// A state stays in its old bucket when a cheaper way to it is found, and is skipped there.
    buckets: BTreeMap<Cost, Vec<W>>,
    pub(super) buckets_bytes: usize,
    pub(super) expanded: u64,
    pub(super) generated: u64,
}

/// The cost of a path from the start to a goal, and the state where its two parts meet.
pub(super) type Meeting<W> = (Cost, W);

pub(super) type Children<W> = Vec<(W, Label<W>)>;

pub(super) fn millionths(cost: Decimal) -> Cost {
    cost.millionths().unsigned_abs()
}

impl<W: Key> Side<W> {
    pub(super) fn new(roots: &[W], room: &mut Room) -> Result<Self, NoRoom> {
        let mut side = Self::with_labels(Table::new(room)?);
        for &root in roots {
            side.improve(root, Label { cost: 0, parent: root }, room)?;
        }
        Ok(side)
    }

    fn with_labels(labels: Table<W, Label<W>>) -> Self {
        Self { labels, buckets: BTreeMap::new(), buckets_bytes: 0, expanded: 0, generated: 0 }
    }

    /// The lowest cost in the frontier.
    pub(super) fn least(&self) -> Option<Cost> {
        self.buckets.first_key_value().map(|(&cost, _)| cost)
    }

    pub(super) fn work(&self) -> u64 {
        self.expanded + self.generated
    }

    /// Records a way to a state. Returns whether it is the best so far.
    #[inline]
    fn improve(&mut self, state: W, label: Label<W>, room: &mut Room) -> Result<bool, NoRoom> {
        if self.labels.get(state).is_some_and(|old| old.cost <= label.cost) {
            return Ok(false);
        }
        room.take(BUCKET_BYTES)?;
        let mut added = 0;
        let bucket = self.buckets.entry(label.cost).or_insert_with(|| {
            added = BUCKET_BYTES;
            Vec::new()
        });
        room.give_back(BUCKET_BYTES - added);
        self.buckets_bytes += added;
        self.buckets_bytes += room.reserve(bucket, 1)?;
        self.labels.insert(state, label, room)?;
        bucket.push(state);
        Ok(true)
    }

    /// Records the ways to some children, and notes in `best` where they meet the other side.
    pub(super) fn improve_all(
        &mut self,
        children: &[(W, Label<W>)],
        other: Option<&Self>,
        best: &mut Option<Meeting<W>>,
        room: &mut Room,
    ) -> Result<(), NoRoom> {
        for &(child, label) in children {
            if self.improve(child, label, room)?
                && let Some(rest) = other.and_then(|other| other.labels.get(child))
            {
                let cost = label.cost.saturating_add(rest.cost);
                if best.is_none_or(|(best, _)| cost < best) {
                    *best = Some((cost, child));
                }
            }
        }
        Ok(())
    }

    /// The states of the lowest cost, of which the last are expanded first.
    pub(super) fn first_bucket(&self) -> (Cost, &[W]) {
        self.buckets.first_key_value().map_or((0, &[]), |(&cost, bucket)| (cost, bucket))
    }

    /// Removes a batch from the first bucket. Free moves may have added states behind it.
    pub(super) fn remove(&mut self, batch: std::ops::Range<usize>, room: &mut Room) {
        let Some(mut bucket) = self.buckets.first_entry() else { return };
        bucket.get_mut().drain(batch);
        if bucket.get().is_empty() {
            let freed = BUCKET_BYTES + bucket.remove().capacity() * size_of::<W>();
            self.buckets_bytes -= freed;
            room.give_back(freed);
        }
    }

    /// The path from a state back to its root.
    pub(super) fn way_back(&self, state: W) -> impl Iterator<Item = W> {
        std::iter::successors(Some(state), |&state| {
            self.labels.get(state).map(|label| label.parent).filter(|&parent| parent != state)
        })
    }

    /// Adds the children of a batch of states to a list. Returns the number of states that it expanded.
    pub(super) fn generate(
        &self,
        (task, packed): Moves<W>,
        (cost, batch): (Cost, &[W]),
        mut visit: impl FnMut(W, Cost, &mut Room) -> Result<(), Stop<W>>,
        children: &mut Vec<(W, Label<W>)>,
        room: &mut Room,
    ) -> Result<u64, Stop<W>> {
        let mut expanded = 0;
        for &state in batch {
            self.labels.prefetch(state);
        }
        for &parent in batch {
            if self.labels.get(parent).is_some_and(|label| label.cost < cost) {
                continue;
            }
            visit(parent, cost, room)?;
            room.reserve(children, task.moves.len())?;
            packed.children(parent, |step, child| {
                self.labels.prefetch(child);
                let cost = cost.saturating_add(millionths(task.moves[step].cost));
                children.push((child, Label { cost, parent }));
            });
            expanded += 1;
        }
        Ok(expanded)
    }

    /// Lists the children of some states of the first bucket, which stay in the frontier. `None` if they
    /// have far more children than usual, or if one is not `ordinary`.
    pub(super) fn list(
        &self,
        moves: Moves<W>,
        (cost, parents): (Cost, &[W]),
        is_ordinary: impl Fn(W) -> bool,
    ) -> Option<(u64, Children<W>)> {
        let (mut expanded, mut children) = (0, Vec::with_capacity(CHILDREN_A_THREAD));
        for batch in parents.chunks(BATCH_PARENTS) {
            if children.len() > 2 * CHILDREN_A_THREAD || !batch.iter().all(|&it| is_ordinary(it)) {
                return None;
            }
            let (visit, room) = (|_, _, _: &mut Room| Ok(()), &mut Room::unlimited());
            expanded += self.generate(moves, (cost, batch), visit, &mut children, room).ok()?;
        }
        Some((expanded, children))
    }

    /// [`Side::improve_all`] on `count` threads, each with a part of the table and with buckets of its own.
    pub(super) fn improve_on_threads(
        &mut self,
        lists: &[&[(W, Label<W>)]],
        other: Option<&Self>,
        count: usize,
    ) -> Result<Option<Meeting<W>>, NoRoom> {
        let parts = map_on_threads(self.labels.split(count).into_iter().enumerate(), |part| {
            let (number, mut part) = (part.0, Self::with_labels(part.1));
            let (mut best, mut own) = (None, Vec::new());
            for children in lists.iter().flat_map(|list| list.chunks(64 * count)) {
                own.clear();
                own.extend(children.iter().filter(|child| owner(child.0, count) == number));
                for &(child, _) in &own {
                    part.labels.prefetch(child);
                }
                part.improve_all(&own, other, &mut best, &mut Room::unlimited())?;
            }
            Ok((part, best))
        });
        let (mut meetings, room) = (Vec::new(), &mut Room::unlimited());
        for part in parts {
            let (part, best) = part?;
            self.labels.join(part.labels);
            for (cost, states) in part.buckets {
                self.buckets_bytes +=
                    if self.buckets.contains_key(&cost) { 0 } else { BUCKET_BYTES };
                let bucket = self.buckets.entry(cost).or_default();
                self.buckets_bytes += room.reserve(bucket, states.len())?;
                bucket.extend(states);
            }
            meetings.extend(best);
        }
        Ok(meetings.into_iter().min())
    }
}

//! Uniform-cost search, with a bucket of states for each path cost.
//!
//! From both ends, the first meeting need not be the best. The search keeps the best meeting so far. A
//! better path would have to leave the frontier of one side, make at least one move, and enter the
//! frontier of the other side. It stops when no such path can be cheaper.

use std::collections::BTreeMap;

use search_core::Decimal;

use crate::auto::search::{BLOCK_BYTES, Backward, Forward, Key, NoRoom, Room, Search, Stop};
use crate::auto::table::Table;
use crate::packed::PackedTask;
use crate::task::Task;

/// The cost of a path in millionths. Sums saturate, far above the largest cost that a solution may have.
type Cost = u64;

const MOST_COST: Cost = Decimal::MAX.millionths().unsigned_abs();

/// How many states are expanded together, so that the look-ups of their children overlap.
const BATCH_PARENTS: usize = 16;

/// The memory of a bucket without its states, if the nodes of the map are half full.
const BUCKET_BYTES: usize = 2 * size_of::<(Cost, Vec<u8>)>() + BLOCK_BYTES;

pub(super) struct UniformCost<W> {
    from_start: Side<W>,
    from_goals: Option<Side<W>>,
    /// The cost of the best path so far, and the state where its two parts meet.
    best: Option<(Cost, W)>,
    cheapest_move: Cost,
    /// The children of the current batch.
    children: Vec<(W, Label<W>)>,
}

/// The best known way to a state. A root is its own parent.
#[derive(Clone, Copy, Default)]
struct Label<W> {
    cost: Cost,
    parent: W,
}

struct Side<W> {
    labels: Table<W, Label<W>>,
    /// A state stays in its old bucket when a cheaper way to it is found, and is skipped there.
    buckets: BTreeMap<Cost, Vec<W>>,
    buckets_bytes: usize,
    expanded: u64,
    generated: u64,
}

fn millionths(cost: Decimal) -> Cost {
    cost.millionths().unsigned_abs()
}

impl<W: Key> Side<W> {
    fn new(roots: &[W], room: &mut Room) -> Result<Self, NoRoom> {
        let (labels, buckets) = (Table::new(room)?, BTreeMap::new());
        let mut side = Self { labels, buckets, buckets_bytes: 0, expanded: 0, generated: 0 };
        for &root in roots {
            side.improve(root, Label { cost: 0, parent: root }, room)?;
        }
        Ok(side)
    }

    /// The lowest cost in the frontier.
    fn least(&self) -> Option<Cost> {
        self.buckets.first_key_value().map(|(&cost, _)| cost)
    }

    fn work(&self) -> u64 {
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

    /// The next states to expand, which have the lowest cost. They stay in the frontier.
    fn next_batch(&self) -> (Cost, &[W]) {
        self.buckets.first_key_value().map_or((0, &[]), |(&cost, bucket)| {
            (cost, &bucket[bucket.len().saturating_sub(BATCH_PARENTS)..])
        })
    }

    /// Removes a batch from the first bucket. Free moves may have added states behind it.
    fn remove(&mut self, batch: std::ops::Range<usize>, room: &mut Room) {
        let Some(mut bucket) = self.buckets.first_entry() else { return };
        bucket.get_mut().drain(batch);
        if bucket.get().is_empty() {
            let freed = BUCKET_BYTES + bucket.remove().capacity() * size_of::<W>();
            self.buckets_bytes -= freed;
            room.give_back(freed);
        }
    }

    /// The path from a state back to its root.
    fn way_back(&self, state: W) -> impl Iterator<Item = W> {
        std::iter::successors(Some(state), |&state| {
            self.labels.get(state).map(|label| label.parent).filter(|&parent| parent != state)
        })
    }

    /// Lists the children of the next batch. Returns the number of states that it expanded.
    fn generate(
        &self,
        (task, packed): (&Task, &PackedTask<W>),
        mut visit: impl FnMut(W, Cost, &mut Room) -> Result<(), Stop<W>>,
        children: &mut Vec<(W, Label<W>)>,
        room: &mut Room,
    ) -> Result<u64, Stop<W>> {
        let (cost, batch) = self.next_batch();
        let mut expanded = 0;
        children.clear();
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
}

impl<W: Key> UniformCost<W> {
    pub(super) fn new(
        forward: &Forward<W>,
        backward: Option<&Backward<W>>,
        room: &mut Room,
    ) -> Result<Self, NoRoom> {
        let start = forward.start();
        let costs = forward.task.moves.iter().map(|step| millionths(step.cost));
        Ok(Self {
            from_start: Side::new(&[start], room)?,
            from_goals: backward.map(|it| Side::new(&it.goals, room)).transpose()?,
            best: backward.filter(|it| it.goals.contains(&start)).map(|_| (0, start)),
            cheapest_move: costs.min().unwrap_or(0),
            children: Vec::new(),
        })
    }

    fn sides(&self) -> impl Iterator<Item = &Side<W>> {
        [&self.from_start].into_iter().chain(&self.from_goals)
    }

    /// No path that is still to be found costs less. `None` if there is no such path.
    fn least_unknown(&self) -> Option<Cost> {
        let least = self.from_start.least()?;
        let Some(other) = &self.from_goals else { return Some(least) };
        Some(least.saturating_add(other.least()?).saturating_add(self.cheapest_move))
    }

    /// Expands a batch of the side that has done less work. However many useless states the backward
    /// side finds, it then takes no longer than the forward side would have taken alone.
    fn expand_batch(
        &mut self,
        forward: &Forward<W>,
        backward: Option<&Backward<W>>,
        room: &mut Room,
    ) -> Result<(), Stop<W>> {
        let (side, other, moves, goes_backward) = match (&mut self.from_goals, backward) {
            (Some(side), Some(backward)) if side.work() < self.from_start.work() => {
                (side, Some(&self.from_start), (&backward.task, &backward.packed), true)
            }
            (other, _) => {
                (&mut self.from_start, other.as_ref(), (forward.task, &forward.packed), false)
            }
        };
        let best = &mut self.best;
        let visit = |state, cost, room: &mut Room| {
            if other.is_none() && best.is_none() {
                room.count_work(forward.goal_work(state));
                *best = forward.is_goal(state)?.then_some((cost, state));
            }
            let is_needed = !goes_backward && best.is_none_or(|(best, _)| cost < best);
            if is_needed { forward.check(state) } else { Ok(()) }
        };
        let expanded = side.generate(moves, visit, &mut self.children, room)?;
        let end = side.buckets.first_key_value().map_or(0, |(_, bucket)| bucket.len());
        // If the room runs out, the batch is expanded again. The children that are in then change nothing.
        for &(child, label) in &self.children {
            if side.improve(child, label, room)?
                && let Some(rest) = other.and_then(|other| other.labels.get(child))
            {
                let cost = label.cost.saturating_add(rest.cost);
                if self.best.is_none_or(|(best, _)| cost < best) {
                    self.best = Some((cost, child));
                }
            }
        }
        side.remove(end.saturating_sub(BATCH_PARENTS)..end, room);
        side.expanded += expanded;
        side.generated += self.children.len() as u64;
        room.count_work(4 * (BATCH_PARENTS + self.children.len()));
        Ok(())
    }

    fn answer(&self) -> Stop<W> {
        let Some((cost, meeting)) = self.best else { return Stop::NoSolution };
        if cost > MOST_COST {
            return Stop::overflow();
        }
        let mut path: Vec<_> = self.from_start.way_back(meeting).collect();
        path.reverse();
        path.extend(self.from_goals.iter().flat_map(|side| side.way_back(meeting).skip(1)));
        Stop::Solved(path)
    }
}

impl<W: Key> Search<W> for UniformCost<W> {
    fn work(
        &mut self,
        forward: &Forward<W>,
        backward: Option<&Backward<W>>,
        room: &mut Room,
    ) -> Result<(), Stop<W>> {
        while room.has_time() {
            match (self.least_unknown(), self.best) {
                (None, _) => return Err(self.answer()),
                (Some(least), Some((best, _))) if best <= least => return Err(self.answer()),
                _ => self.expand_batch(forward, backward, room)?,
            }
        }
        Ok(())
    }

    fn bytes(&self) -> usize {
        let sides: usize = self.sides().map(|it| it.labels.bytes() + it.buckets_bytes).sum();
        sides + self.children.capacity() * size_of::<(W, Label<W>)>()
    }

    fn counts(&self) -> (u64, u64) {
        self.sides().fold((0, 0), |sum, side| (sum.0 + side.expanded, sum.1 + side.generated))
    }

    fn lower_bound(&self) -> Decimal {
        let costs = self.least_unknown().into_iter().chain(self.best.map(|(cost, _)| cost));
        Decimal::from_millionths(costs.fold(MOST_COST, Cost::min).cast_signed())
    }
}

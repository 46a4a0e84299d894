//! A* with consistent estimates, on packed states.
//!
//! A child goes into the frontier without a look-up, and is dropped when it comes out if its state has
//! been expanded. Most children never come out, so most look-ups are saved.

use std::collections::BTreeMap;

use search_core::Decimal;

use crate::abstraction::{Estimates, SLICE};
use crate::auto::search::{BLOCK_BYTES, Forward, Key, NoRoom, Room, Stop};
use crate::auto::table::Table;

/// In millionths. Sums saturate, far above the largest cost that a solution may have.
type Cost = u64;

/// The estimate of a dead end, if it must still be expanded because it may lead to an error.
const LAST: Cost = Cost::MAX / 2;

/// The memory of a bucket without its states, if the nodes of the map are half full.
const BUCKET_BYTES: usize = 2 * size_of::<((Cost, Cost), Vec<u8>)>() + BLOCK_BYTES;

/// The work for a node that leaves the frontier, and for a child beside its estimate.
const NODE_WORK: u64 = 60;
const CHILD_WORK: u64 = 30;

pub(super) struct AStar<W> {
    /// States with their parents, by f and then by h. The last of a bucket comes out first.
    frontier: BTreeMap<(Cost, Cost), Vec<(W, W)>>,
    frontier_bytes: usize,
    /// The parent of each expanded state. The start is its own parent.
    parents: Table<W, W>,
    /// Children of the last expanded state that are not yet in the frontier, each with f and h.
    children: Vec<((Cost, Cost), W)>,
    expanding: W,
    pub(super) work: u64,
}

/// What all the searches of one method have done.
#[derive(Default)]
pub(super) struct Totals {
    pub(super) expanded: u64,
    pub(super) generated: u64,
    /// No solution costs less.
    pub(super) bound: Cost,
}

fn estimate<W: Key>(forward: &Forward<W>, estimates: &Estimates, state: &[u8]) -> Option<Cost> {
    let may_fail = !forward.task.faults.is_empty();
    estimates.estimate(state).map(|it| it.min(LAST)).or(may_fail.then_some(LAST))
}

impl<W: Key> AStar<W> {
    pub(super) fn new(
        forward: &Forward<W>,
        estimates: &Estimates,
        room: &mut Room,
    ) -> Result<Self, NoRoom> {
        let (parents, mut children) = (Table::new(room)?, Vec::new());
        room.reserve(&mut children, forward.task.moves.len() + 1)?;
        let expanding = forward.start();
        let h = estimate(forward, estimates, &forward.task.start);
        children.extend(h.map(|h| ((h, h), expanding)));
        Ok(Self {
            frontier: BTreeMap::new(),
            frontier_bytes: 0,
            parents,
            children,
            expanding,
            work: 0,
        })
    }

    pub(super) fn bytes(&self) -> usize {
        let children = self.children.capacity() * size_of::<((Cost, Cost), W)>();
        self.frontier_bytes + self.parents.bytes() + children
    }

    /// Does the work of one turn. After [`Stop::NoRoom`] it can be called again.
    pub(super) fn search(
        &mut self,
        forward: &Forward<W>,
        estimates: &Estimates,
        totals: &mut Totals,
        room: &mut Room,
    ) -> Result<(), Stop<W>> {
        let (until, child_work) = (self.work + SLICE, CHILD_WORK + estimates.work());
        let mut values = forward.task.start.clone();
        while self.work < until {
            self.store_children(room)?;
            let Some((&(f, h), bucket)) = self.frontier.first_key_value() else {
                return Err(Stop::NoSolution);
            };
            totals.bound = totals.bound.max(f);
            let Some(&(state, parent)) = bucket.last() else {
                self.remove_first_bucket(room);
                continue;
            };
            self.parents.prefetch(bucket[bucket.len().saturating_sub(4)].0);
            let is_new =
                self.parents.get(state).is_none() && self.parents.insert(state, parent, room)?;
            self.frontier.first_entry().and_then(|mut bucket| bucket.get_mut().pop());
            self.work += NODE_WORK;
            if !is_new {
                continue;
            }
            self.work += 10 * forward.goal_work(state) as u64;
            if forward.is_goal(state)? {
                let fits = f <= Decimal::MAX.millionths().unsigned_abs();
                return Err(if fits { Stop::Solved(self.path(state)) } else { Stop::overflow() });
            }
            forward.check(state)?;
            self.expanding = state;
            totals.expanded += 1;
            forward.packed.children(state, |step, child| {
                totals.generated += 1;
                if child == parent {
                    return;
                }
                self.work += child_work;
                forward.packed.unpack(child, &mut values);
                if let Some(rest) = estimate(forward, estimates, &values) {
                    let cost = forward.task.moves[step].cost.millionths().unsigned_abs();
                    let f = (f - h).saturating_add(cost).saturating_add(rest);
                    self.children.push(((f, rest), child));
                }
            });
        }
        Ok(())
    }

    fn store_children(&mut self, room: &mut Room) -> Result<(), NoRoom> {
        while let Some(&(key, child)) = self.children.last() {
            if let Some(bucket) = self.frontier.get_mut(&key) {
                self.frontier_bytes += room.reserve(bucket, 1)?;
                bucket.push((child, self.expanding));
                self.children.pop();
            } else {
                room.take(BUCKET_BYTES)?;
                self.frontier_bytes += BUCKET_BYTES;
                self.frontier.insert(key, Vec::new());
            }
        }
        Ok(())
    }

    fn remove_first_bucket(&mut self, room: &mut Room) {
        let Some((_, bucket)) = self.frontier.pop_first() else { return };
        let freed = BUCKET_BYTES + bucket.capacity() * size_of::<(W, W)>();
        self.frontier_bytes -= freed;
        room.give_back(freed);
    }

    fn path(&self, goal: W) -> Vec<W> {
        let parent = |&state: &W| self.parents.get(state).filter(|&parent| parent != state);
        let mut path: Vec<_> = std::iter::successors(Some(goal), parent).collect();
        path.reverse();
        path
    }
}

//! Expansion in a plain run, where most children are known already and nobody asks about them.
//!
//! Those are dropped at one look, and the rest are generated as in any run.

use std::hint::cold_path;
use std::mem::take;

use super::{Child, Parent, Sweep};
use crate::cost::Arithmetic;
use crate::error::Halt;
use crate::outcome::Limit;
use crate::problem::Problem;
use crate::queue::Queue;
use crate::store::Table;

/// A child whose slot is on its way to the cache.
pub(super) struct Pending<P: Problem> {
    child: Child<P>,
    hash: u64,
    /// The number of siblings before it.
    place: u64,
}

impl<P: Problem, T: Table<P>, Q: Queue<P::Cost>, const PLAIN: bool> Sweep<'_, '_, P, T, Q, PLAIN> {
    /// With an index, each child is dealt with as the problem gives it.
    #[inline(always)]
    pub(super) fn expand_by_index(&mut self, parent: &Parent<'_, P>) -> Result<(), Halt> {
        let (problem, deadline, first_child) = (self.problem, self.run.deadline, self.tree.len());
        let parent_key = if self.slots_are_scattered() { 0 } else { T::key(problem, parent.state) };
        let (parent_g, mut dropped, mut halt) = (parent.entry.g, 0, None);
        let listing = problem.try_successors(
            parent.state,
            deadline,
            #[inline(always)]
            |action, state, cost| {
                let key = T::key(problem, &state);
                if parent_g
                    .finite_sum(cost)
                    .is_some_and(|g| self.reached.has_as_cheap(key, self.price_in_table(g)))
                {
                    dropped += 1;
                } else if halt.is_none() {
                    let result = if self.run.has_room_for(&state, self.tree.len() - first_child) {
                        self.read_rows_ahead(parent_key, key);
                        self.generate(parent, (action, state, cost), Some(key))
                    } else {
                        Err(Halt::stopped(Limit::Memory))
                    };
                    if let Err(why) = result {
                        cold_path();
                        halt = Some((why, dropped));
                    }
                }
            },
        );
        // The children after one that ends the run are never generated.
        self.run.generated += halt.as_ref().map_or(dropped, |&(_, dropped_before)| dropped_before);
        listing?;
        halt.map_or(Ok(()), |(why, _)| Err(why))?;
        self.run.end_listing(self.tree.len() - first_child, true)
    }

    /// Without one, a first pass hashes the children and prefetches their slots, so that the processor
    /// waits for all of those at once.
    #[inline(always)]
    pub(super) fn expand_by_hash(&mut self, parent: &Parent<'_, P>) -> Result<(), Halt> {
        let (problem, before) = (self.problem, self.run.generated);
        let (mut pending, mut count, mut has_room) = (take(self.pending), 0, true);
        // Most puzzles can undo a move, and that is never cheaper: spare the look-up.
        let way_back = self.tree.parent(parent.entry.id).map(|node| self.tree.state(node));
        problem.try_successors(
            parent.state,
            self.run.deadline,
            #[inline(always)]
            |action, state, cost| {
                count += 1;
                has_room &= self.run.has_room_for(&state, pending.len());
                if has_room
                    && (way_back != Some(&state) || parent.entry.g.finite_sum(cost).is_none())
                {
                    let hash = T::key(problem, &state);
                    self.reached.prefetch(hash);
                    pending.push(Pending { child: (action, state, cost), hash, place: count - 1 });
                }
            },
        )?;
        self.run.end_listing(pending.len(), has_room)?;
        for Pending { child, hash, place } in pending.drain(..) {
            self.run.generated = before + place;
            self.generate(parent, child, Some(hash))?;
        }
        self.run.generated = before + count;
        *self.pending = pending;
        Ok(())
    }
}

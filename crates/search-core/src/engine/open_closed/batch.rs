//! Expansion in a plain breadth-first run whose slots are scattered, so that it mostly waits for memory.
//!
//! The next nodes of a queue do not depend on the children that join it. So the children of several
//! nodes are held back and then looked up together, and the processor waits for all of them at once.
//! The states that are tested and expanded, their order and the counts stay the same.

use std::mem::{needs_drop, take};

use super::{Child, Parent, Sweep};
use crate::cost::Arithmetic;
use crate::error::Halt;
use crate::outcome::Limit;
use crate::problem::Problem;
use crate::queue::{Entry, Queue};
use crate::store::Table;

/// Small enough to be left out of the count of memory.
const BATCH_BYTES: usize = 4096;

/// A child that has been generated, but not yet looked up.
pub(super) struct Held<P: Problem> {
    parent: Entry<P::Cost>,
    action: P::Action,
    state: P::State,
    g: P::Cost,
    hash: u64,
    /// The length of OPEN just after its parent was popped, without the children that were held.
    open_len: usize,
}

impl<P: Problem, T: Table<P>, Q: Queue<P::Cost>, const PLAIN: bool> Sweep<'_, '_, P, T, Q, PLAIN> {
    #[inline(always)]
    pub(super) fn holds_children_back(&self) -> bool {
        let is_small = !needs_drop::<P::State>() && size_of::<Held<P>>() <= BATCH_BYTES / 16;
        PLAIN && self.slots_are_scattered() && is_small && self.open.is_first_in_first_out()
    }

    #[inline(always)]
    pub(super) fn expand_into_batch(&mut self, parent: &Parent<'_, P>) -> Result<(), Halt> {
        let (problem, first_child, mut result) = (self.problem, self.held.len(), Ok(()));
        // Most puzzles can undo a move, and that is never cheaper: spare the look-up.
        let way_back = self.tree.parent(parent.entry.id).map(|node| self.tree.state(node).clone());
        problem.try_successors(
            parent.state,
            self.run.deadline,
            #[inline(always)]
            |action, state, cost| {
                if result.is_err() {
                    return;
                }
                if way_back.as_ref() == Some(&state) && parent.entry.g.finite_sum(cost).is_some() {
                    self.run.generated += 1;
                } else if self.run.has_room_for(&state, self.held.len() - first_child) {
                    result = self.hold(parent, (action, state, cost));
                } else {
                    result = Err(Halt::stopped(Limit::Memory));
                }
            },
        )?;
        result?;
        self.run.end_listing(self.held.len() - first_child, true)
    }

    #[inline(always)]
    fn hold(&mut self, parent: &Parent<'_, P>, child: Child<P>) -> Result<(), Halt> {
        if let Some((action, state, g)) = self.test_child(parent, child)? {
            let (parent, hash) = (parent.entry, T::key(self.problem, &state));
            self.reached.prefetch(hash);
            self.held.push(Held { parent, action, state, g, hash, open_len: self.open_len });
        }
        Ok(())
    }

    /// Follows each step, and deals with the children that are held if they can wait no longer.
    #[inline(always)]
    pub(super) fn settle(&mut self, step: Result<(), Halt>) -> Result<(), Halt> {
        if !self.holds_children_back()
            || (step.is_ok() && self.open_len > 0 && size_of_val(&**self.held) < BATCH_BYTES)
        {
            return step;
        }
        let (mut held, open_len_before) = (take(self.held), self.open_len);
        for child in &held {
            self.reached.prefetch_node(child.hash, self.tree);
        }
        for Held { parent, action, state, g, hash, open_len } in held.drain(..) {
            let parent = Parent { entry: parent, state: &self.tree.state(parent.id).clone() };
            self.place_child(&parent, (action, state, g), Some(hash))?;
            // As long as OPEN would have been, had no child been held.
            self.run.max_open = self.run.max_open.max(open_len + (self.open_len - open_len_before));
        }
        *self.held = held;
        step
    }
}

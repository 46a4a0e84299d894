//! Expansion in a plain run, where most children are known already and nobody asks about them.
//!
//! A first pass sifts those out, and the rest are then generated as in any run. The first pass has
//! no branch that depends on the table, so the processor waits for all the children's slots at once.

use std::mem::take;

use super::{Parent, Sweep};
use crate::cost::{Arithmetic, Cost};
use crate::error::Halt;
use crate::problem::Problem;
use crate::queue::Queue;
use crate::store::Table;

/// A child that the first pass could not drop.
pub(super) struct Sifted<P: Problem> {
    action: P::Action,
    state: P::State,
    cost: P::Cost,
    key: u64,
    /// The number of siblings before it.
    place: u64,
}

impl<P: Problem, T: Table<P>, Q: Queue<P::Cost>, const PLAIN: bool> Sweep<'_, '_, P, T, Q, PLAIN> {
    #[inline(always)]
    pub(super) fn expand_as_listed(&mut self, parent: &Parent<'_, P>) -> Result<(), Halt> {
        let (mut sifted, before) = (take(&mut self.sifted), self.run.generated);
        let (count, had_room) = self.sift(parent, &mut sifted)?;
        self.run.end_listing(sifted.len(), had_room)?;
        for Sifted { action, state, cost, key, place } in sifted.drain(..) {
            self.run.generated = before + place;
            self.generate(parent, (action, state, cost), Some(key))?;
        }
        self.run.generated = before + count;
        self.sifted = sifted;
        Ok(())
    }

    /// Gives the number of all the children, and whether there was room for those that are left.
    #[inline(always)]
    fn sift(
        &self,
        parent: &Parent<'_, P>,
        sifted: &mut Vec<Sifted<P>>,
    ) -> Result<(u64, bool), Halt> {
        let (problem, parent_g, mut count) = (self.run.problem, parent.entry.g, 0);
        let mut has_room = true;
        // Most puzzles can undo a move, and that is never cheaper: spare the look-up.
        let way_back = if T::IS_CHEAP { None } else { self.tree.parent(parent.entry.id) };
        let way_back = way_back.map(|node| self.tree.state(node));
        problem.try_successors(
            parent.state,
            self.run.deadline,
            #[inline(always)]
            |action, state, cost| {
                count += 1;
                if !self.run.has_room_for(&state, sifted.len()) {
                    has_room = false;
                    return;
                }
                let g = parent_g.plus(cost);
                let is_sound = cost >= Cost::ZERO && g < Cost::INFINITY;
                if is_sound && way_back == Some(&state) {
                    return;
                }
                let key = T::key(problem, &state);
                let is_known = is_sound && self.reached.has_as_cheap(key, self.price_in_table(g));
                if !is_known {
                    sifted.push(Sifted { action, state, cost, key, place: count - 1 });
                }
            },
        )?;
        Ok((count, has_room))
    }
}

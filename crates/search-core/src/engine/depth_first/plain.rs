//! Expansion in a plain run, where idastar spends its time.
//!
//! Children go from the problem straight to the stack, and in an `IDA` run those over the bound are
//! counted as popped at once.

use std::hint::select_unpredictable;

use super::{DepthFirst, lower};
use crate::checked::{f_value, heuristic_after, path_cost};
use crate::conventions::{PruneChild, Tie};
use crate::cost::{Arithmetic, Cost};
use crate::engine::children::Candidate;
use crate::engine::trail::{Step, Trail};
use crate::error::Halt;
use crate::limits::Deadline;
use crate::outcome::Limit;
use crate::problem::Problem;
use crate::queue::Entry;

/// What one expansion reads and counts, apart from the engine so that it can stay in registers.
struct Expansion<'e, P: Problem> {
    problem: &'e P,
    deadline: &'e Deadline,
    parent: &'e Step<P>,
    open: &'e mut Vec<Step<P>>,
    /// The parent's parent, if a step back is pruned.
    way_back: Option<&'e P::State>,
    /// The path, if a step on to any part of it is pruned.
    path: Option<&'e Trail<P>>,
    needs_h: bool,
    f_limit: P::Cost,

    generated: u64,
    discarded: u64,
    lowest_over: P::Cost,
}

impl<P: Problem> Expansion<'_, P> {
    /// Drops one child, discards it, or puts it on OPEN.
    #[inline(always)]
    fn generate<const IDA: bool>(
        &mut self,
        action: P::Action,
        state: P::State,
        cost: P::Cost,
    ) -> Result<(), Halt> {
        let (problem, parent) = (self.problem, self.parent);
        self.generated += 1;
        let g = path_cost(problem, &state, parent.entry.g, cost)?;
        if self.way_back == Some(&state) || self.path.is_some_and(|path| path.contains(&state)) {
            return Ok(());
        }
        let h = if self.needs_h {
            heuristic_after(
                problem,
                self.deadline,
                (&parent.state, parent.entry.h),
                &action,
                &state,
            )?
        } else {
            Cost::ZERO
        };
        let f = if IDA { f_value(problem, &state, g, h)? } else { Cost::ZERO };
        let entry = Entry { id: 0, depth: parent.entry.depth + 1, g, h };
        self.open.push(Step { state, action: Some(action), entry });
        if IDA {
            // Half of all children are over the bound, so to take one back costs less than a branch.
            let is_over = f > self.f_limit;
            self.open.truncate(self.open.len() - usize::from(is_over));
            self.discarded += u64::from(is_over);
            self.lowest_over =
                lower(self.lowest_over, select_unpredictable(is_over, f, Cost::INFINITY));
        }
        Ok(())
    }
}

/// Reverses siblings, with few branches on their number, which the processor cannot foresee.
#[inline(always)]
pub(super) fn reverse<T>(siblings: &mut [T]) {
    match siblings.len() {
        0 => {}
        count @ 1..4 => siblings.swap(0, count - 1),
        _ => siblings.reverse(),
    }
}

impl<P: Problem> DepthFirst<'_, '_, P> {
    #[inline(always)]
    pub(super) fn expand_as_listed<const IDA: bool>(
        &mut self,
        parent: &Step<P>,
    ) -> Result<(), Halt> {
        let (problem, deadline, first_child) =
            (self.run.problem, self.run.deadline, self.open.len());
        let mut result = Ok(());
        let mut expansion = Expansion {
            problem,
            deadline,
            parent,
            open: &mut self.open,
            way_back: self.trail.way_back().filter(|_| IDA || self.prune_child != PruneChild::None),
            path: (!IDA && self.prune_child == PruneChild::Path).then_some(&self.trail),
            needs_h: IDA || self.run.needs_h,
            f_limit: self.f_limit,
            generated: 0,
            discarded: 0,
            lowest_over: self.lowest_over,
        };
        let listing = problem.try_successors(
            &parent.state,
            deadline,
            #[inline(always)]
            |action, state, cost| {
                if result.is_err() {
                    return;
                }
                if self.run.has_room_for(&state, expansion.open.len() - first_child) {
                    result = expansion.generate::<IDA>(action, state, cost);
                } else {
                    result = Err(Halt::stopped(Limit::Memory));
                }
            },
        );
        self.run.generated += expansion.generated;
        self.run.discarded += expansion.discarded;
        self.has_cutoff |= expansion.discarded > 0;
        self.lowest_over = expansion.lowest_over;
        result?;
        listing?;
        self.run.end_listing(self.open.len() - first_child, true)
    }

    /// Corrects `popped` when a run that discards early ends midway: the children that it counted at
    /// once, but that lay below the current path's nodes on the stack, would never have been popped.
    #[cold]
    pub(super) fn take_back_unreached(&mut self, last_step_is_goal: bool) -> Result<(), Halt> {
        let mut ancestors = self.trail.steps().len() - usize::from(last_step_is_goal);
        while let Some(depth) = ancestors.checked_sub(1) {
            let parent = self.trail.steps()[depth].clone();
            self.trail.back_to(parent.entry.depth + 1);
            let mut are_over = Vec::new();
            self.run.list_children(&parent.state, &mut self.candidates)?;
            for candidate in self.candidates.drain(..) {
                if let Candidate::Legal(action, state, cost) = candidate
                    && !self.trail.prunes(self.prune_child, &state)
                {
                    let h = self.run.child_h((&parent.state, parent.entry.h), &action, &state)?;
                    let f = parent.entry.g.plus(cost).plus(h);
                    are_over.push(f > self.f_limit);
                }
            }
            if self.run.settings.last_tie == Tie::Fifo {
                are_over.reverse();
            }
            // From the bottom of the stack: the siblings that still wait, and then the path's own node.
            let waiting = self
                .open
                .iter()
                .rev()
                .take_while(|step| step.entry.depth > parent.entry.depth)
                .count();
            self.open.truncate(self.open.len() - waiting);
            let unreached: usize =
                are_over.split(|is_over| !is_over).take(waiting + 1).map(<[bool]>::len).sum();
            self.run.discarded = self.run.discarded.saturating_sub(unreached as u64);
            ancestors = depth;
        }
        Ok(())
    }
}

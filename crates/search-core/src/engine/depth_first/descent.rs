//! The depth-first loop as idastar runs it by default, where a step takes a few dozen cycles.
//!
//! It visits what the general loop visits, with less use of the stack. The first child within the
//! bound is visited next and so is never stacked. A child over the bound is counted as popped at once.

use super::{DepthFirst, lower};
use crate::checked::{f_value, heuristic_after, path_cost};
use crate::cost::{Arithmetic, Cost};
use crate::engine::children::Candidate;
use crate::engine::run::Run;
use crate::engine::trail::{Step, Trail};
use crate::error::{Halt, Reason};
use crate::limits::Deadline;
use crate::outcome::Limit;
use crate::problem::Problem;
use crate::queue::Entry;

/// What is read and counted for each child, apart from the engine so that it can stay in registers.
struct Descent<'d, P: Problem> {
    problem: &'d P,
    deadline: &'d Deadline,
    f_limit: P::Cost,
    lowest_over: P::Cost,
    generated: u64,
    over: u64,
}

impl<P: Problem> Descent<'_, P> {
    #[inline(always)]
    fn search(
        &mut self,
        run: &mut Run<'_, P>,
        trail: &mut Trail<P>,
        open: &mut Vec<Step<P>>,
    ) -> Result<(), Halt> {
        let mut node = Step::root(run)?;
        loop {
            let mut first_child = None;
            if trail.contains(&node.state) {
                run.discarded += 1;
            } else {
                trail.visit(run, node.clone(), open.len(), 0)?;
                if self.problem.try_is_goal(&node.state, self.deadline)? {
                    run.found(trail.path())?;
                } else {
                    first_child = self.expand(run, (trail.way_back(), &node), open)?;
                }
            }
            if let Some(child) = first_child {
                node = child;
            } else {
                let Some(sibling) = open.pop() else { return Ok(()) };
                node = sibling;
                trail.back_to(node.entry.depth);
            }
        }
    }

    /// Gives the first child that is kept, and stacks the others.
    #[inline(always)]
    fn expand(
        &mut self,
        run: &mut Run<'_, P>,
        (way_back, parent): (Option<&P::State>, &Step<P>),
        open: &mut Vec<Step<P>>,
    ) -> Result<Option<Step<P>>, Halt> {
        let (mut first, mut halt, below) = (None, None, open.len());
        run.expanded += 1;
        self.problem.try_successors(
            &parent.state,
            self.deadline,
            #[inline(always)]
            |action, state, cost| match self.generate((way_back, parent), (action, state, cost)) {
                Ok(None) => {}
                Ok(child) if first.is_none() => first = child,
                Ok(Some(child)) if run.has_room_for(&child.state, open.len() - below) => {
                    open.push(child);
                }
                Ok(Some(_)) => halt = Some(Halt::stopped(Limit::Memory)),
                Err(error) => halt = halt.take().or(Some(error)),
            },
        )?;
        if open.len() > below + 1 {
            open[below..].reverse();
            run.end_listing(open.len() - below, true)?;
        }
        halt.map_or(Ok(first), Err)
    }

    /// Generates a child, and gives it unless it steps back or is over the bound.
    #[inline(always)]
    fn generate(
        &mut self,
        (way_back, parent): (Option<&P::State>, &Step<P>),
        (action, state, cost): (P::Action, P::State, P::Cost),
    ) -> Result<Option<Step<P>>, Halt> {
        let problem = self.problem;
        self.generated += 1;
        let g = path_cost(problem, &state, parent.entry.g, cost)?;
        if way_back == Some(&state) {
            return Ok(None);
        }
        let h = heuristic_after(
            problem,
            self.deadline,
            (&parent.state, parent.entry.h),
            &action,
            &state,
        )?;
        let f = f_value(problem, &state, g, h)?;
        if f > self.f_limit {
            self.over += 1;
            self.lowest_over = lower(self.lowest_over, f);
            return Ok(None);
        }
        let entry = Entry { id: 0, depth: parent.entry.depth + 1, g, h };
        Ok(Some(Step { state, action: Some(action), entry }))
    }
}

/// Gives how the search ended, and the lowest f that was over the bound if any was. As an argument of
/// its own, the problem is known not to change, so what is read from it need not be read again.
#[inline(never)]
fn descend<P: Problem>(
    problem: &P,
    run: &mut Run<'_, P>,
    trail: &mut Trail<P>,
    open: &mut Vec<Step<P>>,
    f_limit: P::Cost,
) -> (Result<(), Halt>, Option<P::Cost>) {
    let (deadline, lowest_over) = (run.deadline, Cost::INFINITY);
    let mut descent = Descent { problem, deadline, f_limit, lowest_over, generated: 0, over: 0 };
    let end = descent.search(run, trail, open);
    run.generated += descent.generated;
    run.discarded += descent.over;
    (end, (descent.over > 0).then_some(descent.lowest_over))
}

impl<P: Problem> DepthFirst<'_, '_, P> {
    /// Searches until OPEN is empty, for a finite `f_limit`.
    pub(super) fn descend(&mut self) -> Result<(), Halt> {
        let (end, lowest_over) =
            descend(self.run.problem, self.run, &mut self.trail, &mut self.open, self.f_limit);
        (self.has_cutoff, self.lowest_over) =
            (lowest_over.is_some(), lowest_over.unwrap_or(Cost::INFINITY));
        if let Some(reason @ (Reason::Solved | Reason::Stopped(Limit::Visits))) =
            Halt::reason_of(&end)
        {
            self.take_back_unreached(matches!(reason, Reason::Solved))?;
        }
        end
    }

    /// Corrects `popped` when a run that discards early ends midway: the children that it counted at
    /// once, but that lay below the current path's nodes on the stack, would never have been popped.
    #[cold]
    fn take_back_unreached(&mut self, last_step_is_goal: bool) -> Result<(), Halt> {
        let steps = self.trail.steps();
        let mut are_over = Vec::new();
        for (depth, parent) in steps.iter().enumerate().rev().skip(last_step_is_goal.into()) {
            let way_back = depth.checked_sub(1).map(|depth| &steps[depth].state);
            are_over.clear();
            self.run.list_children(&parent.state, &mut self.candidates)?;
            for candidate in self.candidates.drain(..) {
                if let Candidate::Legal(action, state, cost) = candidate
                    && way_back != Some(&state)
                {
                    let h = self.run.child_h((&parent.state, parent.entry.h), &action, &state)?;
                    let f = parent.entry.g.plus(cost).plus(h);
                    are_over.push(f > self.f_limit);
                }
            }
            are_over.reverse();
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
        }
        Ok(())
    }
}

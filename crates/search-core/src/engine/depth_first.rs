//! The depth-first loop: dls, iddfs, idastar, branch and bound, and dfs when it needs no table.
//!
//! It follows the pseudocode in `open_closed.rs`, and also discards a node whose f is over a bound.
//! OPEN is a stack of the siblings that wait along the current path, and no other node is kept, so
//! memory is proportional to branching × depth.

use std::ops::ControlFlow::{self, Break, Continue};

use super::shared::{CurrentPath, PathNode, Run, Stepwise};
use crate::cost::Cost;
use crate::error::Halt;
use crate::observer::{Discard, Fate, Node};
use crate::outcome::{Limit, Status};
use crate::problem::{Move, Problem};
use crate::queue::{Entry, Order};
use crate::settings::{Algorithm, Children, Deadline, GoalTest, PrunePop};

pub(super) struct DepthFirst<P: Problem> {
    pub(super) open: Vec<PathNode<P>>,
    pub(super) path: CurrentPath<P>,
    order: Order,
    depth_limit: Option<u32>,
    /// Whether a node is discarded for its f, as in idastar and branch and bound.
    bounds_f: bool,
    /// The highest f that idastar allows.
    pub(super) f_limit: P::Cost,
    /// The cost of the best solution so far, which branch and bound must beat.
    best: P::Cost,
    /// The lowest f that was discarded.
    pub(super) lowest_over: P::Cost,
    /// How the search ends if OPEN becomes empty.
    pub(super) status: Status,
}

/// Searches until OPEN is empty. Gives the status, and the lowest f that was over the bound.
pub(super) fn search<P: Problem>(
    run: &mut Run<'_, P>,
    depth_limit: Option<u32>,
    f_limit: P::Cost,
) -> Result<(Status, P::Cost), Halt> {
    let mut search = DepthFirst::start(run, depth_limit, f_limit)?;
    let deadline = run.checker.deadline.clone();
    while let Some(node) = search.open.pop() {
        search.take(run, &deadline, &node)?;
    }
    Ok((search.status, search.lowest_over))
}

impl<P: Problem> Stepwise<P> for DepthFirst<P> {
    fn step(&mut self, run: &mut Run<'_, P>) -> Result<ControlFlow<Status>, Halt> {
        let Some(node) = self.open.pop() else { return Ok(Break(self.status)) };
        self.take_node(run, &node).map(Continue)
    }

    fn visited(&self) -> Option<(&P::State, Entry<P::Cost>)> {
        self.path.last()
    }

    fn view_open(&self, most: usize) -> (Vec<Node<'_, P::State>>, usize) {
        self.path.view_stack(&self.open, most)
    }
}

impl<P: Problem> DepthFirst<P> {
    /// Puts the starts on OPEN.
    pub(super) fn start(
        run: &mut Run<'_, P>,
        depth_limit: Option<u32>,
        f_limit: P::Cost,
    ) -> Result<Self, Halt> {
        let (mut open, order) = (PathNode::roots(run)?, Order::new(&run.settings));
        order.stack_siblings(&mut open, |it| it.entry, |it| run.problem.label(&it.state));
        let search = Self {
            open,
            path: CurrentPath::new(&run.settings),
            order,
            depth_limit,
            bounds_f: run.settings.algorithm.is_informed(),
            f_limit,
            best: Cost::INFINITY,
            lowest_over: Cost::INFINITY,
            status: Status::NoSolution,
        };
        run.max_open = search.open.len();
        run.events.started(run.bounds.last().copied(), &|most| search.view_open(most));
        Ok(search)
    }

    /// [`Self::take`] for the callers that need not inline it.
    pub(super) fn take_node(
        &mut self,
        run: &mut Run<'_, P>,
        node: &PathNode<P>,
    ) -> Result<(), Halt> {
        self.take(run, &run.checker.deadline.clone(), node)
    }

    /// Notes an f that was over the bound, if there was one.
    #[inline(always)]
    pub(super) fn note_over(&mut self, f: Option<P::Cost>) {
        let Some(f) = f else { return };
        self.status = Status::Cutoff;
        if f < self.lowest_over {
            self.lowest_over = f;
        }
    }

    /// Discards or visits one popped node.
    #[inline(always)]
    fn take(
        &mut self,
        run: &mut Run<'_, P>,
        deadline: &Deadline,
        node: &PathNode<P>,
    ) -> Result<(), Halt> {
        self.path.back_to(node.entry.depth);
        if let Some(why) = self.reason_to_discard(run, node)? {
            run.discarded += 1;
            run.events.discarded(|| self.path.view(node), why);
            return Ok(());
        }
        self.path.visit(run, node.clone(), self.open.len(), 0)?;
        run.events.visited(|| self.path.view(node))?;
        let result = self.visit(run, deadline, node);
        run.max_open = run.max_open.max(self.open.len());
        run.events.step_ended(result, &|most| self.view_open(most))
    }

    #[inline(always)]
    fn reason_to_discard(
        &mut self,
        run: &Run<'_, P>,
        node: &PathNode<P>,
    ) -> Result<Option<Discard>, Halt> {
        if self.bounds_f {
            let f = run.checked().f(&node.state, node.entry.g, node.entry.h)?;
            if f > self.f_limit || f >= self.best {
                self.note_over(Some(f));
                return Ok(Some(Discard::OverBound));
            }
        }
        let repeats = run.settings.prune_pop == PrunePop::Path && self.path.contains(&node.state);
        Ok(repeats.then_some(Discard::OnPath))
    }

    #[inline(always)]
    fn visit(
        &mut self,
        run: &mut Run<'_, P>,
        deadline: &Deadline,
        node: &PathNode<P>,
    ) -> Result<(), Halt> {
        if run.settings.goal_test == GoalTest::Pop && run.checked().is_goal(&node.state)? {
            if run.settings.algorithm == Algorithm::BranchAndBound {
                self.best = node.entry.g;
            }
            let result = run.found(self.path.solution());
            run.events.reached_goal(|| self.path.view(node));
            if run.settings.close_goal && run.has_enough_solutions() {
                run.events.close(&node.state);
            }
            return result;
        }
        run.events.close(&node.state);
        if Some(node.entry.depth) == self.depth_limit {
            self.status = Status::Cutoff;
            return Ok(());
        }
        run.expanded += 1;
        run.events.expanded(|| self.path.view(node));

        let first_child = self.open.len();
        let result = self.expand(run, deadline, node);
        let siblings = &mut self.open[first_child..];
        self.order.stack_siblings(siblings, |it| it.entry, |it| run.problem.label(&it.state));
        result
    }

    #[inline(always)]
    fn expand(
        &mut self,
        run: &mut Run<'_, P>,
        deadline: &Deadline,
        node: &PathNode<P>,
    ) -> Result<(), Halt> {
        if run.events.wants_detail() || run.settings.children != Children::Listed {
            return run.children(&node.state)?.into_iter().try_for_each(|candidate| {
                run.legal(candidate).map_or(Ok(()), |child| self.generate(run, node, child))
            });
        }
        // With nothing to sort or to show, the children go straight to the stack.
        let (problem, first_child, mut result) = (run.problem, self.open.len(), Ok(()));
        problem.try_successors(&node.state, deadline, |action, state, cost| {
            if !run.has_room_for(&state, self.open.len() - first_child) {
                result = Err(Halt::stopped(Limit::Memory));
            } else if result.is_ok() {
                result = self.generate(run, node, (action, state, cost));
            }
        })?;
        result.and(run.end_listing(self.open.len() - first_child, true))
    }

    /// Tests one child, and drops it or puts it on OPEN.
    #[inline(always)]
    fn generate(
        &mut self,
        run: &mut Run<'_, P>,
        parent: &PathNode<P>,
        (action, state, cost): Move<P>,
    ) -> Result<(), Halt> {
        let fate =
            if run.settings.goal_test == GoalTest::Generation && run.checked().is_goal(&state)? {
                Fate::Goal
            } else if self.path.prunes(run.settings.prune_child, &state) {
                Fate::OnPath
            } else {
                Fate::Added
            };
        let child = parent.child(run, (action, state, cost))?;
        if let Some(action) = &child.action {
            run.events.child(|| self.path.view(&child), action, fate);
        }
        match (fate, child.action) {
            (Fate::Goal, Some(action)) => {
                run.found(self.path.solution().then(action, child.state, child.entry.g))?;
            }
            (Fate::Added, action) => self.open.push(PathNode { action, ..child }),
            _ => {}
        }
        Ok(())
    }
}

//! The depth-first loop: dls, iddfs, idastar, branch and bound, and dfs when it needs no table.
//!
//! OPEN is a stack of the siblings that wait along the current path, so memory is proportional to
//! branching × depth.

mod descent;

use std::mem::take;

use super::children::Candidate;
use super::run::Run;
use super::trail::{Step, Trail};
use crate::algorithm::Algorithm;
use crate::checked::f_value;
use crate::conventions::{Children, GoalTest, PruneChild, PrunePop, Tie};
use crate::cost::Cost;
use crate::error::Halt;
use crate::observer::{Discard, Fate, Node};
use crate::outcome::{Limit, Solution, Status};
use crate::problem::Problem;
use crate::queue::{Entry, Order};
use crate::settings::Settings;

#[expect(clippy::struct_excessive_bools, reason = "settings, decoded once for the loop")]
pub(super) struct DepthFirst<'r, 'a, P: Problem> {
    run: &'r mut Run<'a, P>,
    open: Vec<Step<P>>,
    trail: Trail<P>,
    candidates: Vec<Candidate<P>>,
    order: Order,
    /// Whether a limit or a bound has hidden a part of the space.
    has_cutoff: bool,

    depth_limit: u32,
    /// Whether a node is discarded for its f.
    is_bounded: bool,
    /// The highest f that idastar allows.
    f_limit: P::Cost,
    /// The cost of the best solution so far, which branch and bound must beat.
    best: P::Cost,
    /// The lowest f that was discarded.
    lowest_over: P::Cost,

    tests_at_generation: bool,
    prune_child: PruneChild,
    prunes_at_pop: bool,
}

#[inline(always)]
fn lower<C: Cost>(one: C, other: C) -> C {
    if other < one { other } else { one }
}

fn list_open<'s, P: Problem>(
    settings: &Settings,
    trail: &'s Trail<P>,
    open: &'s [Step<P>],
) -> Vec<Node<'s, P::State>> {
    open.iter().rev().map(|step| trail.view(settings, step)).collect()
}

impl<'r, 'a, P: Problem> DepthFirst<'r, 'a, P> {
    pub(super) fn new(run: &'r mut Run<'a, P>, depth_limit: Option<u32>, f_limit: P::Cost) -> Self {
        let settings = run.settings;
        Self {
            run,
            open: Vec::new(),
            trail: Trail::new(settings),
            candidates: Vec::new(),
            order: Order::new(settings),
            has_cutoff: false,
            depth_limit: depth_limit.unwrap_or(u32::MAX),
            is_bounded: matches!(
                settings.algorithm,
                Algorithm::IdaStar | Algorithm::BranchAndBound
            ),
            f_limit,
            best: Cost::INFINITY,
            lowest_over: Cost::INFINITY,
            tests_at_generation: settings.goal_test == GoalTest::Generation,
            prune_child: settings.prune_child,
            prunes_at_pop: settings.prune_pop == PrunePop::Path,
        }
    }

    /// Searches until OPEN is empty. Gives the status, and the lowest f that was over the bound.
    pub(super) fn sweep(mut self) -> Result<(Status, P::Cost), Halt> {
        let settings = self.run.settings;
        let is_usual_idastar = self.f_limit < Cost::INFINITY
            && self.prune_child == PruneChild::Parent
            && settings.children == Children::Listed
            && (&*settings.first_ties, settings.last_tie) == (&[], Tie::Fifo);
        let end = if is_usual_idastar && self.run.watcher.is_none() {
            self.descend()
        } else {
            self.search()
        };
        end.map(|()| {
            (if self.has_cutoff { Status::Cutoff } else { Status::NoSolution }, self.lowest_over)
        })
    }

    fn search(&mut self) -> Result<(), Halt> {
        let root = Step::root(self.run)?;
        if self.tests_at_generation && self.run.is_goal(&root.state)? {
            return self.run.found(Solution::at(root.state));
        }
        self.open.push(root);
        self.run.max_open = 1;
        if let Some(watcher) = &mut self.run.watcher {
            watcher.started(self.run.bounds.last().copied(), &|| {
                list_open(self.run.settings, &self.trail, &self.open)
            });
        }
        while let Some(node) = self.open.pop() {
            self.step(&node)?;
        }
        Ok(())
    }

    /// Deals with one popped node.
    #[inline(always)]
    fn step(&mut self, node: &Step<P>) -> Result<(), Halt> {
        let settings = self.run.settings;
        self.trail.back_to(node.entry.depth);
        if let Some(why) = self.reason_to_discard(node)? {
            self.run.discarded += 1;
            if let Some(watcher) = &mut self.run.watcher {
                watcher.discarded(&self.trail.view(settings, node), why);
            }
            return Ok(());
        }
        self.trail.visit(self.run, node.clone(), self.open.len(), 0)?;
        if let Some(watcher) = &mut self.run.watcher {
            watcher.visited(&self.trail.view(settings, node))?;
        }
        let result = self.visit(node);
        self.run.max_open = self.run.max_open.max(self.open.len());
        match &mut self.run.watcher {
            Some(watcher) => {
                watcher.step_ended(result, &|| list_open(settings, &self.trail, &self.open))
            }
            None => result,
        }
    }

    #[inline(always)]
    fn reason_to_discard(&mut self, node: &Step<P>) -> Result<Option<Discard>, Halt> {
        if self.is_bounded && self.is_over_bound(&node.state, &node.entry)? {
            return Ok(Some(Discard::OverBound));
        }
        Ok((self.prunes_at_pop && self.trail.contains(&node.state)).then_some(Discard::OnPath))
    }

    /// Tests the node's f, and notes one that is over the bound.
    #[inline(always)]
    fn is_over_bound(&mut self, state: &P::State, entry: &Entry<P::Cost>) -> Result<bool, Halt> {
        let f = f_value(self.run.problem, state, entry.g, entry.h)?;
        let is_over = f > self.f_limit || f >= self.best;
        if is_over {
            self.has_cutoff = true;
            self.lowest_over = lower(self.lowest_over, f);
        }
        Ok(is_over)
    }

    #[inline(always)]
    fn visit(&mut self, node: &Step<P>) -> Result<(), Halt> {
        let settings = self.run.settings;
        if !self.tests_at_generation && self.run.is_goal(&node.state)? {
            if settings.algorithm == Algorithm::BranchAndBound {
                self.best = node.entry.g;
            }
            let result = self.run.found(self.trail.path());
            if let Some(watcher) = &mut self.run.watcher {
                watcher.reached_goal(
                    &self.trail.view(settings, node),
                    result.is_err() && settings.close_goal,
                );
            }
            return result;
        }
        if let Some(watcher) = &mut self.run.watcher {
            watcher.close(&node.state);
        }
        if node.entry.depth == self.depth_limit {
            self.has_cutoff = true;
            return Ok(());
        }
        self.run.expanded += 1;

        let first_child = self.open.len();
        let is_plain = self.run.watcher.is_none() && settings.children == Children::Listed;
        let result = if is_plain { self.expand_as_listed(node) } else { self.expand(node) };
        let (problem, siblings) = (self.run.problem, &mut self.open[first_child..]);
        self.order.stack_siblings(siblings, |step| step.entry, |step| problem.label(&step.state));
        result
    }

    /// [`Self::expand`] without a list of the children, which go from the problem straight to the stack.
    #[inline(always)]
    fn expand_as_listed(&mut self, node: &Step<P>) -> Result<(), Halt> {
        let (problem, deadline, below, mut result) =
            (self.run.problem, self.run.deadline, self.open.len(), Ok(()));
        problem.try_successors(&node.state, deadline, |action, state, cost| {
            if !self.run.has_room_for(&state, self.open.len() - below) {
                result = Err(Halt::stopped(Limit::Memory));
            } else if result.is_ok() {
                result = self.generate(node, action, state, cost);
            }
        })?;
        result?;
        self.run.end_listing(self.open.len() - below, true)
    }

    fn expand(&mut self, node: &Step<P>) -> Result<(), Halt> {
        if let Some(watcher) = &mut self.run.watcher {
            watcher.expanded(&self.trail.view(self.run.settings, node));
        }
        let mut candidates = take(&mut self.candidates);
        self.run.list_children(&node.state, &mut candidates)?;
        for candidate in candidates.drain(..) {
            if let Some((action, state, cost)) = self.run.legal(candidate) {
                self.generate(node, action, state, cost)?;
            }
        }
        self.candidates = candidates;
        Ok(())
    }

    /// Tests one child, and drops it or puts it on OPEN.
    #[inline(always)]
    fn generate(
        &mut self,
        parent: &Step<P>,
        action: P::Action,
        state: P::State,
        cost: P::Cost,
    ) -> Result<(), Halt> {
        let fate = if self.tests_at_generation && self.run.is_goal(&state)? {
            Fate::Goal
        } else if self.trail.prunes(self.prune_child, &state) {
            Fate::OnPath
        } else {
            Fate::Added
        };
        let child = parent.child(self.run, (action, state, cost))?;
        self.trail.show_child(self.run, &child, fate);
        match (fate, child.action) {
            (Fate::Goal, Some(action)) => {
                self.run.found(self.trail.path().then(action, child.state, child.entry.g))?;
            }
            (Fate::Added, action) => self.open.push(Step { action, ..child }),
            _ => {}
        }
        Ok(())
    }
}

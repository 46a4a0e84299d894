//! The path from the start to the current node, for the engines that keep no tree.

use super::path_set::PathSet;
use super::run::Run;
use super::watcher::view;
use crate::checked::path_cost;
use crate::conventions::{PruneChild, PrunePop};
use crate::cost::Cost;
use crate::error::Halt;
use crate::observer::{Fate, Node};
use crate::outcome::Solution;
use crate::problem::{Problem, SolutionOf};
use crate::queue::Entry;
use crate::settings::Settings;

/// A node that owns its state. Its parent is on the trail, one step up.
pub(super) struct Step<P: Problem> {
    pub(super) state: P::State,
    /// `None` for the start.
    pub(super) action: Option<P::Action>,
    pub(super) entry: Entry<P::Cost>,
}

impl<P: Problem> Clone for Step<P> {
    #[inline(always)]
    fn clone(&self) -> Self {
        Self { state: self.state.clone(), action: self.action.clone(), entry: self.entry }
    }
}

impl<P: Problem> Step<P> {
    pub(super) fn root(run: &Run<'_, P>) -> Result<Self, Halt> {
        let state = run.problem.start();
        Ok(Self { entry: run.root(&state)?, state, action: None })
    }

    /// Generates a child. Its id is the count of those generated, which only an observer reads.
    #[inline(always)]
    #[expect(
        clippy::cast_possible_truncation,
        reason = "ids may wrap round: few are in use at once"
    )]
    pub(super) fn child(
        &self,
        run: &mut Run<'_, P>,
        (action, state, cost): (P::Action, P::State, P::Cost),
    ) -> Result<Self, Halt> {
        run.generated += 1;
        let g = path_cost(run.problem, &state, self.entry.g, cost)?;
        let h = run.child_h((&self.state, self.entry.h), &action, &state)?;
        let entry = Entry { id: run.generated as u32, depth: self.entry.depth + 1, g, h };
        Ok(Self { state, action: Some(action), entry })
    }
}

pub(super) struct Trail<P: Problem> {
    steps: Vec<Step<P>>,
    /// Kept only if the pruning asks what is on the path.
    set: Option<PathSet>,
    /// How many of the first steps are known to begin the run's closest path.
    shared: usize,
}

impl<P: Problem> Trail<P> {
    pub(super) fn new(settings: &Settings) -> Self {
        let checks_path =
            settings.prune_child == PruneChild::Path || settings.prune_pop == PrunePop::Path;
        Self { steps: Vec::new(), set: checks_path.then(PathSet::new), shared: 0 }
    }

    #[inline(always)]
    pub(super) fn steps(&self) -> &[Step<P>] {
        &self.steps
    }

    /// Backtracks until the next step would have `depth`.
    #[inline(always)]
    pub(super) fn back_to(&mut self, depth: u32) {
        self.steps.truncate(depth as usize);
        self.shared = self.shared.min(depth as usize);
        if let Some(set) = &mut self.set {
            set.truncate(depth as usize);
        }
    }

    /// Counts the visit of a node whose parent is the last step, and makes it the last.
    /// Beside the trail, the engine holds `waiting` nodes and `other_bytes`.
    #[inline(always)]
    pub(super) fn visit(
        &mut self,
        run: &mut Run<'_, P>,
        step: Step<P>,
        waiting: usize,
        other_bytes: usize,
    ) -> Result<(), Halt> {
        let problem = run.problem;
        run.count_visit(|| {
            self.bytes(waiting, problem.heap_bytes(&step.state)).saturating_add(other_bytes)
        })?;
        if let Some(set) = &mut self.set {
            set.push(&step.state);
        }
        let h = step.entry.h;
        self.steps.push(step);
        if run.is_closest(h) {
            self.copy_to(run.closest.get_or_insert_with(|| Solution::at(problem.start())));
        }
        Ok(())
    }

    /// For the engines that end at their first goal: halts if the node just visited is one, and
    /// otherwise counts its expansion. `node` shows it to an observer.
    pub(super) fn test_and_close<'s>(
        &'s self,
        run: &mut Run<'_, P>,
        node: impl FnOnce() -> Node<'s, P::State>,
    ) -> Result<(), Halt> {
        let is_goal = self.steps.last().map_or(Ok(false), |step| run.is_goal(&step.state))?;
        if let Some(watcher) = &mut run.watcher {
            let node = node();
            watcher.visited(&node)?;
            if is_goal {
                watcher.reached_goal(&node, false);
            } else {
                watcher.close(node.state);
                watcher.expanded(&node);
            }
        }
        if is_goal {
            return run.found(self.path());
        }
        run.expanded += 1;
        Ok(())
    }

    /// Whether a step has `state`, under the settings that ask.
    #[inline(always)]
    pub(super) fn contains(&self, state: &P::State) -> bool {
        let is_at = |depth: usize| self.steps[depth].state == *state;
        self.set.as_ref().is_some_and(|set| set.contains(state, is_at))
    }

    /// The state of the step before the last.
    #[inline(always)]
    pub(super) fn way_back(&self) -> Option<&P::State> {
        self.steps.iter().nth_back(1).map(|step| &step.state)
    }

    /// Whether `rule` drops a child of the last step that has `state`.
    pub(super) fn prunes(&self, rule: PruneChild, state: &P::State) -> bool {
        match rule {
            PruneChild::Parent => self.way_back() == Some(state),
            PruneChild::Path => self.contains(state),
            _ => false,
        }
    }

    pub(super) fn path(&self) -> SolutionOf<P> {
        Solution {
            states: self.steps.iter().map(|step| step.state.clone()).collect(),
            actions: self.steps.iter().filter_map(|step| step.action.clone()).collect(),
            cost: self.steps.last().map_or(Cost::ZERO, |step| step.entry.g),
        }
    }

    /// Brings the closest path up to date. Copying only what differs keeps a long descent linear.
    #[cold]
    fn copy_to(&mut self, closest: &mut SolutionOf<P>) {
        closest.states.truncate(self.shared);
        closest.actions.truncate(self.shared.saturating_sub(1));
        for step in &self.steps[self.shared..] {
            closest.states.push(step.state.clone());
            closest.actions.extend(step.action.clone());
            closest.cost = step.entry.g;
        }
        self.shared = self.steps.len();
    }

    /// Shows a node whose parent is on the trail.
    pub(super) fn view<'s>(&'s self, settings: &Settings, step: &'s Step<P>) -> Node<'s, P::State> {
        let parent =
            step.entry.depth.checked_sub(1).and_then(|depth| self.steps.get(depth as usize));
        view(
            settings,
            &step.entry,
            &step.state,
            parent.map(|parent| (parent.entry.id, &parent.state)),
        )
    }

    /// Shows a child of the last step.
    pub(super) fn show_child(&self, run: &mut Run<'_, P>, child: &Step<P>, fate: Fate) {
        if let Some(action) = child.action.as_ref().filter(|_| run.wants_detail()) {
            run.show_child(self.view(run.settings, child), action, fate);
        }
    }

    /// The bytes of the trail, the closest path and `waiting` more nodes, if each state owns `owned`.
    fn bytes(&self, waiting: usize, owned: usize) -> usize {
        let set = self.set.as_ref().map_or(0, PathSet::bytes);
        let closest =
            self.shared.saturating_mul(size_of::<P::State>() + size_of::<P::Action>() + owned);
        (self.steps.len() + waiting)
            .saturating_mul(size_of::<Step<P>>() + owned)
            .saturating_add(set + closest)
    }
}

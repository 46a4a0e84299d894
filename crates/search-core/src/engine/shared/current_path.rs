//! The path from the start to the current node, for the engines that keep no tree.

use super::run::Run;
use crate::cost::Cost;
use crate::error::Halt;
use crate::observer::{Node, RawNode, Viewer};
use crate::outcome::Solution;
use crate::problem::{Move, Problem, SolutionOf};
use crate::queue::Entry;
use crate::settings::{PruneChild, Settings};
use crate::store::PathSet;

/// A node that owns its state. Its parent is on the path, one step up.
pub(crate) struct PathNode<P: Problem> {
    pub(crate) state: P::State,
    // Not the last field: rustc 1.95 then crashes on `Vec<Self>::into_iter` for a closure problem.
    pub(crate) entry: Entry<P::Cost>,
    /// `None` for a start.
    pub(crate) action: Option<P::Action>,
}

impl<P: Problem> Clone for PathNode<P> {
    #[inline(always)]
    fn clone(&self) -> Self {
        Self { state: self.state.clone(), action: self.action.clone(), entry: self.entry }
    }
}

impl<P: Problem> PathNode<P> {
    /// See [`Run::roots`].
    pub(crate) fn roots(run: &mut Run<'_, P>) -> Result<Vec<Self>, Halt> {
        let roots = run.roots()?.into_iter();
        Ok(roots.map(|(state, entry)| Self { state, action: None, entry }).collect())
    }

    /// Generates a child. Its id, which only an observer reads, counts the nodes before it.
    #[inline(always)]
    #[expect(
        clippy::cast_possible_truncation,
        reason = "ids may wrap round: few are in use at once"
    )]
    pub(crate) fn child(
        &self,
        run: &mut Run<'_, P>,
        (action, state, cost): Move<P>,
    ) -> Result<Self, Halt> {
        run.generated += 1;
        let g = run.checked().g(&state, self.entry.g, cost)?;
        let h = run.checked().child_h((&self.state, self.entry.h), &action, &state)?;
        let id = run.last_root.wrapping_add(run.generated as u32);
        let entry = Entry { id, depth: self.entry.depth + 1, g, h };
        Ok(Self { state, action: Some(action), entry })
    }
}

pub(crate) struct CurrentPath<P: Problem> {
    steps: Vec<PathNode<P>>,
    /// Kept only if the pruning asks what is on the path.
    set: Option<PathSet>,
    /// How many of the first steps are known to begin the run's closest path.
    shared: usize,
    viewer: Viewer,
}

impl<P: Problem> CurrentPath<P> {
    pub(crate) fn new(settings: &Settings) -> Self {
        let set = settings.prunes_by_path().then(PathSet::new);
        Self { steps: Vec::new(), set, shared: 0, viewer: Viewer::new(settings) }
    }

    #[inline(always)]
    pub(crate) fn steps(&self) -> &[PathNode<P>] {
        &self.steps
    }

    /// The node that was visited last, until the path backtracks.
    pub(crate) fn last(&self) -> Option<(&P::State, Entry<P::Cost>)> {
        self.steps.last().map(|step| (&step.state, step.entry))
    }

    /// Backtracks until the next step would have `depth`.
    #[inline(always)]
    pub(crate) fn back_to(&mut self, depth: u32) {
        self.steps.truncate(depth as usize);
        self.shared = self.shared.min(depth as usize);
        if let Some(set) = &mut self.set {
            set.truncate(depth as usize);
        }
    }

    /// Counts the visit of a node whose parent is the last step, and makes it the last.
    /// Beside the path, the engine holds `waiting` nodes and `other_bytes`.
    #[inline(always)]
    pub(crate) fn visit(
        &mut self,
        run: &mut Run<'_, P>,
        step: PathNode<P>,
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
            self.copy_to(&mut run.closest);
        }
        Ok(())
    }

    /// For the engines that end at their first goal: halts if the node just visited is one, and
    /// otherwise counts its expansion. `node` shows it to an observer.
    pub(crate) fn test_and_close<'s>(
        &'s self,
        run: &mut Run<'_, P>,
        node: impl Fn() -> Node<'s, P::State>,
    ) -> Result<(), Halt> {
        let Some(last) = self.steps.last() else { return Ok(()) };
        let is_goal = run.checked().is_goal(&last.state)?;
        run.events.visited(&node)?;
        if is_goal {
            run.events.reached_goal(node);
            return run.found(self.solution());
        }
        run.events.close(&last.state);
        run.events.expanded(node);
        run.expanded += 1;
        Ok(())
    }

    /// Whether the settings ask what is on the path.
    #[inline(always)]
    pub(crate) fn is_consulted(&self) -> bool {
        self.set.is_some()
    }

    /// Whether a step has `state`, under the settings that ask.
    #[inline(always)]
    pub(crate) fn contains(&self, state: &P::State) -> bool {
        let is_at = |depth: usize| self.steps[depth].state == *state;
        self.set.as_ref().is_some_and(|set| set.contains(state, is_at))
    }

    /// The state of the step before the last.
    #[inline(always)]
    pub(crate) fn parent_state(&self) -> Option<&P::State> {
        self.steps.iter().nth_back(1).map(|step| &step.state)
    }

    /// Whether `rule` drops a child of the last step that has `state`.
    pub(crate) fn prunes(&self, rule: PruneChild, state: &P::State) -> bool {
        match rule {
            PruneChild::Parent => self.parent_state() == Some(state),
            PruneChild::Path => self.contains(state),
            _ => false,
        }
    }

    pub(crate) fn solution(&self) -> SolutionOf<P> {
        Solution {
            states: self.steps.iter().map(|step| step.state.clone()).collect(),
            actions: self.steps.iter().filter_map(|step| step.action.clone()).collect(),
            cost: self.steps.last().map_or(Cost::ZERO, |step| step.entry.g),
        }
    }

    /// Brings the closest path up to date. Copying only what differs keeps a long descent linear.
    #[cold]
    fn copy_to(&mut self, closest: &mut Option<SolutionOf<P>>) {
        let closest = closest.get_or_insert_with(|| Solution::at(self.steps[0].state.clone()));
        closest.states.truncate(self.shared);
        closest.actions.truncate(self.shared.saturating_sub(1));
        for step in &self.steps[self.shared..] {
            closest.states.push(step.state.clone());
            closest.actions.extend(step.action.clone());
            closest.cost = step.entry.g;
        }
        self.shared = self.steps.len();
    }

    /// Shows a node whose parent is on the path.
    pub(crate) fn view<'s>(&'s self, node: &'s PathNode<P>) -> Node<'s, P::State> {
        let parent = node.entry.depth.checked_sub(1).and_then(|it| self.steps.get(it as usize));
        let parent = parent.map(|it| (it.entry.id, &it.state));
        RawNode { entry: &node.entry, state: &node.state, parent, viewer: &self.viewer }.view()
    }

    /// The top `most` of a stack of such nodes, and its length.
    pub(crate) fn view_stack<'s>(
        &'s self,
        stack: &'s [PathNode<P>],
        most: usize,
    ) -> (Vec<Node<'s, P::State>>, usize) {
        (stack.iter().rev().take(most).map(|node| self.view(node)).collect(), stack.len())
    }

    /// The bytes of the path, the closest path and `waiting` more nodes, if each state owns `owned`.
    fn bytes(&self, waiting: usize, owned: usize) -> usize {
        let set = self.set.as_ref().map_or(0, PathSet::bytes);
        let closest =
            self.shared.saturating_mul(size_of::<P::State>() + size_of::<P::Action>() + owned);
        (self.steps.len() + waiting)
            .saturating_mul(size_of::<PathNode<P>>() + owned)
            .saturating_add(set + closest)
    }
}

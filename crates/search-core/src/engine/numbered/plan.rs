//! What both AND-OR searches know of the states: their costs, their marked actions, and which are solved.

use rustc_hash::{FxHashMap, FxHashSet};

use super::space::{Action, Node, Space, State};
use crate::cost::Number;
use crate::error::Halt;
use crate::note::Note;
use crate::settings::{Childless, Combine};

#[derive(Default)]
pub(super) struct Plan {
    pub(super) estimates: FxHashMap<State, Number>,
    pub(super) marked: FxHashMap<State, Action>,
    pub(super) solved: FxHashSet<State>,
}

impl Plan {
    /// The cost of an action of `state`, all of whose targets have an estimate.
    pub(super) fn price(
        &self,
        space: &Space<'_>,
        state: State,
        action: &Action,
    ) -> Result<Number, Halt> {
        let mut combined = Number::ZERO;
        for (target, arc) in action.arcs() {
            let part = space.sum(state, arc, self.estimates[&target])?;
            combined = match space.settings.combine {
                Combine::Sum => space.sum(state, combined, part)?,
                Combine::Max if part > combined => part,
                Combine::Max => combined,
            };
        }
        space.sum(state, action.cost, combined)
    }

    pub(super) fn has_solved(&self, action: &Action) -> bool {
        action.targets().all(|target| self.solved.contains(&target))
    }

    pub(super) fn set_estimate(
        &mut self,
        space: &mut Space<'_>,
        state: State,
        cost: Number,
    ) -> Result<(), Halt> {
        if self.estimates.insert(state, cost) == Some(cost) {
            return Ok(());
        }
        space.note(&Note::Estimate(state, cost))
    }

    pub(super) fn mark(
        &mut self,
        space: &mut Space<'_>,
        state: State,
        action: &Action,
    ) -> Result<(), Halt> {
        if self.marked.get(&state).is_some_and(|marked| marked.place == action.place) {
            return Ok(());
        }
        self.marked.insert(state, action.clone());
        space.note_action(Note::Marked, state, action)
    }

    /// Gives a state its final cost. It is solved, unless that is infinite.
    pub(super) fn settle(
        &mut self,
        space: &mut Space<'_>,
        state: State,
        cost: Number,
    ) -> Result<bool, Halt> {
        self.set_estimate(space, state, cost)?;
        if cost.is_finite() && self.solved.insert(state) {
            space.note(&Note::Solved(state))?;
        }
        Ok(cost.is_finite())
    }

    /// The same for a state that has no actions and is not a goal.
    pub(super) fn settle_childless(
        &mut self,
        space: &mut Space<'_>,
        state: State,
    ) -> Result<bool, Halt> {
        let cost = match space.settings.childless {
            Childless::Dead => Number::INFINITY,
            Childless::Zero => Number::ZERO,
            Childless::H => space.problem.h(state)?,
        };
        self.settle(space, state, cost)
    }

    /// The start and the states under the marked actions, depth first. Only the states that
    /// `is_wanted` accepts are listed and followed.
    pub(super) fn under_marks(
        &self,
        start: State,
        is_wanted: impl Fn(State) -> bool,
    ) -> Vec<State> {
        let (mut listed, mut seen, mut stack) = (Vec::new(), FxHashSet::default(), vec![start]);
        while let Some(state) = stack.pop() {
            if is_wanted(state) && seen.insert(state) {
                listed.push(state);
                stack.extend(self.marked.get(&state).into_iter().flat_map(|it| it.targets().rev()));
            }
        }
        listed
    }

    /// Leaves the plan for the start, which is solved, in `space`.
    pub(super) fn report(&self, space: &mut Space<'_>) {
        for state in self.under_marks(space.start, |_| true) {
            if let Some(action) = self.marked.get(&state) {
                let place = space.found.place_of(state);
                space.found.plan.push((place, action.place));
            }
        }
        space.found.facts.plan_cost = self.estimates.get(&space.start).copied();
    }

    pub(super) fn bytes(&self) -> usize {
        self.estimates.capacity() * size_of::<(State, Number)>()
            + self.marked.capacity() * 2 * size_of::<(State, Action)>()
            + self.solved.capacity() * size_of::<State>()
    }
}

/// The node for a target of `parent`. A node of an AND-OR graph has no single path, so its g is 0.
pub(super) fn target_node(space: &mut Space<'_>, parent: &Node, state: State, h: Number) -> Node {
    let (id, depth) = (space.new_id(), parent.depth.saturating_add(1));
    Node { id, state, parent: Some((parent.id, parent.state)), depth, g: Number::ZERO, h, f: h }
}

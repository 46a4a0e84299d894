//! LRTA*: walk toward the lowest estimate, and learn a better estimate for each state that is left.
//!
//! ```text
//! for each trial, from the start:
//!     until the state is a goal:
//!         score each action: its cost + H(its target)
//!         take the first action of lowest score
//!         H(state) = the lowest score
//! ```

use indexmap::IndexMap;
use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::space::{Action, Node, Space, State};
use crate::cost::Number;
use crate::engine::shared::order;
use crate::error::Halt;
use crate::note::Note;
use crate::observer::Fate;
use crate::outcome::Status;
use crate::settings::{Trials, Untried};

type Estimates = IndexMap<State, Number, FxBuildHasher>;

pub(crate) fn search(space: &mut Space<'_>) -> Result<Status, Halt> {
    let mut agent = Agent::default();
    let end = agent.make_trials(space);
    space.found.facts.estimates = Some(by_place(space, &agent.learned));
    end
}

#[derive(Default)]
struct Agent {
    /// H, where it is not the heuristic.
    learned: Estimates,
    /// The actions that have been taken, each with its state. Only an optimistic agent keeps them.
    taken: FxHashSet<(State, usize)>,
    /// Whether this trial has learned anything.
    has_learned: bool,
    /// The memory of the trials that are over.
    trial_bytes: usize,
}

impl Agent {
    fn make_trials(&mut self, space: &mut Space<'_>) -> Result<Status, Halt> {
        loop {
            self.has_learned = false;
            let Some(actions) = self.walk(space)? else { return Ok(Status::Stuck) };
            let is_last = match space.settings.trials {
                Trials::Count(count) => space.found.facts.trials.len() >= count as usize,
                Trials::Converge => !self.has_learned,
            };
            if is_last {
                space.found.path = Some((space.start, actions));
                return Ok(Status::Solved);
            }
        }
    }

    /// One trial. Gives the places of its actions, if it reaches a goal.
    fn walk(&mut self, space: &mut Space<'_>) -> Result<Option<Vec<usize>>, Halt> {
        let mut node = space.root(self.estimate(space, space.start)?);
        space.begin(&node)?;
        let (mut states, mut actions) = (vec![node.state], Vec::new());
        while !space.visit(&node, self.bytes(states.len()))? {
            let Some((place, next)) = self.leave(space, &node)? else {
                return space.end_step(&[]).map(|()| None);
            };
            space.end_step(&[next])?;
            actions.push(place);
            states.push(next.state);
            node = next;
        }
        let left = states[..actions.len()].iter().map(|state| (*state, self.learned[state]));
        let learned = by_place(space, &left.collect());
        let path = states.into_iter().map(|state| space.found.place_of(state)).collect_vec();
        let trial = (path, node.g, learned);
        // A report copies the trials.
        self.trial_bytes +=
            2 * (size_of_val(&trial) + size_of_val(&*trial.0) + size_of_val(&*trial.2));
        space.found.facts.trials.push(trial);
        space.end_step(&[]).map(|()| Some(actions))
    }

    /// Chooses an action and updates H. Gives the place of the action, and the node that it leads to.
    fn leave(&mut self, space: &mut Space<'_>, node: &Node) -> Result<Option<(usize, Node)>, Halt> {
        let (state, actions) = (node.state, space.expand(node)?);
        let mut scores: Vec<_> =
            actions.iter().map(|it| self.score(space, state, it)).try_collect()?;
        let Some(best) = scores.iter().position_min_by(order) else { return Ok(None) };
        let mut next = *node;
        for (index, (action, &f)) in actions.iter().zip(&scores).enumerate() {
            let h = self.estimate(space, action.target)?;
            let child = Node { f, ..space.child(node, (action.target, action.cost), h)? };
            if index == best {
                next = child;
            }
            space.show_child(
                &child,
                action.place,
                if index == best { Fate::Added } else { Fate::NotChosen },
            )?;
        }

        if space.settings.untried == Untried::Optimistic {
            self.has_learned |= self.taken.insert((state, actions[best].place));
            scores[best] = self.score(space, state, &actions[best])?;
        }
        let lowest = scores.into_iter().min_by(order).unwrap_or(node.h);
        self.has_learned |= lowest != node.h;
        self.learned.insert(state, lowest);
        space.note(&Note::Estimate(state, lowest))?;
        // The action may lead back to the same state.
        next.h = self.estimate(space, next.state)?;
        Ok(Some((actions[best].place, next)))
    }

    fn score(&self, space: &Space<'_>, state: State, action: &Action) -> Result<Number, Halt> {
        if space.settings.untried == Untried::Optimistic
            && !self.taken.contains(&(state, action.place))
        {
            return space.problem.h(state);
        }
        space.sum(action.target, action.cost, self.estimate(space, action.target)?)
    }

    /// H.
    fn estimate(&self, space: &Space<'_>, state: State) -> Result<Number, Halt> {
        self.learned.get(&state).map_or_else(|| space.problem.h(state), |&learned| Ok(learned))
    }

    /// Its memory, during a walk of this length.
    fn bytes(&self, length: usize) -> usize {
        self.learned.capacity() * 2 * size_of::<(State, Number)>()
            + (self.taken.capacity() + 2 * length) * size_of::<(State, usize)>()
            + self.trial_bytes
    }
}

fn by_place(space: &mut Space<'_>, estimates: &Estimates) -> Vec<(usize, Number)> {
    estimates.iter().map(|(&state, &estimate)| (space.found.place_of(state), estimate)).collect()
}

//! Online depth-first search: an agent that must walk back to backtrack.
//!
//! ```text
//! until the state is a goal:
//!     if it has an untried action: take the first, and push the state on the target's stack
//!     else if its stack is not empty: pop a state, and take the first action that leads there
//!     else: stop
//! ```

use rustc_hash::FxHashMap;

use super::space::{Action, Space, State};
use crate::error::Halt;
use crate::note::Note;
use crate::observer::Fate;
use crate::outcome::Status;

/// What the agent knows of a state.
#[derive(Default)]
struct Known {
    /// `None` until the agent has been there.
    actions: Option<Vec<Action>>,
    /// How many of them have been tried.
    tried: usize,
    /// The states from which the agent came here, and to which it has not yet gone back.
    stack: Vec<State>,
}

pub(crate) fn search(space: &mut Space<'_>) -> Result<Status, Halt> {
    let mut known = FxHashMap::<State, Known>::default();
    let (mut walk, mut untried, mut action_bytes) = (Vec::new(), 0, 0);
    let mut node = space.root(space.problem.h(space.start)?);
    space.begin(&node)?;
    while !space.visit(&node, action_bytes + known.capacity() * size_of::<(State, Known)>())? {
        let here = known.entry(node.state).or_default();
        if here.actions.is_none() {
            let actions = here.actions.insert(space.expand(&node)?);
            untried += actions.len();
            // Each action is on a stack once, and in the walk at most twice.
            action_bytes += actions.len() * (size_of::<Action>() + 3 * size_of::<State>());
        }
        let actions = here.actions.as_deref().unwrap_or_default();
        let action = if let Some(action) = actions.get(here.tried).cloned() {
            (here.tried, untried) = (here.tried + 1, untried - 1);
            known.entry(action.target).or_default().stack.push(node.state);
            action
        } else {
            let back = here.stack.pop();
            let Some(action) = actions.iter().find(|action| Some(action.target) == back) else {
                space.end_step(&[])?;
                let has_tried_all = back.is_none() && untried == 0;
                return Ok(if has_tried_all { Status::NoSolution } else { Status::Stuck });
            };
            space.note(&Note::Backtracked)?;
            action.clone()
        };
        walk.push(action.place);
        node = space.child(&node, (action.target, action.cost), space.problem.h(action.target)?)?;
        space.show_child(&node, action.place, Fate::Added)?;
        space.end_step(&[node])?;
    }
    space.found.path = Some((space.start, walk));
    space.end_step(&[]).map(|()| Status::Solved)
}

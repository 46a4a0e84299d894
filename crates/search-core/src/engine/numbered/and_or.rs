//! Depth-first AND-OR search, with its calls on a stack of its own.
//!
//! ```text
//! solve(state):
//!     visit the state
//!     if it is a goal, or was solved before: succeed
//!     if it is on the path: fail
//!     for each action:
//!         if solve(target) succeeds for each of its targets: mark the action, and succeed
//!     fail
//! ```

use rustc_hash::FxHashSet;

use super::plan::{Plan, target_node};
use super::space::{Action, Node, Space, State};
use crate::cost::Number;
use crate::error::Halt;
use crate::note::Note;
use crate::observer::Fate;
use crate::outcome::Status;

pub(crate) fn search(space: &mut Space<'_>) -> Result<Status, Halt> {
    let mut calls = Calls::default();
    let root = space.root(space.problem.h(space.start)?);
    space.begin(&root)?;
    let mut next = Some(root);
    while let Some(node) = next {
        let answer = calls.enter(space, &node)?;
        next = calls.go_on(space, answer)?;
        space.end_step(next.as_slice())?;
    }
    if !calls.plan.solved.contains(&root.state) {
        return Ok(Status::NoSolution);
    }
    calls.plan.report(space);
    Ok(Status::Solved)
}

/// A call that is trying the actions of its state.
struct Call {
    node: Node,
    actions: Vec<Action>,
    /// How many actions have failed.
    failed: usize,
    /// How many targets of the next action have succeeded.
    succeeded: usize,
}

#[derive(Default)]
struct Calls {
    stack: Vec<Call>,
    path: FxHashSet<State>,
    plan: Plan,
    action_bytes: usize,
}

impl Calls {
    /// Begins a call. Gives whether it succeeds, if that is known without trying its actions.
    fn enter(&mut self, space: &mut Space<'_>, node: &Node) -> Result<Option<bool>, Halt> {
        let state = node.state;
        let stack_bytes = self.stack.capacity() * (size_of::<Call>() + 2 * size_of::<State>());
        let succeeds = if space.visit(node, stack_bytes + self.action_bytes + self.plan.bytes())? {
            self.plan.settle(space, state, Number::ZERO)?
        } else if self.plan.solved.contains(&state) || self.path.contains(&state) {
            self.plan.solved.contains(&state)
        } else {
            let actions = space.expand(node)?;
            if !actions.is_empty() {
                return self.push(space, node, actions).map(|()| None);
            }
            self.plan.settle_childless(space, state)?
        };
        if !succeeds {
            space.note(&Note::Failed(state))?;
        }
        Ok(Some(succeeds))
    }

    fn push(
        &mut self,
        space: &mut Space<'_>,
        node: &Node,
        actions: Vec<Action>,
    ) -> Result<(), Halt> {
        for action in &actions {
            self.action_bytes += action.bytes();
            space.note_action(Note::Listed, node.state, action)?;
            for target in action.targets() {
                let child = target_node(space, node, target, space.problem.h(target)?);
                space.show_child(&child, action.place, Fate::Added)?;
            }
        }
        self.path.insert(node.state);
        self.stack.push(Call { node: *node, actions, failed: 0, succeeded: 0 });
        Ok(())
    }

    /// Hands the `answer` of a call to its caller, and returns from calls until one has another
    /// target to try. Gives that target.
    fn go_on(
        &mut self,
        space: &mut Space<'_>,
        mut answer: Option<bool>,
    ) -> Result<Option<Node>, Halt> {
        while let Some(call) = self.stack.last_mut() {
            match answer {
                Some(true) => call.succeeded += 1,
                Some(false) => (call.failed, call.succeeded) = (call.failed + 1, 0),
                None => {}
            }
            let (state, action) = (call.node.state, call.actions.get(call.failed));
            answer = Some(action.is_some());
            if let Some(action) = action {
                if let Some(target) = action.targets().nth(call.succeeded) {
                    return Ok(Some(target_node(
                        space,
                        &call.node,
                        target,
                        space.problem.h(target)?,
                    )));
                }
                self.plan.mark(space, state, action)?;
                self.plan.settle(space, state, self.plan.price(space, state, action)?)?;
            } else {
                space.note(&Note::Failed(state))?;
            }
            self.action_bytes -= call.actions.iter().map(Action::bytes).sum::<usize>();
            self.path.remove(&state);
            self.stack.pop();
        }
        Ok(None)
    }
}

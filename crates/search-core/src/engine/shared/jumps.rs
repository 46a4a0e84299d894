//! What `jps` adds to A*: a node's children are the problem's jumps, and a path is filled in at the end.

use crate::error::{Error, Halt, Reason};
use crate::outcome::Solution;
use crate::problem::{Problem, SolutionOf};
use crate::settings::Deadline;

/// Lets the problem get ready, or refuse.
pub(crate) fn prepare_jumps<P: Problem>(problem: &P, deadline: &Deadline) -> Result<(), Halt> {
    let result = problem.prepare_jumps(deadline).map_err(Halt::from);
    let Some(Reason::Failed(why)) = Halt::reason_of(&result) else { return result };
    let message = format!("jps cannot search this problem: {why}; use astar instead");
    Err(Error::settings("algorithm", message).into())
}

/// A path of jumps, as single steps.
#[cold]
pub(super) fn in_single_steps<P: Problem>(problem: &P, jumps: &SolutionOf<P>) -> SolutionOf<P> {
    let (mut states, mut actions) = (vec![jumps.states[0].clone()], Vec::new());
    for ([from, to], action) in jumps.states.array_windows().zip(&jumps.actions) {
        problem.jumped_over(from, action, to, |state| states.push(state));
        states.push(to.clone());
        actions.resize(states.len() - 1, action.clone());
    }
    Solution { states, actions, cost: jumps.cost }
}

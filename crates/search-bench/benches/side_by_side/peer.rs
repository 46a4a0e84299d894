//! Our problems as `pathfinding` takes them, and as a user would first write them.
//!
//! The peer calls the very successor functions that our engines call, through an array on the stack.

use arrayvec::ArrayVec;
use search_core::Problem;

/// At most `N` children, each made by `child`.
#[inline(always)]
pub(crate) fn children<const N: usize, P: Problem, T>(
    problem: &P,
    state: &P::State,
    child: impl Fn(P::Action, P::State, P::Cost) -> T,
) -> ArrayVec<T, N> {
    let mut children = ArrayVec::new();
    problem.successors(state, |action, state, cost| children.push(child(action, state, cost)));
    children
}

/// A problem without its index, its incremental heuristic or any other optional hook.
pub(crate) struct Unhooked<'a, P>(pub(crate) &'a P);

impl<P: Problem> Problem for Unhooked<'_, P> {
    type State = P::State;
    type Action = P::Action;
    type Cost = P::Cost;

    fn start(&self) -> P::State {
        self.0.start()
    }

    fn is_goal(&self, state: &P::State) -> bool {
        self.0.is_goal(state)
    }

    fn successors(&self, state: &P::State, emit: impl FnMut(P::Action, P::State, P::Cost)) {
        self.0.successors(state, emit);
    }

    fn heuristic(&self, state: &P::State) -> P::Cost {
        self.0.heuristic(state)
    }
}

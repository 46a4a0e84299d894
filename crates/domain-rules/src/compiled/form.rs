//! What differs between the two ways of holding a state.

use std::fmt::Debug;
use std::hash::Hash;

use search_core::{Deadline, Decimal, Fault};

use crate::ground::Encoding;
use crate::rules::Rules;

/// A type of state, and the quickest way to find its moves.
pub(crate) trait Form: Send + Sync + 'static {
    type State: Clone + Eq + Hash + Debug + Send + Sync;
    /// Stands for an index into the puzzle's moves.
    type Action: Copy + Debug;

    fn action(index: usize) -> Self::Action;
    fn index(action: Self::Action) -> usize;

    fn start(&self) -> Self::State;

    /// Writes what each cell holds. `cells` may be longer than the state.
    fn write_cells(&self, state: &Self::State, cells: &mut [i64]);

    /// The state whose cells hold these values. `None` in a form that has only the reachable states.
    fn of_cells(&self, _cells: &[i64]) -> Option<Self::State> {
        None
    }

    /// The state that a state of the puzzle's task stands for.
    fn of_task(&self, encoding: &Encoding, state: &[u8]) -> Self::State;

    /// Writes the value of each of the task's variables. It is false if the task has no such state,
    /// which never happens for a state that a search has found.
    fn to_task(&self, encoding: &Encoding, state: &Self::State, into: &mut [u8]) -> bool;

    fn heap_bytes(&self, state: &Self::State) -> usize;

    /// As [`Problem::index_len`](search_core::Problem::index_len).
    fn state_count(&self) -> Option<usize> {
        None
    }

    /// As [`Problem::index`](search_core::Problem::index).
    fn state_number(&self, _state: &Self::State) -> usize {
        usize::MAX
    }

    /// The puzzle's heuristic, if it is known without the evaluator.
    fn quick_heuristic(&self, _state: &Self::State) -> Option<Decimal> {
        None
    }

    fn successors(
        &self,
        rules: &Rules,
        state: &Self::State,
        deadline: &Deadline,
        emit: impl FnMut(Self::Action, Self::State, Decimal),
    ) -> Result<(), Fault>;

    fn is_goal(
        &self,
        rules: &Rules,
        state: &Self::State,
        deadline: &Deadline,
    ) -> Result<bool, Fault>;
}

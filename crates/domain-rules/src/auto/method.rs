//! What `auto` needs from each way of solving a task.

use search_core::{Decimal, Fault};

/// Asks the evaluator whether a state of the task is a goal. A method calls it only if the task's goal is
/// not exact, and only for a state that passes one of its cases.
pub(super) type IsGoal<'a> = &'a (dyn Fn(&[u8]) -> Result<bool, Fault> + Sync);

/// An optimal search that works in short turns. The limits are checked between two turns.
pub(super) trait Method: Send {
    /// Works for a few milliseconds at most. Only the growth of a large table may take longer.
    fn turn(&mut self, turn: &Turn) -> Result<Progress, Fault>;

    /// Whether its next turn could use more than one thread.
    fn can_share_work(&self) -> bool;

    /// The memory that it holds.
    fn bytes(&self) -> usize;

    /// How many states it has expanded, and how many children it has generated.
    fn counts(&self) -> (u64, u64);

    /// It has proved that no solution costs less.
    fn lower_bound(&self) -> Decimal;

    /// What it does, in words for the report: "breadth-first search from both ends".
    fn description(&self) -> String;
}

pub(super) struct Turn {
    /// The bytes that the method may take, beside those that it holds.
    pub(super) room: usize,
    /// The threads that it may keep busy, its own included.
    pub(super) threads: usize,
    /// The highest lower bound of the other methods. `None` if no other is still working.
    pub(super) others_bound: Option<Decimal>,
}

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Progress {
    Working,
    /// The states of a cheapest path, from the start to a goal.
    Solved(Vec<Vec<u8>>),
    /// It is proved that there is no solution.
    NoSolution,
    /// It was about to expand this state, which can be reached, and which has one of the task's faults.
    Faulty(Vec<u8>),
    /// It cannot go on without more room. It has changed nothing, and may be given another turn.
    NeedsRoom,
    /// It expects another method to finish first. It is given more turns only if no other is left.
    Yields,
}

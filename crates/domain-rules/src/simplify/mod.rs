//! Rewrites a task into one with fewer states, or with simpler moves, and the same optimal costs.

mod pieces;
#[cfg(test)]
mod tests;

use self::pieces::{Pieces, look_alike};
use crate::task::Task;

/// A task in which groups of interchangeable pieces have become one bit for each place.
///
/// One of its states stands for all the states that differ only in which piece is where. Its moves are
/// in no particular order, and several moves with one source may be possible in a state.
#[derive(Clone, Debug)]
pub(crate) struct Simplified {
    pub(crate) task: Task,
    /// In the order in which they were replaced.
    groups: Vec<Pieces>,
}

impl Simplified {
    /// Replaces the `unordered` lists that allow it. Each state then stands for exactly one.
    pub(crate) fn unordered_lists(task: &Task) -> Self {
        let mut simplified = Self { task: task.clone(), groups: Vec::new() };
        simplified.replace_each(|task| task.sorted.clone());
        simplified
    }

    /// Also replaces the pieces that the rules treat alike without saying so.
    pub(crate) fn all_pieces(task: &Task) -> Self {
        let mut simplified = Self::unordered_lists(task);
        if task.goal.is_exact {
            simplified.replace_each(look_alike);
        }
        simplified
    }

    /// Each replacement renumbers the variables, so the candidates are then found again.
    fn replace_each(&mut self, candidates: impl Fn(&Task) -> Vec<Vec<usize>>) {
        while let Some((pieces, task)) = candidates(&self.task)
            .into_iter()
            .find_map(|members| Pieces::replace(&self.task, members))
        {
            self.task = task;
            self.groups.push(pieces);
        }
    }

    /// The number of pieces in each group that was replaced.
    pub(crate) fn group_sizes(&self) -> impl Iterator<Item = usize> {
        self.groups.iter().map(Pieces::len)
    }

    /// The state that stands for a state of the original task.
    pub(crate) fn encode(&self, state: &[u8]) -> Vec<u8> {
        self.groups.iter().fold(state.to_vec(), |state, pieces| pieces.encode(&state))
    }

    /// A state of the original task, with the pieces of each group in rising order. `None` if a group
    /// has the wrong number of bits set, which never happens in a state that can be reached.
    pub(crate) fn decode(&self, state: &[u8]) -> Option<Vec<u8>> {
        self.groups.iter().rev().try_fold(state.to_vec(), |state, pieces| pieces.decode(&state))
    }
}

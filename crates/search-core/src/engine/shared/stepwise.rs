//! What a loop must offer so that it can be paused between two steps.

use std::ops::ControlFlow::{self, Break, Continue};

use super::run::Run;
use crate::error::Halt;
use crate::observer::Node;
use crate::outcome::Status;
use crate::problem::Problem;
use crate::queue::Entry;

/// A search between two steps. It borrows nothing, so its owner may take the next step at any time.
pub(crate) trait Stepwise<P: Problem> {
    /// Makes at most one visit, or else gives the status with which the search ends.
    fn step(&mut self, run: &mut Run<'_, P>) -> Result<ControlFlow<Status>, Halt>;

    /// The node that the last step visited, if it made a visit.
    fn visited(&self) -> Option<(&P::State, Entry<P::Cost>)>;

    /// The first `most` nodes of OPEN as an observer sees them, and the length of OPEN.
    fn view_open(&self, most: usize) -> (Vec<Node<'_, P::State>>, usize);

    /// Leaves in `run` what the search has found, after the last step had the result `end`.
    fn finish(&self, _run: &mut Run<'_, P>, end: Result<Status, Halt>) -> Result<Status, Halt> {
        end
    }

    /// Takes steps until the search is over.
    fn run_to_end(&mut self, run: &mut Run<'_, P>) -> Result<Status, Halt> {
        let end = loop {
            match self.step(run) {
                Ok(Continue(())) => {}
                Ok(Break(status)) => break Ok(status),
                Err(halt) => break Err(halt),
            }
        };
        self.finish(run, end)
    }
}

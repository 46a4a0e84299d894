//! Two bits for each state of a problem with a perfect index: whether it was reached, and whether it is closed.
//!
//! Where the first path to a state wins, that is all that a search asks. The table is 16 times smaller than
//! one of nodes, so much more of it stays in the cache.

use super::indexed::{Indexed, NodeOnly, PAGE_BYTES, bad_index};
use crate::error::Halt;
use crate::problem::Problem;
use crate::settings::Limits;

const STATES_IN_A_BYTE: usize = 4;
const REACHED: u8 = 1;
const CLOSED: u8 = 2;

pub(crate) struct StateMarks {
    bytes: Vec<u8>,
    len: usize,
}

impl StateMarks {
    /// A table for `problem`, if it has an index that is worth using.
    pub(crate) fn new<P: Problem>(problem: &P, limits: &Limits) -> Option<Self> {
        let len = Indexed::<NodeOnly>::len_for(problem, limits)?;
        Some(Self { bytes: vec![0; len.div_ceil(STATES_IN_A_BYTE)], len })
    }

    /// Whether the state is closed, or `None` if it has not been reached.
    #[inline(always)]
    pub(crate) fn is_closed<P: Problem>(&self, problem: &P, state: &P::State) -> Option<bool> {
        let index = problem.index(state);
        let marks = self.bytes.get(index / STATES_IN_A_BYTE)? >> shift(index);
        (marks & REACHED != 0).then_some(marks & CLOSED != 0)
    }

    #[inline(always)]
    pub(crate) fn reach<P: Problem>(&mut self, problem: &P, state: &P::State) -> Result<(), Halt> {
        let index = problem.index(state);
        if index >= self.len {
            return Err(bad_index(problem, state.clone(), self.len));
        }
        self.mark(index, REACHED);
        Ok(())
    }

    #[inline(always)]
    pub(crate) fn close<P: Problem>(&mut self, problem: &P, state: &P::State) {
        self.mark(problem.index(state), CLOSED);
    }

    #[inline(always)]
    fn mark(&mut self, index: usize, mark: u8) {
        if let Some(byte) = self.bytes.get_mut(index / STATES_IN_A_BYTE) {
            *byte |= mark << shift(index);
        }
    }

    /// Each of the `nodes` touches about one page at most.
    pub(crate) fn bytes(&self, nodes: usize) -> usize {
        self.bytes.len().min(nodes.saturating_mul(PAGE_BYTES))
    }
}

#[inline(always)]
fn shift(index: usize) -> usize {
    index % STATES_IN_A_BYTE * 2
}

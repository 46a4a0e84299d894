//! What the loop asks the processor to fetch before it is needed. No result depends on any of it.

use std::hint::cold_path;

use super::Sweep;
use crate::problem::Problem;
use crate::queue::{Entry, Queue};
use crate::store::{Mark, Table};

/// While OPEN is shorter than this, any node's turn comes soon.
const SHORT_OPEN: usize = 4096;
/// Indexes that lie farther apart than this are not taken for a grid's.
const LONGEST_ROW: i64 = 1 << 16;

#[inline(always)]
fn prefetch<P: Problem, T: Table<P>>(problem: &P, reached: &T, state: &P::State) {
    problem.prefetch(state, |child| reached.prefetch(T::key(problem, child)));
}

impl<P: Problem, T: Table<P>, Q: Queue<P::Cost>, const PLAIN: bool> Sweep<'_, '_, P, T, Q, PLAIN> {
    /// Whether a node's data is fetched as it joins OPEN, and not as it nears the front.
    #[inline(always)]
    fn reads_ahead_at_once(&self) -> bool {
        T::IS_PRICED && self.open_len < SHORT_OPEN
    }

    #[inline(always)]
    pub(super) fn read_ahead(&self, state: &P::State) {
        if self.reads_ahead_at_once() {
            prefetch(self.problem, self.reached, state);
        }
    }

    #[inline(always)]
    pub(super) fn pop(&mut self) -> Option<Entry<P::Cost>> {
        let is_unread = !self.reads_ahead_at_once();
        let (problem, tree, reached) = (self.problem, &*self.tree, &*self.reached);
        self.open.pop_with(
            move |node| tree.has(node, Mark::OffOpen),
            |soon| {
                if is_unread {
                    let states = soon.iter().rev().map(|node| tree.state(node.id));
                    // The first pass waits for no child, and so has more cache misses under way at once.
                    states.clone().for_each(|state| problem.prefetch(state, |_| {}));
                    states.for_each(|state| prefetch(problem, reached, state));
                }
            },
        )
    }

    /// Whether a child's slot may lie anywhere, and not within a row of its parent's as on a grid.
    #[inline(always)]
    pub(super) fn slots_are_scattered(&self) -> bool {
        !T::IS_INDEXED || self.stride > LONGEST_ROW
    }

    /// Learns the length of a row. A best-first run also fetches the slots above and below a new node's.
    #[inline(always)]
    pub(super) fn read_rows_ahead(&mut self, parent_key: u64, key: u64) {
        if self.slots_are_scattered() {
            return;
        }
        let jump = key.wrapping_sub(parent_key).cast_signed();
        if jump > self.stride {
            cold_path();
            self.stride = jump;
        }
        if T::IS_PRICED {
            self.reached.prefetch(key.wrapping_add_signed(self.stride));
            self.reached.prefetch(key.wrapping_add_signed(self.stride.wrapping_neg()));
        }
    }
}

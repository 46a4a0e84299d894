//! The machine's working space, which is reused so that no expression allocates once it has grown.

use super::flood::Flood;
use crate::code::Lifetime;
use crate::limits::STEPS;

#[derive(Debug, Default)]
pub(crate) struct Memory {
    /// The cells of the state, then a slot for each `let` and each name of a `for`.
    pub(crate) slots: Vec<i64>,
    /// For each slot, the time at which its `let` was evaluated or its cell was set.
    pub(crate) stamps: Vec<u64>,
    /// The lists made so far in this state.
    pub(crate) heap: Vec<i64>,
    /// The items of lists still being made, the innermost list's last.
    pub(crate) pending: Vec<i64>,
    /// The cells that the current move sets, and the child's cells.
    pub(crate) written: Vec<usize>,
    pub(crate) next: Vec<i64>,
    pub(super) flood: Flood,
    /// The steps that this memory has ever served.
    pub(crate) steps: u64,
    pub(super) allowed: u64,
    pub(super) last_step: u64,
    pub(super) next_poll: u64,
    state_time: u64,
    move_time: u64,
}

impl Memory {
    /// Makes room for `count` slots, keeping those that there are.
    #[inline]
    pub(crate) fn reserve(&mut self, count: usize) {
        if self.slots.len() < count {
            self.slots.resize(count, 0);
            self.stamps.resize(count, 0);
            self.next.resize(count, 0);
        }
    }

    /// Forgets every `let`.
    #[inline]
    pub(crate) fn begin_state(&mut self) {
        self.begin_move();
        self.state_time = self.move_time;
    }

    /// Forgets the last move's `let` and `set`, and allows a fresh number of steps.
    #[inline]
    pub(crate) fn begin_move(&mut self) {
        self.move_time += 1;
        self.allow(STEPS);
        self.pending.clear();
        self.written.clear();
    }

    /// Sets how many more steps may be taken.
    #[inline]
    pub(crate) fn allow(&mut self, steps: u64) {
        (self.allowed, self.last_step) = (steps, self.steps + steps);
    }

    #[inline]
    pub(crate) fn now(&self, lifetime: Lifetime) -> u64 {
        match lifetime {
            Lifetime::State => self.state_time,
            Lifetime::Move => self.move_time,
        }
    }
}

//! The limits of work that builds tables, such as an analysis, over all its phases.

use super::deadline::{Deadline, Limits};
use super::memory::Reservation;
use crate::error::Halt;
use crate::outcome::Limit;

const STEPS_BETWEEN_CHECKS: u64 = 4096;

pub(crate) struct Budget<'a> {
    pub(crate) limits: &'a Limits,
    pub(crate) deadline: &'a Deadline,
    held: Reservation,
    steps: u64,
}

impl<'a> Budget<'a> {
    pub(crate) fn new(limits: &'a Limits, deadline: &'a Deadline) -> Self {
        Self { limits, deadline, held: limits.reservation(), steps: 0 }
    }

    /// Counts memory, before it is allocated.
    #[inline]
    pub(crate) fn hold(&mut self, bytes: usize) -> Result<(), Halt> {
        self.held.add(bytes);
        self.limits.room_beside(&self.held).map(drop).ok_or_else(|| Halt::stopped(Limit::Memory))
    }

    pub(crate) fn release(&mut self, bytes: usize) {
        self.held.set(self.held.bytes().saturating_sub(bytes));
    }

    /// `len` copies of `value`, if there is room for them.
    pub(crate) fn filled<T: Clone>(&mut self, value: T, len: usize) -> Result<Vec<T>, Halt> {
        self.hold(len.saturating_mul(size_of::<T>()))?;
        Ok(vec![value; len])
    }

    pub(crate) fn push<T>(&mut self, list: &mut Vec<T>, item: T) -> Result<(), Halt> {
        self.hold(size_of::<T>())?;
        list.push(item);
        Ok(())
    }

    pub(crate) fn pop<T>(&mut self, list: &mut Vec<T>) -> Option<T> {
        list.pop().inspect(|_| self.release(size_of::<T>()))
    }

    pub(crate) fn free<T>(&mut self, list: Vec<T>) {
        self.release(size_of_val(list.as_slice()));
        drop(list);
    }

    /// Does some work whose memory is all freed when it ends, however it ends.
    pub(crate) fn with_temporary_memory<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let held = self.held.bytes();
        let result = work(self);
        self.held.set(held);
        result
    }

    /// Counts a small step of work, and now and then looks at the clock.
    #[inline]
    pub(crate) fn step(&mut self) -> Result<(), Halt> {
        self.steps += 1;
        if self.steps.is_multiple_of(STEPS_BETWEEN_CHECKS)
            && let Some(limit) = self.deadline.passed()
        {
            return Err(Halt::stopped(limit));
        }
        Ok(())
    }

    pub(crate) fn steps(&self) -> u64 {
        self.steps
    }
}

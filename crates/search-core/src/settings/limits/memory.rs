//! The account of memory in use, which `max_memory` is compared with.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// What an allocator takes for a block of `bytes`: 8 more, in steps of 16, and at least 32.
#[inline]
pub fn allocated_bytes(bytes: usize) -> usize {
    if bytes == 0 { 0 } else { (bytes.saturating_add(8 + 15) / 16 * 16).max(32) }
}

/// The bytes that some work holds in all. Clones share the total, also between threads.
#[derive(Clone, Debug, Default)]
pub struct MemoryAccount(Arc<AtomicU64>);

impl MemoryAccount {
    /// The sum of all reservations.
    pub fn used(&self) -> u64 {
        self.0.load(Relaxed)
    }

    /// A new reservation, of no bytes yet.
    pub fn reservation(&self) -> Reservation {
        Reservation { account: self.clone(), bytes: 0, entered: 0 }
    }
}

/// The bytes that one holder has in a [`MemoryAccount`]. Dropping it gives them back.
#[derive(Debug, Default)]
pub struct Reservation {
    account: MemoryAccount,
    bytes: usize,
    /// How many of them the account knows of. Small changes wait, because an atomic write is slow.
    entered: u64,
}

impl Reservation {
    const SMALLEST_ENTRY: u64 = 4096;
    /// More than any machine has, and so little that many reservations add up without overflow.
    const LARGEST_ENTRY: u64 = 1 << 52;

    /// The bytes that this holder has.
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// The bytes of the whole account, these included.
    #[inline]
    pub fn total(&self) -> u64 {
        self.account.used().saturating_sub(self.entered).saturating_add(self.bytes as u64)
    }

    /// Holds `bytes` more.
    #[inline]
    pub fn add(&mut self, bytes: usize) {
        self.set(self.bytes.saturating_add(bytes));
    }

    /// Holds exactly `bytes` from now on.
    #[inline]
    pub fn set(&mut self, bytes: usize) {
        self.bytes = bytes;
        let entry = Self::LARGEST_ENTRY.min(bytes as u64);
        if entry.abs_diff(self.entered) >= Self::SMALLEST_ENTRY {
            self.account.0.fetch_add(entry.wrapping_sub(self.entered), Relaxed);
            self.entered = entry;
        }
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        self.account.0.fetch_sub(self.entered, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reservations_add_up_and_are_given_back() {
        let account = MemoryAccount::default();
        let (mut first, mut second) = (account.reservation(), account.reservation());
        first.set(50_000);
        second.add(20_000);
        second.add(7);
        assert_eq!(second.total(), 70_007);
        first.set(10_000);
        assert_eq!(second.total(), 30_007);
        drop((first, second));
        assert_eq!(account.used(), 0);
    }
}

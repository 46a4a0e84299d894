//! The memory account, which files, reports and parallel searches all draw on.

use std::sync::{Mutex, RwLock};

pub(crate) use search_core::internal::{MemoryAccount, Reservation, allocated_bytes};

use super::threads;

/// The memory of all work that is done under one [`Monitor`](crate::Monitor).
#[derive(Debug, Default)]
pub(crate) struct SharedMemory {
    pub(crate) account: MemoryAccount,
    /// Searches that run together hold this for reading. One that runs alone holds it for writing.
    searches: RwLock<()>,
    /// Held while a batch uses all the cores.
    pub(crate) batch: Mutex<()>,
}

impl SharedMemory {
    /// Runs a search so that it and the searches beside it together stay within its limit.
    ///
    /// On a worker thread, `search` is given the shared account. If it then runs out of memory, others
    /// may be the cause, so it is run again alone, with the whole limit to itself. The result
    /// therefore never depends on what else was running.
    pub(crate) fn run<T>(
        &self,
        search: impl Fn(MemoryAccount) -> T,
        ran_out: impl Fn(&T) -> bool,
    ) -> T {
        if !threads::is_worker() {
            return search(MemoryAccount::default());
        }
        // The lock guards no data, so it does not matter if it is poisoned.
        let together = self.searches.read();
        if let Some(result) = Some(search(self.account.clone())).filter(|it| !ran_out(it)) {
            return result;
        }
        drop(together);
        let _alone = self.searches.write();
        search(MemoryAccount::default())
    }
}

/// Adds the parts of a report to a [`Reservation`] as they are built.
pub(crate) trait Reserve {
    fn reserve(&mut self, bytes: usize);

    /// Counts a label, wherever it is stored.
    fn label(&mut self, label: String) -> String {
        self.reserve(allocated_bytes(label.capacity()));
        label
    }

    /// Counts a complete list, without what its items point to.
    fn list<T>(&mut self, mut list: Vec<T>) -> Vec<T> {
        list.shrink_to_fit();
        self.reserve(size_of_val(list.as_slice()));
        list
    }

    fn push<T>(&mut self, list: &mut Vec<T>, item: T) {
        self.reserve(size_of::<T>());
        list.push(item);
    }

    /// Adds to a list of labels, unless it already has `most`.
    fn push_label(&mut self, list: &mut Vec<String>, most: usize, label: impl FnOnce() -> String) {
        if list.len() < most {
            let label = self.label(label());
            self.push(list, label);
        }
    }
}

impl Reserve for Reservation {
    fn reserve(&mut self, bytes: usize) {
        self.add(bytes);
    }
}

#[cfg(test)]
mod tests {
    use std::ops::ControlFlow;
    use std::sync::Barrier;

    use super::*;

    #[test]
    fn searches_that_do_not_fit_together_are_run_again_alone() {
        let (memory, both, mut totals) = (SharedMemory::default(), Barrier::new(2), Vec::new());
        let search = |account: MemoryAccount| {
            let mut held = account.reservation();
            held.set(60_000);
            if memory.account.used() == 0 {
                return held.total();
            }
            both.wait();
            let total = held.total();
            both.wait();
            assert_eq!(total, 120_000);
            total
        };
        let work = |(): &()| memory.run(search, |&total| total > 100_000);
        threads::in_order(&[(); 2], 2, work, |total| {
            totals.push(total);
            ControlFlow::Continue(())
        });
        assert_eq!(totals, [60_000; 2]);
    }
}

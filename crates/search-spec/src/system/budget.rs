//! How much of `max_memory` and `max_seconds` each use may take, apart from the search itself.
//!
//! These shares depend only on the limit, so they give the same result however threads are timed.

use std::time::Duration;

use search_core::Limits;

/// A lower limit is meant for the search alone, so the work before and after it still gets this much.
const LEAST_MEMORY: u64 = 64 << 20;
const LEAST_TIME: Duration = Duration::from_secs(2);

/// The time for loading, and for drawing or formatting a result.
pub fn time_beside_search(limits: &Limits) -> Option<Duration> {
    limits.max_time.map(|time| time.max(LEAST_TIME))
}

/// What is left for a search, once `spent` has gone into other work that shares its time.
pub(crate) fn time_left(limits: &Limits, spent: Duration) -> Option<Duration> {
    Some(limits.max_time?.min(time_beside_search(limits)?.saturating_sub(spent)))
}

/// What is left for a search beside a problem that holds `held` bytes of the same limit.
pub(crate) fn memory_left(limits: &Limits, held: u64) -> Option<u64> {
    limits.max_memory.map(|bytes| bytes.min(bytes.max(LEAST_MEMORY).saturating_sub(held)))
}

/// The `max_memory` of a search.
#[derive(Clone, Copy, Debug)]
pub struct Budget(Option<u64>);

impl Budget {
    /// The budget that these limits give.
    pub fn of(limits: &Limits) -> Self {
        Self(limits.max_memory)
    }

    fn divided_by(self, divisor: u64) -> usize {
        self.0.and_then(|bytes| usize::try_from(bytes / divisor).ok()).unwrap_or(usize::MAX)
    }

    /// The bytes for a problem, or for the pixels of a picture.
    pub fn beside_search(self) -> usize {
        Self(self.0.map(|bytes| bytes.max(LEAST_MEMORY))).divided_by(1)
    }

    /// The bytes for the copies of a problem that have its moves in other orders.
    pub(crate) fn for_copies(self) -> usize {
        self.beside_search() / 4
    }

    /// The bytes for the labels of a path. Printing them takes up to three times more.
    pub(crate) fn for_path(self) -> usize {
        self.divided_by(4)
    }

    /// The bytes for a list that is held beside the data of a search: further solutions, the faults
    /// that an audit finds, or the earlier reports of a comparison.
    pub(crate) fn for_list(self) -> usize {
        self.divided_by(8)
    }

    /// The limit for each search of a comparison. The allocator keeps some of what the last one freed.
    pub(crate) fn for_compared_search(self) -> Option<u64> {
        self.0.map(|bytes| bytes / 3 * 2)
    }

    /// The bytes for the steps of a picture. They are held while the whole search runs.
    pub(crate) fn for_recorded_steps(self) -> usize {
        self.divided_by(6).min(512 << 20)
    }

    /// The visits in the picture of a game. The maximum is enough for minimax on tic-tac-toe.
    pub(crate) fn recorded_game_steps(self) -> usize {
        self.divided_by(768).clamp(1, 600_000)
    }

    /// The iterations in a picture of Monte Carlo tree search. Each holds the children along its path.
    pub(crate) fn recorded_iterations(self) -> usize {
        self.divided_by(64 << 10).clamp(1, 1000)
    }

    /// The bytes for the lists in a printed table. The trace itself may have taken the whole limit.
    pub fn for_table_cells(self) -> usize {
        self.divided_by(5)
    }

    /// The rows of a printed table. Formatting one row takes about 4 KiB.
    pub fn table_rows(self) -> usize {
        self.divided_by(16 << 10)
    }

    /// The labels in a printed order of visits.
    pub fn printed_visits(self) -> usize {
        self.divided_by(512)
    }
}

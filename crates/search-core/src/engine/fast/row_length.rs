//! Learns how far apart the indexes of a parent and its children lie. No result depends on it.

use std::hint::cold_path;

/// The farthest that a child's index has been above its parent's. On a grid, that is one row.
#[derive(Clone, Copy, Default)]
pub(super) struct RowLength(i64);

impl RowLength {
    /// Indexes that lie farther apart than this are not taken for a grid's.
    const LONGEST: i64 = 1 << 16;

    #[inline(always)]
    pub(super) fn observe(&mut self, parent_index: u64, child_index: u64) {
        let jump = child_index.wrapping_sub(parent_index).cast_signed();
        if jump > self.0 {
            cold_path();
            self.0 = jump;
        }
    }

    /// Whether a child's slot lies near its parent's, and not just anywhere in the table.
    #[inline(always)]
    pub(super) fn is_grid(self) -> bool {
        self.0 <= Self::LONGEST
    }

    /// The indexes one row above and one row below.
    #[inline(always)]
    pub(super) fn neighbours(self, index: u64) -> [u64; 2] {
        [index.wrapping_add_signed(self.0), index.wrapping_add_signed(-self.0)]
    }
}

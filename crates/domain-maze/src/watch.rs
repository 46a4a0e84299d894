//! Lets long work on a large maze end early.

use std::cell::Cell;

/// The question is asked once for this many cells, so work on a small maze always ends normally.
const CELLS_BETWEEN_QUESTIONS: usize = 1 << 16;

/// Asks now and then whether the work is cancelled.
///
/// A function that takes a watch leaves its work unfinished once the answer is yes. Whoever made the
/// watch must then discard the result, even if it is an error.
pub(crate) struct Watch<'a> {
    is_cancelled: &'a dyn Fn() -> bool,
    cells: Cell<usize>,
    has_stopped: Cell<bool>,
}

impl<'a> Watch<'a> {
    pub(crate) fn new(is_cancelled: &'a dyn Fn() -> bool) -> Self {
        Self { is_cancelled, cells: Cell::new(0), has_stopped: Cell::new(false) }
    }

    pub(crate) fn never() -> Self {
        Self::new(&|| false)
    }

    /// Counts the work on some more cells, and says whether it may be done.
    #[inline]
    pub(crate) fn allows(&self, cells: usize) -> bool {
        self.cells.set(self.cells.get() + cells);
        if self.cells.get() >= CELLS_BETWEEN_QUESTIONS {
            self.cells.set(0);
            self.has_stopped.set(self.has_stopped() || (self.is_cancelled)());
        }
        !self.has_stopped()
    }

    #[inline]
    pub(crate) fn has_stopped(&self) -> bool {
        self.has_stopped.get()
    }
}

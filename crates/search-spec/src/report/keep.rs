//! How much of a run its report keeps.

use std::ops::Range;

/// What a [`Report`](crate::Report) is to hold beside the status and the counts. The less, the faster the run.
///
/// It bounds what is kept, never the search; what is kept counts toward `max_memory`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Keep {
    /// The labels along solutions, and `closest`.
    pub(crate) paths: bool,
    /// How many labels of each list that covers the whole run, such as `visited`.
    pub(crate) order: usize,
    /// The steps to record, numbered from 0.
    pub(crate) steps: Range<usize>,
    /// Whether to search even a problem that is known to have no solution.
    pub(crate) real_run: bool,
}

impl Keep {
    /// The cost and the length of a solution, but no labels.
    pub const COST: Self = Self { paths: false, order: 0, steps: 0..0, real_run: false };

    /// The solutions with their paths and actions: what `solve` prints.
    pub const PATH: Self = Self { paths: true, ..Self::COST };

    /// That, and the order of visits and expansions over the whole run, but no steps.
    pub const ORDER: Self = Self::steps(0..0);

    /// That, and these steps, numbered from 0, each with its children, OPEN and CLOSED.
    ///
    /// `0..200` is a trace's first 200 rows; `n..n + 1` is one moment of a long run.
    pub const fn steps(steps: Range<usize>) -> Self {
        Self { paths: true, order: usize::MAX, steps, real_run: true }
    }

    /// The same, but only the first `labels` of each list that covers the whole run, such as `visited`.
    #[must_use]
    pub const fn order_up_to(mut self, labels: usize) -> Self {
        self.order = labels;
        self
    }

    pub(crate) fn needs_observer(&self) -> bool {
        self.order > 0 || !self.steps.is_empty()
    }
}

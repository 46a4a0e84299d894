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
    /// How many of the first nodes of OPEN a step holds.
    pub(crate) open: usize,
    /// Whether the run's first step holds all of OPEN, whatever `open` is.
    pub(crate) whole_first_open: bool,
    /// How many of the last states of CLOSED.
    pub(crate) closed: usize,
    /// How many of its first children, added children, discarded nodes and cut nodes.
    pub(crate) others: usize,
    /// Whether to search even a problem that is known to have no solution.
    pub(crate) real_run: bool,
}

/// What a run must keep for one key of its report.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Needs {
    /// Nothing. A problem that is known to have no solution need not even be searched.
    Nothing,
    /// The labels of the solution. Such a problem need not be searched either.
    Path,
    /// Only what every search counts.
    Counters,
    /// The labels of every solution, or of the path that came closest.
    AllPaths,
    /// The lists that cover the whole run, such as the order of visits.
    Order,
    /// All of each such list, however few items are compared.
    WholeOrder,
    /// The steps, each with OPEN and CLOSED.
    Steps,
}

impl Keep {
    /// The cost and the length of a solution, but no labels.
    pub const COST: Self = Self {
        paths: false,
        order: 0,
        steps: 0..0,
        open: usize::MAX,
        whole_first_open: false,
        closed: usize::MAX,
        others: usize::MAX,
        real_run: false,
    };

    /// The solutions with their paths and actions: what `solve` prints.
    pub const PATH: Self = Self { paths: true, ..Self::COST };

    /// That, and the order of visits and expansions over the whole run, but no steps.
    pub const ORDER: Self = Self::steps(0..0);

    /// That, and these steps, numbered from 0, each with its children, OPEN and CLOSED.
    ///
    /// `0..200` is a trace's first 200 rows; `n..n + 1` is one moment of a long run.
    pub const fn steps(steps: Range<usize>) -> Self {
        Self { paths: true, order: usize::MAX, steps, real_run: true, ..Self::COST }
    }

    /// The same, but only the first `labels` of each list that covers the whole run, such as `visited`.
    #[must_use]
    pub const fn order_up_to(mut self, labels: usize) -> Self {
        self.order = labels;
        self
    }

    /// For the crates of this workspace: the same, but with the lists of each step shortened. The
    /// step then counts what is left out.
    #[doc(hidden)]
    #[must_use]
    pub const fn lists_up_to(mut self, open: usize, closed: usize, others: usize) -> Self {
        (self.open, self.closed, self.others) = (open, closed, others);
        self
    }

    /// Also keeps what is needed to compare a key with a value of `items` items.
    pub(crate) fn cover(&mut self, needs: Needs, items: usize) {
        // One extra item shows whether the run's list is longer.
        match needs {
            Needs::Nothing | Needs::Counters => {}
            Needs::Path | Needs::AllPaths => self.paths = true,
            Needs::Order => self.order = self.order.max(items + 1),
            Needs::WholeOrder => self.order = usize::MAX,
            Needs::Steps => self.steps.end = self.steps.end.max(items + 1),
        }
        self.real_run |= !matches!(needs, Needs::Nothing | Needs::Path);
    }

    pub(crate) fn needs_observer(&self) -> bool {
        self.order > 0 || !self.steps.is_empty()
    }
}

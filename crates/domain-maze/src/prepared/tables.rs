//! Which tables a grid gets, and when they are built.

use std::sync::{Arc, Mutex, OnceLock, Weak};

use search_core::{AutoContext, Deadline, Decimal, Fault, HeldMemory};

use super::jumps::{Jumps, Unsuitable};
use super::landmarks::{GROUP, Landmarks};
use super::parts::Parts;

/// More landmarks than this take longer to read than they save.
const MOST_LANDMARKS: usize = 32;
/// The most memory for landmarks, whatever the limit is.
const MOST_BYTES: usize = 512 << 20;

/// The tables of one grid, which all its searches share.
#[derive(Default)]
pub(crate) struct Tables {
    step_cost: OnceLock<Result<Decimal, Unsuitable>>,
    jumps: OnceLock<Jumps>,
    expected: OnceLock<Expected>,
    /// `None` inside if they were given up.
    landmarks: OnceLock<Option<Arc<Landmarks>>>,
    /// The searches that run at the same time count the landmarks once, through this.
    held: Mutex<Weak<HeldMemory>>,
}

/// The work that a grid will get.
#[derive(Clone, Copy)]
struct Expected {
    queries: usize,
    /// The number of grids that share the memory, this one included.
    grids: usize,
}

impl Expected {
    /// The number of landmarks that pays best, among those that fit in a share of `bytes`.
    ///
    /// Placing one takes about as long as a few searches without any, and each further one saves
    /// less than the one before.
    fn landmarks(self, grid: &Parts<'_>, bytes: usize) -> usize {
        if !grid.has_reversible_moves() {
            return 0;
        }
        let wanted = (self.queries.isqrt() / 3).min(MOST_LANDMARKS);
        let fits = |count| Landmarks::bytes(grid, count) <= bytes.min(MOST_BYTES) / self.grids;
        (0..=wanted / GROUP).map(|groups| groups * GROUP).rfind(|&count| fits(count)).unwrap_or(0)
    }
}

impl Tables {
    /// Builds the jumps, unless they are there.
    pub(crate) fn prepare_jumps(&self, grid: &Parts<'_>, deadline: &Deadline) -> Result<(), Fault> {
        let cost = self.step_cost(grid).map_err(Fault::new)?;
        deadline.check_memory(Jumps::bytes(grid))?;
        if self.jumps.get().is_none() {
            let jumps = Jumps::new(grid, cost, deadline)?;
            self.jumps.get_or_init(|| jumps);
        }
        Ok(())
    }

    fn step_cost(&self, grid: &Parts<'_>) -> Result<Decimal, Unsuitable> {
        *self.step_cost.get_or_init(|| Jumps::step_cost(grid))
    }

    /// A place in the run's memory for the jumps, if the grid suits them and they take little of it.
    pub(crate) fn hold_jumps(&self, grid: &Parts<'_>, context: &AutoContext) -> Option<HeldMemory> {
        self.step_cost(grid).ok()?;
        let bytes = Some(Jumps::bytes(grid)).filter(|&bytes| bytes <= context.memory_left() / 4)?;
        context.hold(bytes).ok()
    }

    #[inline(always)]
    pub(crate) fn jumps(&self) -> Option<&Jumps> {
        self.jumps.get()
    }

    /// Says that `queries` searches will come, and that so many `grids` share the memory.
    pub(crate) fn expect(&self, queries: usize, grids: usize) {
        self.expected.get_or_init(|| Expected { queries, grids });
    }

    pub(crate) fn has_many_queries(&self) -> bool {
        self.expected.get().is_some_and(|expected| expected.queries > 1)
    }

    /// Builds now all that pays for so many queries.
    pub(crate) fn prepare(&self, grid: &Parts<'_>, queries: usize) {
        self.expect(queries, 1);
        let never = Deadline::default();
        // A grid that does not suit jumps is searched without them.
        _ = self.prepare_jumps(grid, &never);
        let count = Expected { queries, grids: 1 }.landmarks(grid, usize::MAX);
        if count > 0 {
            self.landmarks.get_or_init(|| Landmarks::new(grid, count, &never).ok().map(Arc::new));
        }
    }

    /// The landmarks, with their place in the run's memory, if there are any and they fit.
    ///
    /// The first run that asks builds them, in up to a quarter of its memory and half of its time. The
    /// rest is for its search, which can do without them.
    pub(crate) fn landmarks(
        &self,
        grid: &Parts<'_>,
        context: &AutoContext,
    ) -> Option<(Arc<Landmarks>, Arc<HeldMemory>)> {
        let build = |expected: &Expected| {
            let mut limits = context.limits();
            limits.max_time = limits.max_time.map(|time| time / 2);
            let memory = limits.max_memory.and_then(|bytes| usize::try_from(bytes / 4).ok());
            let count = expected.landmarks(grid, memory.unwrap_or(usize::MAX));
            let _held = context.hold(Landmarks::bytes(grid, count)).ok().filter(|_| count > 0)?;
            Landmarks::new(grid, count, &Deadline::start(&limits)).ok().map(Arc::new)
        };
        let expected = self.expected.get()?;
        let landmarks = Arc::clone(self.landmarks.get_or_init(|| build(expected)).as_ref()?);
        let mut shared = self.held.lock().ok()?;
        let reserve = || context.hold(Landmarks::bytes(grid, landmarks.count())).ok().map(Arc::new);
        let held = shared.upgrade().or_else(reserve)?;
        *shared = Arc::downgrade(&held);
        Some((landmarks, held))
    }
}

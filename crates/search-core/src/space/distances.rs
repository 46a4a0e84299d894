//! The table of the cheapest path to every reachable state.

use std::fmt::{self, Debug};
use std::hash::Hash;

use super::dijkstra::Dijkstra;
use super::records::{Records, hash};
use crate::cost::Cost;
use crate::error::{Error, Halt};
use crate::outcome::Solution;
use crate::problem::Problem;
use crate::settings::Limits;

/// Finds a cheapest path to every reachable state, from the nearest start.
///
/// The reachable space must be finite; for an endless one, use [`reach`](crate::reach). Costs must be
/// finite and 0 or more. Goals and the heuristic are ignored.
///
/// The table has every reachable state, the starts included, and does not borrow the problem.
///
/// ```
/// use search_core::{distances, problem};
///
/// // A clock's hand moves one hour on for 1, or five hours on for 2.
/// let clock = problem(0, |&hour| [((hour + 1) % 12, 1), ((hour + 5) % 12, 2)], |_| false);
/// let table = distances(&clock)?;
/// assert_eq!(table.len(), 12);
/// assert_eq!(table.cost(&11), Some(5));
/// assert_eq!(table.path(&10).unwrap().states(), [0, 5, 10]);
/// # Ok::<(), search_core::Error>(())
/// ```
///
/// # Errors
/// A cost that is negative, a state whose cheapest path costs more than the type holds, or the
/// problem's own fault.
pub fn distances<P: Problem>(problem: &P) -> Result<DistancesOf<P>, Error> {
    distances_with_limits(problem, &Limits::default())
}

/// [`distances`] within `limits`.
///
/// The space may be endless. Each state counts as one visit.
///
/// A table that is returned is always whole. To use the part that fits within the limits, see
/// [`reach_with_limits`](crate::reach_with_limits).
///
/// ```
/// use search_core::{Error, Limit, Limits, distances_with_limits, problem};
///
/// let mut limits = Limits::default();
/// limits.max_memory = Some(1 << 20);
/// let line = problem(0_u64, |&n| [(n + 1, 1)], |_| false);
/// assert!(matches!(distances_with_limits(&line, &limits), Err(Error::Stopped(Limit::Memory))));
/// ```
///
/// # Errors
/// [`Error::Stopped`] if a limit is reached, and otherwise as [`distances`].
pub fn distances_with_limits<P: Problem>(
    problem: &P,
    limits: &Limits,
) -> Result<DistancesOf<P>, Error> {
    let (mut search, mut order) = (Dijkstra::new(problem, limits), Vec::new());
    while let Some(record) = search.visit(size_of_val(&*order)).map_err(Halt::into_error)? {
        order.push(record);
    }
    Ok(Distances { records: search.records, order })
}

/// The table that [`distances`] gives, with states `S`, actions `A` and costs `C`.
///
/// ```
/// use search_core::{Distances, Error, distances, problem};
///
/// fn countdown(from: u32) -> Result<Distances<u32, (), u32>, Error> {
///     distances(&problem(from, |&n| n.checked_sub(1).map(|less| (less, 10)), |_| false))
/// }
///
/// let table = countdown(2)?;
/// assert!(table.iter().eq([(&2, 0), (&1, 10), (&0, 20)]));
/// assert_eq!(table.cost(&3), None);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone)]
pub struct Distances<S, A, C> {
    records: Records<S, A, C>,
    /// The records, cheapest first.
    order: Vec<u32>,
}

/// The [`Distances`] of a problem.
pub type DistancesOf<P> =
    Distances<<P as Problem>::State, <P as Problem>::Action, <P as Problem>::Cost>;

impl<S: Clone + Eq + Hash, A: Clone, C: Cost> Distances<S, A, C> {
    /// The number of reachable states.
    pub fn len(&self) -> usize {
        self.order.len()
    }

    /// Whether there is no state, which is so only for a problem with no start.
    pub fn is_empty(&self) -> bool {
        self.order.is_empty()
    }

    /// The cost of a cheapest path to `state`, or `None` if it cannot be reached.
    pub fn cost(&self, state: &S) -> Option<C> {
        self.find(state).map(|record| self.records.get(record).1)
    }

    /// A cheapest path from a start to `state`, or `None` if it cannot be reached.
    pub fn path(&self, state: &S) -> Option<Solution<S, A, C>> {
        self.find(state).map(|record| self.records.path(record))
    }

    /// Each state with its cost, cheapest first, in the order of [`reach`](crate::reach).
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (&S, C)> + ExactSizeIterator + Clone {
        self.order.iter().map(|&record| self.records.get(record))
    }

    fn find(&self, state: &S) -> Option<u32> {
        self.records.find(hash(state), state).ok()
    }
}

impl<S: Clone + Eq + Hash + Debug, A: Clone, C: Cost> Debug for Distances<S, A, C> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_map().entries(self.iter()).finish()
    }
}

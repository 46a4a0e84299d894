//! The reachable states, cheapest first, as an iterator.

use std::fmt;
use std::iter::FusedIterator;

use super::dijkstra::Dijkstra;
use crate::error::{Error, Halt};
use crate::problem::Problem;
use crate::settings::Limits;

/// Lists each reachable state once, cheapest first, with the cost of a cheapest path to it.
///
/// Costs must be finite and 0 or more. The space may be endless. Goals and the heuristic are ignored.
///
/// The costs never fall, and states of equal cost come in the same order in every run. The iterator
/// is lazy: it asks for a state's successors only after it has given that state. An error is its last
/// item. If the cost of a path overflows, the states whose costs fit are given first.
///
/// ```
/// use search_core::{problem, reach};
///
/// // Adding 1 costs 2, and doubling costs 3.
/// let numbers = problem(3_u64, |&n| [(n + 1, 2), (n * 2, 3)], |_| false);
/// let nearest: Vec<_> = reach(&numbers).take(4).collect::<Result<_, _>>()?;
/// assert_eq!(nearest, [(3, 0), (4, 2), (6, 3), (5, 4)]);
/// # Ok::<(), search_core::Error>(())
/// ```
pub fn reach<P: Problem>(problem: &P) -> Reach<'_, P> {
    reach_with_limits(problem, &Limits::default())
}

/// [`reach`] within `limits`.
///
/// Each state that is given counts as one visit. The clock starts at this call, and also runs
/// between items.
///
/// If a limit is reached while states remain, the last item is [`Error::Stopped`].
///
/// ```
/// use search_core::{Error, Limit, Limits, problem, reach_with_limits};
///
/// let mut limits = Limits::default();
/// limits.max_visits = Some(2);
/// let line = problem(0_u64, |&n| [(n + 1, 1)], |_| false);
/// let items: Vec<_> = reach_with_limits(&line, &limits).collect();
/// assert!(matches!(items[..], [Ok((0, 0)), Ok((1, 1)), Err(Error::Stopped(Limit::Visits))]));
/// ```
pub fn reach_with_limits<'p, P: Problem>(problem: &'p P, limits: &Limits) -> Reach<'p, P> {
    Reach(Some(Dijkstra::new(problem, limits)))
}

/// The iterator that [`reach`] gives.
#[must_use = "an iterator does nothing until it is used"]
pub struct Reach<'p, P: Problem>(Option<Dijkstra<'p, P>>);

impl<P: Problem> Iterator for Reach<'_, P> {
    type Item = Result<(P::State, P::Cost), Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let search = self.0.as_mut()?;
        let visit = search.visit(0).map_err(Halt::into_error).transpose();
        let item = visit.map(|visit| {
            let (state, cost) = search.records.get(visit?);
            Ok((state.clone(), cost))
        });
        if !matches!(item, Some(Ok(_))) {
            self.0 = None;
        }
        item
    }
}

impl<P: Problem> FusedIterator for Reach<'_, P> {}

impl<P: Problem> fmt::Debug for Reach<'_, P> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Reach").finish_non_exhaustive()
    }
}

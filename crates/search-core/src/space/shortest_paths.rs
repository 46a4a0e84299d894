//! The paths to a goal, cheapest first, as an iterator.

use std::fmt;
use std::iter::FusedIterator;

use crate::engine::Run;
use crate::engine::k_shortest::KShortest;
use crate::error::{Error, Halt};
use crate::problem::{Problem, SolutionOf};
use crate::settings::{Algorithm, Limits, Settings};

/// Lists the paths from a start to a goal that repeat no state, cheapest first.
///
/// Costs must be finite and 0 or more. The heuristic must never be too high, but it need not be
/// consistent. The space may be endless if only finitely many states are within any cost. Asking for
/// a path that does not exist may then never return, unless you use [`shortest_paths_with_limits`].
///
/// Each path is given once, and ends at its first goal. Two moves between the same states make two
/// paths. The costs never fall, except by rounding if they are floats. The iterator is lazy, so
/// `take(k)` gives the k shortest paths. An error is its last item.
///
/// It uses Yen's algorithm with Lawler's improvement, on the states that one A* search has found.
/// [`Algorithm::KShortest`] is the same search with counts and an observer.
///
/// ```
/// use search_core::{problem, shortest_paths};
///
/// let roads = [('a', 'b', 1), ('a', 'c', 4), ('b', 'c', 1), ('b', 'd', 5), ('c', 'd', 1)];
/// let from = |&town: &char| roads.iter().filter(move |it| it.0 == town).map(|it| (it.1, it.2));
/// let trip = problem('a', from, |&town| town == 'd');
/// let best: Vec<_> = shortest_paths(&trip).take(2).collect::<Result<_, _>>()?;
/// assert_eq!((best[0].states(), best[0].cost()), (&['a', 'b', 'c', 'd'][..], 3));
/// assert_eq!((best[1].states(), best[1].cost()), (&['a', 'c', 'd'][..], 5));
/// # Ok::<(), search_core::Error>(())
/// ```
pub fn shortest_paths<P: Problem>(problem: &P) -> ShortestPaths<'_, P> {
    shortest_paths_with_limits(problem, &Limits::default())
}

/// [`shortest_paths`] within `limits`.
///
/// Each state that is expanded counts as one visit, and so does each path that is given. The clock
/// starts at this call, and also runs between items.
///
/// If a limit is reached before it is known that no path remains, the last item is [`Error::Stopped`].
///
/// ```
/// use search_core::{Error, Limit, Limits, problem, shortest_paths_with_limits};
///
/// let mut limits = Limits::default();
/// limits.max_visits = Some(1_000);
/// let line = problem(0_i64, |&n| [(n - 1, 1), (n + 1, 1)], |&n| n == 3);
/// let mut paths = shortest_paths_with_limits(&line, &limits);
/// assert_eq!(paths.next().unwrap()?.states(), [0, 1, 2, 3]);
/// assert!(matches!(paths.next(), Some(Err(Error::Stopped(Limit::Visits)))));
/// # Ok::<(), Error>(())
/// ```
pub fn shortest_paths_with_limits<'p, P: Problem>(
    problem: &'p P,
    limits: &Limits,
) -> ShortestPaths<'p, P> {
    let run = Run::new(problem, Settings::of(Algorithm::KShortest), limits, false, None);
    ShortestPaths(Some((KShortest::new(&run), run)))
}

/// The iterator that [`shortest_paths`] gives.
#[must_use = "an iterator does nothing until it is used"]
pub struct ShortestPaths<'p, P: Problem>(Option<(KShortest<P>, Run<'p, P>)>);

impl<P: Problem> Iterator for ShortestPaths<'_, P> {
    type Item = Result<SolutionOf<P>, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let (search, run) = self.0.as_mut()?;
        let item = search.next(run).map_err(Halt::into_error).transpose();
        if !matches!(item, Some(Ok(_))) {
            self.0 = None;
        }
        item
    }
}

impl<P: Problem> FusedIterator for ShortestPaths<'_, P> {}

impl<P: Problem> fmt::Debug for ShortestPaths<'_, P> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("ShortestPaths").finish_non_exhaustive()
    }
}

//! A problem made from closures, for one-off use.

use std::fmt::Debug;
use std::hash::Hash;

use super::path_problem::Problem;
use crate::cost::Cost;

/// Makes a [`Problem`] from a start, a closure that gives `(child, cost)` pairs, and a goal test.
///
/// The closures have the shapes that the `pathfinding` crate takes. Actions are `()`.
///
/// ```
/// use search_core::{Algorithm, Search, problem};
///
/// const JUMPS: [(i32, i32); 8] = [(1, 2), (2, 1), (-1, 2), (-2, 1), (1, -2), (2, -1), (-1, -2), (-2, -1)];
/// let knight = problem((1, 1), |&(x, y)| JUMPS.map(|(dx, dy)| ((x + dx, y + dy), 1)), |&at| at == (4, 6))
///     .with_heuristic(|&(x, y): &(i32, i32)| (x.abs_diff(4) + y.abs_diff(6)) / 3);
/// let outcome = Search::new(Algorithm::AStar).run(&knight)?;
/// assert_eq!(outcome.solution().unwrap().cost(), 4);
/// # Ok::<(), search_core::Error>(())
/// ```
pub fn problem<S, C, N, I, G>(
    start: S,
    successors: N,
    is_goal: G,
) -> ClosureProblem<S, N, G, impl Fn(&S) -> C>
where
    S: Clone + Eq + Hash + Debug,
    C: Cost,
    N: Fn(&S) -> I,
    I: IntoIterator<Item = (S, C)>,
    G: Fn(&S) -> bool,
{
    ClosureProblem { start, successors, is_goal, heuristic: |_: &S| C::ZERO }
}

/// The problem that [`problem`] makes.
#[derive(Clone)]
#[must_use]
pub struct ClosureProblem<S, N, G, H> {
    start: S,
    successors: N,
    is_goal: G,
    heuristic: H,
}

impl<S, N, G, H> ClosureProblem<S, N, G, H> {
    /// Adds a [heuristic](Problem::heuristic).
    pub fn with_heuristic<C, K: Fn(&S) -> C>(self, heuristic: K) -> ClosureProblem<S, N, G, K>
    where
        H: Fn(&S) -> C,
    {
        ClosureProblem {
            start: self.start,
            successors: self.successors,
            is_goal: self.is_goal,
            heuristic,
        }
    }
}

impl<S, C, N, I, G, H> Problem for ClosureProblem<S, N, G, H>
where
    S: Clone + Eq + Hash + Debug,
    C: Cost,
    N: Fn(&S) -> I,
    I: IntoIterator<Item = (S, C)>,
    G: Fn(&S) -> bool,
    H: Fn(&S) -> C,
{
    type State = S;
    type Action = ();
    type Cost = C;

    fn start(&self) -> S {
        self.start.clone()
    }

    #[inline]
    fn is_goal(&self, state: &S) -> bool {
        (self.is_goal)(state)
    }

    #[inline]
    fn successors(&self, state: &S, mut emit: impl FnMut((), S, C)) {
        for (child, cost) in (self.successors)(state) {
            emit((), child, cost);
        }
    }

    #[inline]
    fn heuristic(&self, state: &S) -> C {
        (self.heuristic)(state)
    }
}

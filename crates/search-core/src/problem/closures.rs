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
    let heuristic = |_: &S| C::ZERO;
    ClosureProblem { start, starts: None, successors, is_goal, heuristic, backward: () }
}

/// The problem that [`problem`] makes. `B` is what [`ClosureProblem::with_predecessors`] adds.
#[derive(Clone)]
#[must_use]
pub struct ClosureProblem<S, N, G, H, B = ()> {
    start: S,
    /// The list that replaces `start`, if one was given.
    starts: Option<Vec<S>>,
    successors: N,
    is_goal: G,
    heuristic: H,
    backward: B,
}

impl<S, N, G, H, B> ClosureProblem<S, N, G, H, B> {
    /// Adds a [heuristic](Problem::heuristic).
    pub fn with_heuristic<C, K: Fn(&S) -> C>(self, heuristic: K) -> ClosureProblem<S, N, G, K, B>
    where
        H: Fn(&S) -> C,
    {
        let Self { start, starts, successors, is_goal, backward, .. } = self;
        ClosureProblem { start, starts, successors, is_goal, heuristic, backward }
    }

    /// Replaces the start with [several](Problem::starts). With none, there is no solution.
    ///
    /// ```
    /// use search_core::{Algorithm, Search, problem};
    ///
    /// let counting = problem(0, |&n| [(n + 1, 1)], |&n| n == 10).with_starts([2, 8, 5]);
    /// let outcome = Search::new(Algorithm::Bfs).run(&counting)?;
    /// assert_eq!(outcome.solution().unwrap().states(), [8, 9, 10]);
    /// # Ok::<(), search_core::Error>(())
    /// ```
    pub fn with_starts(self, starts: impl IntoIterator<Item = S>) -> Self {
        Self { starts: Some(starts.into_iter().collect()), ..self }
    }

    /// Adds every [goal state](Problem::goals), and a closure that gives a `(parent, cost)` pair for
    /// each [move that leads to a state](Problem::predecessors). Bidirectional search needs both.
    ///
    /// ```
    /// use search_core::{Algorithm, Search, problem};
    ///
    /// let doubling = problem(1, |&n| [(n + 1, 1), (n * 2, 1)], |&n| n == 10)
    ///     .with_predecessors([10], |&n| {
    ///         let half = (n % 2 == 0).then_some((n / 2, 1));
    ///         half.into_iter().chain([(n - 1, 1)])
    ///     });
    /// let outcome = Search::new(Algorithm::Bidirectional).run(&doubling)?;
    /// assert_eq!(outcome.solution().unwrap().states(), [1, 2, 4, 5, 10]);
    /// # Ok::<(), search_core::Error>(())
    /// ```
    pub fn with_predecessors<C, R, J>(
        self,
        goals: impl IntoIterator<Item = S>,
        predecessors: R,
    ) -> ClosureProblem<S, N, G, H, (Vec<S>, R)>
    where
        H: Fn(&S) -> C,
        R: Fn(&S) -> J,
        J: IntoIterator<Item = (S, C)>,
    {
        let Self { start, starts, successors, is_goal, heuristic, .. } = self;
        let backward = (goals.into_iter().collect(), predecessors);
        ClosureProblem { start, starts, successors, is_goal, heuristic, backward }
    }
}

mod sealed {
    /// The goals and the moves that lead to a state. `()` has neither.
    pub trait Backward<S, C> {
        fn goals(&self) -> Option<Vec<S>> {
            None
        }

        fn predecessors(&self, _state: &S, _emit: impl FnMut((), S, C)) {}
    }
}
use sealed::Backward;

impl<S, C> Backward<S, C> for () {}

impl<S: Clone, C, R, J> Backward<S, C> for (Vec<S>, R)
where
    R: Fn(&S) -> J,
    J: IntoIterator<Item = (S, C)>,
{
    fn goals(&self) -> Option<Vec<S>> {
        Some(self.0.clone())
    }

    fn predecessors(&self, state: &S, mut emit: impl FnMut((), S, C)) {
        for (parent, cost) in (self.1)(state) {
            emit((), parent, cost);
        }
    }
}

impl<S, C, N, I, G, H, B> Problem for ClosureProblem<S, N, G, H, B>
where
    S: Clone + Eq + Hash + Debug,
    C: Cost,
    N: Fn(&S) -> I,
    I: IntoIterator<Item = (S, C)>,
    G: Fn(&S) -> bool,
    H: Fn(&S) -> C,
    B: Backward<S, C>,
{
    type State = S;
    type Action = ();
    type Cost = C;

    fn start(&self) -> S {
        self.starts.iter().flatten().next().unwrap_or(&self.start).clone()
    }

    fn starts(&self) -> Vec<S> {
        self.starts.clone().unwrap_or_else(|| vec![self.start.clone()])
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

    fn goals(&self) -> Option<Vec<S>> {
        self.backward.goals()
    }

    fn predecessors(&self, state: &S, emit: impl FnMut((), S, C)) {
        self.backward.predecessors(state, emit);
    }
}

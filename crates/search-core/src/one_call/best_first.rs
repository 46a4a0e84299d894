//! Dijkstra's algorithm and A* in one call.

use std::hash::Hash;

use super::costs::{estimate, sum};
use super::reached::{Answer, Reached, solution, too_many_states};
use crate::cost::{Cost, CostOrTuple};
use crate::error::Error;
use crate::queue::RankQueue;

/// Finds a cheapest path, by Dijkstra's algorithm (uniform-cost search).
///
/// `successors` gives `(state, cost)` pairs. A cost is an integer, a float, or a tuple of those that is
/// compared in order. `None` means that no goal can be reached. If the space is endless and has no
/// goal, the search does not end; use [`Search`](crate::Search) to set limits.
///
/// ```
/// // Adding one costs 1, and doubling costs 3.
/// let path = search_core::dijkstra(1, |&n| [(n + 1, 1), (n * 2, 3)], |&n| n == 10)?.unwrap();
/// assert_eq!(path.states(), [1, 2, 3, 4, 5, 10]);
/// assert_eq!(path.cost(), 7);
///
/// // The fewest doublings, and then the fewest steps.
/// let moves = |&n: &u32| [(n + 1, (0, 1)), (n * 2, (1, 1))];
/// assert_eq!(search_core::dijkstra(1, moves, |&n| n == 10)?.unwrap().cost(), (0, 9));
/// # Ok::<(), search_core::Error>(())
/// ```
///
/// # Errors
/// A cost that is negative, infinite or NaN, or a path whose cost is too large for its type.
pub fn dijkstra<S, C, I>(
    start: S,
    successors: impl FnMut(&S) -> I,
    is_goal: impl FnMut(&S) -> bool,
) -> Answer<S, C>
where
    S: Clone + Eq + Hash,
    C: CostOrTuple,
    I: IntoIterator<Item = (S, C)>,
{
    let heuristic = |_: &S| C::unwrapped(Cost::ZERO);
    best_first(start, successors, heuristic, is_goal, RankQueue::new(false))
}

/// Finds a path by A*. It is a cheapest path if the heuristic is never too high.
///
/// `successors` gives `(state, cost)` pairs, as for [`dijkstra`]. `heuristic` estimates the cost from a
/// state to a goal, and is called once for each state. It need not be consistent. A state whose
/// heuristic is [`Cost::INFINITY`] is a dead end, and is not expanded.
///
/// ```
/// let steps = |&(x, y): &(i32, i32)| [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)];
/// let is_wall = |&(x, y): &(i32, i32)| x == 2 && y.abs() < 3;
/// let path = search_core::astar(
///     (0, 0),
///     |at| steps(at).into_iter().filter(|to| !is_wall(to)).map(|to| (to, 1)),
///     |&(x, y)| x.abs_diff(4) + y.abs_diff(0),
///     |&at| at == (4, 0),
/// )?;
/// assert_eq!(path.unwrap().cost(), 10);
/// # Ok::<(), search_core::Error>(())
/// ```
///
/// # Errors
/// As [`dijkstra`], and a heuristic that is negative or NaN.
pub fn astar<S, C, I>(
    start: S,
    successors: impl FnMut(&S) -> I,
    heuristic: impl FnMut(&S) -> C,
    is_goal: impl FnMut(&S) -> bool,
) -> Answer<S, C>
where
    S: Clone + Eq + Hash,
    C: CostOrTuple,
    I: IntoIterator<Item = (S, C)>,
{
    best_first(start, successors, heuristic, is_goal, RankQueue::new(true))
}

fn best_first<S, C, I>(
    start: S,
    mut successors: impl FnMut(&S) -> I,
    mut heuristic: impl FnMut(&S) -> C,
    mut is_goal: impl FnMut(&S) -> bool,
    open: RankQueue<C::Wrapped>,
) -> Answer<S, C>
where
    S: Clone + Eq + Hash,
    C: CostOrTuple,
    I: IntoIterator<Item = (S, C)>,
{
    let mut frontier = Frontier { open, costs: Vec::new() };
    frontier.add(Cost::ZERO, Cost::ZERO, heuristic(&start).wrapped())?;
    let mut reached = Reached::new(start);
    while let Some((parent, parent_g)) = frontier.pop() {
        if is_goal(reached.state(parent)) {
            let cost = frontier.path_cost(parent, &|state| reached.parent(state));
            return Ok(Some(solution(reached.path(parent), C::unwrapped(cost))));
        }
        for (child, cost) in successors(reached.state(parent)) {
            let step = cost.wrapped();
            let g = sum(parent_g, step)?;
            let (child, is_new) = reached.add(child, parent)?;
            if is_new {
                frontier.add(step, g, heuristic(reached.state(child)).wrapped())?;
            } else if frontier.improve(child, step, g)? {
                reached.set_parent(child, parent);
            }
        }
    }
    Ok(None)
}

/// OPEN, and the costs of each state by its number.
struct Frontier<C: Cost> {
    open: RankQueue<C>,
    costs: Vec<Costs<C>>,
}

#[derive(Clone, Copy)]
struct Costs<C> {
    /// The cost of the step from the state's parent.
    step: C,
    g: C,
    h: C,
}

impl<C: Cost> Frontier<C> {
    /// Takes the state with the next number.
    #[inline]
    #[expect(clippy::cast_possible_truncation, reason = "`Reached` stops at the last number")]
    fn add(&mut self, step: C, g: C, h: C) -> Result<(), Error> {
        self.costs.push(Costs { step, g, h: estimate(h)?.unwrap_or(C::INFINITY) });
        self.push(self.costs.len() as u32 - 1)
    }

    /// Puts a known state on OPEN again if `g` is lower than its own, and says whether it was.
    #[inline]
    fn improve(&mut self, state: u32, step: C, g: C) -> Result<bool, Error> {
        let known = &mut self.costs[state as usize];
        if g >= known.g {
            return Ok(false);
        }
        (known.step, known.g) = (step, g);
        self.push(state).map(|()| true)
    }

    #[inline]
    fn push(&mut self, state: u32) -> Result<(), Error> {
        let Costs { g, h, .. } = self.costs[state as usize];
        if h == C::INFINITY {
            return Ok(());
        }
        self.open.push(state, sum(g, h)?, h).ok_or_else(too_many_states)
    }

    /// The next state, and its g.
    #[inline]
    fn pop(&mut self) -> Option<(u32, C)> {
        let costs = |state: u32| self.costs[state as usize];
        let state = self.open.pop(|state| costs(state).g.plus(costs(state).h))?;
        Some((state, costs(state).g))
    }

    /// The sum of the steps from the start. It is below the state's g if a heuristic that is too high
    /// has kept an ancestor on OPEN after a cheaper path to that ancestor was found.
    fn path_cost(&self, mut state: u32, parent: &dyn Fn(u32) -> u32) -> C {
        let mut steps = Vec::new();
        while state != 0 {
            steps.push(self.costs[state as usize].step);
            state = parent(state);
        }
        steps.into_iter().rev().fold(C::ZERO, C::plus)
    }
}

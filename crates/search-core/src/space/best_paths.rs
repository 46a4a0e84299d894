//! All the cheapest solutions: their number, their states, and the paths themselves.

use std::fmt;
use std::iter::from_fn;

use crate::analysis::{Listing, Optimal, PathCount, count_and_mark};
use crate::cost::Cost;
use crate::engine::Run;
use crate::engine::k_shortest::{Edge, Graph, ROOT, Step};
use crate::error::{Error, Halt};
use crate::outcome::Solution;
use crate::problem::Problem;
use crate::settings::{Algorithm, Budget, Deadline, Limits, Settings};
use crate::store::narrow;

/// Finds all the cheapest paths from a start to a goal, or `None` if there is no path.
///
/// Costs must be finite and 0 or more. The heuristic must never be too high, but it need not be
/// consistent. The space may be endless if there is a solution, and only finitely many states have a
/// g + h within its cost.
///
/// It expands only those states, and counts the paths without listing them. A path repeats no state,
/// and ends at its first goal. Two moves between the same states make two paths. Float costs that
/// differ only by rounding count as equal.
///
/// ```
/// use search_core::{best_paths, problem};
///
/// // From (0, 0) to (2, 1) on an endless grid.
/// let moves = |&(x, y): &(i32, i32)| [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)].map(|to| (to, 1));
/// let best = best_paths(&problem((0, 0), moves, |&at| at == (2, 1)))?.expect("there is a path");
/// assert_eq!(best.cost(), 3);
/// assert_eq!(best.count().to_u128(), Some(3));
/// assert_eq!(best.states().count(), 6);
/// assert_eq!(best.iter().next().unwrap().states(), [(0, 0), (1, 0), (2, 0), (2, 1)]);
/// # Ok::<(), search_core::Error>(())
/// ```
///
/// # Errors
/// A cost or heuristic that is negative or too large, or the problem's own fault.
///
/// Where moves of cost 0 form cycles, counting may take exponential time. Unless there is a limit on
/// time, it then gives up after a billion steps, as [`Error::Stopped`] by the limit on visits.
/// [`shortest_paths`](crate::shortest_paths) does not count, and lists such paths quickly.
pub fn best_paths<P: Problem>(problem: &P) -> Result<Option<BestPathsOf<P>>, Error> {
    best_paths_with_limits(problem, &Limits::default())
}

/// [`best_paths`] within `limits`.
///
/// Each state that is expanded counts as one visit. The limits do not apply to [`BestPaths::iter`].
///
/// An answer is always whole, and `None` means that no solution exists.
///
/// ```
/// use search_core::{Error, Limit, Limits, best_paths_with_limits, problem};
///
/// let mut limits = Limits::default();
/// limits.max_visits = Some(1_000);
/// let even = problem(0_u64, |&n| [(n + 2, 1)], |&n| n == 7);
/// assert!(matches!(best_paths_with_limits(&even, &limits), Err(Error::Stopped(Limit::Visits))));
/// ```
///
/// # Errors
/// [`Error::Stopped`] if a limit is reached, and otherwise as [`best_paths`].
pub fn best_paths_with_limits<P: Problem>(
    problem: &P,
    limits: &Limits,
) -> Result<Option<BestPathsOf<P>>, Error> {
    let run = &mut Run::new(problem, Settings::of(Algorithm::KShortest), limits, false, None);
    search(run).map_err(Halt::into_error)
}

fn search<P: Problem>(run: &mut Run<'_, P>) -> Result<Option<BestPathsOf<P>>, Halt> {
    let (mut graph, mut cost) = (Graph::new(run), P::Cost::INFINITY);
    loop {
        match graph.step_within(run, 0, cost)? {
            Step::Exhausted if cost == P::Cost::INFINITY => return Ok(None),
            Step::Exhausted => return summarise(run, &graph, cost).map(Some),
            Step::Goal if graph.last_f() < cost => cost = graph.last_f(),
            Step::Goal | Step::Expanded | Step::DeadEnd => {}
        }
    }
}

/// Counts the paths of `cost` in the graph, and copies the part of it that they use.
fn summarise<P: Problem>(
    run: &Run<'_, P>,
    graph: &Graph<P>,
    cost: P::Cost,
) -> Result<BestPathsOf<P>, Halt> {
    let budget = &mut graph.budget(run)?;
    budget.hold(graph.len() * size_of::<P::Cost>())?;
    let (edges, g): (_, Vec<_>) = (graph.to_edges(budget)?, graph.costs().collect());
    let optimal = Optimal::new(&edges, graph.goals(), &g, cost, budget)?;
    edges.free(budget);
    budget.free(g);
    let (count, is_used) =
        budget.with_temporary_memory(|budget| count_and_mark(&optimal, budget))?;

    let (mut states, mut first_edge, mut edges) = (Vec::new(), Vec::new(), Vec::new());
    for (vertex, is_used) in is_used.into_iter().enumerate().map(|(it, used)| (narrow(it), used)) {
        let state = (is_used && vertex != ROOT).then(|| graph.state(vertex).clone());
        budget.hold(state.as_ref().map_or(0, |state| run.problem.heap_bytes(state)))?;
        budget.push(&mut states, state)?;
        budget.push(&mut first_edge, edges.len())?;
        for edge in graph.edges_from(vertex).filter(|_| is_used) {
            budget.step()?;
            budget.push(&mut edges, graph.edge(edge).clone())?;
        }
    }
    Ok(BestPaths { cost, count, optimal, states, first_edge, edges })
}

/// The cheapest solutions that [`best_paths`] found, with states `S`, actions `A` and cost `C`.
///
/// ```
/// use search_core::{best_paths, problem};
///
/// // A stair of 100 steps, one or two at a time, where each step costs 1.
/// let stair = problem(0, |&n| [(n + 1, 1), (n + 2, 2)], |&n| n == 100);
/// let best = best_paths(&stair)?.unwrap();
/// assert_eq!(best.count().to_string(), "573147844013817084101"); // Fibonacci's 101st number
/// assert_eq!(best.iter().map(|path| path.length()).take(2).collect::<Vec<_>>(), [100, 99]);
/// # Ok::<(), search_core::Error>(())
/// ```
pub struct BestPaths<S, A, C> {
    cost: C,
    count: PathCount,
    optimal: Optimal,
    /// The state of each vertex that is on a cheapest path.
    states: Vec<Option<S>>,
    /// Where the edges of each such vertex begin.
    first_edge: Vec<usize>,
    edges: Vec<Edge<A, C>>,
}

/// The [`BestPaths`] of a problem.
pub type BestPathsOf<P> =
    BestPaths<<P as Problem>::State, <P as Problem>::Action, <P as Problem>::Cost>;

impl<S: Clone, A: Clone, C: Cost> BestPaths<S, A, C> {
    /// The cost of a cheapest path.
    pub fn cost(&self) -> C {
        self.cost
    }

    /// The number of cheapest paths, which is at least 1.
    pub fn count(&self) -> &PathCount {
        &self.count
    }

    /// Each state that is on some cheapest path, once, in the order in which the search found them.
    pub fn states(&self) -> impl Iterator<Item = &S> + Clone {
        self.states.iter().flatten()
    }

    /// Each cheapest path, in the order of its moves. A path is built only when it is asked for.
    pub fn iter(&self) -> impl Iterator<Item = Solution<S, A, C>> {
        let mut listing = Listing::new(&self.optimal);
        let (limits, deadline) = (Limits::default(), Deadline::default());
        from_fn(move || {
            // With no limits, this cannot fail.
            let moves = listing.next(&mut Budget::new(&limits, &deadline)).ok()??;
            Some(self.path(moves))
        })
    }

    /// The path that makes these moves from the root, each given by its place among its siblings.
    fn path(&self, moves: &[usize]) -> Solution<S, A, C> {
        let mut path = Solution { states: Vec::new(), actions: Vec::new(), cost: C::ZERO };
        let mut vertex = ROOT as usize;
        for place in moves {
            let edge = &self.edges[self.first_edge[vertex] + place];
            vertex = edge.to as usize;
            path.states.extend(self.states[vertex].clone());
            path.actions.extend(edge.action.clone());
            path.cost = path.cost.plus(edge.cost);
        }
        path
    }
}

impl<S, A, C: Cost> fmt::Debug for BestPaths<S, A, C> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut out = out.debug_struct("BestPaths");
        out.field("cost", &self.cost).field("count", &self.count).finish_non_exhaustive()
    }
}

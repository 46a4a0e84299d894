//! The size and shape of the reachable space, and its optimal solutions.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::count::{PathCount, count};
use super::optimal::Optimal;
use super::shared_layer::SharedLayer;
use super::space::{ExpandSeveral, Space};
use crate::cost::{Arithmetic, Cost};
use crate::error::{Error, Fault, Halt};
use crate::outcome::{Limit, Solution};
use crate::problem::{Problem, SolutionOf};
use crate::settings::{Budget, Deadline, Limits};
use crate::store::Edges;
use crate::threads::available_threads;

const MANY_MOVES: usize = 32;

/// Walks the whole reachable space, through goals too, counts its optimal solutions, and lists the
/// first `list` of them.
///
/// A solution repeats no state and ends at the first goal that it meets. Two moves between the same
/// states make two solutions. With float costs, sums that differ only by rounding are equal.
///
/// Where moves of cost 0 form cycles, counting may take exponential time. Unless there is a limit
/// on time, it then gives up after a billion steps, as stopped by [`Limit::Visits`].
///
/// ```
/// use search_core::{Limits, explore, problem};
///
/// // Right or down, from corner to corner of a grid of 3 × 3 cells.
/// let moves = |&(x, y): &(u8, u8)| {
///     [(x + 1, y), (x, y + 1)].into_iter().filter(|&(x, y)| x < 3 && y < 3).map(|to| (to, 1))
/// };
/// let space = explore(&problem((0, 0), moves, |&at| at == (2, 2)), &Limits::default(), 1)?;
/// assert_eq!(space.layers(), [1, 2, 3, 2, 1]);
/// assert_eq!(space.optimal_solutions().unwrap().to_string(), "6");
/// assert_eq!(space.solutions()[0].states(), [(0, 0), (1, 0), (2, 0), (2, 1), (2, 2)]);
/// # Ok::<(), search_core::Error>(())
/// ```
///
/// # Errors
/// A cost that is negative or too large, or the problem's own fault. To reach a limit is no error.
pub fn explore<P: Problem>(
    problem: &P,
    limits: &Limits,
    list: usize,
) -> Result<ExplorationOf<P>, Error> {
    explore_with(problem, limits, list, None)
}

/// [`explore`] on up to `threads` threads, or with `None` on all cores. The result is the same, unless
/// the limit on time or memory stops it.
///
/// The threads share each layer of more than about 2,000 states. One thread counts the solutions.
///
/// # Errors
/// As [`explore`].
pub fn explore_parallel<P: Problem<State: Send + Sync> + Sync>(
    problem: &P,
    limits: &Limits,
    list: usize,
    threads: Option<u32>,
) -> Result<ExplorationOf<P>, Error> {
    match available_threads(threads) {
        0 | 1 => explore(problem, limits, list),
        threads => {
            let mut layer = SharedLayer::new(limits, threads);
            explore_with(
                problem,
                limits,
                list,
                Some(&mut |space, waiting, budget| layer.expand(space, waiting, budget)),
            )
        }
    }
}

fn explore_with<'p, P: Problem>(
    problem: &'p P,
    limits: &Limits,
    list: usize,
    several: Option<ExpandSeveral<'_, 'p, P>>,
) -> Result<ExplorationOf<P>, Error> {
    let deadline = Deadline::start(limits);
    let budget = &mut Budget::new(limits, &deadline);
    let mut space = Space::new(problem, false);
    let walked = space.walk(budget, several);
    let mut found = Exploration {
        stopped: None,
        is_whole: walked.is_ok(),
        states: space.states.len() as u64,
        edges: space.edges.len() as u64,
        goals: space.goals.len() as u64,
        layers: Vec::new(),
        optimal_cost: None,
        optimal_solutions: None,
        solutions: Vec::new(),
    };
    if let Err(halt) = walked.and_then(|()| solve(problem, &space, list, &mut found, budget)) {
        found.stopped = halt.limit()?;
    }
    Ok(Exploration { layers: space.layers, ..found })
}

fn solve<P: Problem>(
    problem: &P,
    space: &Space<'_, P>,
    list: usize,
    found: &mut ExplorationOf<P>,
    budget: &mut Budget<'_>,
) -> Result<(), Halt> {
    if space.goals.is_empty() {
        found.optimal_solutions = Some(PathCount::default());
        return Ok(());
    }
    let (optimal, best, has_root) = if let Some((ends, best)) = layers_to_goal(space) {
        found.optimal_cost = Some(best);
        (Optimal::by_layers(&space.edges, &space.goals, &ends, budget)?, best, true)
    } else {
        let (optimal, best) = by_distances(space, found, budget)?;
        (optimal, best, space.starts > 1)
    };

    // If counting gives up, listing may still succeed.
    let counted = budget.with_temporary_memory(|budget| count(&optimal, budget));
    let counted = counted.map(|count| found.optimal_solutions = Some(count));
    let mut known = FxHashMap::default();
    optimal.list(list, budget, |moves, budget| {
        let path = match moves {
            [start, rest @ ..] if has_root => (*start, rest),
            _ => (0, moves),
        };
        let solution = replay(problem, space, path, best, &mut known, budget)?;
        budget.push(&mut found.solutions, solution)
    })?;
    counted
}

/// If the layers order the states by cost: the end of each layer up to the first goal's, and that goal's cost.
fn layers_to_goal<P: Problem>(space: &Space<'_, P>) -> Option<(Vec<usize>, P::Cost)> {
    let (step, goal) = (space.edges.only_cost()?, *space.goals.first()?);
    let (mut ends, mut end, mut g) = (Vec::new(), 0, P::Cost::ZERO);
    for &size in &space.layers {
        end += usize::try_from(size).ok()?;
        ends.push(end);
        // This fails for free moves, for sums that are too large, and for floats that are too close.
        let next = g.finite_sum(step).filter(|next| next.exceeds(g))?;
        if goal < end {
            return Some((ends, g));
        }
        g = next;
    }
    None
}

/// The optimal moves and their cost, by Dijkstra's algorithm. With several starts, state 0 is new.
fn by_distances<P: Problem>(
    space: &Space<'_, P>,
    found: &mut ExplorationOf<P>,
    budget: &mut Budget<'_>,
) -> Result<(Optimal, P::Cost), Halt> {
    let joined = (space.starts > 1).then(|| join_starts(space, budget)).transpose()?;
    let (edges, goals) = joined.as_ref().map_or((&space.edges, &space.goals), |it| (&it.0, &it.1));
    let g = edges.distances([0].into_iter(), budget)?.costs;
    let costs = goals.iter().map(|&goal| g[goal]);
    let best = costs.fold(P::Cost::INFINITY, |best, cost| if cost < best { cost } else { best });
    if best == P::Cost::INFINITY {
        return Err(space.overflow(space.goals[0]));
    }
    found.optimal_cost = Some(best);
    let optimal = Optimal::new(edges, goals, &g, best, budget)?;
    budget.free(g);
    Ok((optimal, best))
}

/// The edges and the goals after a new state 0 is added, with a move of no cost to each start.
fn join_starts<P: Problem>(
    space: &Space<'_, P>,
    budget: &mut Budget<'_>,
) -> Result<(Edges<P::Cost>, Vec<usize>), Halt> {
    let mut edges = Edges::new();
    for start in 0..space.starts {
        edges.add(start + 1, Cost::ZERO, budget)?;
    }
    edges.end_state(budget)?;
    for state in 0..space.states.len() {
        for (child, cost) in space.edges.from(state) {
            budget.step()?;
            edges.add(child + 1, cost, budget)?;
        }
        edges.end_state(budget)?;
    }
    budget.hold(size_of_val(&*space.goals))?;
    Ok((edges, space.goals.iter().map(|goal| goal + 1).collect()))
}

/// The solution that makes these moves from a start, each given by its place among its siblings.
///
/// `known` has the actions of states with many moves, so that each solution does not list them again.
fn replay<P: Problem>(
    problem: &P,
    space: &Space<'_, P>,
    (start, moves): (usize, &[usize]),
    cost: P::Cost,
    known: &mut FxHashMap<usize, Vec<P::Action>>,
    budget: &mut Budget<'_>,
) -> Result<SolutionOf<P>, Halt> {
    let mut states = Vec::with_capacity(moves.len() + 1);
    let mut actions = Vec::with_capacity(moves.len());
    let mut number = start;
    for &place in moves {
        budget.step()?;
        let state = &space.states[number];
        let action = match known.entry(number) {
            Entry::Occupied(all) => all.get().get(place).cloned(),
            Entry::Vacant(unknown) => {
                let mut all = Vec::new();
                problem.try_successors(state, budget.deadline, |action, _, _| all.push(action))?;
                let action = all.get(place).cloned();
                if all.len() >= MANY_MOVES {
                    budget.hold(size_of_val(all.as_slice()))?;
                    unknown.insert(all);
                }
                action
            }
        };
        let (action, (child, _)) = action.zip(space.edges.nth(number, place)).ok_or_else(|| {
            Fault::new(format!("the moves from {} changed between calls", problem.label(state)))
        })?;
        budget.hold(problem.heap_bytes(state))?;
        budget.push(&mut actions, action)?;
        budget.push(&mut states, state.clone())?;
        number = child;
    }
    budget.push(&mut states, space.states[number].clone())?;
    Ok(Solution { states, actions, cost })
}

/// What [`explore`] found.
#[derive(Clone, Debug, PartialEq)]
pub struct Exploration<S, A, C> {
    stopped: Option<Limit>,
    is_whole: bool,
    states: u64,
    edges: u64,
    goals: u64,
    layers: Vec<u64>,
    optimal_cost: Option<C>,
    optimal_solutions: Option<PathCount>,
    solutions: Vec<Solution<S, A, C>>,
}

/// The [`Exploration`] of a problem.
pub type ExplorationOf<P> =
    Exploration<<P as Problem>::State, <P as Problem>::Action, <P as Problem>::Cost>;

impl<S, A, C: Cost> Exploration<S, A, C> {
    /// The limit that ended it early, if one did.
    pub fn stopped(&self) -> Option<Limit> {
        self.stopped
    }

    /// Whether every state was expanded. If not, the numbers of states, edges and goals are only
    /// those met so far.
    pub fn is_whole(&self) -> bool {
        self.is_whole
    }

    /// The number of reachable states.
    pub fn states(&self) -> u64 {
        self.states
    }

    /// The number of legal moves from them. A move that can be undone counts once each way.
    pub fn edges(&self) -> u64 {
        self.edges
    }

    /// The number of goals among them.
    pub fn goals(&self) -> u64 {
        self.goals
    }

    /// How many states are 0, 1, 2, … moves from the nearest start. Only whole layers are listed.
    pub fn layers(&self) -> &[u64] {
        &self.layers
    }

    /// The cost of a cheapest solution. `None` if there is none, or it was stopped before it knew.
    pub fn optimal_cost(&self) -> Option<C> {
        self.optimal_cost
    }

    /// The number of cheapest solutions. `None` if it was stopped before it knew.
    pub fn optimal_solutions(&self) -> Option<&PathCount> {
        self.optimal_solutions.as_ref()
    }

    /// The cheapest solutions that were asked for, in the order of their moves.
    pub fn solutions(&self) -> &[Solution<S, A, C>] {
        &self.solutions
    }
}

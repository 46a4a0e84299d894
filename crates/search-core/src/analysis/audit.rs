//! Is the heuristic admissible and consistent?

use std::cmp::Ordering;

use super::space::Space;
use crate::cost::{Arithmetic, Cost};
use crate::error::{Error, Halt};
use crate::outcome::Limit;
use crate::problem::Problem;
use crate::settings::{Budget, Deadline, Limits};
use crate::store::narrow;

/// An audit that was stopped has no time or room left, and names at most this many faults of a kind.
const MOST_FAULTS_WHEN_STOPPED: usize = 1000;

/// Tests the heuristic on every reachable state and move, behind goals too.
///
/// With float costs, a difference that rounding can explain is no fault.
///
/// ```
/// use search_core::{Limits, audit, problem};
///
/// // From 0 to 6 in steps of one or two. Counting the steps of one overestimates.
/// let steps = problem(0, |&n: &u32| [(6.min(n + 1), 1), (6.min(n + 2), 1)], |&n| n == 6);
/// let audit = audit(&steps.with_heuristic(|&n: &u32| 6 - n), &Limits::default())?;
/// assert_eq!(audit.is_admissible(), Some(false));
/// let worst = audit.overestimates().next().unwrap();
/// assert_eq!((*worst.state, worst.h, worst.true_cost), (0, 6, 3));
/// # Ok::<(), search_core::Error>(())
/// ```
///
/// # Errors
/// A cost or heuristic that is negative or too large, or the problem's own fault. To reach a limit
/// is no error.
pub fn audit<P: Problem>(problem: &P, limits: &Limits) -> Result<Audit<P::State, P::Cost>, Error> {
    let deadline = Deadline::start(limits);
    let budget = &mut Budget::new(limits, &deadline);
    let mut space = Space::new(problem, true);
    let walked = space.walk(budget, None);
    let h = space.h.take().unwrap_or_default();
    let (faults, true_costs, stopped) = match walked.and_then(|()| all_faults(&space, &h, budget)) {
        Ok((faults, true_costs)) => (faults, true_costs, None),
        Err(halt) => (certain_faults(&space, &h), Vec::new(), halt.limit()?),
    };
    // The verdicts stand even if there is no room or time left for the ranges.
    let consistent = stopped.is_none().then(|| consistent_ranges(&space, &h, budget).ok());
    let consistent = consistent.flatten().unwrap_or_default();
    let mut audit = Audit { stopped, states: space.states, h, faults, true_costs, consistent };
    audit.put_the_worst_first();
    Ok(audit)
}

/// What [`audit`] found.
#[derive(Clone, Debug)]
pub struct Audit<S, C> {
    stopped: Option<Limit>,
    states: Vec<S>,
    h: Vec<C>,
    faults: Faults<C>,
    /// For each state. Both are empty if the audit was stopped.
    true_costs: Vec<C>,
    consistent: Vec<[C; 2]>,
}

#[derive(Clone, Debug)]
struct Faults<C> {
    /// A state and its true cost.
    overestimates: Vec<(u32, C)>,
    /// The two ends of a move, and its cost.
    inconsistencies: Vec<(u32, u32, C)>,
}

/// A state whose heuristic is above the cost of its cheapest path to a goal.
#[derive(Debug, PartialEq)]
#[non_exhaustive]
pub struct Overestimate<'a, S, C> {
    /// The state.
    pub state: &'a S,
    /// Its heuristic.
    pub h: C,
    /// The cost of its cheapest path to a goal.
    pub true_cost: C,
}

/// A move along which the heuristic falls by more than the move costs.
#[derive(Debug, PartialEq)]
#[non_exhaustive]
pub struct Inconsistency<'a, S, C> {
    /// Where the move begins.
    pub from: &'a S,
    /// Where it ends.
    pub to: &'a S,
    /// What it costs.
    pub cost: C,
    /// The heuristic of `from`.
    pub h_from: C,
    /// The heuristic of `to`.
    pub h_to: C,
}

/// The values that the heuristic of one state may have, while those of all other states stay.
///
/// Each range is the lowest and the highest value. It is empty if the lowest is the greater.
#[derive(Debug, PartialEq)]
#[non_exhaustive]
pub struct HeuristicRanges<'a, S, C> {
    /// The state.
    pub state: &'a S,
    /// Its heuristic.
    pub h: C,
    /// The values that are no overestimate.
    pub admissible: [C; 2],
    /// The values with which no move to or from the state is an inconsistency.
    pub consistent: [C; 2],
}

impl<S, C: Cost> Audit<S, C> {
    /// The limit that ended the audit early. The faults that it names are real, but there may be more.
    pub fn stopped(&self) -> Option<Limit> {
        self.stopped
    }

    /// The number of states that were reached.
    pub fn states(&self) -> u64 {
        self.states.len() as u64
    }

    /// Whether the heuristic is above 0 in any of them.
    pub fn has_heuristic(&self) -> bool {
        self.h.iter().any(|&h| h > C::ZERO)
    }

    /// Whether there is no overestimate. `None` if the audit was stopped before it knew.
    pub fn is_admissible(&self) -> Option<bool> {
        self.verdict(self.faults.overestimates.is_empty())
    }

    /// Whether there is no inconsistency. `None` if the audit was stopped before it knew.
    ///
    /// It speaks of moves alone: a goal whose heuristic is above 0 is an overestimate.
    pub fn is_consistent(&self) -> Option<bool> {
        self.verdict(self.faults.inconsistencies.is_empty())
    }

    /// The overestimates, the largest excess first, and then the nearest to the start.
    pub fn overestimates(&self) -> impl ExactSizeIterator<Item = Overestimate<'_, S, C>> {
        self.faults.overestimates.iter().map(|&(state, true_cost)| Overestimate {
            state: &self.states[state as usize],
            h: self.h[state as usize],
            true_cost,
        })
    }

    /// The inconsistencies, in the same order.
    pub fn inconsistencies(&self) -> impl ExactSizeIterator<Item = Inconsistency<'_, S, C>> {
        self.faults.inconsistencies.iter().map(|&(from, to, cost)| Inconsistency {
            from: &self.states[from as usize],
            to: &self.states[to as usize],
            cost,
            h_from: self.h[from as usize],
            h_to: self.h[to as usize],
        })
    }

    /// The ranges of each state, the nearest to the start first. There are none if a limit was reached.
    pub fn ranges(&self) -> impl ExactSizeIterator<Item = HeuristicRanges<'_, S, C>> {
        self.consistent.iter().enumerate().map(|(state, &consistent)| HeuristicRanges {
            state: &self.states[state],
            h: self.h[state],
            admissible: [C::ZERO, self.true_costs[state]],
            consistent,
        })
    }

    fn verdict(&self, is_faultless: bool) -> Option<bool> {
        (!is_faultless || self.stopped.is_none()).then_some(is_faultless)
    }

    fn put_the_worst_first(&mut self) {
        let h = |state: u32| self.h[state as usize];
        let worse = |one: C, other: C| other.partial_cmp(&one).unwrap_or(Ordering::Equal);
        let over = |&(state, true_cost): &(u32, C)| excess(h(state), true_cost);
        self.faults
            .overestimates
            .sort_unstable_by(|a, b| worse(over(a), over(b)).then(a.0.cmp(&b.0)));
        let over = |&(from, to, cost): &(u32, u32, C)| excess(h(from), h(to).plus(cost));
        self.faults
            .inconsistencies
            .sort_unstable_by(|a, b| worse(over(a), over(b)).then((a.0, a.1).cmp(&(b.0, b.1))));
    }
}

fn excess<C: Cost>(h: C, most: C) -> C {
    if h == C::INFINITY { h } else { h.minus(most) }
}

fn consistent_ranges<P: Problem>(
    space: &Space<'_, P>,
    h: &[P::Cost],
    budget: &mut Budget<'_>,
) -> Result<Vec<[P::Cost; 2]>, Halt> {
    let mut ranges = budget.filled([P::Cost::ZERO, P::Cost::INFINITY], h.len())?;
    for from in 0..h.len() {
        // A move to the same state is consistent with any value.
        for (to, cost) in space.edges.from(from).filter(|&(to, _)| to != from) {
            budget.step()?;
            if h[to].plus(cost) < ranges[from][1] {
                ranges[from][1] = h[to].plus(cost);
            }
            if h[from] > cost && excess(h[from], cost) > ranges[to][0] {
                ranges[to][0] = excess(h[from], cost);
            }
        }
    }
    Ok(ranges)
}

type FaultsAndTrueCosts<C> = (Faults<C>, Vec<C>);

fn all_faults<P: Problem>(
    space: &Space<'_, P>,
    h: &[P::Cost],
    budget: &mut Budget<'_>,
) -> Result<FaultsAndTrueCosts<P::Cost>, Halt> {
    let backward = space.edges.reversed(budget)?;
    let to_goal = backward.distances(space.goals.iter().copied(), budget)?;
    backward.free(budget);
    if let Some(state) = to_goal.overflow {
        return Err(space.overflow(state));
    }
    let mut faults = Faults { overestimates: Vec::new(), inconsistencies: Vec::new() };
    for (state, &true_cost) in to_goal.costs.iter().enumerate() {
        if h[state].exceeds(true_cost) {
            budget.push(&mut faults.overestimates, (narrow(state), true_cost))?;
        }
    }
    for fault in inconsistencies(space, h) {
        budget.push(&mut faults.inconsistencies, fault)?;
    }
    Ok((faults, to_goal.costs))
}

/// The faults that a part of the space proves. There, only a goal's true cost is known.
fn certain_faults<P: Problem>(space: &Space<'_, P>, h: &[P::Cost]) -> Faults<P::Cost> {
    let goals = space.goals.iter().filter(|&&goal| h[goal] > Cost::ZERO);
    let overestimates = goals.map(|&goal| (narrow(goal), Cost::ZERO));
    Faults {
        overestimates: overestimates.take(MOST_FAULTS_WHEN_STOPPED).collect(),
        inconsistencies: inconsistencies(space, h).take(MOST_FAULTS_WHEN_STOPPED).collect(),
    }
}

fn inconsistencies<P: Problem>(
    space: &Space<'_, P>,
    h: &[P::Cost],
) -> impl Iterator<Item = (u32, u32, P::Cost)> {
    (0..space.edges.states()).flat_map(move |from| {
        let faulty = move |&(to, cost): &(usize, P::Cost)| h[from].exceeds(h[to].plus(cost));
        let moves = space.edges.from(from).filter(faulty);
        moves.map(move |(to, cost)| (narrow(from), narrow(to), cost))
    })
}

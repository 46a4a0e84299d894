//! What a run found besides paths: a best state, a plan, or learned estimates.
//!
//! Each state is stored once, and the [`Facts`] refer to it by its place. Only the accessors are
//! therefore compiled for each type of state.

use crate::cost::Number;
use crate::objective::Objective;

/// What local, AND-OR and online search find besides a path, with states `S` and actions `A`.
/// It is empty for the other algorithms.
///
/// ```
/// use search_core::{Algorithm, Search, problem};
///
/// // Walk along a line, toward the lowest point of |n - 3|.
/// let line = problem(0, |&n: &i32| [(n - 1, 1), (n + 1, 1)], |_| false)
///     .with_heuristic(|&n| (n - 3).abs());
/// let outcome = Search::new(Algorithm::HillClimbing).run(&line)?;
/// assert_eq!(outcome.findings().best(), Some((&3, 0.into())));
/// assert_eq!(outcome.findings().moves(), Some(3));
/// # Ok::<(), search_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Findings<S, A> {
    pub(crate) states: Vec<S>,
    pub(crate) plan: Vec<(usize, A)>,
    pub(crate) facts: Facts,
}

/// The findings, with each state as its place in a list.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Facts {
    pub(crate) objective: Option<Objective>,
    pub(crate) has_value: bool,
    pub(crate) best: Option<(usize, Number)>,
    pub(crate) moves: Option<u64>,
    pub(crate) success: Option<Success>,
    /// Each with its value and its starts.
    pub(crate) optima: Vec<(usize, Number, Vec<usize>)>,
    pub(crate) best_starts: Vec<usize>,
    pub(crate) plan_cost: Option<Number>,
    pub(crate) estimates: Option<Estimates>,
    /// Each path with its cost, and the estimates that it set.
    pub(crate) trials: Vec<(Vec<usize>, Number, Estimates)>,
}

type Estimates = Vec<(usize, Number)>;

/// How the trials of a local search went.
///
/// A trial wins if it reaches a goal. If the problem [has no goal](crate::Problem::has_goal), it wins
/// if it ends on the best value that the run saw.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Success {
    /// The number of trials.
    pub trials: u64,
    /// The share of them that won, from 0 to 1.
    pub rate: f64,
    /// The mean number of moves in a trial that won, if any did.
    pub moves_won: Option<f64>,
    /// The mean number of moves in a trial that lost, if any did.
    pub moves_lost: Option<f64>,
    /// The mean number of climbs in a trial.
    pub climbs: f64,
}

/// A state in which trials of hill climbing ended.
#[derive(Debug, PartialEq)]
#[non_exhaustive]
pub struct Optimum<'a, S> {
    /// The state.
    pub state: &'a S,
    /// Its value.
    pub value: Number,
    /// The starts of those trials.
    pub starts: Vec<&'a S>,
}

/// One trial of LRTA*, which reached a goal.
#[derive(Debug, PartialEq)]
#[non_exhaustive]
pub struct Trial<'a, S> {
    /// The whole walk.
    pub path: Vec<&'a S>,
    /// Its cost.
    pub cost: Number,
    /// The states that it left, each with its estimate at the end of this trial.
    pub learned: Vec<(&'a S, Number)>,
}

impl<S, A> Default for Findings<S, A> {
    fn default() -> Self {
        Self { states: Vec::new(), plan: Vec::new(), facts: Facts::default() }
    }
}

impl<S, A> Findings<S, A> {
    /// Local search: the first goal, or else the first visited state of best value, with its value.
    pub fn best(&self) -> Option<(&S, Number)> {
        self.facts.best.map(|(state, value)| (&self.states[state], value))
    }

    /// Local search: whether it sought the highest value or the lowest.
    pub fn objective(&self) -> Option<Objective> {
        self.facts.objective
    }

    /// Local search: whether the values are those of [`Problem::value`](crate::Problem::value),
    /// rather than the heuristic.
    pub fn has_value(&self) -> bool {
        self.facts.has_value
    }

    /// Local search: the moves of all climbs. A round of a beam is one move.
    pub fn moves(&self) -> Option<u64> {
        self.facts.moves
    }

    /// Local search: how the trials went, if there were several.
    pub fn success(&self) -> Option<&Success> {
        self.facts.success.as_ref()
    }

    /// Hill climbing from named starts or from all: where the trials ended. The best is first, and
    /// equals are in alphabetical order.
    pub fn optima(&self) -> impl ExactSizeIterator<Item = Optimum<'_, S>> + Clone {
        self.facts.optima.iter().map(|(state, value, starts)| Optimum {
            state: &self.states[*state],
            value: *value,
            starts: self.named(starts).collect(),
        })
    }

    /// With [`Findings::optima`]: the starts of the trials that won.
    pub fn best_starts(&self) -> impl ExactSizeIterator<Item = &S> + Clone {
        self.named(&self.facts.best_starts)
    }

    /// AND-OR search: the action to take in each state, depth first from the start.
    pub fn plan(&self) -> impl ExactSizeIterator<Item = (&S, &A)> + Clone {
        self.plan.iter().map(|(state, action)| (&self.states[*state], action))
    }

    /// AND-OR search: the cost of the plan, if the start was solved.
    pub fn plan_cost(&self) -> Option<Number> {
        self.facts.plan_cost
    }

    /// LRTA*: the estimate of each state that it left, in the order in which it first left them.
    pub fn estimates(&self) -> Option<impl ExactSizeIterator<Item = (&S, Number)> + Clone> {
        self.facts.estimates.as_ref().map(|estimates| self.valued(estimates))
    }

    /// LRTA*: the trials that reached a goal.
    pub fn trials(&self) -> impl ExactSizeIterator<Item = Trial<'_, S>> + Clone {
        self.facts.trials.iter().map(|(path, cost, learned)| Trial {
            path: self.named(path).collect(),
            cost: *cost,
            learned: self.valued(learned).collect(),
        })
    }

    /// For the crates of this workspace: the same with other states and actions, such as their labels.
    /// It gives `None` as soon as one of the functions does.
    #[doc(hidden)]
    pub fn map<T, B>(
        &self,
        state: &mut dyn FnMut(&S) -> Option<T>,
        action: &mut dyn FnMut(&S, &A) -> Option<B>,
    ) -> Option<Findings<T, B>> {
        let (mut states, mut plan) = (Vec::new(), Vec::new());
        for own in &self.states {
            states.push(state(own)?);
        }
        for (place, own) in &self.plan {
            plan.push((*place, action(&self.states[*place], own)?));
        }
        Some(Findings { states, plan, facts: self.facts.clone() })
    }

    fn named<'a>(&'a self, places: &'a [usize]) -> impl ExactSizeIterator<Item = &'a S> + Clone {
        places.iter().map(|&place| &self.states[place])
    }

    fn valued<'a>(
        &'a self,
        estimates: &'a Estimates,
    ) -> impl ExactSizeIterator<Item = (&'a S, Number)> + Clone {
        estimates.iter().map(|&(place, estimate)| (&self.states[place], estimate))
    }
}

//! What a run returns.

use std::fmt;

use crate::cost::Cost;
use crate::cost::Number;
use crate::findings::Findings;
use crate::named::named_enum;

named_enum! {
    /// What stopped a run early.
    Limit {
        /// The limit on visits.
        Visits = "visits",
        /// The limit on time.
        Seconds = "seconds",
        /// The limit on memory.
        Memory = "memory",
        /// The cancel flag, or the observer.
        Interrupt = "interrupt",
    }
}

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Status {
    /// A solution was found.
    Solved,
    /// It is proved that there is none.
    NoSolution,
    /// None was found, but a depth limit, a beam or an infinite heuristic hid a part of the space.
    Cutoff,
    /// Local search ended short of a goal, or an online agent has no way on.
    Stuck,
    /// A limit ended the run. It keeps the solutions that it had by then.
    Stopped(Limit),
    /// Local search ended, on a problem that [has no goal](crate::Problem::has_goal).
    Finished,
}

impl Status {
    /// Its name in reports.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Solved => "solved",
            Self::NoSolution => "no-solution",
            Self::Cutoff => "cutoff",
            Self::Stuck => "stuck",
            Self::Finished => "finished",
            Self::Stopped(_) => "stopped",
        }
    }
}

impl fmt::Display for Status {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(self.name())
    }
}

/// The work that a run did, over all its iterations.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counts {
    /// Nodes taken from OPEN, whether they were then visited or discarded.
    pub popped: u64,
    /// Popped nodes that were not discarded, the goal included.
    pub visited: u64,
    /// Nodes whose children were asked for.
    pub expanded: u64,
    /// Children, whether they were kept or dropped. Starts are not counted.
    pub generated: u64,
    /// The most nodes on OPEN at once. `None` for iddfs, idastar, rbfs, and local, AND-OR and online search.
    pub max_open: Option<u64>,
}

impl Counts {
    /// The work that was done after the counts were `earlier`.
    pub(crate) fn since(self, earlier: Self) -> Self {
        Self {
            popped: self.popped - earlier.popped,
            visited: self.visited - earlier.visited,
            expanded: self.expanded - earlier.expanded,
            generated: self.generated - earlier.generated,
            ..self
        }
    }
}

/// A path from a start, with states `S`, actions `A` and cost `C`.
#[derive(Clone, Debug, PartialEq)]
pub struct Solution<S, A, C> {
    pub(crate) states: Vec<S>,
    pub(crate) actions: Vec<A>,
    pub(crate) cost: C,
}

impl<S, A, C: Copy> Solution<S, A, C> {
    /// The states, from the start to the last one.
    pub fn states(&self) -> &[S] {
        &self.states
    }

    /// Gives up the rest, and keeps the states.
    ///
    /// ```
    /// use search_core::{Algorithm, Search, problem};
    ///
    /// let counting = problem(1, |&n| [(n + 1, 1)], |&n| n == 3);
    /// let solution = Search::new(Algorithm::Bfs).run(&counting)?.into_solution().unwrap();
    /// assert_eq!(solution.into_states(), vec![1, 2, 3]);
    /// # Ok::<(), search_core::Error>(())
    /// ```
    pub fn into_states(self) -> Vec<S> {
        self.states
    }

    /// The actions: `actions()[i]` leads from `states()[i]` to `states()[i + 1]`.
    pub fn actions(&self) -> &[A] {
        &self.actions
    }

    /// The sum of the steps' costs.
    pub fn cost(&self) -> C {
        self.cost
    }

    /// The number of actions.
    pub fn length(&self) -> usize {
        self.actions.len()
    }
}

impl<S, A, C: Cost> Solution<S, A, C> {
    /// The path of no steps.
    pub(crate) fn at(start: S) -> Self {
        Self { states: vec![start], actions: Vec::new(), cost: C::ZERO }
    }

    /// This path and one step more, at `cost` in all.
    pub(crate) fn then(mut self, action: A, state: S, cost: C) -> Self {
        self.actions.push(action);
        self.states.push(state);
        Self { cost, ..self }
    }
}

/// The result of [`Search::run`](crate::Search::run). It does not borrow the problem.
#[derive(Clone, Debug, PartialEq)]
pub struct Outcome<S, A, C> {
    pub(crate) status: Status,
    pub(crate) counts: Counts,
    pub(crate) solutions: Vec<Solution<S, A, C>>,
    pub(crate) closest: Option<Solution<S, A, C>>,
    pub(crate) bounds: Vec<Number>,
    pub(crate) findings: Findings<S, A>,
    pub(crate) method: Option<String>,
}

impl<S, A, C> Outcome<S, A, C> {
    /// How the run ended.
    pub fn status(&self) -> Status {
        self.status
    }

    /// The work that it did.
    pub fn counts(&self) -> Counts {
        self.counts
    }

    /// The first solution found; for branch and bound, the best.
    pub fn solution(&self) -> Option<&Solution<S, A, C>> {
        self.solutions.first()
    }

    /// Gives up the rest, and keeps [`Outcome::solution`].
    ///
    /// ```
    /// use search_core::{Algorithm, Search, problem};
    ///
    /// let counting = problem(1, |&n| [(n + 1, 5)], |&n| n == 3);
    /// let solution = Search::new(Algorithm::Ucs).run(&counting)?.into_solution();
    /// assert_eq!(solution.map(|solution| solution.cost()), Some(10));
    /// # Ok::<(), search_core::Error>(())
    /// ```
    pub fn into_solution(self) -> Option<Solution<S, A, C>> {
        self.solutions.into_iter().next()
    }

    /// Every solution, in the order found. See [`Search::solutions`](crate::Search::solutions).
    pub fn solutions(&self) -> &[Solution<S, A, C>] {
        &self.solutions
    }

    /// The path to the first visited state of lowest h, if no solution was found, the problem has a
    /// heuristic and [`Search::keep_closest`](crate::Search::keep_closest) asked for it.
    pub fn closest(&self) -> Option<&Solution<S, A, C>> {
        self.closest.as_ref()
    }

    /// The limit of each iteration: a depth for iddfs, an f for idastar. Empty for the others.
    pub fn bounds(&self) -> &[Number] {
        &self.bounds
    }

    /// What it found besides paths: the best state of a local search, the plan of an AND-OR search, or
    /// the estimates of LRTA*. A limit leaves what was found by then.
    pub fn findings(&self) -> &Findings<S, A> {
        &self.findings
    }

    /// What [`Algorithm::Auto`](crate::Algorithm::Auto) did, in words for people. `None` for the others.
    pub fn method(&self) -> Option<&str> {
        self.method.as_deref()
    }
}

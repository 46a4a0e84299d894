//! The result of a domain's own method, before the engine has checked it.

use crate::outcome::{Counts, Limit, Outcome, Status};

/// What [`Problem::solve_optimally`](crate::Problem::solve_optimally) found, with states `S` and
/// actions `A`.
///
/// Each constructor takes the `method`: a few words for people that say what was done, such as
/// "A* with the Manhattan distance".
#[derive(Clone, Debug)]
#[must_use]
pub struct Answer<S, A> {
    pub(crate) finding: Finding<S, A>,
    pub(crate) counts: Counts,
    pub(crate) method: String,
}

#[derive(Clone, Debug)]
pub(crate) enum Finding<S, A> {
    Path(Path<S, A>),
    NoSolution,
    Stopped(Limit),
}

#[derive(Clone, Debug)]
pub(crate) enum Path<S, A> {
    States(Vec<S>),
    /// `are_equal` is kept because a problem's actions need not be comparable.
    Actions {
        start: S,
        actions: Vec<A>,
        are_equal: fn(&A, &A) -> bool,
    },
}

impl<S, A> Answer<S, A> {
    fn new(finding: Finding<S, A>, method: impl Into<String>) -> Self {
        Self { finding, counts: Counts::default(), method: method.into() }
    }

    /// The result and the counts of a search of the problem, or of a variant that has the same states.
    ///
    /// The search must be optimal and complete. So the status `Cutoff` can only come from an admissible
    /// heuristic that is infinite, and it is taken as a proof that there is no solution.
    pub fn from_outcome<B, C>(outcome: Outcome<S, B, C>, method: impl Into<String>) -> Self {
        let (status, counts) = (outcome.status(), outcome.counts());
        let finding = match (status, outcome.into_solution()) {
            // A path that a stopped search has found may not be a cheapest one.
            (Status::Stopped(limit), _) => Finding::Stopped(limit),
            (_, Some(solution)) => Finding::Path(Path::States(solution.states)),
            (_, None) => Finding::NoSolution,
        };
        Self::new(finding, method).with_counts(counts)
    }

    /// A cheapest path, as its states from a start to a goal. Where several moves join two of the
    /// states, the first of the cheapest is taken.
    pub fn from_states(states: Vec<S>, method: impl Into<String>) -> Self {
        Self::new(Finding::Path(Path::States(states)), method)
    }

    /// A cheapest path, as the actions that lead from `start` to a goal.
    pub fn from_actions(start: S, actions: Vec<A>, method: impl Into<String>) -> Self
    where
        A: PartialEq,
    {
        Self::new(Finding::Path(Path::Actions { start, actions, are_equal: A::eq }), method)
    }

    /// It is proved that there is no solution.
    pub fn no_solution(method: impl Into<String>) -> Self {
        Self::new(Finding::NoSolution, method)
    }

    /// A limit was reached first.
    pub fn stopped(limit: Limit, method: impl Into<String>) -> Self {
        Self::new(Finding::Stopped(limit), method)
    }

    /// Sets the work that was done. By default, every count is zero.
    pub fn with_counts(self, counts: Counts) -> Self {
        Self { counts, ..self }
    }
}

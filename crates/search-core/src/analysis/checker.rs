//! Finds the mistakes in a domain, for its author to call in a test.

use std::fmt;
use std::hash::BuildHasher;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::cost::{Arithmetic, Cost};
use crate::error::Fault;
use crate::problem::{Move, Problem, SolutionOf};
use crate::search::Search;
use crate::settings::{Algorithm, Deadline};

/// The promise of [`Problem`] that a domain breaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FlawKind {
    /// A method gives different answers to the same question.
    NotRepeatable,
    /// Equal states do not hash alike, or a state does not equal its clone.
    BadEquality,
    /// A step's cost is negative, infinite or NaN.
    BadCost,
    /// A heuristic is negative or NaN, or is not zero at a goal.
    BadHeuristic,
    /// `heuristic_after` differs from `heuristic`.
    IncrementalHeuristic,
    /// An index is out of range, or two states share one.
    BadIndex,
    /// `goals` disagrees with `is_goal`.
    BadGoals,
    /// `predecessors` disagrees with `successors`.
    BadPredecessors,
    /// A solution does not replay to a goal.
    BadSolution,
    /// A `try_` method raised a fault.
    Fault,
}

/// What is wrong with a domain, and in which state. Its `Debug` form is the message, so that
/// `check(…).unwrap()` reads well.
#[derive(Clone, PartialEq, Eq, thiserror::Error)]
#[error("in state {state}: {detail}")]
#[non_exhaustive]
pub struct Flaw {
    /// The promise that is broken.
    pub kind: FlawKind,
    /// The label of the state in which it shows.
    pub state: String,
    /// What was found there.
    pub detail: String,
}

impl fmt::Debug for Flaw {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}

/// Checks the `max_states` states nearest the starts against the promises of [`Problem`], and gives
/// the number that it checked.
///
/// It does not ask whether the heuristic is admissible, which needs the whole space.
///
/// ```
/// use search_core::{FlawKind, check, problem};
///
/// let counting = problem(0, |&n| [(n + 1, 1)], |&n| n == 5);
/// assert_eq!(check(&counting, 100), Ok(100));
///
/// let flaw = check(&counting.with_heuristic(|&n| 5 - n), 100).unwrap_err();
/// assert_eq!((flaw.kind, flaw.state.as_str()), (FlawKind::BadHeuristic, "6"));
/// ```
///
/// # Errors
/// The first flaw, in breadth-first order.
pub fn check<P: Problem>(problem: &P, max_states: usize) -> Result<usize, Flaw> {
    let mut checker = Checker {
        problem,
        deadline: Deadline::default(),
        indices: FxHashMap::default(),
        goals: problem.goals(),
    };
    let starts = problem.starts();
    checker.check_starts(&starts)?;
    for goal in checker.goals.iter().flatten() {
        checker.require(checker.is_goal(goal)?, FlawKind::BadGoals, goal, || {
            "goals() lists it, but it is no goal".into()
        })?;
    }

    let mut states = IndexSet::<_, FxBuildHasher>::from_iter(starts);
    let mut count = 0;
    while let Some(state) = states.get_index(count).filter(|_| count < max_states).cloned() {
        checker.check_index(&state)?;
        for (_, child, _) in checker.check_state(&state)? {
            checker.check_equality(&child)?;
            states.insert(child);
        }
        count += 1;
    }
    checker.check_hashes(&states)?;
    checker.check_solution(count)?;
    Ok(count)
}

struct Checker<'a, P: Problem> {
    problem: &'a P,
    deadline: Deadline,
    /// The state that has each index.
    indices: FxHashMap<usize, P::State>,
    goals: Option<Vec<P::State>>,
}

impl<P: Problem> Checker<'_, P> {
    fn flaw(&self, kind: FlawKind, state: &P::State, detail: String) -> Flaw {
        Flaw { kind, state: self.problem.label(state), detail }
    }

    fn require(
        &self,
        holds: bool,
        kind: FlawKind,
        state: &P::State,
        detail: impl FnOnce() -> String,
    ) -> Result<(), Flaw> {
        if holds { Ok(()) } else { Err(self.flaw(kind, state, detail())) }
    }

    fn answer<T>(&self, state: &P::State, answer: Result<T, Fault>) -> Result<T, Flaw> {
        answer.map_err(|fault| self.flaw(FlawKind::Fault, state, fault.to_string()))
    }

    fn is_goal(&self, state: &P::State) -> Result<bool, Flaw> {
        self.answer(state, self.problem.try_is_goal(state, &self.deadline))
    }

    fn heuristic(&self, state: &P::State) -> Result<P::Cost, Flaw> {
        let h = self.answer(state, self.problem.try_heuristic(state, &self.deadline))?;
        self.require(h >= Cost::ZERO, FlawKind::BadHeuristic, state, || {
            format!("the heuristic is {h}, not 0 or more")
        })?;
        Ok(h)
    }

    fn moves(&self, state: &P::State) -> Result<Vec<Move<P>>, Flaw> {
        let mut moves = Vec::new();
        let listing = self.problem.try_successors(state, &self.deadline, |action, child, cost| {
            moves.push((action, child, cost));
        });
        self.answer(state, listing).map(|()| moves)
    }

    fn parents(&self, state: &P::State) -> Vec<Move<P>> {
        let mut moves = Vec::new();
        self.problem.predecessors(state, |action, parent, cost| moves.push((action, parent, cost)));
        moves
    }

    /// Whether `moves` has this one. Actions need not be comparable, so their `Debug` forms stand in.
    fn has_move(moves: &[Move<P>], action: &P::Action, state: &P::State, cost: P::Cost) -> bool {
        moves.iter().any(|other| {
            other.1 == *state
                && other.2 == cost
                && format!("{:?}", other.0) == format!("{action:?}")
        })
    }

    fn check_starts(&self, starts: &[P::State]) -> Result<(), Flaw> {
        let Some(first) = starts.first() else { return Ok(()) };
        starts.iter().try_for_each(|start| self.check_equality(start))?;
        self.require(self.problem.starts() == starts, FlawKind::NotRepeatable, first, || {
            if starts.len() == 1 { "start() changes" } else { "starts() changes" }.into()
        })?;
        self.require(self.problem.start() == *first, FlawKind::NotRepeatable, first, || {
            "starts() lists it first, but start() gives another state".into()
        })
    }

    /// Checks all that concerns one state and its moves, and gives the moves.
    fn check_state(&self, state: &P::State) -> Result<Vec<Move<P>>, Flaw> {
        let (is_goal, h, moves) =
            (self.is_goal(state)?, self.heuristic(state)?, self.moves(state)?);
        for (action, child, cost) in &moves {
            self.check_move(state, h, action, child, *cost)?;
        }
        let again = self.moves(state)?;
        let same_moves = moves.len() == again.len()
            && moves
                .chunks(1)
                .zip(&again)
                .all(|(one, (action, child, cost))| Self::has_move(one, action, child, *cost));
        for (is_same, method) in [
            (same_moves, "successors"),
            (is_goal == self.is_goal(state)?, "is_goal"),
            (h == self.heuristic(state)?, "heuristic"),
        ] {
            self.require(is_same, FlawKind::NotRepeatable, state, || {
                format!("{method} gave two different answers; does it depend on a HashMap's order, a counter or chance?")
            })?;
        }
        self.require(!is_goal || h == Cost::ZERO, FlawKind::BadHeuristic, state, || {
            format!("it is a goal, but its heuristic is {h}, not 0")
        })?;
        if let Some(goals) = &self.goals {
            self.require(!is_goal || goals.contains(state), FlawKind::BadGoals, state, || {
                "it is a goal, but goals() leaves it out".into()
            })?;
            for (action, parent, cost) in self.parents(state) {
                self.require(Self::has_move(&self.moves(&parent)?, &action, state, cost), FlawKind::BadPredecessors, state, || {
                    let parent = self.problem.label(&parent);
                    format!("predecessors gives {action:?} from {parent} at cost {cost}, but successors has no such move")
                })?;
            }
        }
        Ok(moves)
    }

    fn check_move(
        &self,
        state: &P::State,
        h: P::Cost,
        action: &P::Action,
        child: &P::State,
        cost: P::Cost,
    ) -> Result<(), Flaw> {
        let name = || format!("{action:?} to {}", self.problem.label(child));
        self.require(
            cost >= Cost::ZERO && cost < Cost::INFINITY,
            FlawKind::BadCost,
            state,
            || format!("the move {} costs {cost}; a cost must be finite and 0 or more", name()),
        )?;
        if let Some(quick) = self.problem.heuristic_after(state, h, action, child) {
            let full = self.heuristic(child)?;
            self.require(quick == full, FlawKind::IncrementalHeuristic, state, || {
                format!(
                    "after the move {}, heuristic_after gives {quick}, but heuristic gives {full}",
                    name()
                )
            })?;
        }
        let is_listed =
            self.goals.is_none() || Self::has_move(&self.parents(child), action, state, cost);
        self.require(is_listed, FlawKind::BadPredecessors, state, || {
            format!(
                "successors gives the move {} at cost {cost}, but predecessors has no such move",
                name()
            )
        })
    }

    fn check_equality(&self, state: &P::State) -> Result<(), Flaw> {
        let clone = state.clone();
        let is_sound =
            clone == *state && FxBuildHasher.hash_one(&clone) == FxBuildHasher.hash_one(state);
        self.require(is_sound, FlawKind::BadEquality, state, || {
            "its clone is not equal to it, or hashes differently".into()
        })
    }

    /// Equal states that hash differently get into the set twice. It takes a comparison of every pair
    /// to find them, so only the first few thousand are tried.
    fn check_hashes(&self, states: &IndexSet<P::State, FxBuildHasher>) -> Result<(), Flaw> {
        states.iter().take(2000).enumerate().try_for_each(|(place, state)| {
            self.require(
                !states.iter().take(place).any(|earlier| earlier == state),
                FlawKind::BadEquality,
                state,
                || "an equal state hashes differently; Hash must read only what Eq compares".into(),
            )
        })
    }

    fn check_index(&mut self, state: &P::State) -> Result<(), Flaw> {
        let Some(len) = self.problem.index_len() else { return Ok(()) };
        let index = self.problem.index(state);
        self.require(index < len, FlawKind::BadIndex, state, || {
            format!("its index, {index}, is not below index_len, {len}")
        })?;
        match self.indices.insert(index, state.clone()) {
            Some(other) => {
                let detail =
                    format!("its index, {index}, is also that of {}", self.problem.label(&other));
                Err(self.flaw(FlawKind::BadIndex, state, detail))
            }
            None => Ok(()),
        }
    }

    /// Solves the problem, if that can be done within the checked states, and replays the solution.
    fn check_solution(&self, states: usize) -> Result<(), Flaw> {
        match Search::new(Algorithm::Bfs).max_visits(states.max(1) as u64).run(self.problem) {
            Ok(outcome) => outcome.solution().map_or(Ok(()), |solution| self.replay(solution)),
            Err(error) => {
                Err(self.flaw(FlawKind::BadSolution, &self.problem.start(), error.to_string()))
            }
        }
    }

    fn replay(&self, solution: &SolutionOf<P>) -> Result<(), Flaw> {
        let (mut state, mut total) = (solution.states()[0].clone(), P::Cost::ZERO);
        for (action, next) in solution.actions().iter().zip(solution.states().iter().skip(1)) {
            let action = format!("{action:?}");
            let step = self
                .moves(&state)?
                .into_iter()
                .find(|step| step.1 == *next && format!("{:?}", step.0) == action);
            let Some((_, child, cost)) = step else {
                let detail = format!(
                    "the solution goes on by {action} to {}, which is no longer a move",
                    self.problem.label(next)
                );
                return Err(self.flaw(FlawKind::BadSolution, &state, detail));
            };
            (state, total) = (child, total.plus(cost));
        }
        self.require(
            self.is_goal(&state)? && total == solution.cost(),
            FlawKind::BadSolution,
            &state,
            || {
                format!(
                    "the solution of cost {} does not replay to a goal at that cost",
                    solution.cost()
                )
            },
        )
    }
}

//! Inspecting a space without a search: its labels, what can break a tie, and whether a path is legal.

use indexmap::IndexSet;
use itertools::Itertools;
use search_core::{Cost, Deadline, Fault, Problem};

use crate::compare::label::label_matches;
use crate::compare::typed::vocabulary::Vocabulary;

const MOST_STATES: usize = 5000;
const MOST_MOVES: usize = 100_000;
const MOST_BYTES: usize = 4 << 20;

/// A message names at most this many starts.
const MOST_NAMED: usize = 8;

/// What holds for the states nearest to the start, which in a small space are all.
#[derive(Default)]
pub(crate) struct Survey {
    pub(crate) states: Vocabulary,
    pub(crate) actions: Vocabulary,
    pub(crate) has_heuristic: bool,
    pub(crate) costs_differ: bool,
    /// The label of each state in the order of the survey, and the moves between these places.
    labels: Vec<String>,
    moves: Vec<(usize, usize)>,
}

impl Survey {
    pub(crate) fn of<P: Problem>(problem: &P, deadline: &Deadline) -> Self {
        let mut survey = Self::default();
        // A fault is ignored here. A run that reaches it will report it.
        let is_whole = survey.look(problem, deadline).unwrap_or(false);
        (survey.states.is_whole, survey.actions.is_whole) = (is_whole, is_whole);
        survey.actions.allows_initials = true;
        survey
    }

    /// Whether it saw a move between the states with these labels.
    pub(crate) fn has_move(&self, from: &str, to: &str) -> bool {
        let is = |place: usize, label| self.labels.get(place).is_some_and(|it| it == label);
        self.moves.iter().any(|&(parent, child)| is(parent, from) && is(child, to))
    }

    /// Says whether it saw the whole space.
    fn look<P: Problem>(&mut self, problem: &P, deadline: &Deadline) -> Result<bool, Fault> {
        let mut states = IndexSet::<P::State>::from_iter(problem.starts());
        let (mut next, mut moves, mut bytes, mut first_cost) = (0, 0, 0, None);
        while let Some(state) = states.get_index(next).cloned() {
            if next == MOST_STATES || moves > MOST_MOVES || bytes > MOST_BYTES {
                return Ok(false);
            }
            deadline.check()?;
            next += 1;
            let label = problem.label(&state);
            self.labels.push(label.clone());
            self.states.add(label);
            self.has_heuristic |= problem.try_heuristic(&state, deadline)? > Cost::ZERO;
            problem.try_successors(&state, deadline, |action, child, cost| {
                if deadline.passed().is_some() {
                    return;
                }
                moves += 1;
                self.costs_differ |= *first_cost.get_or_insert(cost) != cost;
                self.actions.add(problem.action_label(&state, &action));
                let mut add = |child| {
                    let size = size_of_val(&child) + problem.heap_bytes(&child);
                    let (place, is_new) = states.insert_full(child);
                    self.moves.push((next - 1, place));
                    bytes += size * usize::from(is_new);
                };
                add(child);
                if problem.has_outcomes() {
                    problem.outcomes(&state, &action, |outcome, _| add(outcome));
                }
            })?;
        }
        deadline.check()?;
        Ok(true)
    }
}

/// The result of following a typed path.
pub(crate) enum Walk {
    /// It is a solution, with about this cost.
    Solution(f64),
    /// Its moves are legal, and it ends short of a goal.
    Unfinished,
    /// It cannot be walked, for this reason.
    Broken(String),
}

impl Walk {
    pub(crate) fn along<P: Problem>(
        problem: &P,
        path: &[String],
        deadline: &Deadline,
    ) -> Result<Self, Fault> {
        let (starts, mut cost) = (problem.starts(), 0.0);
        let Some(first) = path.first() else { return Ok(Self::Unfinished) };
        let start = starts.iter().find(|start| label_matches(first, &problem.label(start)));
        let Some(mut state) = start.cloned() else {
            let named = starts.iter().take(MOST_NAMED).map(|start| problem.label(start)).join(", ");
            let which = if starts.len() == 1 { "the start," } else { "one of the starts:" };
            let more = if starts.len() > MOST_NAMED { ", …" } else { "" };
            return Ok(Self::Broken(format!("a path begins at {which} {named}{more}")));
        };
        for next in path.iter().skip(1) {
            deadline.check()?;
            let mut cheapest = None;
            problem.try_successors(&state, deadline, |_, child, step| {
                let is_cheaper = cheapest.as_ref().is_none_or(|(_, best)| step < *best);
                if is_cheaper
                    && deadline.passed().is_none()
                    && label_matches(next, &problem.label(&child))
                {
                    cheapest = Some((child, step));
                }
            })?;
            deadline.check()?;
            let Some((child, step)) = cheapest else {
                let mut why = format!("no move leads from {} to {next}", problem.label(&state));
                problem.try_rejected(&state, deadline, |candidate| {
                    if label_matches(next, &candidate.state) {
                        why = format!("{next} is illegal: {}", candidate.reason);
                    }
                })?;
                return Ok(Self::Broken(why));
            };
            (state, cost) = (child, cost + step.to_number().to_f64());
        }
        let is_solution = problem.try_is_goal(&state, deadline)?;
        Ok(if is_solution { Self::Solution((cost * 1e6).round() / 1e6) } else { Self::Unfinished })
    }
}

//! `auto`: the domain's own method if it has one, and else uniform-cost search from one end or both.

use super::shared::Run;
use super::{bidirectional, pass};
use crate::auto::{Answer, AutoContext, Finding, Path};
use crate::cost::Cost;
use crate::error::{Error, Fault, Halt};
use crate::findings::Findings;
use crate::outcome::{Outcome, Solution, Status};
use crate::problem::{AnswerOf, Checked, Move, OutcomeOf, Problem, SolutionOf};
use crate::settings::{Algorithm, Settings};
use crate::store::Scratch;

/// With more goals than this, the backward side begins so wide that it rarely saves work.
const MOST_GOALS: usize = 10_000;

pub(super) fn search<P: Problem>(
    run: &Run<'_, P>,
    scratch: Option<&mut Scratch>,
) -> Result<OutcomeOf<P>, Error> {
    let (limits, deadline) = (run.checker.limits.clone(), run.checker.deadline.clone());
    let context = AutoContext::new(limits, deadline, run.settings.threads);
    let answer = match run.problem.solve_optimally(&context) {
        Ok(Some(answer)) => answer,
        Ok(None) => return general_search(run.problem, &context, scratch),
        Err(error) => {
            let limit = match error {
                Error::Fault(fault) => Halt::from(fault).into_error(),
                other => other,
            };
            let Error::Stopped(limit) = limit else { return Err(limit) };
            Answer::stopped(limit, "the domain's own method, which did not finish")
        }
    };
    checked_outcome(Checked { needs_h: false, ..run.checked() }, answer)
}

/// The search for a problem of which nothing is known. It never asks for the heuristic.
fn general_search<P: Problem>(
    problem: &P,
    context: &AutoContext,
    scratch: Option<&mut Scratch>,
) -> Result<OutcomeOf<P>, Error> {
    let start =
        |algorithm| Run::new(problem, Settings::of(algorithm), &context.limits(), false, None);
    let named = |method: &str, outcome| Outcome { method: Some(method.to_owned()), ..outcome };
    // In an indexed space, the one-sided loop is so much faster a visit that fewer visits rarely pay.
    if problem.index_len().is_none()
        && let Ok(Some(goals)) = problem.try_goals(context.deadline())
        && (1..=MOST_GOALS).contains(&goals.len())
    {
        let mut run = start(Algorithm::Bidirectional);
        let end = bidirectional::search(&mut run);
        match run.finish(end) {
            // The problem gives no predecessors, which is found at the first expansion.
            Err(Error::Settings { .. }) => {}
            result => {
                let mut outcome = result?;
                if outcome.status != Status::Solved {
                    outcome.solutions.clear();
                }
                return Ok(named("uniform-cost search from both ends", outcome));
            }
        }
    }
    let mut run = start(Algorithm::Ucs);
    let end = pass::search(&mut run, scratch, None, Cost::INFINITY).map(|(status, _)| status);
    Ok(named("uniform-cost search", run.finish(end)?))
}

fn checked_outcome<P: Problem>(
    checked: Checked<'_, P>,
    Answer { finding, counts, method }: AnswerOf<P>,
) -> Result<OutcomeOf<P>, Error> {
    let (status, solutions) = match finding {
        Finding::NoSolution => (Status::NoSolution, Vec::new()),
        Finding::Stopped(limit) => (Status::Stopped(limit), Vec::new()),
        Finding::Path(path) => match replay(checked, path).map_err(Halt::into_error) {
            Ok(solution) => (Status::Solved, vec![solution]),
            Err(Error::Stopped(limit)) => (Status::Stopped(limit), Vec::new()),
            Err(error) => return Err(error),
        },
    };
    let method = Some(method);
    Ok(Outcome {
        status,
        counts,
        solutions,
        closest: None,
        bounds: Vec::new(),
        findings: Findings::default(),
        method,
    })
}

/// Follows `path` through the problem's own moves, from a start to a goal.
fn replay<P: Problem>(
    checked: Checked<'_, P>,
    path: Path<P::State, P::Action>,
) -> Result<SolutionOf<P>, Halt> {
    let problem = checked.problem;
    let begin = |start: Option<P::State>| match start {
        Some(start) if problem.starts().contains(&start) => Ok(Solution::at(start)),
        _ => Err(wrong_path("does not begin at a start")),
    };
    let solution = match path {
        Path::States(states) => {
            let mut states = states.into_iter();
            let start = begin(states.next())?;
            states.try_fold(start, |so_far, next| extend(checked, so_far, |_, it| *it == next))?
        }
        Path::Actions { start, actions, are_equal } => {
            actions.iter().try_fold(begin(Some(start))?, |so_far, next| {
                extend(checked, so_far, |it, _| are_equal(it, next))
            })?
        }
    };
    let end = &solution.states[solution.length()];
    if checked.is_goal(end)? {
        Ok(solution)
    } else {
        Err(wrong_path(&format!("ends at {}, which is not a goal", problem.label(end))))
    }
}

/// `path` and the cheapest of the moves that `is_next` accepts.
fn extend<P: Problem>(
    checked: Checked<'_, P>,
    path: SolutionOf<P>,
    is_next: impl Fn(&P::Action, &P::State) -> bool,
) -> Result<SolutionOf<P>, Halt> {
    let (state, mut best) = (&path.states[path.length()], None::<Move<P>>);
    checked.problem.try_successors(state, checked.deadline, |action, child, cost| {
        if is_next(&action, &child) && best.as_ref().is_none_or(|best| cost < best.2) {
            best = Some((action, child, cost));
        }
    })?;
    let Some((action, child, cost)) = best else {
        let (number, from) = (path.length() + 1, checked.problem.label(state));
        return Err(wrong_path(&format!("has an illegal move: move {number}, from {from}")));
    };
    let cost = checked.g(&child, path.cost, cost)?;
    Ok(path.then(action, child, cost))
}

fn wrong_path(mistake: &str) -> Halt {
    let message = format!(
        "the path that auto got from the domain {mistake}; this is a bug in the domain's \
         `solve_optimally`, so use ucs or astar until it is fixed"
    );
    Fault::new(message).into()
}

//! From a puzzle to its answer: compile it, simplify it, race the methods, and translate the path back.

use std::time::Duration;

use itertools::Itertools;
use search_core::{
    Algorithm, Answer, AutoContext, Decimal, Error, Fault, GoalTest, Limit, Problem, Search, Status,
};

use super::race::{End, Finish, race};
use super::{blind, informed};
use crate::compiled::LOADING_STEPS;
use crate::ground::{Encoding, GaveUp, Ground};
use crate::parts::Quantity;
use crate::rules::Rules;
use crate::simplify::Simplified;
use crate::task::Task;

/// Compiling may take a second and then fail, and an easy puzzle should not wait for that. So if these
/// steps of grounding are too few, the evaluator first searches for this long.
const TRIALS: [(u64, Duration); 2] =
    [(LOADING_STEPS, Duration::from_millis(10)), (40_000_000, Duration::from_millis(300))];

/// `of_task` gives the problem's state for a state of the puzzle's task.
pub(crate) fn solve<P: Problem>(
    problem: &P,
    rules: &Rules,
    of_task: impl Fn(&Encoding, &[u8]) -> P::State,
    context: &AutoContext,
) -> Result<Answer<P::State, P::Action>, Error> {
    let (search, name) = plain_search(rules);
    for (steps, time) in TRIALS {
        if !matches!(rules.ground_within(steps, context.deadline()), Err(GaveUp::OutOfSteps)) {
            break;
        }
        let mut limits = context.limits();
        limits.max_time = Some(limits.max_time.map_or(time, |left| left.min(time)));
        let outcome = search.clone().limits(limits).run(problem)?;
        if !matches!(outcome.status(), Status::Stopped(_)) {
            return Ok(Answer::from_outcome(outcome, name));
        }
    }
    let why_not = match rules.ground(context.deadline()) {
        Err(why) => why,
        Ok(ground) => match compiled_search(rules, ground, context) {
            None => GaveUp::TooManyBits,
            Some(finish) => return answer(finish, (rules, &ground.encoding), of_task, context),
        },
    };
    if why_not == GaveUp::Stopped {
        let limit = context.deadline().passed().unwrap_or(Limit::Seconds);
        return Ok(Answer::stopped(limit, "compiling the moves"));
    }
    let outcome = search.limits(context.limits()).run(problem)?;
    let method = format!("{name}; the moves could not be compiled, because {why_not}");
    Ok(Answer::from_outcome(outcome, method))
}

fn answer<S, A>(
    Finish { end, description, counts }: Finish,
    (rules, encoding): (&Rules, &Encoding),
    of_task: impl Fn(&Encoding, &[u8]) -> S,
    context: &AutoContext,
) -> Result<Answer<S, A>, Error> {
    let answer = match end {
        End::Solved(path) => {
            let states = path.iter().map(|state| of_task(encoding, state));
            Answer::from_states(states.collect(), description)
        }
        End::NoSolution => Answer::no_solution(description),
        End::Stopped(limit) => Answer::stopped(limit, description),
        End::Failed(fault) => return Err(Error::Fault(fault)),
        End::Faulty(state) => {
            let moves = rules.successors(encoding, &state, context.deadline(), &mut |_, _, _| ());
            return Err(Error::Fault(moves.err().unwrap_or_else(disagreement)));
        }
    };
    Ok(answer.with_counts(counts))
}

/// The best optimal search for moves of which only the written costs are known.
fn plain_search(rules: &Rules) -> (Search, &'static str) {
    let costs = rules.puzzle.moves.iter().map(|step| match step.cost {
        Quantity::Fixed(cost) => Some(cost),
        Quantity::Computed(_) => None,
    });
    if let Ok(Some(_)) = { costs }.all_equal_value() {
        (Search::new(Algorithm::Bfs).goal_test(GoalTest::Generation), "breadth-first search")
    } else {
        (Search::new(Algorithm::Ucs), "uniform-cost search")
    }
}

/// The states in the result are those of `ground`. `None` if a state is too large for every method.
fn compiled_search(rules: &Rules, ground: &Ground, context: &AutoContext) -> Option<Finish> {
    let simplified = Simplified::all_pieces(&ground.task);
    let candidates = [Some(&simplified), None];
    // One bit for each place may be more bits than one number for each piece.
    candidates.into_iter().find_map(|simplified| {
        let task = simplified.map_or(&ground.task, |it| &it.task);
        let decode = |state: &[u8]| simplified.map_or(Some(state.to_vec()), |it| it.decode(state));
        let is_goal = |state: &[u8]| {
            let ask = |state: Vec<u8>| rules.is_goal(&ground.encoding, &state, context.deadline());
            decode(state).map_or(Ok(false), ask)
        };
        let methods = vec![blind::method(task, &is_goal)?, informed::method(task, &is_goal)?];
        let mut finish = race(methods, context);
        let Some(simplified) = simplified else { return Some(finish) };
        finish.end = match finish.end {
            End::Solved(path) => original_path(&ground.task, simplified, &path).map(End::Solved),
            End::Faulty(state) => decode(&state).map(End::Faulty),
            other => Some(other),
        }
        .unwrap_or_else(|| End::Failed(disagreement()));
        let groups = simplified.group_sizes().skip(ground.task.sorted.len()).collect_vec();
        if !groups.is_empty() {
            let sizes = groups.iter().join(" + ");
            finish.description =
                format!("{}, with {sizes} pieces found to be interchangeable", finish.description);
        }
        Some(finish)
    })
}

/// The path in which the pieces keep their identity, by the cheapest move at each step.
fn original_path(task: &Task, simplified: &Simplified, path: &[Vec<u8>]) -> Option<Vec<Vec<u8>>> {
    let mut states = vec![task.start.clone()];
    for wanted in path.iter().skip(1) {
        let parent = states.last()?;
        let children = task.moves.iter().filter_map(|it| Some((it.cost, task.child(parent, it)?)));
        let (_, child): (Decimal, _) =
            children.filter(|(_, child)| simplified.encode(child) == *wanted).min()?;
        states.push(child);
    }
    Some(states)
}

fn disagreement() -> Fault {
    Fault::new("the compiled moves differ from the rules; this is a bug in statewalk, so use ucs")
}

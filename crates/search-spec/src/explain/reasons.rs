//! Describing why a run differs from what someone claimed.

use itertools::Itertools;
use search_core::internal::Priority;
use search_core::{Algorithm, BeamCut, Discard, Fate, GoalTest, Number, Tie};

use super::candidates::Family;
use super::claims::{Claims, Difference, ELLIPSIS, EXPANDED, PATH, PRUNED, VISITED, VISITED_SET};
use super::explanation::{Match, Parting};
use super::move_reasons;
use super::settings_search::Mismatch;
use super::tester::{Candidate, Tester};
use crate::compare::label::label_matches;
use crate::erasure::survey::Walk;
use crate::input::suggest::closest;
use crate::report::result::{Report, Status};
use crate::report::trace::{ChildFate, Step, TraceNode};

/// A sentence names at most this many states on OPEN.
const MOST_SHOWN: usize = 6;

pub(super) fn parting(
    tester: &Tester<'_>,
    family: &Family,
    claims: &Claims,
    near: &Mismatch,
) -> Parting {
    let Difference { key, step, given, expected } = near.difference.clone();
    let unknown = given.as_ref().and_then(|given| unknown(tester, given));
    let why = match (key, &given, &expected) {
        (_, Some(dots), _) if dots == ELLIPSIS => {
            Some(format!("your list breaks off with `{ELLIPSIS}`, and an answer needs every item"))
        }
        (PRUNED, Some(node), _) => unknown.or_else(|| {
            Some(format!("you have {node}, but it is not one of the children that are cut off"))
        }),
        (PRUNED, None, Some(node)) => Some(format!("{node} is pruned, but you do not have it")),
        (VISITED | EXPANDED, ..) if !family.algorithm.is_for_games() => {
            let run = tester.replay(&near.candidate, Some(near.visit));
            run.and_then(|run| of_order(near, &run, unknown))
        }
        (VISITED | VISITED_SET, ..) if unknown.is_some() => unknown,
        (VISITED_SET, None, Some(state)) => {
            Some(format!("it visits {state}, which is not in your set"))
        }
        (VISITED_SET, Some(state), _) => {
            Some(format!("it ends without a visit to {state}, which is in your set"))
        }
        (PATH, ..) => of_path(tester, claims, near),
        _ => None,
    };
    let why = why.unwrap_or_else(|| {
        let nothing = if step.is_some() { "no more" } else { "none" };
        let [given, expected] = [&given, &expected].map(|it| it.as_deref().unwrap_or(nothing));
        format!("you have {given}, and the search has {expected}")
    });
    let presets = family.named.iter().find(|(keys, _)| *keys == near.candidate.conventions);
    let presets = presets.map(|(_, presets)| presets.clone()).unwrap_or_default();
    Parting {
        search: Match::of(&near.candidate, presets, family, tester),
        key,
        step,
        given,
        expected,
        why,
    }
}

/// What kind of mistake a difference is. It names no state, so it can be counted across variants.
pub(super) fn kind_of_mistake(
    tester: &Tester<'_>,
    claims: &Claims,
    near: &Mismatch,
) -> &'static str {
    let Difference { key, step, given, expected } = &near.difference;
    match (*key, given, expected) {
        (PRUNED, Some(_), _) => "has a node that is not cut off",
        (PRUNED, None, _) => "misses a node that is cut off",
        (VISITED_SET, Some(_), _) => "has a state that is not visited",
        (VISITED_SET, None, _) => "misses a state that is visited",
        (PATH, ..) if is_impossible(tester, claims) => "is not a path from the start to a goal",
        (PATH, ..) => "is another path than the search finds",
        _ if step.is_none() => "is another value than the search finds",
        (_, None, _) => "stops too early",
        (_, Some(_), None) => "goes on after the search has ended",
        (VISITED | EXPANDED, Some(given), _) if !near.candidate.algorithm.is_for_games() => {
            kind_of_visit(tester, near, given).unwrap_or("takes a node that is not on OPEN")
        }
        _ => "has a wrong item",
    }
}

/// `None` if the given state was not on OPEN.
fn kind_of_visit(tester: &Tester<'_>, near: &Mismatch, given: &str) -> Option<&'static str> {
    let trace = tester.replay(&near.candidate, Some(near.visit))?.trace?;
    let [before, now] = trace.steps.as_slice() else { return Some("does not begin at the start") };
    let yours = before.open.iter().find(|node| label_matches(given, &node.state))?;
    let [yours, next] = ranks(&near.candidate, [yours, &now.node]);
    Some(if yours == next {
        "breaks a tie the wrong way"
    } else {
        "takes a node from OPEN too early"
    })
}

/// Whether the claimed path is one that no search can find.
pub(super) fn is_impossible(tester: &Tester<'_>, claims: &Claims) -> bool {
    path_fault(tester, claims).is_some()
}

fn walk(tester: &Tester<'_>, claims: &Claims) -> Option<Walk> {
    tester.orders.own.space().ok()?.walk(&claims.list(PATH)?.items, &tester.deadline)
}

fn path_fault(tester: &Tester<'_>, claims: &Claims) -> Option<String> {
    let path = claims.list(PATH)?;
    match walk(tester, claims)? {
        Walk::Broken(why) => Some(why),
        Walk::Unfinished if !path.goes_on => {
            Some(format!("your path ends at {}, which is not a goal", path.items.last()?))
        }
        _ => None,
    }
}

fn unknown(tester: &Tester<'_>, given: &str) -> Option<String> {
    let known = &tester.survey.states;
    if !known.is_whole || known.find(given).is_some() {
        return None;
    }
    Some(format!("no state that can be reached is called {given}{}", advice(tester, given)))
}

/// Suggests a label that an unknown one may be a typo for. A different digit usually means a different state.
fn advice(tester: &Tester<'_>, given: &str) -> String {
    let known = &tester.survey.states;
    let may_be_typo =
        known.is_whole && known.find(given).is_none() && !given.contains(char::is_numeric);
    let typo = closest(given, known.labels()).filter(|_| may_be_typo);
    typo.map(|label| format!("; did you mean {label}?")).unwrap_or_default()
}

fn of_path(tester: &Tester<'_>, claims: &Claims, near: &Mismatch) -> Option<String> {
    if let Some(fault) = path_fault(tester, claims) {
        return Some(fault + &near.difference.given.iter().map(|it| advice(tester, it)).join(""));
    }
    let (Difference { step, given, expected, .. }, path) = (&near.difference, claims.list(PATH)?);
    let from = step.and_then(|step| path.items.get(step.checked_sub(2)?));
    let run = tester.replay(&near.candidate, None)?;
    let parts = match (from, given, expected) {
        (Some(from), Some(given), Some(to)) => {
            format!("from {from} its path goes to {to}, not to {given}")
        }
        (Some(goal), Some(_), None) => format!("its path ends at {goal}"),
        (None, Some(_), None) => format!("it finds no path; its status is {}", run.status),
        _ => return None,
    };
    Some(match (walk(tester, claims), run.cost) {
        (Some(Walk::Solution(yours)), Some(cost)) if (yours - cost.to_f64()).abs() < 5e-7 => {
            format!("{parts}; both paths cost {cost}")
        }
        (Some(Walk::Solution(yours)), Some(cost)) => {
            format!("{parts}; it costs {cost}, and yours {yours}")
        }
        _ => parts,
    })
}

/// `run` is the candidate's, up to the visit at which it differs. `unknown` is what to say of a given
/// label that names no state, unless the domain has a reason why.
pub(super) fn of_order(near: &Mismatch, run: &Report, unknown: Option<String>) -> Option<String> {
    let trace = run.trace.as_ref()?;
    let step = |number| trace.steps.iter().find(|step| step.number == number);
    let (before, now) = (step(near.visit - 1), step(near.visit));
    let Difference { key, given, expected, .. } = &near.difference;
    let Some(given) = given else {
        let (next, is_goal) = (expected.as_ref()?, now?.is_goal);
        return Some(if is_goal && run.conventions.goal_test != Some(GoalTest::Generation) {
            format!(
                "your list ends, but the goal {next} is visited too; without it, the list is the `expanded` order"
            )
        } else {
            format!("your list ends, but the search goes on with {next}")
        });
    };
    let mut children = before.iter().flat_map(|step| &step.children);
    if unknown.is_some() && !children.any(|child| label_matches(given, &child.state)) {
        return unknown;
    }
    let Some(now) = now else { return Some(after_the_end(key, given, before, run)) };
    let next = &now.node.state;
    if near.visit == 1 {
        return Some(format!("the search begins with {next}, not with {given}"));
    }
    if move_reasons::applies(run) {
        return Some(move_reasons::why_not(run, given, before?, now));
    }
    if before?.iteration != now.iteration {
        return Some(format!(
            "nothing within the limit was left on OPEN, so the search begins again with {next}"
        ));
    }
    let is_given = |label: &String| label_matches(given, label);
    if *key == EXPANDED && is_given(&before?.node.state) && !before?.is_expanded {
        return Some(unexpanded(before?));
    }
    let visited_at = trace.visited.iter().take(near.visit - 1).position(is_given);
    let why = why_not(&near.candidate, given, before?, now, visited_at);
    Some(why.unwrap_or_else(|| {
        let open = before.iter().flat_map(|step| &step.open).map(|node| node.state.as_str());
        let more = if open.clone().count() > MOST_SHOWN { ", …" } else { "" };
        format!(
            "you took {given}, but it was not on OPEN, which held {}{more}",
            open.take(MOST_SHOWN).join(", ")
        )
    }))
}

fn unexpanded(step: &Step) -> String {
    let what = if step.is_goal { "is a goal" } else { "is at the depth limit" };
    format!("{} {what}, so it is visited but not expanded", step.node.state)
}

fn after_the_end(key: &str, given: &str, last: Option<&Step>, run: &Report) -> String {
    match last {
        Some(last)
            if key == EXPANDED && !last.is_expanded && label_matches(given, &last.node.state) =>
        {
            unexpanded(last)
        }
        _ => format!("you go on with {given}, but the search had ended: {}", ending(run, last)),
    }
}

/// Why the run makes no visit after `last`.
pub(super) fn ending(run: &Report, last: Option<&Step>) -> String {
    match (run.status, run.path.last(), last) {
        _ if move_reasons::applies(run) => move_reasons::ending(run),
        (Status::Solved, Some(goal), _)
            if run.conventions.goal_test == Some(GoalTest::Generation) =>
        {
            format!("the goal {goal} was generated, and goals are tested then")
        }
        (Status::Solved, Some(goal), Some(last)) if last.is_goal => {
            format!("it visited the goal {goal}")
        }
        (Status::Stopped(_), ..) => "it had made its last visit, by max_visits".to_owned(),
        (Status::Solved, ..) => "nothing on OPEN could lead to a cheaper solution".to_owned(),
        (Status::Stuck, _, Some(last)) => format!("no child of {} has a lower h", last.node.state),
        _ => "nothing was left on OPEN to visit".to_owned(),
    }
}

/// Why the step `now` does not visit `given`, unless that was simply never put on OPEN.
fn why_not(
    candidate: &Candidate,
    given: &str,
    before: &Step,
    now: &Step,
    visited_at: Option<usize>,
) -> Option<String> {
    let is_given = |node: &&TraceNode| label_matches(given, &node.state);
    let (next, parent) = (&now.node, &before.node.state);
    let cause = if let Some((node, why)) = now.discarded.iter().find(|(node, _)| is_given(&node)) {
        match why {
            Discard::OverBound => format!("its f = {} was over the bound", node.f),
            Discard::OnPath => "it is discarded, as it repeats a state of its own path".to_owned(),
            _ => "it is discarded, as it is in CLOSED".to_owned(),
        }
    } else if let Some(node) = before.open.iter().find(is_given) {
        return Some(on_open(candidate, node, next));
    } else if before.cut.iter().any(|node| is_given(&node)) {
        "the beam had dropped it".to_owned()
    } else {
        let child = before.children.iter().find(|child| label_matches(given, &child.state));
        match (child.map(|child| &child.fate), visited_at) {
            (Some(ChildFate::Illegal(reason)), _) => format!("it is illegal: {reason}"),
            (Some(ChildFate::Generated(Fate::NotChosen)), _) => {
                return Some(on_open(candidate, child?.node.as_ref()?, next));
            }
            (Some(ChildFate::Generated(Fate::OnPath)), _) => {
                format!("it is already on the path to {parent}")
            }
            (_, Some(place)) => {
                format!("it was visited at step {} and is not on OPEN again", place + 1)
            }
            _ if !before.is_expanded && !before.is_goal => {
                format!("it was not on OPEN; {}", unexpanded(before))
            }
            _ => return None,
        }
    };
    Some(format!("you took {given}, but {cause}; the search takes {}", next.state))
}

/// What the algorithm orders two nodes by, in words.
pub(super) fn ranks(candidate: &Candidate, nodes: [&TraceNode; 2]) -> [String; 2] {
    let Candidate { algorithm, conventions: keys, .. } = candidate;
    let by_level = keys.beam_cut == Some(BeamCut::Level) && nodes[0].depth != nodes[1].depth;
    nodes.map(|node| match algorithm.info().priority {
        Priority::F => format!("with f = {}", shown(node.f)),
        Priority::G => format!("with g = {}", node.g),
        Priority::H if !by_level => format!("with h = {}", shown(node.h)),
        _ => format!("at depth {}", node.depth),
    })
}

/// Why `next` is taken before `yours`, when both could be.
fn on_open(candidate: &Candidate, yours: &TraceNode, next: &TraceNode) -> String {
    let algorithm = candidate.algorithm;
    let [your_rank, next_rank] = ranks(candidate, [yours, next]);
    let (given, taken) = (&yours.state, &next.state);
    let took = format!("you took {given} {your_rank}, but {taken} {next_rank}");
    if your_rank != next_rank {
        return match algorithm {
            Algorithm::HillClimbing => format!("{took} is a better child"),
            Algorithm::Rbfs if yours.f < next.f => {
                format!("{took} is on the branch that rbfs is following")
            }
            _ if algorithm.info().priority != Priority::Deepest => {
                format!("{took} was on OPEN")
            }
            _ => format!("{took} was on OPEN, and the deepest goes first"),
        };
    }
    let (rule, level) = (tie_rule(candidate, yours, next), next_rank.replace("with", "at"));
    format!("you took {given}, which ties with {taken} {level}; the tie goes to {taken}, {rule}")
}

/// Why a tie with `yours` goes to `next`.
pub(super) fn tie_rule(candidate: &Candidate, yours: &TraceNode, next: &TraceNode) -> String {
    let rule = candidate.conventions.ties.iter().flatten().find_map(|tie| match tie {
        Tie::H => (yours.h != next.h).then(|| {
            format!("which has the lower h ({} against {})", shown(next.h), shown(yours.h))
        }),
        Tie::G => (yours.g != next.g)
            .then(|| format!("which has the lower g ({} against {})", next.g, yours.g)),
        Tie::Name => Some("which comes first in the alphabet".to_owned()),
        Tie::Path => Some("whose path comes first in the alphabet".to_owned()),
        Tie::Fifo => Some("which was added first".to_owned()),
        Tie::Lifo => Some("which was added last".to_owned()),
        Tie::Random => Some("which was drawn at random".to_owned()),
        _ => Some("which is what Python's heapq gives".to_owned()),
    });
    rule.unwrap_or_default()
}

fn shown(number: Number) -> String {
    number.to_string().replace("inf", "∞")
}

//! Why a guess at the next visit is right or wrong, for practice.
//!
//! The run must have kept the step `visit` and the one before it. Visits count from 1.

use search_core::Algorithm;
use search_core::internal::Priority;

use super::claims::{Difference, VISITED};
use super::move_reasons;
use super::reasons::{ending, of_order, ranks, tie_rule};
use super::settings_search::Mismatch;
use super::tester::Candidate;
use crate::report::result::Report;
use crate::report::trace::{Step, TraceNode};

/// Why the run does not visit `guess` at this visit, in the words of `explain`.
pub fn why_not_next(run: &Report, visit: usize, guess: &str) -> Option<String> {
    let given = Some(guess.to_owned());
    let difference = Difference { key: VISITED, step: Some(visit), given, expected: None };
    let near = Mismatch { candidate: candidate(run), difference, visit, agreed: 0, distance: 0 };
    of_order(&near, run, None)
}

/// Why the run makes this visit, or why it has ended before it. The first visit needs no reason.
pub fn why_next(run: &Report, visit: usize) -> Option<String> {
    let step = |number| run.trace.as_ref()?.steps.iter().find(|step| step.number == number);
    let before = step(visit.checked_sub(1)?)?;
    let Some(now) = step(visit) else {
        return Some(format!("the search has ended: {}", ending(run, Some(before))));
    };
    let (next, title) = (&now.node.state, run.algorithm.info().title);
    Some(if before.iteration != now.iteration {
        format!("this pass is over, so the search begins again with {next}")
    } else if move_reasons::applies(run) || run.algorithm == Algorithm::Rbfs {
        format!("{next} is next by the rule of {title} ({})", run.algorithm.info().summary)
    } else if run.algorithm == Algorithm::HillClimbing {
        format!("{next} is the best child of {}, {}", before.node.state, own_rank(run, &now.node))
    } else {
        first_on_open(run, before, now)
    })
}

fn first_on_open(run: &Report, before: &Step, now: &Step) -> String {
    let (node, next, candidate) = (&now.node, &now.node.state, candidate(run));
    let is_discarded = |other: &TraceNode| now.discarded.iter().any(|(it, _)| it.id == other.id);
    let is_rival = |other: &&TraceNode| {
        other.state != *next && other.backward == node.backward && !is_discarded(other)
    };
    let list = match (run.algorithm.info().needs_goals, node.backward) {
        (false, _) => "OPEN",
        (true, false) => "the forward OPEN",
        (true, true) => "the backward OPEN",
    };
    let Some(rival) = before.open.iter().find(is_rival) else {
        return format!("{next} is the only state on {list} that can be visited");
    };
    let [own, other] = ranks(&candidate, [node, rival]);
    if own == other {
        let (level, rule) = (own.replace("with", "at"), tie_rule(&candidate, rival, node));
        return format!("{next} ties with {} {level}; the tie goes to {next}, {rule}", rival.state);
    }
    let best = match run.algorithm.info().priority {
        Priority::Deepest => "is the deepest node",
        _ if own.starts_with("at depth") => "is the shallowest node",
        Priority::G => "has the lowest g",
        Priority::H => "has the lowest h",
        Priority::F | Priority::Shallowest => "has the lowest f",
    };
    format!("{next}, {own}, {best} on {list}; after it comes {} {other}", rival.state)
}

fn own_rank(run: &Report, node: &TraceNode) -> String {
    let [rank, _] = ranks(&candidate(run), [node, node]);
    rank
}

fn candidate(run: &Report) -> Candidate {
    Candidate { algorithm: run.algorithm, conventions: run.conventions.clone(), order: 0 }
}

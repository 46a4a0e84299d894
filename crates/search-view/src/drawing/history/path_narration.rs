//! The sentence on what a step of a search for a path did.

use itertools::Itertools;
use search_core::{Algorithm, Discard, Fate, Number};
use search_spec::internal::Recording;
use search_spec::{Child, ChildFate, Iteration, Report, Step, TraceNode};

use super::narration::{
    bound, depth_limit, ending, listed, listed_up_to, number, open_at, scores, why_dropped,
};
use super::sides;

/// A sentence gives the reasons of this many illegal children.
const MOST_REJECTED: usize = 40;

/// What happened at a step. With `by_move`, children are named by their moves, since a row of boards
/// written as text cannot be read.
pub(crate) fn sentence(recording: &Recording, moment: usize, by_move: bool) -> String {
    let report = &recording.report;
    let iteration_of =
        |step: &Step| recording.iterations.iter().find(|it| it.number == step.iteration);
    let mut parts = Vec::new();
    if let Some(step) = recording.step(moment) {
        let iteration = iteration_of(step);
        if let Some(before) = recording.step(moment - 1).filter(|it| it.iteration != step.iteration)
        {
            parts
                .extend(iteration_of(before).iter().flat_map(|it| discards(report, &it.discarded)));
            let bound = iteration.and_then(|it| bound(report, it));
            parts.extend(bound.map(|bound| format!("Start again with {bound}.")));
        }
        parts.extend(discards(report, &step.discarded));
        parts.push(visit(report, step, iteration.and_then(|it| depth_limit(report, it))));
        parts.extend(children(step, by_move));
        if !step.cut.is_empty() {
            parts.push(format!("The beam cuts {}.", listed(step.cut.iter().map(|it| &it.state))));
        }
        if let Some(last) = iteration.filter(|_| moment == recording.end) {
            parts.extend(discards(report, &last.discarded));
        }
    } else if let Some(first) = recording.iterations.first().filter(|_| moment == 0) {
        let open = open_at(recording, moment).unwrap_or_default();
        parts.push(format!("Start with {} on OPEN.", listed(open.iter().map(|node| &node.state))));
        parts.extend(rule(report, first));
    }
    parts.extend(sides::sentences(recording, moment));
    parts.extend((moment == recording.end).then(|| ending(report)));
    parts.join(" ")
}

/// What a reader must know before the first visit.
fn rule(report: &Report, first: &Iteration) -> Option<String> {
    if let Some(limit) = depth_limit(report, first).map(number) {
        Some(format!("The depth limit is {limit}: nodes at that depth are not expanded."))
    } else if let Some(bound) = first.bound.map(number) {
        Some(format!("The bound is {bound}: nodes with a higher f are discarded."))
    } else if let Some(width) = report.conventions.beam_width {
        Some(format!("The width of the beam is {width}."))
    } else {
        (report.algorithm == Algorithm::Bidirectional)
            .then(|| "One side searches from the start, and the other from the goal.".to_owned())
    }
}

fn discards(report: &Report, nodes: &[(TraceNode, Discard)]) -> Vec<String> {
    let sentence = |why: Discard| {
        let states = nodes.iter().filter(|(_, own)| *own == why).map(|(node, _)| &node.state);
        let why = match why {
            Discard::OverBound => "over the bound",
            Discard::InClosed => "already in CLOSED",
            Discard::OnPath => "already on the path",
            other => other.name(),
        };
        format!("Discard {}: {why}.", listed(states))
    };
    let mut parts = nodes.iter().map(|&(_, why)| why).unique().map(sentence).collect_vec();
    if report.algorithm == Algorithm::Rbfs {
        let families = nodes.chunk_by(|(one, _), (other, _)| one.parent_id == other.parent_id);
        let backups = families.filter_map(|family| {
            let values = family.iter().map(|(node, _)| node.f);
            let lowest = values.reduce(|one, other| if other < one { other } else { one })?;
            Some(format!("f={} to {}", number(lowest), family[0].0.parent.as_ref()?))
        });
        let backups = listed(backups);
        parts.extend((!backups.is_empty()).then(|| format!("Back up {backups}.")));
    }
    parts
}

fn visit(report: &Report, step: &Step, depth_limit: Option<Number>) -> String {
    let score = scores(report, &step.node).pop().map(|score| format!(" ({score})"));
    let side = match (report.algorithm, step.node.backward) {
        (_, true) => ", from the goal's side",
        (Algorithm::Bidirectional, _) => ", from the start's side",
        _ => "",
    };
    let found = match (step.is_goal, step.is_expanded) {
        (true, _) if report.algorithm == Algorithm::BranchAndBound => {
            &format!(": it is a goal, so the bound is now {}", number(step.node.g))
        }
        (true, _) => ": it is a goal",
        (_, false) if depth_limit == Some(Number::from(step.node.depth)) => {
            &format!(": it is at the depth limit of {}, so it is not expanded", step.node.depth)
        }
        (_, false) => ": it is not expanded",
        _ if step.children.is_empty() => ": it has no children",
        _ => "",
    };
    format!("Visit {}{}{side}{found}.", step.node.state, score.unwrap_or_default())
}

/// A sentence for each fate, and for each reason why children are illegal.
fn children(step: &Step, by_move: bool) -> Vec<String> {
    let name = |child: &Child| {
        let has_move = by_move && !child.action.is_empty() && child.action != child.state;
        if has_move { format!("“{}”", child.action) } else { child.state.clone() }
    };
    let (illegal, legal): (Vec<_>, Vec<_>) =
        step.children.iter().partition(|child| matches!(child.fate, ChildFate::Illegal(_)));
    let mut parts = Vec::new();
    for fate in legal.iter().map(|child| &child.fate).unique_by(|fate| fate.name()) {
        let (verb, ending) = match fate {
            ChildFate::Generated(Fate::Added) => ("Add", " to OPEN"),
            ChildFate::Generated(Fate::Replaced) => ("Replace", " on OPEN: this way is cheaper"),
            ChildFate::Generated(Fate::Reopened) => ("Reopen", ": this way is cheaper"),
            ChildFate::Generated(Fate::Goal) => ("Generate", ": a goal"),
            ChildFate::Generated(Fate::Seen) => ("Drop", ": seen before"),
            other => ("Drop", &*format!(": already {}", why_dropped(other))),
        };
        let alike = legal.iter().filter(|child| child.fate == *fate);
        parts.push(format!("{verb} {}{ending}.", listed(alike.map(|child| name(child)))));
    }
    let (named, rest) = illegal.split_at(illegal.len().min(MOST_REJECTED));
    for reason in named.iter().map(|child| why_dropped(&child.fate)).unique() {
        let alike = named.iter().filter(|child| why_dropped(&child.fate) == reason);
        let states = listed_up_to(MOST_REJECTED, alike.map(|child| name(child)));
        parts.push(format!("Reject {states}: {reason}."));
    }
    if !rest.is_empty() {
        parts.push(format!("Reject {} more; `trace` lists their reasons.", rest.len()));
    }
    parts
}

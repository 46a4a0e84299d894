//! The words on a picture: its caption, a node's scores and the outcome.

use itertools::Itertools;
use search_core::internal::{Kind, Priority};
use search_core::{Algorithm, Fate, Limit, Mover, Number, Tie};
use search_spec::internal::Recording;
use search_spec::{ChildFate, Iteration, Report, Status, TraceNode};

use crate::text::{counted, left_to_right, readable};

/// A sentence names no more states in a row than this.
const LISTED: usize = 6;

pub(crate) fn number(number: Number) -> String {
    readable(number).to_string().replace("inf", "∞").replace('-', "−")
}

/// The tuple if there is one, and else the number.
pub(crate) fn game_value(value: Number, tuple: &[Number]) -> String {
    if tuple.is_empty() {
        number(value)
    } else {
        format!("({})", tuple.iter().copied().map(number).join(","))
    }
}

pub(crate) fn side(mover: Mover) -> String {
    match mover {
        Mover::Max => "MAX".to_owned(),
        Mover::Min => "MIN".to_owned(),
        Mover::Player(number) => format!("player {number}"),
        other => other.to_string(),
    }
}

/// `a`, `a and b`, `a, b and c`, or the first few `and 9 more`.
pub(crate) fn listed(items: impl IntoIterator<Item: AsRef<str>>) -> String {
    listed_up_to(LISTED, items)
}

pub(crate) fn listed_up_to(most: usize, items: impl IntoIterator<Item: AsRef<str>>) -> String {
    let mut items = items.into_iter();
    let mut first = items.by_ref().take(most).map(|item| item.as_ref().to_owned()).collect_vec();
    match items.count() {
        0 => {}
        more => first.push(format!("{more} more")),
    }
    match first.split_last() {
        Some((last, before @ [_, ..])) => format!("{} and {last}", before.join(", ")),
        _ => first.concat(),
    }
}

/// The search's algorithm, with its name or its preset.
pub(crate) fn name(report: &Report) -> String {
    let algorithm = report.algorithm.info().title;
    match report.name.as_deref().or(report.preset) {
        Some(own) if own != report.algorithm.name() => format!("{algorithm} ({own})"),
        _ => algorithm.to_owned(),
    }
}

/// ` of 12`, if the length of the run is known. That of a game would reveal how much is pruned.
pub(crate) fn of_all(recording: &Recording) -> String {
    let is_hidden = recording.end == usize::MAX || recording.report.counts.leaves.is_some();
    if is_hidden { String::new() } else { format!(" of {}", recording.end) }
}

pub(crate) fn caption(recording: &Recording, moment: usize) -> String {
    let (report, name) = (&recording.report, name(&recording.report));
    if moment == recording.end && report.counts.iterations.is_some() {
        format!("{name} · {} · {}", outcome(report), counted(moment, "iteration"))
    } else if moment == recording.end {
        format!("{name} · {} · {moment} visited", outcome(report))
    } else if recording.end == usize::MAX {
        format!("{name} · {} · step {moment}", outcome(report))
    } else {
        format!("{name} · step {moment}{}", of_all(recording))
    }
}

fn outcome(report: &Report) -> String {
    let found = match (report.value, report.cost.zip(report.length)) {
        _ if !report.tuple.is_empty() => {
            Some(format!("value {}", game_value(Number::ZERO, &report.tuple)))
        }
        _ if !report.statistics.is_empty() => report.actions.first().map(|it| format!("play {it}")),
        (_, None) if let Some(cost) = report.cost => {
            Some(format!("a plan of cost {}", number(cost)))
        }
        (Some(value), None) if report.algorithm.info().kind == Kind::Local => {
            let name = if report.findings.has_value() { "value" } else { "h" };
            Some(format!("best {name} {}", number(value)))
        }
        (Some(value), None) => Some(format!("value {}", number(value))),
        (_, Some((cost, length))) => {
            Some(format!("{}, cost {}", counted(length, "move"), number(cost)))
        }
        _ => None,
    };
    let status = match report.status {
        Status::NoSolution => "no solution".to_owned(),
        Status::Traversed if report.algorithm.info().kind == Kind::AndOr => "no plan".to_owned(),
        Status::Traversed => "all that is reachable was visited".to_owned(),
        Status::Cutoff => "cut off without a solution".to_owned(),
        Status::Stuck if report.algorithm == Algorithm::HillClimbing => {
            "stuck, with no better neighbour".to_owned()
        }
        Status::Stopped(Limit::Interrupt) => "interrupted".to_owned(),
        Status::Stopped(limit) => format!("stopped by max_{}", limit.name()),
        other => other.to_string(),
    };
    [status].into_iter().chain(found).join(": ")
}

/// The sentence that ends a run.
pub(crate) fn ending(report: &Report) -> String {
    let mut outcome = outcome(report);
    outcome[..1].make_ascii_uppercase();
    match (report.counts.solutions, &report.solutions) {
        (Some(count @ 2..), Some(all)) => {
            let costs = all.iter().map(|route| number(route.cost));
            let costs = match costs.clone().all_equal_value() {
                Ok(cost) => format!("each of cost {cost}"),
                Err(_) => format!("of cost {}", listed(costs)),
            };
            format!("{outcome}. In all, the search found {count} solutions, {costs}.")
        }
        _ => outcome + ".",
    }
}

/// Those of g, h and f that the search orders by, as lines. The last is the one that decides.
pub(crate) fn scores(report: &Report, node: &TraceNode) -> Vec<String> {
    let [g, h, f] = [("g", node.g), ("h", node.h), ("f", node.f)]
        .map(|(name, value)| format!("{name}={}", number(value)));
    let breaks_ties = |tie| report.conventions.ties.iter().flatten().contains(&tie);
    let (by_g, by_h) = match report.algorithm.info().priority {
        _ if report.findings.has_value() => return vec![format!("value={}", number(node.f))],
        _ if report.algorithm == Algorithm::AndOr => return Vec::new(),
        Priority::G => (true, false),
        Priority::H => (false, true),
        _ if report.algorithm.is_informed() => return vec![format!("{g} {h}"), f],
        _ => (false, false),
    };
    // A tie is not broken by a heuristic that the problem does not have.
    let by_h = by_h || breaks_ties(Tie::H) && node.h != Number::ZERO;
    let line = [(by_g || breaks_ties(Tie::G)).then_some(g), by_h.then_some(h)];
    let line = line.into_iter().flatten().join(" ");
    if line.is_empty() { Vec::new() } else { vec![line] }
}

pub(crate) fn bound(report: &Report, iteration: &Iteration) -> Option<String> {
    match depth_limit(report, iteration) {
        Some(limit) => Some(format!("depth limit {}", number(limit))),
        None => Some(format!("f ≤ {}", number(iteration.bound?))),
    }
}

/// The depth at which nodes are not expanded in this iteration.
pub(crate) fn depth_limit(report: &Report, iteration: &Iteration) -> Option<Number> {
    match report.algorithm {
        Algorithm::Iddfs => iteration.bound,
        _ => report.conventions.depth_limit.map(Number::from),
    }
}

/// What holds the search back at a moment, in a few words.
pub(crate) fn limit(recording: &Recording, moment: usize) -> Option<String> {
    let report = &recording.report;
    if report.algorithm == Algorithm::BranchAndBound {
        let best = recording.steps.iter().take(moment).rfind(|step| step.is_goal);
        let cost = if moment == recording.end { report.cost } else { best.map(|it| it.node.g) };
        return cost.map(|cost| format!("bound {}", number(cost)));
    }
    let wanted = if moment == 0 { Some(1) } else { recording.step(moment).map(|it| it.iteration) };
    let iteration = recording.iterations.iter().find(|it| Some(it.number) == wanted);
    let fixed = report.conventions.depth_limit.filter(|_| report.algorithm != Algorithm::Iddfs);
    let own = iteration.and_then(|it| bound(report, it));
    own.or(fixed.map(|limit| format!("depth limit {limit}")))
        .or(report.conventions.beam_width.map(|width| format!("beam width {width}")))
}

pub(crate) fn why_dropped(fate: &ChildFate) -> &str {
    match fate {
        ChildFate::Illegal(reason) => reason,
        ChildFate::Generated(Fate::InOpen) => "on OPEN",
        ChildFate::Generated(Fate::InClosed) => "in CLOSED",
        ChildFate::Generated(Fate::OnPath) => "on the path",
        ChildFate::Generated(Fate::Seen) => "seen before",
        ChildFate::Generated(Fate::NotChosen) => "not chosen",
        other => other.name(),
    }
}

/// OPEN after a step, next to pop first.
pub(crate) fn open_at(recording: &Recording, moment: usize) -> Option<&[TraceNode]> {
    match moment {
        0 => recording.iterations.first().map(|first| &first.open[..]),
        _ => recording.step(moment).map(|step| &step.open[..]),
    }
}

/// How many more nodes OPEN has than [`open_at`] gives.
pub(crate) fn open_left_out(recording: &Recording, moment: usize) -> usize {
    recording.step(moment).map_or(0, |step| step.left_out.open)
}

pub(crate) fn open_line(recording: &Recording, moment: usize) -> Option<String> {
    let has_open = recording.report.algorithm.info().kind == Kind::Usual;
    let open = open_at(recording, moment).filter(|open| has_open && !open.is_empty())?;
    let scored = |node: &TraceNode| match scores(&recording.report, node).pop() {
        Some(score) => format!("{} ({score})", node.state),
        None => node.state.clone(),
    };
    // These come after the nodes that are named, so they are only counted.
    let left_out = std::iter::repeat_n(String::new(), open_left_out(recording, moment));
    let states = listed(open.iter().map(scored).chain(left_out));
    Some(format!("OPEN, next first: {}.", left_to_right(&states)))
}

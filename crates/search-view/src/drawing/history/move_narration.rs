//! The words for a step of local, AND-OR or online search, or of SMA*.

use itertools::Itertools;
use search_core::internal::Kind;
use search_core::{Algorithm, Note};
use search_spec::internal::{Knowledge, Recording};
use search_spec::{Report, Step, TraceNode};

use super::narration::{ending, listed, number, open_at, scores};
use crate::text::rounded;

/// A label and its score, in one of the page's lists.
pub(crate) type Entry<'a> = (&'a str, String);

/// What happened at a step. `None` for the other algorithms.
pub(crate) fn sentence(recording: &Recording, moment: usize) -> Option<String> {
    let report = &recording.report;
    if report.algorithm.info().kind == Kind::Usual {
        return None;
    }
    let mut parts = Vec::new();
    if let Some(step) = recording.step(moment) {
        if recording.step(moment - 1).is_some_and(|before| before.iteration != step.iteration) {
            parts.push("Start again.".to_owned());
        }
        let score = scores(report, &step.node).pop().map(|score| format!(" ({score})"));
        let goal = if step.is_goal { ": it is a goal" } else { "" };
        parts.push(format!("Visit {}{}{goal}.", step.node.state, score.unwrap_or_default()));
        match report.algorithm {
            Algorithm::AoStar | Algorithm::AndOr => and_or(step, &mut parts),
            _ if step.is_goal => {}
            Algorithm::Annealing => annealing(recording, step, &mut parts),
            _ => moves(report, step, &mut parts),
        }
    } else if let Some(open) = open_at(recording, moment) {
        parts.push(format!("Start at {}.", listed(open.iter().map(|node| &node.state))));
    }
    parts.extend((moment == recording.end).then(|| ending(report)));
    Some(parts.join(" "))
}

fn scored(report: &Report, node: &TraceNode) -> String {
    match scores(report, node).pop() {
        Some(score) => format!("{} ({score})", node.state),
        None => node.state.clone(),
    }
}

fn moves(report: &Report, step: &Step, parts: &mut Vec<String>) {
    let added = step.children.iter().filter(|child| child.fate.is_added());
    let added = added.flat_map(|child| &child.node).collect_vec();
    let names = |nodes: &[TraceNode]| listed(nodes.iter().map(|node| scored(report, node)));
    match (report.algorithm, added.first()) {
        (Algorithm::LocalBeam, _) => {
            let children = listed(added.iter().map(|node| scored(report, node)));
            parts.extend((!added.is_empty()).then(|| format!("Generate {children}.")));
            match step.open.first() {
                None => parts.push("No child is better than the best of the beam.".to_owned()),
                Some(next) if next.depth > step.node.depth => {
                    parts.push(format!("The next beam is {}.", names(&step.open)));
                }
                Some(_) => {}
            }
        }
        (Algorithm::SmaStar, Some(child)) => {
            parts.push(format!("Make its child {}.", scored(report, child)));
            if !step.cut.is_empty() {
                parts.push(format!("Memory is full, so drop {}.", names(&step.cut)));
            }
        }
        (Algorithm::SmaStar, None) => parts.push("It has no children.".to_owned()),
        (Algorithm::HillClimbing, Some(next)) => {
            let how = if next.f == step.node.f { "sideways to" } else { "to" };
            parts.push(format!("Move {how} {}.", scored(report, next)));
        }
        (Algorithm::HillClimbing, None) => parts.push("No child is better.".to_owned()),
        (Algorithm::LrtaStar, Some(next)) => {
            let options = step.children.iter().flat_map(|child| &child.node);
            let options =
                listed(options.map(|node| format!("{} for {}", number(node.f), node.state)));
            parts.push(format!("The scores are {options}."));
            for note in &step.notes {
                if let Note::Estimate(state, estimate) = note {
                    parts.push(format!("H({state}) is now {}.", number(*estimate)));
                }
            }
            parts.push(format!("Move to {}.", next.state));
        }
        (_, Some(next)) if step.notes.contains(&Note::Backtracked) => {
            parts.push(format!("Every action has been tried, so go back to {}.", next.state));
        }
        (_, Some(next)) => {
            parts.push(format!("Try the next action, which leads to {}.", next.state));
        }
        (_, None) => parts.push("There is no way on.".to_owned()),
    }
}

fn annealing(recording: &Recording, step: &Step, parts: &mut Vec<String>) {
    let proposed = step
        .children
        .iter()
        .filter_map(|child| Some((child.fate.is_added(), child.node.as_ref()?)));
    let (accepted, refused): (Vec<_>, Vec<_>) = proposed.partition(|(is_accepted, _)| *is_accepted);
    let name = |(_, node): &(bool, &TraceNode)| scored(&recording.report, node);
    if !refused.is_empty() {
        parts.push(format!("Refuse {}.", listed(refused.iter().map(name))));
    }
    let Some(accepted) = accepted.first() else {
        return parts.push("No proposal is left.".to_owned());
    };
    let mut proposals = recording.notes.proposals.iter();
    let chance = match proposals.find(|(visit, it)| *visit == step.number && it.is_accepted) {
        Some((_, it)) if it.probability < 1.0 => format!(
            ": it is worse, and at T = {} its chance was {}",
            rounded(it.temperature),
            rounded(it.probability)
        ),
        Some((_, it)) => format!(" at T = {}", rounded(it.temperature)),
        None => String::new(),
    };
    parts.push(format!("Accept {}{chance}.", name(accepted)));
}

fn and_or(step: &Step, parts: &mut Vec<String>) {
    let mut add = |words: (&str, &str), item: &dyn Fn(&Note<String>) -> Option<String>| {
        let items = step.notes.iter().filter_map(item).collect_vec();
        parts.extend(
            (!items.is_empty()).then(|| format!("{}{}{}.", words.0, listed(items), words.1)),
        );
    };
    let is_new = |state: &String| {
        *state != step.node.state && step.children.iter().any(|it| it.state == *state)
    };
    add(("Its actions: ", ""), &|note| match note {
        Note::Listed(branch) => Some(branch.action.clone()),
        _ => None,
    });
    add(("Drop ", ", which would lead back"), &|note| match note {
        Note::Dropped(branch) => Some(branch.action.clone()),
        _ => None,
    });
    add(("Mark ", ""), &|note| match note {
        Note::Marked(branch) => Some(format!("{} at {}", branch.action, branch.from)),
        _ => None,
    });
    add(("Now ", ""), &|note| match note {
        Note::Estimate(state, it) if !is_new(state) => {
            Some(format!("{state} costs {}", number(*it)))
        }
        _ => None,
    });
    add(("Solved: ", ""), &|note| {
        if let Note::Solved(state) = note { Some(state.clone()) } else { None }
    });
    add(("Failed: ", ""), &|note| {
        if let Note::Failed(state) = note { Some(state.clone()) } else { None }
    });
}

/// The names and the orders of the page's two lists. `None` for the other algorithms.
pub(crate) fn list_names(algorithm: Algorithm) -> Option<[[&'static str; 2]; 2]> {
    const VISITED: [&str; 2] = ["Visited", "oldest first"];
    Some(match (algorithm, algorithm.info().kind) {
        (_, Kind::Usual) => return None,
        (Algorithm::LocalBeam, _) => [["Beam", "then its children"], VISITED],
        (Algorithm::LrtaStar, _) => [["Learned estimates", "oldest first"], VISITED],
        (_, Kind::AndOr) => [["Estimates", "oldest first"], ["Solved", "oldest first"]],
        (_, Kind::Bounded) => [["In memory", "oldest first"], ["Dropped", "oldest first"]],
        _ => [["Next", "to be visited"], VISITED],
    })
}

/// Those lists at a moment, and how many more items the first has. `None` if they were not kept.
pub(crate) fn lists(recording: &Recording, moment: usize) -> Option<([Vec<Entry<'_>>; 2], usize)> {
    let (report, open) = (&recording.report, open_at(recording, moment)?);
    let mut steps = recording.steps.iter().take(moment).collect_vec();
    let mut known = Knowledge::of(&recording.notes.earlier);
    if moment > steps.len() {
        steps = recording.late.iter().collect();
        known = Knowledge::of(&recording.before_late);
    }
    for step in &steps {
        known.add(&step.notes);
    }
    let estimates = || known.estimates.iter().map(|(&state, &it)| (state, number(it))).collect();
    let entry = |node: &'_ TraceNode| scores(report, node).pop().unwrap_or_default();
    let waiting = || open.iter().map(|node| (node.state.as_str(), entry(node))).collect();
    let closed = recording.step(moment).map_or(&[][..], |step| &step.closed);
    let visited = || closed.iter().map(|state| (state.as_str(), String::new())).collect();
    let left_out = recording.step(moment).map_or(0, |step| step.left_out.open);
    Some(match report.algorithm {
        Algorithm::AoStar | Algorithm::AndOr => {
            ([estimates(), known.solved.iter().map(|&state| (state, String::new())).collect()], 0)
        }
        Algorithm::LrtaStar => ([estimates(), visited()], 0),
        Algorithm::SmaStar => {
            let dropped = steps.iter().flat_map(|step| &step.cut);
            (
                [waiting(), dropped.map(|node| (node.state.as_str(), entry(node))).collect()],
                left_out,
            )
        }
        _ => ([waiting(), visited()], left_out),
    })
}

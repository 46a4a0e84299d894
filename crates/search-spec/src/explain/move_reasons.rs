//! Why local, AND-OR or online search, or SMA*, visits another state than the one that was claimed.

use itertools::Itertools;
use search_core::internal::Kind;
use search_core::{Algorithm, Choose, Fate, Note, Objective};

use crate::compare::label::label_matches;
use crate::report::result::{Report, Status};
use crate::report::trace::{ChildFate, Step, TraceNode};

/// A sentence names at most this many states.
const MOST_SHOWN: usize = 6;

/// Whether the run is described here. Plain hill climbing is described as the searches with OPEN are.
pub(super) fn applies(run: &Report) -> bool {
    let is_plain = run.conventions.choose == Some(Choose::Best)
        && !run.findings.has_value()
        && run.findings.objective() == Some(Objective::Min);
    run.algorithm.info().kind != Kind::Usual && !is_plain
}

/// Why the run makes no more visits.
pub(super) fn ending(run: &Report) -> String {
    let why = match (run.status, run.algorithm) {
        (Status::Stopped(_), _) => "it had made its last visit, by max_visits",
        (Status::Solved, Algorithm::AoStar | Algorithm::AndOr) => "the start was solved",
        (Status::Solved, _) => "it had reached a goal",
        (_, Algorithm::HillClimbing) => "no child was better",
        (_, Algorithm::LocalBeam) => "no child was better than the best of the beam",
        (_, Algorithm::Annealing) => "the schedule was over, or the state had no children",
        (_, Algorithm::AoStar | Algorithm::AndOr) => "no action could solve the start",
        (_, Algorithm::SmaStar) => "every f was infinite",
        _ => "there was no way on",
    };
    why.to_owned()
}

/// Why the step `now` does not visit `given`.
pub(super) fn why_not(run: &Report, given: &str, before: &Step, now: &Step) -> String {
    let (next, from) = (&now.node.state, &before.node.state);
    if before.iteration != now.iteration {
        return format!("you took {given}, but the search begins again, with {next}");
    }
    let child = before.children.iter().find(|child| label_matches(given, &child.state));
    let is_given = |node: &&TraceNode| label_matches(given, &node.state);
    let listed = || {
        let more = if before.open.len() > MOST_SHOWN { ", …" } else { "" };
        before.open.iter().take(MOST_SHOWN).map(|node| &node.state).join(", ") + more
    };
    let scores = |what: &str, yours: &TraceNode| {
        let [yours, theirs] = [yours.f, now.node.f].map(|f| f.to_string().replace("inf", "∞"));
        format!("its {what} is {yours}, and that of {next} is {theirs}")
    };
    let cause = match (run.algorithm, before.open.iter().find(is_given), child) {
        (Algorithm::AoStar, Some(_), _) => format!("of the tips {}, `ties` chooses another", listed()),
        (Algorithm::AoStar, ..) => format!("the unexpanded nodes under the marked actions are {}", listed()),
        (Algorithm::AndOr, ..) => "the targets are tried in order, until one of them fails".to_owned(),
        (Algorithm::SmaStar, Some(yours), _) if yours.f > now.node.f => scores("f", yours),
        (Algorithm::SmaStar, Some(_), _) => {
            "of the nodes that lack a child and have the lowest f, the deepest and newest goes first".to_owned()
        }
        (Algorithm::SmaStar, ..) => format!("the tree holds only {}", listed()),
        (Algorithm::LocalBeam, ..) => format!("the next states in order are {}", listed()),
        (Algorithm::OnlineDfs, ..) if before.notes.contains(&Note::Backtracked) => {
            format!("every action of {from} has been tried, so the agent goes back")
        }
        (Algorithm::OnlineDfs, ..) => format!("the agent takes the first untried action of {from}"),
        (Algorithm::Annealing, _, None) => format!("it was not proposed at {from}"),
        (Algorithm::Annealing, ..) => "that proposal was refused".to_owned(),
        (algorithm, _, Some(child)) => match (&child.fate, &child.node) {
            (ChildFate::Generated(Fate::NotChosen), Some(yours)) if algorithm == Algorithm::LrtaStar => {
                scores("score", yours)
            }
            (ChildFate::Illegal(reason), _) => format!("it is illegal: {reason}"),
            (_, yours) => yours.iter().map(|yours| scores("value", yours)).join(""),
        },
        (_, _, None) => format!("it is not a child of {from}"),
    };
    format!("you took {given}, but {cause}; the search takes {next}")
}

//! The way by which each state has been reached so far.

use std::collections::BTreeMap;

use itertools::chain;
use search_core::Fate;
use search_spec::internal::Recording;
use search_spec::{ChildFate, TraceNode};

use crate::drawing::canvas::timeline::Timeline;

/// For each state, its node at each moment. Of several, that is the one being visited, or else the
/// first on OPEN, or else the last that was either. Each iteration begins with none.
pub(crate) fn nodes(recording: &Recording) -> BTreeMap<&str, Timeline<Option<&TraceNode>>> {
    let mut states: BTreeMap<_, Timeline<_>> = BTreeMap::new();
    for node in recording.iterations.first().into_iter().flat_map(|first| &first.open) {
        states.entry(node.state.as_str()).or_default().set(0, Some(node));
    }
    let (mut iteration, mut number) = (1, 0);
    for step in recording.steps.iter().chain(&recording.late) {
        // What happened in the steps before a late one is not known.
        if step.iteration != iteration || step.number != number + 1 {
            for timeline in states.values_mut() {
                timeline.set(step.number, None);
            }
        }
        (iteration, number) = (step.iteration, step.number);
        let goals = step.children.iter().filter(|it| it.fate == ChildFate::Generated(Fate::Goal));
        let goals = goals.filter_map(|child| child.node.as_ref());
        for node in chain!(step.open.iter().rev(), goals, [&step.node]) {
            states.entry(node.state.as_str()).or_default().set(step.number, Some(node));
        }
    }
    states
}

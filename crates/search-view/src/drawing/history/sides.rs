//! The two sides of a bidirectional search, and where they meet.

use std::collections::HashMap;

use search_core::{Algorithm, Number};
use search_spec::TraceNode;
use search_spec::internal::Recording;

use super::narration::number;
use crate::drawing::canvas::scene::Span;

/// A state that both sides have reached, by a path that is cheaper than any found before.
pub(crate) struct Meeting<'a> {
    /// From the step that finds it until a cheaper one is found.
    pub span: Span,
    /// Its node on the side of the start, and its node on the side of the goal.
    pub nodes: [&'a TraceNode; 2],
}

impl Meeting<'_> {
    pub(crate) fn state(&self) -> &str {
        &self.nodes[0].state
    }

    fn cost(&self) -> f64 {
        self.nodes.iter().map(|node| node.g.to_f64()).sum()
    }
}

/// Each node that a bidirectional search puts on OPEN, with its step. Other searches have none.
pub(crate) fn reached(recording: &Recording) -> impl Iterator<Item = (usize, &TraceNode)> {
    let roots = recording.iterations.iter().flat_map(|it| &it.open).map(|node| (0, node));
    let children = recording.steps.iter().flat_map(|step| {
        let added = step.children.iter().filter(|child| child.fate.is_added());
        added.flat_map(|child| &child.node).map(|node| (step.number, node))
    });
    let has_sides = recording.report.algorithm == Algorithm::Bidirectional;
    roots.chain(children).take_while(move |_| has_sides)
}

/// The meetings in the recorded steps, in order.
pub(crate) fn meetings(recording: &Recording) -> Vec<Meeting<'_>> {
    let mut cheapest = HashMap::new();
    let mut meetings: Vec<Meeting> = Vec::new();
    // A later meeting may be cheaper than the last one that was recorded.
    let kept = recording.steps.len();
    let until = if kept < recording.end { kept + 1 } else { usize::MAX };
    for (moment, node) in reached(recording) {
        cheapest.insert((node.backward, &node.state), node);
        let Some(&other) = cheapest.get(&(!node.backward, &node.state)) else { continue };
        let nodes = if node.backward { [other, node] } else { [node, other] };
        let meeting = Meeting { span: Span::new(moment, until), nodes };
        match meetings.last_mut() {
            // Sums of floats that differ only by rounding are equal costs.
            Some(best) if best.cost() <= meeting.cost() * (1.0 + 4.0 * f64::EPSILON) => continue,
            Some(best) => best.span.until = moment,
            None => {}
        }
        meetings.push(meeting);
    }
    meetings
}

/// What a step adds to the story of the two sides.
pub(crate) fn sentences(recording: &Recording, moment: usize) -> Vec<String> {
    let meetings = meetings(recording);
    let Some(best) = meetings.iter().find(|it| it.span.meets(Span::at(moment))) else {
        return Vec::new();
    };
    let (state, [forward, backward]) = (best.state(), best.nodes.map(|node| number(node.g)));
    let mut parts = Vec::new();
    if best.span.from == moment {
        parts.push(format!(
            "The two sides meet at {state}: the best path so far costs {forward} + {backward}."
        ));
    }
    if moment == recording.end && recording.report.status.limit().is_none() {
        let open = recording.step(moment).map_or(&[][..], |step| &step.open);
        let lowest = |side| -> Option<Number> {
            open.iter().find(|node| node.backward == side).map(|node| node.g)
        };
        let why = lowest(false).zip(lowest(true)).map(|(forward, backward)| {
            format!(", because any other costs at least {} + {}", number(forward), number(backward))
        });
        parts.push(format!("No path beats the one through {state}{}.", why.unwrap_or_default()));
    }
    parts
}

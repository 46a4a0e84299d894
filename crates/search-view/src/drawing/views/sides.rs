//! The marks of a bidirectional search on a grid or a graph.

use std::collections::HashSet;

use search_spec::internal::Recording;

use crate::drawing::canvas::geometry::{Point, Rect};
use crate::drawing::canvas::scene::{Scene, Span};
use crate::drawing::canvas::symbols;
use crate::drawing::history::sides;

/// Rings the states that are reached from the goal. `place` gives a state's ring, whose corners have
/// this `radius`.
pub(crate) fn draw_rings(
    scene: &mut Scene,
    recording: &Recording,
    radius: f64,
    place: impl Fn(&str) -> Option<Rect>,
) {
    // The sides of the steps that were skipped are not known, so a late step has only those of OPEN.
    let early = recording.late.as_ref().map_or(usize::MAX, |step| step.number);
    let mut seen = HashSet::new();
    let reached = sides::reached(recording).map(|(moment, node)| (Span::new(moment, early), node));
    let reached = reached.filter(|(_, node)| node.backward && seen.insert(&node.state));
    let late = recording.late.iter().flat_map(|step| &step.open).filter(|node| node.backward);
    for (span, node) in reached.chain(late.map(|node| (Span::since(early), node))) {
        if let Some(rect) = place(&node.state) {
            symbols::goal_side(&mut scene.during(span), rect, radius);
        }
    }
}

/// Marks the best meeting so far.
pub(crate) fn draw_meetings(
    scene: &mut Scene,
    recording: &Recording,
    radius: f64,
    place: impl Fn(&str) -> Option<Point>,
) {
    for meeting in sides::meetings(recording) {
        if let Some(centre) = place(meeting.state()) {
            symbols::meeting(&mut scene.during(meeting.span), centre, radius);
        }
    }
}

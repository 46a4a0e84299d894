//! g, f and the arrows to parents, on a graph or a grid.

use std::collections::BTreeMap;

use search_spec::TraceNode;
use search_spec::internal::Recording;

use crate::drawing::canvas::annotation::Annotation;
use crate::drawing::canvas::font::Font;
use crate::drawing::canvas::geometry::{Point, Rect, point, real};
use crate::drawing::canvas::key::Key;
use crate::drawing::canvas::scene::{Scene, Span};
use crate::drawing::canvas::style::{Colour, INK};
use crate::drawing::canvas::symbols;
use crate::drawing::canvas::timeline::Timeline;
use crate::drawing::history::{narration, reached};
use crate::drawing::layout::routes::Curve;

const SCORE: Font = Font::new(12.0).bold();
/// The cells of a grid have room for annotations from this side on, in pixels.
pub(crate) const LEAST_SIDE: f64 = 30.0;

/// The annotations that a scene asks for, with the nodes that they describe.
pub(crate) struct Annotations<'a> {
    wanted: Vec<Annotation>,
    nodes: BTreeMap<&'a str, Timeline<Option<&'a TraceNode>>>,
    /// The first moment after the steps that every picture of the run records.
    late: usize,
}

impl<'a> Annotations<'a> {
    pub(crate) fn new(scene: &Scene, recording: &'a Recording) -> Self {
        let wanted = scene.annotations.clone();
        let nodes = if wanted.is_empty() { BTreeMap::new() } else { reached::nodes(recording) };
        Self { wanted, nodes, late: recording.steps.len() + 1 }
    }

    fn spans(&self, label: &str) -> impl Iterator<Item = (Span, &'a TraceNode)> {
        let spans = self.nodes.get(label).into_iter().flat_map(Timeline::spans);
        spans.filter_map(|(span, &node)| Some((span, node?)))
    }

    fn lines(&self, node: &TraceNode) -> Vec<String> {
        let scores = [(Annotation::G, "g", node.g), (Annotation::F, "f", node.f)];
        let wanted = scores.iter().filter(|(score, ..)| self.wanted.contains(score));
        wanted.map(|(_, name, value)| format!("{name}={}", narration::number(*value))).collect()
    }

    /// The room for the scores of any state. All get the same, so that a size reveals nothing.
    pub(crate) fn room(&self) -> Point {
        let spans = self.nodes.keys().flat_map(|label| self.spans(label));
        let sizes = spans.filter(|(span, _)| span.from < self.late).map(|(_, node)| {
            let lines = self.lines(node);
            let width = lines.iter().map(|line| SCORE.width(line)).fold(0.0, f64::max);
            point(width, real(lines.len()) * SCORE.line_height())
        });
        sizes.fold(Point::default(), |a, b| point(a.x.max(b.x), a.y.max(b.y)))
    }

    /// Writes the scores of a state in `room`, smaller if they do not fit.
    pub(crate) fn write(&self, scene: &mut Scene, label: &str, room: Rect, colour: Colour) {
        for (span, node) in self.spans(label) {
            let lines = self.lines(node);
            let height = room.size.y / real(lines.len());
            for (index, line) in lines.iter().enumerate() {
                let share = (room.size.x / SCORE.width(line)).min(height / SCORE.line_height());
                let font = Font { size: SCORE.size * share.min(1.0), colour, ..SCORE };
                let at = room.top_left() + point(room.size.x / 2.0, (real(index) + 0.5) * height);
                scene.during(span).text(at, line, font);
            }
        }
    }

    pub(crate) fn has_parents(&self) -> bool {
        self.wanted.contains(&Annotation::Parent)
    }

    /// Each parent that a state has, with the moments at which it has it.
    pub(crate) fn parents(&self, label: &str) -> impl Iterator<Item = (Span, &'a str)> {
        let spans = self.spans(label).filter(|_| self.has_parents());
        spans.filter_map(|(span, node)| Some((span, node.parent.as_deref()?)))
    }

    /// The scores in each cell, and an arrow across the border toward its parent.
    /// A cell that holds a pin has no room for its scores.
    pub(crate) fn draw_on_grid(
        &self,
        scene: &mut Scene,
        cell: impl Fn(&str) -> Option<Rect>,
        pins: &[Rect],
    ) {
        for &label in self.nodes.keys() {
            let Some(own) = cell(label) else { continue };
            if !pins.contains(&own) {
                self.write(scene, label, Rect::new(own.centre, own.size * 0.6), INK);
            }
            for (span, parent) in self.parents(label) {
                let Some(parent) = cell(parent) else { continue };
                let way = parent.centre - own.centre;
                let border = own.centre + way * (own.size.x / 2.0 / way.x.abs().max(way.y.abs()));
                let reach = way.unit() * (own.size.x / 8.0);
                let mut pen = scene.during(span);
                symbols::parent_arrow(pen.explain(Key::Parent), border - reach, border + reach);
            }
        }
    }
}

/// The ends of a short arrow beside the start of `curve`, on the side that is far from `avoided`.
pub(crate) fn beside(curve: Curve, avoided: Point) -> (Point, Point) {
    let (start, end) = (curve.0[0], curve.0[3]);
    let length = ((end - start).length() * 0.4).clamp(12.0, 26.0);
    let samples = curve.samples();
    let ahead = samples.into_iter().find(|&at| (at - start).length() >= length).unwrap_or(end);
    let way = (ahead - start).unit();
    let side = way.across() * if way.across().dot(avoided - start) > 0.0 { -11.0 } else { 11.0 };
    (start + side + way * 2.0, start + side + way * (2.0 + length))
}

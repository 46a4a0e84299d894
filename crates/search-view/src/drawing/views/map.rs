//! A graph that is too large for names: dots and lines at the given positions.

use std::collections::{BTreeMap, HashMap};

use itertools::Itertools;
use search_spec::picture::Network;

use super::network::positions;
use super::sides;
use crate::drawing::canvas::geometry::{Point, Rect, normalised, real};
use crate::drawing::canvas::key::Key;
use crate::drawing::canvas::scene::{Scene, Span};
use crate::drawing::canvas::style::{FAINT_INK, Look, NAVY, ORANGE, PATH_EDGE, Paint, RULE};
use crate::drawing::canvas::symbols;
use crate::drawing::history::states::{Histories, path_key};

/// The most nodes, and the most edges.
pub(crate) const MOST: usize = 200_000;
const SIDE: f64 = 1100.0;
/// Short paths are drawn much faster than one long one.
const PIECES: usize = 256;

pub(crate) fn fits(network: &Network) -> bool {
    network.nodes().len().max(network.edges().len()) <= MOST && positions(network).is_some()
}

/// Draws the network, and gives the place of each label.
pub(crate) fn draw<'a>(
    scene: &mut Scene,
    network: &'a Network,
    histories: &Histories,
) -> HashMap<&'a str, Point> {
    let places = scaled(&positions(network).unwrap_or_default(), SIDE);
    let bounds = Rect::around_points(&places).grown(4.0);
    let keys = [Key::Ground(0, NAVY, "visited".into()), Key::Ground(1, ORANGE, "on OPEN".into())];
    scene.reserve(bounds.grown(4.0), keys.iter().cloned().chain([Key::of(Look::Current)]));
    for edges in network.edges().chunks(PIECES) {
        let data =
            edges.iter().map(|edge| format!("M{} {}", places[edge.from], places[edge.to])).join("");
        scene.always().path(bounds, &data, Paint::line(RULE, 0.8));
    }

    let radius = (SIDE / 5.0 / real(places.len()).sqrt()).clamp(0.8, 4.0);
    let mut dots: BTreeMap<_, Vec<Point>> = BTreeMap::new();
    for (node, &place) in network.nodes().iter().zip(&places) {
        let looks = histories.of(&node.label).looks;
        for (span, &look) in looks.spans().filter(|(_, look)| **look >= Look::Visited) {
            dots.entry((look, span.from, span.until)).or_default().push(place);
        }
    }
    for &place in &places {
        scene.always().disc(place, radius * 0.6, Paint::fill(FAINT_INK));
    }
    for ((look, from, until), dots) in dots {
        let (key, paint, radius) = match look {
            Look::Visited => (keys[0].clone(), Paint::fill(NAVY), radius),
            Look::Open => (keys[1].clone(), Paint::fill(ORANGE), radius * 1.5),
            _ => (Key::of(look), look.paint(), 7.0),
        };
        let mut pen = scene.during(Span::new(from, until));
        pen.explain(key);
        for dot in dots {
            pen.disc(dot, radius, paint);
        }
    }

    let labels = network.nodes().iter().map(|node| node.label.as_str());
    let by_label: HashMap<_, _> = labels.zip(places.iter().copied()).collect();
    let ring =
        |label: &str| Some(Rect::around_points(&[*by_label.get(label)?]).grown(radius * 2.0));
    sides::draw_rings(scene, histories.recording, radius * 2.0, ring);
    sides::draw_meetings(scene, histories.recording, 14.0, |it| by_label.get(it).copied());
    let path = histories.recording.path().iter().filter_map(|label| by_label.get(label.as_str()));
    let mut pen = scene.during(Span::since(histories.recording.end));
    pen.long_line(&path.copied().collect_vec(), PATH_EDGE, &path_key(histories.recording));
    let goals = network.nodes().iter().positions(|node| node.is_goal).map(|goal| (goal, true));
    for (node, is_goal) in goals.chain(network.starts().iter().map(|&start| (start, false))) {
        symbols::pin(&mut scene.always(), places[node], 11.0, is_goal);
    }
    by_label
}

/// The points, scaled so that the longer side of the box around them is `side`.
pub(crate) fn scaled(points: &[Point], side: f64) -> Vec<Point> {
    let points = normalised(points);
    let bounds = Rect::around_points(&points);
    let scale = side / bounds.size.x.max(bounds.size.y).max(1e-12);
    points.into_iter().map(|at| (at - bounds.top_left()) * scale).collect()
}

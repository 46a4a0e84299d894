//! A graph, with the search upon it.

use std::collections::HashMap;

use itertools::Itertools;
use search_core::internal::Kind;
use search_spec::internal::Recording;
use search_spec::picture::{Boards, Edge, Network, Node};

use super::annotations::{self, Annotations};
use super::card::{self, Card};
use super::{branches, connectors, sides};
use crate::drawing::canvas::font::Font;
use crate::drawing::canvas::geometry::{Point, Rect, point};
use crate::drawing::canvas::key::Key;
use crate::drawing::canvas::scene::{Pen, Scene, Span};
use crate::drawing::canvas::style::{MARKED_EDGE, NAVY, PATH_EDGE, PLAIN_EDGE, Paint};
use crate::drawing::canvas::symbols;
use crate::drawing::history::moves;
use crate::drawing::history::states::{Histories, History, path_key};
use crate::drawing::layout::routes::{self, CORNER, Curve};
use crate::drawing::layout::spread::SizedGraph;

const COST: Font = Font::new(14.0);
pub(crate) const MOST_NODES: usize = 300;
pub(crate) const MOST_EDGES: usize = 1000;

/// Whether there is room for names.
pub(crate) fn fits(network: &Network) -> bool {
    network.nodes().len() <= MOST_NODES && network.edges().len() <= MOST_EDGES
}

/// Draws the network, and gives the place of each label.
pub(crate) fn draw<'a>(
    scene: &mut Scene,
    network: &'a Network,
    boards: Option<&Boards>,
    histories: &Histories,
) -> HashMap<&'a str, Point> {
    let nodes = network.nodes();
    let cards = nodes.iter().zip(heuristics(network)).map(|(node, heuristic)| {
        let small_print = heuristic.into_iter().chain(local_value(node)).collect_vec();
        let card = Card::new(&node.label, boards, &small_print).goal(node.is_goal);
        if card.is_board() { card } else { card.rounded(CORNER) }
    });
    let annotations = Annotations::new(scene, histories.recording);
    let room = annotations.room();
    let cards = cards.map(|card| card.with_room(room)).collect_vec();
    let texts = edge_texts(network).iter().map(|text| COST.shorten(text, 180.0)).collect_vec();
    let labels = texts.iter().map(|text| card::tag_size(text, COST)).collect_vec();
    // Edges are made longer, so that an arrow to the parent fits beside the cost.
    let longer = if annotations.has_parents() { point(44.0, 44.0) } else { Point::default() };
    let graph = SizedGraph {
        sizes: cards.iter().map(Card::size).collect(),
        edges: network.edges().iter().map(|edge| (edge.from, edge.to)).collect(),
        labels: labels.iter().map(|&size| size + longer).collect(),
        start: network.start().unwrap_or(0),
        is_compact: scene.is_for_page(),
    };
    let (recording, is_directed) = (histories.recording, network.is_directed());
    let rects = match positions(network) {
        None if is_directed && recording.report.algorithm.info().kind == Kind::AndOr => graph
            .layers()
            .into_iter()
            .zip(&graph.sizes)
            .map(|(at, &size)| Rect::new(at, size))
            .collect(),
        positions => graph.place(positions),
    };
    let graph = SizedGraph { labels, ..graph };
    let curves = routes::route(&graph, &rects);

    let states = nodes.iter().map(|node| histories.of(&node.label)).collect_vec();
    let corners = (0..nodes.len())
        .map(|node| badge_corner(&cards[node], rects[node], &states[node], &curves));
    let corners = corners.collect_vec();
    let badges = (0..nodes.len()).map(|node| {
        cards[node].badge_rect(rects[node], corners[node], &states[node].widest_visits())
    });
    let mut obstacles = rects.iter().copied().chain(badges).collect_vec();
    for (node, state) in states.iter().enumerate() {
        let texts = state.estimate.spans().map(|(_, text)| text).max_by_key(|text| text.len());
        obstacles.extend(
            texts.map(|text| cards[node].badge_rect(rects[node], corners[node] * -1.0, text)),
        );
    }
    if is_directed {
        obstacles.extend(curves.iter().map(|curve| Rect::new(curve.0[3], point(16.0, 16.0))));
    }

    let path = path_edges(network, recording);
    let at_the_end = Span::since(recording.end);
    for (edge, &curve) in curves.iter().enumerate() {
        let span = if path.contains(&edge) { Span::new(0, recording.end) } else { Span::ALWAYS };
        arrow(&mut scene.during(span), curve, PLAIN_EDGE, is_directed);
    }
    for (edge, marks) in connectors::marks(network, recording).iter().enumerate() {
        for (span, _) in marks.spans().filter(|(_, is_marked)| **is_marked) {
            let until = if path.contains(&edge) { recording.end } else { usize::MAX };
            let mut pen = scene.during(span.within(Span::new(0, until)));
            arrow(pen.explain(Key::Marked), curves[edge], MARKED_EDGE, is_directed);
        }
    }
    for &edge in &path {
        let mut pen = scene.during(at_the_end);
        arrow(pen.explain(path_key(recording)), curves[edge], PATH_EDGE, is_directed);
    }
    obstacles.extend(connectors::draw_arcs(&mut scene.always(), network, &rects, &curves));
    let badges = obstacles[nodes.len()..].iter().map(|badge| badge.centre).collect_vec();
    obstacles.extend(draw_parents(scene, network, &annotations, &curves, &badges));
    for (spot, text) in routes::label(&graph, &curves, &obstacles).iter().zip(&texts) {
        card::tag(&mut scene.always(), spot.centre, text, COST);
    }
    let outlines: HashMap<_, _> = nodes.iter().map(|it| it.label.as_str()).zip(&rects).collect();
    sides::draw_rings(scene, recording, CORNER + 4.0, |it| Some(outlines.get(it)?.grown(4.0)));
    for (index, node) in nodes.iter().enumerate() {
        let (card, rect) = (&cards[index], rects[index]);
        card.draw(scene, rect, &states[index].looks, |look| moves::key(&recording.report, look));
        if recording.path().contains(&node.label) {
            card.outline_as_path(&mut scene.during(at_the_end), rect);
        }
        card.number(scene, rect, corners[index], &states[index]);
        annotations.write(scene, &node.label, card.room(rect), NAVY);
    }
    let top = |label: &str| Some(branches::side(outlines.get(label)?.grown(5.0), point(0.0, -1.0)));
    sides::draw_meetings(scene, recording, 11.0, top);
    // A local search with `starts` does not begin at the problem's own.
    for &start in network.starts().iter().filter(|_| recording.report.conventions.starts.is_none())
    {
        let rect = rects[start];
        let mut near = nearby(rect, &curves);
        near.push(obstacles[nodes.len() + start].centre);
        let opposite = rect.centre * 2.0 - obstacles[nodes.len() + start].centre;
        near.extend(states[start].estimate.last().map(|_| opposite));
        let way = routes::open_side(rect.centre, &near, point(-1.0, 0.0));
        let mut tip = rect.centre;
        while rect.grown(3.0).contains(tip, CORNER) {
            tip = tip + way;
        }
        symbols::pointer(&mut scene.always(), tip, way * -1.0);
    }
    nodes.iter().zip(rects).map(|(node, rect)| (node.label.as_str(), rect.centre)).collect()
}

/// Draws an arrow from each node toward its parent, and gives the room that any such arrow may take.
fn draw_parents(
    scene: &mut Scene,
    network: &Network,
    annotations: &Annotations,
    curves: &[Curve],
    badges: &[Point],
) -> Vec<Rect> {
    let (mut arrows, mut taken) = (HashMap::new(), Vec::new());
    // Of several edges between two nodes, one that leads from the parent is used.
    for is_backward in [false, true].into_iter().filter(|_| annotations.has_parents()) {
        for (edge, &Curve([a, b, c, d])) in network.edges().iter().zip(curves) {
            let (child, parent, curve) = if is_backward {
                (edge.from, edge.to, [a, b, c, d])
            } else {
                (edge.to, edge.from, [d, c, b, a])
            };
            let (from, tip) = annotations::beside(Curve(curve), badges[child]);
            let room = Rect::around_points(&[from, tip]).grown(2.0);
            scene.reserve(room.grown(4.0), [Key::Parent]);
            taken.extend((!is_backward || !network.is_directed()).then_some(room));
            arrows.entry((child, network.nodes()[parent].label.as_str())).or_insert((from, tip));
        }
    }
    for (child, node) in network.nodes().iter().enumerate() {
        for (span, parent) in annotations.parents(&node.label) {
            if let Some(&(from, tip)) = arrows.get(&(child, parent)) {
                symbols::parent_arrow(scene.during(span).explain(Key::Parent), from, tip);
            }
        }
    }
    taken
}

/// The given positions with y downward, if every node has one.
pub(crate) fn positions(network: &Network) -> Option<Vec<Point>> {
    let given = network.nodes().iter().map(|node| node.position);
    given
        .map(|at| at.filter(|(x, y)| x.is_finite() && y.is_finite()).map(|(x, y)| point(x, -y)))
        .collect()
}

/// Each node's `h=…`, or nothing if all are 0.
pub(crate) fn heuristics(network: &Network) -> Vec<Option<String>> {
    let values = network.nodes().iter().map(|node| node.value.as_deref());
    let matter = values.clone().flatten().any(|value| value != "0");
    let text = |value: &str| format!("h={}", value.replace("inf", "∞"));
    values.map(|value| value.filter(|_| matter).map(text)).collect()
}

/// The value that local search optimises.
pub(crate) fn local_value(node: &Node) -> Option<String> {
    node.local_value
        .as_ref()
        .map(|value| format!("value={}", value.replace("inf", "∞").replace('-', "−")))
}

/// Each edge's name and cost. Costs are left out if all are 1.
pub(crate) fn edge_texts(network: &Network) -> Vec<String> {
    let matter =
        network.edges().iter().filter_map(|edge| edge.cost.as_deref()).any(|cost| cost != "1");
    let text = |edge: &Edge| edge.name.iter().chain(edge.cost.iter().filter(|_| matter)).join(": ");
    network.edges().iter().map(text).collect()
}

/// The edges of the run's path or plan. Among parallel edges it is the one that the action names, and of
/// those the cheapest.
pub(crate) fn path_edges(network: &Network, recording: &Recording) -> Vec<usize> {
    let label = |node: usize| &network.nodes()[node].label;
    let mut between: HashMap<_, Vec<usize>> = HashMap::new();
    for (index, edge) in network.edges().iter().enumerate() {
        between.entry((label(edge.from), label(edge.to))).or_default().push(index);
        if !network.is_directed() {
            between.entry((label(edge.to), label(edge.from))).or_default().push(index);
        }
    }
    let steps = recording.path().iter().tuple_windows().enumerate();
    let edges = steps.filter_map(|(step, (from, to))| {
        let rank = |&index: &usize| {
            let edge = &network.edges()[index];
            let is_named =
                recording.report.actions.get(step) == Some(edge.name.as_ref().unwrap_or(to));
            (!is_named, edge.cost.as_ref().and_then(|cost| cost.parse().ok()).unwrap_or(1.0_f64))
        };
        let ranked = between.get(&(from, to))?.iter().map(|index| (rank(index), *index));
        let best = ranked.min_by(|(a, _), (b, _)| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        best.map(|(_, index)| index)
    });
    edges.chain(connectors::plan_edges(network, recording)).unique().collect()
}

/// The points of any edge that are close to `rect`.
fn nearby(rect: Rect, curves: &[Curve]) -> Vec<Point> {
    let reach = rect.grown(22.0);
    let close =
        curves.iter().filter(|curve| Rect::around_points(&curve.0).grown(1.0).overlaps(reach));
    close.flat_map(|curve| curve.samples()).filter(|&at| reach.contains(at, 0.0)).collect()
}

/// The corner at which a node's badge hides no edge, or the fewest.
fn badge_corner(card: &Card, rect: Rect, state: &History, curves: &[Curve]) -> Point {
    let (near, text) = (nearby(rect, curves), state.widest_visits());
    let corners = [card::TOP_LEFT, point(1.0, -1.0), point(-1.0, 1.0), point(1.0, 1.0)];
    let hidden = |&corner: &Point| {
        let badge = card.badge_rect(rect, corner, &text).grown(6.0);
        let opposite =
            state.estimate.last().map(|text| card.badge_rect(rect, corner * -1.0, text).grown(6.0));
        let hides =
            |at: Point| badge.contains(at, 0.0) || opposite.is_some_and(|it| it.contains(at, 0.0));
        near.iter().filter(|&&at| hides(at)).count()
    };
    corners.into_iter().min_by_key(hidden).unwrap_or(card::TOP_LEFT)
}

fn arrow(pen: &mut Pen, curve: Curve, paint: Paint, is_directed: bool) {
    let mut line = curve;
    if let (true, Some((colour, width))) = (is_directed, paint.stroke) {
        let (tip, length) = (curve.0[3], 9.0 + width * 1.8);
        line = curve.shortened(length - 2.0);
        pen.arrowhead(tip, tip - line.0[3], length, Paint::fill(colour));
    }
    let [from, first, second, to] = line.0;
    pen.path(
        Rect::around_points(&line.samples()),
        &format!("M{from}C{first} {second} {to}"),
        paint,
    );
}

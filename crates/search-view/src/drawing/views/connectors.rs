//! The actions of an AND-OR graph: the arcs that join their edges, and which of them are marked.

use std::cell::LazyCell;
use std::collections::HashMap;
use std::f64::consts::TAU;
use std::ops::Range;

use itertools::Itertools;
use search_core::{Branch, Note};
use search_spec::internal::{Knowledge, Recording};
use search_spec::picture::Network;

use crate::drawing::canvas::geometry::{Point, Rect, real};
use crate::drawing::canvas::key::Key;
use crate::drawing::canvas::scene::Pen;
use crate::drawing::canvas::style::{INK, Paint};
use crate::drawing::canvas::timeline::Timeline;
use crate::drawing::layout::routes::Curve;

/// How far the first arc is from its node, and each further arc from the one before.
const FIRST_GAP: f64 = 19.0;
const NEXT_GAP: f64 = 9.0;

/// The edges of each action.
pub(crate) fn actions(network: &Network) -> Vec<Range<usize>> {
    let chunks =
        network.edges().chunk_by(|before, edge| edge.is_joined && edge.from == before.from);
    let ranges = chunks.scan(0, |end, chunk| {
        *end += chunk.len();
        Some(*end - chunk.len()..*end)
    });
    ranges.collect()
}

/// The edges of an action, and its targets.
type Action<'a> = (Range<usize>, Vec<&'a str>);

/// Finds the edges of an action from the labels that a report has.
struct Finder<'a> {
    network: &'a Network,
    of_state: HashMap<&'a str, Vec<Action<'a>>>,
}

impl<'a> Finder<'a> {
    fn new(network: &'a Network) -> Self {
        let label = |node: usize| network.nodes()[node].label.as_str();
        let mut of_state = HashMap::<_, Vec<_>>::new();
        for action in actions(network) {
            let edges = &network.edges()[action.clone()];
            let (from, targets) = (label(edges[0].from), edges.iter().map(|edge| label(edge.to)));
            of_state.entry(from).or_default().push((action.clone(), targets.collect()));
            if !network.is_directed() {
                of_state.entry(label(edges[0].to)).or_default().push((action, vec![from]));
            }
        }
        Self { network, of_state }
    }

    /// Of several actions with this name, `marked` tells which is meant, or else it is the cheapest.
    fn find(&self, state: &str, action: &str, marked: Option<&Branch<String>>) -> Range<usize> {
        let edge = |edges: &Range<usize>| &self.network.edges()[edges.start];
        let fitting = self.of_state.get(state).into_iter().flatten().filter(|(edges, targets)| {
            let is_named = edge(edges)
                .name
                .as_ref()
                .map_or(action == "()" || targets.join("+") == action, |name| name == action);
            is_named
                && marked.is_none_or(|it| it.targets.iter().map(|(target, _)| target).eq(targets))
        });
        let cost = |edges: &Range<usize>| {
            edge(edges).cost.as_ref().and_then(|cost| cost.parse().ok()).unwrap_or(1.0_f64)
        };
        let edges = fitting.map(|(edges, _)| edges.clone());
        edges.min_by(|a, b| cost(a).total_cmp(&cost(b))).unwrap_or_default()
    }
}

/// Whether each edge belongs to a marked action, at each moment.
pub(crate) fn marks(network: &Network, recording: &Recording) -> Vec<Timeline<bool>> {
    let mut marks = vec![Timeline::default(); network.edges().len()];
    let finder = LazyCell::new(|| Finder::new(network));
    let mut current = HashMap::new();
    for (moment, note) in notes(recording) {
        if let Note::Marked(branch) = note {
            let edges = finder.find(&branch.from, &branch.action, Some(branch));
            let before = current.insert(&branch.from, edges.clone()).unwrap_or_default();
            before.for_each(|edge| marks[edge].set(moment, false));
            edges.for_each(|edge| marks[edge].set(moment, true));
        }
    }
    marks
}

/// The edges of the plan.
pub(crate) fn plan_edges(network: &Network, recording: &Recording) -> Vec<usize> {
    let mut known = Knowledge::default();
    notes(recording).for_each(|(_, note)| known.add(std::slice::from_ref(note)));
    let finder = LazyCell::new(|| Finder::new(network));
    let edges = recording.report.findings.plan().flat_map(|(state, action)| {
        let marked = known.marked.get(state.as_str()).filter(|marked| marked.action == *action);
        finder.find(state, action, marked.copied())
    });
    edges.collect()
}

/// Every note that was recorded, with its moment.
fn notes(recording: &Recording) -> impl Iterator<Item = (usize, &Note<String>)> {
    let early = recording.steps.iter().map(|step| (step.number, &step.notes));
    let late = recording
        .late
        .iter()
        .flat_map(|step| [&recording.before_late, &step.notes].map(|it| (step.number, it)));
    early.chain(late).flat_map(|(moment, notes)| notes.iter().map(move |note| (moment, note)))
}

/// Draws an arc across the edges of each action that has several, and gives the room that they take.
pub(crate) fn draw_arcs(
    pen: &mut Pen,
    network: &Network,
    nodes: &[Rect],
    curves: &[Curve],
) -> Vec<Rect> {
    let (mut drawn, mut taken) = (vec![0; nodes.len()], Vec::new());
    for action in actions(network).into_iter().filter(|action| action.len() > 1) {
        let from = network.edges()[action.start].from;
        let (centre, curves) = (nodes[from].centre, &curves[action]);
        let border = curves.iter().map(|curve| (curve.0[0] - centre).length()).fold(0.0, f64::max);
        let radius = border + FIRST_GAP + NEXT_GAP * real(drawn[from]);
        drawn[from] += 1;
        let crossings = curves.iter().map(|&curve| crossing(curve, centre, radius)).collect_vec();
        let points = arc(crossings.iter().map(|&at| at - centre).collect(), radius);
        let points = points.into_iter().map(|at| centre + at).collect_vec();
        pen.explain(Key::Arc).line(&points, Paint::line(INK, 1.6));
        for at in crossings {
            pen.disc(at, 2.6, Paint::fill(INK));
        }
        taken.push(Rect::around_points(&points));
    }
    taken
}

/// Where the curve first is `radius` from `centre`, or else where it is furthest.
fn crossing(curve: Curve, centre: Point, radius: f64) -> Point {
    let distance = |at: &Point| (*at - centre).length().min(radius);
    let points = (0..=200).rev().map(|step| curve.at(real(step) / 200.0));
    points.max_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(centre)
}

/// The shortest arc around the origin that passes all of `ways`.
fn arc(mut ways: Vec<Point>, radius: f64) -> Vec<Point> {
    let angle = |way: &Point| way.y.atan2(way.x);
    ways.sort_by(|a, b| angle(a).total_cmp(&angle(b)));
    let gap = |index: usize| {
        (angle(&ways[(index + 1) % ways.len()]) - angle(&ways[index])).rem_euclid(TAU)
    };
    let widest = (0..ways.len()).max_by(|&a, &b| gap(a).total_cmp(&gap(b))).unwrap_or(0);
    let (first, sweep) = (angle(&ways[(widest + 1) % ways.len()]), (TAU - gap(widest)) % TAU);
    let angles = (0..=24).map(|step| first + sweep * real(step) / 24.0);
    angles.map(|angle| Point { x: angle.cos(), y: angle.sin() } * radius).collect()
}

//! Edges that keep clear of other nodes and of each other, and a free spot for each label.

use std::collections::HashMap;

use itertools::Itertools;

use super::spread::SizedGraph;
use crate::drawing::canvas::geometry::{Point, Rect, point, real};

/// The radius of a node's corners.
pub(crate) const CORNER: f64 = 22.0;
const SAMPLES: usize = 24;
const BEND: f64 = 20.0;

/// A cubic Bézier curve.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Curve(pub [Point; 4]);

impl Curve {
    /// From `from` to `to`, passing `bend` to one side of the straight line.
    fn bent(from: Point, to: Point, bend: f64) -> Self {
        let aside = (to - from).unit().across() * (bend * 4.0 / 3.0);
        Self([from, from.towards(to, 0.3) + aside, from.towards(to, 0.7) + aside, to])
    }

    /// The curve's polar form, which gives both its points and the control points of its parts.
    fn blossom(self, shares: [f64; 3]) -> Point {
        let mut points = self.0;
        for (round, share) in shares.into_iter().enumerate() {
            for index in 0..3 - round {
                points[index] = points[index].towards(points[index + 1], share);
            }
        }
        points[0]
    }

    pub(crate) fn at(self, share: f64) -> Point {
        self.blossom([share; 3])
    }

    fn part(self, a: f64, b: f64) -> Self {
        Self([[a, a, a], [a, a, b], [a, b, b], [b, b, b]].map(|shares| self.blossom(shares)))
    }

    pub(crate) fn samples(self) -> Vec<Point> {
        (0..=SAMPLES).map(|sample| self.at(real(sample) / real(SAMPLES))).collect()
    }

    /// The part between the outlines of the two nodes.
    fn trimmed(self, from: Rect, to: Rect) -> Self {
        let border = |rect: Rect, mut inside: f64, mut outside: f64| {
            for _ in 0..16 {
                let middle = f64::midpoint(inside, outside);
                let is_inside = rect.contains(self.at(middle), corner(rect));
                *if is_inside { &mut inside } else { &mut outside } = middle;
            }
            outside
        };
        let is_free =
            |&share: &f64| [from, to].iter().all(|rect| !rect.contains(self.at(share), 0.0));
        let free = [0.5, 0.35, 0.65, 0.2, 0.8].into_iter().find(is_free).unwrap_or(0.5);
        self.part(border(from, 0.0, free), border(to, 1.0, free))
    }

    /// Without the last `length` pixels, which an arrowhead covers.
    pub(crate) fn shortened(self, length: f64) -> Self {
        let is_clear = |&share: &f64| (self.at(share) - self.0[3]).length() >= length;
        self.part(0.0, (1..200).rev().map(|step| real(step) / 200.0).find(is_clear).unwrap_or(0.5))
    }
}

fn corner(rect: Rect) -> f64 {
    CORNER.min(rect.size.x / 2.0).min(rect.size.y / 2.0)
}

/// A curve for each edge of the graph, from outline to outline.
pub(crate) fn route(graph: &SizedGraph, nodes: &[Rect]) -> Vec<Curve> {
    let pair = |&(a, b): &(usize, usize)| (a.min(b), a.max(b));
    let parallel = graph.edges.iter().map(pair).counts();
    let mut taken: HashMap<_, Vec<f64>> = HashMap::new();
    let curves = graph.edges.iter().map(|edge @ &(from, to)| {
        let taken = taken.entry(pair(edge)).or_default();
        let (a, b) = (nodes[from].centre, nodes[to].centre);
        if from == to {
            taken.push(0.0);
            let ends = graph.edges.iter().filter(|(a, b)| a != b && (*a == from || *b == from));
            let others = ends.map(|&(a, b)| nodes[a + b - from].centre).collect_vec();
            let way = open_side(a, &others, point(0.0, -1.0));
            let half = nodes[from].size * 0.5;
            let reach = (half.x * way.x).abs() + (half.y * way.y).abs() + 30.0 * real(taken.len());
            let (out, side) = (way * (reach * 4.0 / 3.0), way.across() * (reach * 0.9));
            return Curve([a, a + out + side, a + out - side, a]).trimmed(nodes[from], nodes[to]);
        }

        // Bends are measured from the lower node, so that opposite edges do not take the same one.
        let curve = |bend: f64| Curve::bent(a, b, if from < to { bend } else { -bend });
        let parallel = parallel[&pair(edge)];
        let hits = |bend: f64| {
            let samples = curve(bend).samples();
            let reach = Rect::around_points(&samples).grown(8.0);
            let near = nodes
                .iter()
                .enumerate()
                .filter(|&(node, rect)| node != from && node != to && rect.overlaps(reach));
            near.filter(|(_, rect)| crosses(&samples, rect.grown(7.0))).count()
        };
        let offset = if parallel % 2 == 0 { 0.75 } else { 0.0 };
        let bends = (0..parallel + 5).map(|step| (real(step) * 1.5 + offset) * BEND);
        let free = bends.flat_map(|bend| [bend, -bend]).filter(|bend| !taken.contains(bend));
        let bend = least(free, |&bend| hits(bend)).unwrap_or(0.0);
        taken.push(bend);
        curve(bend).trimmed(nodes[from], nodes[to])
    });
    curves.collect()
}

/// The first candidate with the fewest faults, looking no further than one that has none.
fn least<T>(candidates: impl Iterator<Item = T>, faults: impl Fn(&T) -> usize) -> Option<T> {
    let counted = candidates.map(|candidate| (faults(&candidate), candidate));
    let tried = counted.take_while_inclusive(|(faults, _)| *faults > 0);
    tried.min_by_key(|(faults, _)| *faults).map(|(_, candidate)| candidate)
}

/// Whether the line through `samples` enters `rect`.
fn crosses(samples: &[Point], rect: Rect) -> bool {
    samples.array_windows().any(|&[a, b]| {
        let (across, half) = ((b - a).across(), rect.size * 0.5);
        let reach = (half.x * across.x).abs() + (half.y * across.y).abs();
        across.dot(rect.centre - a).abs() <= reach && Rect::around_points(&[a, b]).overlaps(rect)
    })
}

/// The direction from `centre` that is furthest from all of `others`, leaning to `preferred`.
pub(crate) fn open_side(centre: Point, others: &[Point], preferred: Point) -> Point {
    let ways = [-1.0, 0.0, 1.0].into_iter().cartesian_product([-1.0, 0.0, 1.0]);
    let ways = ways.map(|(x, y)| point(x, y)).filter(|way| way.length() > 0.5).map(Point::unit);
    let crowding = |way: &Point| {
        let nearest =
            others.iter().map(|&other| (other - centre).unit().dot(*way)).fold(0.5, f64::max);
        nearest - 0.05 * way.dot(preferred)
    };
    ways.min_by(|a, b| crowding(a).total_cmp(&crowding(b))).unwrap_or(preferred)
}

/// A spot on each curve for its label: the middle, unless something else is there.
pub(crate) fn label(graph: &SizedGraph, curves: &[Curve], obstacles: &[Rect]) -> Vec<Rect> {
    let lines = curves.iter().map(|curve| curve.samples()).collect_vec();
    let reaches = lines.iter().map(|line| Rect::around_points(line).grown(1.0)).collect_vec();
    let mut placed: Vec<Rect> = Vec::new();
    for (edge, (curve, &size)) in curves.iter().zip(&graph.labels).enumerate() {
        let faults = |spot: &Rect| {
            let spot = spot.grown(2.0);
            let covered = obstacles.iter().chain(&placed).filter(|other| other.overlaps(spot));
            let crossed = (0..lines.len()).filter(|&other| {
                other != edge && reaches[other].overlaps(spot) && crosses(&lines[other], spot)
            });
            covered.count() * 8 + crossed.count()
        };
        let shares = [0.5, 0.42, 0.58, 0.34, 0.66, 0.26, 0.74, 0.18].into_iter();
        let spots = shares.map(|share| Rect::new(curve.at(share), size));
        let spot = least(spots, |spot| if size.x > 0.0 { faults(spot) } else { 0 });
        placed.push(spot.unwrap_or_default());
    }
    placed
}

#[cfg(test)]
mod tests {
    use super::*;

    fn in_a_row(edges: &[(usize, usize)]) -> (SizedGraph, Vec<Rect>) {
        let size = point(40.0, 40.0);
        let labels = vec![point(20.0, 16.0); edges.len()];
        let nodes = (0..3).map(|node| Rect::new(point(real(node) * 130.0, 0.0), size)).collect();
        (
            SizedGraph {
                sizes: vec![size; 3],
                edges: edges.to_vec(),
                labels,
                start: 0,
                is_compact: false,
            },
            nodes,
        )
    }

    #[test]
    fn an_edge_goes_round_a_node_that_is_in_its_way() {
        let (graph, nodes) = in_a_row(&[(0, 2)]);
        let samples = route(&graph, &nodes)[0].samples();
        assert!(samples.iter().all(|&at| !nodes[1].contains(at, 0.0)));
    }

    #[test]
    fn parallel_opposite_and_looping_edges_keep_their_labels_apart() {
        let (graph, nodes) = in_a_row(&[(0, 1), (1, 0), (0, 1), (2, 2), (2, 2)]);
        let labels = label(&graph, &route(&graph, &nodes), &nodes);
        assert!(labels.iter().chain(&nodes).tuple_combinations().all(|(a, b)| !a.overlaps(*b)));
    }
}

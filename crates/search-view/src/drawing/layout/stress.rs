//! Positions for a graph that has none, by stress majorisation (Gansner, Koren and North): nodes are
//! moved until their distances on the page are close to their distances in the graph.

use std::collections::VecDeque;

use itertools::Itertools;
use rand_core::{RngCore, SeedableRng};
use rand_pcg::Pcg32;

use crate::drawing::canvas::geometry::{Point, point, real};

const SWEEPS: usize = 80;
/// How many pairs of nodes all the tries together may hold, which bounds the time.
const PAIRS: usize = 12_000;

/// Positions with edges about 1 long, the long side level, and `start` towards the top left.
pub(super) fn place(count: usize, edges: &[(usize, usize)], start: usize) -> Vec<Point> {
    let distances = distances(count, edges);
    let mut random = Pcg32::seed_from_u64(0);
    let tries = (0..(PAIRS / (count * count).max(1)).clamp(1, 24)).map(|_| {
        let mut next = || f64::from(random.next_u32()) / f64::from(u32::MAX);
        let mut points = (0..count).map(|_| point(next(), next())).collect_vec();
        let stress = relax(&mut points, &distances);
        (real(crossings(&points, edges)) + stress, points)
    });
    let best = tries.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, points)| points);
    level(&best.unwrap_or_default(), start)
}

/// Edges between each pair. Parts that are not connected count as a little further than the furthest.
fn distances(count: usize, edges: &[(usize, usize)]) -> Vec<Vec<f64>> {
    let neighbours = super::spread::neighbours(count, edges);
    let from = |source: usize| {
        let mut steps = vec![None; count];
        steps[source] = Some(0);
        let mut queue = VecDeque::from([(source, 0)]);
        while let Some((node, so_far)) = queue.pop_front() {
            for &next in &neighbours[node] {
                if steps[next].is_none() {
                    steps[next] = Some(so_far + 1);
                    queue.push_back((next, so_far + 1));
                }
            }
        }
        steps
    };
    let steps = (0..count).map(from).collect_vec();
    let apart = real(steps.iter().flatten().flatten().copied().max().unwrap_or(0)) * 0.6 + 1.0;
    steps.iter().map(|row| row.iter().map(|steps| steps.map_or(apart, real)).collect()).collect()
}

/// Gives the stress that is left.
fn relax(points: &mut [Point], distances: &[Vec<f64>]) -> f64 {
    let mut stress = 0.0;
    for sweep in 0..SWEEPS {
        stress = 0.0;
        for (node, wanted) in distances.iter().enumerate() {
            let (mut sum, mut weights) = (Point::default(), 1e-9);
            for (other, &wanted) in wanted.iter().enumerate().filter(|&(other, _)| other != node) {
                // Far pairs count fully at first, which unfolds the whole before the detail is set.
                let weight = if sweep < SWEEPS / 4 { 1.0 } else { 1.0 / (wanted * wanted) };
                let apart = points[node] - points[other];
                sum = sum + (points[other] + apart.unit() * wanted) * weight;
                weights += weight;
                stress += weight * (apart.length() - wanted) * (apart.length() - wanted);
            }
            points[node] = sum * (1.0 / weights);
        }
    }
    stress
}

fn crossings(points: &[Point], edges: &[(usize, usize)]) -> usize {
    let parts = |(a, b): (usize, usize), (c, d): (usize, usize)| {
        let side = |node: usize| (points[b] - points[a]).across().dot(points[node] - points[a]);
        side(c) * side(d) < -1e-9
    };
    edges.iter().tuple_combinations().filter(|&(&e, &f)| parts(e, f) && parts(f, e)).count()
}

/// Turns the points so that their principal axis, found by power iteration, is level.
fn level(points: &[Point], start: usize) -> Vec<Point> {
    let sum = points.iter().fold(Point::default(), |sum, &at| sum + at);
    let centred = points.iter().map(|&at| at - sum * (1.0 / real(points.len()))).collect_vec();
    let mut axis = point(0.8, 0.6);
    for _ in 0..40 {
        axis = centred.iter().fold(Point::default(), |sum, &at| sum + at * at.dot(axis)).unit();
    }
    let start = centred.get(start).copied().unwrap_or_default();
    let away = |axis: Point| if start.dot(axis) > 0.0 { axis * -1.0 } else { axis };
    centred.iter().map(|at| point(at.dot(away(axis)), at.dot(away(axis.across())))).collect()
}

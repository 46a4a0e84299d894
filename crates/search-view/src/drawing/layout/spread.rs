//! Placing the nodes of a graph, far enough apart for their edges and labels.

use itertools::Itertools;

use super::{stress, tidy};
use crate::drawing::canvas::geometry::{Point, Rect, normalised, point, real};

/// The least room between any two nodes.
const CLEARANCE: f64 = 20.0;
/// The size of a compact picture, as a share of the usual one.
const COMPACT_SHARE: f64 = 0.62;

/// A graph to be placed.
pub(crate) struct SizedGraph {
    pub sizes: Vec<Point>,
    pub edges: Vec<(usize, usize)>,
    /// The size of each edge's label.
    pub labels: Vec<Point>,
    pub start: usize,
    /// Whether to keep the picture small, even if that moves more nodes from their positions.
    pub is_compact: bool,
}

impl SizedGraph {
    /// Scales `positions` if there are any. Else a tree hangs from its start, and any other graph
    /// is laid out by stress.
    pub(crate) fn place(&self, positions: Option<Vec<Point>>) -> Vec<Rect> {
        let centres = match positions {
            Some(positions) => self.spread(&positions),
            None => self.as_tree().unwrap_or_else(|| {
                self.spread(&stress::place(self.sizes.len(), &self.edges, self.start))
            }),
        };
        centres
            .into_iter()
            .zip(&self.sizes)
            .map(|(centre, &size)| Rect::new(centre, size))
            .collect()
    }

    fn as_tree(&self) -> Option<Vec<Point>> {
        let count = self.sizes.len();
        if self.edges.len() + 1 != count {
            return None;
        }
        let neighbours = neighbours(count, &self.edges);
        let (mut order, mut parents) = (vec![self.start], vec![None]);
        for index in 0..count {
            for &next in &neighbours[*order.get(index)?] {
                if !order.contains(&next) {
                    order.push(next);
                    parents.push(Some(index));
                }
            }
        }
        let label = self.labels.iter().map(|label| label.x).fold(0.0, f64::max);
        let breadths = order.iter().map(|&node| self.sizes[node].x.max(label * 1.6)).collect_vec();
        let across = tidy::place(&parents, &breadths, CLEARANCE + 8.0);
        let depths = tidy::depths(&parents);

        let (left, right) = across.iter().copied().minmax().into_option()?;
        let levels = real(depths.iter().copied().max()?).max(1.0);
        let level = self.sizes.iter().map(|size| size.y).fold(0.0, f64::max) + 56.0;
        if levels * level > 2.0 * (right - left).max(160.0) {
            return None;
        }
        let level = level.max((right - left) / 2.6 / levels);
        let mut centres = vec![Point::default(); count];
        for (index, node) in order.into_iter().enumerate() {
            centres[node] = point(across[index], real(depths[index]) * level);
        }
        Some(centres)
    }

    /// Enlarges the positions until all pairs have room. If that would take a huge picture, the few
    /// pairs that are still too close are pushed apart instead.
    fn spread(&self, positions: &[Point]) -> Vec<Point> {
        let positions = normalised(positions);
        let size = Rect::around_points(&positions).size;
        let extent = size.x.max(size.y).max(1e-12);

        let needs = self.needs();
        let scales = needs.iter().map(|&(a, b, need)| {
            let apart = positions[a] - positions[b];
            (need.x / apart.x.abs()).min(need.y / apart.y.abs())
        });
        let root = real(positions.len()).sqrt();
        let widest = self.sizes.iter().map(|size| size.x).fold(0.0, f64::max);
        let (least, most) = (170.0 * root / extent, (160.0 + widest * 0.45) * root / extent);
        let share = if self.is_compact { COMPACT_SHARE } else { 1.0 };
        let (least, most) = (least * share, most * share);
        // Nodes that stand nearly in a row need more length than scattered ones.
        let is_line = size.x.min(size.y) * 5.0 < size.x.max(size.y);
        let limit = if is_line { most * root.max(1.0) } else { most };
        let scale = scales.fold(least, f64::max).min(limit);

        let mut centres = positions.iter().map(|&at| (at - positions[0]) * scale).collect_vec();
        for _ in 0..300 {
            let mut moved = false;
            for &(a, b, need) in &needs {
                let apart = centres[b] - centres[a];
                if apart.x.abs() < need.x - 0.5 && apart.y.abs() < need.y - 0.5 {
                    // Nodes at the same position move apart in a direction that differs from pair to pair.
                    let aside = point(real((a + b) % 3) - 0.9, real((a + 2 * b) % 5) - 1.9);
                    let way = if apart.length() < 1.0 { aside } else { apart }.unit();
                    let wanted = (need.x / way.x.abs()).min(need.y / way.y.abs());
                    let push = way * ((wanted - apart.length()) * 0.55);
                    (centres[a], centres[b]) = (centres[a] - push, centres[b] + push);
                    moved = true;
                }
            }
            if !moved {
                break;
            }
        }
        centres
    }

    /// For each pair, how far apart their centres must be either across or down.
    fn needs(&self) -> Vec<(usize, usize, Point)> {
        let between =
            |a: usize, b: usize, room: Point| (a, b, (self.sizes[a] + self.sizes[b]) * 0.5 + room);
        let pairs = (0..self.sizes.len()).tuple_combinations();
        let pairs = pairs.map(|(a, b)| between(a, b, point(CLEARANCE, CLEARANCE)));
        let edges = self.edges.iter().zip(&self.labels).filter(|((a, b), _)| a != b);
        let around_label = if self.is_compact { point(24.0, 18.0) } else { point(30.0, 28.0) };
        pairs.chain(edges.map(|(&(a, b), &label)| between(a, b, label + around_label))).collect()
    }
}

/// Each node's neighbours, whichever way the edges point.
pub(super) fn neighbours(count: usize, edges: &[(usize, usize)]) -> Vec<Vec<usize>> {
    let mut neighbours = vec![Vec::new(); count];
    for &(a, b) in edges {
        neighbours[a].push(b);
        neighbours[b].push(a);
    }
    neighbours
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ring(count: usize) -> SizedGraph {
        SizedGraph {
            sizes: vec![point(70.0, 40.0); count],
            edges: (0..count).map(|node| (node, (node + 1) % count)).collect(),
            labels: vec![point(20.0, 16.0); count],
            start: 0,
            is_compact: false,
        }
    }

    #[test]
    fn nodes_do_not_overlap_whatever_their_positions() {
        let clustered = (0..9).map(|node| point(if node == 0 { 1e300 } else { real(node) }, 0.0));
        for positions in [None, Some(vec![point(3.0, 3.0); 9]), Some(clustered.collect())] {
            let rects = ring(9).place(positions);
            assert!(rects.iter().tuple_combinations().all(|(a, b)| !a.overlaps(*b)), "{rects:?}");
            assert!(Rect::around(rects).size.length() < 4000.0);
        }
    }

    #[test]
    fn positions_that_leave_room_keep_their_proportions() {
        let rects = ring(3).place(Some(vec![point(0.0, 0.0), point(4.0, 0.0), point(4.0, 3.0)]));
        let side = |a: usize, b: usize| (rects[a].centre - rects[b].centre).length();
        assert!((side(0, 2) / side(1, 2) - 5.0 / 3.0).abs() < 1e-9);
    }
}

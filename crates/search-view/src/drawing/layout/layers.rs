//! A directed graph in layers, so that its edges point down unless they close a cycle.

use itertools::Itertools;

use super::spread::SizedGraph;
use super::tidy;
use crate::drawing::canvas::geometry::{Point, point, real};

/// How often the nodes of each layer are moved toward their neighbours.
const SWEEPS: usize = 6;

impl SizedGraph {
    /// A position for each node. Without cycles, it lies below all of its parents.
    pub(crate) fn layers(&self) -> Vec<Point> {
        let count = self.sizes.len();
        let mut children = vec![Vec::new(); count];
        self.edges.iter().for_each(|&(from, to)| children[from].push(to));
        let (found, finished) = depth_first(&children, self.start);

        // An edge to a node that finished later closes a cycle. With cycles, the longest ways would
        // make the picture tall and thin, so the shortest are taken.
        let has_cycles = self.edges.iter().any(|&(from, to)| finished[to] > finished[from]);
        let (mut depths, mut parents) = (vec![0_usize; count], vec![None; count]);
        for node in (0..count).sorted_by_key(|&node| finished[node]).rev() {
            for &child in children[node].iter().filter(|&&child| finished[child] < finished[node]) {
                let depth = depths[node] + 1;
                let is_better =
                    if has_cycles { depth < depths[child] } else { depth > depths[child] };
                if child != self.start && (parents[child].is_none() || is_better) {
                    (depths[child], parents[child]) = (depth, Some(node));
                }
            }
        }
        let order = (0..count).sorted_by_key(|&node| (depths[node], found[node])).collect_vec();
        let place_of = |node| order.iter().position(|&other| other == node);
        let tree = order.iter().map(|&node| place_of(parents[node]?)).collect_vec();
        let label = self.labels.iter().map(|label| label.x).fold(0.0, f64::max);
        let breadth = self.sizes.iter().map(|size| size.x).fold(label * 1.6, f64::max) + 44.0;
        let mut across = vec![0.0; count];
        for (&node, x) in order.iter().zip(tidy::place(&tree, &vec![breadth; count], 0.0)) {
            across[node] = x;
        }
        if self.edges.len() >= count {
            for _ in 0..SWEEPS {
                for layer in order.chunk_by(|&a, &b| depths[a] == depths[b]) {
                    self.balance(layer, &depths, &mut across, breadth * 1.5);
                }
            }
        }
        let level = self.sizes.iter().map(|size| size.y).fold(0.0, f64::max) + 80.0;
        (0..count).map(|node| point(across[node], real(depths[node]) * level)).collect()
    }

    /// Moves the nodes of a layer toward their neighbours, keeps them `gap` apart, and moves them off
    /// the edges that pass through the layer.
    fn balance(&self, layer: &[usize], depths: &[usize], across: &mut [f64], gap: f64) {
        let wanted = |node: usize| {
            let ends = self.edges.iter().filter(|&&(a, b)| a == node || b == node);
            let others = ends.map(|&(a, b)| across[a + b - node]).collect_vec();
            (others.iter().sum::<f64>() + across[node]) / real(others.len() + 1)
        };
        let depth = depths[layer[0]];
        let passing = self.edges.iter().filter_map(|&(a, b)| {
            let (top, bottom) = if depths[a] < depths[b] { (a, b) } else { (b, a) };
            (depths[top] < depth && depth < depths[bottom]).then(|| {
                let share = real(depth - depths[top]) / real(depths[bottom] - depths[top]);
                (None, across[top] + (across[bottom] - across[top]) * share)
            })
        });
        let mut items =
            layer.iter().map(|&node| (Some(node), wanted(node))).chain(passing).collect_vec();
        items.sort_by(|a, b| a.1.total_cmp(&b.1));
        let mut placed: Vec<f64> = Vec::new();
        for (index, &(node, wanted)) in items.iter().enumerate() {
            let both = node.is_some() && index > 0 && items[index - 1].0.is_some();
            let least = placed.last().map(|last| last + if both { gap } else { gap / 2.0 });
            placed.push(least.map_or(wanted, |least| least.max(wanted)));
        }
        let pushed: f64 = items.iter().zip(&placed).map(|(item, x)| x - item.1).sum();
        for (&(node, _), x) in items.iter().zip(placed) {
            if let Some(node) = node {
                across[node] = x - pushed / real(items.len());
            }
        }
    }
}

/// When a depth-first search finds each node, and when it is finished with it.
fn depth_first(children: &[Vec<usize>], start: usize) -> (Vec<usize>, Vec<usize>) {
    let (mut found, mut finished) = (vec![0; children.len()], vec![0; children.len()]);
    let mut clock = 1..;
    for root in
        std::iter::once(start).chain(0..children.len()).filter(|&root| root < children.len())
    {
        if found[root] > 0 {
            continue;
        }
        found[root] = clock.next().unwrap_or_default();
        let mut stack = vec![(root, children[root].iter())];
        while let Some((node, rest)) = stack.last_mut() {
            let time = clock.next().unwrap_or_default();
            if let Some(&child) = rest.find(|&&child| found[child] == 0) {
                found[child] = time;
                stack.push((child, children[child].iter()));
            } else {
                finished[*node] = time;
                stack.pop();
            }
        }
    }
    (found, finished)
}

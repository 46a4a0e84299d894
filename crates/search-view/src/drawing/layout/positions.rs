//! Positions for the nodes of a graph that is to be edited.

use search_spec::picture::Network;

use super::spread::SizedGraph;
use crate::drawing::canvas::geometry::point;

/// Where a picture would put each node if none had a position. The y axis points up.
pub fn node_positions(network: &Network) -> Vec<(f64, f64)> {
    let graph = SizedGraph {
        sizes: vec![point(60.0, 40.0); network.nodes().len()],
        edges: network.edges().iter().map(|edge| (edge.from, edge.to)).collect(),
        labels: vec![point(20.0, 16.0); network.edges().len()],
        start: network.start().unwrap_or(0),
        is_compact: false,
    };
    graph.place(None).iter().map(|rect| (rect.centre.x, -rect.centre.y)).collect()
}

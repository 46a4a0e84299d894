//! A graph as shapes to draw.

use indexmap::IndexMap;
use search_core::Problem;
use search_spec::picture::{self, Network, Picture};

use crate::{Node, Route};

pub(super) fn network(
    route: &Route,
    directed: bool,
    has_heuristic: bool,
    positions: &IndexMap<Node, [f64; 2]>,
) -> Picture {
    let graph = route.graph();
    let nodes = graph.nodes().map(|node| {
        let mut shape = picture::Node::new(graph.name(node)).goal(route.is_goal(&node));
        if has_heuristic {
            shape = shape.with_value(route.heuristic(&node));
        }
        match positions.get(&node) {
            Some(&[x, y]) => shape.at(x, y),
            None => shape,
        }
    });
    let links =
        graph.nodes().flat_map(|from| graph.leaving(from).map(move |(_, link)| (from, link)));
    let edges = links.filter(|&(from, link)| directed || from <= link.to).map(|(from, link)| {
        let shape = picture::Edge::new(from as usize, link.to as usize).with_cost(link.cost);
        match graph.edge_name(link) {
            Some(name) => shape.named(name),
            None => shape,
        }
    });
    let network = Network::new(nodes, edges).directed(directed);
    Picture::Network(network.with_starts(route.starts().into_iter().map(|start| start as usize)))
}

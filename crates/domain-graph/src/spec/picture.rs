//! A graph as shapes to draw.

use indexmap::IndexMap;
use itertools::Itertools;
use search_core::{Decimal, Problem};
use search_spec::picture::{self, Network, Picture};

use crate::extras::Arcs;
use crate::graph::Link;
use crate::{Graph, Node, Route};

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
        shape.local_value = route.value(&node).map(|value| value.to_string());
        match positions.get(&node) {
            Some(&[x, y]) => shape.at(x, y),
            None => shape,
        }
    });
    let links = graph
        .nodes()
        .flat_map(|from| graph.leaving(from).map(move |(edge, link)| (from, edge, link)));
    let edges = links.filter(|&(from, _, link)| directed || from <= link.to).flat_map(
        |(from, edge, link)| {
            if let Some(arcs) = route.extras.targets.get(&edge) {
                return joined(graph, from, link, arcs);
            }
            let shape = picture::Edge::new(from as usize, link.to as usize).with_cost(link.cost);
            vec![graph.edge_name(link).into_iter().fold(shape, picture::Edge::named)]
        },
    );
    let network = Network::new(nodes, edges).directed(directed);
    Picture::Network(network.with_starts(route.starts().into_iter().map(|start| start as usize)))
}

/// The shapes of an edge with several targets. Its name, and a cost that is paid once, go on the first.
fn joined(graph: &Graph, from: Node, link: &Link, arcs: &Arcs) -> Vec<picture::Edge> {
    let usual_name = arcs.iter().map(|&(to, _)| graph.name(to)).join("+");
    let has_arc_costs = arcs.iter().any(|&(_, cost)| cost != Decimal::ZERO);
    let shape = |(index, &(to, cost)): (usize, &(Node, Decimal))| {
        let mut shape = picture::Edge::new(from as usize, to as usize).joined(index > 0);
        let cost = if has_arc_costs { Some(cost) } else { (index == 0).then_some(link.cost) };
        shape.cost = cost.map(|cost| cost.to_string());
        shape.name = graph
            .edge_name(link)
            .filter(|name| index == 0 && *name != usual_name)
            .map(str::to_owned);
        shape
    };
    arcs.iter().enumerate().map(shape).collect()
}

//! A graph in words, for the sheet of an exam.

use itertools::Itertools;
use search_core::{Decimal, Problem};
use search_spec::internal::{ChildOrder, Statement};

use crate::{Node, Route};

pub(super) fn of(route: &Route, directed: bool) -> Statement {
    let graph = route.graph();
    let name = |node: Node| graph.name(node).to_string();
    let starts = route.starts().into_iter().map(name).collect_vec();
    let goals = graph.nodes().filter(|node| route.is_goal(node)).map(name).collect_vec();
    let ways = if directed { "only along its arrow" } else { "in both directions" };
    let mut links = graph.nodes().flat_map(|from| graph.leaving(from));
    let costs = if links.all(|(_, link)| link.cost == Decimal::ONE) {
        "it costs 1"
    } else {
        "the number on it is its cost"
    };
    let ends = Statement::ends(&starts, &goals);
    let heuristic = if graph.nodes().all(|node| route.heuristic(&node) == Decimal::ZERO) {
        "The heuristic h is 0 for every node."
    } else {
        "The heuristic h is written in each node."
    };
    let children = |from: Node| {
        let children = graph.leaving(from).map(|(id, link)| match graph.edge_name(link) {
            Some(edge) if route.extras.targets.contains_key(&id) => edge.to_owned(),
            Some(edge) => format!("{} ({edge})", name(link.to)),
            None => name(link.to),
        });
        (name(from), children.collect())
    };
    let arcs = if route.extras.targets.is_empty() {
        ""
    } else {
        " Edges that are joined by an arc are one action, and all its targets must be solved."
    };
    Statement {
        rules: format!("{ends} An edge can be followed {ways}, and {costs}.{arcs}"),
        heuristic: heuristic.to_owned(),
        order: ChildOrder::Children(graph.nodes().map(children).collect()),
        ..Statement::default()
    }
}

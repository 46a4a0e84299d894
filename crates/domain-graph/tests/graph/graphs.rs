//! Graphs and routes through the Rust interface.

use domain_graph::{Error, GraphBuilder, Node, Route};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use search_core::{Algorithm, Decimal, Problem, Search};

const NODES: Node = 7;

fn routes() -> impl Strategy<Value = (Route, Vec<(Node, Node, i32)>)> {
    let edges = prop::collection::vec((0..NODES, 0..NODES, 0..9), 0..16);
    (any::<bool>(), edges).prop_map(|(directed, edges)| {
        let empty = if directed { GraphBuilder::directed() } else { GraphBuilder::undirected() };
        let (mut builder, mut arcs) = (empty.numbered(NODES), Vec::new());
        for (from, to, cost) in edges {
            builder.edge(from, to, cost);
            arcs.push((from, to, cost));
            if !directed && from != to {
                arcs.push((to, from, cost));
            }
        }
        (Route::new(builder.build().unwrap(), 0, [6, 5]).unwrap(), arcs)
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        failure_persistence: None,
        rng_seed: RngSeed::Fixed(2),
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_node_has_its_edges_in_the_order_given((route, arcs) in routes()) {
        for node in 0..NODES {
            let mut found = Vec::new();
            route.successors(&node, |_, to, cost| found.push((to, cost)));
            let own = arcs.iter().filter(|arc| arc.0 == node);
            prop_assert_eq!(found, own.map(|arc| (arc.1, arc.2.into())).collect::<Vec<_>>());
        }
    }

    #[test]
    fn predecessors_are_the_same_edges_seen_from_the_far_end((route, _) in routes()) {
        let (mut forward, mut backward) = (Vec::new(), Vec::new());
        for node in 0..NODES {
            route.successors(&node, |edge, to, cost| forward.push((node, to, cost, edge)));
            route.predecessors(&node, |edge, from, cost| backward.push((from, node, cost, edge)));
        }
        forward.sort_by_key(|arc| arc.1);
        prop_assert_eq!(forward, backward);
    }

    #[test]
    fn the_checker_finds_no_flaw((route, _) in routes()) {
        search_core::check(&route, 100).unwrap();
    }

    #[test]
    fn searches_find_the_cost_that_relaxing_every_edge_gives((route, arcs) in routes()) {
        let mut best = [Decimal::INFINITY; NODES as usize];
        best[0] = Decimal::ZERO;
        for &(from, to, cost) in arcs.iter().cycle().take(arcs.len() * best.len()) {
            best[to as usize] = best[to as usize].min(best[from as usize] + cost.into());
        }
        for algorithm in [Algorithm::Ucs, Algorithm::Bidirectional] {
            let outcome = Search::new(algorithm).run(&route).unwrap();
            let cost = outcome.solution().map_or(Decimal::INFINITY, search_core::Solution::cost);
            prop_assert_eq!(cost, best[5].min(best[6]));
        }
    }
}

#[test]
fn an_action_is_the_name_of_its_edge_or_else_of_its_target() {
    let mut builder = GraphBuilder::undirected();
    let [home, work] = ["家", "работа"].map(|name| builder.node(name));
    builder.edge(home, work, 9).named_edge(home, work, 2, "bus");
    let route = Route::new(builder.build().unwrap(), home, []).unwrap();
    for (node, expected) in [(home, ["работа", "bus"]), (work, ["家", "bus"])] {
        let mut labels = Vec::new();
        route.successors(&node, |edge, _, _| labels.push(route.action_label(&node, &edge)));
        assert_eq!(labels, expected);
    }
}

#[test]
fn named_nodes_follow_the_numbered_ones() {
    let mut builder = GraphBuilder::directed().numbered(10);
    assert_eq!(["7", "07", "depot", "07"].map(|name| builder.node(name)), [7, 10, 11, 10]);
    let graph = builder.build().unwrap();
    assert_eq!([7, 10, 11].map(|node| graph.name(node)), ["7", "07", "depot"]);
    assert_eq!((graph.node_count(), graph.node("10")), (12, None));
}

#[test]
fn a_million_nodes_are_built_and_searched() {
    const LAST: Node = 999_999;
    let mut builder = GraphBuilder::directed().numbered(LAST + 1);
    for node in 0..LAST {
        builder.edge(node, node + 1, 3);
    }
    let route = Route::new(builder.build().unwrap(), 0, [LAST]).unwrap();
    let outcome = Search::new(Algorithm::Bfs).run(&route).unwrap();
    assert_eq!(outcome.solution().unwrap().cost(), Decimal::from(2_999_997));
}

#[test]
fn impossible_graphs_and_routes_are_refused() {
    let pair = |to, cost: Decimal| {
        let mut builder = GraphBuilder::directed().numbered(2);
        builder.edge(0, to, cost);
        builder.build()
    };
    assert_eq!(pair(2, Decimal::ONE).err(), Some(Error::NoSuchNode(2)));
    assert!(matches!(pair(1, (-1).into()), Err(Error::Cost { .. })));
    assert!(matches!(pair(1, Decimal::INFINITY), Err(Error::Cost { .. })));
    let huge = GraphBuilder::directed().numbered(u32::MAX).build();
    assert_eq!(huge.err(), Some(Error::TooManyNodes));

    let route = |goal| Route::new(pair(1, Decimal::ONE).unwrap(), 0, [goal]);
    assert_eq!(route(5).err(), Some(Error::NoSuchNode(5)));
    assert_eq!(route(1).unwrap().with_heuristic(|_| -1).err(), Some(Error::NegativeHeuristic(0)));
}

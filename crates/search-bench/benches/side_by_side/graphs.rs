//! The workload on an explicit graph.

use domain_graph::{GraphBuilder, Route};
use petgraph::csr::Csr;
use rand_core::{RngCore, SeedableRng};
use rand_pcg::Pcg64;
use search_core::{Algorithm, Search};

use crate::Result;
use crate::measure::{Sample, Side};

/// More than any path among the other nodes costs.
const FAR: u32 = 1_000_000;

/// Uniform-cost search through a random directed graph of `factor` million nodes and four times as
/// many edges, which cost 1 to 1000. The goal hangs on one dear edge, so that it comes last.
/// The answer is its cost.
pub(crate) fn cheapest_path(side: Side, factor: u32) -> Result<Sample> {
    let nodes = factor * 1_000_000;
    let mut random = Pcg64::seed_from_u64(6);
    let mut below = |bound: u32| random.next_u32() % bound;
    let (start, goal) = (0, nodes);
    let mut edges: Vec<_> =
        (0..4 * nodes).map(|_| (below(nodes), below(nodes), 1 + below(1000))).collect();
    edges.push((nodes / 2, goal, FAR));
    // The peer's fastest graph, the compressed one, takes its edges sorted and each once.
    edges.sort_unstable();
    edges.dedup_by_key(|&mut (from, to, _)| (from, to));

    let no_path = "the goal cannot be reached";
    if side == Side::Peer {
        let graph = Csr::<(), u32>::from_sorted_edges(&edges).map_err(|_| "unsorted edges")?;
        return Sample::of(|| {
            let costs = petgraph::algo::dijkstra(&graph, start, Some(goal), |edge| *edge.weight());
            Ok(vec![u64::from(*costs.get(&goal).ok_or(no_path)?) * 1_000_000, costs.len() as u64])
        });
    }
    let mut builder = GraphBuilder::directed().numbered(nodes + 1);
    for (from, to, cost) in edges {
        builder.edge(from, to, cost);
    }
    let route = Route::new(builder.build()?, start, [goal])?;
    let sample = Sample::of(|| {
        let outcome = Search::new(Algorithm::Ucs).run(&route)?;
        let cost = outcome.solution().ok_or(no_path)?.cost();
        Ok(vec![cost.millionths().cast_unsigned(), outcome.counts().visited])
    })?;
    let states = sample.answer[1];
    Ok(sample.holding(states))
}

//! The workloads on an explicit graph.

use std::fs::File;
use std::io::{BufWriter, Write};

use domain_graph::{GraphBuilder, GraphDomain, Route};
use petgraph::csr::Csr;
use rand_core::{RngCore, SeedableRng};
use rand_pcg::Pcg64;
use search_core::{Algorithm, Search};
use search_spec::{Monitor, Registry, SearchSpec, Spec};

use crate::Result;
use crate::measure::{Sample, Side};

const NODES: u32 = 1_000_000;

/// More than any path among the other nodes costs.
const FAR: u32 = 1_000_000;

const NO_PATH: &str = "the goal cannot be reached";

/// A random directed graph with four edges for each node, which cost 1 to 1000. They come in no order.
/// The goal is the node `nodes`. It hangs on one dear edge, so that it comes last.
fn random_edges(nodes: u32) -> Vec<(u32, u32, u32)> {
    let mut random = Pcg64::seed_from_u64(6);
    let mut below = |bound: u32| random.next_u32() % bound;
    let mut edges: Vec<_> =
        (0..4 * nodes).map(|_| (below(nodes), below(nodes), 1 + below(1000))).collect();
    edges.push((nodes / 2, nodes, FAR));
    edges
}

/// Uniform-cost search through a random graph of `factor` million nodes. The answer is the cost of
/// the goal, and the number of visits.
pub(crate) fn cheapest_path(side: Side, factor: u32) -> Result<Sample> {
    let nodes = factor * NODES;
    let (start, goal, mut edges) = (0, nodes, random_edges(nodes));
    // The peer's fastest graph, the compressed one, takes its edges sorted and each once.
    edges.sort_unstable();
    edges.dedup_by_key(|&mut (from, to, _)| (from, to));

    if side == Side::Peer {
        let graph = Csr::<(), u32>::from_sorted_edges(&edges).map_err(|_| "unsorted edges")?;
        return Sample::of(|| {
            let costs = petgraph::algo::dijkstra(&graph, start, Some(goal), |edge| *edge.weight());
            Ok(vec![u64::from(*costs.get(&goal).ok_or(NO_PATH)?) * 1_000_000, costs.len() as u64])
        });
    }
    let mut builder = GraphBuilder::directed().numbered(nodes + 1);
    for (from, to, cost) in edges {
        builder.edge(from, to, cost);
    }
    let route = Route::new(builder.build()?, start, [goal])?;
    let sample = Sample::of(|| {
        let outcome = Search::new(Algorithm::Ucs).run(&route)?;
        let cost = outcome.solution().ok_or(NO_PATH)?.cost();
        Ok(vec![cost.millionths().cast_unsigned(), outcome.counts().visited])
    })?;
    let states = sample.answer[1];
    Ok(sample.holding(states))
}

/// How the graph is written in a file.
#[derive(Clone, Copy)]
pub(crate) enum Format {
    /// With names such as `node123456`.
    Csv,
    /// With names such as `Station number 123456`, in quotes.
    LongNames,
    Spaces,
    Dimacs,
}

impl Format {
    fn name(self, node: u32) -> String {
        match self {
            Self::Csv | Self::Spaces => format!("node{node}"),
            Self::LongNames => format!("Station number {node}"),
            Self::Dimacs => (node + 1).to_string(),
        }
    }

    fn write(self, file: &File, edges: &[(u32, u32, u32)]) -> Result<()> {
        let mut file = BufWriter::new(file);
        match self {
            Self::Csv | Self::LongNames => writeln!(file, "from,to,cost"),
            Self::Spaces => writeln!(file, "from to cost"),
            Self::Dimacs => writeln!(file, "p sp {} {}", NODES + 1, edges.len()),
        }?;
        for &(from, to, cost) in edges {
            let (from, to) = (self.name(from), self.name(to));
            match self {
                Self::Csv => writeln!(file, "{from},{to},{cost}"),
                Self::LongNames => writeln!(file, "\"{from}\",\"{to}\",{cost}"),
                Self::Spaces => writeln!(file, "{from} {to} {cost}"),
                Self::Dimacs => writeln!(file, "a {from} {to} {cost}"),
            }?;
        }
        Ok(file.flush()?)
    }
}

/// Loads the graph of a million nodes from a file, with its edges in no order. After the measurement,
/// a search through it must give the answer that the peer gives.
pub(crate) fn loading(format: Format) -> Result<Sample> {
    let file = tempfile::NamedTempFile::new()?;
    format.write(file.as_file(), &random_edges(NODES))?;
    let (path, start, goal) = (file.path().display(), format.name(0), format.name(NODES));
    let text = format!(
        "domain = 'graph'\n\
         problem = {{ file = '{path}', directed = true, start = '{start}', goal = '{goal}' }}"
    );
    let mut instance = None;
    let sample = Sample::of(|| {
        let spec = Spec::parse("graph.toml", &text, &Registry::new().with::<GraphDomain>())?;
        instance = Some(spec.load(&Monitor::default())?);
        Ok(Vec::new())
    })?;
    let report = instance.ok_or("nothing was loaded")?.solve(&SearchSpec::new(Algorithm::Ucs))?;
    let cost = report.cost.ok_or(NO_PATH)?.to_string().parse::<u64>()? * 1_000_000;
    let sample = Sample { answer: vec![cost, report.counts.visited], ..sample };
    sample.check_against(&cheapest_path(Side::Peer, 1)?)?;
    Ok(sample)
}

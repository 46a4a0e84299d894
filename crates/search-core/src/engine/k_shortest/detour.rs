//! The cheapest way on from a prefix, by a move that no given path took and through none of its states.
//!
//! It is an A* search of the graph. Its heuristic is the distance to a goal when no state is barred.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::iter::successors;

use super::graph::Graph;
use super::prefixes::Prefixes;
use crate::cost::Cost;
use crate::engine::Run;
use crate::error::Halt;
use crate::problem::Problem;
use crate::store::Ordered;

const STEPS_BETWEEN_CHECKS: u64 = 4096;

#[derive(Clone, Copy)]
struct Node<C> {
    parent: Option<usize>,
    /// The edge from its parent.
    edge: usize,
    g: C,
}

pub(super) struct DetourSearch<C> {
    /// Infinite where there is no path to a goal, or none whose cost fits the type.
    to_goal: Vec<C>,
    /// Whether there is a vertex of the second kind.
    has_overflow: bool,
    nodes: Vec<Node<C>>,
    /// An f and a node. Of equal f, the newest node is first, so ties are not all tried.
    open: BinaryHeap<(Reverse<Ordered<C>>, usize)>,
    /// For each vertex, the last search that closed it.
    closed_in: Vec<u64>,
    searches: u64,
    steps: u64,
}

impl<C: Cost> DetourSearch<C> {
    pub(super) fn new() -> Self {
        let (to_goal, nodes, open, closed_in) = Default::default();
        Self { to_goal, has_overflow: false, nodes, open, closed_in, searches: 0, steps: 0 }
    }

    /// Finds the distance from each vertex to a goal. It must be called whenever the graph has grown.
    pub(super) fn measure<P: Problem<Cost = C>>(
        &mut self,
        run: &Run<'_, P>,
        graph: &Graph<P>,
    ) -> Result<(), Halt> {
        let budget = &mut graph.budget(run)?;
        let forward = graph.to_edges(budget)?;
        let backward = forward.reversed(budget)?;
        forward.free(budget);
        let distances = backward.distances(graph.goals().iter().copied(), budget)?;
        (self.to_goal, self.has_overflow) = (distances.costs, distances.overflow.is_some());
        self.closed_in.resize(graph.len(), 0);
        Ok(())
    }

    /// Counts a small step of work, and now and then looks at the clock.
    pub(super) fn count_step<P: Problem>(&mut self, run: &Run<'_, P>) -> Result<(), Halt> {
        self.steps += 1;
        if self.steps.is_multiple_of(STEPS_BETWEEN_CHECKS)
            && let Some(limit) = run.checker.deadline.passed()
        {
            return Err(Halt::stopped(limit));
        }
        Ok(())
    }

    /// The heuristic of `vertex`, or `None` if no way on from the current prefix passes through it.
    fn h(&self, prefixes: &Prefixes<C>, vertex: u32) -> Option<C> {
        let h = self.to_goal[vertex as usize];
        (!prefixes.is_on_path(vertex) && (h < C::INFINITY || self.has_overflow)).then_some(h)
    }

    /// No detour from the current prefix costs less than this. `None` if it is plain that there is none.
    pub(super) fn lower_bound<P: Problem<Cost = C>>(
        &self,
        graph: &Graph<P>,
        prefixes: &Prefixes<C>,
    ) -> Option<C> {
        let edges = prefixes.untaken(graph.edges_from(prefixes.vertex())).map(|it| graph.edge(it));
        let f = edges.filter_map(|edge| {
            Some(Ordered(prefixes.g().plus(edge.cost).plus(self.h(prefixes, edge.to)?)))
        });
        f.min().map(|Ordered(f)| f)
    }

    /// The cheapest detour from the current prefix: the cost of the whole path, and the new edges.
    pub(super) fn cheapest<P: Problem<Cost = C>>(
        &mut self,
        run: &Run<'_, P>,
        graph: &Graph<P>,
        prefixes: &Prefixes<C>,
    ) -> Result<Option<(C, Vec<usize>)>, Halt> {
        self.searches += 1;
        self.nodes.clear();
        self.open.clear();
        for edge in prefixes.untaken(graph.edges_from(prefixes.vertex())).rev() {
            self.count_step(run)?;
            if let Some(h) = self.h(prefixes, graph.edge(edge).to) {
                let g = prefixes.g().plus(graph.edge(edge).cost);
                self.push(g.plus(h), Node { parent: None, edge, g });
            }
        }
        while let Some((Reverse(Ordered(f)), parent)) = self.open.pop() {
            let node = self.nodes[parent];
            let vertex = graph.edge(node.edge).to;
            if self.closed_in[vertex as usize] == self.searches {
                continue;
            }
            self.closed_in[vertex as usize] = self.searches;
            if graph.is_goal(vertex) {
                return Ok(Some((f, self.edges_to(parent))));
            }
            // In reverse, so that the first listed move wins a tie.
            for edge in graph.edges_from(vertex).rev() {
                self.count_step(run)?;
                let (to, step) = (graph.edge(edge).to, graph.edge(edge).cost);
                if self.closed_in[to as usize] != self.searches
                    && let Some(h) = self.h(prefixes, to)
                {
                    let g = node.g.plus(step);
                    // Along a cheapest path f stays the same, even where floats would round it.
                    let is_cheapest = h.plus(step) == self.to_goal[vertex as usize];
                    let f = if is_cheapest { f } else { g.plus(h) };
                    self.push(f, Node { parent: Some(parent), edge, g });
                }
            }
        }
        Ok(None)
    }

    fn push(&mut self, f: C, node: Node<C>) {
        self.open.push((Reverse(Ordered(f)), self.nodes.len()));
        self.nodes.push(node);
    }

    fn edges_to(&self, node: usize) -> Vec<usize> {
        let lineage = successors(Some(node), |&node| self.nodes[node].parent);
        let mut edges: Vec<_> = lineage.map(|node| self.nodes[node].edge).collect();
        edges.reverse();
        edges
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&*self.to_goal)
            + size_of_val(&*self.closed_in)
            + size_of_val(&*self.nodes)
            + size_of_val(self.open.as_slice())
    }
}

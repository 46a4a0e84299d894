//! A graph with a start and goals: the search problem.

use std::sync::Arc;

use search_core::{Decimal, Number, Problem};

use crate::extras::Extras;
use crate::{Edge, Error, Graph, Node};

/// The problem of finding a way from a start to any goal in a [`Graph`].
///
/// A state is a [`Node`], labelled with its name.
///
/// ```
/// use domain_graph::{GraphBuilder, Route};
/// use search_core::{Algorithm, Search};
///
/// let mut line = GraphBuilder::undirected().numbered(5);
/// line.edge(0, 1, 1).edge(1, 2, 1).edge(2, 3, 1).edge(3, 4, 1);
/// let route = Route::new(line.build()?, 2, [4])?.with_heuristic(|node| [4, 3, 2, 1, 0][node as usize])?;
///
/// let outcome = Search::new(Algorithm::AStar).run(&route)?;
/// assert_eq!(outcome.counts().expanded, 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Route {
    graph: Arc<Graph>,
    /// At least one, in the order given.
    starts: Vec<Node>,
    /// Sorted, without duplicates.
    goals: Vec<Node>,
    /// By node; empty if there is no heuristic.
    estimates: Vec<Decimal>,
    pub(crate) extras: Arc<Extras>,
}

impl Route {
    /// A route with no heuristic. With no goals, a search visits every reachable node.
    ///
    /// # Errors
    ///
    /// If the start or a goal is not a node of the graph.
    pub fn new(
        graph: impl Into<Arc<Graph>>,
        start: Node,
        goals: impl IntoIterator<Item = Node>,
    ) -> Result<Self, Error> {
        let graph = graph.into();
        let starts = vec![graph.names.check(start)?];
        let goals = goals.into_iter().map(|goal| graph.names.check(goal));
        let mut goals = goals.collect::<Result<Vec<_>, _>>()?;
        goals.sort_unstable();
        goals.dedup();
        Ok(Self { graph, starts, goals, estimates: Vec::new(), extras: Arc::default() })
    }

    /// The same route with these starts in place of its own. A path may begin at any of them.
    ///
    /// ```
    /// use domain_graph::{GraphBuilder, Route};
    /// use search_core::{Algorithm, Search};
    ///
    /// let mut line = GraphBuilder::undirected().numbered(4);
    /// line.edge(0, 1, 1).edge(1, 2, 1).edge(2, 3, 1);
    /// let route = Route::new(line.build()?, 0, [2])?.with_starts([0, 3])?;
    ///
    /// let outcome = Search::new(Algorithm::Ucs).run(&route)?;
    /// assert_eq!(outcome.solution().unwrap().states(), [3, 2]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If there is no start, or one is not a node of the graph.
    pub fn with_starts(self, starts: impl IntoIterator<Item = Node>) -> Result<Self, Error> {
        let starts = starts.into_iter().map(|start| self.graph.names.check(start));
        let starts = starts.collect::<Result<Vec<_>, _>>()?;
        if starts.is_empty() {
            return Err(Error::NoStart);
        }
        Ok(Self { starts, ..self })
    }

    /// The same route with a heuristic, which is called once for each node.
    /// [`Decimal::INFINITY`] marks a node from which no goal can be reached.
    ///
    /// # Errors
    ///
    /// If an estimate is negative.
    pub fn with_heuristic<C: Into<Decimal>>(
        self,
        mut estimate: impl FnMut(Node) -> C,
    ) -> Result<Self, Error> {
        let checked = self.graph.nodes().map(|node| match estimate(node).into() {
            value if value < Decimal::ZERO => Err(Error::NegativeHeuristic(node)),
            value => Ok(value),
        });
        Ok(Self { estimates: checked.collect::<Result<_, _>>()?, ..self })
    }

    /// The graph, to look up names or to share with another route.
    pub fn graph(&self) -> &Arc<Graph> {
        &self.graph
    }
}

impl Problem for Route {
    type State = Node;
    type Action = Edge;
    type Cost = Decimal;

    fn start(&self) -> Node {
        self.starts[0]
    }

    fn starts(&self) -> Vec<Node> {
        self.starts.clone()
    }

    #[inline(always)]
    fn is_goal(&self, node: &Node) -> bool {
        match self.goals.as_slice() {
            [goal] => goal == node,
            goals => goals.binary_search(node).is_ok(),
        }
    }

    #[inline(always)]
    fn successors(&self, node: &Node, mut emit: impl FnMut(Edge, Node, Decimal)) {
        for (edge, link) in self.graph.leaving(*node) {
            emit(edge, link.to, link.cost);
        }
    }

    #[inline(always)]
    fn heuristic(&self, node: &Node) -> Decimal {
        self.estimates.get(*node as usize).copied().unwrap_or(Decimal::ZERO)
    }

    fn label(&self, node: &Node) -> String {
        self.graph.name(*node).into_owned()
    }

    fn action_label(&self, _: &Self::State, edge: &Edge) -> String {
        let link = self.graph.link(*edge);
        self.graph.edge_name(link).map_or_else(|| self.label(&link.to), str::to_owned)
    }

    fn value(&self, node: &Node) -> Option<Number> {
        self.extras.values.get(*node as usize).map(|&value| value.into())
    }

    fn has_goal(&self) -> bool {
        !self.extras.lacks_goal
    }

    fn pool_state(&self, mut choose: impl FnMut(usize) -> usize) -> Option<Node> {
        self.graph.nodes().nth(choose(self.graph.node_count()))
    }

    fn has_outcomes(&self) -> bool {
        !self.extras.targets.is_empty()
    }

    fn outcomes(&self, _: &Node, edge: &Edge, mut emit: impl FnMut(Node, Decimal)) {
        for &(target, arc) in self.extras.targets.get(edge).into_iter().flatten() {
            emit(target, arc);
        }
    }

    fn index_len(&self) -> Option<usize> {
        Some(self.graph.node_count())
    }

    #[inline(always)]
    fn index(&self, node: &Node) -> usize {
        *node as usize
    }

    #[inline(always)]
    fn prefetch(&self, node: &Node, ahead: impl FnMut(&Node)) {
        self.graph.prefetch(*node, ahead);
    }

    fn goals(&self) -> Option<Vec<Node>> {
        Some(self.goals.clone())
    }

    fn predecessors(&self, node: &Node, mut emit: impl FnMut(Edge, Node, Decimal)) {
        for &(from, edge) in self.graph.entering(*node) {
            emit(edge, from, self.graph.link(edge).cost);
        }
    }
}

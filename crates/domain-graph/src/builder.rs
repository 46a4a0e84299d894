//! Builds a graph from nodes and edges.

use indexmap::IndexSet;
use search_core::Decimal;

use crate::graph::{Link, Names, UNNAMED};
use crate::limits::{MAX_EDGES, MAX_NODES};
use crate::{Error, Graph, Node};

/// Collects the nodes and edges of a [`Graph`].
///
/// A node's edges keep the order in which they were added, and an undirected edge counts for both
/// of its ends. Loops and parallel edges are allowed. Errors are reported by [`build`](Self::build).
///
/// Nodes do not need names. A large graph then stores no strings:
///
/// ```
/// use domain_graph::GraphBuilder;
///
/// let mut ring = GraphBuilder::directed().numbered(1000);
/// for node in 0..1000 {
///     ring.edge(node, (node + 1) % 1000, 1);
/// }
/// assert_eq!(ring.build()?.node("999"), Some(999));
/// # Ok::<(), domain_graph::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct GraphBuilder {
    directed: bool,
    names: Names,
    edge_names: IndexSet<Box<str>>,
    edges: Vec<Given>,
}

#[derive(Clone, Copy, Debug)]
struct Given {
    from: Node,
    link: Link,
    two_way: bool,
}

impl GraphBuilder {
    /// An empty graph whose edges go one way.
    pub fn directed() -> Self {
        let (names, edge_names) = (Names::default(), IndexSet::new());
        Self { directed: true, names, edge_names, edges: Vec::new() }
    }

    /// An empty graph whose edges go both ways.
    pub fn undirected() -> Self {
        Self { directed: false, ..Self::directed() }
    }

    /// Starts again with the nodes `0..count`, each named by its digits.
    #[must_use]
    pub fn numbered(self, count: u32) -> Self {
        Self { directed: self.directed, names: Names::numbered(count), ..Self::directed() }
    }

    /// The node of this name, which is added if it is new.
    pub fn node(&mut self, name: &str) -> Node {
        self.names.find(name).unwrap_or_else(|| self.names.add(name))
    }

    /// Adds an edge. As an action, it is labelled with the name of the node that it leads to.
    pub fn edge(&mut self, from: Node, to: Node, cost: impl Into<Decimal>) -> &mut Self {
        self.add(from, Link { to, name: UNNAMED, cost: cost.into() }, !self.directed)
    }

    /// Adds an edge with a name of its own.
    pub fn named_edge(
        &mut self,
        from: Node,
        to: Node,
        cost: impl Into<Decimal>,
        name: &str,
    ) -> &mut Self {
        let name = u32::try_from(self.edge_names.insert_full(name.into()).0).unwrap_or(UNNAMED);
        self.add(from, Link { to, name, cost: cost.into() }, !self.directed)
    }

    /// Adds one direction of an undirected edge, whose other direction is added separately.
    #[cfg(feature = "spec")]
    pub(crate) fn half_edge(&mut self, from: Node, to: Node, cost: Decimal) -> &mut Self {
        self.add(from, Link { to, name: UNNAMED, cost }, false)
    }

    fn add(&mut self, from: Node, link: Link, two_way: bool) -> &mut Self {
        self.edges.push(Given { from, link, two_way: two_way && from != link.to });
        self
    }

    /// Packs the edges for searching, in linear time.
    ///
    /// # Errors
    ///
    /// If an edge ends at an unknown node or its cost is negative or infinite, or if there are over 100
    /// million nodes or a billion edges.
    pub fn build(self) -> Result<Graph, Error> {
        if self.names.len() > MAX_NODES {
            return Err(Error::TooManyNodes);
        }
        if self.edges.len() > MAX_EDGES {
            return Err(Error::TooManyEdges);
        }
        for &Given { from, link: Link { to, cost, .. }, .. } in &self.edges {
            self.names.check(from.max(to))?;
            if !(Decimal::ZERO..Decimal::INFINITY).contains(&cost) {
                return Err(Error::Cost { from, to, cost });
            }
        }
        let links = self.edges.iter().flat_map(|&Given { from, link, two_way }| {
            let back = two_way.then_some((link.to, Link { to: from, ..link }));
            std::iter::once((from, link)).chain(back)
        });
        Ok(Graph::new(self.directed, self.names, self.edge_names, links))
    }
}

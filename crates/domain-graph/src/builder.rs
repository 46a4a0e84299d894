//! Builds a graph from nodes and edges.

#[cfg(feature = "spec")]
use std::collections::HashSet;

use search_core::Decimal;

use crate::graph::{Link, Names, UNNAMED};
use crate::limits::{MAX_EDGES, MAX_NODES};
use crate::name_set::NameSet;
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
    edge_names: NameSet,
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
        let (names, edge_names) = (Names::default(), NameSet::default());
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
        self.names.insert(name)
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
        let name = self.edge_names.insert(name);
        self.add(from, Link { to, name, cost: cost.into() }, !self.directed)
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

/// What the readers of specs and files need.
#[cfg(feature = "spec")]
impl GraphBuilder {
    /// Adds an edge that has its own direction. An empty name is no name.
    pub(crate) fn add_link(
        &mut self,
        [from, to]: [Node; 2],
        cost: Decimal,
        name: &str,
        two_way: bool,
    ) {
        let name = if name.is_empty() { UNNAMED } else { self.edge_names.insert(name) };
        self.add(from, Link { to, name, cost }, two_way);
    }

    pub(crate) fn names(&self) -> &Names {
        &self.names
    }

    /// An estimate of the memory that is needed while the graph is built.
    pub(crate) fn bytes(&self) -> usize {
        const BYTES_PER_NAME: usize = 80;
        (self.names.len() + self.edge_names.len()) * BYTES_PER_NAME
            + self.edges.len() * (size_of::<Given>() + size_of::<Link>())
    }

    /// Where a two-way edge was added from both of its ends, each of the two keeps only its own
    /// direction. Returns whether any two-way edge is left.
    pub(crate) fn split_edges_listed_both_ways(&mut self) -> bool {
        let two_way = self.edges.iter().filter(|edge| edge.two_way);
        let listed: HashSet<_> = two_way.map(|edge| (edge.from, edge.link.to)).collect();
        for edge in &mut self.edges {
            edge.two_way = edge.two_way && !listed.contains(&(edge.link.to, edge.from));
        }
        self.edges.iter().any(|edge| edge.two_way)
    }

    /// Gives each named node a new name. Nodes that get the same name become one.
    pub(crate) fn rename(&mut self, new_name: impl Fn(&str) -> &str) {
        let old = std::mem::take(&mut self.names);
        let nodes: Vec<Node> = old.named().map(|name| self.node(new_name(name))).collect();
        for Given { from, link, two_way } in &mut self.edges {
            (*from, link.to) = (nodes[*from as usize], nodes[link.to as usize]);
            *two_way &= *from != link.to;
        }
    }
}

//! Nodes, their names, and their edges packed into one array.

use std::borrow::Cow;
use std::fmt;
use std::num::NonZeroU32;
use std::ops::Range;
use std::sync::OnceLock;

use prefetch_index::prefetch_index;
use search_core::Decimal;

use crate::name_set::NameSet;
use crate::{Error, Node};

/// An edge of a [`Graph`], taken in one direction: the action of a [`Route`](crate::Route).
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Edge(
    /// Its place plus one, so that the optional action in a node of the search tree needs no more room.
    NonZeroU32,
);

impl Edge {
    #[inline(always)]
    fn at(place: u32) -> Self {
        Self(NonZeroU32::MIN.saturating_add(place))
    }

    fn place(self) -> usize {
        self.0.get() as usize - 1
    }
}

impl Default for Edge {
    fn default() -> Self {
        Self::at(0)
    }
}

impl fmt::Debug for Edge {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Edge").field(&self.place()).finish()
    }
}

pub(crate) const UNNAMED: u32 = u32::MAX;
const PREFETCHED_EDGES: u32 = 8;

/// The target of an edge.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Link {
    pub(crate) to: Node,
    /// An index into the graph's edge names, or [`UNNAMED`].
    pub(crate) name: u32,
    pub(crate) cost: Decimal,
}

/// The names of the nodes: first the numbered nodes, then the named ones.
#[derive(Clone, Debug, Default)]
pub(crate) struct Names {
    numbered: u32,
    named: NameSet,
}

impl Names {
    pub(crate) fn numbered(count: u32) -> Self {
        Self { numbered: count, named: NameSet::default() }
    }

    pub(crate) fn len(&self) -> usize {
        (self.numbered as usize).saturating_add(self.named.len())
    }

    pub(crate) fn check(&self, node: Node) -> Result<Node, Error> {
        if (node as usize) < self.len() { Ok(node) } else { Err(Error::NoSuchNode(node)) }
    }

    pub(crate) fn find(&self, name: &str) -> Option<Node> {
        self.by_number(name).or_else(|| Some(self.node_at(self.named.find(name)?)))
    }

    /// The node of this name, which is added if it is new.
    pub(crate) fn insert(&mut self, name: &str) -> Node {
        self.by_number(name).unwrap_or_else(|| {
            let place = self.named.insert(name);
            self.node_at(place)
        })
    }

    fn by_number(&self, name: &str) -> Option<Node> {
        let number = (self.numbered > 0).then(|| name.parse().ok())?;
        number.filter(|node: &Node| *node < self.numbered && node.to_string() == name)
    }

    #[cfg(feature = "spec")]
    pub(crate) fn named(&self) -> impl Iterator<Item = &str> {
        (0..).map_while(|place| self.named.get(place))
    }

    /// Makes a look-up of this name faster, if it comes a little later.
    #[cfg(feature = "spec")]
    pub(crate) fn prefetch(&self, name: &str) {
        self.named.prefetch(name);
    }

    /// Saturates, since a graph that large is refused when it is built.
    fn node_at(&self, place: u32) -> Node {
        self.numbered.saturating_add(place)
    }
}

/// A list for each node, all in one array.
#[derive(Clone)]
struct Lists<T> {
    /// Where each node's list begins, and last where the final one ends.
    starts: Vec<u32>,
    items: Vec<T>,
}

impl<T: Copy + Default> Lists<T> {
    /// A counting sort, which keeps each node's items in the order given.
    fn new(nodes: usize, given: impl Iterator<Item = (Node, T)> + Clone) -> Self {
        let mut starts = vec![0_u32; nodes + 1];
        given.clone().for_each(|(node, _)| starts[node as usize + 1] += 1);
        for node in 0..nodes {
            starts[node + 1] += starts[node];
        }
        let mut items = vec![T::default(); starts[nodes] as usize];
        let mut next = starts.clone();
        given.for_each(|(node, item)| {
            items[next[node as usize] as usize] = item;
            next[node as usize] += 1;
        });
        Self { starts, items }
    }

    #[inline(always)]
    fn places(&self, node: Node) -> Range<u32> {
        self.starts[node as usize]..self.starts[node as usize + 1]
    }

    #[inline(always)]
    fn at(&self, places: &Range<u32>) -> &[T] {
        &self.items[places.start as usize..places.end as usize]
    }
}

/// A finished graph, made by a [`GraphBuilder`](crate::GraphBuilder).
///
/// It takes 4 bytes a node and 16 for each direction of an edge, plus the names. Put it in an
/// [`Arc`](std::sync::Arc) to share it among many [`Route`](crate::Route)s.
#[derive(Clone)]
pub struct Graph {
    directed: bool,
    pub(crate) names: Names,
    edge_names: NameSet,
    leaving: Lists<Link>,
    /// Made when a search first goes backwards.
    entering: OnceLock<Lists<(Node, Edge)>>,
}

impl Graph {
    /// Every link joins two of the nodes named.
    pub(crate) fn new(
        directed: bool,
        names: Names,
        edge_names: NameSet,
        links: impl Iterator<Item = (Node, Link)> + Clone,
    ) -> Self {
        let leaving = Lists::new(names.len(), links);
        Self { directed, names, edge_names, leaving, entering: OnceLock::new() }
    }

    /// The number of nodes.
    pub fn node_count(&self) -> usize {
        self.names.len()
    }

    /// The node of this name, if there is one.
    pub fn node(&self, name: &str) -> Option<Node> {
        self.names.find(name)
    }

    /// A node's name, or its digits if it has none.
    pub fn name(&self, node: Node) -> Cow<'_, str> {
        let place = node.checked_sub(self.names.numbered);
        let name = place.and_then(|place| self.names.named.get(place));
        name.map_or_else(|| node.to_string().into(), Cow::Borrowed)
    }

    pub(crate) fn nodes(&self) -> Range<Node> {
        0..Node::try_from(self.node_count()).unwrap_or(Node::MAX)
    }

    /// The edge's own name, if it has one.
    pub(crate) fn edge_name(&self, link: &Link) -> Option<&str> {
        self.edge_names.get(link.name)
    }

    pub(crate) fn link(&self, edge: Edge) -> &Link {
        &self.leaving.items[edge.place()]
    }

    /// The edges that leave a node, in order.
    #[inline(always)]
    pub(crate) fn leaving(&self, node: Node) -> impl Iterator<Item = (Edge, &Link)> + Clone {
        let places = self.leaving.places(node);
        places.clone().map(Edge::at).zip(self.leaving.at(&places))
    }

    /// Brings the first edges that leave a node into the cache, and returns their targets. The last
    /// is repeated to make a fixed number, since the processor cannot predict the end of the list.
    #[inline(always)]
    pub(crate) fn prefetch(&self, node: Node, mut ahead: impl FnMut(&Node)) {
        let Range { start, end } = self.leaving.places(node);
        prefetch_index(&self.leaving.items, start as usize);
        prefetch_index(&self.leaving.items, end.saturating_sub(1) as usize);
        for step in 0..PREFETCHED_EDGES {
            let place = start.wrapping_add(step).min(end.wrapping_sub(1));
            if let Some(link) = self.leaving.items.get(place as usize) {
                ahead(&link.to);
            }
        }
    }

    /// The edges that enter a node, each with the node that it leaves.
    pub(crate) fn entering(&self, node: Node) -> &[(Node, Edge)] {
        let lists = self.entering.get_or_init(|| {
            let reversed =
                |from| self.leaving(from).map(move |(edge, link)| (link.to, (from, edge)));
            Lists::new(self.node_count(), self.nodes().flat_map(reversed))
        });
        lists.at(&lists.places(node))
    }
}

impl fmt::Debug for Graph {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Graph")
            .field("directed", &self.directed)
            .field("nodes", &self.node_count())
            .finish_non_exhaustive()
    }
}

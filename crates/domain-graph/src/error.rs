//! The errors of graphs and routes.

use search_core::Decimal;

use crate::Node;
use crate::limits::{MAX_EDGES, MAX_NODES};

/// Why a graph or a route could not be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// There are more nodes than the limit.
    #[error("the graph is over the limit of {MAX_NODES} nodes")]
    TooManyNodes,
    /// There are more edges than the limit.
    #[error("the graph is over the limit of {MAX_EDGES} edges")]
    TooManyEdges,
    /// No node has this number.
    #[error("the graph has no node number {0}")]
    NoSuchNode(Node),
    /// An edge's cost is negative or infinite.
    #[error(
        "the edge from node {from} to node {to} costs {cost}; a cost must be finite and not negative"
    )]
    Cost {
        /// Where the edge begins.
        from: Node,
        /// Where it ends.
        to: Node,
        /// Its cost.
        cost: Decimal,
    },
    /// A node's heuristic is negative.
    #[error("the heuristic of node {0} is negative")]
    NegativeHeuristic(Node),
    /// The list of starts is empty.
    #[error("a route needs at least one start")]
    NoStart,
}

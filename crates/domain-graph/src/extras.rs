//! What a spec may add to a route for local and AND-OR search.

use std::collections::HashMap;

use search_core::Decimal;

use crate::{Edge, Node};

/// Each target of an edge, with the cost of the arc to it.
pub(crate) type Arcs = Vec<(Node, Decimal)>;

#[derive(Clone, Debug, Default)]
pub(crate) struct Extras {
    /// By node; empty if the nodes have no values.
    pub(crate) values: Vec<Decimal>,
    /// Whether the key `goal` is left out.
    pub(crate) lacks_goal: bool,
    /// The edges that have several targets. The graph holds each as an edge to its first target.
    pub(crate) targets: HashMap<Edge, Arcs>,
}

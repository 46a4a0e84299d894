//! How a node is referred to.

/// A node's number. Nodes are counted from 0 in the order in which they were added.
pub type Node = u32;

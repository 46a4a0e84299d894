//! The type that identifies a node.

/// A node's number. Nodes are counted from 0 in the order in which they were added.
pub type Node = u32;

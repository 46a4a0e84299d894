//! Limits on the size of the input. Errors name them, and docs/limits.md lists them.

pub(crate) const MAX_NODES: usize = 100_000_000;
pub(crate) const MAX_EDGES: usize = 1_000_000_000;

/// A DOT file is held whole as statements, and its subgraphs are read by recursion.
#[cfg(feature = "spec")]
pub(crate) const MAX_DOT_BYTES: usize = 4 << 20;
#[cfg(feature = "spec")]
pub(crate) const MAX_DOT_NESTING: usize = 5;

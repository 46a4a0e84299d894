//! Where nodes are kept.

/// Buffers that [`Search::run_with`](crate::Search::run_with) keeps between runs.
#[derive(Debug, Default)]
pub struct Scratch {}

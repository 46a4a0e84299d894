//! What IDA* and a domain exchange when the domain counts a subtree by itself.

/// A node that IDA* has visited and is about to expand. Only a move back to the parent is pruned.
#[derive(Debug)]
pub struct Subtree<'a, S, C> {
    /// It is not a goal.
    pub state: &'a S,
    /// The state before it.
    pub parent: &'a S,
    /// The cost of its path.
    pub g: C,
    /// Its heuristic.
    pub h: C,
    /// The bound of the iteration.
    pub f_limit: C,
}

/// The work below a [`Subtree`]'s root, if no goal is there.
#[derive(Debug)]
pub struct SubtreeCounts<C> {
    /// The nodes below the root that are within the bound. Each is expanded.
    pub visited: u64,
    /// The children of the root and of those nodes.
    pub generated: u64,
    /// The children that are over the bound.
    pub over: u64,
    /// The lowest f among them, if there are any.
    pub lowest_over: C,
    /// The lowest h of the root and the visited nodes.
    pub lowest_h: C,
}

//! The statistics and the steps of Monte Carlo tree search.

use search_core::{Mover, Number};

/// What Monte Carlo tree search knows about one node.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct NodeStatistics {
    /// The position's label.
    pub state: String,
    /// The move that leads to it. `None` for the root.
    pub action: Option<String>,
    /// Who made that move.
    pub moved_by: Mover,
    /// The sum of its results, as that player sees them.
    pub total: Number,
    /// The number of those results.
    pub visits: u64,
}

/// One iteration.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MctsStep {
    /// From 1.
    pub number: usize,
    /// The choices on the way down, with the statistics from before the iteration.
    pub choices: Vec<MctsChoice>,
    /// The result of the playout, for MAX.
    pub result: Number,
    /// The nodes from the root down, with the statistics from after the iteration.
    pub path: Vec<NodeStatistics>,
}

/// The choice of one child.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MctsChoice {
    /// The node at which it is made.
    pub parent: NodeStatistics,
    /// Its children, in the order of the search.
    pub children: Vec<NodeStatistics>,
    /// The score of each child, to six decimal places.
    pub scores: Vec<Number>,
    /// The index of the child with the highest score.
    pub chosen: usize,
}

//! A problem in words, as the sheet of an exam states it.

use itertools::Itertools;

use super::picture::Network;

/// All that a student needs, beside the picture, to search a problem by hand. It holds no result.
#[derive(Clone, Debug, Default)]
pub struct Statement {
    /// Sentences on the states, the moves and their costs.
    pub rules: String,
    /// A sentence on the heuristic, or in a game on the value of a position at a depth limit.
    pub heuristic: String,
    /// The order in which the problem lists the children of a state.
    pub order: ChildOrder,
    /// The states to show as boards, each as its caption and its label.
    pub boards: Vec<(&'static str, String)>,
    /// A game's whole tree, root first, with a node for each line of play. If it has more than
    /// [`MOST_NODES`](Self::MOST_NODES), the last levels are missing.
    pub tree: Option<Network>,
}

/// The order in which a problem lists the children of a state.
#[derive(Clone, Debug, Default)]
pub enum ChildOrder {
    /// The domain does not say.
    #[default]
    Unknown,
    /// As they stand in the picture of a tree.
    LeftToRight,
    /// By the square that a move takes, in the order of reading.
    RowByRow,
    /// The same moves are tried in every state.
    Moves(Vec<String>),
    /// Each state with its children.
    Children(Vec<(String, Vec<String>)>),
}

impl Statement {
    /// The most nodes of a graph or a tree that a sheet has room for.
    pub const MOST_NODES: usize = 130;

    /// The sentence on where a search starts and ends.
    pub fn ends(starts: &[String], goals: &[String]) -> String {
        let start = match starts {
            [only] => format!("The start is {only}"),
            _ => format!("The starts go on OPEN in the order {}", starts.join(", ")),
        };
        match goals {
            [] => format!("{start}. There is no goal."),
            [only] => format!("{start}, and the goal is {only}."),
            _ => format!("{start}, and the goals are {}.", goals.iter().join(", ")),
        }
    }
}

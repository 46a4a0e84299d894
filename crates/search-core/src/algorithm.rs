//! The algorithms, and the keys that each takes.

use crate::named::named_enum;

named_enum! {
    /// A way to search.
    Algorithm {
        /// Depth-first search: the deepest node first.
        Dfs = "dfs",
        /// Breadth-first search: the shallowest node first. Finds the fewest steps.
        Bfs = "bfs",
        /// Depth-limited search. Needs a `depth_limit`.
        Dls = "dls",
        /// Iterative deepening: depth-limited search with a growing limit. Finds the fewest steps.
        Iddfs = "iddfs",
        /// Uniform-cost search, or Dijkstra's algorithm: the lowest g first. Optimal.
        Ucs = "ucs",
        /// Greedy best-first search: the lowest h first.
        Greedy = "greedy",
        /// A*: the lowest g + h first. Optimal if h is never too high.
        AStar = "astar",
        /// IDA*: depth-first search with a growing bound on g + h. As optimal as A*.
        IdaStar = "idastar",
        /// Depth-first search that goes on after a solution, looking for cheaper ones. As optimal as A*.
        BranchAndBound = "branch-and-bound",
        /// Keeps only the `beam_width` nodes of lowest h.
        Beam = "beam",
        /// Recursive best-first search. As optimal as A*.
        Rbfs = "rbfs",
        /// Moves to the child of lowest h, for as long as that is an improvement.
        HillClimbing = "hill-climbing",
        /// Uniform-cost search from both ends. Optimal. Needs [`Problem::goals`](crate::Problem::goals).
        Bidirectional = "bidirectional",
        /// For a [`Game`](crate::Game): the value of best play, from the whole tree.
        Minimax = "minimax",
        /// Minimax without the moves that cannot change the value.
        AlphaBeta = "alphabeta",
    }
}

impl Algorithm {
    /// Whether it plays a [`Game`](crate::Game) rather than solves a [`Problem`](crate::Problem).
    pub const fn is_for_games(self) -> bool {
        matches!(self, Self::Minimax | Self::AlphaBeta)
    }

    /// Whether it is steered by the heuristic.
    pub const fn is_informed(self) -> bool {
        use Algorithm::{AStar, Beam, BranchAndBound, Greedy, HillClimbing, IdaStar, Rbfs};
        matches!(self, Greedy | AStar | IdaStar | BranchAndBound | Beam | Rbfs | HillClimbing)
    }

    /// Whether it takes the deepest node from OPEN.
    pub(crate) const fn is_depth_first(self) -> bool {
        matches!(self, Self::Dfs | Self::Dls | Self::Iddfs | Self::IdaStar | Self::BranchAndBound)
    }

    /// Whether it uses `key`, which is a field of [`Conventions`](crate::Conventions) or `max_visits`.
    /// To set any other key is an error.
    pub fn takes(self, key: &str) -> bool {
        use Algorithm::{
            AStar, AlphaBeta, Beam, Bfs, BranchAndBound, Dfs, Dls, Greedy, IdaStar, Iddfs, Minimax,
            Rbfs, Ucs,
        };
        let has_closed = matches!(self, Dfs | Bfs | Dls | Iddfs | Ucs | Greedy | AStar | Beam);
        match key {
            "children" => true,
            "ties" | "max_visits" => !self.is_for_games(),
            "goal_test" | "on_cheaper" | "close_goal" => has_closed,
            "prune_child" => has_closed || matches!(self, IdaStar | BranchAndBound | Rbfs),
            "prune_pop" => has_closed || matches!(self, IdaStar | BranchAndBound),
            "solutions" => has_closed || self == IdaStar,
            "depth_limit" => {
                matches!(self, Dfs | Bfs | Dls | Iddfs | BranchAndBound | Minimax | AlphaBeta)
            }
            "first_limit" => self == Iddfs,
            "weight" => self == AStar,
            "beam_width" | "beam_cut" => self == Beam,
            "prune_equal" => self == AlphaBeta,
            _ => false,
        }
    }
}

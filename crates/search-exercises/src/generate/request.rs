//! What a teacher asks the generator for, and the conditions that it may fail to meet.

use std::ops::RangeInclusive;

use search_core::{Algorithm, Decimal};

/// A set of variants to generate.
#[derive(Clone, Debug)]
pub struct Request {
    /// The kind of problem, with its conditions.
    pub kind: Kind,
    /// The number of variants.
    pub count: usize,
    /// It decides every random choice.
    pub seed: u64,
    /// What comes before the number of the variant in each title, if not the usual words.
    pub title: Option<String>,
    /// The `points` of each search. If it is empty, they are the usual ones.
    pub points: Vec<(String, Decimal)>,
    /// `partial` of `[marking]`.
    pub partial: bool,
    /// `other_convention` of `[marking]`.
    pub other_convention: Decimal,
}

/// A kind of problem.
#[derive(Clone, Debug)]
pub enum Kind {
    /// Graphs with costs and a heuristic.
    Graph(Graphs),
    /// Grids with walls.
    Maze(Mazes),
    /// Trees for alpha-beta.
    GameTree(GameTrees),
}

/// The searches for a path that each variant has.
#[derive(Clone, Debug)]
pub struct Searches {
    /// One search for each. No two may have the same order of visits.
    pub algorithms: Vec<Algorithm>,
    /// Whether the best node on OPEN must always be the only one with its priority.
    pub no_ties: bool,
}

impl Searches {
    /// The algorithms that a question can be generated for.
    pub const ALGORITHMS: [Algorithm; 5] =
        [Algorithm::Dfs, Algorithm::Bfs, Algorithm::Ucs, Algorithm::Greedy, Algorithm::AStar];
}

/// The conditions on a graph.
#[derive(Clone, Debug)]
pub struct Graphs {
    /// The number of nodes, with the start and the goal. It is at least 2.
    pub nodes: usize,
    /// Whether each edge goes only one way.
    pub directed: bool,
    /// The kind of heuristic.
    pub heuristic: Heuristic,
    /// What is asked.
    pub searches: Searches,
}

/// A kind of heuristic.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Heuristic {
    /// Consistent, and so also admissible.
    Consistent,
    /// Admissible, but not consistent.
    Inconsistent,
    /// Above the true cost in some node.
    Inadmissible,
}

/// The conditions on a maze.
#[derive(Clone, Debug)]
pub struct Mazes {
    /// The number of rows. It is at least 2.
    pub rows: usize,
    /// The number of columns. It is at least 2.
    pub columns: usize,
    /// What is asked.
    pub searches: Searches,
}

/// The conditions on a game tree.
#[derive(Clone, Debug)]
pub struct GameTrees {
    /// The number of moves from the root to each leaf. It is at least 1.
    pub depth: u32,
    /// The number of children of each inner node. It is at least 2.
    pub branching: usize,
    /// How many leaves alpha-beta may leave unread.
    pub pruned: Option<RangeInclusive<usize>>,
}

/// Something that every variant must have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Condition {
    /// The goal can be reached.
    Solvable,
    /// The searches have different orders of visits.
    Distinct,
    /// No tie decides a visit.
    NoTies,
    /// The heuristic is of the requested kind.
    Heuristic,
    /// The number of unread leaves is in the requested range.
    Pruned,
    /// It differs from the other variants, and takes about the same work.
    Count,
}

/// A condition that could not be met.
#[derive(Clone, Debug)]
pub struct Unmet {
    /// Which one.
    pub condition: Condition,
    /// Why not, in words.
    pub why: String,
}

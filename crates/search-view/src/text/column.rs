//! The columns that a table of steps can have.

use std::str::FromStr;

use search_spec::Error;

/// A column of a [`Handout`](super::Handout). It is parsed from its name, in any letter case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Column {
    /// The number of the visit.
    Step,
    /// The number of the iteration, in iddfs and idastar.
    Iteration,
    /// The state visited.
    State,
    /// The state that it was reached from.
    Parent,
    /// The number of moves from the start.
    Depth,
    /// The cost from the start.
    G,
    /// The heuristic.
    H,
    /// What a best-first search orders by.
    F,
    /// Each child and what happened to it.
    Children,
    /// Only the children that went on OPEN.
    Added,
    /// OPEN after the step.
    Open,
    /// CLOSED after the step.
    Closed,
    /// In a game, who moves.
    Player,
    /// In a game, α on arrival.
    Alpha,
    /// In a game, β on arrival.
    Beta,
    /// In a game, the value returned to the parent. In local search, the value of the state or proposal.
    Value,
    /// In a game, the children cut off.
    Pruned,
    /// In Monte Carlo tree search, the nodes that an iteration selects.
    Path,
    /// In Monte Carlo tree search, the score of each child at each choice.
    Scores,
    /// In Monte Carlo tree search, the result of the playout.
    Result,
    /// In Monte Carlo tree search, the new total and visits of each node on the path.
    Statistics,
    /// In local beam search, the next beam.
    Beam,
    /// In annealing, the temperature.
    Temperature,
    /// In annealing, the child that is proposed.
    Proposal,
    /// In annealing, the chance that the proposal is accepted.
    Probability,
    /// In annealing, whether it is accepted.
    Accepted,
    /// In AO* and LRTA*, the estimates that the step sets.
    Estimates,
    /// In AND-OR search, the states that the step solves.
    Solved,
    /// In depth-first AND-OR search, the calls that fail.
    Failed,
    /// The node that SMA* drops, or those that a beam cuts.
    Dropped,
    /// In SMA*, the tree after the step.
    Tree,
}

use Column::{
    Added, Alpha, Beta, Children, Closed, Depth, F, G, H, Iteration, Open, Parent, Path, Player,
    Pruned, Scores, State, Statistics, Step, Value,
};

impl Column {
    /// The columns of a search for a path.
    pub const OF_PATHS: &[Self] =
        &[Step, Iteration, State, Parent, Depth, G, H, F, Children, Added, Open, Closed];

    /// The further columns of local, AND-OR and online search, and of SMA*.
    pub const BEYOND_PATHS: &[Self] = &[
        Value,
        Self::Beam,
        Self::Temperature,
        Self::Proposal,
        Self::Probability,
        Self::Accepted,
        Self::Estimates,
        Self::Solved,
        Self::Failed,
        Self::Dropped,
        Self::Tree,
    ];

    /// The columns of a game.
    pub const OF_GAMES: &[Self] =
        &[Step, State, Parent, Depth, Player, Alpha, Beta, Children, Value, Pruned];

    /// The columns of Monte Carlo tree search.
    pub const OF_MCTS: &[Self] = &[Step, Path, Scores, Self::Result, Statistics];

    /// Its name in `--columns` and in CSV.
    pub const fn name(self) -> &'static str {
        match self {
            Step => "step",
            Iteration => "iteration",
            State => "state",
            Parent => "parent",
            Depth => "depth",
            G => "g",
            H => "h",
            F => "f",
            Children => "children",
            Added => "added",
            Open => "open",
            Closed => "closed",
            Player => "player",
            Alpha => "alpha",
            Beta => "beta",
            Value => "value",
            Pruned => "pruned",
            Self::Beam => "beam",
            Self::Temperature => "temperature",
            Self::Proposal => "proposal",
            Self::Probability => "probability",
            Self::Accepted => "accepted",
            Self::Estimates => "estimates",
            Self::Solved => "solved",
            Self::Failed => "failed",
            Self::Dropped => "dropped",
            Self::Tree => "tree",
            Path => "path",
            Scores => "scores",
            Self::Result => "result",
            Statistics => "statistics",
        }
    }

    pub(super) const fn header(self) -> &'static str {
        match self {
            Open => "OPEN",
            Closed => "CLOSED",
            Alpha => "α",
            Beta => "β",
            other => other.name(),
        }
    }
}

impl FromStr for Column {
    type Err = Error;

    fn from_str(typed: &str) -> Result<Self, Error> {
        let name = typed.trim().to_lowercase();
        let of_games_alone = Self::OF_GAMES.iter().filter(|it| !Self::OF_PATHS.contains(it));
        let all = Self::OF_PATHS
            .iter()
            .chain(of_games_alone)
            .chain(&Self::OF_MCTS[1..])
            .chain(&Self::BEYOND_PATHS[1..]);
        let found = all.clone().find(|it| it.name() == name || it.header() == name);
        found.copied().ok_or_else(|| {
            Error::new(format!("unknown column `{typed}`")).suggest(&name, all.map(|it| it.name()))
        })
    }
}

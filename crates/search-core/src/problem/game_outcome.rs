//! What the search of a game found.

use super::game::{Game, Mover};
use crate::cost::Number;
use crate::outcome::Status;

/// The work that a game search did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct GameCounts {
    /// Nodes visited, the root and the leaves included.
    pub visited: u64,
    /// Nodes whose value was asked for.
    pub leaves: u64,
    /// Visits that took their value from the transposition table.
    pub hits: u64,
    /// Entries of that table at the end.
    pub stored: u64,
    /// Iterations of Monte Carlo tree search, which counts nothing else.
    pub iterations: u64,
}

/// A node of Monte Carlo tree search.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MctsNode<S, A> {
    /// Its position.
    pub state: S,
    /// The move that leads to it. `None` for the root.
    pub action: Option<A>,
    /// Who made that move.
    pub moved_by: Mover,
    /// The sum of its results, as that player sees them.
    pub total: Number,
    /// The number of those results.
    pub visits: u64,
}

/// The result of [`Search::play`](crate::Search::play), with positions `S`, moves `A` and values `V`.
#[derive(Clone, Debug, PartialEq)]
pub struct GameOutcome<S, A, V> {
    pub(crate) status: Status,
    pub(crate) counts: GameCounts,
    pub(crate) value: Option<V>,
    pub(crate) number: Option<Number>,
    pub(crate) tuple: Vec<Number>,
    pub(crate) statistics: Vec<MctsNode<S, A>>,
    pub(crate) states: Vec<S>,
    pub(crate) actions: Vec<A>,
}

/// The [`GameOutcome`] of a game.
pub type GameOutcomeOf<G> =
    GameOutcome<<G as Game>::State, <G as Game>::Action, <G as Game>::Value>;

impl<S, A, V: Copy> GameOutcome<S, A, V> {
    /// A run that is solved, with no results yet.
    pub(crate) fn new(counts: GameCounts) -> Self {
        let (value, number, tuple, statistics, states, actions) = Default::default();
        Self { status: Status::Solved, counts, value, number, tuple, statistics, states, actions }
    }

    /// `Solved`, or `Stopped` by a limit.
    pub fn status(&self) -> Status {
        self.status
    }

    /// The work that was done.
    pub fn counts(&self) -> GameCounts {
        self.counts
    }

    /// The value of the start under best play. `None` if the run was stopped.
    ///
    /// It is for MAX, and is the value of one leaf. An average is none: see [`number`](Self::number).
    pub fn value(&self) -> Option<V> {
        self.value
    }

    /// The value of the start, also if it is an average. In negamax, it is for the side that moves
    /// first. `None` if the run was stopped, in a game with tuples, and in Monte Carlo tree search.
    pub fn number(&self) -> Option<Number> {
        self.number
    }

    /// The value of the start in a game with tuples. Otherwise it is empty.
    pub fn tuple(&self) -> &[Number] {
        &self.tuple
    }

    /// In Monte Carlo tree search, the root and then its children. Otherwise it is empty.
    pub fn statistics(&self) -> &[MctsNode<S, A>] {
        &self.statistics
    }

    /// The line of best play, from the start to a leaf or a chance node; of equal moves, the first.
    /// Empty if the run was stopped. Monte Carlo tree search gives one move, even if it was stopped.
    pub fn states(&self) -> &[S] {
        &self.states
    }

    /// The moves along that line.
    pub fn actions(&self) -> &[A] {
        &self.actions
    }
}

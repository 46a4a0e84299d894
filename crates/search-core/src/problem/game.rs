//! Games of two sides with opposite aims.

use std::fmt::Debug;
use std::ops::ControlFlow;

use super::path_problem::debug_label;
use crate::cost::Number;
use crate::error::Fault;
use crate::named::named_enum;
use crate::outcome::Status;

named_enum! {
    /// The side to move.
    Player {
        /// Wants the highest value.
        Max = "max",
        /// Wants the lowest value.
        Min = "min",
    }
}

/// A game for [`Search::play`](crate::Search::play). A state with no moves ends it.
///
/// ```
/// use search_core::{Algorithm, Game, Player, Search};
///
/// /// Take one to three matches; whoever takes the last one wins.
/// struct Matches(u32);
///
/// impl Game for Matches {
///     type State = (u32, Player);
///     type Action = u32;
///     type Value = i32;
///
///     fn start(&self) -> Self::State { (self.0, Player::Max) }
///     fn turn(&self, &(_, player): &Self::State) -> Player { player }
///     fn moves(&self, &(left, player): &Self::State, mut emit: impl FnMut(u32, Self::State)) {
///         (1..=left.min(3)).for_each(|taken| emit(taken, (left - taken, player.opponent())));
///     }
///     fn value(&self, &(_, loser): &Self::State) -> i32 { if loser == Player::Max { -1 } else { 1 } }
/// }
///
/// let outcome = Search::new(Algorithm::AlphaBeta).play(&Matches(10))?;
/// assert_eq!((outcome.value(), outcome.actions()[0]), (Some(1), 2));
/// # Ok::<(), search_core::Error>(())
/// ```
pub trait Game {
    /// A position.
    type State: Clone + Debug;
    /// A move.
    type Action: Clone + Debug;
    /// What a position is worth to [`Player::Max`]: an integer, a [`Decimal`](crate::Decimal), a float or a [`Number`].
    type Value: Copy + Debug + Into<Number>;

    /// The first position.
    fn start(&self) -> Self::State;

    /// Who moves in `state`.
    fn turn(&self, state: &Self::State) -> Player;

    /// Calls `emit(action, child)` for each move from `state`, in their listed order.
    fn moves(&self, state: &Self::State, emit: impl FnMut(Self::Action, Self::State));

    /// The result of a finished game, or an evaluation of a position at the depth limit.
    fn value(&self, state: &Self::State) -> Self::Value;

    /// [`Game::value`] for a game that can fail. The engines call only this.
    ///
    /// # Errors
    /// The game's fault, which ends the run.
    fn try_value(&self, state: &Self::State) -> Result<Self::Value, Fault> {
        Ok(self.value(state))
    }

    /// The position's name in traces, and its place in alphabetical order. By default, its `Debug` form.
    fn label(&self, state: &Self::State) -> String {
        debug_label(state)
    }

    /// The name of `action` when it is played in `state`. By default, its `Debug` form.
    fn action_label(&self, _state: &Self::State, action: &Self::Action) -> String {
        debug_label(action)
    }

    /// The bytes that `state` owns on the heap, which count toward the memory limit.
    fn heap_bytes(&self, _state: &Self::State) -> usize {
        0
    }
}

impl Player {
    /// The other side.
    #[must_use]
    pub const fn opponent(self) -> Self {
        match self {
            Self::Max => Self::Min,
            Self::Min => Self::Max,
        }
    }
}

/// A node of the game tree, as a [`GameObserver`] sees it.
#[derive(Debug)]
#[non_exhaustive]
pub struct GameNode<'a, S> {
    /// Its position.
    pub state: &'a S,
    /// The number of moves from the start.
    pub depth: u32,
    /// Who moves there.
    pub player: Player,
    /// The value that Max is sure of so far. Minimax tracks it, but does not use it.
    pub alpha: Number,
    /// The value that Min is sure of so far.
    pub beta: Number,
}

/// Is told what happens in [`Search::play_observed`](crate::Search::play_observed).
///
/// Calls nest as the tree does: `entered`; then `evaluated` for a leaf, or else the calls for each
/// child, each followed by `backed_up`, and `pruned` for the children cut off; then `left`.
pub trait GameObserver<G: Game> {
    /// A node is visited, by `action` unless it is the root. `Break` ends the run with
    /// [`Limit::Interrupt`](crate::Limit::Interrupt).
    fn entered(
        &mut self,
        _node: &GameNode<'_, G::State>,
        _action: Option<&G::Action>,
    ) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }

    /// The node is a leaf: the game is over, or the depth limit is reached.
    fn evaluated(&mut self, _node: &GameNode<'_, G::State>, _value: Number) {}

    /// A child of the node was searched, and `best` is the best value so far.
    fn backed_up(&mut self, _node: &GameNode<'_, G::State>, _best: Number) {}

    /// A child of the node is cut off.
    fn pruned(&mut self, _node: &GameNode<'_, G::State>, _action: &G::Action, _child: &G::State) {}

    /// The node is done, and hands `value` to its parent.
    fn left(&mut self, _node: &GameNode<'_, G::State>, _value: Number) {}

    /// The bytes that the observer holds, which count toward the memory limit.
    fn heap_bytes(&self) -> usize {
        0
    }
}

/// The work that a game search did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct GameCounts {
    /// Nodes visited, the root and the leaves included.
    pub visited: u64,
    /// Nodes whose value was asked for.
    pub leaves: u64,
}

/// The result of [`Search::play`](crate::Search::play), with positions `S`, moves `A` and values `V`.
#[derive(Clone, Debug, PartialEq)]
pub struct GameOutcome<S, A, V> {
    pub(crate) status: Status,
    pub(crate) counts: GameCounts,
    pub(crate) value: Option<V>,
    pub(crate) states: Vec<S>,
    pub(crate) actions: Vec<A>,
}

/// The [`GameOutcome`] of a game.
pub type GameOutcomeOf<G> =
    GameOutcome<<G as Game>::State, <G as Game>::Action, <G as Game>::Value>;

impl<S, A, V: Copy> GameOutcome<S, A, V> {
    /// `Solved`, or `Stopped` by a limit.
    pub fn status(&self) -> Status {
        self.status
    }

    /// The work that was done.
    pub fn counts(&self) -> GameCounts {
        self.counts
    }

    /// The value of the start under best play. `None` if the run was stopped.
    pub fn value(&self) -> Option<V> {
        self.value
    }

    /// The line of best play, from the start to a leaf; of equal moves, the first. Empty if the run was stopped.
    pub fn states(&self) -> &[S] {
        &self.states
    }

    /// The moves along that line.
    pub fn actions(&self) -> &[A] {
        &self.actions
    }
}

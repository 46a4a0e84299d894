//! Games: their positions and moves, and who makes each move.

use std::fmt::{self, Debug};
use std::hash::Hash;

use super::path_problem::debug_label;
use crate::cost::Number;
use crate::error::Fault;
use crate::named::named_enum;
use crate::settings::Deadline;

named_enum! {
    /// The side to move.
    Player {
        /// Wants the highest value.
        Max = "max",
        /// Wants the lowest value.
        Min = "min",
    }
}

/// Who moves, in a game that may have dice or more than two players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Mover {
    /// Wants the highest value.
    Max,
    /// Wants the lowest value.
    Min,
    /// Picks a move at random, by [`Game::weight`].
    Chance,
    /// The player with this number, from 1, who wants that item of [`Game::tuple`] to be highest.
    Player(usize),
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
///
/// | for | also write |
/// |---|---|
/// | dice or cards | [`mover`](Game::mover), [`movers`](Game::movers), and perhaps [`weight`](Game::weight) |
/// | more than two players | [`mover`](Game::mover), [`movers`](Game::movers) and [`tuple`](Game::tuple) |
/// | a fast transposition table | [`position`](Game::position) |
pub trait Game {
    /// A position.
    type State: Clone + Debug;
    /// A move.
    type Action: Clone + Debug;
    /// What a position is worth to [`Player::Max`]: an integer, a [`Decimal`](crate::Decimal), a float or a [`Number`].
    type Value: Copy + Debug + Into<Number>;

    /// The first position.
    fn start(&self) -> Self::State;

    /// Who moves in `state`. The engines do not use it if the game has its own [`Game::mover`].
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

    /// [`Game::moves`] for a game that can fail, or can be slow. The engines call only this.
    ///
    /// # Errors
    /// The game's fault, which ends the run, or that of [`Deadline::check`].
    fn try_moves(
        &self,
        state: &Self::State,
        _deadline: &Deadline,
        emit: impl FnMut(Self::Action, Self::State),
    ) -> Result<(), Fault> {
        self.moves(state, emit);
        Ok(())
    }

    /// Who moves in `state`, if that may be chance or a numbered player. By default, [`Game::turn`].
    fn mover(&self, state: &Self::State) -> Mover {
        self.turn(state).into()
    }

    /// Everyone who may move. Monte Carlo tree search takes the last one to have moved into the
    /// start. By default, the side that moves first and then its opponent.
    fn movers(&self) -> Vec<Mover> {
        let first = self.turn(&self.start());
        vec![first.into(), first.opponent().into()]
    }

    /// How likely chance is to play `action`. Its probability is its weight divided by the weights of
    /// all the moves. A weight must be finite and above 0. By default, 1.
    fn weight(&self, _state: &Self::State, _action: &Self::Action) -> Number {
        1.into()
    }

    /// Whether the engines read [`Game::tuple`] instead of [`Game::value`]. By default, they do if
    /// [`Game::movers`] has a numbered player.
    fn has_tuples(&self) -> bool {
        self.movers().iter().any(|mover| matches!(mover, Mover::Player(_)))
    }

    /// What a leaf is worth to player 1, to player 2, and so on. All tuples must have one length.
    fn tuple(&self, _state: &Self::State) -> Vec<Number> {
        Vec::new()
    }

    /// [`Game::tuple`] for a game that can fail. The engines call only this.
    ///
    /// # Errors
    /// The game's fault, which ends the run.
    fn try_tuple(&self, state: &Self::State) -> Result<Vec<Number>, Fault> {
        Ok(self.tuple(state))
    }

    /// What tells `state` from other positions, including whose turn it is. It is the key of the
    /// transposition table. By default it is the `Debug` form, which is slow. If the state is
    /// `Eq + Hash`, write:
    ///
    /// ```text
    /// fn position(&self, state: &Self::State) -> impl Eq + Hash + use<> { state.clone() }
    /// ```
    fn position(&self, state: &Self::State) -> impl Eq + Hash + use<Self> {
        format!("{state:?}")
    }

    /// Whether play may come back to a [position](Game::position). Without a depth limit, minimax and
    /// its variants then look for that, and end with an error instead of running out of memory.
    fn may_repeat(&self) -> bool {
        false
    }

    /// The total and the visits with which Monte Carlo tree search begins a node. By default, none.
    fn statistics(&self, _state: &Self::State) -> (Number, u64) {
        (Number::ZERO, 0)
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

impl From<Player> for Mover {
    fn from(player: Player) -> Self {
        match player {
            Player::Max => Self::Max,
            Player::Min => Self::Min,
        }
    }
}

/// `max`, `min`, `chance` or the player's number.
impl fmt::Display for Mover {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Max => out.pad("max"),
            Self::Min => out.pad("min"),
            Self::Chance => out.pad("chance"),
            Self::Player(number) => fmt::Display::fmt(number, out),
        }
    }
}

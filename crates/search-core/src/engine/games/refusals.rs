//! The games and the values that an algorithm cannot work with.

use itertools::Itertools;

use crate::cost::Number;
use crate::error::Error;
use crate::problem::{Game, Mover};
use crate::settings::{Algorithm, AlgorithmInfo, Settings};

impl Algorithm {
    /// For the crates of this workspace: whether it can search this game.
    #[doc(hidden)]
    pub fn can_play(self, game: &impl Game) -> bool {
        self.is_for_games() && check_game(self, game).is_ok()
    }
}

pub(super) fn check_game(algorithm: Algorithm, game: &impl Game) -> Result<(), Error> {
    if game.has_tuples() && !algorithm.info().takes_tuples {
        return Err(refusal(algorithm, "whose values are tuples", |info| info.takes_tuples));
    }
    game.movers().into_iter().try_for_each(|mover| check_mover(algorithm, mover, game.has_tuples()))
}

#[inline]
pub(super) fn check_mover(
    algorithm: Algorithm,
    mover: Mover,
    has_tuples: bool,
) -> Result<(), Error> {
    match mover {
        Mover::Chance if !algorithm.info().takes_chance => {
            Err(refusal(algorithm, "with chance nodes", |info| info.takes_chance))
        }
        Mover::Max | Mover::Min if has_tuples => Err(Error::bad_game(format!(
            "the values are tuples, so `{mover}` cannot move; number the players from 1"
        ))),
        Mover::Player(number) if !has_tuples => Err(Error::bad_game(format!(
            "player {number} moves, so each value must be a tuple with an item for each player"
        ))),
        _ => Ok(()),
    }
}

#[cold]
fn refusal(algorithm: Algorithm, kind: &str, takes: fn(&AlgorithmInfo) -> bool) -> Error {
    let others = Algorithm::ALL.iter().filter(|other| takes(other.info())).join(", ");
    Error::settings(
        "algorithm",
        format!("{algorithm} cannot search a game {kind}; use one of: {others}"),
    )
}

/// Refuses a value that was read from the state with this label.
#[inline]
pub(super) fn check_value(
    settings: &Settings,
    value: Number,
    label: impl FnOnce() -> String,
) -> Result<(), Error> {
    match settings.value_range {
        _ if value.partial_cmp(&value).is_none() => Err(Error::BadValue { state: label() }),
        Some([low, high]) if value < low || value > high => Err(Error::settings(
            "value_range",
            format!(
                "the value of {} is {value} for MAX, which is outside value_range = [{low}, {high}]; \
                 make the range wider",
                label()
            ),
        )),
        _ => Ok(()),
    }
}

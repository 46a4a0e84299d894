//! The engines that play a game.

mod chance;
mod line;
mod mcts;
mod minimax;
mod positions;
mod refusals;
mod window;

use crate::error::Error;
use crate::problem::{Game, GameObserver, GameOutcomeOf};
use crate::settings::{Algorithm, Limits, Settings};

pub(crate) fn play<G: Game>(
    game: &G,
    settings: &Settings,
    limits: &Limits,
    observer: Option<&mut dyn GameObserver<G>>,
) -> Result<GameOutcomeOf<G>, Error> {
    refusals::check_game(settings.algorithm, game)?;
    if settings.algorithm == Algorithm::Mcts {
        mcts::play(game, settings, limits, observer)
    } else {
        minimax::play(game, settings, limits, observer)
    }
}

//! The engines.

use crate::settings::Settings;
use crate::{
    Error, Game, GameObserver, GameOutcomeOf, Limits, Observer, OutcomeOf, Problem, Scratch,
};

fn missing<T>(settings: &Settings) -> Result<T, Error> {
    Err(Error::settings("algorithm", format!("there is no engine for {}", settings.algorithm)))
}

pub(crate) fn solve<P: Problem>(
    _: &P,
    settings: &Settings,
    _: &Limits,
    _: bool,
    _: &mut Scratch,
) -> Result<OutcomeOf<P>, Error> {
    missing(settings)
}

pub(crate) fn solve_observed<P: Problem>(
    _: &P,
    settings: &Settings,
    _: &Limits,
    _: bool,
    _: &mut dyn Observer<P>,
) -> Result<OutcomeOf<P>, Error> {
    missing(settings)
}

pub(crate) fn play<G: Game>(
    _: &G,
    settings: &Settings,
    _: &Limits,
    _: Option<&mut dyn GameObserver<G>>,
) -> Result<GameOutcomeOf<G>, Error> {
    missing(settings)
}

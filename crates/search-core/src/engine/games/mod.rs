//! The engines that play a game.

mod minimax;

pub(crate) use minimax::play;

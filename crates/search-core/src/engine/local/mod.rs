//! Local search: the engines that move from one state to the next, and keep no alternatives.
//!
//! A run is a series of trials, and a trial is one climb, or several if it restarts. `trials` decides
//! where each climb begins. An algorithm makes one climb, with the help of a `Climber`.

mod annealing;
mod climber;
pub(super) mod hill_climbing;
mod local_beam;
mod pool;
mod tally;
mod trials;

pub(super) use annealing::search as annealing;
pub(super) use local_beam::search as local_beam;

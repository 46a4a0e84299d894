//! The parts that the engines share.

mod chance;
mod children;
mod current_path;
mod events;
mod jumps;
mod lists;
mod ranking;
mod run;
mod starts;
mod stepwise;

pub(super) use chance::Chance;
pub(super) use children::{Candidate, arrange};
pub(super) use current_path::{CurrentPath, PathNode};
pub(super) use events::go_on;
pub(super) use jumps::prepare_jumps;
pub(super) use lists::NodeLists;
pub(super) use ranking::{Ranking, order};
pub(super) use run::Paused;
pub(crate) use run::Run;
pub(super) use stepwise::Stepwise;

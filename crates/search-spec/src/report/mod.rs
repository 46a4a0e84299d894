//! What a run found, and its JSON form.

pub(crate) mod datum;
pub(crate) mod fields;
pub(crate) mod finding_fields;
mod game_fields;
pub(crate) mod json;
pub(crate) mod keep;
pub(crate) mod keys;
pub(crate) mod mcts;
pub(crate) mod notes;
pub(crate) mod result;
pub(crate) mod route;
pub(crate) mod trace;

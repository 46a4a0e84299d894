//! Hiding the types of a problem behind one interface. Only this folder and `analysis` call the engines.

mod game_recorder;
mod mcts_recorder;
mod note_recorder;
mod recorder;
pub(crate) mod space;
pub(crate) mod survey;
pub(crate) mod typed;
pub(crate) mod watcher;

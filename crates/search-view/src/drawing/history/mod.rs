//! What happens to each state and node during a recorded run.

pub(super) mod explored;
mod game_narration;
pub(super) mod game_tree;
pub(super) mod mcts_tree;
pub(super) mod move_narration;
pub(super) mod moves;
pub(super) mod narration;
pub(super) mod path_narration;
pub(super) mod reached;
pub(super) mod search_tree;
pub(super) mod sides;
pub(super) mod states;

//! What happens to each state and node during a recorded run.

pub(super) mod game_tree;
pub(super) mod narration;
pub(super) mod search_tree;
pub(super) mod states;

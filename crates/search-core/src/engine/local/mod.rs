//! Local search: the engines that move from one state to the next, and keep no alternatives.

pub(super) mod hill_climbing;

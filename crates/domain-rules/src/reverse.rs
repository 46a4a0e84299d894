//! The moves that lead to a state, and the list of goal states.

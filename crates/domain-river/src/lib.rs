//! Missionaries and cannibals for statewalk.

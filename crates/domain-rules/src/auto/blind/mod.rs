//! Searches that need no heuristic.

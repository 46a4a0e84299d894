//! Admissible heuristics from projections of a task.

//! Sliding-tile puzzles for statewalk.

//! Solves puzzles by state-space search, and shows each step as a textbook does.

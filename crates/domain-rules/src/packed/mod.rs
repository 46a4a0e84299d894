//! States in one or two machine words, and moves as tables.

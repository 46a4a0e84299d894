//! Several starts, in every engine and analysis.

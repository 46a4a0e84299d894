//! Puzzles written wholly in TOML, for statewalk.

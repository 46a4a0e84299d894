//! Sliding-tile puzzles, through the Rust interface and through specs.

mod searches;
mod space;
#[cfg(feature = "spec")]
mod specs;

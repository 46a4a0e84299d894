//! Sliding-tile puzzles, through the Rust interface and through specs.

#[cfg(feature = "spec")]
mod files;
mod searches;
mod space;
#[cfg(feature = "spec")]
mod specs;

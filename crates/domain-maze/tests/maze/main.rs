//! Mazes, through the Rust interface and through specs.

mod grids;
mod jumps;
#[cfg(feature = "spec")]
mod specs;

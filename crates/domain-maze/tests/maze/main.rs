//! Mazes, through the Rust interface and through specs.

mod grids;
#[cfg(feature = "spec")]
mod specs;

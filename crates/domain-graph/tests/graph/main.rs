//! Graphs, through the Rust interface and through specs.

mod graphs;
#[cfg(feature = "spec")]
mod specs;

//! Graphs, through the Rust interface and through specs.

#[cfg(feature = "spec")]
mod files;
mod graphs;
#[cfg(feature = "spec")]
mod specs;

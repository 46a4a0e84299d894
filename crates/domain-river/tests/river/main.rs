//! The river crossing, through the Rust interface and through specs.

mod crossings;
#[cfg(feature = "spec")]
mod specs;

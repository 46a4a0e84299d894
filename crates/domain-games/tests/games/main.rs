//! The games, through their Rust interface and through specs.

mod library;
#[cfg(feature = "spec")]
mod specs;

//! Domains, and the loaded problems and pictures that they produce.

pub(crate) mod context;
pub(crate) mod instance;
pub mod picture;
pub(crate) mod registry;
pub(crate) mod statement;

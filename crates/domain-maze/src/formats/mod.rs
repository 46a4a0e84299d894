//! The ways in which a maze is written, with one file for each.

pub(crate) mod drawing;
#[cfg(feature = "spec")]
pub(crate) mod header;
pub(crate) mod lines;
#[cfg(feature = "spec")]
pub(crate) mod lists;
pub(crate) mod map;
#[cfg(feature = "spec")]
pub(crate) mod pacman;
#[cfg(feature = "spec")]
mod ruled;
pub(crate) mod scenarios;
#[cfg(feature = "spec")]
pub(crate) mod separated;

//! The tables that make searches on one grid fast. Each is built when it is first needed, and kept.

mod jumps;
mod landmarks;
mod parts;
mod pruning;
mod scan;
mod tables;

pub(crate) use jumps::Goals;
pub(crate) use landmarks::{Landmarks, Ranges};
pub(crate) use parts::Parts;
pub(crate) use tables::Tables;

//! AND-OR search, online search and SMA*: the engines that know each state by a number.
//!
//! They see a problem only through a `Space`, so they are compiled once, whatever the number of problem
//! types. Only `adapter` is generic.

mod adapter;
pub(super) mod and_or;
pub(super) mod ao_star;
pub(super) mod lrta_star;
pub(super) mod online_dfs;
mod plan;
pub(super) mod sma_star;
mod space;

pub(super) use adapter::search;

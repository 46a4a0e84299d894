//! Limits on the size of the input. Errors name them, and docs/limits.md lists them.

pub(crate) const MAX_CELLS: usize = 100_000_000;
pub(crate) const MAX_TERRAINS: usize = 65_000;
pub(crate) const MAX_COST: i64 = 1_000_000_000;

//! Limits on the size of the input. Errors name them, and docs/limits.md lists them.

pub(crate) const MAX_PEOPLE: u32 = 1_000_000;
pub(crate) const MAX_BOAT: u32 = 200;

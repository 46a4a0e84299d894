//! Limits on the size of the input. Errors name them, and docs/limits.md lists them.

pub(crate) const MAX_CELLS: usize = 25;

/// Larger boards need groups whose tables take gigabytes before they beat linear conflicts.
pub(crate) const MAX_PATTERN_CELLS: usize = 16;

/// The boards in one file.
#[cfg(feature = "spec")]
pub(crate) const MAX_BOARDS: usize = 100_000;

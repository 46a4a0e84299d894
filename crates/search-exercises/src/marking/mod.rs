//! Turning the marks of a class into points, feedback and a summary.

mod documents;
pub(crate) mod gradebook;
mod mistakes;

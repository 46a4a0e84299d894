//! Exam questions for statewalk: generating variants, printing sheets and marking answers.
//!
//! This crate does the work of the commands `generate`, `sheet` and `check --answers`. Use it through
//! those commands: it has no public API yet.

mod sheet;

/// What only statewalk's own crates use. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::sheet::Variant;
}

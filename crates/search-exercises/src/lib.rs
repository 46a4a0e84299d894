//! Exam questions for statewalk: generating variants, printing sheets and marking answers.
//!
//! This crate does the work of the commands `generate`, `sheet`, `check --answers` and
//! `compare --sweep`. Use it through those commands: it has no public API yet.

mod generate;
mod marking;
mod sheet;
mod sweep;

/// What only statewalk's own crates use. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::generate::generate;
    pub use crate::generate::request::{
        Condition, GameTrees, Graphs, Heuristic, Kind, Mazes, Request, Searches, Unmet,
    };
    pub use crate::marking::gradebook::Gradebook;
    pub use crate::sheet::Variant;
    pub use crate::sweep::{Sweep, Swept};
}

//! Tables, pictures and step-through pages from statewalk's reports.

mod drawing;
mod text;

pub use drawing::{Annotation, Drawing, Drawn, View};
pub use text::{
    Cell, Column, Document, Format, Handout, OpenOrder, Table, audit, comparison, explanation,
    exploration, marks, marks_sheet, printable, summary,
};

/// What only statewalk's own crates use. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::drawing::{Framed, node_positions, paper};
    pub use crate::text::{
        MARK_FACTS, audit_ranges, convention, feedback, mark_facts, marks_ending, student, verdict,
    };
    pub use crate::text::{distances, distances_csv, left_to_right};
}

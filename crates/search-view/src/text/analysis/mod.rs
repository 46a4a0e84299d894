//! Audits, explorations, comparisons, explanations and marks, as text for people to read.

mod audit;
mod comparison;
mod distances;
mod explanation;
mod exploration;
pub(crate) mod marks;

pub use audit::{audit, audit_ranges};
pub use comparison::comparison;
pub use distances::{distances, distances_csv};
pub use explanation::explanation;
pub use exploration::exploration;
pub use marks::{marks, marks_sheet};

use search_core::Limit;

use super::{Cell, Tone};

/// Which limit was reached, and what that means for the rest of the page.
fn stopped(limit: Limit, meaning: &str) -> Cell {
    let cause = match limit {
        Limit::Interrupt => "interrupted".to_owned(),
        _ => format!("max_{limit} was reached"),
    };
    Cell::from(format!("stopped: {cause}, so {meaning}")).tone(Tone::Bad)
}

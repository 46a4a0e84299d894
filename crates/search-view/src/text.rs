//! Reports as tables and fields, in text, Markdown, LaTeX and CSV.

mod analysis;
mod block;
mod cell;
mod column;
mod direction;
mod document;
mod figures;
mod findings;
mod game_steps;
mod handout;
mod json;
pub(crate) mod latex;
mod layout;
mod markdown;
mod mcts_steps;
mod move_steps;
mod path_steps;
mod spreadsheet;
mod style;
mod summary;
mod table;
mod terminal;
#[cfg(test)]
mod tests;
mod words;
mod wrap;

use std::borrow::Cow;

pub use analysis::audit_ranges;
pub use analysis::marks::{
    MARK_FACTS, convention, feedback, mark_facts, marks_ending, student, verdict,
};
pub use analysis::{
    audit, comparison, distances, distances_csv, explanation, exploration, marks, marks_sheet,
};
pub use cell::Cell;
use cell::Tone;
pub use column::Column;
pub use direction::left_to_right;
pub use document::{Document, Format};
pub use handout::Handout;
pub use style::OpenOrder;
pub use summary::summary;
pub use table::Table;
pub(crate) use words::{counted, readable, rounded};

/// Escapes every character that would control a terminal or reorder a line.
///
/// ```
/// assert_eq!(search_view::printable("a\x1b[2J\n北"), r"a\u{1b}[2J\n北");
/// ```
pub fn printable(text: &str) -> Cow<'_, str> {
    let acts =
        |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    if !text.contains(acts) {
        return text.into();
    }
    text.chars()
        .map(|c| if acts(c) { c.escape_default().to_string() } else { c.to_string() })
        .collect()
}

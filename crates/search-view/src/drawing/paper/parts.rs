//! What a page holds, before a format is chosen.

use crate::drawing::formats::frame::Framed;

/// The width of the text, in pixels of 1/96 inch.
pub(super) const LINE_WIDTH: f64 = 688.0;

/// What begins on a new sheet of paper. It continues on further sheets if it must.
#[derive(Clone, Debug)]
pub struct Page {
    /// The heading.
    pub title: String,
    /// A few words at the right of the heading, which tell this page from others.
    pub corner: String,
    /// From the top down.
    pub parts: Vec<Part>,
}

/// A part of a [`Page`]. All its strings are plain text.
#[derive(Clone, Debug)]
pub enum Part {
    /// A heading, with a note at the right margin.
    Heading(String, String),
    /// Text that is wrapped.
    Paragraph(String),
    /// An item of a list.
    Item(String),
    /// A label in bold, and its text.
    Labelled(String, String),
    /// It is made smaller if that keeps the page on one sheet.
    Picture(Framed),
    /// A little space.
    Gap,
    /// One line to write on, shared by these blanks.
    Blanks(Vec<Blank>),
    /// A row of a table whose first column is narrow. If only that one has text, it has room to write.
    Row {
        /// One for each column.
        cells: Vec<String>,
        /// Whether it names the columns.
        is_header: bool,
    },
}

/// A label, which may be empty, and a rule to write on.
#[derive(Clone, Debug)]
pub struct Blank {
    /// What is to be written.
    pub label: String,
    /// The share of the line that both take, up to 1.
    pub share: f64,
}

impl Part {
    pub(super) fn is_empty_row(cells: &[String]) -> bool {
        cells.iter().skip(1).all(String::is_empty)
    }
}

/// The share of the line for each of so many columns.
pub(super) fn column_shares(columns: usize) -> impl Iterator<Item = f64> {
    const FIRST: f64 = 0.09;
    let others = (1.0 - FIRST) / crate::drawing::canvas::geometry::real(columns.max(2) - 1);
    [FIRST].into_iter().chain(std::iter::repeat(others)).take(columns)
}

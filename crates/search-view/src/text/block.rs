//! The parts of a document, which each format writes in its own way.

use super::{Cell, Table};

#[derive(Clone, Debug)]
pub(super) enum Block {
    Heading(Cell),
    Paragraph(Cell),
    Fields(Vec<(String, Cell)>),
    Table(Table),
    Verbatim(Vec<String>),
}

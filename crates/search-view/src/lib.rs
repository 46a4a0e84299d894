//! Tables, pictures and step-through pages from statewalk's reports.

mod drawing;
mod text;

pub use drawing::{Drawing, Drawn, View};
pub use text::{
    Cell, Column, Document, Format, Handout, OpenOrder, Table, audit, comparison, explanation,
    exploration, marks, marks_sheet, printable, summary,
};

//! Tables, pictures and step-through pages from statewalk's reports.

mod text;

pub use text::{
    Cell, Column, Document, Format, Handout, OpenOrder, Table, Tone, audit, comparison,
    explanation, exploration, marks, marks_sheet, printable, summary,
};

//! Tables, pictures and step-through pages from statewalk's reports.

mod text;

pub use text::{
    Cell, Column, Document, Format, Handout, OpenOrder, Table, Tone, printable, summary,
};

//! Tables, pictures and step-through pages from statewalk's reports.

mod text;

pub use text::{Cell, Document, Format, Table, Tone, printable};

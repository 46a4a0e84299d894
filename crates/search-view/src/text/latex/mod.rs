//! A whole LaTeX file that compiles with pdflatex and the packages of a basic installation.

mod characters;
mod flow;
mod long_table;

use itertools::Itertools;

use super::Cell;
use super::block::Block;
pub(crate) use characters::escaped;
use characters::scripts;
use flow::flowing;

const PREAMBLE: &str = include_str!("preamble.tex");
const NAMES: &str = include_str!("names.tex");

/// The width of a line, in hundredths of an em of the font that is used there.
const HEADING_ROOM: usize = 2900;
const PARAGRAPH_ROOM: usize = 5100;
const FIELD_ROOM: usize = 4400;

pub(super) fn render(blocks: &[Block]) -> String {
    let mut body = blocks.iter().map(|block| match block {
        Block::Heading(cell) => format!("\\section*{{{}}}\n", flowing(cell, HEADING_ROOM)),
        Block::Paragraph(cell) => flowing(cell, PARAGRAPH_ROOM) + "\n",
        Block::Fields(fields) => fields.iter().map(field).join("") + "\\bigskip\n",
        Block::Table(table) => long_table::render(table),
        Block::Verbatim(lines) => {
            let mut lines = lines.iter().map(|line| format!("\\fit{{{}}}", escaped(line)));
            format!("{{\\ttfamily{}\\par}}\n", lines.join("\\\\\n"))
        }
    });
    whole_file(PREAMBLE, &body.join("\n"))
}

/// Text that may be broken into lines of `room` hundredths of an em.
pub(crate) fn paragraph(text: &str, room: usize) -> String {
    flowing(&Cell::from(text), room)
}

/// The file with this preamble and body, and with the fonts that the names in the body need.
pub(crate) fn whole_file(preamble: &str, body: &str) -> String {
    format!(
        "{preamble}{NAMES}{}\\begin{{document}}\n\\begin{{names}}\n{body}\\end{{names}}\n\\end{{document}}\n",
        scripts(body)
    )
}

fn field((name, value): &(String, Cell)) -> String {
    let value = if value.is_empty() { r"\answer".into() } else { flowing(value, FIELD_ROOM) };
    format!("\\field{{{}}} {value}\\par\n", escaped(name))
}

//! A page of headings, fields and tables, and the formats that it can be written in.

use super::block::Block;
use super::{Cell, Table, json, latex, markdown, printable, spreadsheet, terminal};

/// How a [`Document`] is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Aligned text, wrapped to the given width.
    Text {
        /// The width of the page, in a terminal's columns.
        width: usize,
        /// Whether bold, grey and colours are written, as ANSI codes.
        colour: bool,
    },
    /// GitHub's Markdown.
    Markdown,
    /// A whole LaTeX file, whose tables break across pages.
    Latex,
    /// The tables alone. Tables with the same headers are joined into one.
    Csv,
}

impl Format {
    /// Text of 100 columns without colour.
    pub const TEXT: Self = Self::Text { width: 100, colour: false };
}

/// What a command prints, before a format is chosen.
///
/// ```
/// use search_view::{Cell, Document, Format, Table};
///
/// let mut table = Table::new(["city", "km"]);
/// table.row(["北京".into(), Cell::number(0)]).row(["Москва".into(), Cell::number(5793)]);
/// let mut document = Document::new();
/// document.field("from", "北京").table(table);
///
/// assert_eq!(
///     document.render(Format::TEXT),
///     "from  北京\n\ncity      km\n──────  ────\n北京       0\nМосква  5793\n"
/// );
/// assert_eq!(document.render(Format::Csv), "city,km\n北京,0\nМосква,5793\n");
/// ```
#[derive(Clone, Debug, Default)]
pub struct Document {
    blocks: Vec<Block>,
}

impl Document {
    /// An empty document.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a heading.
    pub fn heading(&mut self, text: impl Into<Cell>) -> &mut Self {
        self.push(Block::Heading(text.into()))
    }

    /// Adds a paragraph.
    pub fn paragraph(&mut self, text: impl Into<Cell>) -> &mut Self {
        self.push(Block::Paragraph(text.into()))
    }

    /// Adds a named value. Fields that follow each other are lined up as one list.
    pub fn field(&mut self, name: &str, value: impl Into<Cell>) -> &mut Self {
        let field = (printable(name).into_owned(), value.into());
        if let Some(Block::Fields(fields)) = self.blocks.last_mut() {
            fields.push(field);
            return self;
        }
        self.push(Block::Fields(vec![field]))
    }

    /// Adds a table.
    pub fn table(&mut self, table: Table) -> &mut Self {
        self.push(Block::Table(table))
    }

    /// Adds lines that are never wrapped, in a font of fixed width.
    pub(super) fn verbatim(
        &mut self,
        lines: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> &mut Self {
        let lines = lines.into_iter().map(|line| printable(line.as_ref()).into_owned());
        self.push(Block::Verbatim(lines.collect()))
    }

    /// Adds all of another document.
    pub fn append(&mut self, other: Self) -> &mut Self {
        self.blocks.extend(other.blocks);
        self
    }

    /// The document as text in this format, each line ended by a newline.
    pub fn render(&self, format: Format) -> String {
        match format {
            Format::Text { width, colour } => terminal::render(&self.blocks, width, colour),
            Format::Markdown => markdown::render(&self.blocks),
            Format::Latex => latex::render(&self.blocks),
            Format::Csv => spreadsheet::render(&self.blocks),
        }
    }

    /// For the crates of this workspace: its headings, paragraphs, fields and tables as JSON.
    #[doc(hidden)]
    pub fn blocks(&self) -> serde_json::Value {
        json::render(&self.blocks)
    }

    fn push(&mut self, block: Block) -> &mut Self {
        self.blocks.push(block);
        self
    }
}

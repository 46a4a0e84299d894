//! Rows of cells under headers.

use super::Cell;

/// A table, to be put in a [`Document`](super::Document), which has an example.
#[derive(Clone, Debug)]
pub struct Table {
    pub(super) headers: Vec<String>,
    pub(super) rows: Vec<Row>,
    /// How many of the last columns may be moved beneath their row when the page is too narrow.
    pub(super) movable: usize,
    /// Which columns are left empty, with room to write their cells in by hand.
    pub(super) blank: Vec<bool>,
    /// Whether a first cell that does not fit in its column gets a line of its own, above its row.
    pub(super) keeps_names_whole: bool,
}

#[derive(Clone, Debug)]
pub(super) enum Row {
    /// As many cells as there are headers.
    Cells(Vec<Cell>),
    /// A line across all columns that heads the rows below it.
    Section(Cell),
}

impl Table {
    /// A table with these headers and no rows.
    pub fn new(headers: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let headers = headers.into_iter().map(|h| super::printable(h.as_ref()).into()).collect();
        Self { headers, rows: Vec::new(), movable: 0, blank: Vec::new(), keeps_names_whole: false }
    }

    /// Adds a row. Missing cells are empty, and cells past the last header are dropped.
    pub fn row(&mut self, cells: impl IntoIterator<Item = Cell>) -> &mut Self {
        let cells = cells.into_iter().chain(std::iter::repeat_with(Cell::default));
        self.rows.push(Row::Cells(cells.take(self.headers.len()).collect()));
        self
    }

    /// Lets the last `columns` columns move beneath their row when the page is too narrow for them.
    pub fn movable(&mut self, columns: usize) -> &mut Self {
        self.movable = columns.min(self.headers.len().saturating_sub(1));
        self
    }

    pub(super) fn section(&mut self, heading: impl Into<Cell>) {
        self.rows.push(Row::Section(heading.into()));
    }

    pub(super) fn cell_rows(&self) -> impl Iterator<Item = &[Cell]> + Clone {
        self.rows.iter().filter_map(|row| match row {
            Row::Cells(cells) => Some(cells.as_slice()),
            Row::Section(_) => None,
        })
    }

    pub(super) fn column(&self, column: usize) -> impl Iterator<Item = &Cell> + Clone {
        self.cell_rows().filter_map(move |cells| cells.get(column))
    }

    pub(super) fn holds_numbers(&self, column: usize) -> bool {
        let mut filled = self.column(column).filter(|cell| !cell.is_empty()).peekable();
        filled.peek().is_some() && filled.all(|cell| cell.is_number)
    }

    pub(super) fn is_blank(&self, column: usize) -> bool {
        self.blank.get(column) == Some(&true)
    }

    pub(super) fn is_exercise(&self) -> bool {
        self.blank.contains(&true)
    }
}

//! The formatting options that path traces and game traces share.

use super::words::shortened;
use super::{Cell, Column, Table};

/// Which end of OPEN is taken next. Books write a queue one way and a stack the other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum OpenOrder {
    /// The next to pop is on the left.
    #[default]
    NextFirst,
    /// The next to pop is on the right.
    NextLast,
}

/// The options for formatting the rows of a table.
pub(super) struct Style<'a> {
    pub(super) columns: &'a [Column],
    pub(super) open_order: OpenOrder,
    pub(super) blank: bool,
    /// The most items shown of one list.
    pub(super) items: usize,
    /// Whether it is for a spreadsheet, whose cells are neither indented nor wrapped.
    pub(super) is_sheet: bool,
    /// The label in an extra first column, which identifies this search.
    pub(super) search: Option<&'a str>,
}

impl Style<'_> {
    pub(super) fn has(&self, column: Column) -> bool {
        self.columns.contains(&column)
    }

    /// Adds a row, asking for the cell of each column.
    pub(super) fn row(&self, table: &mut Table, cell: impl Fn(Column) -> Cell) {
        let cells = self.columns.iter().map(|&column| cell(column));
        table.row(self.search.map(Cell::label).into_iter().chain(cells));
    }

    /// The first items of a list, and then the number of the rest; or all that from right to left.
    /// The list has `left_out` more items than are given.
    pub(super) fn list(
        &self,
        items: impl ExactSizeIterator<Item = String>,
        left_out: usize,
        mirrored: bool,
    ) -> Cell {
        let length = items.len() + left_out;
        let mut shown = shortened(items, length, self.items);
        if mirrored {
            shown.reverse();
        }
        if self.is_sheet { Cell::label(shown.join(", ")) } else { Cell::list(shown) }
    }

    /// The first lines of a cell, and then the number of the rest.
    pub(super) fn stack(&self, lines: impl Iterator<Item = Cell>, length: usize) -> Cell {
        let rest = shortened([], length.saturating_sub(self.items), 0);
        Cell::stack(lines.take(self.items).chain(rest.into_iter().map(Cell::label)))
    }
}

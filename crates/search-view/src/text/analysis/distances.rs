//! What `explore --distances` prints.

use search_spec::internal::{Distance, Distances};

use super::stopped;
use crate::text::words::number;
use crate::text::{Cell, Document, Format, Table};

/// CSV is formatted this many rows at a time, so that a long table takes little memory.
const ROWS_AT_ONCE: usize = 4096;

/// A table of each state with its cost from the start.
pub fn distances(found: &Distances) -> Document {
    let mut page = Document::new();
    if let Some(limit) = found.stopped {
        page.field("status", stopped(limit, "only the nearest states are listed"));
    }
    page.table(table(&found.rows));
    page
}

/// The same table as CSV, in parts to be printed one after the other.
pub fn distances_csv(found: &Distances) -> impl Iterator<Item = String> {
    let csv = |rows| Document::new().table(table(rows)).render(Format::Csv);
    let header = csv(&[]);
    let length = header.len();
    let parts = found.rows.chunks(ROWS_AT_ONCE).map(move |rows| csv(rows).split_off(length));
    [header].into_iter().chain(parts)
}

fn table(rows: &[Distance]) -> Table {
    let mut table = Table::new(["state", "cost"]);
    for row in rows {
        table.row([Cell::label(&row.state), Cell::number(number(row.cost))]);
    }
    table
}

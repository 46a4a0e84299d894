//! CSV that a spreadsheet opens without running any of it.

use itertools::Itertools;

use super::Cell;
use super::block::Block;
use super::cell::Line;

pub(super) fn render(blocks: &[Block]) -> String {
    // Writing text to memory cannot fail.
    write(blocks).ok().and_then(|bytes| String::from_utf8(bytes).ok()).unwrap_or_default()
}

fn write(blocks: &[Block]) -> csv::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut writer = csv::WriterBuilder::new().flexible(true).from_writer(&mut bytes);
    let mut headers = None;
    for block in blocks {
        let Block::Table(table) = block else { continue };
        if headers.replace(&table.headers) != Some(&table.headers) {
            writer.write_record(table.headers.iter().map(|header| field(&Cell::label(header))))?;
        }
        for cells in table.cell_rows() {
            let fields = cells.iter().enumerate().map(|(column, cell)| {
                if table.is_blank(column) { String::new() } else { field(cell) }
            });
            writer.write_record(fields)?;
        }
    }
    writer.flush()?;
    drop(writer);
    Ok(bytes)
}

/// Text that a spreadsheet would take for a formula gets the apostrophe that marks it as text.
fn field(cell: &Cell) -> String {
    let text = cell.lines.iter().map(Line::text).join("; ");
    let text = if cell.is_number { text.replace('∞', "inf") } else { text };
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    let is_number = cell.is_number && text.parse::<f64>().is_ok_and(f64::is_finite);
    if is_formula && !is_number { format!("'{text}") } else { text }
}

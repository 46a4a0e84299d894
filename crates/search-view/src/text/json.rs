//! Writes a document as JSON, from which a web page can build its own elements.

use serde_json::{Value, json};

use super::block::Block;
use super::table::Row;
use super::{Cell, left_to_right};

pub(super) fn render(blocks: &[Block]) -> Value {
    let block = |block: &Block| match block {
        Block::Heading(text) => json!({ "heading": cell(text) }),
        Block::Paragraph(text) => json!({ "paragraph": cell(text) }),
        Block::Fields(fields) => {
            let fields = fields.iter().map(|(name, value)| json!([name, cell(value)]));
            json!({ "fields": fields.collect::<Value>() })
        }
        Block::Table(table) => {
            let rows = table.rows.iter().map(|row| match row {
                Row::Cells(cells) => json!({ "cells": cells.iter().map(cell).collect::<Value>() }),
                Row::Section(heading) => json!({ "section": cell(heading) }),
            });
            let numbers = (0..table.headers.len()).map(|column| table.holds_numbers(column));
            let (rows, numbers): (Value, Value) = (rows.collect(), numbers.collect());
            json!({ "headers": table.headers, "numbers": numbers, "rows": rows })
        }
        Block::Verbatim(lines) => json!({ "verbatim": lines.join("\n") }),
    };
    blocks.iter().map(block).collect()
}

fn cell(cell: &Cell) -> Value {
    let lines = cell.lines.iter().map(|line| {
        let tone = format!("{:?}", line.tone).to_lowercase();
        json!({ "text": left_to_right(&line.text()), "tone": tone })
    });
    lines.collect()
}

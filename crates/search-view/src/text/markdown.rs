//! Writes a document as GitHub's Markdown.

use itertools::Itertools;

use super::block::Block;
use super::cell::Line;
use super::table::Row;
use super::{Cell, Table, left_to_right};

pub(super) fn render(blocks: &[Block]) -> String {
    let mut blocks = blocks.iter().map(|block| match block {
        Block::Heading(cell) => {
            // A title is one phrase, so it keeps its own direction.
            format!("## {}\n", cell.lines.iter().map(|line| escaped(&line.text())).join("<br>"))
        }
        Block::Paragraph(cell) => paragraph(cell),
        Block::Fields(fields) => {
            let line = |(name, value): &(String, Cell)| {
                format!("- **{}:** {}", escaped(name), inline(value)).trim_end().to_owned() + "\n"
            };
            fields.iter().map(line).collect()
        }
        Block::Table(table) => grid(table),
        Block::Verbatim(lines) => {
            let runs = lines.iter().flat_map(|line| line.split(|c| c != '`')).map(str::len);
            let fence = "`".repeat(runs.fold(2, usize::max) + 1);
            format!("{fence}text\n{}\n{fence}\n", lines.join("\n"))
        }
    });
    blocks.join("\n")
}

/// At the start of a line, a dash or a number with a stop would begin a list.
fn paragraph(cell: &Cell) -> String {
    let text = inline(cell);
    let text = text.trim_start();
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let guard = if rest.starts_with(['-', '+', '.', ')']) { "\\" } else { "" };
    format!("{}{guard}{rest}\n", &text[..text.len() - rest.len()])
}

fn grid(table: &Table) -> String {
    let line = |cells: Vec<String>| format!("| {} |\n", cells.join(" | "));
    let columns = 0..table.headers.len();
    let rules = columns.clone().map(|i| if table.holds_numbers(i) { "---:" } else { "---" }.into());
    let mut text = line(table.headers.iter().map(|header| escaped(header)).collect());
    text += &line(rules.collect());
    for row in &table.rows {
        let cells = columns.clone().map(|column| match row {
            Row::Section(heading) if column == 0 => format!("**{}**", inline(heading)),
            Row::Cells(cells) if !table.is_blank(column) => inline(&cells[column]),
            _ => String::new(),
        });
        text += &line(cells.collect());
    }
    text
}

fn inline(cell: &Cell) -> String {
    let text = |line: &Line| {
        let tabs = line.tabs.iter().map(|tab| left_to_right(tab));
        tabs.chain(line.words.iter().map(Into::into)).filter(|part| !part.is_empty()).join(" ")
    };
    cell.lines.iter().map(|line| escaped(&left_to_right(&text(line)))).join("<br>")
}

fn escaped(text: &str) -> String {
    let mut safe = String::new();
    let padded = [' '].into_iter().chain(text.chars()).chain([' ']);
    for (before, character, after) in padded.tuple_windows() {
        match character {
            // Markdown shows several spaces as one, and none at either end.
            ' ' if before == ' ' || after == ' ' => safe.push_str("&nbsp;"),
            '<' => safe.push_str("&lt;"),
            '>' => safe.push_str("&gt;"),
            '&' => safe.push_str("&amp;"),
            // Brackets make a link, or define one, only with one of these after them.
            ']' if matches!(after, '(' | '[' | ':') => safe.push_str("\\]"),
            // Within a word an underscore does not mark emphasis.
            '_' if before.is_alphanumeric() && after.is_alphanumeric() => safe.push('_'),
            '\\' | '`' | '*' | '_' | '|' | '~' | '#' | '$' => safe.extend(['\\', character]),
            _ => safe.push(character),
        }
    }
    safe
}

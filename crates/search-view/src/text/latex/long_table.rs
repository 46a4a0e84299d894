//! A table that stays within the margins, and continues on the next page.

use itertools::Itertools;

use super::flow::{self, flowing};
use crate::text::layout::Layout;
use crate::text::table::Row;
use crate::text::wrap::GAP;
use crate::text::{Cell, Table, Tone};

/// About this many characters of the table's font fit across the page.
const PAGE: usize = 104;

/// Columns take their shares of the line in thousandths.
const ALL_SHARES: usize = 1000;

/// The line of 180 mm, and the margins and rules of one column, in hundredths of the table's 9 pt em.
const LINE_WIDTH: usize = 5690;
const PADDING: usize = 76;

/// A row cannot break across pages, so one of more lines than this is written as several.
const TALLEST_ROW: usize = 24;

pub(super) fn render(table: &Table) -> String {
    let layout = Layout::new(table, PAGE);
    let headers = table.headers.iter().map(|it| Cell::label(it).tone(Tone::Strong)).collect_vec();
    let shares = shares(table, &layout, &headers);
    let (beside, total) = (shares.len(), shares.iter().sum::<usize>());
    let room = |column| {
        (shares.get(column).unwrap_or(&total) * LINE_WIDTH / ALL_SHARES).saturating_sub(PADDING)
    };
    let headers = headers.iter().enumerate().map(|(i, it)| flowing(it, room(i))).collect_vec();

    let mut columns = shares.iter().enumerate().map(|(column, share)| {
        format!("{}{{{share}}}", if table.holds_numbers(column) { 'R' } else { 'L' })
    });
    let mut lines = vec![
        format!("\\begin{{longtable}}{{|{}|}}", columns.join("|")),
        format!("\\hline {} \\\\ \\hline\\hline\\endhead", headers[..beside].join(" & ")),
    ];
    let across = |text: &str| format!("\\multicolumn{{{beside}}}{{|L{{{total}}}|}}{{{text}}}");
    let blanks = (0..headers.len()).map(|column| {
        let lines = table.is_blank(column).then(|| layout.writing_room(column));
        lines.map(|lines| vec![(format!("\\room{{{lines}}}"), lines)])
    });
    let blanks = blanks.collect_vec();
    for row in &table.rows {
        let cells = match row {
            Row::Cells(cells) => cells,
            Row::Section(heading) => {
                let heading = flowing(&heading.clone().tone(Tone::Strong), room(beside));
                lines.push(across(&heading) + r" \\* \hline");
                continue;
            }
        };
        let pieces = cells.iter().zip(&blanks).enumerate().map(|(column, (cell, blank))| {
            blank.clone().unwrap_or_else(|| flow::pieces(cell, room(column), TALLEST_ROW))
        });
        let pieces = pieces.collect_vec();
        let (mut parts, mut height) = (Vec::new(), 0);
        for index in 0..pieces[..beside].iter().map(Vec::len).fold(1, usize::max) {
            let row = pieces[..beside].iter().map(|cell| cell.get(index));
            height += row.clone().flatten().map(|(_, height)| *height).max().unwrap_or(1);
            let mut row = row.map(|piece| piece.map_or("", |(source, _)| source));
            parts.push(format!("\\relax {}", row.join(" & ")));
        }
        for (header, pieces) in headers.iter().zip(&pieces).skip(beside) {
            for (source, lines) in pieces {
                height += lines;
                parts.push(across(&format!("{header}\\quad {source}")));
            }
        }
        // The parts of one row stay on one page, if they are sure to fit.
        let fits = table.is_exercise() || height <= TALLEST_ROW;
        lines.push(
            parts.join(if fits { " \\\\* \\hairline\n" } else { " \\\\ \\hairline\n" }) + r" \\",
        );
        lines.push(r"\hline".into());
    }
    lines.join("\n") + "\n\\end{longtable}\n"
}

/// The shares of the columns that stand side by side.
///
/// The layout counts characters, but letters differ in width. So each column is first widened to its
/// widest word. Then the columns with room to spare are narrowed, and last the widest ones.
fn shares(table: &Table, layout: &Layout<'_>, headers: &[Cell]) -> Vec<usize> {
    // Moved columns span the table, and handwriting needs room, so those tables fill the page.
    let fills = layout.widths.len() < headers.len() || table.is_exercise();
    let page = if fills { layout.total() } else { layout.total().max(PAGE * 4 / 5) } + GAP;
    let columns = layout.widths.iter().zip(headers).enumerate().map(|(column, (width, header))| {
        let cells = table.column(column).filter(|_| !table.is_blank(column));
        let widest = cells.chain([header]).map(flow::least_width).max().unwrap_or(0);
        let least = ((widest + PADDING) * ALL_SHARES).div_ceil(LINE_WIDTH).min(ALL_SHARES);
        (least.max((width + GAP) * ALL_SHARES / page), least)
    });
    let mut columns = columns.collect_vec();
    for _ in ALL_SHARES..columns.iter().map(|(share, _)| share).sum() {
        let roomiest =
            columns.iter_mut().max_by_key(|(share, least)| (share.saturating_sub(*least), *share));
        if let Some((share, _)) = roomiest {
            *share -= 1;
        }
    }
    columns.into_iter().map(|(share, _)| share).collect()
}

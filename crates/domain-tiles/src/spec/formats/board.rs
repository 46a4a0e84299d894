//! One board: its rows, or all its tiles on one line. Its size may stand above it, and a goal below.

use itertools::Itertools;
use search_spec::{Error, Source};

use super::lines::{self, Found, Words};
use crate::limits::MAX_CELLS;
use crate::spec::rows::is_row_end;

pub(super) fn read(file: &Source) -> Result<Found, Error> {
    let rows = lines::of(file).flat_map(|line| line.split(is_row_end)).map(lines::words);
    let rows = rows.filter(|row| !row.is_empty()).take(2 * MAX_CELLS + 3).collect_vec();
    let rows = with_empty_blank(file).unwrap_or(rows);
    // The size can look like a row, so the board is first read without one.
    let without_size = boards(file, &rows, None);
    let mut sizes = (1..=2).filter_map(|lines| Some((size(rows.get(..lines)?)?, &rows[lines..])));
    match sizes.next_back() {
        Some((size, below)) if without_size.is_err() && has_size_line(&rows, size) => {
            boards(file, below, Some(size))
        }
        _ => without_size,
    }
}

/// The cells between commas, if the only blank is an empty cell.
fn with_empty_blank(file: &Source) -> Option<Vec<Words<'_>>> {
    let rows = lines::of(file)
        .map(|line| line.split(',').map(str::trim).take(MAX_CELLS + 1).collect_vec());
    let rows = rows.take(MAX_CELLS + 1).collect_vec();
    let others = rows.iter().flatten().filter(|cell| !matches!(cell.parse::<u8>(), Ok(1..)));
    others.eq([&""]).then_some(rows)
}

/// The rows and the columns, if these lines hold one or two numbers.
fn size(lines: &[Words<'_>]) -> Option<[usize; 2]> {
    match lines.concat()[..] {
        [side] => Some([side.parse().ok()?; 2]),
        [rows, columns] => Some([rows.parse().ok()?, columns.parse().ok()?]),
        _ => None,
    }
}

/// In a board of two columns, the first row is a size only if the other rows agree with it.
fn has_size_line(lines: &[Words<'_>], [rows, columns]: [usize; 2]) -> bool {
    lines.iter().any(|line| line.len() != 2) || rows.saturating_mul(columns) == lines.len() * 2 - 2
}

fn boards(file: &Source, lines: &[Words<'_>], size: Option<[usize; 2]>) -> Result<Found, Error> {
    let tiles = lines.concat();
    let refuse = |message: String, help: &str| {
        let first = tiles.first().copied().unwrap_or(file.text());
        Err(lines::place(file, first, Error::new(message).help(help)))
    };
    let cells = size.map(|[rows, columns]| rows.saturating_mul(columns));
    let has_goal = match cells {
        Some(cells) if cells == tiles.len() => false,
        Some(cells) if cells.saturating_mul(2) == tiles.len() => true,
        Some(cells) => {
            let message = format!("the size gives {cells} cells, but there are {}", tiles.len());
            return refuse(message, "write each tile once, and 0 for the blank");
        }
        None => {
            let has_flat_board = lines.iter().any(|line| line.len() * 2 == tiles.len());
            (lines.len().is_multiple_of(2) || has_flat_board)
                && tiles.iter().unique().count() * 2 == tiles.len()
        }
    };
    let cells = tiles.len() / if has_goal { 2 } else { 1 };
    // A board on one line takes the shape of the other board, if that one has rows.
    let columns = match (lines.iter().find(|line| line.len() != cells), size) {
        (Some(row), _) => row.len(),
        (None, Some([_, columns])) => columns,
        (None, None) if cells.isqrt().pow(2) == cells => cells.isqrt(),
        (None, None) => {
            let message = format!("{cells} tiles on one line do not make a square");
            return refuse(message, "write each row of the board on its own line");
        }
    };
    let rows = lines
        .iter()
        .flat_map(|line| line.chunks(if line.len() == cells { columns } else { line.len() }));
    let rows = rows.collect_vec();
    let (mut start, mut goal) = rows.split_at(if has_goal { rows.len() / 2 } else { rows.len() });
    if has_goal && tiles.first().is_some_and(|first| lines::begins_with_goal(file, first)) {
        (start, goal) = (goal, start);
    }
    let start = lines::board(file, start)?;
    let (goal, reason) = if has_goal {
        (lines::board(file, goal)?, "which the file gives")
    } else {
        (start.in_order(), "with the blank last")
    };
    Ok((vec![(String::new(), start)], goal, reason))
}

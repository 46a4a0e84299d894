//! Warnings for spaces and empty lines, which change a maze but are hard to see.

use itertools::Itertools;

use super::keys::Keys;
use crate::drawing::Drawing;

/// A row that an editor has trimmed, or an empty line that it has added.
pub(super) fn short_row(drawing: &Drawing<'_>, columns: usize, keys: &Keys) -> Option<String> {
    const HELP: &str = "set `short_rows` to \"floor\" or \"wall\" to say what missing cells are";
    let is_short = |row: &&str| row.chars().count() < columns;
    let (row, line) =
        drawing.rows().find_position(is_short).filter(|_| keys.short_rows.is_none())?;
    Some(match drawing.rows().position(|row| row.trim().is_empty() && is_short(&row)) {
        Some(blank) => format!(
            "the rows differ in length: row {blank} is blank, and so is all floor; remove the \
             line, or {HELP}"
        ),
        None => format!(
            "the rows differ in length: row {row} has {} of {columns} cells, and the rest are \
             floor; {HELP}",
            line.chars().count(),
        ),
    })
}

/// Spaces that are more likely layout than floor. A spec that sets `floor` has said which they are.
pub(super) fn spacing(drawing: &Drawing<'_>, keys: &Keys) -> Option<String> {
    let every_row = |test: fn(&str) -> bool| drawing.rows().all(test);
    let place = if keys.floor.is_some() {
        return None;
    } else if every_row(|row| row.starts_with(' ')) {
        "begins with a space"
    } else if every_row(|row| row.ends_with(' ')) {
        "ends with a space"
    } else if every_row(|row| row.chars().skip(1).step_by(2).all(|cell| cell == ' '))
        && drawing.rows().any(|row| row.contains(". ") || row.contains(" ."))
    {
        "has a space between each two characters"
    } else {
        return None;
    };
    Some(format!(
        "every row of the maze {place}, and a space is a cell of floor; remove such spaces, or \
         write them as `.`"
    ))
}

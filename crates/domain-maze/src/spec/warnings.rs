//! Warnings for spaces and empty lines, which change a maze but are hard to see.

use super::keys::Keys;
use crate::cells::Cells;

/// A row that an editor has trimmed, or an empty line that it has added.
pub(super) fn short_row(cells: &Cells, keys: &Keys) -> Option<String> {
    const HELP: &str = "set `short_rows` to \"floor\" or \"wall\" to say what missing cells are";
    let columns = cells.columns;
    let mut short = (0..cells.rows()).filter(|&row| cells.row(row).len() < columns);
    let row = short.clone().next().filter(|_| keys.short_rows.is_none())?;
    let is_blank =
        |&row: &usize| (0..cells.row(row).len()).all(|at| cells.get((row, at)) == Some(" "));
    Some(match short.find(is_blank) {
        Some(blank) => format!(
            "the rows differ in length: row {blank} is blank, and so is all floor; remove the \
             line, or {HELP}"
        ),
        None => format!(
            "the rows differ in length: row {row} has {} of {columns} cells, and the rest are \
             floor; {HELP}",
            cells.row(row).len(),
        ),
    })
}

/// Spaces that are more likely layout than floor. A spec that sets `floor` has said which they are.
pub(super) fn spacing(cells: &Cells, keys: &Keys) -> Option<String> {
    let is_space = |position| cells.get(position) == Some(" ");
    let mut rows = 0..cells.rows();
    let place = if keys.floor.is_some() {
        return None;
    } else if rows.clone().all(|row| is_space((row, 0))) {
        "begins with a space"
    } else if rows.all(|row| is_space((row, cells.row(row).len().saturating_sub(1)))) {
        "ends with a space"
    } else {
        return None;
    };
    Some(format!(
        "every row of the maze {place}, and a space is a cell of floor; remove such spaces, or \
         write them as `.`"
    ))
}

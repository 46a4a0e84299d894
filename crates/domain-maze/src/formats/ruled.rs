//! Tables with `|` between their cells, which look like mazes whose walls are `|`.

use itertools::Itertools;

use super::separated::{Known, is_cell};

pub(super) enum Table {
    Likely,
    /// Narrow corridors between long walls look the same.
    Possible,
}

/// Whether all rows have as many `|` with one cell between them, apart from lines such as `+---+`.
pub(super) fn table(rows: &[&str], known: &Known) -> Option<Table> {
    let is_rule = |row: &str| {
        let is_line = |part: &str| part.trim().chars().all(|it| "+-=:".contains(it));
        ["--", "==", "+-+", "|-|-"].iter().any(|line| row.contains(line))
            && row.split('|').all(is_line)
    };
    let rows = || rows.iter().copied().filter(|row| !is_rule(row));
    let has_edges = rows().all(|row| row.trim().starts_with('|') && row.trim().ends_with('|'));
    let cells = || rows().flat_map(|row| row.split('|')).map(str::trim);
    let bars = rows().map(|row| row.matches('|').count()).all_equal_value().ok()?;
    let inner_bars = bars.saturating_sub(if has_edges { 2 } else { 0 });
    if known.names_bar || inner_bars == 0 || rows().count() < 2 || !cells().all(is_cell) {
        return None;
    }
    let has_content = cells().any(|cell| known.is_drawn(cell) && !"+-".contains(cell));
    let is_likely =
        inner_bars > 1 && (has_edges || has_content) && rows().all(|row| !row.contains("||"));
    Some(if is_likely { Table::Likely } else { Table::Possible })
}

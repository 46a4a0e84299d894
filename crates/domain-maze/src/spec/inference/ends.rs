//! The rules for a start or a goal that has none of the default marks.

use super::border::gaps;
use crate::cells::Cells;
use crate::legend::{End, Legend, START};
use crate::maze::label;
use crate::tile_map::TileMap;
use crate::{Position, Tile};

const OTHER_START_MARKS: &str = "sa";
const OTHER_GOAL_MARKS: &str = "EFgefb";

/// A usual mark for this end that is in exactly one cell, and that no key names.
pub(in crate::spec) fn other_mark(cells: &Cells, end: End, named: &Legend) -> Option<char> {
    let marks = if end.key == START.key { OTHER_START_MARKS } else { OTHER_GOAL_MARKS };
    marks.chars().find(|mark| {
        let name = mark.to_string();
        cells.symbols.iter().any(|symbol| symbol.name == name && symbol.count == 1)
            && !named.contains_key(&name)
    })
}

/// Gives the missing ends the gaps in the outer wall, from the top, if there are just as many.
pub(in crate::spec) fn fill_from_gaps(
    tiles: &TileMap,
    ends: [(End, &mut Option<Vec<Position>>); 2],
    notes: &mut Vec<String>,
) {
    if ends.iter().all(|(_, found)| found.is_some()) {
        return;
    }
    let is_wall = |cell| tiles.get(cell) == Some(Tile::Wall);
    let Some(mut gaps) = gaps((tiles.rows, tiles.columns), is_wall) else { return };
    let known = || ends.iter().flat_map(|(_, found)| found.iter().flatten());
    gaps.retain(|gap| !known().any(|end| gap.contains(end)));
    let missing: Vec<_> = ends.into_iter().filter(|(_, found)| found.is_none()).collect();
    if missing.len() == gaps.len() {
        for ((End { key, .. }, found), gap) in missing.into_iter().zip(gaps) {
            *found = Some(vec![gap[0]]);
            notes.push(format!(
                "the gap in the border at {} is read as the {key}; set `{key}` to confirm or \
                 change that",
                label(gap[0])
            ));
        }
    }
}

//! The outermost cells of a maze, and the gaps in its outer wall.

use itertools::Itertools;

use crate::Position;

/// A wider opening is not a gap in a wall, but a side without a wall.
const MAX_GAP_CELLS: usize = 3;

/// The gaps in the outer wall, each as its cells in order. `None` if there is no such wall, or if it
/// has more than two gaps.
pub(super) fn gaps(
    (rows, columns): (usize, usize),
    is_wall: impl Fn(Position) -> bool,
) -> Option<Vec<Vec<Position>>> {
    if rows < 3 || columns < 3 {
        return None;
    }
    let (bottom, right) = (rows - 1, columns - 1);
    let top_and_bottom = (0..columns).flat_map(|column| [(0, column), (bottom, column)]);
    let sides = (1..bottom).flat_map(|row| [(row, 0), (row, right)]);
    let open = top_and_bottom.chain(sides).filter(|&cell| !is_wall(cell));
    let open = open.take(2 * MAX_GAP_CELLS + 1).sorted().collect_vec();
    let mut gaps: Vec<Vec<Position>> = Vec::new();
    for &cell in &open {
        let touches = |other: &Position| cell.0.abs_diff(other.0) + cell.1.abs_diff(other.1) == 1;
        match gaps.iter_mut().find(|gap| gap.iter().any(touches)) {
            Some(gap) => gap.push(cell),
            None => gaps.push(vec![cell]),
        }
    }
    let is_mostly_wall = open.len() * 3 <= 2 * (bottom + right);
    (is_mostly_wall && gaps.len() <= 2 && gaps.iter().all(|gap| gap.len() <= MAX_GAP_CELLS))
        .then_some(gaps)
}

pub(super) fn is_corner((rows, columns): (usize, usize), (row, column): Position) -> bool {
    (row == 0 || row + 1 == rows) && (column == 0 || column + 1 == columns)
}

/// The cell one step away. Beyond the top or the left edge, it is far outside any maze.
pub(super) fn beside((row, column): Position, (down, right): (i32, i32)) -> Position {
    (row.wrapping_add_signed(down as isize), column.wrapping_add_signed(right as isize))
}

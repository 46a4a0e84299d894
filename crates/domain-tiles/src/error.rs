//! What can be wrong with a puzzle.

use crate::limits::MAX_CELLS;
use crate::moves::Move;

/// Why a [`Board`](crate::Board) or a [`Tiles`](crate::Tiles) puzzle could not be made.
///
/// Rows, columns and places in a list count from 0 in the fields, and from 1 in the messages.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The board has no cell.
    #[error("the board is empty")]
    Empty,
    /// A row differs in length from the first.
    #[error("row {} has length {length}, but row 1 has length {expected}", row + 1)]
    #[non_exhaustive]
    Ragged {
        /// The first such row.
        row: usize,
        /// Its length.
        length: usize,
        /// The length of the first row.
        expected: usize,
    },
    /// The board has more than 25 cells.
    #[error("the board has {cells} cells, and the limit is {MAX_CELLS}")]
    #[non_exhaustive]
    TooLarge {
        /// The number of cells.
        cells: usize,
    },
    /// A board of more than 16 cells was given to [`Tiles::new`](crate::Tiles::new).
    #[error("a board of {cells} cells does not fit in 64 bits: use `Tiles::wide`")]
    #[non_exhaustive]
    NeedsWide {
        /// The number of cells.
        cells: usize,
    },
    /// A number is too high for the board.
    #[error("there is no tile {tile} on a board of this size, and {} is missing", name(*missing))]
    #[non_exhaustive]
    NoSuchTile {
        /// The number.
        tile: u8,
        /// Its row and column.
        place: (usize, usize),
        /// The lowest number that the board lacks.
        missing: u8,
    },
    /// A number appears twice.
    #[error("{} appears twice, and {} is missing", name(*tile), name(*missing))]
    #[non_exhaustive]
    TileTwice {
        /// The number.
        tile: u8,
        /// The row and column of its second appearance.
        place: (usize, usize),
        /// The lowest number that the board lacks.
        missing: u8,
    },
    /// The start and the goal differ in rows or columns.
    #[error("the goal is {}×{}, but the start is {}×{}", goal.0, goal.1, start.0, start.1)]
    #[non_exhaustive]
    ShapesDiffer {
        /// The rows and columns of the start.
        start: (usize, usize),
        /// The rows and columns of the goal.
        goal: (usize, usize),
    },
    /// The list of moves is empty.
    #[error("the list of moves is empty")]
    NoMoves,
    /// A move is listed twice.
    #[error("the move `{repeated}` is listed twice")]
    #[non_exhaustive]
    MoveTwice {
        /// The move.
        repeated: Move,
        /// Its second place in the list.
        index: usize,
    },
    /// The board has more than 16 cells, which is too many for a pattern database.
    #[error(
        "a board of {cells} cells is too large for a pattern database: the limit is {}",
        crate::limits::MAX_PATTERN_CELLS
    )]
    #[non_exhaustive]
    TooLargeForPatterns {
        /// The number of cells.
        cells: usize,
    },
}

fn name(tile: u8) -> String {
    if tile == 0 { "the blank (0)".to_owned() } else { format!("tile {tile}") }
}

//! A checked arrangement of tiles.

use std::fmt;

use itertools::Itertools;

use crate::error::Error;
use crate::limits::MAX_CELLS;
use crate::moves::{Shape, byte};

/// A rectangle of up to 25 cells that holds each number from 0 once. 0 is the blank.
///
/// ```
/// use domain_tiles::Board;
///
/// let board = Board::new(&[[2, 8, 3], [1, 6, 4], [7, 0, 5]])?;
/// assert_eq!(board.to_string(), "2 8 3/1 6 4/7 0 5");
/// assert_eq!(board.in_order().to_string(), "1 2 3/4 5 6/7 8 0");
/// # Ok::<(), domain_tiles::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    pub(crate) shape: Shape,
    pub(crate) tiles: Vec<u8>,
}

impl Board {
    /// The board with these rows, from the top.
    ///
    /// # Errors
    ///
    /// If the rows are not a rectangle of 1 to 25 cells, or do not hold each number once.
    pub fn new(rows: &[impl AsRef<[u8]>]) -> Result<Self, Error> {
        let lengths = || rows.iter().map(|row| row.as_ref().len());
        let columns = lengths().next().unwrap_or(0);
        if let Some((row, length)) = lengths().find_position(|&length| length != columns) {
            return Err(Error::Ragged { row, length, expected: columns });
        }
        let shape = Shape { rows: rows.len(), columns };
        match shape.cells() {
            0 => return Err(Error::Empty),
            cells if cells > MAX_CELLS => return Err(Error::TooLarge { cells }),
            _ => {}
        }
        let tiles = rows.iter().flat_map(AsRef::as_ref).copied().collect_vec();
        if let Some(missing) = (0..byte(tiles.len())).find(|tile| !tiles.contains(tile)) {
            for (cell, &tile) in tiles.iter().enumerate() {
                let place = shape.place(cell);
                if usize::from(tile) >= tiles.len() {
                    return Err(Error::NoSuchTile { tile, place, missing });
                }
                if tiles[..cell].contains(&tile) {
                    return Err(Error::TileTwice { tile, place, missing });
                }
            }
        }
        Ok(Self { shape, tiles })
    }

    /// The usual goal for a board of this shape: 1, 2, … with the blank last.
    #[must_use]
    pub fn in_order(&self) -> Self {
        Self { shape: self.shape, tiles: (1..byte(self.tiles.len())).chain([0]).collect() }
    }

    /// The rows, from the top.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[u8]> {
        self.tiles.chunks(self.shape.columns)
    }

    /// Whether sliding tiles can turn this board into `other`, which has its shape. This is the
    /// parity test: it does not search.
    pub(crate) fn can_reach(&self, other: &Self) -> bool {
        if self.shape.is_line() {
            // Tiles in a line cannot pass each other.
            let is_tile = |tile: &&u8| **tile != 0;
            return self.tiles.iter().filter(is_tile).eq(other.tiles.iter().filter(is_tile));
        }
        // Each move is one exchange, and takes the blank one step.
        let homes = other.cells_by_tile();
        let targets = self.tiles.iter().map(|&tile| homes[usize::from(tile)]);
        let inversions = targets.tuple_combinations().filter(|(one, next)| one > next).count();
        inversions % 2 == self.shape.distance(self.cells_by_tile()[0], homes[0]) % 2
    }

    /// The cell of each tile, the blank first.
    pub(crate) fn cells_by_tile(&self) -> Vec<usize> {
        (0..self.tiles.len()).sorted_by_key(|&cell| self.tiles[cell]).collect()
    }
}

/// The label of a state: `2 8 3/1 6 4/7 0 5`.
impl fmt::Display for Board {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}", self.rows().map(|row| row.iter().format(" ")).format("/"))
    }
}

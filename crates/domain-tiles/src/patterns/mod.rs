//! Additive pattern databases (Korf and Felner's "disjoint" databases).

mod database;
mod table;

use std::sync::Arc;

pub(crate) use self::database::Builders;
use self::database::Database;
use crate::board::Board;
use crate::error::Error;
use crate::limits::MAX_PATTERN_CELLS as MAX_CELLS;
use crate::moves::Shape;
use crate::word::Word;

/// One goal's view of a shared database.
#[derive(Clone, Debug)]
pub(crate) struct Patterns {
    pub(crate) database: Arc<Database>,
    /// By cell and tile, what that tile at that cell adds to the keys of the board and of its
    /// mirror image. A key holds the cell of every tile, group after group.
    keys: Box<[[[u64; 2]; MAX_CELLS]; MAX_CELLS]>,
}

impl Patterns {
    pub(crate) fn new(goal: &Board) -> Result<Self, Error> {
        let (shape, cells) = (goal.shape, goal.shape.cells());
        if cells > MAX_CELLS {
            return Err(Error::TooLargeForPatterns { cells });
        }
        let blank = goal.cells_by_tile()[0];
        let database = Database::shared(shape, blank);
        let mirror = mirror(shape, blank);
        let mut keys = Box::new([[[0; 2]; MAX_CELLS]; MAX_CELLS]);
        for (slot, home) in database.homes().enumerate() {
            for cell in 0..cells {
                let key = (cell as u64) << (4 * slot);
                keys[cell][usize::from(goal.tiles[home])][0] = key;
                keys[mirror[cell]][usize::from(goal.tiles[mirror[home]])][1] = key;
            }
        }
        Ok(Self { database, keys })
    }

    /// The estimate, or `None` until [`Database::build`] has succeeded.
    #[inline]
    pub(crate) fn of<W: Word>(&self, state: W) -> Option<u32> {
        let mut keys = [0; 2];
        for (cell, by_tile) in self.keys.iter().enumerate() {
            let [direct, mirrored] = by_tile[state.tile(cell) % MAX_CELLS];
            keys = [keys[0] | direct, keys[1] | mirrored];
        }
        self.database.look_up(keys)
    }
}

/// The image of each cell in a mirror that leaves the blank's goal cell in place, or the cell itself if
/// there is no such mirror.
///
/// A board is as far from the goal as its image, with the tiles renamed to match. The image splits
/// the tiles into other groups, and so gives a second estimate from the same tables.
fn mirror(shape: Shape, blank: usize) -> Vec<usize> {
    let (bottom, right) = (shape.rows - 1, shape.columns - 1);
    let (blank_row, blank_column) = shape.place(blank);
    let image = |(row, column)| {
        if bottom == right && blank_row == blank_column {
            (column, row)
        } else if bottom == right && blank_row + blank_column == right {
            (right - column, right - row)
        } else if 2 * blank_column == right {
            (row, right - column)
        } else if 2 * blank_row == bottom {
            (bottom - row, column)
        } else {
            (row, column)
        }
    };
    (0..shape.cells()).map(|cell| shape.cell(image(shape.place(cell)))).collect()
}

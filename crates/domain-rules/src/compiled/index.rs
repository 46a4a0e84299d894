//! A number of its own for each state of a small puzzle, so that the engines need no hash table.

use crate::abstraction::Board;
use crate::packed::{Field, PackedTask};
use crate::task::Task;

/// With more numbers, most of them would stand for states that a search never meets.
const MOST_NUMBERS: usize = 1 << 22;

/// The orders of more cells than this are too many to number.
const MOST_CELLS: usize = 10;

/// The number has a digit for each variable. On a board that the moves only rearrange, a cell's digit
/// counts only the values that are not in an earlier cell.
#[derive(Debug)]
pub(super) struct Index {
    pub(super) len: usize,
    /// Each with what its digit is worth. The last cell of the board has no digit.
    cells: Vec<(Field, usize)>,
    others: Vec<(Field, usize)>,
}

impl Index {
    /// `None` if the states are too many.
    pub(super) fn new(task: &Task, packed: &PackedTask<u64>) -> Option<Self> {
        // Looking for a board takes time, so it is done only where a small one could be found.
        let may_be_small = task.sizes.iter().filter(|&&size| size > 1).count() <= 2 * MOST_CELLS
            && task.sizes.iter().all(|&size| size <= MOST_CELLS);
        let Board { cells, mirrors } =
            may_be_small.then(|| Board::find(task)).flatten().unwrap_or_default();

        let mut len = 1_usize;
        let mut digit = |variable: usize, values: usize| {
            let worth = len;
            len = len.saturating_mul(values);
            (packed.field(variable), worth)
        };
        let is_other = |it: &usize| !cells.contains(it) && !mirrors.contains(it);
        let others = (0..task.sizes.len()).filter(is_other).map(|it| digit(it, task.sizes[it]));
        let others = others.collect();
        let counts = (2..=cells.len()).rev();
        let cells = cells.iter().zip(counts).map(|(&cell, count)| digit(cell, count)).collect();
        (len <= MOST_NUMBERS).then_some(Self { len, cells, others })
    }

    #[inline(always)]
    pub(super) fn of(&self, state: u64) -> usize {
        let others =
            self.others.iter().map(|(field, worth)| usize::from(field.read(state)) * worth);
        let mut index = others.sum();
        // Hexadecimal digit v is the number of values below v that are not in an earlier cell.
        let mut lower: u64 = 0xFEDC_BA98_7654_3210;
        for (field, worth) in &self.cells {
            let shift = 4 * u32::from(field.read(state));
            index += (lower.wrapping_shr(shift) % 16) as usize * worth;
            lower = lower.wrapping_sub(0x1111_1111_1111_1110_u64.wrapping_shl(shift));
        }
        index
    }
}

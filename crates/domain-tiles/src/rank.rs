//! A perfect index of the boards that a small puzzle can reach.

use crate::word::Word;

/// Above this, a slot for every board (240 million for 12 cells) costs more than hashing saves.
const MAX_CELLS: usize = 10;

/// The number of indices, if the board is small enough to have them.
pub(crate) fn len(cells: usize) -> Option<usize> {
    (3..=MAX_CELLS).contains(&cells).then(|| (3..=cells).product())
}

/// The blank's cell, then the order of the tiles among all orders, as one mixed-radix number.
///
/// The order of the last two tiles is left out, since parity fixes it. So the index is one-to-one
/// only among boards that can reach each other.
#[inline(always)]
pub(crate) fn index<W: Word>(state: W, cells: usize) -> usize {
    // Digit t of `lower` is the number of tiles below t that have not been passed yet.
    let mut lower: u64 = 0xEDCB_A987_6543_2100;
    let blank = state.blank();
    let mut index = blank;
    for passed in 0..cells.saturating_sub(3) {
        let shift = 4 * state.tile(passed + usize::from(passed >= blank));
        index = index * (cells - 1 - passed) + ((lower >> shift) % 16) as usize;
        lower = lower.wrapping_sub(0x1111_1111_1111_1110 << shift);
    }
    index
}

//! A board packed into one integer.

use std::fmt::Debug;
use std::hash::Hash;

/// The integer that holds a state: `u64` for up to 16 cells, `u128` for up to 25.
///
/// Cells go row by row from the lowest bits up, at four bits each in a `u64` and five in a `u128`.
/// This trait cannot be implemented outside this crate.
pub trait Word: Packed + Copy + Eq + Hash + Debug + Send + Sync + 'static {}

/// Not exported, which seals `Word`.
pub trait Packed: Sized {
    fn pack(tiles: &[u8]) -> Self;

    fn tile(self, cell: usize) -> usize;

    /// The cell of the blank.
    fn blank(self) -> usize;

    /// The board after the tile at `cell` slides into `blank`.
    fn slide(self, cell: usize, blank: usize) -> Self;
}

macro_rules! word {
    ($word:ty, bits = $bits:literal, cells = $cells:literal) => {
        impl Word for $word {}

        impl Packed for $word {
            fn pack(tiles: &[u8]) -> Self {
                tiles.iter().rev().fold(0, |word, &tile| word << $bits | Self::from(tile))
            }

            #[inline(always)]
            fn tile(self, cell: usize) -> usize {
                ((self >> (cell * $bits)) % (1 << $bits)) as usize
            }

            #[inline(always)]
            fn blank(self) -> usize {
                const ONES: $word =
                    (<$word>::MAX >> (<$word>::BITS - $bits * $cells)) / ((1 << $bits) - 1);
                // Taking 1 from every cell sets the top bit of one that held 0. The borrow may
                // disturb the cells above it, and unused cells are 0 too, but the lowest is exact.
                let zeros = self.wrapping_sub(ONES) & !self & (ONES << ($bits - 1));
                (zeros.trailing_zeros() / $bits) as usize
            }

            #[inline(always)]
            fn slide(self, cell: usize, blank: usize) -> Self {
                let tile = self.tile(cell) as Self;
                self ^ (tile << (cell * $bits)) ^ (tile << (blank * $bits))
            }
        }
    };
}

word!(u64, bits = 4, cells = 16);
word!(u128, bits = 5, cells = 25);

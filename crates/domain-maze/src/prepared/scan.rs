//! Finds where a straight jump ends, 64 cells at a time.

use super::parts::Parts;
use crate::{Move, Position};

const WORD: usize = u64::BITS as usize;

/// Numbers the cells so that one straight move adds 1: line by line, in the direction of the move.
/// All four directions can then share the same code, with no branch between them.
#[derive(Clone, Copy)]
pub(super) struct Numbering {
    top_left: isize,
    per_row: isize,
    per_column: isize,
}

impl Numbering {
    pub(super) fn along(direction: Move, grid: &Parts<'_>) -> Self {
        let (rows, columns) = (grid.tiles.rows.cast_signed(), grid.tiles.columns.cast_signed());
        let (top_left, per_row, per_column) = match direction {
            Move::Up => (rows - 1, -1, rows),
            Move::Down => (0, 1, rows),
            Move::Left => (columns - 1, columns, -1),
            _ => (0, columns, 1),
        };
        Self { top_left, per_row, per_column }
    }

    #[inline(always)]
    pub(super) fn of(self, (row, column): Position) -> usize {
        let (row, column) = (row.cast_signed(), column.cast_signed());
        (self.top_left + row * self.per_row + column * self.per_column).cast_unsigned()
    }
}

/// A bit for each of 64 cells.
#[derive(Clone, Copy, Default)]
struct Block {
    /// The move cannot go on from the cell, or the cell has a forced move.
    stops: u64,
    forced: u64,
}

/// The cells in which jumps in one straight direction stop. The last cell of each line is one of them.
pub(super) struct Stops {
    numbering: Numbering,
    blocks: Vec<Block>,
}

impl Stops {
    /// With no cell marked yet.
    pub(super) fn new(direction: Move, grid: &Parts<'_>) -> Self {
        let blocks = vec![Block::default(); grid.masks.len().div_ceil(WORD)];
        Self { numbering: Numbering::along(direction, grid), blocks }
    }

    #[inline(always)]
    pub(super) fn mark(&mut self, cell: Position, is_blocked: bool, is_forced: bool) {
        let number = self.numbering.of(cell);
        let block = &mut self.blocks[number / WORD];
        block.stops |= u64::from(is_blocked | is_forced) << (number % WORD);
        block.forced |= u64::from(is_forced) << (number % WORD);
    }

    /// The steps to the first goal or cell with a forced move, unless a wall comes first. The first step
    /// must be legal. `goals` are in this direction's numbering, in rising order.
    #[inline(always)]
    pub(super) fn scan(&self, from: Position, goals: &[usize]) -> Option<usize> {
        let first = self.numbering.of(from) + 1;
        let mut index = first / WORD;
        let mut stops = self.blocks[index].stops & (u64::MAX << (first % WORD));
        while stops == 0 {
            index += 1;
            stops = self.blocks[index].stops;
        }
        let bit = stops.trailing_zeros() as usize;
        let to_stop = index * WORD + bit - first;
        let goal = match *goals {
            [only] => Some(only),
            _ => goals.get(goals.partition_point(|&goal| goal < first)).copied(),
        };
        match goal.map(|goal| goal.wrapping_sub(first)) {
            Some(to_goal) if to_goal <= to_stop => Some(to_goal + 1),
            _ => (self.blocks[index].forced >> bit & 1 == 1).then_some(to_stop + 1),
        }
    }
}

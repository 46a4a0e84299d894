//! The fewest moves that bring one group of tiles to its goal cells, from each placement.
//!
//! A *pattern* is the cells of the group's tiles, four bits each, and is its own index in the
//! table. Other tiles move for free, so the tables of disjoint groups can be added. They still
//! matter in one way: the blank can move only within the region that the group's
//! tiles leave it.

use std::hint::black_box;
use std::mem;

use crate::moves::{Move, Shape};

/// How many patterns are looked through between two calls of `poll`.
const STRIDE: usize = 1 << 16;

/// The bytes for each pattern that [`build`] needs beside the table itself.
pub(super) const WORKING_BYTES: usize = 3 * size_of::<u16>();

/// Sets of cells, a bit for each.
struct Cells {
    all: u32,
    columns: usize,
    not_leftmost: u32,
    not_rightmost: u32,
}

impl Cells {
    fn new(shape: Shape) -> Self {
        let with_neighbour = |side| {
            let cells = (0..shape.cells()).filter(|&cell| shape.neighbour(cell, side).is_some());
            cells.map(|cell| 1 << cell).sum()
        };
        Self {
            all: (1 << shape.cells()) - 1,
            columns: shape.columns,
            not_leftmost: with_neighbour(Move::Left),
            not_rightmost: with_neighbour(Move::Right),
        }
    }

    /// The neighbours of `cells`, and perhaps some bits past the last row.
    #[inline(always)]
    fn beside(&self, cells: u32) -> u32 {
        (cells >> self.columns)
            | (cells << self.columns)
            | ((cells & self.not_leftmost) >> 1)
            | ((cells & self.not_rightmost) << 1)
    }

    /// All that can be reached from `region` without entering `occupied`.
    #[inline(always)]
    fn flood(&self, mut region: u32, occupied: u32) -> u32 {
        loop {
            let grown = region | (self.beside(region) & self.all & !occupied);
            if grown == region {
                return region;
            }
            region = grown;
        }
    }
}

/// The length of the table for a group of `tiles` tiles.
pub(super) fn length(tiles: usize) -> usize {
    1 << (4 * tiles)
}

/// The number of ways to place `tiles` tiles on a board.
pub(super) fn placings(shape: Shape, tiles: usize) -> usize {
    (0..tiles).map(|placed| shape.cells() - placed).product()
}

/// Searches breadth first from the goal, where the tiles are at `homes` and the blank at `blank`.
///
/// `poll` is told how many patterns have their distance, and may stop the work. A pattern that
/// cannot reach the goal is left at 0.
pub(super) fn build<E>(
    shape: Shape,
    homes: &[usize],
    blank: usize,
    mut poll: impl FnMut(usize) -> Result<(), E>,
) -> Result<Box<[u8]>, E> {
    let cells = Cells::new(shape);
    let length = length(homes.len());
    let mut distances = vec![0; length].into_boxed_slice();
    // A layer holds, for each pattern, the cells where the blank has just arrived. Going through
    // it in order, not as a queue, turns scattered memory accesses into a few steady streams.
    let (mut layer, mut next) = (zeros(length), zeros(length));
    let mut seen = zeros(length);
    layer[homes.iter().rev().fold(0, |pattern, home| pattern << 4 | home)] = 1 << blank;

    let mut reached = 0;
    for distance in 0..=u8::MAX {
        let mut is_last = true;
        for (first, arrivals) in (0..).step_by(16).zip(layer.as_chunks_mut::<16>().0) {
            if first % STRIDE == 0 {
                poll(reached)?;
            }
            if *arrivals == [0; 16] {
                continue;
            }
            let fresh = |offset: usize| arrivals[offset] & !seen[first + offset];
            let waiting = (0..16).map(|offset| u32::from(fresh(offset) != 0) << offset).sum();
            for offset in members(waiting) {
                let pattern = first + offset;
                if seen[pattern] == 0 {
                    distances[pattern] = distance;
                    reached += 1;
                }
                let blanks = arrivals[offset] & !seen[pattern];
                seen[pattern] |= expand(&cells, homes.len(), pattern, blanks, &mut next);
                is_last = false;
            }
            *arrivals = [0; 16];
        }
        if is_last {
            break;
        }
        mem::swap(&mut layer, &mut next);
    }
    Ok(distances)
}

/// The zeros are really written. Fresh pages that are read first must be replaced when they are written,
/// and each replacement interrupts the threads that build other tables.
fn zeros(length: usize) -> Vec<u16> {
    std::iter::repeat_n(black_box(0), length).collect()
}

/// Slides each tile that a blank at one of `blanks` can get to. Returns where the blank can go.
#[inline(always)]
#[expect(clippy::cast_possible_truncation, reason = "the board has at most 16 cells")]
fn expand(cells: &Cells, tiles: usize, pattern: usize, blanks: u16, next: &mut [u16]) -> u16 {
    let placed = || (0..tiles).map(|tile| (4 * tile, (pattern >> (4 * tile)) % 16));
    let occupied = placed().map(|(_, cell)| 1 << cell).sum();
    let region = cells.flood(blanks.into(), occupied);
    for (shift, cell) in placed() {
        for target in members(cells.beside(1 << cell) & region) {
            next[pattern ^ ((cell ^ target) << shift)] |= 1 << cell;
        }
    }
    region as u16
}

/// The positions of the set bits, lowest first.
#[inline(always)]
fn members(mut bits: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

//! The heuristics, and the two that need no database.

use crate::board::Board;
use crate::moves::{Move, SLOTS, Shape, byte};
use crate::word::Word;

/// An estimate of the moves that remain. None counts the blank, and none overestimates.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "spec", derive(serde::Deserialize), serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Heuristic {
    /// The rows plus the columns between each tile and its place.
    #[default]
    Manhattan,
    /// The number of tiles that are out of place.
    Misplaced,
    /// The Manhattan distance, plus 2 for each tile that must step out of its row or column to let
    /// others pass.
    LinearConflict,
    /// The moves that each group of up to six tiles needs by itself, added up. For boards of up to
    /// 16 cells.
    ///
    /// The tables are built when an estimate is first asked for. They stay in memory (32 MiB for
    /// the 15-puzzle) and serve all threads and all puzzles of that shape whose goal has its blank
    /// in the same cell. Unlike the others, this heuristic is not always consistent.
    PatternDatabase,
    /// Always 0.
    Zero,
}

/// A heuristic that is a sum over the tiles, each by its own cell.
#[derive(Clone, Debug)]
pub(crate) struct TileSum {
    cells: usize,
    /// By cell and tile.
    terms: [[u8; SLOTS]; SLOTS],
    /// What a move adds to the sum, by the blank's cell, the move and the tile that slides.
    changes: [[[i8; SLOTS]; 4]; SLOTS],
}

impl TileSum {
    /// The sum that `heuristic` equals or is based on.
    pub(crate) fn new(goal: &Board, heuristic: Heuristic) -> Self {
        let shape = goal.shape;
        let term = |cell, home| match heuristic {
            Heuristic::Zero => 0,
            Heuristic::Misplaced => u8::from(cell != home),
            _ => byte(shape.distance(cell, home)),
        };
        let mut terms = [[0; SLOTS]; SLOTS];
        let mut changes = [[[0; SLOTS]; 4]; SLOTS];
        for (tile, home) in goal.cells_by_tile().into_iter().enumerate().skip(1) {
            for cell in 0..shape.cells() {
                terms[cell][tile] = term(cell, home);
                for direction in Move::ALL {
                    if let Some(from) = shape.neighbour(cell, direction) {
                        changes[cell][direction as usize][tile] =
                            term(cell, home).cast_signed() - term(from, home).cast_signed();
                    }
                }
            }
        }
        Self { cells: shape.cells(), terms, changes }
    }

    pub(crate) fn of<W: Word>(&self, state: W) -> u32 {
        (0..self.cells).map(|cell| u32::from(self.terms[cell][state.tile(cell)])).sum()
    }

    #[inline(always)]
    pub(crate) fn change(&self, blank: usize, direction: Move, tile: usize) -> i32 {
        self.changes[blank % SLOTS][direction as usize][tile % SLOTS].into()
    }
}

/// The moves that linear conflicts add to the Manhattan distance.
///
/// Tiles that are in the row where they belong cannot pass each other within it. Those that stay
/// must already be in order, and each of the others makes two vertical moves that its Manhattan
/// distance does not count. Columns add horizontal moves likewise. Counting 2 for each *pair* in
/// conflict would overestimate, since one tile that steps aside may end several conflicts.
#[derive(Clone, Debug)]
pub(crate) struct Conflicts {
    shape: Shape,
    /// The row and column where each tile belongs; for the blank, a place on no board.
    homes: [(usize, usize); SLOTS],
}

#[derive(Clone, Copy)]
enum Line {
    Row(usize),
    Column(usize),
}

impl Conflicts {
    pub(crate) fn new(goal: &Board) -> Self {
        let mut homes = [(SLOTS, SLOTS); SLOTS];
        for (tile, cell) in goal.cells_by_tile().into_iter().enumerate().skip(1) {
            homes[tile] = goal.shape.place(cell);
        }
        Self { shape: goal.shape, homes }
    }

    pub(crate) fn of<W: Word>(&self, state: W) -> u32 {
        let rows = (0..self.shape.rows).map(Line::Row);
        let columns = (0..self.shape.columns).map(Line::Column);
        rows.chain(columns).map(|line| u32::from(self.in_line(state, line))).sum()
    }

    /// The change from sliding `tile`. Only its goal line at right angles to the move is affected.
    pub(crate) fn change<W: Word>(&self, parent: W, direction: Move, tile: usize, child: W) -> i32 {
        let (row, column) = self.homes[tile % SLOTS];
        let line = match direction {
            Move::Up | Move::Down => Line::Row(row),
            Move::Left | Move::Right => Line::Column(column),
        };
        i32::from(self.in_line(child, line)) - i32::from(self.in_line(parent, line))
    }

    /// 2 for each tile of this line that is outside a longest subsequence in the right order.
    #[inline(always)]
    fn in_line<W: Word>(&self, state: W, line: Line) -> u8 {
        let Shape { rows, columns } = self.shape;
        let (first, step, length) = match line {
            Line::Row(row) => (row * columns, 1, columns),
            Line::Column(column) => (column, columns, rows),
        };
        // Patience sorting, with a bit for the top of each pile: a tile that covers another
        // does not lengthen the subsequence.
        let (mut tops, mut covered) = (0_u64, 0);
        for position in 0..length {
            let (row, column) = self.homes[state.tile(first + position * step) % SLOTS];
            let bit = match line {
                Line::Row(this) => u64::from(row == this) << column,
                Line::Column(this) => u64::from(column == this) << row,
            };
            let higher = tops & bit.wrapping_neg();
            covered += u8::from(higher != 0);
            tops ^= bit | (higher & higher.wrapping_neg());
        }
        2 * covered
    }
}

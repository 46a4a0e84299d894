//! Flood fill: a breadth-first search from one cell, for `reachable` and `distances`.
//!
//! Every kind of board numbers its cells from 0. A grid is treated as a flat board that is as wide
//! as its longest row.

use super::{Machine, position};
use crate::code::{Board, List, integer};
use crate::mistake::{Place, Result};

/// The marks of the cells that have no distance.
const FREE: i64 = -1;
const BLOCKED: i64 = -2;

/// The working space of a flood fill.
#[derive(Debug, Default)]
pub(super) struct Flood {
    /// For each cell, its distance from the start, or else `FREE` or `BLOCKED`.
    marks: Vec<i64>,
    queue: Vec<usize>,
    width: usize,
}

impl Flood {
    #[inline(always)]
    fn enter(&mut self, cell: usize, distance: i64) {
        if let Some(mark @ &mut FREE) = self.marks.get_mut(cell) {
            *mark = distance;
            self.queue.push(cell);
        }
    }

    #[inline(always)]
    fn enter_around(&mut self, cell: usize, distance: i64) {
        let column = cell % self.width;
        self.enter(cell.wrapping_sub(self.width), distance);
        self.enter(cell + self.width, distance);
        if column > 0 {
            self.enter(cell - 1, distance);
        }
        if column + 1 < self.width {
            self.enter(cell + 1, distance);
        }
    }
}

impl Machine<'_> {
    /// The arguments are the start, the board, the width of a flat board, and the blocked cells.
    pub(super) fn flood(
        &mut self,
        kind: Board,
        gives_distances: bool,
        arguments: [i64; 4],
        place: Place,
    ) -> Result<i64> {
        let mut flood = std::mem::take(&mut self.memory.flood);
        let result = self.fill(&mut flood, kind, arguments, place).and_then(|()| {
            if gives_distances {
                self.distances(&flood, kind, arguments[1].into(), place)
            } else {
                self.reached(&flood, kind, place)
            }
        });
        self.memory.flood = flood;
        result
    }

    fn fill(
        &mut self,
        flood: &mut Flood,
        kind: Board,
        arguments: [i64; 4],
        place: Place,
    ) -> Result<()> {
        let [start, board, width, blocked] = arguments;
        let (board, blocked) = (List::from(board), List::from(blocked));
        self.spend((board.len + blocked.len) as u64, place)?;
        self.mark_cells(flood, kind, board, width, place)?;
        for &cell in self.items(blocked) {
            if let Some(cell) = self.cell_number(cell, kind, board, flood.width, place)? {
                flood.marks[cell] = BLOCKED;
            }
        }
        let start = self.cell_number(start, kind, board, flood.width, place)?.ok_or_else(|| {
            place.advise("the start is not on the board", "cells, rows and columns count from 0")
        })?;
        flood.marks[start] = 0;
        flood.queue.clear();
        flood.queue.push(start);
        let mut next = 0;
        while let Some(&cell) = flood.queue.get(next) {
            let distance = flood.marks[cell] + 1;
            if kind == Board::Neighbours {
                let neighbours = List::from(self.item(board, cell));
                self.spend(neighbours.len as u64, place)?;
                for &neighbour in self.items(neighbours) {
                    flood.enter(position(board, neighbour, place)?, distance);
                }
            } else {
                flood.enter_around(cell, distance);
            }
            next += 1;
        }
        self.spend(next as u64, place)
    }

    /// Marks each cell of the board as free or blocked.
    fn mark_cells(
        &mut self,
        flood: &mut Flood,
        kind: Board,
        board: List,
        width: i64,
        place: Place,
    ) -> Result<()> {
        let mark = |is_free: &i64| if *is_free == 0 { BLOCKED } else { FREE };
        flood.marks.clear();
        match kind {
            Board::Neighbours => flood.marks.resize(board.len, FREE),
            Board::Flat if width < 1 => {
                return Err(place.mistake(format!("a board cannot have a width of {width}")));
            }
            Board::Flat => {
                flood.width = usize::try_from(width).map_or(board.len, |it| it.min(board.len));
                flood.marks.extend(self.items(board).iter().map(mark));
            }
            Board::Grid => {
                let lengths = self.items(board).iter().map(|row| List::from(*row).len);
                flood.width = lengths.max().unwrap_or(0);
                self.spend(board.len as u64 * flood.width as u64, place)?;
                for (index, &row) in self.items(board).iter().enumerate() {
                    flood.marks.extend(self.items(row.into()).iter().map(mark));
                    flood.marks.resize((index + 1) * flood.width, BLOCKED);
                }
            }
        }
        Ok(())
    }

    /// The number of a cell, or `None` if it is not on the board.
    #[inline(always)]
    fn cell_number(
        &self,
        cell: i64,
        kind: Board,
        board: List,
        width: usize,
        place: Place,
    ) -> Result<Option<usize>> {
        let inside = |index, list: List| usize::try_from(index).ok().filter(|it| *it < list.len);
        if kind != Board::Grid {
            return Ok(inside(cell, board));
        }
        let &[row, column] = self.items(cell.into()) else {
            return Err(place.advise("a cell of a grid is two numbers", "write `[row, column]`"));
        };
        Ok(inside(row, board)
            .and_then(|row| Some(row * width + inside(column, self.item(board, row).into())?)))
    }

    /// The set of the cells that have a distance.
    fn reached(&mut self, flood: &Flood, kind: Board, place: Place) -> Result<i64> {
        let mark = self.memory.pending.len();
        let cells = flood.marks.iter().enumerate().filter(|it| *it.1 >= 0).map(|it| it.0);
        if kind == Board::Grid {
            for cell in cells {
                let pair = [cell / flood.width, cell % flood.width].map(integer);
                let pair = self.build(2, place, |_, side| Ok(pair[side]))?;
                self.memory.pending.push(pair);
            }
        } else {
            self.memory.pending.extend(cells.map(integer));
        }
        Ok(self.finish_list(mark))
    }

    /// The distance of each cell or -1, in the shape of the board.
    fn distances(&mut self, flood: &Flood, kind: Board, board: List, place: Place) -> Result<i64> {
        let row = |machine: &mut Self, first: usize, row: List| {
            machine.build(row.len as u64, place, |_, index| Ok(flood.marks[first + index].max(-1)))
        };
        if kind != Board::Grid {
            return row(self, 0, board);
        }
        self.build(board.len as u64, place, |machine, index| {
            row(machine, index * flood.width, machine.item(board, index).into())
        })
    }
}

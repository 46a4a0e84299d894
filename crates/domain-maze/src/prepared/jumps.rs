//! The jumps of jump point search.
//!
//! A jump repeats one move until it reaches a *jump point*: a goal, a cell with a forced move, or a
//! cell from which a branch reaches a jump point. A jump that runs into a wall is dropped.
//!
//! The algorithm is from D. Harabor and A. Grastien, "Online Graph Pruning for Pathfinding on Grid
//! Maps" (2011).

use std::array;

use prefetch_index::prefetch_index;
use search_core::{Deadline, Decimal, Fault};

use super::parts::{Parts, poll};
use super::pruning::Onward;
use super::scan::{Numbering, Stops};
use crate::heuristic::diagonal_cost;
use crate::tile_map::WALL;
use crate::{Diagonals, Move, Position};

/// In the order of their numbers, which index [`Jumps::stops`].
const STRAIGHT: [Move; 4] = [Move::Up, Move::Down, Move::Left, Move::Right];

/// Why jump point search cannot be used on a grid.
#[derive(Clone, Copy, Debug, thiserror::Error)]
pub(crate) enum Unsuitable {
    #[error("it needs every cell to cost the same, and this maze has terrain of different costs")]
    Terrain,
    #[error("it needs a diagonal step to cost less than two straight steps, and here it does not")]
    TinyCost,
    #[error(
        "it needs all four straight moves, and all diagonal moves or none, but `moves` leaves some out"
    )]
    Moves,
}

/// For each straight move, the numbers that the goals have along it, in rising order.
#[derive(Clone, Debug)]
pub(crate) struct Goals([Vec<usize>; 4]);

impl Goals {
    pub(crate) fn new(grid: &Parts<'_>, goals: &(impl Iterator<Item = Position> + Clone)) -> Self {
        Self(STRAIGHT.map(|direction| {
            let numbering = Numbering::along(direction, grid);
            let mut numbers: Vec<_> = goals.clone().map(|goal| numbering.of(goal)).collect();
            numbers.sort_unstable();
            numbers
        }))
    }

    /// `cell` counts row by row, as the numbers along `Right` do.
    #[inline(always)]
    fn contain(&self, cell: usize) -> bool {
        match *self.0[Move::Right as usize] {
            [only] => only == cell,
            ref goals => goals.binary_search(&cell).is_ok(),
        }
    }
}

/// What makes jumps on one grid fast.
pub(crate) struct Jumps {
    /// For each move, by its number.
    onward: [Onward; 8],
    /// For each straight move, by its number.
    stops: [Stops; 4],
    /// Of a straight and of a diagonal step.
    costs: [Decimal; 2],
}

impl Jumps {
    /// The cost that all the cells share, if the grid suits jump point search.
    pub(super) fn step_cost(grid: &Parts<'_>) -> Result<Decimal, Unsuitable> {
        let count = grid.steps.all().len();
        if ![4, 8].contains(&count) || STRAIGHT.iter().any(|it| grid.bit(it.delta()) == 0) {
            return Err(Unsuitable::Moves);
        }
        if grid.costs.is_empty() {
            return Ok(Decimal::ONE);
        }
        let free = grid.tiles.kinds.iter().filter(|&&kind| kind != WALL);
        let mut costs = free.map(|&kind| grid.costs[usize::from(kind)][0]);
        let cost = costs.next().unwrap_or(Decimal::ONE);
        if costs.any(|other| other != cost) {
            Err(Unsuitable::Terrain)
        } else if count == 8 && diagonal_cost(cost) >= cost + cost {
            Err(Unsuitable::TinyCost)
        } else {
            Ok(cost)
        }
    }

    /// Two bits a cell for each direction.
    pub(super) fn bytes(grid: &Parts<'_>) -> usize {
        grid.masks.len()
    }

    /// `cost` is from [`Jumps::step_cost`].
    pub(super) fn new(grid: &Parts<'_>, cost: Decimal, deadline: &Deadline) -> Result<Self, Fault> {
        let (masks, columns) = (grid.masks, grid.tiles.columns);
        let rule = if grid.steps.all().len() == 4 { Diagonals::Never } else { grid.diagonals };
        let onward: [_; 8] = array::from_fn(|number| Onward::new(grid, rule, Move::ALL[number]));
        let mut stops = STRAIGHT.map(|direction| Stops::new(direction, grid));
        for (row, line) in masks.chunks_exact(columns).enumerate() {
            for (column, &here) in line.iter().enumerate() {
                let cell = row * columns + column;
                poll(deadline, cell)?;
                for (stops, onward) in stops.iter_mut().zip(&onward) {
                    let is_forced = onward.is_forced(mask_before(masks, cell, onward), here);
                    stops.mark((row, column), here & onward.ahead == 0, is_forced);
                }
            }
        }
        Ok(Self { onward, stops, costs: [cost, diagonal_cost(cost)] })
    }

    /// Calls `emit(move, jump point, cost)` for each jump from a cell that `arrival` has entered.
    #[inline(always)]
    pub(crate) fn leaving(
        &self,
        grid: &Parts<'_>,
        goals: &Goals,
        (cell, position): (usize, Position),
        arrival: Option<Move>,
        mut emit: impl FnMut(Move, usize, Decimal),
    ) {
        let here = grid.masks[cell];
        let moves = arrival.map_or(here, |arrival| {
            let onward = &self.onward[arrival as usize];
            onward.moves(mask_before(grid.masks, cell, onward), here)
        });
        for step in grid.steps.of(moves) {
            let onward = &self.onward[step.direction as usize];
            let length = match onward.branches {
                None => self.scan(position, step.direction, goals),
                Some(_) => self.walk(grid.masks, (cell, position), onward, goals),
            };
            if let Some(length) = length.map(usize::cast_signed) {
                let cost = self.costs[usize::from(step.diagonal)].millionths();
                // A cost that is too large stays finite, so that the engine reports it as an overflow.
                let cost = cost.saturating_mul(length as i64).min(i64::MAX - 1);
                let to = cell.wrapping_add_signed(length * step.offset as isize);
                prefetch_index(grid.masks, to.wrapping_add_signed(-onward.offset));
                emit(step.direction, to, Decimal::from_millionths(cost));
            }
        }
    }

    /// The steps to the next jump point, for a move that has no branches.
    #[inline(always)]
    fn scan(&self, from: Position, direction: Move, goals: &Goals) -> Option<usize> {
        self.stops[direction as usize].scan(from, &goals.0[direction as usize])
    }

    /// The same for a move that has branches, which are scanned at each step.
    fn walk(
        &self,
        masks: &[u8],
        (mut cell, (mut row, mut column)): (usize, Position),
        onward: &Onward,
        goals: &Goals,
    ) -> Option<usize> {
        let (branches, mut before, mut length) = (onward.branches?, masks[cell], 0);
        while before & onward.ahead != 0 {
            cell = cell.wrapping_add_signed(onward.offset);
            row = row.wrapping_add_signed(onward.delta.0);
            column = column.wrapping_add_signed(onward.delta.1);
            length += 1;
            let here = masks[cell];
            if onward.is_forced(before, here) || goals.contain(cell) {
                return Some(length);
            }
            for (side, bit) in branches {
                if here & bit != 0 && self.scan((row, column), side, goals).is_some() {
                    return Some(length);
                }
            }
            before = here;
        }
        None
    }
}

/// The mask of the cell from which a move enters `cell`. No jump comes in across an edge, so any mask
/// will do there.
#[inline(always)]
fn mask_before(masks: &[u8], cell: usize, onward: &Onward) -> u8 {
    masks.get(cell.wrapping_add_signed(-onward.offset)).map_or(0, |&mask| mask)
}

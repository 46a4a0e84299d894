//! A grid's moves, ready to apply to the number of a cell.

use search_core::Decimal;

use crate::Move;
use crate::heuristic::diagonal_cost;

#[derive(Clone, Copy)]
pub(crate) struct Step {
    pub(crate) direction: Move,
    pub(crate) diagonal: bool,
    /// What the move adds to a cell's number.
    pub(crate) offset: i32,
    /// What it costs on plain floor.
    pub(crate) cost: Decimal,
}

impl Step {
    fn new(direction: Move, columns: usize) -> Self {
        let ((down, right), diagonal) = (direction.delta(), direction.is_diagonal());
        let offset = down * i32::try_from(columns).unwrap_or(i32::MAX) + right;
        let cost = if diagonal { diagonal_cost(Decimal::ONE) } else { Decimal::ONE };
        Self { direction, diagonal, offset, cost }
    }
}

/// Up to eight steps.
#[derive(Clone, Copy)]
struct List {
    len: usize,
    padded: [Step; 8],
}

impl List {
    #[inline(always)]
    fn steps(&self) -> &[Step] {
        &self.padded[..self.len]
    }
}

/// Every subset of up to eight moves, as a list in their order. Bit `i` of a mask stands for move `i`.
#[derive(Clone)]
pub(crate) struct Steps {
    lists: Vec<List>,
}

impl Steps {
    pub(crate) fn new(moves: &[Move], columns: usize) -> Self {
        let mut lists = vec![List { len: 0, padded: [Step::new(Move::Up, columns); 8] }];
        for &direction in moves {
            // The subsets with this move are the subsets so far, each one longer.
            let (step, without) = (Step::new(direction, columns), lists.len());
            lists.extend_from_within(..);
            for list in &mut lists[without..] {
                list.padded[list.len] = step;
                list.len += 1;
            }
        }
        Self { lists }
    }

    #[inline(always)]
    pub(crate) fn of(&self, mask: u8) -> &[Step] {
        self.lists[usize::from(mask)].steps()
    }

    #[inline(always)]
    pub(crate) fn all(&self) -> &[Step] {
        self.lists.last().map_or(&[], List::steps)
    }
}

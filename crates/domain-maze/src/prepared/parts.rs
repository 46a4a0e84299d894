//! What the tables of a grid are built from.

use search_core::{Deadline, Decimal, Fault};

use crate::Diagonals;
use crate::steps::{Step, Steps};
use crate::tile_map::TileMap;

/// Long work looks at the clock once for this many cells.
const CELLS_BETWEEN_CHECKS: usize = 1 << 14;

/// The parts of a grid. A cell is its number, counting row by row.
#[derive(Clone, Copy)]
pub(crate) struct Parts<'a> {
    pub(crate) tiles: &'a TileMap,
    pub(crate) diagonals: Diagonals,
    pub(crate) steps: &'a Steps,
    /// For each cell, a bit for each of `steps` that is legal from it.
    pub(crate) masks: &'a [u8],
    /// The straight and the diagonal cost of entering each kind of cell; empty without terrain.
    pub(crate) costs: &'a [[Decimal; 2]],
}

impl Parts<'_> {
    /// The bit in a mask of the move that changes the row and the column so. 0 if there is no such move.
    pub(super) fn bit(&self, delta: (i32, i32)) -> u8 {
        let place = self.steps.all().iter().position(|step| step.direction.delta() == delta);
        place.map_or(0, |place| 1 << place)
    }

    /// Whether the opposite of each move is a move too.
    pub(super) fn has_reversible_moves(&self) -> bool {
        let mut deltas = self.steps.all().iter().map(|step| step.direction.delta());
        deltas.all(|(down, right)| self.bit((-down, -right)) != 0)
    }

    /// Each legal step from `cell`, with the cell that it enters.
    #[inline(always)]
    pub(super) fn leaving(&self, cell: usize) -> impl Iterator<Item = (&Step, usize)> {
        let entered = move |step: &Step| cell.wrapping_add_signed(step.offset as isize);
        self.steps.of(self.masks[cell]).iter().map(move |step| (step, entered(step)))
    }
}

/// Checks the deadline now and then, for a count that rises by one for each cell.
#[inline(always)]
pub(super) fn poll(deadline: &Deadline, count: usize) -> Result<(), Fault> {
    if (count + 1).is_multiple_of(CELLS_BETWEEN_CHECKS) { deadline.check() } else { Ok(()) }
}

//! The directions in which jump point search goes on from a cell.
//!
//! Of several equally cheap paths, it follows only the one that takes its diagonal steps first; with
//! four directions, the one that takes its vertical steps first. The moves that continue such a path
//! on an empty grid are *natural*. A move is *forced* if a wall blocks the path that would otherwise
//! make it needless.

use std::array;

use super::parts::Parts;
use crate::{Diagonals, Move};

/// How a path may go on after one kind of move. Sets of moves are masks, as in [`Parts::masks`].
pub(super) struct Onward {
    /// The move itself.
    pub(super) ahead: u8,
    /// What the move adds to a cell's number.
    pub(super) offset: isize,
    /// What it adds to the row and to the column.
    pub(super) delta: (isize, isize),
    /// The two straight moves that branch off at every step, if there are any.
    pub(super) branches: Option<[(Move, u8); 2]>,
    natural: u8,
    /// The moves that are not forced if the cell before had them too.
    inherited: u8,
    /// The forced moves, for each mask without the inherited moves.
    forced: [u8; 256],
}

impl Onward {
    /// `rule` is `Never` if the grid has four moves.
    pub(super) fn new(grid: &Parts<'_>, rule: Diagonals, direction: Move) -> Self {
        let (down, right) = direction.delta();
        let branches = match direction {
            Move::Up | Move::Down if rule == Diagonals::Never => Some([Move::Left, Move::Right]),
            _ if direction.is_diagonal() => Some([
                if right < 0 { Move::Left } else { Move::Right },
                if down < 0 { Move::Up } else { Move::Down },
            ]),
            _ => None,
        };
        let branches = branches.map(|pair| pair.map(|side| (side, grid.bit(side.delta()))));
        let ahead = grid.bit((down, right));
        let natural = branches.iter().flatten().fold(ahead, |all, (_, bit)| all | bit);

        // Each side cell, with the diagonal move that passes it.
        let sides = if direction.is_diagonal() {
            [((-down, 0), (-down, right)), ((0, -right), (down, -right))]
        } else {
            [(right, down), (-right, -down)].map(|side| (side, (side.0 + down, side.1 + right)))
        };
        let sides = sides.map(|(side, past)| (grid.bit(side), grid.bit(past)));
        let cuts_corners = matches!(rule, Diagonals::OneWall | Diagonals::Always);
        let forced_by = |mask: u8, (side, past): (u8, u8)| match mask & side {
            // A path can cut the corner of the wall beside it.
            0 if cuts_corners => mask & past,
            // A wall beside the path has just ended.
            1.. if !cuts_corners && branches.is_none() => side | past,
            _ => 0,
        };
        let forced = array::from_fn(|mask| {
            let mask = u8::try_from(mask).unwrap_or(0);
            forced_by(mask, sides[0]) | forced_by(mask, sides[1])
        });
        let inherited = if cuts_corners { 0 } else { u8::MAX };
        let offset = down as isize * grid.tiles.columns.cast_signed() + right as isize;
        Self {
            ahead,
            offset,
            delta: (down as isize, right as isize),
            branches,
            natural,
            inherited,
            forced,
        }
    }

    /// Whether a move is forced in a cell with the mask `here`, entered from one with the mask `before`.
    #[inline(always)]
    pub(super) fn is_forced(&self, before: u8, here: u8) -> bool {
        self.forced(before, here) != 0
    }

    /// The legal moves that are natural or forced in such a cell.
    #[inline(always)]
    pub(super) fn moves(&self, before: u8, here: u8) -> u8 {
        (self.natural | self.forced(before, here)) & here
    }

    #[inline(always)]
    fn forced(&self, before: u8, here: u8) -> u8 {
        self.forced[usize::from(here & !(before & self.inherited))]
    }
}

//! Counts the small subtrees of IDA* with the Manhattan distance, where nearly all its visits are.
//!
//! A subtree without a goal has the same counts in any order of visits. So it is searched level by level,
//! with no branch that depends on a board, and the processor works on many boards at once.

use search_core::internal::{Subtree, SubtreeCounts};

use crate::heuristic::TileSum;
use crate::moves::{Move, SLOTS, Shape, byte};
use crate::word::Word;

/// A *detour* moves a tile away from its place, which adds 2 to f. A subtree that allows more than
/// this many is left to the engine, because the work is lost if it holds a goal.
const MOST_DETOURS: u32 = 2;
const WIDEST_LEVEL: usize = 1 << 12;

/// For each *arrival*, which is a cell of the blank and the move back from it: the other three moves.
#[derive(Clone)]
pub(crate) struct Subtrees {
    shape: Shape,
    ways: Box<[[Way; 3]; ARRIVALS]>,
}

const ARRIVALS: usize = 4 * SLOTS;

#[derive(Clone, Copy, Default)]
struct Way {
    /// One bit for each tile for which this move is a detour.
    detours: u32,
    cell: u8,
    arrival: u8,
    /// Whether the blank stays on the board.
    is_legal: bool,
}

#[derive(Clone, Copy)]
struct Node<W> {
    board: W,
    arrival: u8,
    detours_left: u8,
}

fn arrival(blank: usize, back: Move) -> u8 {
    byte(4 * blank + back as usize)
}

impl Subtrees {
    /// `manhattan` must be the Manhattan distance.
    pub(crate) fn new(shape: Shape, manhattan: &TileSum) -> Self {
        let mut ways = Box::new([[Way::default(); 3]; ARRIVALS]);
        for blank in 0..shape.cells() {
            let all = Move::ALL.map(|direction| {
                let Some(cell) = shape.neighbour(blank, direction) else { return Way::default() };
                let tiles =
                    (1..shape.cells()).filter(|&it| manhattan.change(blank, direction, it) > 0);
                let (detours, arrival) =
                    (tiles.map(|tile| 1 << tile).sum(), arrival(cell, direction.opposite()));
                Way { detours, cell: byte(cell), arrival, is_legal: true }
            });
            for (place, back) in Move::ALL.into_iter().enumerate() {
                ways[usize::from(arrival(blank, back))] = [1, 2, 3].map(|it| all[(place + it) % 4]);
            }
        }
        Self { shape, ways }
    }

    /// `None` if the subtree may be large, or holds the goal.
    #[inline(always)]
    pub(crate) fn count<W: Word>(&self, root: &Subtree<'_, W, u32>) -> Option<SubtreeCounts<u32>> {
        let detours = root.f_limit.checked_sub(root.g + root.h)? / 2;
        if detours > MOST_DETOURS { None } else { self.count_levels(root, detours) }
    }

    #[inline(never)]
    fn count_levels<W: Word>(
        &self,
        root: &Subtree<'_, W, u32>,
        detours: u32,
    ) -> Option<SubtreeCounts<u32>> {
        let (blank, came_from) = (root.state.blank(), Some(root.parent.blank()));
        let back =
            Move::ALL.into_iter().find(|&it| self.shape.neighbour(blank, it) == came_from)?;
        let (arrival, detours_left) = (arrival(blank, back), u8::try_from(detours).ok()?);
        let first = Node { board: *root.state, arrival, detours_left };
        let (mut level, mut next, mut width) = (vec![first; 256], vec![first; 256], 1);
        // A node's h is `moves_left`, less 2 for each detour that it has left.
        let (mut moves_left, mut lowest_h) = (root.h + 2 * detours, root.h);
        let (mut visited, mut tried) = (0, 0);
        while width > 0 {
            if next.len() < 3 * width {
                next.resize(6 * width, first);
            }
            let (mut kept, mut most_left) = (0, 0);
            for node in &level[..width] {
                let blank = usize::from(node.arrival / 4) % SLOTS;
                most_left = most_left.max(node.detours_left);
                for way in &self.ways[usize::from(node.arrival) % ARRIVALS] {
                    let cell = usize::from(way.cell);
                    let is_detour = way.detours >> (node.board.tile(cell) % SLOTS) & 1 == 1;
                    let (detours_left, is_over) =
                        node.detours_left.overflowing_sub(is_detour.into());
                    next[kept] = Node {
                        board: node.board.slide(cell, blank),
                        arrival: way.arrival,
                        detours_left,
                    };
                    kept += usize::from(way.is_legal) & usize::from(!is_over);
                    tried += u64::from(way.is_legal);
                }
            }
            lowest_h = lowest_h.min(moves_left - 2 * u32::from(most_left));
            if lowest_h == 0 || kept > WIDEST_LEVEL {
                return None;
            }
            (level, next, width, moves_left) = (next, level, kept, moves_left - 1);
            visited += kept as u64;
        }
        Some(SubtreeCounts {
            visited,
            // Each expansion also generates the move back.
            generated: tried + visited + 1,
            over: tried - visited,
            lowest_over: root.g + root.h + 2 * detours + 2,
            lowest_h,
        })
    }
}

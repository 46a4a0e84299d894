//! The puzzle as a search problem.

mod auto;

use std::convert::Infallible;
use std::fmt;
use std::sync::Arc;

use itertools::Itertools;
use search_core::internal::{Subtree, SubtreeCounts};
use search_core::{AnswerOf, AutoContext, Deadline, Fault, Problem};

use crate::board::Board;
use crate::error::Error;
use crate::heuristic::{Conflicts, Heuristic, TileSum};
use crate::moves::{Move, Shape, Slides, byte};
use crate::patterns::{Builders, Patterns};
use crate::rank;
use crate::subtrees::Subtrees;
use crate::word::Word;

/// A sliding-tile puzzle. Each state is one [`Word`], and each move costs 1.
///
/// ```
/// use domain_tiles::{Board, Heuristic, Move, Tiles};
/// use search_core::{Algorithm, Search};
///
/// let start = Board::new(&[[4, 1, 2], [0, 5, 3]])?;
/// let puzzle = Tiles::new(&start, &start.in_order())?
///     .with_moves(&[Move::Left, Move::Up, Move::Right, Move::Down])?
///     .with_heuristic(Heuristic::LinearConflict)?;
///
/// let outcome = Search::new(Algorithm::IdaStar).run(&puzzle)?;
/// let boards = outcome.solution().expect("solvable").states();
/// assert_eq!(puzzle.board(boards[1]).to_string(), "0 1 2/4 5 3");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Tiles<W = u64> {
    shape: Shape,
    start: W,
    goal: W,
    is_solvable: bool,
    /// Whether the blank may go in all four directions, so that the parity test is exact.
    has_all_moves: bool,
    forward: Slides,
    /// The opposite of each move.
    backward: Slides,
    sum: TileSum,
    estimate: Estimate,
    /// Only for the Manhattan distance.
    subtrees: Option<Subtrees>,
    /// Called while a search waits for the pattern database to be built, with the percentage that
    /// is done, and last with 100.
    pub(crate) progress: Option<Arc<dyn Fn(u8) + Send + Sync>>,
}

#[derive(Clone, Debug)]
enum Estimate {
    Sum,
    SumAndConflicts(Box<Conflicts>),
    Patterns(Patterns),
}

impl Tiles<u64> {
    /// A puzzle of up to 16 cells, with the Manhattan distance and the moves in their default order.
    ///
    /// # Errors
    ///
    /// If the boards differ in shape, or are so large that they need [`Tiles::wide`].
    pub fn new(start: &Board, goal: &Board) -> Result<Self, Error> {
        match start.shape.cells() {
            cells @ 17.. => Err(Error::NeedsWide { cells }),
            _ => Self::between(start, goal),
        }
    }
}

impl Tiles<u128> {
    /// [`Tiles::new`] for boards of up to 25 cells.
    ///
    /// # Errors
    ///
    /// If the boards differ in shape.
    pub fn wide(start: &Board, goal: &Board) -> Result<Self, Error> {
        Self::between(start, goal)
    }
}

impl<W: Word> Tiles<W> {
    fn between(start: &Board, goal: &Board) -> Result<Self, Error> {
        let shape = start.shape;
        if shape != goal.shape {
            let sides = |shape: Shape| (shape.rows, shape.columns);
            return Err(Error::ShapesDiffer { start: sides(shape), goal: sides(goal.shape) });
        }
        let sum = TileSum::new(goal, Heuristic::Manhattan);
        Ok(Self {
            shape,
            start: W::pack(&start.tiles),
            goal: W::pack(&goal.tiles),
            is_solvable: start.can_reach(goal),
            has_all_moves: true,
            forward: Slides::new(shape, &Move::ALL),
            backward: Slides::new(shape, &Move::ALL.map(Move::opposite)),
            subtrees: Some(Subtrees::new(shape, &sum)),
            sum,
            estimate: Estimate::Sum,
            progress: None,
        })
    }

    /// Sets the moves that are tried, in their order.
    ///
    /// # Errors
    ///
    /// If the list is empty or has a duplicate.
    pub fn with_moves(mut self, moves: &[Move]) -> Result<Self, Error> {
        if moves.is_empty() {
            return Err(Error::NoMoves);
        }
        if let Some(index) = (0..moves.len()).find(|&index| moves[..index].contains(&moves[index]))
        {
            return Err(Error::MoveTwice { repeated: moves[index], index });
        }
        self.has_all_moves = moves.len() == Move::ALL.len();
        self.forward = Slides::new(self.shape, moves);
        self.backward =
            Slides::new(self.shape, &moves.iter().map(|it| it.opposite()).collect_vec());
        Ok(self)
    }

    /// Sets the heuristic.
    ///
    /// # Errors
    ///
    /// If a pattern database is asked for on more than 16 cells.
    pub fn with_heuristic(mut self, heuristic: Heuristic) -> Result<Self, Error> {
        let goal = self.goal();
        self.sum = TileSum::new(&goal, heuristic);
        self.subtrees =
            (heuristic == Heuristic::Manhattan).then(|| Subtrees::new(self.shape, &self.sum));
        self.estimate = match heuristic {
            Heuristic::Manhattan | Heuristic::Misplaced | Heuristic::Zero => Estimate::Sum,
            Heuristic::LinearConflict => Estimate::SumAndConflicts(Conflicts::new(&goal).into()),
            Heuristic::PatternDatabase => Estimate::Patterns(Patterns::new(&goal)?),
        };
        Ok(self)
    }

    /// Whether the start passes the parity test. Ask before searching a large board: a search
    /// finds out only by going through half of all boards.
    pub fn is_solvable(&self) -> bool {
        self.is_solvable
    }

    /// The board that a state of this puzzle stands for.
    pub fn board(&self, state: W) -> Board {
        let tiles = (0..self.shape.cells()).map(|cell| byte(state.tile(cell))).collect();
        Board { shape: self.shape, tiles }
    }

    pub(crate) fn goal(&self) -> Board {
        self.board(self.goal)
    }

    /// The heuristic, after building the database if needed. `poll` may stop that.
    fn estimate<E>(
        &self,
        state: W,
        builders: Builders,
        poll: impl Fn() -> Result<(), E>,
    ) -> Result<u32, E> {
        let patterns = match &self.estimate {
            Estimate::Sum => return Ok(self.sum.of(state)),
            Estimate::SumAndConflicts(extra) => return Ok(self.sum.of(state) + extra.of(state)),
            Estimate::Patterns(patterns) => patterns,
        };
        let report = |done| self.progress.iter().for_each(|progress| progress(done));
        loop {
            if let Some(estimate) = patterns.of(state) {
                return Ok(estimate);
            }
            patterns.database.build(builders, |done| poll().map(|()| report(done)))?;
            report(100);
        }
    }

    /// Kept out of line, so that the loops that need only a table stay small.
    #[inline(never)]
    fn stronger_estimate_after(&self, parent: W, h: u32, action: Move, child: W) -> Option<u32> {
        match &self.estimate {
            Estimate::Sum => None,
            Estimate::SumAndConflicts(conflicts) => {
                let (blank, tile) = (parent.blank(), child.tile(parent.blank()));
                let change = self.sum.change(blank, action, tile);
                h.checked_add_signed(change + conflicts.change(parent, action, tile, child))
            }
            Estimate::Patterns(patterns) => patterns.of(child),
        }
    }
}

impl<W: Word> Problem for Tiles<W> {
    type State = W;
    type Action = Move;
    type Cost = u32;

    fn start(&self) -> W {
        self.start
    }

    #[inline(always)]
    fn is_goal(&self, state: &W) -> bool {
        *state == self.goal
    }

    #[inline(always)]
    fn successors(&self, state: &W, mut emit: impl FnMut(Move, W, u32)) {
        let (state, blank) = (*state, state.blank());
        for &(direction, cell) in self.forward.of(blank) {
            emit(direction, state.slide(cell.into(), blank), 1);
        }
    }

    fn heuristic(&self, state: &W) -> u32 {
        let Ok(estimate) = self.estimate(*state, Builders::Many, || Ok::<(), Infallible>(()));
        estimate
    }

    fn try_heuristic(&self, state: &W, deadline: &Deadline) -> Result<u32, Fault> {
        // Also when the tables are built, so that a result does not depend on earlier searches.
        let mut builders = Builders::Many;
        if let Estimate::Patterns(patterns) = &self.estimate
            && deadline.check_memory(patterns.database.peak_bytes(builders)).is_err()
        {
            builders = Builders::One;
            deadline.check_memory(patterns.database.peak_bytes(builders))?;
        }
        self.estimate(*state, builders, || deadline.check())
    }

    #[inline(always)]
    fn heuristic_after(&self, parent: &W, h: u32, action: &Move, child: &W) -> Option<u32> {
        if !matches!(self.estimate, Estimate::Sum) {
            return self.stronger_estimate_after(*parent, h, *action, *child);
        }
        let blank = parent.blank();
        Some(h.wrapping_add_signed(self.sum.change(blank, *action, child.tile(blank))))
    }

    #[inline(always)]
    fn count_subtree(&self, root: &Subtree<'_, W, u32>) -> Option<SubtreeCounts<u32>> {
        self.subtrees.as_ref().filter(|_| self.has_all_moves)?.count(root)
    }

    fn label(&self, state: &W) -> String {
        self.board(*state).to_string()
    }

    fn action_label(&self, _: &W, action: &Move) -> String {
        action.name().to_owned()
    }

    fn index_len(&self) -> Option<usize> {
        // A search from both ends of an unsolvable puzzle meets boards of both parities.
        rank::len(self.shape.cells()).filter(|_| self.is_solvable)
    }

    #[inline(always)]
    fn index(&self, state: &W) -> usize {
        rank::index(*state, self.shape.cells())
    }

    fn solve_optimally(
        &self,
        context: &AutoContext,
    ) -> Result<Option<AnswerOf<Self>>, search_core::Error> {
        self.best_method(context).map(Some)
    }

    fn goals(&self) -> Option<Vec<W>> {
        Some(vec![self.goal])
    }

    #[inline(always)]
    fn predecessors(&self, state: &W, mut emit: impl FnMut(Move, W, u32)) {
        let blank = state.blank();
        for &(direction, cell) in self.backward.of(blank) {
            emit(direction.opposite(), state.slide(cell.into(), blank), 1);
        }
    }
}

impl<W: Word> fmt::Debug for Tiles<W> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Tiles")
            .field("start", &self.label(&self.start))
            .field("goal", &self.label(&self.goal))
            .finish_non_exhaustive()
    }
}

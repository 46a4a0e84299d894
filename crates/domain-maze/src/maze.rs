//! A grid with a start and goals: the search problem.

use std::hint::cold_path;
use std::ops::ControlFlow::{Break, Continue};
use std::sync::Arc;

use search_core::{Algorithm, Answer, AnswerOf, AutoContext, Decimal, Problem, Search};

use crate::heuristic::Estimator;
use crate::{Cell, Error, Grid, Heuristic, Move, Position};

/// The problem of walking from a start to any goal on a [`Grid`].
///
/// A state is a [`Cell`], labelled `(row,column)`. A step costs what the cell entered costs.
///
/// ```
/// use std::sync::Arc;
///
/// use domain_maze::{Grid, Maze};
/// use search_core::{Algorithm, Search, Status};
///
/// let grid = Arc::new(Grid::perfect(21, 21, 7)?);
/// for goal in [(0, 20), (20, 0), (20, 20)] {
///     let maze = Maze::new(Arc::clone(&grid), (0, 0), [goal])?;
///     assert_eq!(Search::new(Algorithm::AStar).run(&maze)?.status(), Status::Solved);
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Maze {
    grid: Arc<Grid>,
    /// At least one, in the order given.
    starts: Vec<Cell>,
    /// Sorted, without duplicates.
    goals: Vec<(Cell, Position)>,
    /// The goal of a maze that has exactly one, for quick access.
    only_goal: Option<(Cell, Position)>,
    estimator: Estimator,
}

impl Maze {
    /// A maze with the strongest heuristic that never overestimates. With no goals, a search
    /// visits every reachable cell.
    ///
    /// # Errors
    ///
    /// If the start or a goal is off the grid or is a wall.
    pub fn new(
        grid: impl Into<Arc<Grid>>,
        start: Position,
        goals: impl IntoIterator<Item = Position>,
    ) -> Result<Self, Error> {
        let grid = grid.into();
        let start = grid.cell(start)?;
        Self::from_cell(grid, start, goals)
    }

    pub(crate) fn from_cell(
        grid: Arc<Grid>,
        start: Cell,
        goals: impl IntoIterator<Item = Position>,
    ) -> Result<Self, Error> {
        let goals = goals.into_iter().map(|goal| Ok((grid.cell(goal)?, goal)));
        let mut goals = goals.collect::<Result<Vec<_>, Error>>()?;
        goals.sort_unstable();
        goals.dedup();
        let only_goal = goals.first().copied().filter(|_| goals.len() == 1);
        let estimator = Estimator::new(best_heuristic(&grid), grid.scale);
        Ok(Self { grid, starts: vec![start], goals, only_goal, estimator })
    }

    /// The same maze with these starts in place of its own. A path may begin at any of them.
    ///
    /// ```
    /// use domain_maze::Maze;
    /// use search_core::{Algorithm, Search};
    ///
    /// let maze = "S...G.".parse::<Maze>()?.with_starts([(0, 0), (0, 5)])?;
    /// assert_eq!(Search::new(Algorithm::AStar).run(&maze)?.solution().unwrap().length(), 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If there is no start, or one is off the grid or is a wall.
    pub fn with_starts(self, starts: impl IntoIterator<Item = Position>) -> Result<Self, Error> {
        let starts = starts.into_iter().map(|start| self.grid.cell(start));
        let starts = starts.collect::<Result<Vec<_>, _>>()?;
        if starts.is_empty() {
            return Err(Error::NoStart);
        }
        Ok(Self { starts, ..self })
    }

    /// The same maze with another heuristic.
    #[must_use]
    pub fn with_heuristic(self, heuristic: Heuristic) -> Self {
        Self { estimator: Estimator::new(heuristic, self.grid.scale), ..self }
    }

    /// The grid, to look up positions or to share with another maze.
    pub fn grid(&self) -> &Arc<Grid> {
        &self.grid
    }

    /// Looks at the goals row by row, upward and downward, while a row may still hold a nearer one.
    fn estimate_to_nearest(&self, here: Position) -> Decimal {
        let (above, below) = self.goals.split_at(self.goals.partition_point(|goal| goal.1 < here));
        let nearer = |best: Decimal, &(_, goal): &(Cell, Position)| {
            if self.estimator.between(here, (goal.0, here.1)) >= best {
                return Break(best);
            }
            Continue(best.min(self.estimator.between(here, goal)))
        };
        let none = if self.goals.is_empty() { Decimal::ZERO } else { Decimal::INFINITY };
        let (Break(best) | Continue(best)) = above.iter().rev().try_fold(none, nearer);
        let (Break(best) | Continue(best)) = below.iter().try_fold(best, nearer);
        best
    }
}

impl Problem for Maze {
    type State = Cell;
    type Action = Move;
    type Cost = Decimal;

    fn start(&self) -> Cell {
        self.starts[0]
    }

    fn starts(&self) -> Vec<Cell> {
        self.starts.clone()
    }

    #[inline(always)]
    fn is_goal(&self, cell: &Cell) -> bool {
        match self.only_goal {
            Some((goal, _)) => goal == *cell,
            None => self.goals.binary_search_by_key(cell, |&(goal, _)| goal).is_ok(),
        }
    }

    #[inline(always)]
    fn successors(&self, cell: &Cell, emit: impl FnMut(Move, Cell, Decimal)) {
        self.grid.leaving(*cell, emit);
    }

    #[inline(always)]
    fn heuristic(&self, cell: &Cell) -> Decimal {
        let here = self.grid.position(*cell);
        let Some((_, goal)) = self.only_goal else {
            cold_path();
            return self.estimate_to_nearest(here);
        };
        self.estimator.between(here, goal)
    }

    fn label(&self, cell: &Cell) -> String {
        label(self.grid.position(*cell))
    }

    fn action_label(&self, _: &Self::State, direction: &Move) -> String {
        direction.name().to_owned()
    }

    fn index_len(&self) -> Option<usize> {
        Some(self.grid.rows() * self.grid.columns())
    }

    #[inline(always)]
    fn index(&self, cell: &Cell) -> usize {
        cell.index()
    }

    #[inline(always)]
    fn prefetch(&self, cell: &Cell, _: impl FnMut(&Cell)) {
        self.grid.prefetch(*cell);
    }

    fn goals(&self) -> Option<Vec<Cell>> {
        Some(self.goals.iter().map(|&(goal, _)| goal).collect())
    }

    #[inline(always)]
    fn predecessors(&self, cell: &Cell, emit: impl FnMut(Move, Cell, Decimal)) {
        self.grid.entering(*cell, emit);
    }

    fn solve_optimally(
        &self,
        context: &AutoContext,
    ) -> Result<Option<AnswerOf<Self>>, search_core::Error> {
        // The maze's own heuristic may overestimate.
        let heuristic = best_heuristic(&self.grid);
        let maze = self.clone().with_heuristic(heuristic);
        let outcome = Search::new(Algorithm::AStar).limits(context.limits()).run(&maze)?;
        let distance = if heuristic == Heuristic::Octile { "octile" } else { "Manhattan" };
        Ok(Some(Answer::from_outcome(outcome, format!("A* with the {distance} distance"))))
    }
}

/// The strongest heuristic that never overestimates on this grid.
fn best_heuristic(grid: &Grid) -> Heuristic {
    if grid.moves().any(Move::is_diagonal) { Heuristic::Octile } else { Heuristic::Manhattan }
}

pub(crate) fn label((row, column): Position) -> String {
    format!("({row},{column})")
}

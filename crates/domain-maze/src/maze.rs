//! A grid with a start and goals: the search problem.

use std::collections::BTreeSet;
use std::hint::cold_path;
use std::ops::ControlFlow::{Break, Continue};
use std::sync::{Arc, OnceLock};

use search_core::{
    Algorithm, Answer, AnswerOf, AutoContext, Deadline, Decimal, Fault, OutcomeOf, Problem,
    Scratch, Search,
};

use crate::heuristic::Estimator;
use crate::prepared::{Goals, Landmarks, Ranges};
use crate::{Cell, Error, Grid, Heuristic, Move, Position};

thread_local! {
    /// Lets the queries that `auto` answers on one thread share their table of states.
    static SCRATCH: std::cell::Cell<Scratch> = std::cell::Cell::default();
}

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
    /// The goals as jumps look for them.
    jump_goals: OnceLock<Goals>,
    /// A second heuristic, in a maze that `auto` has made for its own search.
    landmarks: Option<(Arc<Landmarks>, Ranges)>,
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
        let goals = goals.collect::<Result<_, Error>>()?;
        Ok(Self::from_cells(grid, vec![start], goals))
    }

    fn from_cells(grid: Arc<Grid>, starts: Vec<Cell>, mut goals: Vec<(Cell, Position)>) -> Self {
        goals.sort_unstable();
        goals.dedup();
        let only_goal = goals.first().copied().filter(|_| goals.len() == 1);
        let estimator = Estimator::new(best_heuristic(&grid), grid.scale);
        let (jump_goals, landmarks) = (OnceLock::new(), None);
        Self { grid, starts, goals, only_goal, estimator, jump_goals, landmarks }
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

    fn search(
        &self,
        algorithm: Algorithm,
        context: &AutoContext,
    ) -> Result<OutcomeOf<Self>, search_core::Error> {
        let search = Search::new(algorithm).limits(context.limits());
        if !self.grid.tables.has_many_queries() {
            return search.run(self);
        }
        let mut scratch = SCRATCH.take();
        let outcome = search.run_with(self, &mut scratch);
        SCRATCH.set(scratch);
        outcome
    }

    /// The same maze with the default heuristic and the landmarks, and without the starts and goals
    /// that no path can join.
    fn guided_by(&self, landmarks: &Arc<Landmarks>) -> Self {
        let region = |cell: &Cell| landmarks.region(cell.index());
        let (mut starts, mut goals) = (self.starts.clone(), self.goals.clone());
        let of_starts: BTreeSet<_> = starts.iter().map(region).collect();
        goals.retain(|(goal, _)| of_starts.contains(&region(goal)));
        let of_goals: BTreeSet<_> = goals.iter().map(|(goal, _)| region(goal)).collect();
        starts.retain(|start| of_goals.contains(&region(start)));
        let ranges = landmarks.ranges(goals.iter().map(|(goal, _)| goal.index()));
        let maze = Self::from_cells(Arc::clone(&self.grid), starts, goals);
        Self { landmarks: Some((Arc::clone(landmarks), ranges)), ..maze }
    }

    /// Searches with the landmarks, from the end that suits them better if both are the same work.
    fn search_by_landmarks(
        &self,
        landmarks: &Arc<Landmarks>,
        algorithm: Algorithm,
        context: &AutoContext,
    ) -> Result<AnswerOf<Self>, search_core::Error> {
        let (name, count) = (method_name(algorithm), landmarks.count());
        let method = format!("{name} with the distances from {count} landmarks");
        let guided = self.guided_by(landmarks);
        let backward = match (&guided.starts[..], guided.only_goal) {
            ([], _) => {
                return Ok(Answer::no_solution("the prepared map shows that there is no path"));
            }
            // Where jumps are possible, a path costs the same in both directions.
            (&[start], Some((goal, _)))
                if algorithm == Algorithm::Jps
                    && landmarks.is_better_backward(start.index(), goal.index()) =>
            {
                let goals = vec![(start, self.grid.position(start))];
                Self::from_cells(Arc::clone(&self.grid), vec![goal], goals).guided_by(landmarks)
            }
            _ => return Ok(Answer::from_outcome(guided.search(algorithm, context)?, method)),
        };
        let outcome = backward.search(algorithm, context)?;
        let Some(path) = outcome.solution() else {
            return Ok(Answer::from_outcome(outcome, method));
        };
        let states = path.states().iter().rev().copied().collect();
        Ok(Answer::from_states(states, method).with_counts(outcome.counts()))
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
        let (Break(best) | Continue(best)) = above.iter().rev().try_fold(Decimal::INFINITY, nearer);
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
        let direct = if let Some((_, goal)) = self.only_goal {
            self.estimator.between(self.grid.position(*cell), goal)
        } else if self.goals.is_empty() {
            return Decimal::ZERO;
        } else {
            cold_path();
            self.estimate_to_nearest(self.grid.position(*cell))
        };
        let Some((landmarks, goals)) = &self.landmarks else { return direct };
        direct.max(landmarks.estimate(cell.index(), goals))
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

    fn prepare_jumps(&self, deadline: &Deadline) -> Result<(), Fault> {
        let (grid, goals) = (self.grid.parts(), self.goals.iter().map(|&(_, goal)| goal));
        self.grid.tables.prepare_jumps(&grid, deadline)?;
        self.jump_goals.get_or_init(|| Goals::new(&grid, &goals));
        Ok(())
    }

    #[inline(always)]
    fn jumps(
        &self,
        cell: &Cell,
        arrival: Option<&Move>,
        mut emit: impl FnMut(Move, Cell, Decimal),
    ) {
        if let (Some(jumps), Some(goals)) = (self.grid.tables.jumps(), self.jump_goals.get()) {
            jumps.leaving(
                &self.grid.parts(),
                goals,
                (cell.index(), self.grid.position(*cell)),
                arrival.copied(),
                #[inline(always)]
                |direction, index, cost| emit(direction, Cell::from_index(index), cost),
            );
        }
    }

    fn jumped_over(&self, from: &Cell, direction: &Move, to: &Cell, mut emit: impl FnMut(Cell)) {
        let (from, to) = (self.grid.position(*from), self.grid.position(*to));
        let ((mut row, mut column), (down, right)) = (from, direction.delta());
        for _ in 1..from.0.abs_diff(to.0).max(from.1.abs_diff(to.1)) {
            row = row.wrapping_add_signed(down as isize);
            column = column.wrapping_add_signed(right as isize);
            emit(Cell::from_index(row * self.grid.columns() + column));
        }
    }

    /// Jump point search where the grid allows it, and else A*; with landmarks on a prepared grid.
    fn solve_optimally(
        &self,
        context: &AutoContext,
    ) -> Result<Option<AnswerOf<Self>>, search_core::Error> {
        let (tables, grid) = (&self.grid.tables, self.grid.parts());
        if self.goals.is_empty() {
            let outcome = self.search(Algorithm::Bfs, context)?;
            return Ok(Some(Answer::from_outcome(outcome, "breadth-first search")));
        }
        let jump_table = tables.hold_jumps(&grid, context);
        let algorithm = if jump_table.is_some() { Algorithm::Jps } else { Algorithm::AStar };
        if let Some((landmarks, _held)) = tables.landmarks(&grid, context) {
            return self.search_by_landmarks(&landmarks, algorithm, context).map(Some);
        }
        // The maze's own heuristic may overestimate.
        let maze =
            Self::from_cells(Arc::clone(&self.grid), self.starts.clone(), self.goals.clone());
        let distance =
            if best_heuristic(&self.grid) == Heuristic::Octile { "octile" } else { "Manhattan" };
        let method = format!("{} with the {distance} distance", method_name(algorithm));
        Ok(Some(Answer::from_outcome(maze.search(algorithm, context)?, method)))
    }
}

/// The strongest heuristic that never overestimates on this grid.
pub(crate) fn best_heuristic(grid: &Grid) -> Heuristic {
    if grid.moves().any(Move::is_diagonal) { Heuristic::Octile } else { Heuristic::Manhattan }
}

fn method_name(algorithm: Algorithm) -> &'static str {
    if algorithm == Algorithm::Jps { "jump point search" } else { "A*" }
}

pub(crate) fn label((row, column): Position) -> String {
    format!("({row},{column})")
}

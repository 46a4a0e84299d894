//! The workloads on grids.

use std::sync::Arc;

use domain_maze::{Cell, Grid, Maze};
use search_core::{Algorithm, Decimal, Problem, Scratch, Search};

use crate::Result;
use crate::data::Data;
use crate::measure::{Sample, Side};
use crate::peer::children;
use crate::workloads::Hooks;

/// Every reachable cell of a maze of 2000 columns and `factor` × 2000 rows, with 20% walls.
/// The answer is their number.
pub(crate) fn whole_maze(
    side: Side,
    algorithm: Algorithm,
    hooks: Hooks,
    factor: u32,
) -> Result<Sample> {
    let maze = Maze::new(Grid::scatter(2000 * factor as usize, 2000, 1, 0.2)?, (0, 0), [])?;
    let sample = Sample::of(|| {
        if side == Side::Ours {
            return Ok(vec![hooks.run(&Search::new(algorithm), &maze)?.counts().expanded]);
        }
        let mut expanded = 0;
        let successors = |cell: &Cell| {
            expanded += 1;
            children::<4, _, _>(&maze, cell, |_, child, _| child)
        };
        let is_goal = |cell: &Cell| maze.is_goal(cell);
        std::hint::black_box(if algorithm == Algorithm::Bfs {
            pathfinding::prelude::bfs(&maze.start(), successors, is_goal)
        } else {
            pathfinding::prelude::dfs(maze.start(), successors, is_goal)
        });
        Ok(vec![expanded])
    })?;
    match sample.answer[0] {
        cells @ 3_000_000.. => Ok(sample.holding(cells)),
        _ => Err("the start of the maze is walled in".into()),
    }
}

/// A* on every 40th scenario of each map, and so on queries of all lengths. The answer is the costs.
pub(crate) fn scenarios(data: &Data, side: Side) -> Result<Sample> {
    let mut mazes = Vec::new();
    for (grid, scenarios) in data.maps()? {
        let grid = Arc::new(grid);
        for scenario in scenarios.iter().step_by(40) {
            mazes.push(Maze::new(Arc::clone(&grid), scenario.start(), [scenario.goal()])?);
        }
    }
    let units = |cost: Decimal| cost.millionths().cast_unsigned();
    let (search, mut scratch) = (Search::new(Algorithm::AStar), Scratch::default());
    let solve = |maze: &Maze| {
        let cost = match side {
            Side::Ours => {
                search.run_with(maze, &mut scratch)?.solution().map(|path| units(path.cost()))
            }
            Side::Peer => pathfinding::prelude::astar(
                &maze.start(),
                |cell| children::<8, _, _>(maze, cell, |_, child, cost| (child, units(cost))),
                |cell| units(maze.heuristic(cell)),
                |cell| maze.is_goal(cell),
            )
            .map(|(_, cost)| cost),
        };
        Ok(cost.ok_or("a scenario has no path")?)
    };
    Sample::of(|| mazes.iter().map(solve).collect())
}

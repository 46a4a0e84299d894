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

/// The same scenarios by jump point search, and by our A* as the peer. Both read the maps.
pub(crate) fn jump_points(data: &Data, side: Side) -> Result<Sample> {
    let algorithm = if side == Side::Ours { Algorithm::Jps } else { Algorithm::AStar };
    Sample::of(|| costs(data, algorithm, 40, 1))
}

/// Every scenario by `auto`, with the maps' preparation. The peer is our A*, which would take minutes,
/// so it solves every tenth and its time counts ten times. The answer is the costs of those.
pub(crate) fn whole_files(data: &Data, side: Side) -> Result<Sample> {
    if side == Side::Ours {
        return Sample::of(|| costs(data, Algorithm::Auto, 1, 10));
    }
    let tenth = Sample::of(|| costs(data, Algorithm::AStar, 10, 1))?;
    Ok(Sample { seconds: tenth.seconds * 10.0, ..tenth })
}

/// Reads the maps, solves every `stride`th scenario, and gives every `kept`th cost of each map.
fn costs(data: &Data, algorithm: Algorithm, stride: usize, kept: usize) -> Result<Vec<u64>> {
    let (search, mut scratch, mut costs) = (Search::new(algorithm), Scratch::default(), Vec::new());
    for (grid, scenarios) in data.maps()? {
        let (grid, scenarios) = (Arc::new(grid), scenarios.iter().step_by(stride));
        if algorithm == Algorithm::Auto {
            grid.prepare(scenarios.len());
        }
        for (number, scenario) in scenarios.enumerate() {
            let maze = Maze::new(Arc::clone(&grid), scenario.start(), [scenario.goal()])?;
            let path = search.run_with(&maze, &mut scratch)?.into_solution();
            let cost = path.ok_or("a scenario has no path")?.cost().millionths();
            if cost.abs_diff(scenario.length().millionths()) > 10_000 {
                return Err("a cost differs from the published one by more than 0.01".into());
            }
            costs.extend(number.is_multiple_of(kept).then_some(cost.cast_unsigned()));
        }
    }
    Ok(costs)
}

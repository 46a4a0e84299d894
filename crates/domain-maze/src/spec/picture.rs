//! A maze as shapes to draw or print.

use itertools::Itertools;
use search_core::Problem;
use search_spec::picture::{self, Ground, Picture};

use super::legend::is_default_mark;
use crate::drawing::{Drawing, GOAL, START};
use crate::{Maze, Position, Tile};

/// The maze in the characters of `text`, whose last lines are its rows.
pub(super) fn grid(maze: &Maze, text: Option<&str>) -> Picture {
    let grid = maze.grid();
    let lines = Drawing::new(text.unwrap_or_default()).rows().collect_vec();
    let rows = &lines[lines.len().saturating_sub(grid.rows())..];
    let blank = if rows.iter().any(|row| row.contains(' ')) { ' ' } else { '.' };
    let start = grid.position(maze.start());
    let goals = maze.goals().unwrap_or_default().into_iter().map(|goal| grid.position(goal));

    let mut characters = "".chars();
    let cell = |position: Position| {
        if position.1 == 0 {
            characters = rows.get(position.0).copied().unwrap_or_default().chars();
        }
        let written = characters.next();
        let is_goal = || grid.cell(position).is_ok_and(|cell| maze.is_goal(&cell));
        let mark = |usual: [char; 2]| match written {
            Some(own) if usual.contains(&own) || own.is_alphabetic() && !is_default_mark(own) => {
                own
            }
            _ => usual[0],
        };
        let tile = grid.tile(position).unwrap_or(Tile::Wall);
        let character = match (tile, written) {
            (Tile::Wall, _) => written.unwrap_or('#'),
            _ if position == start => mark(START.marks),
            _ if is_goal() => mark(GOAL.marks),
            // A star would look like the path, and a mark that is overridden like an end of it.
            (Tile::Floor, Some(own)) if own == '*' || is_default_mark(own) => blank,
            _ => written.unwrap_or(blank),
        };
        let ground = match tile {
            Tile::Wall => Ground::Wall,
            Tile::Floor => Ground::Floor,
            Tile::Water | Tile::Terrain(_) => Ground::Terrain(tile.cost().to_f64()),
        };
        picture::Cell::new(character, ground)
    };
    let shapes = picture::Grid::new(grid.rows(), grid.columns(), cell);
    Picture::Grid(shapes.with_start(start).with_goals(goals))
}

//! A maze as shapes to draw or print.

use itertools::Itertools;
use search_core::Problem;
use search_spec::picture::{self, Ground, Picture};

use super::text::Text;
use crate::cells::Cells;
use crate::formats::lines::filled_lines;
use crate::legend::{End, GOAL, START};
use crate::{Maze, Position, Tile};

/// The character that marks the path in a printed maze. No other cell may use it.
const PATH: char = '*';

/// The character of terrain that is printed as its cost.
const COST: char = '¤';

/// The characters in which a maze was written, so that it can be printed in them.
pub(super) enum Notation {
    /// It was not written at all.
    Generated,
    /// Its cells, with the characters that may mark its start and its goals.
    Written(Cells, [Vec<char>; 2]),
    Map(Text),
}

pub(super) fn grid(maze: &Maze, notation: &Notation) -> Picture {
    let grid = maze.grid();
    match notation {
        Notation::Generated => shapes(maze, |_| None, '.', &Default::default()),
        Notation::Written(cells, marks) => {
            let own = cells.symbols.iter().map(|symbol| symbol.name.parse().ok()).collect_vec();
            let written = |(row, column)| own[usize::from(*cells.row(row).get(column)?)];
            shapes(maze, written, if own.contains(&Some(' ')) { ' ' } else { '.' }, marks)
        }
        Notation::Map(text) => {
            let above = filled_lines(text.as_str()).count().saturating_sub(grid.rows());
            let mut characters = filled_lines(text.as_str()).skip(above).flat_map(str::chars);
            shapes(maze, |_| characters.next(), '.', &Default::default())
        }
    }
}

/// `written` is asked for the character of each cell, row by row.
fn shapes(
    maze: &Maze,
    mut written: impl FnMut(Position) -> Option<char>,
    blank: char,
    [starts, goals]: &[Vec<char>; 2],
) -> Picture {
    let grid = maze.grid();
    let origins = maze.starts().into_iter().map(|start| grid.position(start)).collect_vec();
    let sorted_origins = origins.iter().copied().sorted_unstable().collect_vec();
    let all_marks = [&START.marks[..], &GOAL.marks, starts, goals].concat();
    let cell = |position: Position| {
        let written = written(position).filter(|&own| own != PATH && !own.is_control());
        let mark = |end: End, marks: &[char]| {
            written.filter(|own| own.is_alphabetic() && marks.contains(own)).unwrap_or(end.marks[0])
        };
        // A digit is printed only for terrain, since walls of digits are hard to see.
        let no_digit = written.filter(|own| !own.is_ascii_digit());
        let tile = grid.tile(position).unwrap_or(Tile::Wall);
        let character = match tile {
            Tile::Wall => no_digit.unwrap_or('#'),
            _ if sorted_origins.binary_search(&position).is_ok() => mark(START, starts),
            _ if grid.cell(position).is_ok_and(|cell| maze.is_goal(&cell)) => mark(GOAL, goals),
            // A mark that `start` or `goal` has overridden would look like an end of the path.
            Tile::Floor => no_digit.filter(|own| !all_marks.contains(own)).unwrap_or(blank),
            Tile::Water | Tile::Terrain(_) => written.unwrap_or(COST),
        };
        let ground = match tile {
            Tile::Wall => Ground::Wall,
            Tile::Floor => Ground::Floor,
            Tile::Water | Tile::Terrain(_) => Ground::Terrain(tile.cost().to_f64()),
        };
        picture::Cell::new(character, ground)
    };
    let shapes = picture::Grid::new(grid.rows(), grid.columns(), cell);
    let ends = maze.goals().unwrap_or_default().into_iter().map(|goal| grid.position(goal));
    Picture::Grid(shapes.with_starts(origins).with_goals(ends))
}

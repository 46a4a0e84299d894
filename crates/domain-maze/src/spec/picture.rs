//! A maze as shapes to draw or print.

use itertools::Itertools;
use search_core::Problem;
use search_spec::picture::{self, Ground, Picture};

use super::text::Text;
use crate::drawing::{Drawing, End, GOAL, START};
use crate::moving_ai::filled_lines;
use crate::{Maze, Position, Tile};

/// The character that marks the path in a printed maze. No other cell may use it.
const PATH: char = '*';

/// The characters in which a maze was written, so that it can be printed in them.
pub(super) enum Notation {
    /// It was not written at all.
    Generated,
    /// A drawing, with the characters that may mark its start and its goals.
    Drawn(Text, [Vec<char>; 2]),
    Map(Text),
}

pub(super) fn grid(maze: &Maze, notation: &Notation) -> Picture {
    let grid = maze.grid();
    let (lines, [starts, goals]) = match notation {
        Notation::Generated => (Vec::new(), Default::default()),
        Notation::Drawn(text, marks) => {
            (Drawing::new(text.as_str()).rows().collect(), marks.clone())
        }
        Notation::Map(text) => (filled_lines(text.as_str()).collect_vec(), Default::default()),
    };
    let rows = &lines[lines.len().saturating_sub(grid.rows())..];
    let blank = if rows.iter().any(|row| row.contains(' ')) { ' ' } else { '.' };
    let start = grid.position(maze.start());
    let all_marks = [&START.marks[..], &GOAL.marks, &starts, &goals].concat();

    let mut characters = "".chars();
    let cell = |position: Position| {
        if position.1 == 0 {
            characters = rows.get(position.0).copied().unwrap_or_default().chars();
        }
        let written = characters.next().filter(|&own| own != PATH && !own.is_control());
        let mark = |end: End, marks: &[char]| {
            written.filter(|own| own.is_alphabetic() && marks.contains(own)).unwrap_or(end.marks[0])
        };
        let tile = grid.tile(position).unwrap_or(Tile::Wall);
        let character = match tile {
            Tile::Wall => written.unwrap_or('#'),
            _ if position == start => mark(START, &starts),
            _ if grid.cell(position).is_ok_and(|cell| maze.is_goal(&cell)) => mark(GOAL, &goals),
            // A mark that `start` or `goal` has overridden would look like an end of the path.
            Tile::Floor => written.filter(|own| !all_marks.contains(own)).unwrap_or(blank),
            Tile::Water | Tile::Terrain(_) => written.unwrap_or('▒'),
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
    Picture::Grid(shapes.with_start(start).with_goals(ends))
}

//! Mazes drawn with one character for each cell.

use std::str::FromStr;

use super::lines::{characters, lines};
use crate::cells::Cells;
use crate::error::TextError;
use crate::legend::{self, FLOOR, Fault, GOAL, START, WALLS};
use crate::watch::Watch;
use crate::{Error, Grid, Maze, Tile};

/// A blank line above or below the rest is not a row, unless its spaces fill the maze's width.
pub(crate) fn rows(text: &str) -> Vec<&str> {
    let is_blank = |line: &str| line.trim().is_empty();
    let length = |line: &str| line.chars().count();
    let width = lines(text).filter(|line| !is_blank(line)).map(length).max();
    rows_between(text, |line| !is_blank(line) || Some(length(line)) == width)
}

/// The lines from the first that is a row to the last.
pub(crate) fn rows_between(text: &str, is_row: impl Fn(&str) -> bool) -> Vec<&str> {
    let mut rows: Vec<&str> = lines(text).skip_while(|line| !is_row(line)).collect();
    while rows.pop_if(|line| !is_row(line)).is_some() {}
    rows
}

/// Reads a drawing: `S` or `A` is the start, `G` or `B` the goal, any of `#X█%+-|` a wall, and a
/// space, `.` or `*` floor. Short rows are filled with floor.
///
/// Unlike a spec, this infers nothing: a character always has the same meaning.
impl FromStr for Maze {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let floor = FLOOR.chars().chain(START.marks).chain(GOAL.marks);
        let walls = WALLS.chars().map(|wall| (wall.to_string(), Tile::Wall));
        let legend = floor.map(|free| (free.to_string(), Tile::Floor)).chain(walls).collect();
        let (rows, watch) = (rows(text), Watch::never());
        let place = |Fault { position, message, help }| {
            let cell = position.and_then(|(row, column)| characters(rows[row]).nth(column));
            TextError::at(text, cell.or(rows.first().copied()).unwrap_or(text), message, help)
        };
        let cells = Cells::read(rows.iter().map(|row| characters(row)), &watch)?;
        let meanings = legend::meanings(&cells, &legend).map_err(place)?;
        let tiles = legend::tiles(&cells, &meanings, Tile::Floor, &watch)?;
        let [start, goal] = [START, GOAL].map(|end| legend::only(&cells, end, &end.marks));
        Self::new(Grid::with_straight_moves(tiles), start.map_err(place)?, [goal.map_err(place)?])
    }
}

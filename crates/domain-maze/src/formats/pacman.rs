//! The layouts of the Berkeley Pacman projects: drawings in which some characters have other meanings.

use crate::cells::Cells;
use crate::legend::Fault;

/// The start.
pub(crate) const PACMAN: char = 'P';
/// The goal.
pub(crate) const FOOD: char = '.';
pub(crate) const GHOSTS: [char; 5] = ['G', '1', '2', '3', '4'];
pub(crate) const CAPSULE: char = 'o';

/// To eat several dots is not a search for a path to one cell.
pub(crate) fn check_one_dot(cells: &Cells) -> Result<(), Fault> {
    let Some(second) = cells.find(&[FOOD]).nth(1) else { return Ok(()) };
    let dots = cells.find(&[FOOD]).count();
    Err(Fault::at(
        second,
        format!("this layout has {dots} dots of food, but a path in a maze ends at one goal"),
        "set `goal = \".\"` to go to the nearest dot, or `goal = [row, column]`; to eat all dots, \
         describe the problem in the domain `rules`",
    ))
}

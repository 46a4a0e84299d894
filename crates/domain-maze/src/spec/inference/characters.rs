//! The rules for characters that are wall in some mazes and floor in others.

#![expect(clippy::unnecessary_wraps, reason = "all rules have the same type")]

use std::collections::HashSet;

use itertools::Itertools;

use super::border::{beside, gaps, is_corner};
use super::reading::Reading;
use crate::cells::Symbol;
use crate::formats::lines::{FIXED_SPACES, is_visible};
use crate::legend::Fault;
use crate::{Diagonals, Move, Position, Tile};

/// The characters that are drawn as thin lines.
const LINES: &str = "-|+";

/// The characters that people use for floor, besides the default ones.
const USUAL_FLOOR: &str = "-_Oo·░□⬜";

/// The characters that people use for walls, besides the default ones and those that draw boxes.
const USUAL_WALLS: &str = "x▓■⬛🧱";

/// A rule looks at the surroundings of this many cells at most.
const MAX_EXAMINED: usize = 200_000;

/// Fewer lines than this may look like a way by chance.
const MIN_LINES: usize = 3;

pub(super) fn fixed_spaces(reading: &mut Reading<'_>) -> Result<(), Fault> {
    let mut spaces = reading.unknown();
    spaces.retain(|symbol| FIXED_SPACES.contains(&symbol.name));
    reading.conclude(&spaces, Tile::Floor, ", because it looks like a space");
    Ok(())
}

/// Beside other walls, a line of `+` or of an unknown letter from the start to a goal is a solution.
pub(super) fn drawn_path(reading: &mut Reading<'_>) -> Result<(), Fault> {
    let plus = reading.unsettled_named("+").filter(|plus| plus.count > MIN_LINES);
    let is_letter = |symbol: &&Symbol| ["o", "O", "x", "@"].contains(&symbol.name.as_str());
    let mut candidates = reading.unknown().into_iter().filter(is_letter).chain(plus);
    if reading.has_wall_besides(LINES)
        && reading.has_floor_besides("")
        && let Some(path) = candidates.find(|symbol| is_path(reading, symbol))
    {
        reading.conclude(&[path], Tile::Floor, ", because it leads from the start to the goal");
    }
    Ok(())
}

pub(super) fn usual_walls(reading: &mut Reading<'_>) -> Result<(), Fault> {
    let has_walls = reading.has_wall_besides("");
    let is_wall = |character: char| {
        ('─'..='╿').contains(&character) || (!has_walls && USUAL_WALLS.contains(character))
    };
    let mut walls = reading.unknown();
    walls.retain(|symbol| symbol.name.parse().is_ok_and(is_wall));
    reading.conclude(&walls, Tile::Wall, "");
    Ok(())
}

/// `*` that surrounds the maze is wall. So is an unknown character, if nothing else is wall.
pub(super) fn border_is_wall(reading: &mut Reading<'_>) -> Result<(), Fault> {
    let cells = reading.cells;
    let size = (cells.rows(), cells.columns);
    let corners = [(0, 0), (0, size.1.saturating_sub(1)), (size.0.saturating_sub(1), 0)];
    let surrounds = |symbol: &&Symbol| {
        let name = symbol.name.as_str();
        let may_be_wall = if name == "*" {
            reading.has_floor_besides("*")
                || !reading.unknown().is_empty()
                || reading.unsettled_named("-").is_some()
        } else {
            let is_floor = |it: char| it.is_ascii_digit() || USUAL_FLOOR.contains(it);
            !reading.legend.contains_key(name)
                && !reading.has_wall_besides("-")
                && name.parse().is_ok_and(|it| !is_floor(it))
        };
        may_be_wall && gaps(size, |cell| cells.get(cell) == Some(name)).is_some()
    };
    let mut in_corners = corners.iter().filter_map(|&at| reading.unsettled_named(cells.get(at)?));
    // A search from a corner suggests an open field, whose border is floor.
    if !reading.ends.iter().any(|&end| is_corner(size, end))
        && let Some(wall) = in_corners.find(surrounds)
    {
        reading.conclude(&[wall], Tile::Wall, ", because it surrounds the maze");
    }
    Ok(())
}

/// `-` and `|` are passages if nearly all of them run between walls, from one open cell to another.
pub(super) fn passages(reading: &mut Reading<'_>) -> Result<(), Fault> {
    let cells = reading.cells;
    let lines = ["-", "|"].iter().filter_map(|line| reading.unsettled_named(line)).collect_vec();
    // Lines that join dots or letters may be drawn on a blank background.
    let has_dots = reading.has_floor_besides(" *") || !reading.unknown().is_empty();
    let background = reading
        .unsettled_named(" ")
        .filter(|_| has_dots && !reading.has_wall_besides("-|") && reading.may_infer(Tile::Wall));
    let is_solid = |name: &str| {
        (reading.is_wall(name) && !LINES.contains(name)) || (background.is_some() && name == " ")
    };
    let is_passage = |&cell: &Position| {
        let (down, right) = if cells.get(cell) == Some("-") { (0, 1) } else { (1, 0) };
        let both = |(down, right): (i32, i32)| {
            [(down, right), (-down, -right)].map(|step| cells.get(beside(cell, step)))
        };
        let sides = both((right, down));
        both((down, right)).iter().all(|end| end.is_some_and(|name| !is_solid(name)))
            && sides.iter().flatten().all(|name| is_solid(name))
            && sides != [None; 2]
    };
    let characters = lines.iter().filter_map(|line| line.name.parse().ok()).collect_vec();
    let examined = cells.find(&characters).take(MAX_EXAMINED).collect_vec();
    let has_rooms = has_dots || reading.has_floor_besides("");
    let count = examined.iter().filter(|cell| is_passage(cell)).count();
    if !has_rooms || !reading.may_infer(Tile::Floor) || count * 2 <= examined.len() {
        return Ok(());
    }
    let is_certain = count >= MIN_LINES
        && count * 10 >= examined.len() * 9
        && lines_join_ends(reading, is_solid);
    if !is_certain && reading.unknown().is_empty() {
        reading.conclude(&lines, Tile::Wall, ", although such lines may be passages");
    } else {
        reading.conclude(&lines, Tile::Floor, ", as passages between the rooms");
        let mut rooms = reading.unknown();
        rooms.retain(|room| USUAL_FLOOR.contains(&room.name));
        reading.conclude(&rooms, Tile::Floor, ", as rooms between the passages");
        reading.conclude(background.as_slice(), Tile::Wall, ", because lines mark the passages");
    }
    Ok(())
}

/// On a blank background, lines that begin at the start and at the goals are the ways between them.
pub(super) fn network_of_lines(reading: &mut Reading<'_>) -> Result<(), Fault> {
    let (cells, ends) = (reading.cells, &reading.ends);
    let symbols = ["-", "|", "+", " "].map(|name| reading.unsettled_named(name));
    let [Some(dash), Some(bar), Some(plus), Some(space)] = symbols else { return Ok(()) };
    let begins_line = |&end: &Position| {
        let lines = [((0, -1), "-"), ((0, 1), "-"), ((-1, 0), "|"), ((1, 0), "|")];
        lines.iter().any(|&(step, line)| cells.get(beside(end, step)) == Some(line))
    };
    let is_drawn = |cell| cells.get(cell).is_some_and(|name| name != " ");
    if ends.len() > 1
        && ends.iter().all(begins_line)
        && gaps((cells.rows(), cells.columns), is_drawn).is_none()
        && !reading.has_wall_besides(LINES)
        && !reading.has_floor_besides(" ")
        && reading.may_infer(Tile::Wall)
        && reading.may_infer(Tile::Floor)
    {
        if dash.count + bar.count >= MIN_LINES && lines_join_ends(reading, |name| name == " ") {
            reading.conclude(
                &[dash, bar, plus],
                Tile::Floor,
                ", as lines from the start to the goal",
            );
            reading.conclude(&[space], Tile::Wall, ", because lines mark the passages");
        } else {
            reading.conclude(
                &[dash, bar, plus],
                Tile::Wall,
                ", although such lines may be passages",
            );
        }
    }
    Ok(())
}

/// Whether a walk from the start that follows each `-` and `|` lengthwise reaches a goal, and
/// nearly all of those lines.
fn lines_join_ends(reading: &Reading<'_>, is_solid: impl Fn(&str) -> bool) -> bool {
    let cells = reading.cells;
    let Some((&start, goals)) = reading.ends.split_first() else { return true };
    let (mut reached, mut waiting) = (HashSet::from([start]), vec![start]);
    while let Some(cell) = waiting.pop() {
        if reached.len() > MAX_EXAMINED {
            return true;
        }
        for (step, across) in [((0, -1), "|"), ((0, 1), "|"), ((-1, 0), "-"), ((1, 0), "-")] {
            let is_open = |cell| cells.get(cell).is_some_and(|it| it != across && !is_solid(it));
            let next = beside(cell, step);
            if is_open(cell) && is_open(next) && reached.insert(next) {
                waiting.push(next);
            }
        }
    }
    let lines = || cells.find(&['-', '|']).take(MAX_EXAMINED);
    (goals.is_empty() || goals.iter().any(|goal| reached.contains(goal)))
        && lines().filter(|line| reached.contains(line)).count() * 4 >= lines().count() * 3
}

/// A maze needs floor. If it has none, that is its one unknown character, or else `-`.
pub(super) fn only_floor(reading: &mut Reading<'_>) -> Result<(), Fault> {
    if reading.has_floor_besides("*") {
        return Ok(());
    }
    let has_solid_walls = reading.has_wall_besides(LINES);
    let line = |name| reading.unsettled_named(name);
    let is_solid = |name: &str| reading.is_wall(name) && !LINES.contains(name);
    let floor = match reading.unknown()[..] {
        [only] if USUAL_FLOOR.contains(&only.name) => vec![only],
        [only] if has_solid_walls && only.count > 1 && only.name.parse().is_ok_and(is_plain) => {
            vec![only]
        }
        // Beside `|`, a dash is a wall or a passage, and not plain floor.
        [] if line("|").is_some() && !(has_solid_walls && lines_join_ends(reading, is_solid)) => {
            Vec::new()
        }
        [] if line("-").is_some() && has_solid_walls => {
            ["-", "|", "+"].into_iter().filter_map(line).collect()
        }
        [] if line("+").is_none() => line("-").into_iter().collect(),
        _ => Vec::new(),
    };
    reading.conclude(&floor, Tile::Floor, ", because the maze has no other floor");
    Ok(())
}

fn is_plain(character: char) -> bool {
    is_visible(character) && !character.is_ascii_digit()
}

/// Beside other floor, `*` is a solution that is drawn in, or else the wall if there is no other.
pub(super) fn stars(reading: &mut Reading<'_>) -> Result<(), Fault> {
    let Some(star) = reading.unsettled_named("*") else { return Ok(()) };
    if !reading.may_infer(Tile::Wall) || !reading.has_floor_besides("*") || is_path(reading, star) {
        return Ok(());
    }
    let has_walls = reading.has_wall_besides("");
    if !has_walls && star.count > 1 {
        reading.conclude(&[star], Tile::Wall, ", because the maze has no other wall");
    } else if !has_walls || star.count > 1 {
        reading.conclude(&[star], Tile::Floor, ", although it is no path from start to goal");
    }
    Ok(())
}

/// Whether the symbol's cells join the start to a goal, and none of them is a dead end.
fn is_path(reading: &Reading<'_>, symbol: &Symbol) -> bool {
    let Some((&start, goals)) = reading.ends.split_first() else { return false };
    let goals: HashSet<Position> = goals.iter().copied().collect();
    let has_diagonals = reading.keys.diagonals.is_some_and(|rule| rule != Diagonals::Never);
    let steps = Move::ALL.iter().filter(|step| has_diagonals || !step.is_diagonal());
    let has_symbol = |cell| reading.cells.get(cell) == Some(&symbol.name);
    let is_end = |cell| cell == start || goals.contains(&cell);
    let (mut reached, mut waiting) = (HashSet::from([start]), vec![start]);
    while let Some(cell) = waiting.pop() {
        let around = steps.clone().map(|step| beside(cell, step.delta()));
        let next = around.filter(|&next| has_symbol(next) || is_end(next)).collect_vec();
        if next.len() < 2 && !is_end(cell) {
            return false;
        }
        if reached.len() > MAX_EXAMINED {
            return true;
        }
        waiting.extend(next.into_iter().filter(|&next| reached.insert(next)));
    }
    reached.iter().any(|cell| goals.contains(cell))
        && reached.iter().filter(|&&cell| has_symbol(cell)).count() == symbol.count
}

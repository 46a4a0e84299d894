//! A maze in words, for the sheet of an exam.

use itertools::Itertools;
use search_core::{Decimal, Problem};
use search_spec::internal::{ChildOrder, Statement};

use crate::maze::{best_heuristic, label};
use crate::{Diagonals, Heuristic, Maze, Move, Tile};

pub(super) fn of(maze: &Maze, heuristic: Option<Heuristic>) -> Statement {
    let (grid, parts) = (maze.grid(), maze.grid().parts());
    let labels = |cells: Vec<_>| cells.into_iter().map(|it| label(grid.position(it))).collect_vec();
    let ends = Statement::ends(&labels(maze.starts()), &labels(maze.goals().unwrap_or_default()));
    let places = (0..grid.rows()).cartesian_product(0..grid.columns());
    let tiles = places.filter_map(|place| grid.tile(place)).filter(|&tile| tile != Tile::Wall);
    let least = tiles.clone().map(Tile::cost).fold(Decimal::ONE, Decimal::min);

    let costs = if parts.tiles.has_terrain() {
        "A move costs the number in the cell that it enters, or 1 if there is none."
    } else {
        "A move costs 1."
    };
    let mut rules = vec!["A cell is written (row,column).", &ends, "Dark cells are walls.", costs];
    if tiles.clone().contains(&Tile::Water) {
        rules.push("Shaded cells are water, and no move leads from land to water or back.");
    }
    if grid.moves().any(Move::is_diagonal) {
        rules.push("A diagonal move costs √2 times as much.");
        rules.push(match parts.diagonals {
            Diagonals::Never | Diagonals::Clear => "It cannot cut the corner of a wall.",
            Diagonals::OneWall => {
                "It can cut the corner of a wall, but not pass between two walls."
            }
            Diagonals::Always => "It can even pass between two walls.",
        });
    }
    Statement {
        rules: rules.join(" "),
        heuristic: estimate(heuristic.unwrap_or(best_heuristic(grid)), least),
        order: ChildOrder::Moves(grid.moves().map(|it| it.name().to_owned()).collect()),
        ..Statement::default()
    }
}

/// `least` is the lowest cost of a step.
fn estimate(heuristic: Heuristic, least: Decimal) -> String {
    let (name, formula) = match heuristic {
        Heuristic::Manhattan => ("Manhattan", "r + c"),
        Heuristic::Octile => ("octile", "max(r, c) + (√2 − 1) × min(r, c)"),
        Heuristic::Euclidean => ("straight-line", "√(r × r + c × c)"),
        Heuristic::Chebyshev => ("Chebyshev", "max(r, c)"),
        Heuristic::Zero => return "The heuristic h is 0 for every cell.".to_owned(),
    };
    let scale = if least < Decimal::ONE { format!("{least} times ") } else { String::new() };
    format!(
        "The heuristic h is {scale}the {name} distance to the nearest goal. For a goal that is r \
         rows and c columns away, that distance is {formula}."
    )
}

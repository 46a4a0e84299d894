//! From the symbols of a written maze to its tiles, its start and its goal.

use std::collections::BTreeMap;

use crate::cells::{Cells, Symbol};
use crate::formats::lines::{is_visible, shown};
use crate::maze::label;
use crate::tile_map::TileMap;
use crate::watch::Watch;
use crate::{Error, Position, Tile};

pub(crate) const WALLS: &str = "#X█%+-|";
pub(crate) const FLOOR: &str = " .*";

/// A message names at most this many unknown symbols.
const MAX_LISTED: usize = 24;

/// The start or the goal, and the characters that mark it unless others are named.
#[derive(Clone, Copy)]
pub(crate) struct End {
    pub(crate) key: &'static str,
    pub(crate) marks: [char; 2],
}

pub(crate) const START: End = End { key: "start", marks: ['S', 'A'] };
pub(crate) const GOAL: End = End { key: "goal", marks: ['G', 'B'] };

/// What each symbol stands for.
pub(crate) type Legend = BTreeMap<String, Tile>;

/// A mistake in a written maze.
pub(crate) struct Fault {
    /// The cell that is wrong. Without one, the fault is shown at the first row.
    pub(crate) position: Option<Position>,
    pub(crate) message: String,
    pub(crate) help: String,
}

impl Fault {
    pub(crate) fn at(position: Position, message: String, help: impl Into<String>) -> Self {
        Self { position: Some(position), message, help: help.into() }
    }
}

/// The tile of each of the cells' symbols.
pub(crate) fn meanings(cells: &Cells, legend: &Legend) -> Result<Vec<Tile>, Fault> {
    let meaning = |Symbol { name, first, .. }: &Symbol| {
        legend.get(name).copied().ok_or_else(|| {
            let what = if name.chars().count() == 1 { "character" } else { "cell" };
            let message = format!("unknown {what} at {}: {}", label(*first), shown(name));
            Fault::at(*first, message, unknown_symbol_help(name, cells, legend))
        })
    };
    cells.symbols.iter().map(meaning).collect()
}

/// The tiles, with `filler` in the cells that short rows lack.
pub(crate) fn tiles(
    cells: &Cells,
    meanings: &[Tile],
    filler: Tile,
    watch: &Watch<'_>,
) -> Result<TileMap, Error> {
    let tile = |(row, column)| {
        cells.row(row).get(column).map_or(filler, |&index: &u16| meanings[usize::from(index)])
    };
    TileMap::from_fn(cells.rows(), cells.columns, tile, watch)
}

/// The one cell that has any of `marks`.
pub(crate) fn only(cells: &Cells, End { key, .. }: End, marks: &[char]) -> Result<Position, Fault> {
    let mut found = cells.find(marks);
    let Some(first) = found.next() else {
        let names: Vec<String> = marks.iter().map(|mark| shown(&mark.to_string())).collect();
        let mut help = format!(
            "set `{key}` to the character that marks it or to [row, column], as in \
             `--set '{key}=[1,2]'`"
        );
        if !names.is_empty() {
            help = format!("mark one cell with {}, or {help}", names.join(" or "));
        }
        return Err(Fault { position: None, message: format!("the maze has no {key}"), help });
    };
    let Some(second) = found.next() else { return Ok(first) };
    let message = format!("the maze has two {key}s, at {} and {}", label(first), label(second));
    let [one, other] = [first, second].map(|(row, column)| format!("[{row}, {column}]"));
    let help = if key == GOAL.key {
        format!("remove one, or accept both with `goal = [{one}, {other}]`")
    } else {
        format!(
            "remove one, choose with `start = {one}`, or accept both with `start = [{one}, {other}]`"
        )
    };
    Err(Fault::at(second, message, help))
}

/// Says how to fix the first unknown symbol, and lists the others.
fn unknown_symbol_help(name: &str, cells: &Cells, legend: &Legend) -> String {
    let listed = |wanted| -> String {
        let known = legend.iter().filter(|&(_, &tile)| tile == wanted);
        known.filter_map(|(known, _)| known.parse::<char>().ok()).collect()
    };
    let general = format!(
        "say what it is with `walls` (now {:?}), `floor` (now {:?}), `terrain`, `start` or `goal`",
        listed(Tile::Wall),
        listed(Tile::Floor).replace(['S', 'A', 'G', 'B'], ""),
    );
    let names = cells.symbols.iter().map(|symbol| &symbol.name);
    let mut unknown: Vec<char> =
        names.filter(|name| !legend.contains_key(*name)).filter_map(|it| it.parse().ok()).collect();
    unknown.sort_unstable();
    match likely_fix(name) {
        Some(hint) => format!("{hint}; otherwise {general}"),
        None if unknown.len() > 1 => {
            let all: String = unknown.iter().take(MAX_LISTED).collect();
            format!("{general}; the unknown characters include {all:?}")
        }
        None => general,
    }
}

/// The fix for the mistake that most likely caused an unknown symbol.
fn likely_fix(name: &str) -> Option<String> {
    let Ok(character) = name.parse::<char>() else {
        return Some("write one character or one number, such as `2.5`, in each cell".to_owned());
    };
    let upper = character.to_ascii_uppercase();
    let end = [START, GOAL].into_iter().find(|end| end.marks.contains(&upper));
    Some(match (character, end) {
        ('\t', _) => "a tab has no fixed width, so replace it with spaces".to_owned(),
        (',' | ';' | ' ', _) => {
            "if it separates the cells, put it between all of them and set `separator`".to_owned()
        }
        _ if character.is_whitespace() => "replace it with an ordinary space".to_owned(),
        _ if !is_visible(character) => "an editor may hide it, so retype this row".into(),
        (_, Some(End { key, .. })) if upper != character => {
            format!("if it marks the {key}, write `{upper}` or set `{key} = \"{character}\"`")
        }
        _ => return None,
    })
}

//! Mazes drawn in characters.

use std::collections::{BTreeMap, BTreeSet};
use std::str::FromStr;

use crate::error::{TextError, span_of};
use crate::maze::label;
use crate::tile_map::TileMap;
use crate::{Error, Grid, Maze, Position, Tile};

pub(crate) const WALLS: &str = "#X█%+-|";
pub(crate) const FLOOR: &str = " .*";

/// A message names at most this many unknown characters.
const MAX_LISTED: usize = 24;

/// The start or the goal, and the characters that mark it unless others are named.
#[derive(Clone, Copy)]
pub(crate) struct End {
    pub(crate) key: &'static str,
    pub(crate) marks: [char; 2],
}

pub(crate) const START: End = End { key: "start", marks: ['S', 'A'] };
pub(crate) const GOAL: End = End { key: "goal", marks: ['G', 'B'] };

/// What each character stands for.
pub(crate) type Legend = BTreeMap<char, Tile>;

/// The rows of a drawing, each a slice of its text.
pub(crate) struct Drawing<'a> {
    text: &'a str,
    /// From the first row to the last.
    body: &'a str,
}

impl<'a> Drawing<'a> {
    /// A blank line above or below the rest is not a row, unless its spaces fill the maze's width.
    pub(crate) fn new(text: &'a str) -> Self {
        let is_blank = |line: &str| line.trim().is_empty();
        let length = |line: &str| line.chars().count();
        let width = lines(text).filter(|line| !is_blank(line)).map(length).max();
        let rows = lines(text).filter(|line| !is_blank(line) || Some(length(line)) == width);
        let bytes = rows.map(|row| span_of(text, row)).reduce(|first, last| first.start..last.end);
        Self { text, body: &text[bytes.unwrap_or_default()] }
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        lines(self.body)
    }

    fn cells(&self) -> impl Iterator<Item = (Position, char, &'a str)> + use<'a> {
        self.rows().enumerate().flat_map(|(row, line)| {
            let cell = move |(column, (character, part))| ((row, column), character, part);
            characters(line).enumerate().map(cell)
        })
    }

    /// The tiles drawn, with `filler` in the cells that short rows lack.
    pub(crate) fn tiles(&self, legend: &Legend, filler: Tile) -> Result<TileMap, Error> {
        let columns = self.rows().map(|row| row.chars().count()).max().unwrap_or(0);
        let mut tiles = TileMap::from_fn(self.rows().count(), columns, |_| filler)?;
        for (position, character, part) in self.cells() {
            let tile = legend.get(&character).ok_or_else(|| {
                let message =
                    format!("unknown character at {}: {}", label(position), shown(character));
                let help = self.unknown_character_help(character, legend);
                TextError::at(self.text, part, message, help)
            })?;
            tiles.set(position, *tile)?;
        }
        Ok(tiles)
    }

    /// The cells that have any of `marks`.
    pub(crate) fn find(&self, marks: &[char]) -> impl Iterator<Item = (Position, &'a str)> {
        let cells = self.cells().filter(|(_, character, _)| marks.contains(character));
        cells.map(|(position, _, part)| (position, part))
    }

    /// The one cell that has any of `marks`.
    pub(crate) fn only(&self, end: End, marks: &[char]) -> Result<Position, TextError> {
        let key = end.key;
        let mut found = self.find(marks);
        let Some((first, _)) = found.next() else {
            let names: Vec<String> = marks.iter().map(|&mark| shown(mark)).collect();
            let mut help =
                format!("set `{key}` to the character that marks it or to [row, column]");
            if !names.is_empty() {
                help = format!("mark one cell with {}, or {help}", names.join(" or "));
            }
            let first_row = self.rows().next().unwrap_or(self.body);
            let message = format!("the maze has no {key}");
            return Err(TextError::at(self.text, first_row, message, help));
        };
        let Some((second, part)) = found.next() else { return Ok(first) };
        let message = format!("the maze has two {key}s, at {} and {}", label(first), label(second));
        let [first, second] = [first, second].map(|(row, column)| format!("[{row}, {column}]"));
        let help = if key == GOAL.key {
            format!("remove one, or accept both with `goal = [{first}, {second}]`")
        } else {
            format!("remove one, or choose with `start = {first}`")
        };
        Err(TextError::at(self.text, part, message, help))
    }

    /// Says how to fix the first unknown character, and lists the others.
    fn unknown_character_help(&self, character: char, legend: &Legend) -> String {
        let listed = |wanted| -> String {
            legend.iter().filter(|&(_, &tile)| tile == wanted).map(|(&known, _)| known).collect()
        };
        let general = format!(
            "say what it is with `walls` (now {:?}), `floor` (now {:?}), `terrain`, `start` or \
             `goal`",
            listed(Tile::Wall),
            listed(Tile::Floor).replace(['S', 'A', 'G', 'B'], ""),
        );
        let unknown: BTreeSet<char> =
            self.rows().flat_map(str::chars).filter(|other| !legend.contains_key(other)).collect();
        match self.likely_fix(character, &unknown) {
            Some(hint) => format!("{hint}; otherwise {general}"),
            None if unknown.len() > 1 => {
                let all: String = unknown.iter().take(MAX_LISTED).collect();
                format!("{general}; the unknown characters include {all:?}")
            }
            None => general,
        }
    }

    /// The fix for the mistake that most likely caused an unknown character.
    fn likely_fix(&self, character: char, unknown: &BTreeSet<char>) -> Option<String> {
        let upper = character.to_ascii_uppercase();
        let end = [START, GOAL].into_iter().find(|end| end.marks.contains(&upper));
        let has_digits = unknown.contains(&'0') || unknown.contains(&'1');
        Some(match (character, end) {
            _ if self.body.starts_with("type ") => {
                "keep a Moving AI map in a file whose name ends in `.map`".to_owned()
            }
            ('0' | '1' | '[', _) if has_digits => {
                let gaps = ["0 0", "0 1", "1 0", "1 1", ",", "\t"];
                let has_gaps = gaps.iter().any(|gap| self.body.contains(gap));
                format!(
                    "for a maze of 0s and 1s, {}set `walls = \"1\"` and `floor = \"0\"` (or the \
                     other way round), and give `start` and `goal` as [row, column]",
                    if has_gaps { "remove the separators between the cells, " } else { "" }
                )
            }
            ('\t', _) => "a tab has no fixed width, so replace it with spaces".to_owned(),
            (',' | ';' | ' ', _) => "each character is one cell, so remove separators".to_owned(),
            _ if character.is_whitespace() => "replace it with an ordinary space".to_owned(),
            _ if !is_visible(character) => "an editor may hide it, so retype this row".into(),
            (_, Some(End { key, .. })) if upper != character => {
                format!("if it marks the {key}, write `{upper}` or set `{key} = \"{character}\"`")
            }
            _ => return None,
        })
    }
}

/// Reads a drawing: `S` or `A` is the start, `G` or `B` the goal, any of `#X█%+-|` a wall, and a
/// space, `.` or `*` floor. Short rows are filled with floor.
impl FromStr for Maze {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let floor = FLOOR.chars().chain(START.marks).chain(GOAL.marks);
        let walls = WALLS.chars().map(|wall| (wall, Tile::Wall));
        let legend = floor.map(|free| (free, Tile::Floor)).chain(walls).collect();
        let drawing = Drawing::new(text);
        let grid = Grid::with_straight_moves(drawing.tiles(&legend, Tile::Floor)?);
        Self::new(grid, drawing.only(START, &START.marks)?, [drawing.only(GOAL, &GOAL.marks)?])
    }
}

/// The lines of a text, whether they end in LF, CRLF or CR.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.lines().flat_map(|line| line.trim_end_matches('\r').split('\r'))
}

/// Each character of a line, with the slice that holds it.
pub(crate) fn characters(line: &str) -> impl Iterator<Item = (char, &str)> {
    line.char_indices().map(|(at, character)| (character, &line[at..at + character.len_utf8()]))
}

/// A character as a message names it, even if it cannot be seen.
pub(crate) fn shown(character: char) -> String {
    match character {
        ' ' => "a space".to_owned(),
        '\t' => "a tab".to_owned(),
        _ if character.is_ascii_graphic() => format!("`{character}`"),
        _ if !is_visible(character) => format!("U+{:04X}", u32::from(character)),
        _ => format!("`{character}` (U+{:04X})", u32::from(character)),
    }
}

/// Whether a character is visible by itself, unlike white space, a control or a combining mark.
fn is_visible(character: char) -> bool {
    character.is_ascii_graphic()
        || !character.is_whitespace() && character.escape_debug().len() == 1
}

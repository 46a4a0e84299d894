//! The map files of the Moving AI benchmarks.
//!
//! N. R. Sturtevant, "Benchmarks for Grid-Based Pathfinding", IEEE TCIAIG 4(2), 2012.

use super::lines::{characters, filled_lines, shown};
use crate::error::TextError;
use crate::tile_map::TileMap;
use crate::watch::Watch;
use crate::{Diagonals, Error, Grid, Move, Tile};

const HEADER: &str = "a map begins with the lines `type octile`, `height H`, `width W` and `map`";

impl Grid {
    /// Reads a Moving AI `.map` file. There are eight moves, and none cuts a corner.
    ///
    /// ```
    /// use domain_maze::{Grid, Tile};
    ///
    /// let grid = Grid::from_map("type octile\nheight 2\nwidth 3\nmap\n.@.\n...\n")?;
    /// assert_eq!(grid.tile((0, 1)), Some(Tile::Wall));
    /// # Ok::<(), domain_maze::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the text is not such a map, or the map is too large.
    pub fn from_map(text: &str) -> Result<Self, Error> {
        let tiles = read_map(text, map_tile, &Watch::never())?;
        Ok(Self::new(tiles, Diagonals::Clear, Move::ALL.to_vec(), &Watch::never()))
    }
}

pub(crate) fn map_tile(character: char) -> Option<Tile> {
    match character {
        '.' | 'G' | 'S' => Some(Tile::Floor),
        '@' | 'O' | 'T' => Some(Tile::Wall),
        'W' => Some(Tile::Water),
        _ => None,
    }
}

pub(super) fn whole_number(text: &str, field: &str, help: &str) -> Result<usize, TextError> {
    let message = || format!("expected a whole number, found `{}`", field.escape_debug());
    field.parse().map_err(|_| TextError::at(text, field, message(), help))
}

pub(crate) fn read_map(
    text: &str,
    tile: impl Fn(char) -> Option<Tile>,
    watch: &Watch<'_>,
) -> Result<TileMap, Error> {
    let mut rest = filled_lines(text);
    let (mut height, mut width) = (None, None);
    let last_line = loop {
        let line = rest.next().unwrap_or(&text[text.len()..]);
        let (key, value) = line.split_once(char::is_whitespace).unwrap_or((line, &line[..0]));
        let size = || whole_number(text, value.trim(), HEADER).map(|size| Some((size, line)));
        match key.to_ascii_lowercase().as_str() {
            "type" => {}
            "height" => height = size()?,
            "width" => width = size()?,
            "map" => break line,
            _ => {
                let help = format!("{HEADER}; a maze with no header goes in a `.txt` file");
                return Err(TextError::at(text, line, "expected a map's header", help).into());
            }
        }
    };
    let (Some((height, height_line)), Some((width, _))) = (height, width) else {
        return Err(TextError::at(text, last_line, "the map's size is missing", HEADER).into());
    };
    let mut tiles = TileMap::all_walls(height, width)?;
    let found = rest.clone().count();
    if found != height {
        let message = format!("the height is {height}, but the number of rows is {found}");
        let help = "correct the height, or download the file again if it is incomplete";
        return Err(TextError::at(text, height_line, message, help).into());
    }
    for (row, line) in rest.take_while(|_| watch.allows(width)).enumerate() {
        let found = line.chars().count();
        if found != width {
            let message = format!("the width is {width}, but this row's length is {found}");
            return Err(TextError::at(text, line, message, "correct the row or the width").into());
        }
        for (column, (character, part)) in line.chars().zip(characters(line)).enumerate() {
            let tile = tile(character).ok_or_else(|| {
                let message = format!("{} is not a valid character in a map", shown(part));
                let help = "`.`, `G` and `S` are free, `@`, `O` and `T` are walls and `W` is \
                            water; a spec may name others with `walls`, `floor` or `terrain`";
                TextError::at(text, part, message, help)
            })?;
            tiles.set((row, column), tile)?;
        }
    }
    Ok(tiles)
}

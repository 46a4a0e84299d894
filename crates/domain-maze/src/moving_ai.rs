//! The map and scenario files of the Moving AI benchmarks.
//!
//! N. R. Sturtevant, "Benchmarks for Grid-Based Pathfinding", IEEE TCIAIG 4(2), 2012.

use search_core::{Decimal, ParseDecimalError};

use crate::drawing::{characters, lines, shown};
use crate::error::{TextError, span_of};
use crate::tile_map::TileMap;
use crate::{Diagonals, Error, Grid, Move, Position, Tile};

const MAX_SCENARIOS: usize = 1_000_000;

const HEADER: &str = "a map begins with the lines `type octile`, `height H`, `width W` and `map`";
const FIELDS: &str = "a scenario is: bucket, map, width, height, start x, start y, goal x, goal y, \
                      optimal length";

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
        let tiles = read_map(text, map_tile)?;
        Ok(Self::new(tiles, Diagonals::Clear, Move::ALL.to_vec()))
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

/// The lines that hold anything, trimmed: white space means nothing in either format.
pub(crate) fn filled_lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    lines(text).map(str::trim).filter(|line| !line.is_empty())
}

fn whole_number(text: &str, field: &str, help: &str) -> Result<usize, TextError> {
    let message = || format!("expected a whole number, found `{}`", field.escape_debug());
    field.parse().map_err(|_| TextError::at(text, field, message(), help))
}

pub(crate) fn read_map(text: &str, tile: impl Fn(char) -> Option<Tile>) -> Result<TileMap, Error> {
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
    for (row, line) in rest.enumerate() {
        let found = line.chars().count();
        if found != width {
            let message = format!("the width is {width}, but this row's length is {found}");
            return Err(TextError::at(text, line, message, "correct the row or the width").into());
        }
        for (column, (character, part)) in characters(line).enumerate() {
            let tile = tile(character).ok_or_else(|| {
                let message = format!("{} is not a valid character in a map", shown(character));
                let help = "`.`, `G` and `S` are free, `@`, `O` and `T` are walls and `W` is \
                            water; a spec may name others with `walls`, `floor` or `terrain`";
                TextError::at(text, part, message, help)
            })?;
            tiles.set((row, column), tile)?;
        }
    }
    Ok(tiles)
}

/// One query of a Moving AI `.scen` file.
///
/// ```
/// use domain_maze::Scenario;
///
/// let scenarios = Scenario::read_all("version 1\n0 maps/yard.map 3 2 0 0 2 1 3\n")?;
/// assert_eq!(scenarios[0].map(), "yard.map");
/// assert_eq!(scenarios[0].goal(), (1, 2));
/// # Ok::<(), domain_maze::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scenario {
    map: String,
    size: (usize, usize),
    start: Position,
    goal: Position,
    length: Decimal,
    pub(crate) span: std::ops::Range<usize>,
}

impl Scenario {
    /// Reads every query of a file.
    ///
    /// # Errors
    ///
    /// If the text is not a scenario file of version 1, or has over a million queries.
    pub fn read_all(text: &str) -> Result<Vec<Self>, Error> {
        let mut rest = filled_lines(text);
        let first = rest.next().unwrap_or(text);
        let version = first.to_ascii_lowercase();
        if !matches!(version.strip_prefix("version").map(str::trim), Some("1" | "1.0")) {
            let help = "a scenario file begins with that line, and then has one query a line";
            return Err(TextError::at(text, first, "expected `version 1`", help).into());
        }
        if let Some(line) = rest.clone().nth(MAX_SCENARIOS) {
            let message = format!("the file is over the limit of {MAX_SCENARIOS} scenarios");
            return Err(TextError::at(text, line, message, "split it into several files").into());
        }
        rest.map(|line| Ok(Self::read(text, line)?)).collect()
    }

    fn read(text: &str, line: &str) -> Result<Self, TextError> {
        // The map's name may hold spaces, so the numbers are counted from the end.
        let fields: Vec<&str> = line.split_whitespace().collect();
        let [bucket, ref name @ .., width, height, x, y, goal_x, goal_y, length] = fields[..]
        else {
            return Err(TextError::at(text, line, "this scenario has too few fields", FIELDS));
        };
        let (Some(first), Some(last)) = (name.first(), name.last()) else {
            return Err(TextError::at(text, line, "a field of this scenario is missing", FIELDS));
        };
        let path = &line[span_of(line, first).start..span_of(line, last).end];
        let number = |field| whole_number(text, field, FIELDS);
        number(bucket)?;
        let cost = match length.parse() {
            Ok(cost) | Err(ParseDecimalError::TooPrecise(cost)) => Some(cost),
            Err(_) => None,
        };
        let cost = cost.filter(|cost| (Decimal::ZERO..Decimal::INFINITY).contains(cost));
        Ok(Self {
            map: path.rsplit(['/', '\\']).next().unwrap_or(path).to_owned(),
            size: (number(height)?, number(width)?),
            start: (number(y)?, number(x)?),
            goal: (number(goal_y)?, number(goal_x)?),
            length: cost.ok_or_else(|| {
                TextError::at(text, length, "expected a length such as `12.8284`", FIELDS)
            })?,
            span: span_of(text, line),
        })
    }

    /// The name of the map's file, without the folders that it was in on its author's machine.
    pub fn map(&self) -> &str {
        &self.map
    }

    /// The rows and columns of the map that the query was made for.
    pub fn size(&self) -> (usize, usize) {
        self.size
    }

    /// The start, as a row and a column; the file has them the other way round.
    pub fn start(&self) -> Position {
        self.start
    }

    /// The goal, as a row and a column.
    pub fn goal(&self) -> Position {
        self.goal
    }

    /// The published cost of the best path, which is accurate to about 0.01.
    pub fn length(&self) -> Decimal {
        self.length
    }
}

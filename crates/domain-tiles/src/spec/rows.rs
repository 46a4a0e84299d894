//! A board as a spec writes it: a list of rows, or a text such as `283/164/705`.

use std::ops::Range;

use itertools::Itertools;
use search_spec::{Error, KeyPath, Name, OrList, path};
use serde::Deserialize;

use crate::board::Board;
use crate::limits::MAX_CELLS;

/// What may stand for the blank, besides 0.
const BLANKS: [&str; 7] = ["_", ".", "*", "-", "x", "X", ""];

const EXAMPLE: &str = "[[1, 2, 3], [4, 5, 6], [7, 8, 0]]";

#[derive(Deserialize)]
#[serde(transparent)]
pub(super) struct Rows(OrList<Name, OrList<Name, Name>>);

/// A tile or a row, and its location in the spec.
#[derive(Clone)]
struct Written<'a> {
    text: &'a str,
    path: KeyPath,
    /// Its bytes in the string at `path`, unless it is all of that.
    within: Option<Range<usize>>,
}

type Row<'a> = (Written<'a>, Vec<Written<'a>>);

impl Rows {
    /// The board, with any error placed under `key`. Tiles that are not divided into rows take the
    /// shape of `other` if they fit it, or else make a square.
    pub(super) fn board(&self, key: &str, other: Option<&Board>) -> Result<Board, Error> {
        let mut rows = self.split(key)?;
        let tiles = rows.iter().flat_map(|(_, tiles)| tiles).cloned().collect_vec();
        let is_one_run = match self.0 {
            OrList::One(_) => rows.len() == 1,
            OrList::List(_) => self.is_flat() && rows.len() == tiles.len(),
        };
        if is_one_run && !tiles.is_empty() {
            let columns = columns_for(&tiles, key, other)?;
            rows = tiles.chunks(columns).map(|row| (row[0].clone(), row.to_vec())).collect();
        }
        let numbers: Vec<Vec<u8>> = rows
            .iter()
            .map(|(_, tiles)| tiles.iter().map(Written::number).try_collect())
            .try_collect()?;
        Board::new(&numbers).map_err(|cause| {
            let error = Error::new(cause.to_string());
            match cause {
                crate::Error::Ragged { row, .. } => {
                    rows[row].0.locate(error).help("a board is a rectangle, with 0 for the blank")
                }
                crate::Error::NoSuchTile { place: (row, column), .. }
                | crate::Error::TileTwice { place: (row, column), .. } => {
                    let last = numbers.len() * numbers[0].len() - 1;
                    let help = format!("write each of 1 to {last} once, and 0 for the blank");
                    rows[row].1[column].locate(error).help(help)
                }
                _ => error.at(key).help(format!("write its rows, as in `{key} = {EXAMPLE}`")),
            }
        })
    }

    /// The tiles of each row. A board that is too large is refused before all of it is read.
    fn split(&self, key: &str) -> Result<Vec<Row<'_>>, Error> {
        let most = MAX_CELLS + 1;
        let rows = match &self.0 {
            OrList::One(Name(text)) => Written::whole(text, path![key])
                .parts(is_row_end)
                .map(Written::into_row)
                .filter(|(_, tiles)| !tiles.is_empty())
                .take(most)
                .collect_vec(),
            OrList::List(rows) => (rows.iter().take(most).enumerate())
                .map(|(row, written)| match written {
                    OrList::One(Name(text)) => Written::whole(text, path![key, row]).into_row(),
                    OrList::List(tiles) => {
                        let tiles = tiles.iter().take(most).enumerate();
                        let tiles = tiles
                            .map(|(column, tile)| Written::whole(&tile.0, path![key, row, column]));
                        (Written::whole("", path![key, row]), tiles.collect())
                    }
                })
                .collect_vec(),
        };
        // `[1, 12, 0]` lists tiles, where `["12", "30"]` lists rows.
        let lengths = || rows.iter().map(|(row, _)| row.text.len());
        let is_flat = self.is_flat() && lengths().min() < Some(2) && lengths().max() <= Some(2);
        let rows = rows
            .into_iter()
            .map(|(row, tiles)| if is_flat { (row.clone(), vec![row]) } else { (row, tiles) })
            .collect_vec();
        if rows.iter().map(|(_, tiles)| tiles.len()).sum::<usize>() > MAX_CELLS {
            let message = format!("the board has more than {MAX_CELLS} cells, which is the limit");
            return Err(Error::new(message).at(key).help("the largest square is 5×5"));
        }
        Ok(rows)
    }

    /// Whether it is a list with no list in it.
    fn is_flat(&self) -> bool {
        matches!(&self.0, OrList::List(rows) if rows.iter().all(|it| matches!(it, OrList::One(_))))
    }
}

/// The length of a row, for tiles that were written in one run.
fn columns_for(tiles: &[Written<'_>], key: &str, other: Option<&Board>) -> Result<usize, Error> {
    let (cells, side) = (tiles.len(), tiles.len().isqrt());
    match other.filter(|other| other.tiles.len() == cells) {
        Some(other) => Ok(other.shape.columns),
        None if side * side == cells => Ok(side),
        None => {
            let numbers: Vec<u8> = tiles.iter().map(Written::number).try_collect()?;
            let error = Error::new(format!("these {cells} tiles do not make a square")).at(key);
            if !numbers.contains(&0) {
                return Err(error.help("write 0 for the blank, also if it comes first"));
            }
            let columns = (side + 1..cells).find(|&it| cells.is_multiple_of(it)).unwrap_or(cells);
            let rows = numbers.chunks(columns).collect_vec();
            Err(error.help(format!("divide them into rows, as in `{key} = {rows:?}`")))
        }
    }
}

/// Whether a character separates tiles. Python prints brackets around them.
pub(super) fn is_gap(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | '，' | '(' | '[' | '{')
}

pub(super) fn is_row_end(c: char) -> bool {
    matches!(c, '/' | '\n' | ';' | ')' | ']' | '}')
}

/// The number of a tile, which is 0 for the blank.
pub(super) fn tile(text: &str) -> Result<u8, Error> {
    let digits = if BLANKS.contains(&text) { "0" } else { text };
    digits.parse().map_err(|_| {
        Error::new(format!("`{}` is not a tile", text.chars().take(20).join("")))
            .help("number the tiles from 1, and write 0 for the blank")
    })
}

impl<'a> Written<'a> {
    fn whole(text: &'a str, path: KeyPath) -> Self {
        Self { text, path, within: None }
    }

    /// A slice of this one's own text.
    fn part(&self, text: &'a str) -> Self {
        let before = self.within.as_ref().map_or(0, |bytes| bytes.start);
        let start = before + (text.as_ptr().addr() - self.text.as_ptr().addr());
        Self { text, path: self.path.clone(), within: Some(start..start + text.len()) }
    }

    fn parts(&self, is_gap: fn(char) -> bool) -> impl Iterator<Item = Self> {
        let parts = self.text.split(is_gap).map(str::trim).filter(|part| !part.is_empty());
        parts.map(|part| self.part(part))
    }

    /// Spaces or commas separate the tiles. Without any, each character is a tile.
    fn into_row(self) -> Row<'a> {
        let tiles = if self.text.contains(is_gap) {
            self.parts(is_gap).take(MAX_CELLS + 1).collect()
        } else {
            let characters = self.text.split_inclusive(|_| true);
            characters.take(MAX_CELLS + 1).map(|tile| self.part(tile)).collect()
        };
        (self, tiles)
    }

    fn number(&self) -> Result<u8, Error> {
        tile(self.text.trim()).map_err(|error| self.locate(error))
    }

    fn locate(&self, error: Error) -> Error {
        match self.within.clone() {
            Some(bytes) => error.at(&self.path).within(bytes),
            None => error.at(&self.path),
        }
    }
}

//! A board as a spec writes it: a list of rows, or a text such as `283/164/705`.

use std::ops::Range;

use itertools::Itertools;
use search_spec::{Error, KeyPath, Name, OrList, path};
use serde::Deserialize;

use crate::board::Board;
use crate::limits::MAX_CELLS;

/// What may stand for the blank, besides 0.
const BLANKS: [&str; 3] = ["_", ".", ""];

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
    /// The board, with any error placed under `key`.
    pub(super) fn board(&self, key: &str) -> Result<Board, Error> {
        let rows = self.split(key)?;
        let numbers: Vec<Vec<u8>> = rows
            .iter()
            .map(|(_, tiles)| tiles.iter().map(Written::number).try_collect())
            .try_collect()?;
        if let Some(square) = self.likely_square(&numbers) {
            let error = Error::new("the tiles are not divided into rows").at(key);
            return Err(error.help(format!("write `{key} = {square}`")));
        }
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
                .parts(|c| matches!(c, '/' | '\n' | ';'))
                .take(most)
                .map(Written::into_row)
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

    /// The rows that were likely meant, if the tiles were written as one flat list.
    fn likely_square(&self, numbers: &[Vec<u8>]) -> Option<String> {
        let tiles = numbers.concat();
        let in_one_run = match self.0 {
            OrList::One(_) => numbers.len() == 1,
            OrList::List(_) => self.is_flat() && numbers.len() == tiles.len(),
        };
        let columns = (tiles.len().isqrt().max(1)..=tiles.len())
            .find(|&columns| tiles.len().is_multiple_of(columns))?;
        in_one_run.then(|| format!("{:?}", tiles.chunks(columns).collect_vec()))
    }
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
        let is_gap = |c: char| c.is_whitespace() || matches!(c, ',' | '，');
        let tiles = if self.text.contains(is_gap) {
            self.parts(is_gap).take(MAX_CELLS + 1).collect()
        } else {
            let characters = self.text.split_inclusive(|_| true);
            characters.take(MAX_CELLS + 1).map(|tile| self.part(tile)).collect()
        };
        (self, tiles)
    }

    fn number(&self) -> Result<u8, Error> {
        let text = self.text.trim();
        let digits = if BLANKS.contains(&text) { "0" } else { text };
        digits.parse().map_err(|_| {
            let error = Error::new(format!("`{}` is not a tile", text.chars().take(20).join("")));
            self.locate(error).help("number the tiles from 1, and write 0 for the blank")
        })
    }

    fn locate(&self, error: Error) -> Error {
        match self.within.clone() {
            Some(bytes) => error.at(&self.path).within(bytes),
            None => error.at(&self.path),
        }
    }
}

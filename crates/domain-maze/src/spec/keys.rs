//! The keys of `[problem]`, as they are written.

use std::fmt;

use indexmap::IndexMap;
use itertools::Itertools;
use search_spec::{Amount, Error, Name, OrList, path};
use serde::{Deserialize, Deserializer, de};

use crate::formats::separated::Separator;
use crate::{Diagonals, Heuristic, Move, Position};

/// The keys of `[problem]`.
#[derive(Debug, Deserialize)]
pub struct Keys {
    pub(super) grid: Option<OrList<String, GridRow>>,
    pub(super) file: Option<String>,
    pub(super) format: Option<String>,
    pub(super) separator: Option<Separator>,
    pub(super) skip_lines: Option<usize>,
    pub(super) random: Option<Random>,
    pub(super) start: Option<Written>,
    pub(super) goal: Option<Written>,
    pub(super) walls: Option<Characters>,
    pub(super) floor: Option<Characters>,
    pub(super) short_rows: Option<Filler>,
    pub(super) terrain: Option<IndexMap<String, Amount>>,
    pub(super) costs: Option<bool>,
    pub(super) diagonals: Option<Diagonals>,
    pub(super) moves: Option<Vec<Move>>,
    pub(super) heuristic: Option<Heuristic>,
}

impl Keys {
    /// The keys that say how a text is divided into cells, and whether each is set.
    pub(super) fn about_text(&self) -> [(&'static str, bool); 2] {
        [("separator", self.separator.is_some()), ("skip_lines", self.skip_lines.is_some())]
    }
}

#[derive(Clone, Copy, Debug, Deserialize)]
pub(super) struct Random {
    pub(super) rows: usize,
    pub(super) columns: usize,
    pub(super) seed: u64,
    pub(super) density: Option<f64>,
    pub(super) kind: Option<Kind>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Kind {
    Scatter,
    Perfect,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Filler {
    Floor,
    Wall,
}

/// A string of characters, or a list of them. Digits may go without quotes, as in `--set walls=1`.
pub(super) type Characters = OrList<Name, Name>;

pub(super) fn items(characters: Option<&Characters>) -> impl Iterator<Item = &str> {
    let items = match characters {
        None => &[],
        Some(OrList::One(all)) => std::slice::from_ref(all),
        Some(OrList::List(each)) => each.as_slice(),
    };
    items.iter().map(|item| item.0.as_str())
}

/// A row of `grid`: a string, or a list of cells.
pub(super) type GridRow = OrList<Name, GridCell>;

/// A character in quotes, or a number.
#[derive(Debug)]
pub(super) struct GridCell(pub(super) String);

impl<'de> Deserialize<'de> for GridCell {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Forms;

        impl de::Visitor<'_> for Forms {
            type Value = GridCell;

            fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                formatter.write_str("a number, or a character in quotes")
            }

            fn visit_str<E: de::Error>(self, text: &str) -> Result<GridCell, E> {
                Ok(GridCell(text.to_owned()))
            }

            fn visit_i64<E: de::Error>(self, number: i64) -> Result<GridCell, E> {
                Ok(GridCell(number.to_string()))
            }

            fn visit_f64<E: de::Error>(self, number: f64) -> Result<GridCell, E> {
                Ok(GridCell(number.to_string()))
            }
        }

        deserializer.deserialize_any(Forms)
    }
}

/// `start` or `goal`: a character, `[row, column]` or a list of those pairs.
pub(super) type Written = OrList<Name, OrList<usize, usize>>;

/// Where the start or the goal is.
pub(super) enum Marker {
    Unset,
    Mark(char),
    Positions(Vec<Position>),
}

impl Marker {
    pub(super) fn read(key: &str, written: Option<&Written>) -> Result<Self, Error> {
        let malformed = || Error::new("expected a position, written [row, column]");
        let pair = |(index, item): (usize, &OrList<usize, usize>)| match item {
            OrList::List(pair) if pair.len() == 2 => Ok((pair[0], pair[1])),
            _ => Err(malformed().at(path![key, index])),
        };
        match written {
            None => Ok(Self::Unset),
            Some(OrList::One(text)) => one_character(&text.0).map(Self::Mark).map_err(|error| {
                error
                    .at(key)
                    .help(format!("a position has brackets and no quotes: `{key} = [0, 3]`"))
            }),
            Some(OrList::List(items)) => match items[..] {
                [OrList::One(row), OrList::One(column)] => Ok(Self::Positions(vec![(row, column)])),
                [OrList::One(_), ..] => Err(malformed().at(key)),
                _ => Ok(Self::Positions(items.iter().enumerate().map(pair).try_collect()?)),
            },
        }
    }
}

pub(super) fn one_character(text: &str) -> Result<char, Error> {
    text.parse().map_err(|_| Error::new(format!("expected one character, found \"{text}\"")))
}

/// Refuses the first of these keys that is set, since it would be ignored.
pub(super) fn refuse(keys: &[(&str, bool)], why: &str) -> Result<(), Error> {
    match keys.iter().find(|&&(_, is_set)| is_set) {
        Some(&(key, _)) => Err(Error::new(format!("`{key}` has no effect here: {why}"))
            .at_key(key)
            .help("remove it")),
        None => Ok(()),
    }
}

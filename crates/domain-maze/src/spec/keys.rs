//! The keys of `[problem]`, as they are written.

use indexmap::IndexMap;
use itertools::Itertools;
use search_spec::{Amount, Error, Name, OrList, path};
use serde::Deserialize;

use crate::{Diagonals, Heuristic, Move, Position};

/// The keys of `[problem]`.
#[derive(Debug, Deserialize)]
pub struct Keys {
    pub(super) grid: Option<Rows>,
    pub(super) file: Option<String>,
    pub(super) random: Option<Random>,
    pub(super) start: Option<Written>,
    pub(super) goal: Option<Written>,
    pub(super) walls: Option<Characters>,
    pub(super) floor: Option<Characters>,
    pub(super) short_rows: Option<Filler>,
    pub(super) terrain: Option<IndexMap<String, Amount>>,
    pub(super) diagonals: Option<Diagonals>,
    pub(super) moves: Option<Vec<Move>>,
    pub(super) heuristic: Option<Heuristic>,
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

/// `grid`: one text, or a list of rows.
pub(super) type Rows = OrList<String, Characters>;

pub(super) fn joined(characters: &Characters) -> String {
    match characters {
        OrList::One(all) => all.0.clone(),
        OrList::List(each) => each.iter().map(|one| one.0.as_str()).collect(),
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

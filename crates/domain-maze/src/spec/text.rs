//! The text of a maze, and where it was written.

use itertools::Itertools;
use search_spec::{Error, OrList, Source, path};

use super::keys::GridRow;
use super::spec_error;
use crate::error::TextError;
use crate::formats::lines::characters;
use crate::formats::separated::Rows;
use crate::legend::Fault;

pub(super) enum Text {
    /// `grid` as one string.
    Inline(String),
    /// `grid` as a list of strings, with a line for each.
    Listed(String),
    File(Source),
}

impl Text {
    /// `None` if some row is a list of cells.
    pub(super) fn of_rows(rows: &[GridRow]) -> Option<Self> {
        let lines = rows.iter().map(|row| match row {
            OrList::One(line) => Some(&line.0),
            OrList::List(_) => None,
        });
        Some(Self::Listed(lines.collect::<Option<Vec<_>>>()?.iter().join("\n")))
    }

    pub(super) fn as_str(&self) -> &str {
        match self {
            Self::Inline(text) | Self::Listed(text) => text,
            Self::File(file) => file.text(),
        }
    }

    /// Adds the location to an error that was found in this text.
    pub(super) fn place(&self, error: impl Into<crate::Error>) -> Error {
        let (error, bytes) = match error.into() {
            crate::Error::Text(fault) => (Error::new(fault.message).help(fault.help), fault.span),
            other => (spec_error(other), 0..0),
        };
        match self {
            Self::Inline(_) => error.at("grid").within(bytes),
            Self::Listed(text) => {
                let before = &text[..bytes.start];
                let row_start = before.rfind('\n').map_or(0, |at| at + 1);
                let row = path!["grid", before.matches('\n').count()];
                error.at(row).within(bytes.start - row_start..bytes.end - row_start)
            }
            Self::File(file) => error.in_source(file, bytes),
        }
    }
}

/// Where the cells of a maze come from.
pub(super) enum Origin<'a> {
    Text(&'a Text, Rows<'a>),
    /// `grid` as a list of lists.
    Matrix(&'a [GridRow]),
}

impl<'a> Origin<'a> {
    pub(super) fn rows(&self) -> usize {
        match self {
            Self::Text(_, rows) => rows.rows.len(),
            Self::Matrix(rows) => rows.len(),
        }
    }

    pub(super) fn cells(&self, row: usize) -> Box<dyn Iterator<Item = &'a str> + 'a> {
        match *self {
            Self::Text(_, ref rows) => rows.split.cells(rows.rows[row]),
            Self::Matrix(rows) => match &rows[row] {
                OrList::One(line) => Box::new(characters(&line.0)),
                OrList::List(cells) => Box::new(cells.iter().map(|cell| cell.0.as_str())),
            },
        }
    }

    /// Adds the location to an error about the whole maze.
    pub(super) fn place(&self, error: crate::Error) -> Error {
        match self {
            Self::Text(text, _) => text.place(error),
            Self::Matrix(_) => spec_error(error).at("grid"),
        }
    }

    pub(super) fn place_fault(&self, Fault { position, message, help }: Fault) -> Error {
        let (row, column) = position.unwrap_or_default();
        match self {
            Self::Text(text, rows) => {
                let line = rows.rows.get(row).copied().unwrap_or(text.as_str());
                let part = position.and_then(|_| rows.split.cells(line).nth(column));
                text.place(TextError::at(text.as_str(), part.unwrap_or(line), message, help))
            }
            Self::Matrix(rows) => Error::new(message).help(help).at(match rows.get(row) {
                Some(OrList::List(cells)) if position.is_some() && column < cells.len() => {
                    path!["grid", row, column]
                }
                _ => path!["grid", row],
            }),
        }
    }
}

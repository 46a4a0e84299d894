//! The text of a maze, and where it was written.

use itertools::Itertools;
use search_spec::{Error, OrList, Source, path};

use super::keys::{Characters, Rows, joined, one_character};
use super::spec_error;

pub(super) enum Text {
    /// `grid` as one string.
    Inline(String),
    /// `grid` as a list, with a line for each of its rows.
    Listed(String),
    File(Source),
}

impl Text {
    pub(super) fn of_grid(grid: Rows) -> Result<Self, Error> {
        match grid {
            OrList::One(text) => Ok(Self::Inline(text)),
            OrList::List(rows) => {
                rows.iter().enumerate().try_for_each(|(index, row)| check_row(index, row))?;
                Ok(Self::Listed(rows.iter().map(joined).join("\n")))
            }
        }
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

/// A cell such as `10` or `-1` would shift the rest of its row.
fn check_row(index: usize, row: &Characters) -> Result<(), Error> {
    let OrList::List(cells) = row else { return Ok(()) };
    cells.iter().enumerate().try_for_each(|(column, cell)| {
        one_character(&cell.0).map(drop).map_err(|error| error.at(path!["grid", index, column]))
    })
}

//! The errors of grids and mazes.

use std::ops::Range;

use crate::limits::{MAX_CELLS, MAX_COST, MAX_TERRAINS};
use crate::{Move, Position};

/// Why a grid or a maze could not be made.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// There is no row, or no column.
    #[error("a maze needs at least one row and one column")]
    Empty,
    /// There are more cells than the limit.
    #[error("a maze of {rows} rows and {columns} columns is over the limit of {MAX_CELLS} cells")]
    TooLarge {
        /// The rows asked for.
        rows: usize,
        /// The columns asked for.
        columns: usize,
    },
    /// A terrain's cost is negative or over the limit.
    #[error("the cost of a terrain must be from 0 to the limit of {MAX_COST}")]
    Cost,
    /// There are more different costs than the limit.
    #[error("the maze is over the limit of {MAX_TERRAINS} different terrain costs")]
    TooManyTerrains,
    /// The fraction of walls is not from 0 to 1.
    #[error("the density is the fraction of cells that are walls, from 0 to 1, but it is {0}")]
    Density(f64),
    /// A move is listed twice.
    #[error("the move `{0}` is listed twice")]
    RepeatedMove(Move),
    /// A start or goal is off the grid.
    #[error("({},{}) is outside the maze, whose last cell is ({},{})", .position.0, .position.1, .last.0, .last.1)]
    Outside {
        /// The position asked for.
        position: Position,
        /// The bottom right cell.
        last: Position,
    },
    /// A start or goal is a wall.
    #[error("({},{}) is a wall", .0.0, .0.1)]
    Wall(Position),
    /// A text could not be read.
    #[error(transparent)]
    Text(#[from] TextError),
    /// The list of starts is empty.
    #[error("a maze needs at least one start")]
    NoStart,
}

/// An error in the text of a maze, a map or a scenario file, with its location and how to fix it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {message}; {help}")]
pub struct TextError {
    line: usize,
    pub(crate) span: Range<usize>,
    pub(crate) message: String,
    pub(crate) help: String,
}

impl TextError {
    /// An error at `part`, which is a slice of `text`.
    pub(crate) fn at(
        text: &str,
        part: &str,
        message: impl Into<String>,
        help: impl Into<String>,
    ) -> Self {
        let span = span_of(text, part);
        let line = 1 + text.get(..span.start).map_or(0, |before| before.matches('\n').count());
        Self { line, span, message: message.into(), help: help.into() }
    }

    /// The line of the error, counted from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The bytes of the text that are wrong.
    pub fn span(&self) -> Range<usize> {
        self.span.clone()
    }
}

/// The bytes that `part`, a slice of `text`, takes up in it.
pub(crate) fn span_of(text: &str, part: &str) -> Range<usize> {
    let start = part.as_ptr().addr().saturating_sub(text.as_ptr().addr());
    start..start + part.len()
}

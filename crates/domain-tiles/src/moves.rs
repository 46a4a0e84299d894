//! The four moves, and the grid on which they are made.

use std::fmt;

/// Where the blank moves. The tile that it changes places with goes the other way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "spec", derive(serde::Deserialize), serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Move {
    /// To the row above.
    Up,
    /// To the row below.
    Down,
    /// To the column on the left.
    Left,
    /// To the column on the right.
    Right,
}

impl Move {
    /// The four moves, in their default order.
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    /// `up`, `down`, `left` or `right`.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Up => "up",
            Self::Down => "down",
            Self::Left => "left",
            Self::Right => "right",
        }
    }

    /// The move that undoes this one.
    pub(crate) fn opposite(self) -> Self {
        match self {
            Self::Up => Self::Down,
            Self::Down => Self::Up,
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

/// A rectangle whose cells are numbered row by row, from 0. Neither side is 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Shape {
    pub(crate) rows: usize,
    pub(crate) columns: usize,
}

impl Shape {
    pub(crate) fn cells(self) -> usize {
        self.rows * self.columns
    }

    pub(crate) fn is_line(self) -> bool {
        self.rows == 1 || self.columns == 1
    }

    pub(crate) fn place(self, cell: usize) -> (usize, usize) {
        (cell / self.columns, cell % self.columns)
    }

    pub(crate) fn cell(self, (row, column): (usize, usize)) -> usize {
        row * self.columns + column
    }

    pub(crate) fn distance(self, one: usize, other: usize) -> usize {
        let (one, other) = (self.place(one), self.place(other));
        one.0.abs_diff(other.0) + one.1.abs_diff(other.1)
    }

    pub(crate) fn neighbour(self, cell: usize, direction: Move) -> Option<usize> {
        let (row, column) = self.place(cell);
        match direction {
            Move::Up => (row > 0).then(|| cell - self.columns),
            Move::Down => (row + 1 < self.rows).then(|| cell + self.columns),
            Move::Left => (column > 0).then(|| cell - 1),
            Move::Right => (column + 1 < self.columns).then(|| cell + 1),
        }
    }
}

/// For each cell, the moves that a blank there can make and the cells that they lead to.
#[derive(Clone, Debug)]
pub(crate) struct Slides([([(Move, u8); 4], u8); SLOTS]);

/// The length of tables by cell or by tile: a power of two, so that a masked index needs no check.
pub(crate) const SLOTS: usize = 32;

impl Slides {
    /// `moves` holds no move twice.
    pub(crate) fn new(shape: Shape, moves: &[Move]) -> Self {
        let mut table = [([(Move::Up, 0); 4], 0); SLOTS];
        for (cell, (slides, count)) in table.iter_mut().enumerate().take(shape.cells()) {
            for &direction in moves {
                if let Some(target) = shape.neighbour(cell, direction) {
                    slides[usize::from(*count)] = (direction, byte(target));
                    *count += 1;
                }
            }
        }
        Self(table)
    }

    #[inline(always)]
    pub(crate) fn of(&self, blank: usize) -> &[(Move, u8)] {
        let (slides, count) = &self.0[blank % SLOTS];
        &slides[..usize::from(*count).min(4)]
    }
}

/// A cell, a tile or a distance on the board, as a byte.
#[expect(clippy::cast_possible_truncation, reason = "a board has at most 25 cells")]
#[inline(always)]
pub(crate) fn byte(small: usize) -> u8 {
    small as u8
}

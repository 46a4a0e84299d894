//! The eight directions, and the rule for stepping past a corner.

use std::fmt;

/// A row and a column, each counted from 0 at the top left.
pub type Position = (usize, usize);

/// A step to a neighbouring cell. Up is towards row 0, left towards column 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "spec", derive(serde::Deserialize), serde(rename_all = "kebab-case"))]
pub enum Move {
    /// One row up.
    Up,
    /// One row down.
    Down,
    /// One column left.
    Left,
    /// One column right.
    Right,
    /// One row up and one column left.
    UpLeft,
    /// One row up and one column right.
    UpRight,
    /// One row down and one column left.
    DownLeft,
    /// One row down and one column right.
    DownRight,
}

impl Move {
    /// Every move, in the default order.
    pub const ALL: &[Self] = &[
        Self::Up,
        Self::Down,
        Self::Left,
        Self::Right,
        Self::UpLeft,
        Self::UpRight,
        Self::DownLeft,
        Self::DownRight,
    ];

    /// The name used in specs and reports, such as `up-left`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Up => "up",
            Self::Down => "down",
            Self::Left => "left",
            Self::Right => "right",
            Self::UpLeft => "up-left",
            Self::UpRight => "up-right",
            Self::DownLeft => "down-left",
            Self::DownRight => "down-right",
        }
    }

    /// The change of row and of column.
    pub(crate) const fn delta(self) -> (i32, i32) {
        match self {
            Self::Up => (-1, 0),
            Self::Down => (1, 0),
            Self::Left => (0, -1),
            Self::Right => (0, 1),
            Self::UpLeft => (-1, -1),
            Self::UpRight => (-1, 1),
            Self::DownLeft => (1, -1),
            Self::DownRight => (1, 1),
        }
    }

    pub(crate) const fn is_diagonal(self) -> bool {
        let (down, right) = self.delta();
        down != 0 && right != 0
    }
}

impl fmt::Display for Move {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.name())
    }
}

/// When a diagonal step is allowed. It passes between two side cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "spec", derive(serde::Deserialize), serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Diagonals {
    /// No diagonal steps.
    #[default]
    Never,
    /// Both side cells are free, so no corner is cut.
    Clear,
    /// At most one side cell is a wall.
    OneWall,
    /// Even between two walls.
    Always,
}

impl Diagonals {
    /// How many of the two side cells must be free.
    pub(crate) const fn free_sides(self) -> u8 {
        match self {
            Self::Never => u8::MAX,
            Self::Clear => 2,
            Self::OneWall => 1,
            Self::Always => 0,
        }
    }
}

//! A position of tic-tac-toe.

use std::fmt;
use std::str::FromStr;

use search_core::Player;

/// The rows, columns and diagonals. A set of squares has an octal digit for each row.
pub(crate) const LINES: [u16; 8] = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];

/// A position of tic-tac-toe that play can reach. X moves first. The default is the empty board.
///
/// It is written row by row, with `.` for an empty square. When it is read, letter case and spaces
/// do not matter, `-` and `_` are empty too, and line breaks may separate the rows.
///
/// ```
/// let board: domain_games::Board = "x.o/.x./...".parse()?;
/// assert_eq!(board.to_string(), "X.O/.X./...");
/// # Ok::<(), domain_games::BoardError>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Board {
    pub(crate) crosses: u16,
    pub(crate) noughts: u16,
}

/// Why a text is not a [`Board`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BoardError {
    /// A character does not stand for a square.
    #[error("`{character}` is not X, O or an empty square")]
    #[non_exhaustive]
    Character {
        /// The character.
        character: char,
        /// Its position in the text, in bytes.
        offset: usize,
    },
    /// There are not three rows of three squares.
    #[error("a board has three rows of three squares")]
    Shape,
    /// The sides have not taken turns, X first.
    #[error("X has {crosses} marks and O has {noughts}, which is impossible when they take turns")]
    #[non_exhaustive]
    Turns {
        /// The number of Xs.
        crosses: u32,
        /// The number of Os.
        noughts: u32,
    },
    /// A side has moved after losing.
    #[error("a move was made after the game was won")]
    PlayedOn,
}

impl Board {
    /// The side with three in a row: [`Player::Max`] for X, [`Player::Min`] for O.
    pub fn winner(self) -> Option<Player> {
        let last = self.turn().opponent();
        has_line(self.marks(last)).then_some(last)
    }

    pub(crate) fn turn(self) -> Player {
        let is_level = self.crosses.count_ones() == self.noughts.count_ones();
        if is_level { Player::Max } else { Player::Min }
    }

    /// The board after the side to move takes `square`, unless that is taken.
    pub(crate) fn after(mut self, square: u8) -> Option<Self> {
        let bit = 1 << square;
        if (self.crosses | self.noughts) & bit != 0 {
            return None;
        }
        *(if self.turn() == Player::Max { &mut self.crosses } else { &mut self.noughts }) |= bit;
        Some(self)
    }

    fn marks(self, player: Player) -> u16 {
        if player == Player::Max { self.crosses } else { self.noughts }
    }
}

fn has_line(marks: u16) -> bool {
    LINES.iter().any(|line| line & !marks == 0)
}

impl FromStr for Board {
    type Err = BoardError;

    fn from_str(text: &str) -> Result<Self, BoardError> {
        let (mut board, mut squares) = (Self::default(), 0);
        for (offset, character) in text.char_indices() {
            let marks = match character {
                'X' | 'x' => &mut board.crosses,
                'O' | 'o' => &mut board.noughts,
                '.' | '-' | '_' => &mut 0,
                '/' | '\n' if squares % 3 != 0 => return Err(BoardError::Shape),
                _ if character == '/' || character.is_whitespace() => continue,
                _ => return Err(BoardError::Character { character, offset }),
            };
            if squares == 9 {
                return Err(BoardError::Shape);
            }
            *marks |= 1 << squares;
            squares += 1;
        }
        let (crosses, noughts) = (board.crosses.count_ones(), board.noughts.count_ones());
        if squares < 9 {
            Err(BoardError::Shape)
        } else if crosses != noughts && crosses != noughts + 1 {
            Err(BoardError::Turns { crosses, noughts })
        } else if has_line(board.marks(board.turn())) {
            Err(BoardError::PlayedOn)
        } else {
            Ok(board)
        }
    }
}

impl fmt::Display for Board {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mark = |square: u8| match (self.crosses >> square & 1, self.noughts >> square & 1) {
            (1, _) => 'X',
            (_, 1) => 'O',
            _ => '.',
        };
        let row = |first| (first..first + 3).map(mark).collect::<String>();
        formatter.write_str(&[0, 3, 6].map(row).join("/"))
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

//! `domain = "tic-tac-toe"`: reads a board and an evaluation function.

use search_spec::picture::{self, Boards, Picture};
use search_spec::{Context, Domain, Error, Instance, OrList};
use serde::Deserialize;

use super::statement;
use crate::board::{Board, BoardError};
use crate::tic_tac_toe::{Evaluation, TicTacToe};

/// The domain `tic-tac-toe`.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct TicTacToeDomain;

#[derive(Deserialize)]
pub struct Keys {
    /// One text, or a list of rows, each a text or a list of squares.
    board: Option<OrList<String, OrList<String, String>>>,
    #[serde(default)]
    evaluation: Evaluation,
}

impl Domain for TicTacToeDomain {
    const NAME: &str = "tic-tac-toe";
    const SUMMARY: &str = "noughts and crosses from any position";
    const TEMPLATE: &str = include_str!("tic_tac_toe.toml");
    const SCHEMA: &str = include_str!("tic_tac_toe.json");
    type Keys = Keys;

    fn load(keys: Keys, _: &mut Context) -> Result<Instance, Error> {
        let board = match &keys.board {
            None => Board::default(),
            Some(OrList::One(text)) => text.parse().map_err(|cause| match cause {
                BoardError::Character { character, offset } => {
                    placed(&cause).within(offset..offset + character.len_utf8())
                }
                _ => placed(&cause),
            })?,
            Some(OrList::List(rows)) => joined(rows).parse().map_err(|cause| placed(&cause))?,
        };
        let game = TicTacToe::new(board).with_evaluation(keys.evaluation);
        let boards = || Picture::Boards(Boards::new(|label| Some(drawn(label))));
        let stated = move || statement::of_tic_tac_toe(board, keys.evaluation);
        Ok(Instance::game(game).with_picture(boards).with_statement(stated))
    }
}

fn joined(rows: &[OrList<String, String>]) -> String {
    let row = |row: &OrList<String, String>| match row {
        OrList::One(text) => text.clone(),
        OrList::List(squares) => {
            squares.iter().map(|it| if it.trim().is_empty() { "." } else { it }).collect()
        }
    };
    rows.iter().map(row).collect::<Vec<_>>().join("/")
}

fn placed(cause: &BoardError) -> Error {
    Error::new(cause.to_string()).at("board").help(match cause {
        BoardError::Character { character: '0', .. } => "write the letter O, not the digit",
        BoardError::Character { character, .. } if character.is_alphabetic() => {
            "write the Latin letters X and O, and `.` for an empty square"
        }
        BoardError::Turns { .. } => {
            "X moves first, so it has as many marks as O or one more; if O began, exchange the letters"
        }
        BoardError::PlayedOn => "remove the loser's last mark",
        _ => "write the rows as in \"X.O/.X./...\", with `.` for an empty square",
    })
}

fn drawn(label: &str) -> picture::Board {
    let square = |mark| if mark == '.' { String::new() } else { String::from(mark) };
    picture::Board::new(label.split('/').map(|row| row.chars().map(square)))
}

//! Tic-tac-toe as a game to search.

use std::hash::Hash;

use search_core::{Decimal, Game, Player};

use crate::board::{Board, LINES};

const TENTH: Decimal = Decimal::from_millionths(100_000);

/// The value of an unfinished game at the depth limit of a search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "spec", derive(serde::Deserialize), serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Evaluation {
    /// 0, like a draw.
    #[default]
    Zero,
    /// The lines open to X minus the lines open to O, divided by 10 so that a win is worth more.
    OpenLines,
}

/// Tic-tac-toe, X maximising: a win for X is worth 1, a draw 0 and a win for O −1.
///
/// A move is a row and a column, from 0 at the top left; they are tried row by row. The default
/// starts from the empty board.
///
/// ```
/// use domain_games::{Evaluation, TicTacToe};
/// use search_core::{Algorithm, Search};
///
/// let game = TicTacToe::default().with_evaluation(Evaluation::OpenLines);
/// let outcome = Search::new(Algorithm::Minimax).depth_limit(2).play(&game)?;
/// assert_eq!(outcome.actions()[0], (1, 1));
/// # Ok::<(), search_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct TicTacToe {
    start: Board,
    evaluation: Evaluation,
}

impl TicTacToe {
    /// The game from this position on.
    pub fn new(start: Board) -> Self {
        Self { start, evaluation: Evaluation::default() }
    }

    /// Sets the value of unfinished games.
    #[must_use]
    pub fn with_evaluation(self, evaluation: Evaluation) -> Self {
        Self { evaluation, ..self }
    }
}

impl Game for TicTacToe {
    type State = Board;
    type Action = (u8, u8);
    type Value = Decimal;

    fn start(&self) -> Board {
        self.start
    }

    fn turn(&self, board: &Board) -> Player {
        board.turn()
    }

    fn moves(&self, board: &Board, mut emit: impl FnMut((u8, u8), Board)) {
        if board.winner().is_none() {
            for square in 0..9 {
                if let Some(child) = board.after(square) {
                    emit((square / 3, square % 3), child);
                }
            }
        }
    }

    fn value(&self, board: &Board) -> Decimal {
        let free_of =
            |marks: u16| LINES.iter().map(|line| i64::from(line & marks == 0)).sum::<i64>();
        match (board.winner(), self.evaluation) {
            (Some(Player::Max), _) => Decimal::ONE,
            (Some(_), _) => Decimal::from(-1),
            (None, Evaluation::Zero) => Decimal::ZERO,
            (None, Evaluation::OpenLines) => {
                TENTH * (free_of(board.noughts) - free_of(board.crosses))
            }
        }
    }

    fn position(&self, board: &Board) -> impl Eq + Hash + use<> {
        *board
    }

    fn action_label(&self, _: &Board, (row, column): &(u8, u8)) -> String {
        format!("({row},{column})")
    }
}

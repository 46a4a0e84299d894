//! The games in words, for the sheet of an exam.

use search_core::{Game, Mover};
use search_spec::internal::{ChildOrder, Statement};

use super::picture::unfolded;
use crate::board::Board;
use crate::tic_tac_toe::Evaluation;
use crate::tree::GameTree;

pub(super) fn of_tree(tree: &GameTree) -> Statement {
    let movers = tree.movers();
    let mut rules = vec![if movers.iter().any(|it| matches!(it, Mover::Player(_))) {
        "Each inner node shows who moves there. Each leaf shows the value for each player, from \
         player 1 on, and every player wants their own value to be high."
    } else {
        "MAX moves where a triangle points up, and MIN where it points down. Values are for MAX."
    }];
    if movers.contains(&Mover::Chance) {
        rules.push("A circle is a chance node, and each edge below it shows its probability.");
    }
    rules.push("The name of a node stands above it.");
    Statement {
        rules: rules.join(" "),
        heuristic: "A node at the depth limit has the value that is written in it or below it."
            .to_owned(),
        order: ChildOrder::LeftToRight,
        tree: Some(unfolded(tree, Statement::MOST_NODES)),
        ..Statement::default()
    }
}

pub(super) fn of_tic_tac_toe(start: Board, evaluation: Evaluation) -> Statement {
    let rules = format!(
        "The game is tic-tac-toe. X is MAX, and made the first move of the game. A win for X is \
         worth 1, a draw 0, and a win for O −1. A position is written row by row, so the start is \
         {start} here. A move is written (row,column), counted from 0 at the top left."
    );
    let heuristic = match evaluation {
        Evaluation::Zero => "An unfinished game at the depth limit is worth 0.",
        Evaluation::OpenLines => {
            "An unfinished game at the depth limit is worth 0.1 for each line that X can still \
             complete, minus 0.1 for each line that O can still complete."
        }
    };
    Statement {
        rules,
        heuristic: heuristic.to_owned(),
        order: ChildOrder::RowByRow,
        boards: vec![("start", start.to_string())],
        tree: None,
    }
}

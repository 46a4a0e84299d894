//! A sliding puzzle in words, for the sheet of an exam.

use search_spec::internal::{ChildOrder, Statement};

use crate::{Board, Heuristic, Move};

pub(super) fn of(start: &Board, goal: &Board, moves: &[Move], heuristic: Heuristic) -> Statement {
    let manhattan = "the sum of each tile’s row distance and column distance from its goal cell";
    let estimate = match heuristic {
        Heuristic::Manhattan => manhattan.to_owned(),
        Heuristic::Misplaced => "the number of tiles that are out of place".to_owned(),
        Heuristic::LinearConflict => format!(
            "{manhattan}, plus 2 for each tile that must leave its row or column to let others pass"
        ),
        Heuristic::PatternDatabase => "read from a pattern database".to_owned(),
        Heuristic::Zero => "0".to_owned(),
    };
    Statement {
        rules: format!(
            "A move slides the blank by one cell, and costs 1. A state is written row by row with 0 \
             for the blank, so the start is {start}."
        ),
        heuristic: format!("The heuristic h is {estimate}. The blank is not a tile."),
        order: ChildOrder::Moves(moves.iter().map(|it| it.name().to_owned()).collect()),
        boards: vec![("start", start.to_string()), ("goal", goal.to_string())],
        tree: None,
    }
}

//! The types of `reachable` and `distances`. The start and the board show which kind of board it is.

use super::Typed;
use crate::code::{Board, Function, Node};
use crate::mistake::{Place, Result};
use crate::types::{Collection, Type};

pub(super) const USAGE: &str = "the start and the board: `([r, c], rows)`, `(i, cells, width)` or `(i, neighbours)`; a list of blocked cells may follow";

pub(super) fn flood(gives_distances: bool, arguments: Vec<Typed>, place: Place) -> Result<Typed> {
    let help = format!("write {USAGE}");
    let mut arguments = arguments.into_iter();
    let mut next = |what| {
        arguments.next().ok_or_else(|| place.advise(format!("the {what} is missing"), &help))
    };
    let (start, board) = (next("start")?, next("board")?);
    let kind = kind_of(&start, &board)?;
    let width = match kind {
        Board::Flat => next("width of the board")?.number().map_err(|it| it.help(help.as_str()))?,
        Board::Grid | Board::Neighbours => Node::number(0, place),
    };
    let blocked = arguments.next().map_or_else(|| Typed::list(Vec::new(), place), Ok)?;
    if let Some(extra) = arguments.next() {
        return Err(extra.node.place.advise("this argument is one too many", help));
    }
    let is_cell = |of: Type| if kind == Board::Grid { is_pair(&of) } else { of.is_number() };
    if !blocked.of.item().is_some_and(is_cell) {
        return Err(blocked.mismatch("a list of cells like the start").help(help.as_str()));
    }
    let of = match (gives_distances, kind, &start.of) {
        (true, Board::Grid, _) => Type::list(Type::list(Type::Integer)),
        (true, ..) => Type::list(Type::Integer),
        (false, Board::Grid, Type::Tuple(_)) => {
            Type::set(Type::Tuple([Type::Integer, Type::Integer].into()))
        }
        (false, Board::Grid, _) => Type::set(Type::list(Type::Integer)),
        (false, ..) => Type::set(Type::Integer),
    };
    let arguments = [start.node, board.node, width, blocked.node];
    Typed::call(Function::Flood { board: kind, gives_distances }, arguments, of, place)
}

fn kind_of(start: &Typed, board: &Typed) -> Result<Board> {
    if !start.of.is_number() && !is_pair(&start.of) {
        return Err(start
            .mismatch("a cell")
            .help("the start comes first: a number, or `[row, column]`"));
    }
    let has_numbers = |of: &Type| of.item().is_some_and(|item| item.is_number());
    let has_booleans = |of: &Type| of.item() == Some(Type::Boolean);
    let is_set = |of: &Type| matches!(of, Type::Many(Collection::Set, _));
    let item = board.of.item().filter(|_| !is_set(&board.of));
    let help = match (start.of.is_number(), item) {
        (true, Some(item)) if item.is_number() => return Ok(Board::Flat),
        (true, Some(item)) if has_booleans(&item) => "on a grid, the start is `[row, column]`",
        (true, Some(item)) if has_numbers(&item) => return Ok(Board::Neighbours),
        (false, Some(item)) if has_numbers(&item) && !is_set(&item) => return Ok(Board::Grid),
        (true, _) => "say of each cell whether it is free: `[s != '#' for s in cells]`",
        (false, _) => {
            "say of each cell whether it is free: `[[s != '#' for s in row] for row in rows]`"
        }
    };
    Err(board.mismatch("a board that suits the start").help(help))
}

/// Whether a value of this type may be a row and a column.
fn is_pair(of: &Type) -> bool {
    match of {
        Type::Nothing => true,
        Type::Many(Collection::List, item) => item.is_number(),
        Type::Tuple(items) => items.len() == 2 && items.iter().all(Type::is_number),
        _ => false,
    }
}

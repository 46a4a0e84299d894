//! Boards in files, with a module for each format.

mod board;
mod korf;
mod lines;

use search_spec::{Error, Source};

use crate::board::Board;

pub(super) const FORMATS: &[&str] = &["board", "korf"];

/// What a file gives.
pub(super) struct Boards {
    /// Each start with its name. There is at least one, and all have one shape.
    pub(super) starts: Vec<(String, Board)>,
    /// The goal that the file gives or implies.
    pub(super) goal: Board,
    /// What to tell the user if that goal is used.
    pub(super) warning: String,
}

pub(super) fn read(file: &Source, format: &str) -> Result<Boards, Error> {
    let (starts, goal, reason) =
        if format == "korf" { korf::read(file)? } else { board::read(file)? };
    let warning = format!("the goal is {goal}, {reason}; `goal` sets another");
    Ok(Boards { starts, goal, warning })
}

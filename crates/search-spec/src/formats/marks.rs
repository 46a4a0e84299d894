//! The words and signs that an adjacency matrix may have in place of a cost.

const NO_EDGE: [&str; 16] = [
    "-1", "-1.0", "-", "–", "—", "inf", "infinity", "∞", "nan", "na", "n/a", "none", "x", ".",
    "false", "no",
];

const EDGE: [&str; 2] = ["true", "yes"];

/// What a cell of a matrix says without giving a cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MatrixMark {
    /// There is an edge.
    Edge,
    /// There is none. An empty cell says so too, and 0 may.
    NoEdge,
}

impl MatrixMark {
    /// The mark in a cell, in any letter case, if it has one.
    pub fn of(cell: &str) -> Option<Self> {
        let is_among = |marks: &[&str]| marks.iter().any(|mark| mark.eq_ignore_ascii_case(cell));
        if is_among(&NO_EDGE) { Some(Self::NoEdge) } else { is_among(&EDGE).then_some(Self::Edge) }
    }
}

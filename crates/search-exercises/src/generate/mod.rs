//! Generating variants of a question.
//!
//! [`variants`] changes a random draft until it meets every condition. [`graph`], [`maze`] and
//! [`game_tree`] each say how to draw, change, review and write one kind of draft.
//!
//! One seed must give the same files in every release. So no change may alter which random numbers
//! are drawn, how a draft is scored, or the text that is written. A test holds their digests.

mod file;
mod game_tree;
mod graph;
mod maze;
mod paths;
mod random;
pub(crate) mod request;
mod variants;

use request::{Kind, Request, Unmet};

/// The name and the text of each variant's spec. A larger `count` only adds files to the same list.
///
/// # Errors
///
/// No variant, or too few, were found that meet the conditions.
pub fn generate(request: &Request) -> Result<Vec<(String, String)>, Unmet> {
    let specs = match &request.kind {
        Kind::Graph(graphs) => variants::find(graphs, request),
        Kind::Maze(mazes) => variants::find(mazes, request),
        Kind::GameTree(trees) => variants::find(trees, request),
    }?;
    Ok((1..).zip(specs).map(|(number, spec)| file::write(request, number, &spec)).collect())
}

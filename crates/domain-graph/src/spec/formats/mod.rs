//! Graphs in files, with a module for each format and for each thing that the formats share.

mod columns;
mod costs;
mod dimacs;
mod directions;
mod dot;
mod dot_syntax;
mod edge_list;
mod layout;
mod lines;
mod markdown;
mod matrix;
mod notation;
mod quantity;
mod titles;

use search_spec::{Context, Error};

use super::edges::Edges;
use super::keys::Keys;

pub(super) const FORMATS: &[&str] = &["edge-list", "matrix", "dot", "dimacs"];

pub(super) fn read(file: &str, keys: &Keys, context: &mut Context) -> Result<Edges, Error> {
    let file = context.read(file).map_err(|error| error.at("file"))?;
    let format = context.format(&file, keys.format.as_deref())?;
    keys.refuse_unused(format)?;
    let file = markdown::plain(&file, context).unwrap_or(file);
    match format {
        "matrix" => matrix::read(&file, keys, context),
        "dot" => dot::read(&file, keys, context),
        "dimacs" => dimacs::read(&file, keys, context),
        _ => edge_list::read(&file, keys, context),
    }
}

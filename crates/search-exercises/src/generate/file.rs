//! The text of a variant's spec.

use itertools::Itertools;

use super::request::{Kind, Request};
use super::variants::{Written, WrittenSearch};

/// A long list is written with this many items on each line.
const ITEMS_ON_A_LINE: usize = 5;

/// The name of the file, and its text.
pub(super) fn write(request: &Request, number: usize, variant: &Written) -> (String, String) {
    let for_paths = "visited = 4, path = 1, cost = 1";
    let (domain, title, points) = match request.kind {
        Kind::Graph(_) => ("graph", "Search in a graph", for_paths),
        Kind::Maze(_) => ("maze", "Search in a maze", for_paths),
        Kind::GameTree(_) => ("game-tree", "Alpha-beta pruning", "value = 2, pruned = 4"),
    };
    let title = format!("{}, variant {number:02}", request.title.as_deref().unwrap_or(title));
    let points = match request.points.as_slice() {
        [] => points.to_owned(),
        given => given.iter().map(|(key, worth)| format!("{key} = {worth}")).join(", "),
    };
    let search = |(name, search): (char, &WrittenSearch)| {
        let WrittenSearch { algorithm, conventions, question, expect } = search;
        format!(
            "\n[[search]]\nname = \"{name}\"\nalgorithm = \"{algorithm}\"\n{conventions}\
             question = {}\npoints = {{ {points} }}\n\n[search.expect]\n{expect}",
            quoted(question)
        )
    };
    let text = format!(
        "# Generated from the seed {}. This file holds the answers, so hand out only its sheet.\n\
         title = {}\ndomain = \"{domain}\"\n\n\
         [marking]\npartial = {}\nother_convention = {}\n\n\
         [problem]\n{}{}",
        request.seed,
        quoted(&title),
        request.partial,
        request.other_convention,
        variant.problem,
        ('a'..).zip(&variant.searches).map(search).join("")
    );
    (format!("{number:02}.toml"), text)
}

/// A TOML string. TOML has the escapes of JSON, and also needs one for the delete character.
pub(super) fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string().replace('\x7f', "\\u007f")
}

/// A TOML list of strings, on one line.
pub(super) fn list(items: impl IntoIterator<Item: AsRef<str>>) -> String {
    format!("[{}]", items.into_iter().map(|item| quoted(item.as_ref())).join(", "))
}

/// A TOML list on several lines.
pub(super) fn long_list(items: &[String]) -> String {
    let lines = items.chunks(ITEMS_ON_A_LINE).map(|line| line.join(", "));
    format!("[\n  {},\n]", lines.format(",\n  "))
}

/// A table of `[problem]` under a header of its own, with a line for each key.
pub(super) fn table(name: &str, entries: impl IntoIterator<Item = (String, String)>) -> String {
    let lines = entries.into_iter().map(|(key, value)| format!("{key} = {value}\n"));
    format!("\n[problem.{name}]\n{}", lines.format(""))
}

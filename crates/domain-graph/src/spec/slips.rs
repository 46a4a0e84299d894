//! Warnings for what is a valid graph, but seldom the one that was meant.

use std::collections::HashMap;

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

use crate::Graph;

/// Cyrillic letters whose capitals look Latin, and those Latin letters.
const TWINS: [&str; 2] = ["авсенкмортх", "abcehkmoptx"];

/// An edge that is there twice gives its child twice.
pub(super) fn repeated_edge(graph: &Graph, directed: bool) -> Option<String> {
    let (from, to) = graph.nodes().find_map(|from| {
        let links = graph.leaving(from).map(|(_, link)| (link.to, link.name, link.cost));
        links.duplicates().next().map(|(to, ..)| (graph.name(from), graph.name(to)))
    })?;
    let cure = if directed { "" } else { "; with `directed = false`, one direction is enough" };
    Some(format!(
        "the edge from `{from}` to `{to}` is listed twice, and so is followed twice{cure}"
    ))
}

/// One node spelled in two ways cuts a graph in two, and no trace shows why.
pub(super) fn lookalike_names(graph: &Graph) -> Option<String> {
    // A name that is its own outline is found in the graph, and needs no entry here.
    let mut outlines = HashMap::new();
    let (one, other) = graph.nodes().find_map(|node| {
        let name = graph.name(node);
        let outline = Some(outline(&name)).filter(|outline| *outline != name)?;
        let twin = graph.node(&outline).or_else(|| outlines.insert(outline, node))?;
        Some((graph.name(twin), name))
    })?;
    Some(format!(
        "{one:?} and {other:?} look alike, but are two nodes; if they are meant to be one, write \
         them with the same letters, letter case and spaces"
    ))
}

/// What is left of a name without its letter case, width, alphabet, spare spaces and full stop.
fn outline(name: &str) -> String {
    let latin = |letter: char| {
        let twin = TWINS[0].chars().zip(TWINS[1].chars()).find(|twin| twin.0 == letter);
        twin.map_or(letter, |twin| twin.1)
    };
    let letters = if name.is_ascii() {
        name.to_ascii_lowercase()
    } else {
        name.nfkc().flat_map(char::to_lowercase).map(latin).collect()
    };
    letters.split_whitespace().join(" ").trim_end_matches('.').to_owned()
}

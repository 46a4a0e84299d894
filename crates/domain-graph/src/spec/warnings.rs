//! Warnings about graphs that are valid but probably contain a mistake.

use std::collections::HashMap;

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

use crate::Graph;

/// Cyrillic letters whose capitals look like those of `LATIN`.
const CYRILLIC: &str = "авсенкмортх";
const LATIN: &str = "abcehkmoptx";

/// An edge that is listed twice generates its child twice.
pub(super) fn repeated_edge(graph: &Graph, directed: bool) -> Option<String> {
    let (from, to) = graph.nodes().find_map(|from| {
        let links = graph.leaving(from).map(|(_, link)| (link.to, link.name, link.cost));
        links.duplicates().next().map(|(to, ..)| (graph.name(from), graph.name(to)))
    })?;
    let hint = if directed { "" } else { "; with `directed = false`, one direction is enough" };
    Some(format!("the edge from `{from}` to `{to}` is listed twice, so it is used twice{hint}"))
}

/// Two spellings of one name can disconnect the graph, and a trace does not show why.
pub(super) fn lookalike_names(graph: &Graph) -> Option<String> {
    // A name that is already normalized is found in the graph, and needs no entry here.
    let mut seen = HashMap::new();
    let (one, other) = graph.nodes().find_map(|node| {
        let name = graph.name(node);
        let normalized = Some(normalized(&name)).filter(|normalized| *normalized != name)?;
        let lookalike = graph.node(&normalized).or_else(|| seen.insert(normalized, node))?;
        Some((graph.name(lookalike), name))
    })?;
    Some(format!(
        "{one:?} and {other:?} look alike, but are two nodes; if they are meant to be one, write \
         them with the same letters, letter case and spaces"
    ))
}

/// A name without differences of letter case, width, alphabet, extra spaces and final full stop.
fn normalized(name: &str) -> String {
    let latin = |letter: char| {
        CYRILLIC.chars().zip(LATIN.chars()).find(|it| it.0 == letter).map_or(letter, |it| it.1)
    };
    let letters = if name.is_ascii() {
        name.to_ascii_lowercase()
    } else {
        name.nfkc().flat_map(char::to_lowercase).map(latin).collect()
    };
    letters.split_whitespace().join(" ").trim_end_matches('.').to_owned()
}
